//! Finds the chains of aliases that the compiler would take too long over.
//!
//! It expands an alias of aliases as a tree, and works all of it out again in each link. Neither a macro's
//! input nor a finished type tells how large that tree is, so this reads the aliases in the caller's file.
//! A misreading can only refuse a call or let a slow one pass: it never decides a type.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;

use proc_macro::Span;

const MAX_LINKS: u32 = 32;
const MAX_EXPANSIONS: u32 = 2048;
const FEW_EXPANSIONS: u32 = 128;

/// What an alias stands on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Chain {
    /// The aliases in its longest line of descent.
    links: u32,
    /// The aliases in its tree, with each counted as often as it is expanded.
    expansions: u32,
    /// Whether the file declares it, and has no large tree that it could be a part of.
    pub(crate) is_known_to_be_short: bool,
}

/// The aliases of one file, outside its templates.
#[derive(Default)]
struct Aliases {
    source: String,
    chains: HashMap<String, Chain>,
}

/// The words in each alias's definition.
type Mentions = HashMap<String, Vec<String>>;

thread_local! {
    static LAST_READ: RefCell<Aliases> = RefCell::default();
}

impl Chain {
    /// That of the alias `name`, which is empty unless the file of `span` declares it.
    pub(crate) fn of(name: &str, span: Span) -> Self {
        #[allow(clippy::incompatible_msrv, reason = "`BeforeLocalFile` stands in")]
        let source = span
            .local_file()
            .and_then(|file| std::fs::read_to_string(file).ok());
        source.map_or(Self::default(), |source| {
            LAST_READ.with_borrow_mut(|aliases| {
                if aliases.source != source {
                    *aliases = Aliases::read(source);
                }
                aliases.chains.get(name).copied().unwrap_or_default()
            })
        })
    }

    /// The message for a call on its alias `name`, if it is too long.
    pub(crate) fn refusal(self, name: &str) -> Option<String> {
        let (links, expansions) = (self.links, self.expansions);
        let cause = if links > MAX_LINKS {
            format!(
                "it ends a chain of more than {MAX_LINKS} aliases, and the compiler works them all out again in each"
            )
        } else if expansions > MAX_EXPANSIONS {
            format!(
                "the aliases that it stands on name one another so often that the compiler would expand {expansions} of them, and the limit is {MAX_EXPANSIONS}"
            )
        } else {
            return None;
        };
        Some(format!(
            "cannot build on `{name}` outside a template\n{cause}\n\
             help: put these aliases in a `#[cute_types::template]` module, which works each out once"
        ))
    }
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
    fn read(source: String) -> Self {
        let (mentions, mut chains) = (mentions(&source), HashMap::new());
        let mut largest = 0;
        for name in mentions.keys() {
            largest = largest.max(measure(name, &mentions, &mut chains).expansions);
        }
        for chain in chains.values_mut() {
            chain.is_known_to_be_short = largest <= FEW_EXPANSIONS;
        }
        Self { source, chains }
    }
}

/// The file may be a page with a documentation test, so it is read as text and not as tokens.
fn mentions(source: &str) -> Mentions {
    let (mut code, mut mentions) = (String::new(), Mentions::new());
    for line in source.lines() {
        let uncommented = line.split("//").next().unwrap_or_default();
        for word in uncommented.split_whitespace() {
            code.extend([word, " "]);
        }
    }
    for statement in without_templates(&code).split(';') {
        let Some((_, alias)) = statement.rsplit_once("type ") else {
            continue;
        };
        if let Some((name, definition)) = alias.split_once('=') {
            let name = name.trim().to_owned();
            // Of two aliases with one name, a call may mean either.
            let words = match mentions.contains_key(&name) {
                true => Vec::new(),
                false => bare_words(definition),
            };
            mentions.insert(name, words);
        }
    }
    mentions
}

/// The chain of `name`, which it adds to `chains` with all those that it stands on.
fn measure(name: &str, mentions: &Mentions, chains: &mut HashMap<String, Chain>) -> Chain {
    if let Some(&chain) = chains.get(name) {
        return chain;
    }
    let Some(words) = mentions.get(name) else {
        return Chain::default();
    };
    let mut chain = Chain {
        links: 1,
        expansions: 1,
        is_known_to_be_short: false,
    };
    // A cycle ends here, and is the compiler's to report.
    chains.insert(name.to_owned(), Chain::default());
    for word in words {
        let before = measure(word, mentions, chains);
        chain.links = chain.links.max(before.links + 1);
        chain.expansions = chain.expansions.saturating_add(before.expansions);
    }
    chains.insert(name.to_owned(), chain);
    chain
}

/// Each word once, but for those that end a path.
fn bare_words(definition: &str) -> Vec<String> {
    let mut words = Vec::new();
    let joined = definition.replace("::", "__");
    for word in joined.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
        if !words.iter().any(|seen| seen == word) {
            words.push(word.to_owned());
        }
    }
    words
}

/// The aliases of a template are finished, so they begin no chain.
fn without_templates(mut code: &str) -> String {
    let mut outside = String::new();
    while let Some((before, after)) = code.split_once("template") {
        outside += before;
        code = match after.split_once("mod ") {
            Some((_, module)) if after.starts_with(['(', ']', ')']) => after_braces(module),
            _ => after,
        };
    }
    outside + code
}

/// What follows the first pair of braces.
fn after_braces(code: &str) -> &str {
    let mut depth = 0;
    for (index, letter) in code.char_indices() {
        match letter {
            '{' => depth += 1,
            '}' if depth == 1 => return &code[index..],
            '}' => depth -= 1,
            _ => {}
        }
    }
    ""
}
