//! Measures the aliases that the caller's file spells out.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;

use cute_types_core::notation::{Dialect, Kind, Node, Tree};
use proc_macro::Span;

use super::LONG;

#[derive(Default)]
struct Aliases {
    /// Those that are not yet measured. One name may have several definitions.
    definitions: HashMap<String, Vec<String>>,
    expansions: HashMap<String, u32>,
}

thread_local! {
    static FILES: RefCell<HashMap<PathBuf, Aliases>> = RefCell::default();
}

/// The expansions of `name`, up to [`LONG`], if the file of `span` shows all that it stands on.
pub(super) fn expansions(name: &str, span: Span) -> Option<u32> {
    #[allow(clippy::incompatible_msrv, reason = "`BeforeLocalFile` stands in")]
    let file = span.local_file()?;
    let read = |file: &PathBuf| Aliases::read(&std::fs::read_to_string(file).unwrap_or_default());
    FILES.with_borrow_mut(|files| files.entry(file).or_insert_with_key(read).measure(name, 0))
}

/// Before Rust 1.88 a span does not tell its file.
#[allow(dead_code, reason = "from then on, the inherent method is chosen")]
trait BeforeLocalFile {
    fn local_file(&self) -> Option<PathBuf> {
        None
    }
}

impl BeforeLocalFile for Span {}

impl Aliases {
    /// The file may be a page with a documentation test, so it is read as text and not as tokens.
    fn read(source: &str) -> Self {
        let lines = source.lines().filter_map(|line| line.split("//").next());
        let (code, mut aliases) = (lines.collect::<Vec<_>>().join(" "), Self::default());
        for alias in code.split("type ").skip(1) {
            let statement = alias.split(';').next().unwrap_or_default();
            if let Some((name, definition)) = statement.split_once('=') {
                let known = aliases.definitions.entry(name.trim().to_owned());
                known.or_default().push(definition.trim().to_owned());
            }
        }
        aliases
    }

    /// Of several definitions it trusts only those on no other alias, since it knows no scopes.
    fn measure(&mut self, name: &str, depth: u32) -> Option<u32> {
        if depth == LONG {
            return Some(LONG);
        }
        let Some(definitions) = self.definitions.remove(name) else {
            return self.expansions.get(name).copied();
        };
        let mut expansions = 1;
        for definition in &definitions {
            for below in
                names_in(definition).filter(|names| names.is_empty() || definitions.len() == 1)?
            {
                expansions += self.measure(&below, depth + 1)?;
            }
        }
        self.expansions
            .insert(name.to_owned(), expansions.min(LONG));
        Some(expansions.min(LONG))
    }
}

/// The names in a call of `layout!` or `shape!`, each once.
fn names_in(definition: &str) -> Option<Vec<String>> {
    let (path, input) = definition.split_once("!(")?;
    let name = path.rsplit("::").next()?;
    let notation = input
        .strip_suffix(')')
        .filter(|_| ["layout", "shape"].contains(&name))?;
    if !notation.bytes().any(|byte| byte.is_ascii_alphabetic()) {
        return Some(Vec::new());
    }
    let tree = Tree::parse(notation, Dialect::Rust).ok()?;
    // An operand of a hardware call is a word, and one such as `f16` is no alias.
    let is_name = |node: &Node<'_>| match node.kind() {
        Kind::Word => !node.text().starts_with(char::is_lowercase),
        kind => kind == Kind::Name,
    };
    // `sort` and `dedup` would add a hundredth to this crate's build.
    let mut names = Vec::new();
    for node in tree.root().subtree().filter(is_name) {
        let name = node.text().to_owned();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    Some(names)
}
