//! The pages of the manual as modules, so that rustdoc shows them with their links and pictures.

use std::fs;
use std::path::Path;

use proc_macro::TokenStream;

/// A module for each page in the `docs` of the crate that is being documented.
pub(crate) fn pages() -> TokenStream {
    let folder =
        Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("docs");
    let mut modules = String::new();
    // The folder is a symbolic link, which git on Windows checks out as a file.
    for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
        let file = entry.file_name();
        if let Some(name) = file.to_string_lossy().strip_suffix(".md") {
            let page = relinked(&read(&entry.path()), &folder);
            modules += &format!("#[doc = {page:?}] pub mod {name} {{}}");
        }
    }
    modules.parse().expect("each page's name is an identifier")
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).expect("the manual is text")
}

fn relinked(page: &str, folder: &Path) -> String {
    let mut pieces = page.split("](");
    let mut done = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (target, rest) = piece.split_once(')').unwrap_or_default();
        let opening = done.rfind('[').unwrap_or_default();
        if target.starts_with("../") {
            // The package lacks the repository's other files.
            done.remove(opening);
            done += rest;
        } else if target.ends_with(".svg") {
            done.truncate(opening - "!".len());
            done += &format!("<div>{}</div>{rest}", read(&folder.join(target)));
        } else if let Some((name, heading)) = target.split_once(".md") {
            done += &format!("](crate::manual::{name}{heading}){rest}");
        } else {
            done += &format!("]({piece}");
        }
    }
    done
}
