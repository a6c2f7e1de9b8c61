//! Holds the compile errors to their pinned text, and their fixes to compiling. See `README.md`.

mod case;
mod project;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use case::Case;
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
    let mistaken = cases
        .iter()
        .map(|case| (case.name.as_str(), case.source.clone()));
    let errors = Project::new("mistakes", "cute-types").check(mistaken);

    let (mut twins, mut complaints) = (Vec::new(), Vec::new());
    for case in &cases {
        let own: Vec<_> = errors
            .iter()
            .filter(|error| error.program == case.name)
            .collect();
        match case.mended(&own) {
            Ok(source) => twins.push((case.name.as_str(), source)),
            Err(complaint) => complaints.push(format!("{}: {complaint}", case.name)),
        }
    }
    for error in Project::new("fixes", "cute-types").check(twins) {
        complaints.push(format!(
            "{} fails with its fixes made:\n{}",
            error.program, error.rendered
        ));
    }
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n\n"));
}
