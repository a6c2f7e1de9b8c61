//! Keeps the meaning of a module's paths and symbols in a copy that lies elsewhere.

use proc_macro::{Delimiter, Ident, Literal, TokenStream, TokenTree};

use super::items::{Item, Kind, split};
use crate::emit::code;
use crate::tokens::{continues_a_path, inside, is_mark, is_scope, is_word, list, refilled, word};

/// Where a copy lies.
pub(super) enum Place {
    /// In the module itself.
    Child,
    /// Anywhere, with the paths of the module and of its crate from there.
    Abroad {
        module: TokenStream,
        krate: TokenTree,
    },
}

pub(super) struct Relocation {
    pub(super) place: Place,
    /// What the copy's exported symbols end in.
    pub(super) suffix: String,
}

/// The name under which an exported module shows what lies so many levels above it.
pub(super) fn outside(levels: usize) -> String {
    format!("__outside_{levels}")
}

/// How many `super` begin the path at `index`.
fn supers(tokens: &[TokenTree], index: usize) -> usize {
    let is_super = |level: &usize| {
        is_word(tokens.get(index + 3 * level), "super")
            && (*level == 0 || is_scope(&tokens[index + 3 * level - 2..]))
    };
    match index >= 3 && continues_a_path(tokens, index) && is_word(tokens.get(index - 3), "super") {
        true => 0,
        false => (0..).take_while(is_super).count(),
    }
}

fn is_module_body(tokens: &[TokenTree], index: usize) -> bool {
    index >= 2 && is_word(tokens.get(index - 2), "mod")
}

/// The most levels by which a path in `tokens`, which lie `depth` modules down, leaves the template.
pub(super) fn reach(tokens: &[TokenTree], depth: usize) -> usize {
    let of = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => reach(
            &list(group.stream()),
            depth + usize::from(is_module_body(tokens, index)),
        ),
        _ => supers(tokens, index).saturating_sub(depth),
    };
    tokens.iter().enumerate().map(of).max().unwrap_or(0)
}

impl Relocation {
    /// `tokens`, which lie `depth` modules below the template.
    pub(super) fn apply(&self, tokens: &[TokenTree], depth: usize) -> Vec<TokenTree> {
        let tokens: Vec<_> = split(tokens)
            .into_iter()
            .flat_map(|item| self.with_own_symbol(item))
            .collect();
        let (mut moved, mut index) = (Vec::with_capacity(tokens.len()), 0);
        while let Some(token) = tokens.get(index) {
            let levels = supers(&tokens, index);
            match (token, &self.place) {
                (TokenTree::Group(group), place)
                    if index > 0
                        && is_word(tokens.get(index - 1), "pub")
                        && group.delimiter() == Delimiter::Parenthesis
                        && is_restriction(&list(group.stream())) =>
                {
                    let mut path = list(group.stream());
                    match place {
                        Place::Child if is_word(path.first(), "super") => {
                            path.insert(0, Ident::new("in", group.span()).into())
                        }
                        Place::Child => {}
                        Place::Abroad { .. } => {
                            path = vec![Ident::new("crate", group.span()).into()]
                        }
                    }
                    moved.push(refilled(group, self.apply(&path, depth)));
                }
                (TokenTree::Group(group), _) => {
                    let depth = depth + usize::from(is_module_body(&tokens, index));
                    moved.push(refilled(group, self.apply(&list(group.stream()), depth)));
                }
                (_, Place::Child) if levels > depth => {
                    moved.extend(code("#0::#0", &[&token.clone().into()]))
                }
                (_, Place::Abroad { module, .. }) if levels > depth => {
                    moved.extend(code(&format!("#0::{}", outside(levels - depth)), &[module]));
                    index += 3 * (levels - 1);
                }
                (_, Place::Abroad { krate, .. })
                    if is_word(Some(token), "crate") && is_scope(&tokens[index + 1..]) =>
                {
                    moved.push(krate.clone())
                }
                _ => moved.push(token.clone()),
            }
            index += 1;
        }
        moved
    }

    fn with_own_symbol(&self, item: Item) -> Vec<TokenTree> {
        let name = item.name().map(Ident::to_string).unwrap_or_default();
        let mut tokens = Vec::new();
        for attribute in item.tokens[..item.start].chunks(2) {
            let (TokenTree::Group(group), Some(contents)) =
                (&attribute[1], inside(attribute.get(1), Delimiter::Bracket))
            else {
                continue;
            };
            // The module itself exports its macros.
            if !(item.kind == Kind::Macro && is_word(contents.first(), "macro_export")) {
                tokens.extend([
                    attribute[0].clone(),
                    refilled(
                        group,
                        self.renamed(&contents, name.trim_start_matches("r#")),
                    ),
                ]);
            }
        }
        tokens.extend_from_slice(&item.tokens[item.start..]);
        tokens
    }

    /// The contents of an attribute, in which an exported symbol has this copy's suffix.
    fn renamed(&self, tokens: &[TokenTree], item: &str) -> Vec<TokenTree> {
        let symbol =
            |stem: &str| TokenTree::from(Literal::string(&format!("{stem}_{}", self.suffix)));
        let each = tokens
            .iter()
            .enumerate()
            .flat_map(|(index, token)| match token {
                TokenTree::Group(group) => {
                    vec![refilled(group, self.renamed(&list(group.stream()), item))]
                }
                _ if is_word(Some(token), "no_mangle") => list(code(
                    "#0 = #1",
                    &[
                        &TokenTree::from(Ident::new("export_name", token.span())).into(),
                        &symbol(item).into(),
                    ],
                )),
                TokenTree::Literal(stem)
                    if index >= 2
                        && is_mark(tokens.get(index - 1), '=')
                        && is_word(tokens.get(index - 2), "export_name") =>
                {
                    vec![symbol(stem.to_string().trim_matches('"'))]
                }
                _ => vec![token.clone()],
            });
        each.collect()
    }
}

/// Whether the parentheses after `pub` restrict it, rather than hold a tuple type.
fn is_restriction(contents: &[TokenTree]) -> bool {
    matches!(
        (word(contents.first()).as_deref(), contents.len()),
        (Some("super"), 1) | (Some("in"), _)
    )
}
