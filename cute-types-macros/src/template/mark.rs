//! Tells the copies of a template apart in the compiler's errors, for `cute check`.
//!
//! Otherwise all copies have the same spans. Only then does the compiler print an error that they share
//! once, make its suggestions, and give a panic the user's line.

use cute_types_core::internal::MARKED_COPY;
use proc_macro::{Ident, TokenTree};

use super::items::{first_item, split};
use crate::emit::code;
use crate::tokens::{is_mark, list, refilled, stream};

/// `copies`, each marked with its name if `cute check` asks for that.
pub(super) fn marked(copies: Vec<Vec<TokenTree>>, names: &[&Ident]) -> Vec<Vec<TokenTree>> {
    if copies.len() == 1 || std::env::var_os(MARKED_COPY).is_none() {
        return copies;
    }
    let each = copies.iter().zip(names).map(|(copy, name)| {
        let (attributes, body) = copy.split_at(first_item(&split(copy)));
        let name = name.to_string();
        let mark = format!(
            "{MARKED_COPY}_{}_{}",
            names.len(),
            name.trim_start_matches("r#")
        );
        list(code(
            &format!("#0 macro_rules! {mark} {{ ($dollar:tt) => {{ #1 }} }} {mark}! {{ $ }}"),
            &[&stream(attributes), &stream(&escaped(body))],
        ))
    });
    each.collect()
}

/// Keeps the mark from taking a `$` of the module's own macros for its own.
fn escaped(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let each = tokens.iter().flat_map(|token| match token {
        TokenTree::Group(group) => vec![refilled(group, escaped(&list(group.stream())))],
        _ if is_mark(Some(token), '$') => list(code("$dollar", &[])),
        _ => vec![token.clone()],
    });
    each.collect()
}
