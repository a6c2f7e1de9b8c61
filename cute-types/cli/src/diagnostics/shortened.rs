//! What rustc left out of a type, found again in the same diagnostic or in the file that it names.

use super::spelling::Reader;
use super::syntax::{Node, parse};

/// rustc adds to a file across diagnostics and runs, so several of its types may fit one shortening.
const MAX_ALTERNATIVES: usize = 3;

/// The types that a shortened one may stand for.
pub struct FullTypes<'a> {
    lines: Vec<Vec<Node<'a>>>,
}

impl<'a> FullTypes<'a> {
    pub fn new(lines: impl Iterator<Item = &'a str>) -> Self {
        Self {
            lines: lines.map(parse).collect(),
        }
    }

    /// Each different type that fits `short`: whole lines if any do, or else parts of them.
    pub fn fitting(&self, short: &Node<'_>) -> Vec<&Node<'a>> {
        let roots = || self.lines.iter().flatten();
        let is_fit = |full: &&Node<'_>| !full.is_shortened() && fits(short, full);
        let mut found: Vec<&Node<'a>> = roots().filter(is_fit).collect();
        if found.is_empty() && short.is_shortened() {
            found = roots().flat_map(Node::subtree).filter(is_fit).collect();
        }
        let mut distinct: Vec<&Node<'a>> = Vec::new();
        for node in found {
            if distinct.len() <= MAX_ALTERNATIVES && !distinct.iter().any(|other| fits(other, node))
            {
                distinct.push(node);
            }
        }
        distinct
    }
}

/// The one type, or the few that it may be.
pub fn either(types: &[&Node<'_>]) -> Option<String> {
    let spelled = types.iter().map(|node| Reader::Person.spell(node));
    (1..=MAX_ALTERNATIVES)
        .contains(&types.len())
        .then(|| spelled.collect::<Vec<_>>().join(" or "))
}

/// Whether `short` is `full`, but for paths and for parts left out.
pub fn fits(short: &Node<'_>, full: &Node<'_>) -> bool {
    let fits_argument = |(short, full): (&Vec<Node<'_>>, &Vec<Node<'_>>)| match &short[..] {
        [node] if node.is_ellipsis() || node.text == "_" => true,
        [quote, _] if quote.text == "'" => true,
        _ => {
            short.len() == full.len()
                && short
                    .iter()
                    .zip(full)
                    .all(|(short, full)| fits(short, full))
        }
    };
    let is_alike = short.form == full.form && short.name() == full.name();
    is_alike
        && short.arguments.len() == full.arguments.len()
        && short
            .arguments
            .iter()
            .zip(&full.arguments)
            .all(fits_argument)
}
