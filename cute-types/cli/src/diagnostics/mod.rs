//! Rewrites the types in a compiler's output into the notation.

mod coloured;
#[cfg(feature = "binary")]
pub mod configurations;
mod json;
mod mismatch;
mod number;
mod repeats;
mod shortened;
mod spelling;
mod syntax;

use std::cell::Cell;

use coloured::Coloured;
use mismatch::{Mismatch, is_label, quoted_after, relabel};
use repeats::Repeats;
use shortened::{FullTypes, either};
use spelling::{Edit, Reader};
use syntax::{Node, parse};

/// Gives the text of a file to which rustc has moved long types.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Option<String>;

/// No diagnostic has more lines that wait for its notes.
const MAX_HELD: usize = 1000;

/// Heads a list that rustc cuts to [`MAX_LISTED`] entries, except under `--verbose`.
const LIST: &str = "the following other types implement";
const MAX_LISTED: usize = 8;

const MOVED: &str = "has been written to '";
const MOVED_ADVICE: &str = "consider using `--verbose` to print the full type name";

/// Takes a compiler's output a line at a time, and holds lines back only while a later note of the
/// same diagnostic may bear on them.
pub struct Rewriter<'a> {
    read: ReadFile<'a>,
    held: Vec<String>,
    repeats: Repeats,
}

impl<'a> Rewriter<'a> {
    pub fn new(read: ReadFile<'a>) -> Self {
        Self {
            read,
            held: Vec::new(),
            repeats: Repeats::default(),
        }
    }

    /// Takes whole lines, which end in LF, CRLF or CR, and returns what is ready to be printed.
    pub fn push(&mut self, mut lines: &str) -> String {
        let mut ready = String::new();
        while !lines.is_empty() {
            let end = lines.find(['\r', '\n']).map_or(lines.len(), |end| {
                end + 1 + usize::from(lines[end..].starts_with("\r\n"))
            });
            ready += &self.push_line(&lines[..end]);
            lines = &lines[end..];
        }
        ready
    }

    fn push_line(&mut self, line: &str) -> String {
        if let Some(record) = line
            .starts_with('{')
            .then(|| json::rewrite(line, self.read))
            .flatten()
        {
            return self.finish() + &record;
        }
        let plain = Coloured::new(line).plain;
        let is_heading = plain.starts_with("error") || plain.starts_with("warning");
        let mut ready = if is_heading {
            self.finish()
        } else {
            String::new()
        };
        let signs = ["expected ", "...,", "...>", "...)", "<... ", "UTerm", LIST];
        let waits = !self.held.is_empty()
            || plain.starts_with(repeats::HEADING)
            || signs.iter().any(|sign| plain.contains(sign));
        self.held.push(line.to_owned());
        if !waits || plain.trim().is_empty() || self.held.len() == MAX_HELD {
            ready += &self.finish();
        }
        ready
    }

    /// Returns what was held back.
    pub fn finish(&mut self) -> String {
        let held = std::mem::take(&mut self.held);
        let texts: Vec<&str> = held.iter().map(String::as_str).collect();
        let rewritten = rewrite_texts(&texts, self.read).concat();
        self.repeats.shortened(&rewritten).unwrap_or(rewritten)
    }
}

/// Rewrites the texts of one diagnostic, which draw on each other.
fn rewrite_texts(texts: &[&str], read: ReadFile<'_>) -> Vec<String> {
    let owned = texts.iter().enumerate().flat_map(|(owner, text)| {
        let lines = text.split_inclusive('\n');
        lines.map(move |line| (owner, Coloured::new(line)))
    });
    let (owners, lines): (Vec<usize>, Vec<Coloured<'_>>) = owned.unzip();
    let plain: Vec<&str> = lines.iter().map(|line| &*line.plain).collect();
    let paths = plain
        .iter()
        .filter_map(|line| line.split_once(MOVED)?.1.trim_end().strip_suffix('\''));
    let files: Vec<String> = paths.filter_map(read).collect();
    let diagnostic = Diagnostic::new(&plain, &files);
    let mut edits: Vec<Vec<Edit>> = (0..lines.len())
        .map(|index| diagnostic.edits(index))
        .collect();
    for heading in (0..plain.len()).filter(|&index| plain[index].contains(LIST)) {
        cut_list(&plain[heading + 1..], &mut edits[heading + 1..]);
    }

    let is_restored = !files.is_empty() && !diagnostic.has_gaps.get();
    let mut rewritten = vec![String::new(); texts.len()];
    for ((line, edits), owner) in lines.iter().zip(edits).zip(owners) {
        if !(is_restored && (line.plain.contains(MOVED) || line.plain.contains(MOVED_ADVICE))) {
            rewritten[owner] += &line.edited(&edits);
        }
    }
    rewritten
}

struct Diagnostic<'a> {
    lines: &'a [&'a str],
    full: FullTypes<'a>,
    /// Each with the index of its note's first line.
    mismatches: Vec<(usize, Mismatch)>,
    /// Whether some shortened type could not be made whole.
    has_gaps: Cell<bool>,
}

