//! Makes one error of those that the configurations of a template have in one place, and names them.
//!
//! The compiler's errors do not tell their configuration. Those of a second run, with each copy marked, do.

use std::collections::HashSet;

use cute_types_core::internal::MARKED_COPY;
use serde_json::{Value, json};

use super::coloured::Coloured;

/// An error in rustc's JSON. It has a code, as those that a template words and names itself have not.
pub struct CompilerError(Value);

impl CompilerError {
    pub fn read(line: &str) -> Option<Self> {
        let record: Value = serde_json::from_str(line).ok()?;
        (record["level"] == "error" && record["code"].is_object()).then_some(Self(record))
    }

    /// The files that it points into.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.spans().filter_map(|span| span["file_name"].as_str())
    }

    /// Its primary span, and the call of each macro that this came from.
    fn spans(&self) -> impl Iterator<Item = &Value> {
        let primary = items(&self.0["spans"]).find(|span| span["is_primary"] == true);
        std::iter::successors(primary, |span| span["expansion"].get("span"))
    }

    /// The number of copies of its template, and the name of its own.
    fn copy(&self) -> Option<(usize, &str)> {
        let (count, name) = self.spans().find_map(mark)?.split_once('_')?;
        Some((count.parse().ok()?, name))
    }

    /// Its code and where the user wrote it, without the calls of a mark and of the attribute that made that.
    fn place(&self) -> Vec<&Value> {
        let (mut place, mut is_users) = (vec![&self.0["code"]["code"]], true);
        for span in self.spans() {
            if is_users {
                place.extend([&span["file_name"], &span["byte_start"]]);
            }
            is_users =
                mark(span).is_none() && macro_name(span).is_some_and(|name| name.ends_with('!'));
        }
        place
    }

    /// Its words, but for suggestions, which a mark may take away.
    fn words(&self) -> Vec<&Value> {
        let notes = items(&self.0["children"]).map(|child| &child["message"]);
        let types = notes.filter(|note| note.as_str().is_some_and(|note| note.contains(" found ")));
        let label = self.spans().take(1).map(|span| &span["label"]);
        label.chain([&self.0["message"]]).chain(types).collect()
    }

    fn with_note(&self, note: &str) -> String {
        let mut record = self.0.clone();
        if let Value::Array(children) = &mut record["children"] {
            children.push(json!({
                "message": note, "level": "note", "code": null, "spans": [], "children": [], "rendered": null,
            }));
        }
        if let Value::String(rendered) = &mut record["rendered"] {
            let plain = Coloured::new(rendered).plain;
            // A short message has no gutter, and no notes.
            if let Some(gutter) = plain.lines().find_map(|line| line.find("--> ")) {
                let indent = " ".repeat(gutter + 1);
                *rendered = format!("{}\n{indent}= note: {note}\n\n", rendered.trim_end());
            }
        }
        format!("{record}\n")
    }
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn macro_name(span: &Value) -> Option<&str> {
    span["expansion"]["macro_decl_name"].as_str()
}

fn mark(span: &Value) -> Option<&str> {
    let mark = macro_name(span)?.strip_prefix(MARKED_COPY)?;
    mark.strip_prefix('_')?.strip_suffix('!')
}

/// One error, with the configurations that have it.
struct Shared<'a> {
    error: &'a CompilerError,
    copies: usize,
    names: Vec<&'a str>,
    /// Those in which it has other types or numbers.
    others: Vec<&'a str>,
}

impl<'a> Shared<'a> {
    fn find(error: &'a CompilerError, marked: &'a [CompilerError]) -> Option<Self> {
        let identity = (error.place(), error.words());
        let alike = marked
            .iter()
            .filter(|other| (other.place(), other.words()) == identity);
        let (copies, mut names): (Vec<_>, Vec<_>) = alike.filter_map(CompilerError::copy).unzip();
        names.dedup();
        Some(Self {
            error,
            copies: *copies.first()?,
            names,
            others: Vec::new(),
        })
    }

    /// Two errors that one configuration has in one place are two mistakes.
    fn takes_in(&self, later: &Self) -> bool {
        let mut names = self.names.iter().chain(&self.others);
        self.error.place() == later.error.place() && !names.any(|name| later.names.contains(name))
    }

    fn note(&self) -> String {
        let [names, others] = [&self.names, &self.others].map(|names| names.join("`, `"));
        let plural = if self.names.len() == 1 { "" } else { "s" };
        let subject = format!("in the configuration{plural} `{names}`");
        match (
            self.others.len(),
            self.names.len() + self.others.len() == self.copies,
        ) {
            (0, true) => "in every configuration".to_owned(),
            (0, false) => subject,
            (_, true) => format!("{subject}, and with other types or numbers in all the rest"),
            (_, false) => format!("{subject}, and with other types or numbers in `{others}`"),
        }
    }
}

/// rustc's `output`, in which each error that its `marked` output has in a copy stands once, with a note.
pub fn with_configurations(output: &str, marked: &str) -> String {
    let marked: Vec<_> = marked.lines().filter_map(CompilerError::read).collect();
    let mut lines: Vec<String> = output.split_inclusive('\n').map(str::to_owned).collect();
    let errors: Vec<_> = output.lines().map(CompilerError::read).collect();
    let mut seen = HashSet::new();
    let mut kept: Vec<(usize, Shared<'_>)> = Vec::new();
    for (line, error) in errors.iter().enumerate() {
        let Some(shared) = error
            .as_ref()
            .and_then(|error| Shared::find(error, &marked))
        else {
            continue;
        };
        lines[line].clear();
        // The compiler repeats even an equal error, if it came about in another way.
        if !seen.insert((shared.error.place(), shared.error.words())) {
            continue;
        }
        match kept.iter_mut().find(|(_, first)| first.takes_in(&shared)) {
            Some((_, first)) => first.others.extend(shared.names),
            None => kept.push((line, shared)),
        }
    }
    for (line, shared) in kept {
        lines[line] = shared.error.with_note(&shared.note());
    }
    lines.concat()
}
