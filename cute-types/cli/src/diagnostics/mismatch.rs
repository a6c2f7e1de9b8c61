//! The two types of a mismatch.
//!
//! rustc labels a mismatch with the innermost parts that differ. For numbers those are some of their
//! bits, which would mislead in decimal, so the label is made anew from the note that follows it.

use super::shortened::{FullTypes, either, fits};
use super::spelling::{Edit, Reader, apply};
use super::syntax::{Node, parse};

/// A label names the whole types if neither is longer than this.
const MAX_WHOLE: usize = 56;

/// The text between the first two backticks after `word`.
pub fn quoted_after<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (_, rest) = line.split_once(word)?;
    rest.split('`').nth(1)
}

/// Whether the line has ``expected `A`, found `B` ``.
pub fn is_label(line: &str) -> bool {
    line.contains("expected `") && line.contains("`, found `")
}

/// What a note of two lines, `expected struct ...` and `found struct ...`, says.
pub struct Mismatch {
    /// The expected and the found type, as far as they are known.
    pub whole: [String; 2],
    /// The same, or their first parts that differ.
    pub label: [String; 2],
}

impl Mismatch {
    /// Gives `None` unless the lines are such a note about a type that the notation spells.
    pub fn new(lines: [&str; 2], full: &FullTypes<'_>) -> Option<Self> {
        if !lines[1].trim_start().starts_with("found ") {
            return None;
        }
        let texts = [
            quoted_after(lines[0], "expected ")?,
            quoted_after(lines[1], "found ")?,
        ];
        let [expected, found] = texts.map(parse);
        let (expected, found) = (expected.last()?, found.last()?);
        // A file is named after the first type in it, and rustc shortens the expected type first.
        let wanted = full.fitting(expected).first().copied().unwrap_or(expected);
        let mut shared = Vec::new();
        find_shared([expected, wanted, found], &mut shared);
        let completed = apply(found, shared);
        let completed = parse(&completed);
        let mut given = vec![completed.last()?];
        if found.is_shortened() {
            given = full.fitting(found);
            given.retain(|node| !fits(wanted, node));
        }

        let spelled = [
            Reader::Person.spell(wanted),
            either(&given).unwrap_or_else(|| Reader::Person.spell(found)),
        ];
        let is_ours = spelled[0] != wanted.text
            || given
                .iter()
                .chain([&found])
                .any(|node| Reader::Person.spell(node) != node.text);
        // Whatever precedes the type, such as `&mut `.
        let prefixes = [&texts[0][..expected.start], &texts[1][..found.start]];
        let whole = [0, 1].map(|side| [prefixes[side], &spelled[side]].concat());
        let label = match &given[..] {
            [given] if prefixes[0] == prefixes[1] && !is_plain(&spelled) => {
                difference(wanted, given)
            }
            _ => whole.clone(),
        };
        is_ours.then_some(Self { whole, label })
    }
}

/// rustc prints `_` for what both types share. Takes each from the expected type in full.
fn find_shared([expected, wanted, found]: [&Node<'_>; 3], edits: &mut Vec<Edit>) {
    if expected.text == "_" && found.text == "_" {
        return edits.push((found.range(), wanted.text.to_owned()));
    }
    let [expected, wanted, found] = [expected, wanted, found].map(|node| &node.arguments);
    for ((expected, wanted), found) in expected.iter().zip(wanted).zip(found) {
        if let ([expected], [wanted], [found]) = (&expected[..], &wanted[..], &found[..]) {
            find_shared([expected, wanted, found], edits);
        }
    }
}

fn is_plain(texts: &[String; 2]) -> bool {
    texts[0] != texts[1] && texts.iter().all(|text| text.len() <= MAX_WHOLE)
}

/// Goes down through what the two share, but never into a layout or a number.
fn difference(expected: &Node<'_>, found: &Node<'_>) -> [String; 2] {
    let texts = [expected, found].map(|node| Reader::Person.spell(node));
    let is_unit = expected.name().ends_with("Layout")
        || expected.name().ends_with("Int")
        || ["Mma", "Copy"].contains(&expected.name()) && texts[0] != texts[1];
    if is_unit || is_plain(&texts) || expected.name() != found.name() {
        return texts;
    }
    let mut pairs = expected.arguments.iter().zip(&found.arguments);
    let inner = pairs.find_map(|pair| match (&pair.0[..], &pair.1[..]) {
        // A fragment's length follows from its layout.
        ([left], [right]) if left.name() == "Owned" && right.name() == "Owned" => {
            let [left, right] = [left, right].map(|owned| owned.arguments.first()?.first());
            left.zip(right).filter(|(left, right)| !fits(left, right))
        }
        ([left], [right]) if !fits(left, right) => Some((left, right)),
        _ => None,
    });
    inner.map_or(texts, |(left, right)| difference(left, right))
}

/// Replaces both sides of a label, unless they say all there is as they stand. Short messages have no
/// note, so there it can only say that numbers differ.
pub fn relabel(line: &str, mismatch: Option<&Mismatch>) -> Option<Vec<Edit>> {
    let start = line.find("expected `")?;
    let mut pieces = line[start..].split('`');
    let (expected, between, found) = (pieces.nth(1)?, pieces.next()?, pieces.next()?);
    pieces.next().filter(|_| between == ", found ")?;
    let first = start + "expected `".len();
    let second = first + expected.len() + "`, found `".len();
    let is_bits = |side: &str| {
        let name = side
            .split('<')
            .next()
            .unwrap_or_default()
            .rsplit("::")
            .next();
        matches!(name, Some("B0" | "B1" | "UTerm" | "UInt"))
            || side.len() > 20 && side.parse::<u128>().is_ok()
    };
    let is_partial = |side: &str| is_bits(side) || side.contains("...") || side.contains("UTerm");
    match mismatch {
        Some(Mismatch { label, .. }) if is_partial(expected) || is_partial(found) => Some(vec![
            (first..first + expected.len(), label[0].clone()),
            (second..second + found.len(), label[1].clone()),
        ]),
        None if is_bits(expected) && is_bits(found) => Some(vec![(
            start..second + found.len() + 1,
            "their numbers differ".to_owned(),
        )]),
        _ => None,
    }
}
