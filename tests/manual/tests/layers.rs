//! Holds the source to the structure that docs/architecture.md describes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// From the bottom up. A module may import from its own layer and from those before it. One that is not
/// listed belongs to a last layer.
const CORE: &[&str] = &[
    "macros text cause error arithmetic",
    "axis int_tuple swizzle",
    "layout modes tiler",
    "algebra",
    "value",
    "operation",
    "advice",
    "methods",
    "hardware",
    "tiling",
    "calls",
];

/// `engine::upward` is the one way up: any layer may import it, and it may import any.
const LIBRARY: &[&str] = &[
    "engine::function engine::numbers",
    "engine::terms",
    "engine::algebra",
    "engine::bridge operand coordinate layout reflection",
    "algebra gate",
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cute-types")
}

fn files(directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(directory).unwrap();
    (entries.map(|entry| entry.unwrap().path()))
        .flat_map(|path| match path.is_dir() {
            true => files(&path),
            false => vec![path],
        })
        .collect()
}

/// The paths of a `use` tree or of a plain path at the start of `code`, and what follows it.
fn paths(code: &str) -> (Vec<String>, &str) {
    let is_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    let code = code.trim_start();
    let (prefix, rest) = code.split_at(code.find(|letter| !is_path(letter)).unwrap());
    let Some(mut rest) = rest.strip_prefix('{') else {
        return (vec![prefix.to_owned()], rest);
    };
    let mut all = Vec::new();
    while !rest.trim_start().starts_with('}') {
        let (inner, after) = paths(rest);
        all.extend(inner.iter().map(|path| format!("{prefix}{path}")));
        rest = after[after.find([',', '}']).unwrap()..].trim_start_matches(',');
    }
    (all, &rest.trim_start()[1..])
}

/// The paths that follow `start` in `code`.
fn paths_after(code: &str, start: &str) -> Vec<String> {
    (code.match_indices(start))
        .flat_map(|(at, _)| paths(&code[at + start.len()..]).0)
        .collect()
}

/// What the file of `module` names, from the crate's root, with re-exports there followed.
fn imports(source: &str, module: &str, lib: &str) -> Vec<String> {
    let lines = source.lines().map(|line| line.split("//").next().unwrap());
    let code = lines.collect::<Vec<_>>().join("\n") + "\n";
    let mut imports = paths_after(&code, "crate::");
    for path in paths_after(&code.replace("::super::", "::^::"), "super::") {
        let mut segments: Vec<_> = module.split("::").collect();
        segments.truncate(segments.len().saturating_sub(1 + path.matches('^').count()));
        segments.push(path.trim_start_matches(['^', ':']));
        imports.push(segments.join("::"));
    }
    let exports = paths_after(lib, "\npub use ");
    let origin = |path: &String| {
        let name = format!("::{}", path.split("::").next().unwrap());
        let export = exports.iter().find(|export| export.ends_with(&name));
        export.unwrap_or(path).clone()
    };
    imports.iter().map(origin).collect()
}

fn layer(path: &str, layers: &[&str]) -> usize {
    let holds = |module: &str| format!("{path}::").starts_with(&format!("{module}::"));
    let position = layers.iter().position(|layer| layer.split(' ').any(holds));
    position.unwrap_or(layers.len())
}

fn upward_imports(directory: &Path, layers: &[&str]) -> Vec<String> {
    let lib = fs::read_to_string(directory.join("lib.rs")).unwrap();
    let is_module = |path: &str| {
        let top = directory.join(path.split("::").next().unwrap());
        let exists = top.is_dir() || top.with_extension("rs").is_file();
        exists && !path.is_empty() && !path.starts_with("engine::upward")
    };
    let mut found = Vec::new();
    for file in files(directory) {
        let relative = file.strip_prefix(directory).unwrap().with_extension("");
        let segments: Vec<_> = relative.iter().map(|name| name.to_str().unwrap()).collect();
        let module = segments.join("::");
        let module = module.strip_suffix("::mod").unwrap_or(&module);
        for path in imports(&fs::read_to_string(&file).unwrap(), module, &lib) {
            if is_module(&path) && layer(&path, layers) > layer(module, layers) {
                found.push(format!("{module} imports {path}"));
            }
        }
    }
    found
}

#[test]
fn each_layer_imports_only_from_below() {
    for (directory, layers) in [("core/src", CORE), ("src", LIBRARY)] {
        let directory = root().join(directory);
        let found = upward_imports(&directory, layers);
        assert!(found.is_empty(), "{}", found.join("\n"));
        // Upside down, it must find something.
        let reversed: Vec<_> = layers.iter().rev().copied().collect();
        assert!(!upward_imports(&directory, &reversed).is_empty());
    }
}

/// Whether `functions!` takes these arms for the cases `First | Second | Third`.
fn compiles(arms: &str) -> bool {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let macros = fs::read_to_string(root().join("src/engine/function.rs")).unwrap();
    let program = format!(
        "{macros}
         constructors! {{ First; Second; Third; }}
         functions! {{ trait Cases for First | Second | Third; fn Next() -> Sized {{ {arms} }} }}"
    );
    fs::write(directory.join("labels.rs"), program).unwrap();
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let output = Command::new(rustc)
        .args("--edition=2024 --crate-type=lib --emit=metadata labels.rs".split(' '))
        .current_dir(directory)
        .output();
    output.unwrap().status.success()
}

#[test]
fn the_label_of_an_arm_must_be_its_case() {
    assert!(compiles(
        "First => Second, Second => Third, Third => First,"
    ));
    assert!(compiles("First => Second, _ => First,"));
    for wrong in [
        "Second => Third, First => Second, Third => First,",
        "Second => Third, _ => First,",
        "First => Second, Second => Third, Fourth => First,",
        "First => Second, Second => Third, Third => First, Third => First,",
    ] {
        assert!(!compiles(wrong), "{wrong}");
    }
}
