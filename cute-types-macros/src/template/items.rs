//! Splits a module or a block into its items and statements, without parsing them.

use std::ops::Range;

use proc_macro::{Delimiter, Ident, TokenTree};

use crate::tokens::{angle_step, between_commas, closing_angle, inside, is_mark, is_word, word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Const,
    Alias,
    Use,
    Module,
    Macro,
    /// A function, or a type of the user's own.
    Definition,
    /// An `impl` or a trait, whose consts and aliases are not in scope by name.
    Members,
    Static,
    /// An attribute of what holds the item.
    InnerAttribute,
    /// A statement, a macro call, or a part of an expression.
    Other,
}

#[derive(Clone)]
pub(super) struct Item {
    pub(super) tokens: Vec<TokenTree>,
    pub(super) kind: Kind,
    /// Where its outer attributes end.
    pub(super) start: usize,
    /// Where `const`, `type`, `fn` or the like stands.
    pub(super) keyword: usize,
}

pub(super) fn split(mut tokens: &[TokenTree]) -> Vec<Item> {
    let mut items = Vec::new();
    while !tokens.is_empty() {
        let (kind, start, keyword) = head(tokens);
        let end = end(tokens, kind, keyword);
        items.push(Item {
            tokens: tokens[..end].to_vec(),
            kind,
            start,
            keyword,
        });
        tokens = &tokens[end..];
    }
    items
}

/// How many tokens the inner attributes take, before which nothing may stand.
pub(super) fn first_item(items: &[Item]) -> usize {
    let attributes = items
        .iter()
        .take_while(|item| item.kind == Kind::InnerAttribute);
    attributes.map(|item| item.tokens.len()).sum()
}

fn head(tokens: &[TokenTree]) -> (Kind, usize, usize) {
    if is_mark(tokens.first(), '#') && is_mark(tokens.get(1), '!') {
        return (Kind::InnerAttribute, 0, 0);
    }
    let mut start = 0;
    while is_mark(tokens.get(start), '#')
        && inside(tokens.get(start + 1), Delimiter::Bracket).is_some()
    {
        start += 2;
    }
    let mut at = start;
    if is_word(tokens.get(at), "pub") {
        at += 1 + usize::from(inside(tokens.get(at + 1), Delimiter::Parenthesis).is_some());
    } else if inside(tokens.get(at), Delimiter::None)
        .is_some_and(|it| it.is_empty() || is_word(it.first(), "pub"))
    {
        at += 1;
    }
    loop {
        let is_named = matches!(tokens.get(at + 1), Some(TokenTree::Ident(_)));
        let kind = match word(tokens.get(at)).as_deref() {
            Some("const") if is_named && is_mark(tokens.get(at + 2), ':') => Kind::Const,
            Some("const" | "unsafe" | "async" | "extern")
                if !matches!(tokens.get(at + 1), Some(TokenTree::Group(_))) =>
            {
                at += 1 + usize::from(matches!(tokens.get(at + 1), Some(TokenTree::Literal(_))));
                continue;
            }
            Some("type") if is_named => Kind::Alias,
            Some("use") => Kind::Use,
            Some("mod") if is_named => Kind::Module,
            Some("static") if is_named => Kind::Static,
            Some("macro_rules") if is_mark(tokens.get(at + 1), '!') => Kind::Macro,
            Some("fn" | "struct" | "enum" | "union") if is_named => Kind::Definition,
            Some("impl" | "trait") => Kind::Members,
            _ => Kind::Other,
        };
        return (kind, start, at.min(tokens.len() - 1));
    }
}

fn end(tokens: &[TokenTree], kind: Kind, keyword: usize) -> usize {
    let is_block = |index: usize| matches!(&tokens[index], TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
    let mut depth = 0;
    let last = (keyword..tokens.len()).find(|&index| match kind {
        _ if is_mark(tokens.get(index), ';') => true,
        Kind::InnerAttribute => index == 2,
        Kind::Const | Kind::Alias | Kind::Use | Kind::Static => false,
        Kind::Definition | Kind::Members => {
            depth += angle_step(tokens, index);
            let is_macro_input = index > 1
                && is_mark(tokens.get(index - 1), '!')
                && word(tokens.get(index - 2)).is_some();
            depth <= 0 && is_block(index) && !is_macro_input
        }
        // A fragment such as `$item` brings its own end.
        _ => {
            is_block(index)
                || (index == keyword && inside(tokens.get(index), Delimiter::None).is_some())
        }
    });
    last.map_or(tokens.len(), |last| last + 1)
}

impl Item {
    pub(super) fn name(&self) -> Option<&Ident> {
        let skipped = match self.kind {
            Kind::Use | Kind::InnerAttribute | Kind::Other => return None,
            Kind::Members if is_word(self.tokens.get(self.keyword), "impl") => return None,
            Kind::Macro => 1,
            _ => usize::from(is_word(self.tokens.get(self.keyword + 1), "mut")),
        };
        match self.tokens.get(self.keyword + 1 + skipped)? {
            TokenTree::Ident(name) => Some(name),
            _ => None,
        }
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name().is_some_and(|own| own.to_string() == name)
    }

    /// Where the value of a const, or the type of an alias without parameters, lies.
    pub(super) fn value(&self) -> Option<Range<usize>> {
        let mut after_name = self.keyword + 2..self.tokens.len();
        let equals = match self.kind {
            Kind::Const => {
                let mut depth = 0;
                after_name.find(|&index| {
                    depth += angle_step(&self.tokens, index);
                    depth == 0 && is_mark(self.tokens.get(index), '=')
                })?
            }
            Kind::Alias => after_name
                .next()
                .filter(|&index| is_mark(self.tokens.get(index), '='))?,
            _ => return None,
        };
        (equals + 2 < self.tokens.len() && is_mark(self.tokens.last(), ';'))
            .then_some(equals + 1..self.tokens.len() - 1)
    }

    /// Its `cfg` attributes, whose truth no macro can tell.
    pub(super) fn conditions(&self) -> Vec<TokenTree> {
        let is_condition = |attribute: &&[TokenTree]| {
            let contents = inside(attribute.get(1), Delimiter::Bracket).unwrap_or_default();
            is_word(contents.first(), "cfg")
        };
        self.tokens[..self.start]
            .chunks(2)
            .filter(is_condition)
            .flatten()
            .cloned()
            .collect()
    }

    /// The names of its type and const parameters.
    pub(super) fn parameters(&self) -> Vec<String> {
        let open = self.keyword + 1 + usize::from(self.name().is_some());
        if matches!(self.kind, Kind::Other | Kind::Use) || !is_mark(self.tokens.get(open), '<') {
            return Vec::new();
        }
        let close = closing_angle(&self.tokens, open).unwrap_or(open + 1);
        let parameters = between_commas(&self.tokens[open + 1..close]).into_iter();
        parameters
            .filter_map(|parameter| {
                parameter
                    .iter()
                    .filter_map(|token| word(Some(token)))
                    .find(|word| word != "const")
            })
            .collect()
    }
}
