//! Holds the compile errors to their pinned text, and their fixes to compiling. See `README.md`.

mod case;
mod chains;
mod forgeries;
mod ported;
mod project;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use case::Case;
use cute_types_vectors::read;
use project::Project;

const PINNED_COMPILER: &str = "rustc 1.95.";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// `cases/*/*.rs`, or those that `UI` selects.
fn case_files() -> Vec<PathBuf> {
    let entries = |directory: PathBuf| {
        fs::read_dir(directory)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let filter = env::var("UI").unwrap_or_default();
    let mut files: Vec<PathBuf> = entries(root().join("cases"))
        .flat_map(entries)
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(|path| path.strip_prefix(root()).unwrap().to_owned())
        .filter(|path| path.to_string_lossy().contains(&filter))
        .collect();
    files.sort();
    assert!(!files.is_empty(), "no case matches `{filter}`");
    files
}

#[test]
fn messages_are_as_pinned() {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = Command::new(rustc)
        .arg("--version")
        .output()
        .unwrap()
        .stdout;
    if version.starts_with(PINNED_COMPILER.as_bytes()) {
        // trybuild runs when it is dropped.
        let pinned = trybuild::TestCases::new();
        case_files()
            .iter()
            .for_each(|file| pinned.compile_fail(file));
    } else {
        let found = String::from_utf8_lossy(&version);
        let skipped = format!(
            "messages_are_as_pinned was SKIPPED: the messages are those of {PINNED_COMPILER}x, and this is {}",
            found.trim()
        );
        assert!(env::var_os("CI").is_none(), "{skipped}");
        // The test harness would hide `eprintln!` of a test that passes.
        writeln!(io::stderr(), "{skipped}").unwrap();
    }
    for file in case_files() {
        let pinned = fs::read_to_string(root().join(&file).with_extension("stderr")).unwrap();
        for unwanted in ["UInt<", "$RUST"] {
            assert!(
                !pinned.contains(unwanted),
                "the message of {} shows `{unwanted}`",
                file.display()
            );
        }
    }
}

#[test]
fn each_mistake_gives_one_error_and_its_fix_compiles() {
    let cases: Vec<Case> = case_files().iter().map(|file| Case::read(file)).collect();
    Case::verify(&cases, "mistakes", |errors| errors);
}

#[test]
fn programs_compile_outside_the_workspace_under_any_name() {
    for dependency in ["cute-types", "renamed"] {
        let files = fs::read_dir(root().join("standalone")).unwrap();
        let files: Vec<PathBuf> = files.map(|entry| entry.unwrap().path()).collect();
        let programs = files.iter().map(|file| {
            let source = fs::read_to_string(file).unwrap();
            let name = file.file_stem().unwrap().to_str().unwrap();
            (
                name,
                source.replace("cute_types", &dependency.replace('-', "_")),
            )
        });
        let errors = Project::new(&format!("as-{dependency}"), dependency).check(programs);
        let rendered: String = errors.iter().map(|error| error.rendered.as_str()).collect();
        assert!(errors.is_empty(), "{rendered}");
    }
}

#[test]
fn macros_refuse_the_vectors_in_the_words_of_the_value_engine() {
    let files = [
        "algebra",
        "soundness",
        "pitfalls",
        "descriptors",
        "instruction_descriptors",
    ];
    let (mut lines, mut messages) = (
        vec!["use cute_types::prelude::*; fn main() {}".to_owned()],
        Vec::new(),
    );
    for case in files.into_iter().flat_map(read::<cute_types_vectors::Case>) {
        let Err(refusal) = cute_types_core::notation::evaluate(&case.expr) else {
            continue;
        };
        let (name, operands) = case.expr.split_once('(').unwrap();
        lines.push(match name.contains("_desc") {
            true => format!("const _: u64 = {name}!({operands}.bits() as u64;"),
            false => format!("const _: Option<shape!({})> = None;", case.expr),
        });
        messages.push(refusal.to_string());
    }
    let errors = Project::new("vectors", "cute-types").check([("refused", lines.join("\n"))]);
    assert_eq!(errors.len(), messages.len());
    for error in errors {
        let line = error.line.unwrap();
        assert!(
            error.words.contains(&messages[line - 1]),
            "{}\n{}",
            lines[line],
            error.rendered
        );
    }
}

#[test]
fn a_build_refuses_what_a_check_cannot_see() {
    let source = include_str!("../../instantiated.rs");
    let errors =
        Project::new("instantiated", "cute-types").run("build", [("mistakes", source.to_owned())]);
    let rendered: String = errors.iter().map(|error| error.rendered.as_str()).collect();
    let mistakes = (source.lines().enumerate()).filter_map(|(index, line)| {
        Some((index.checked_sub(1)?, line.trim().strip_prefix("//~ ")?))
    });
    for (line, words) in mistakes.clone() {
        assert!(
            (errors.iter()).any(|error| error.line == Some(line) && error.words.contains(words)),
            "no error on line {} says `{words}`:\n{rendered}",
            line + 1
        );
    }
    assert_eq!(errors.len(), mistakes.count(), "{rendered}");
}

#[test]
fn safe_code_forges_nothing_that_unsafe_code_relies_on() {
    let attempts: Vec<_> = (include_str!("../../forged.rs").split("\n\n").skip(1))
        .enumerate()
        .map(|(index, attempt)| (format!("attempt{index}"), attempt))
        .collect();
    let programs = attempts.iter().map(|(name, attempt)| {
        let source = format!("use cute_types::prelude::*;\nfn main() {{\n{attempt}\n}}");
        (name.as_str(), source)
    });
    let errors = Project::new("forged", "cute-types").run("build", programs);
    for (name, attempt) in &attempts {
        let words = attempt.rsplit_once("//~").unwrap().1.trim();
        let own = errors.iter().filter(|error| error.program == *name);
        let rendered: String = own.map(|error| error.rendered.as_str()).collect();
        assert!(rendered.contains(words), "{attempt}\n{rendered}");
    }
}
