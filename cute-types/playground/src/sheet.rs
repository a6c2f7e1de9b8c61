//! Lines that build on each other: `name = expression`, or an expression alone.

use std::collections::BTreeMap;
use std::ops::Range;

use cute_types_cli::run;
use cute_types_core::calls::{Call, Parameter};
use cute_types_core::hardware::{ElementType, Major};
use cute_types_core::internal::Value;
use cute_types_core::notation::{self, Dialect, Evaluated, Kind, MAX_NODES, Tree};
use cute_types_core::tiling::Atom;
use serde::Serialize;

const MAX_ENTRIES: usize = 200;

/// What precedes a name in code that people paste.
const DECLARERS: [&str; 8] = [
    "auto",
    "const",
    "constexpr",
    "let",
    "pub",
    "static",
    "type",
    "using",
];

#[derive(Serialize, Default)]
pub struct Entry {
    /// Where it begins, from 0.
    line: usize,
    name: Option<String>,
    /// With each name replaced by what it stands for.
    expression: String,
    result: Option<String>,
    error: Option<String>,
    use_for: Option<Use>,
}

/// What the page can do with a result, beyond printing it.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Use {
    Offsets,
    Threads,
    Decode,
}

/// What each name stands for, or the line on which it failed.
type Names<'a> = BTreeMap<&'a str, Result<String, usize>>;

#[derive(Serialize)]
pub struct Sheet {
    entries: Vec<Entry>,
    threads: Entry,
}

/// `threads` is one more expression, which may use every name.
pub fn evaluate(text: &str, threads: &str) -> Sheet {
    let (mut names, mut entries) = (Names::new(), Vec::new());
    for (line, source) in statements(text) {
        if entries.len() == MAX_ENTRIES {
            let error = Some(format!(
                "error: a sheet has at most {MAX_ENTRIES} expressions\n"
            ));
            entries.push(Entry {
                line,
                error,
                ..Entry::default()
            });
            break;
        }
        let (name, source) = split_name(source);
        let (entry, meaning) = Entry::new(source, &names);
        entries.push(Entry {
            line,
            name: name.map(str::to_owned),
            ..entry
        });
        names.extend(name.map(|name| (name, meaning.ok_or(line))));
    }
    let (threads, _) = Entry::new(threads, &names);
    Sheet { entries, threads }
}

/// Each with its first line. An indented line goes on with the one above while a bracket is open.
fn statements(text: &str) -> Vec<(usize, &str)> {
    let mut found: Vec<(usize, Range<usize>)> = Vec::new();
    let (mut start, mut open) = (0, 0);
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let end = start + line.len();
        match found.last_mut() {
            Some((_, range)) if open > 0 && line.starts_with([' ', '\t', ')', ']', '>']) => {
                range.end = end
            }
            _ if notation::is_blank(line) => {}
            _ => {
                open = 0;
                found.push((index, start..end));
            }
        }
        open += line.matches(['(', '[', '<']).count() as isize;
        open -= line.matches([')', ']', '>']).count() as isize;
        start = end;
    }
    found
        .into_iter()
        .map(|(line, range)| (line, text[range].trim()))
        .collect()
}

fn split_name(statement: &str) -> (Option<&str>, &str) {
    let named = || {
        let (left, expression) = statement.split_once('=')?;
        let mut words = left.split_whitespace();
        let name = words.next_back()?;
        let is_name = name
            .chars()
            .all(|letter| letter.is_alphanumeric() || letter == '_');
        (is_name && words.all(|word| DECLARERS.contains(&word)))
            .then_some((Some(name), expression.trim()))
    };
    named().unwrap_or((None, statement))
}

impl Entry {
    /// The entry, and what its name would stand for.
    fn new(source: &str, names: &Names<'_>) -> (Self, Option<String>) {
        let mut entry = Self {
            expression: source.to_owned(),
            ..Self::default()
        };
        let outcome = match expand(&mut entry.expression, names) {
            Ok(outcome) => outcome,
            Err(error) => {
                return (
                    Self {
                        error: Some(error),
                        ..entry
                    },
                    None,
                );
            }
        };
        let expression = entry.expression.clone();
        let meaning = match outcome {
            _ if expression.parse::<Atom>().is_ok() => {
                entry.use_for = Some(Use::Threads);
                entry.result = Some(expression.clone());
                expression
            }
            Some(result) => {
                let printed = result.to_string();
                entry.result = Some(printed.clone());
                entry.use_for = use_for(&result);
                // A value does not print the width of its pointer, which later calls check.
                let is_whole =
                    matches!(result, Evaluated::Value(_)) && !expression.contains("smem_ptr");
                if is_whole { printed } else { expression }
            }
            None if is_fragment(&expression) => {
                entry.result = Some(expression.clone());
                expression
            }
            None => {
                entry.error = run("eval", &expression, &[])
                    .err()
                    .map(|refusal| refusal.to_string());
                return (entry, None);
            }
        };
        (entry, Some(meaning))
    }
}

fn use_for(result: &Evaluated) -> Option<Use> {
    match result {
        Evaluated::Value(Value::Layout(_) | Value::Sliced(..)) => Some(Use::Offsets),
        Evaluated::Value(Value::Tuple(shape)) if shape.is_tuple() && shape.size().is_ok() => {
            Some(Use::Offsets)
        }
        Evaluated::Atom(_) | Evaluated::Mma(_) | Evaluated::Copy(_) => Some(Use::Threads),
        Evaluated::Gmma(_) | Evaluated::Umma(_) | Evaluated::Instruction(_) => Some(Use::Decode),
        _ => None,
    }
}

/// An element type, a major or a swizzle is no expression, but deserves a name.
fn is_fragment(text: &str) -> bool {
    text.parse::<ElementType>().is_ok()
        || text.parse::<Major>().is_ok()
        || notation::evaluate(&format!("{text} o 1:1")).is_ok()
}

/// Replaces each name, and evaluates what results.
fn expand(expression: &mut String, names: &Names<'_>) -> Result<Option<Evaluated>, String> {
    for _ in 0..MAX_NODES {
        let Some(span) = next_name(expression, names) else {
            break;
        };
        let name = &expression[span.clone()];
        match &names[name] {
            Ok(meaning) => expression.replace_range(span, meaning),
            Err(line) => {
                return Err(format!(
                    "error: `{name}` has no value: line {} is refused\n",
                    line + 1
                ));
            }
        }
    }
    Ok(notation::evaluate(expression).ok())
}

/// A sheet may call something `K` or `A`. Where a call takes a major or a role, they stay words.
fn next_name(expression: &str, names: &Names<'_>) -> Option<Range<usize>> {
    let is_name = |span: &Range<usize>| names.contains_key(&expression[span.clone()]);
    let tree = match Tree::parse(expression, Dialect::Text) {
        Ok(tree) => tree,
        Err(refusal) => return Some(refusal.span).filter(is_name),
    };
    let is_word = |call: Call, count, position, word| {
        let forms = call.forms().filter(|form| form.takes(count));
        forms.map(|form| form.parameter(position)).any(|kind| {
            matches!(kind, Parameter::Major | Parameter::Role) && kind.read(word).is_ok()
        })
    };
    tree.root().subtree().find_map(|node| match node.kind() {
        Kind::Name => Some(node.span()).filter(is_name),
        Kind::Hardware(call) => node.children().enumerate().find_map(|(position, operand)| {
            let stays = is_word(call, node.child_count(), position, operand.text());
            Some(operand.span())
                .filter(|span| operand.kind() == Kind::Word && !stays && is_name(span))
        }),
        _ => None,
    })
}