impl<'a> Diagnostic<'a> {
    fn new(lines: &'a [&'a str], files: &'a [String]) -> Self {
        // A label such as "expected `T` because of return type" may have what the note leaves out.
        let reasons = lines
            .iter()
            .filter(|line| !is_label(line))
            .filter_map(|line| {
                let (_, rest) = line.split_once("expected `")?;
                rest.split('`').next()
            });
        let full = FullTypes::new(files.iter().flat_map(|file| file.lines()).chain(reasons));
        let notes = lines.windows(2).enumerate();
        let mismatches = notes
            .filter_map(|(index, pair)| Some((index, Mismatch::new([pair[0], pair[1]], &full)?)));
        Self {
            lines,
            mismatches: mismatches.collect(),
            full,
            has_gaps: Cell::new(false),
        }
    }

    fn edits(&self, index: usize) -> Vec<Edit> {
        let line = self.lines[index];
        if is_source(line) || line.contains("`-> ") && !line.contains("...") {
            return as_rust(line);
        }
        let above = index.checked_sub(1).map(|above| self.lines[above]);
        if let Some(edit) = above.and_then(|above| underline(above, line)) {
            return vec![edit];
        }
        let next = self.mismatches.iter().find(|(note, _)| note + 1 >= index);
        match next {
            Some((note, mismatch)) if *note <= index => {
                let whole = &mismatch.whole[index - note];
                self.note_gaps(Some(whole));
                let quotes = line.find('`').unwrap_or_default()..line.trim_end().len();
                let inside =
                    quotes.start + 1..quotes.start + 1 + quoted_after(line, "").map_or(0, str::len);
                // rustc adds fragments there when both shortenings look alike.
                let rest = (inside.end + 1).min(quotes.end)..quotes.end;
                return vec![(inside, whole.clone()), (rest, String::new())];
            }
            _ if is_label(line) => {
                if let Some(edits) = relabel(line, next.map(|(_, mismatch)| mismatch)) {
                    return edits;
                }
            }
            _ => {}
        }
        let restore = |node: &Node<'_>| {
            let mut types = node.is_shortened().then(|| self.full.fitting(node))?;
            if next.is_some() && line[..node.start].ends_with("expected `") {
                types.truncate(1);
            }
            let restored = either(&types);
            self.note_gaps(restored.as_ref());
            restored
        };
        Reader::Person.edits(&parse(line), &restore)
    }

    fn note_gaps(&self, restored: Option<&String>) {
        let signs = [" or ", "...", number::UNKNOWN];
        if restored.is_none_or(|text| signs.iter().any(|sign| text.contains(sign))) {
            self.has_gaps.set(true);
        }
    }
}

fn cut_list(lines: &[&str], edits: &mut [Vec<Edit>]) {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let depth = lines.first().map_or(0, |first| indent(first));
    let count = lines
        .iter()
        .take_while(|line| depth > 0 && indent(line) == depth)
        .count();
    if count <= MAX_LISTED + 1 {
        return;
    }
    for (line, edits) in lines.iter().zip(&mut *edits).take(count).skip(MAX_LISTED) {
        *edits = vec![(0..line.len(), String::new())];
    }
    let rest = format!("and {} others", count - MAX_LISTED);
    edits[count - 1] = vec![(depth..lines[count - 1].trim_end().len(), rest)];
}

/// Whether the line quotes or suggests code, behind its line number.
fn is_source(line: &str) -> bool {
    let numbered = line.trim_start();
    let rest = numbered.trim_start_matches(|digit: char| digit.is_ascii_digit());
    rest.len() < numbered.len()
        && [" |", " +", " -", " ~"]
            .iter()
            .any(|gutter| rest.starts_with(gutter))
}

/// Nobody writes a number's bits by hand, so code that has them is the compiler's suggestion.
fn as_rust(code: &str) -> Vec<Edit> {
    let mut edits = Reader::Compiler.edits(&parse(code), &|_| None);
    edits.retain(|(range, spelling)| {
        code[range.clone()].contains("UTerm") && !spelling.contains(number::UNKNOWN)
    });
    edits
}

/// Fits the marks under a suggestion to its rewritten code.
fn underline(code: &str, marks: &str) -> Option<Edit> {
    if !is_source(code) {
        return None;
    }
    let edits = as_rust(code);
    let start = marks.find(['+', '~']).filter(|_| !edits.is_empty())?;
    let mark = &marks[start..=start];
    let end = marks.len() - marks[start..].trim_start_matches(mark).len();
    let added: usize = edits.iter().map(|(_, spelling)| spelling.len()).sum();
    let removed: usize = edits.iter().map(|(range, _)| range.len()).sum();
    Some((
        start..end,
        mark.repeat((end - start + added).checked_sub(removed)?),
    ))
}
