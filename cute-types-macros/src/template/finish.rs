//! Goes through the tokens of a copy, and hands each of the library's macros its expansion.

use std::rc::Rc;

use proc_macro::{Delimiter, Group, Ident, Span, TokenTree};

use super::Scope;
use super::items::{Item, Kind, first_item, split};
use super::scope::Found;
use crate::calls::Known;
use crate::diagnostic::Diagnostic;
use crate::emit::code;
use crate::expand::Macro;
use crate::parse::{CRATE, Invocation};
use crate::tokens::{inside, is_mark, is_scope, is_word, list, refilled, word};

impl Scope {
    pub(super) fn finish_module(self: &Rc<Self>, tokens: &[TokenTree]) -> Vec<TokenTree> {
        self.finish_items(split(tokens))
    }

    /// The items of this scope, with the const that confirms what was evaluated in them.
    fn finish_items(self: &Rc<Self>, mut items: Vec<Item>) -> Vec<TokenTree> {
        let confirmed = self.copy.confirmations.borrow().len();
        let is_finished = self.finish_declarations(&mut items);
        let first_item = first_item(&items);
        let each = items.into_iter().zip(is_finished);
        let mut tokens: Vec<_> = each
            .flat_map(|(item, is_finished)| {
                if is_finished {
                    item.tokens
                } else {
                    self.finish_item(&item)
                }
            })
            .collect();
        let confirmations = self.copy.confirmations.borrow_mut().split_off(confirmed);
        if !confirmations.is_empty() {
            let item = code(
                "#[allow(unused_parens, unused_braces, clippy::all, clippy::pedantic)] const _: () = { #0 };",
                &[&confirmations.into_iter().collect()],
            );
            tokens.splice(first_item..first_item, item);
        }
        tokens
    }

    fn finish_item(self: &Rc<Self>, item: &Item) -> Vec<TokenTree> {
        let parameters = item.parameters();
        let scope = if parameters.is_empty() {
            self.clone()
        } else {
            self.nested()
        };
        parameters.iter().for_each(|name| scope.hide(name));
        let (header, body) = match (item.kind, item.tokens.split_last()) {
            (Kind::Macro | Kind::Use | Kind::InnerAttribute, _) => return item.tokens.clone(),
            (Kind::Module | Kind::Members, Some((TokenTree::Group(body), header))) => {
                (header, body)
            }
            _ => {
                return [
                    &item.tokens[..item.start],
                    &scope.finish(&item.tokens[item.start..]),
                ]
                .concat();
            }
        };
        let members = split(&list(body.stream()));
        let contents = match item.kind {
            Kind::Members => members
                .iter()
                .flat_map(|member| scope.finish_item(member))
                .collect(),
            _ if members.iter().any(is_glob_of_parent) && !members.iter().any(is_foreign_glob) => {
                scope.nested().finish_items(members)
            }
            _ => scope.separate().finish_items(members),
        };
        [scope.finish(header), vec![refilled(body, contents)]].concat()
    }

    fn finish_block(self: &Rc<Self>, tokens: &[TokenTree]) -> Vec<TokenTree> {
        let items = split(tokens);
        match items.iter().all(|item| item.kind == Kind::Other) {
            true => self.finish(tokens),
            // What a glob brings may hide any name.
            false
                if items
                    .iter()
                    .any(|item| is_foreign_glob(item) || is_glob_of_parent(item)) =>
            {
                self.separate().finish_items(items)
            }
            false => self.nested().finish_items(items),
        }
    }

    /// Tokens that declare nothing, but in blocks of their own.
    pub(crate) fn finish(self: &Rc<Self>, tokens: &[TokenTree]) -> Vec<TokenTree> {
        let (mut finished, mut index) = (Vec::with_capacity(tokens.len()), 0);
        while let Some(token) = tokens.get(index) {
            if let Some((library_macro, input)) = self.library_macro(&tokens[index..]) {
                finished.extend_from_slice(&tokens[index..index + 2]);
                finished.push(self.finish_macro(library_macro, input).0);
                index += 3;
            } else if let Some(library_type) = self.library_type(tokens, index) {
                finished.truncate(finished.len() - library_type.extent.0);
                finished.extend(library_type.tokens);
                index += library_type.extent.1;
            } else {
                finished.push(match token {
                    TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                        refilled(group, self.finish_block(&list(group.stream())))
                    }
                    TokenTree::Group(group) => refilled(group, self.finish(&list(group.stream()))),
                    other => other.clone(),
                });
                index += 1;
            }
        }
        finished
    }

    /// The macro of the library that `tokens` begin with, and its input.
    pub(super) fn library_macro<'a>(&self, tokens: &'a [TokenTree]) -> Option<(Macro, &'a Group)> {
        let [TokenTree::Ident(name), bang, TokenTree::Group(input), ..] = tokens else {
            return None;
        };
        let name = is_mark(Some(bang), '!').then(|| name.to_string())?;
        let is_users = self
            .outwards()
            .any(|scope| scope.macros.borrow().contains(&name));
        Some((Macro::from_name(&name).filter(|_| !is_users)?, input))
    }

    /// The input that gives the macro its expansion, and what that is. A macro that gains nothing from
    /// the scope keeps its own input, as does one of another crate that has the name of one of ours.
    pub(super) fn finish_macro(
        self: &Rc<Self>,
        library_macro: Macro,
        input: &Group,
    ) -> (TokenTree, Found<Known>) {
        let resolved = self.copy.resolved.get();
        let krate = Ident::new(CRATE, Span::call_site()).into();
        let invocation = Invocation::new(
            library_macro,
            krate,
            list(input.stream()),
            Some(self.clone()),
        );
        let expansion = library_macro.expand(&invocation);
        let (tokens, known) = match expansion {
            unchanged if self.copy.resolved.get() == resolved => {
                let known = unchanged
                    .map(|expansion| expansion.known)
                    .map_err(Diagnostic::made_final);
                return (input.clone().into(), known);
            }
            Ok(expansion) => (expansion.tokens, Ok(expansion.known)),
            Err(mistake) => (
                library_macro.refusal(&invocation, self.report(&mistake)),
                Err(mistake),
            ),
        };
        (refilled(input, code("@expanded #0", &[&tokens])), known)
    }
}

/// The last name before each `*` of a `use`.
pub(super) fn globbed(tokens: &[TokenTree]) -> Vec<String> {
    let each = tokens.iter().enumerate().flat_map(|(index, token)| {
        match inside(Some(token), Delimiter::Brace) {
            Some(inner) => globbed(&inner),
            None if is_mark(Some(token), '*') => {
                let module = index
                    .checked_sub(3)
                    .filter(|at| is_scope(&tokens[at + 1..]));
                vec![
                    module
                        .and_then(|at| word(tokens.get(at)))
                        .unwrap_or_default(),
                ]
            }
            None => Vec::new(),
        }
    });
    each.collect()
}

fn is_glob_of_parent(item: &Item) -> bool {
    item.kind == Kind::Use
        && is_word(item.tokens.get(item.keyword + 1), "super")
        && is_mark(item.tokens.get(item.keyword + 4), '*')
}

fn is_foreign_glob(item: &Item) -> bool {
    item.kind == Kind::Use
        && !is_glob_of_parent(item)
        && globbed(&item.tokens)
            .iter()
            .any(|module| module != "prelude")
}
