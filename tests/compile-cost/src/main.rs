//! Measures what the layout algebra costs to compile, beside C++ CuTe on the same operations.
//!
//! It takes the folder into which pip installed CUTLASS and the CUDA headers, and prints Markdown.

mod workloads;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use wait4::Wait4;
use workloads::{Spelling, Workload};

#[derive(Clone, Copy)]
struct Cost {
    cpu_seconds: f64,
    megabytes: f64,
}

fn run(command: &mut Command) -> Cost {
    let usage = command
        .spawn()
        .and_then(|mut child| child.wait4())
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(usage.status.success(), "{command:?} failed");
    Cost {
        cpu_seconds: (usage.rusage.utime + usage.rusage.stime).as_secs_f64(),
        megabytes: usage.rusage.maxrss as f64 / 1e6,
    }
}

/// The cheapest of several runs, or of one that is long.
fn measure(command: &mut Command) -> Cost {
    let first = run(command);
    let repeats = if first.cpu_seconds < 15.0 { 2 } else { 0 };
    (0..repeats)
        .map(|_| run(command))
        .fold(first, |best, next| {
            if next.cpu_seconds < best.cpu_seconds {
                next
            } else {
                best
            }
        })
}

struct Bench {
    scratch: PathBuf,
    /// `None` measures Rust alone.
    packages: Option<PathBuf>,
    library: String,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Bench {
    /// Checks a crate that depends on the library, from nothing.
    fn new(packages: Option<PathBuf>) -> Self {
        let scratch = root().join("target/compile-cost");
        let _ = fs::remove_dir_all(&scratch);
        fs::create_dir_all(scratch.join("src")).unwrap();
        let manifest = "[package]\nname = 'user'\nedition = '2024'\n[workspace]\n[dependencies]\ncute-types.path = '../../cute-types'\n";
        fs::write(scratch.join("Cargo.toml"), manifest).unwrap();
        fs::write(scratch.join("src/lib.rs"), "").unwrap();
        fs::copy(root().join("Cargo.lock"), scratch.join("Cargo.lock")).unwrap();
        let mut check = Command::new(env!("CARGO"));
        // Cargo never compiles a dependency from a registry or from git incrementally.
        check
            .args(["check", "--quiet", "--target-dir=target"])
            .env("CARGO_INCREMENTAL", "0")
            .current_dir(&scratch);
        let cold = (0..3).map(|_| {
            let _ = fs::remove_dir_all(scratch.join("target"));
            run(&mut check).cpu_seconds
        });
        println!(
            "A cold `cargo check` of the library and its dependencies: {:.1} CPU seconds.\n",
            cold.fold(f64::MAX, f64::min)
        );

        let reports = check
            .arg("--message-format=json")
            .stderr(Stdio::inherit())
            .output()
            .unwrap()
            .stdout;
        let mut reports = serde_json::Deserializer::from_slice(&reports)
            .into_iter::<serde_json::Value>()
            .flatten();
        let report = reports
            .find(|report| report["target"]["name"] == "cute_types")
            .unwrap();
        Self {
            scratch,
            packages,
            library: report["filenames"][0].as_str().unwrap().to_owned(),
        }
    }

    fn rust(&self, source: &Path) -> Cost {
        let mut rustc = Command::new("rustc");
        rustc.args([
            "--edition=2024",
            "--crate-type=lib",
            "--emit=metadata",
            "-Awarnings",
            "-Ltarget/debug/deps",
        ]);
        measure(
            rustc
                .arg(format!("--extern=cute_types={}", self.library))
                .arg(source)
                .current_dir(&self.scratch),
        )
    }

    fn cpp(&self, source: &Path) -> Option<Cost> {
        let folders = [
            "cutlass_library/source",
            "nvidia/cuda_runtime",
            "nvidia/cuda_cccl",
            "nvidia/cuda_nvcc",
        ];
        let packages = self.packages.as_ref()?;
        let includes =
            folders.map(|folder| format!("-I{}", packages.join(folder).join("include").display()));
        Some(measure(
            Command::new("g++")
                .args(["-std=c++17", "-fsyntax-only", "-xc++"])
                .args(includes)
                .arg(source),
        ))
    }

    fn compile(&self, workload: Workload, count: usize, spelling: Spelling) -> Option<Cost> {
        let source = self
            .scratch
            .join(format!("{workload:?}{count}{spelling:?}"));
        fs::write(&source, workload.program(&workload.cases(count), spelling)).unwrap();
        match spelling {
            Spelling::Cpp => self.cpp(&source),
            _ => Some(self.rust(&source)),
        }
    }
}

fn main() {
    let bench = Bench::new(env::args_os().nth(1).map(PathBuf::from));
    whole_files(&bench);
    operations(&bench);
}

fn whole_files(bench: &Bench) {
    println!(
        "| Whole file | CPU seconds | Peak MB | In C++ | Peak MB | Times cheaper |\n|---|--:|--:|--:|--:|--:|"
    );
    let generated = |name: &str, source: String| {
        let path = bench.scratch.join(name);
        fs::write(&path, source).unwrap();
        path
    };
    let examples = root().join("cute-types/examples");
    for (name, rust, cpp) in [
        (
            "FlashAttention-2 in five configurations",
            examples.join("attention_traits/ampere.rs"),
            Some("attention.cpp"),
        ),
        (
            "the CPU GEMM example",
            examples.join("cpu_gemm.rs"),
            Some("gemm.cpp"),
        ),
        (
            "200 aliases in a template",
            generated("chain", workloads::chain(200, true)),
            None,
        ),
        (
            "the same as 200 literals",
            generated("literals", workloads::chain(200, false)),
            None,
        ),
    ] {
        let rust = bench.rust(&rust);
        let cpp = cpp.and_then(|file| bench.cpp(&root().join("tests/compile-cost").join(file)));
        let beside = cpp.map_or(" | | ".to_owned(), |cpp| {
            format!(
                "{:.1} | {:.0} | {:.0}",
                cpp.cpu_seconds,
                cpp.megabytes,
                cpp.cpu_seconds / rust.cpu_seconds
            )
        });
        println!(
            "| {name} | {:.2} | {:.0} | {beside} |",
            rust.cpu_seconds, rust.megabytes
        );
    }
    println!();
}

fn operations(bench: &Bench) {
    println!(
        "| Operations | Written as | CPU seconds | ms each | Times cheaper than C++ | Peak MB |\n|---|---|--:|--:|--:|--:|"
    );
    for (workload, count) in [
        (Workload::Compositions, 100),
        (Workload::Compositions, 1000),
        (Workload::Chains, 100),
    ] {
        let mut cpp = None;
        for spelling in [
            Spelling::Cpp,
            Spelling::Literals,
            Spelling::Aliases,
            Spelling::Traits,
            Spelling::TraitsInSignatures,
        ] {
            let (Some(fixed), Some(cost)) = (
                bench.compile(workload, 0, spelling),
                bench.compile(workload, count, spelling),
            ) else {
                continue;
            };
            let each = (cost.cpu_seconds - fixed.cpu_seconds) * 1000.0 / count as f64;
            if matches!(spelling, Spelling::Cpp) {
                cpp = Some(each);
            }
            let ratio = cpp.map_or(String::new(), |cpp| format!("{:.1}", cpp / each));
            println!(
                "| {count} {workload:?} | {spelling:?} | {:.2} | {each:.2} | {ratio} | {:.0} |",
                cost.cpu_seconds, cost.megabytes
            );
        }
    }
}
