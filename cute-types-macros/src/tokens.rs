//! Small questions about tokens.

use proc_macro::{Delimiter, Group, Span, TokenStream, TokenTree};

/// The name that `token` is, if it is one.
pub(crate) fn word(token: Option<&TokenTree>) -> Option<String> {
    match token? {
        TokenTree::Ident(name) => Some(name.to_string()),
        _ => None,
    }
}

pub(crate) fn is_word(token: Option<&TokenTree>, wanted: &str) -> bool {
    word(token).is_some_and(|word| word == wanted)
}

pub(crate) fn is_mark(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(mark)) if mark.as_char() == wanted)
}

/// Whether `tokens` begin with `::`.
pub(crate) fn is_scope(tokens: &[TokenTree]) -> bool {
    is_mark(tokens.first(), ':') && is_mark(tokens.get(1), ':')
}

/// Whether the token at `index` goes on with a path, as `b` does in `a::b`.
pub(crate) fn continues_a_path(tokens: &[TokenTree], index: usize) -> bool {
    index >= 2 && is_scope(&tokens[index - 2..])
}

/// The tokens inside `token`, if it is a group in these brackets.
pub(crate) fn inside(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<Vec<TokenTree>> {
    match token? {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(list(group.stream())),
        _ => None,
    }
}

pub(crate) fn list(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

pub(crate) fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

/// `tokens` without the invisible brackets around a fragment such as `$tile:ty`.
pub(crate) fn unwrapped(tokens: &[TokenTree]) -> Vec<TokenTree> {
    match inside(tokens.first(), Delimiter::None) {
        Some(fragment) if tokens.len() == 1 => unwrapped(&fragment),
        _ => tokens.to_vec(),
    }
}

/// `group` with other contents.
pub(crate) fn refilled(group: &Group, contents: impl IntoIterator<Item = TokenTree>) -> TokenTree {
    let mut refilled = Group::new(group.delimiter(), contents.into_iter().collect());
    refilled.set_span(group.span());
    refilled.into()
}

/// The first and the last of `tokens`.
pub(crate) fn spans(tokens: &[TokenTree]) -> [Span; 2] {
    [tokens.first(), tokens.last()].map(|token| token.map_or_else(Span::call_site, TokenTree::span))
}

/// How far `tokens[index]` opens or closes angle brackets. The `>` of an arrow closes none.
pub(crate) fn angle_step(tokens: &[TokenTree], index: usize) -> i32 {
    let is_arrow =
        index > 0 && (is_mark(tokens.get(index - 1), '-') || is_mark(tokens.get(index - 1), '='));
    match &tokens[index] {
        TokenTree::Punct(mark) if mark.as_char() == '<' => 1,
        TokenTree::Punct(mark) if mark.as_char() == '>' && !is_arrow => -1,
        _ => 0,
    }
}

/// The index of the `>` that closes the `<` at `open`.
pub(crate) fn closing_angle(tokens: &[TokenTree], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&index| {
        depth += angle_step(tokens, index);
        depth == 0
    })
}

/// The parts between commas that lie outside angle brackets. A last comma ends no part.
pub(crate) fn between_commas(tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for index in 0..tokens.len() {
        depth += angle_step(tokens, index);
        if depth <= 0 && is_mark(tokens.get(index), ',') {
            parts.push(&tokens[start..index]);
            start = index + 1;
        }
    }
    parts.extend((start < tokens.len()).then(|| &tokens[start..]));
    parts
}

/// `tokens`, at any depth, with those replaced for which `replacement` gives one.
pub(crate) fn replaced(
    tokens: &[TokenTree],
    replacement: &dyn Fn(&TokenTree) -> Option<TokenTree>,
) -> Vec<TokenTree> {
    let each = tokens.iter().map(|token| match token {
        TokenTree::Group(group) => refilled(group, replaced(&list(group.stream()), replacement)),
        _ => replacement(token).unwrap_or_else(|| token.clone()),
    });
    each.collect()
}

/// `tokens` for a message, with paths and macro calls as people write them.
pub(crate) fn written(tokens: &[TokenTree]) -> String {
    stream(tokens)
        .to_string()
        .replace(" :: ", "::")
        .replace(" ! (", "!(")
        .replace("! (", "!(")
        .replace('\n', " ")
}
