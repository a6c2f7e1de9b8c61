//! The brackets of a line of compiler output, in Rust's or C++'s spelling.
//!
//! Any line parses: prose is words and marks, and a bracket that never closes is a mark.

use std::ops::Range;

/// A number nests once for each of its bits, and types hold numbers some levels down.
const MAX_DEPTH: usize = 256;

/// What rustc prints for a part that it has left out.
const ELLIPSIS: &str = "...";

pub struct Node<'a> {
    /// All of it, with its arguments.
    pub text: &'a str,
    pub start: usize,
    /// The word or the path that it begins with, if any.
    pub path: &'a str,
    pub form: Form,
    /// What lies between its brackets and commas, without white space.
    pub arguments: Vec<Vec<Node<'a>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A path, a number or an ellipsis.
    Word,
    Mark,
    Angled,
    Round,
}

impl<'a> Node<'a> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The last segment of the path.
    pub fn name(&self) -> &'a str {
        self.path.rsplit("::").next().unwrap_or_default()
    }

    pub fn is_ellipsis(&self) -> bool {
        self.text == ELLIPSIS
    }

    pub fn is_shortened(&self) -> bool {
        !self.arguments.is_empty() && self.text.contains(ELLIPSIS)
    }

    /// The node and all within it, each before its parts.
    pub fn subtree(&self) -> Vec<&Self> {
        let mut nodes = vec![self];
        let mut next = 0;
        while let Some(node) = nodes.get(next) {
            nodes.extend(node.arguments.iter().flatten());
            next += 1;
        }
        nodes
    }
}

pub fn parse(line: &str) -> Vec<Node<'_>> {
    let (mut parser, mut nodes) = (Parser { line, at: 0 }, Vec::new());
    while parser.peek().is_some() {
        parser.node(&mut nodes, 0);
    }
    nodes
}

struct Parser<'a> {
    line: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.line[self.at..]
    }

    /// Skips white space.
    fn peek(&mut self) -> Option<char> {
        self.at = self.line.len() - self.rest().trim_start().len();
        self.rest().chars().next()
    }

    fn leaf(&self, start: usize, form: Form) -> Node<'a> {
        let text = &self.line[start..self.at];
        Node {
            text,
            start,
            path: if form == Form::Word { text } else { "" },
            form,
            arguments: Vec::new(),
        }
    }

    /// Adds the next node, or the pieces of a group that does not close.
    fn node(&mut self, nodes: &mut Vec<Node<'a>>, depth: usize) {
        let start = self.at;
        self.at += word_length(self.rest());
        let word = self.leaf(start, Form::Word);
        let (form, closer) = match self.rest().chars().next() {
            Some('<') if depth < MAX_DEPTH => (Form::Angled, '>'),
            Some('(') if depth < MAX_DEPTH => (Form::Round, ')'),
            Some(mark) if word.text.is_empty() => {
                let is_arrow = self.rest().starts_with("->") || self.rest().starts_with("=>");
                self.at += if is_arrow { 2 } else { mark.len_utf8() };
                return nodes.push(self.leaf(start, Form::Mark));
            }
            _ => return nodes.push(word),
        };
        self.at += 1;
        let opening = self.leaf(start, Form::Mark);
        let mut arguments = vec![Vec::new()];
        loop {
            match self.peek() {
                Some(mark) if mark == closer => break,
                None | Some('>' | ')' | '`') => {
                    nodes.push(opening);
                    return nodes.extend(arguments.into_iter().flatten());
                }
                Some(',') => {
                    self.at += 1;
                    arguments.push(Vec::new());
                }
                Some(_) => self.node(arguments.last_mut().expect("it starts with one"), depth + 1),
            }
        }
        self.at += 1;
        arguments.retain(|argument| !argument.is_empty());
        nodes.push(Node {
            text: &self.line[start..self.at],
            form,
            arguments,
            ..word
        });
    }
}

fn word_length(text: &str) -> usize {
    if text.starts_with(ELLIPSIS) {
        return ELLIPSIS.len();
    }
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut rest = text;
    loop {
        let after = rest.trim_start_matches(is_letter);
        match after.strip_prefix("::") {
            Some(segment) if after.len() < rest.len() && segment.starts_with(is_letter) => {
                rest = segment
            }
            _ => return text.len() - after.len(),
        }
    }
}
