//! Patterns of names: `{a|b}` is a choice, and a choice may be a range such as `8..256/8`.

use crate::hardware::ElementType;
use crate::text::Text;

const MOST_CHOICES: usize = 12;

/// What a name has in place of each `{..}` of its pattern.
#[derive(Clone, Copy, Default)]
pub(super) struct Choices {
    words: [&'static str; MOST_CHOICES],
    numbers: [i64; MOST_CHOICES],
    len: usize,
}

impl Choices {
    pub(super) fn word(&self, index: usize) -> &'static str {
        self.words[index]
    }

    pub(super) fn number(&self, index: usize) -> i64 {
        self.numbers[index]
    }

    pub(super) fn element(&self, index: usize) -> ElementType {
        self.words[index]
            .parse()
            .expect("the pattern has element types here")
    }

    pub(super) fn without(mut self, index: usize) -> Self {
        self.words.copy_within(index + 1.., index);
        self.numbers.copy_within(index + 1.., index);
        self
    }

    fn with(mut self, word: &'static str, number: i64) -> Self {
        (self.words[self.len], self.numbers[self.len]) = (word, number);
        self.len += 1;
        self
    }
}

/// The text before the first choice, its alternatives, and the rest.
fn split(pattern: &'static str) -> Option<(&'static str, &'static str, &'static str)> {
    let (head, tail) = pattern.split_once('{')?;
    let (alternatives, rest) = tail.split_once('}')?;
    Some((head, alternatives, rest))
}

/// `pattern` without the braces around choices that have one alternative.
pub(super) fn readable(mut pattern: &'static str) -> Text {
    let mut text = Text::new();
    while let Some((head, alternatives, rest)) = split(pattern) {
        match options(alternatives).count() {
            1 => put!(&mut text, head, alternatives),
            _ => put!(&mut text, head, "{", alternatives, "}"),
        }
        pattern = rest;
    }
    put!(&mut text, pattern);
    text
}

/// Each alternative as a word and a number. A member of a range has no word.
fn options(alternatives: &'static str) -> impl Iterator<Item = (Option<&'static str>, i64)> {
    alternatives.split('|').flat_map(|word| {
        let number = |digits: &str| digits.parse::<i64>().unwrap_or(0);
        let range = word
            .split_once("..")
            .and_then(|(low, rest)| Some((low, rest.split_once('/')?)));
        let (word, low, high, step) = match range {
            Some((low, (high, step))) => (None, number(low), number(high), number(step)),
            None => (Some(word), number(word), number(word), 1),
        };
        (low..=high)
            .step_by(step as usize)
            .map(move |number| (word, number))
    })
}

/// Visits each name of `pattern` for which `keep` holds of every beginning.
pub(super) fn expand(
    pattern: &'static str,
    keep: &mut dyn FnMut(&str) -> bool,
    visit: &mut dyn FnMut(&Text, &Choices),
) {
    expand_from(&Text::new(), pattern, Choices::default(), keep, visit);
}

fn expand_from(
    start: &Text,
    pattern: &'static str,
    choices: Choices,
    keep: &mut dyn FnMut(&str) -> bool,
    visit: &mut dyn FnMut(&Text, &Choices),
) {
    let parts = split(pattern);
    let mut start = *start;
    put!(&mut start, parts.map_or(pattern, |(head, ..)| head));
    if !keep(start.as_str()) {
        return;
    }
    let Some((_, alternatives, rest)) = parts else {
        return visit(&start, &choices);
    };
    for (word, number) in options(alternatives) {
        let mut longer = start;
        put_option(&mut longer, word, number);
        expand_from(
            &longer,
            rest,
            choices.with(word.unwrap_or(""), number),
            keep,
            visit,
        );
    }
}

fn put_option(name: &mut Text, word: Option<&str>, number: i64) {
    match word {
        Some(word) => put!(name, word),
        None => put!(name, number),
    }
}

/// The name that takes the first alternative of each choice, and the end of a range.
pub(super) fn example(mut pattern: &'static str) -> Text {
    let mut name = Text::new();
    while let Some((head, alternatives, rest)) = split(pattern) {
        put!(&mut name, head);
        if let Some((word, number)) = alternatives.split('|').take(1).flat_map(options).last() {
            put_option(&mut name, word, number);
        }
        pattern = rest;
    }
    put!(&mut name, pattern);
    name
}
