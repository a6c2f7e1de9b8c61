//! What the pages of the manual show and link to is there.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

fn with_extension(files: impl Iterator<Item = PathBuf>, wanted: &str) -> Vec<(PathBuf, String)> {
    let files = files.filter(|file| {
        file.extension()
            .is_some_and(|extension| extension == wanted)
    });
    files
        .map(|file| {
            (
                file.clone(),
                fs::read_to_string(file).unwrap().replace("\r\n", "\n"),
            )
        })
        .collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    with_extension(files(root()).chain(files(root().join("docs"))), "md")
}

#[test]
fn each_error_shown_is_a_pinned_one() {
    let pinned = with_extension(
        files(root().join("ui-tests/cases")).flat_map(files),
        "stderr",
    );
    for (page, text) in pages() {
        for block in text.split("```text\nerror").skip(1) {
            let error = block.split("```").next().unwrap();
            assert!(
                pinned.iter().any(|(_, pinned)| pinned.contains(error)),
                "{page:?} shows error{error}"
            );
        }
    }
}

#[test]
fn each_page_with_rust_is_compiled() {
    for (page, _) in pages()
        .iter()
        .filter(|(_, text)| text.contains("```rust\n"))
    {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(
            include_str!("../src/lib.rs").contains(name)
                || include_str!("../../cubecl/src/lib.rs").contains(name),
            "src/lib.rs lacks {name}"
        );
    }
}

#[test]
fn each_link_leads_to_a_file() {
    for (page, text) in pages() {
        let prose: String = text.split("```").step_by(2).collect();
        let prose: String = prose.split('`').step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .filter(|link| !link.starts_with("http"))
        {
            let target = link.split([')', '#']).next().unwrap();
            assert!(
                page.parent().unwrap().join(target).exists(),
                "{page:?} links to {target}"
            );
        }
    }
}

#[test]
fn each_reason_has_its_row() {
    let reasons = ["core/src/cause.rs", "src/engine/numbers/reasons.rs"]
        .map(|file| fs::read_to_string(root().join("cute-types").join(file)).unwrap())
        .concat();
    let page = fs::read_to_string(root().join("docs/errors.md")).unwrap();
    let is_row = |line: &&str| line.trim().starts_with(char::is_uppercase) && line.contains(" => ");
    for line in reasons
        .lines()
        .filter(is_row)
        .filter(|line| !line.contains('$'))
    {
        let name = line.trim().split(['<', ' ']).next().unwrap();
        assert!(
            page.contains(&format!("`{name}`")),
            "errors.md lacks {name}"
        );
    }
}
