//! Evaluates the consts and aliases of one scope, each after those that it names.

use std::rc::Rc;

use cute_types_core::hardware::ElementType;
use proc_macro::{Delimiter, Literal, TokenStream, TokenTree};

use super::Scope;
use super::items::{Item, Kind, split};
use super::scope::Entry;
use super::types::element_named;
use crate::calls::Known;
use crate::diagnostic::Diagnostic;
use crate::emit::code;
use crate::tokens::{inside, is_mark, is_scope, is_word, list, refilled, spans, stream, word};

impl Scope {
    /// Finishes the consts and aliases among `items` in place, and tells which those are.
    pub(super) fn finish_declarations(self: &Rc<Self>, items: &mut [Item]) -> Vec<bool> {
        items
            .iter()
            .enumerate()
            .for_each(|(index, item)| self.declare(index, item));
        let mut is_finished = vec![false; items.len()];
        for first in 0..items.len() {
            // A stack of our own, since a chain of items may be longer than recursion allows.
            let mut waiting = Vec::from_iter(
                (!is_finished[first] && items[first].value().is_some()).then_some(first),
            );
            while let Some(&index) = waiting.last() {
                let (mistakes, confirmations) = (
                    self.copy.mistakes.count(),
                    self.copy.confirmations.borrow().len(),
                );
                let (tokens, settle) = self.evaluate(&items[index]);
                let Some(needed) = self.needed.take() else {
                    settle(self);
                    (items[index].tokens, is_finished[index]) = (tokens, true);
                    waiting.pop();
                    continue;
                };
                self.copy.mistakes.forget_since(mistakes);
                self.copy.confirmations.borrow_mut().truncate(confirmations);
                match waiting.iter().position(|&waiter| waiter == needed) {
                    Some(start) => self.refuse_cycle(
                        waiting[start..]
                            .iter()
                            .map(|&index| &items[index])
                            .collect(),
                    ),
                    None => waiting.push(needed),
                }
            }
        }
        is_finished
    }

    fn declare(&self, index: usize, item: &Item) {
        if item.kind == Kind::Use {
            return self.import(&item.tokens[item.keyword + 1..], false);
        }
        let Some(name) = item.name().map(ToString::to_string) else {
            return;
        };
        match item.kind {
            Kind::Macro => self.macros.borrow_mut().push(name),
            Kind::Const if is_followed(item) => {
                drop(self.consts.borrow_mut().insert(name, Entry::Pending(index)))
            }
            Kind::Alias if is_followed(item) => {
                drop(self.types.borrow_mut().insert(name, Entry::Pending(index)))
            }
            Kind::Const | Kind::Static => drop(
                self.consts
                    .borrow_mut()
                    .insert(name, Entry::Settled(Ok(None))),
            ),
            _ if is_word(item.tokens.get(item.keyword), "fn") => {}
            _ => drop(
                self.types
                    .borrow_mut()
                    .insert(name, Entry::Settled(Ok(None))),
            ),
        }
    }

    /// An imported name hides an outer one. Of what they are, only the formats are known.
    fn import(&self, tree: &[TokenTree], mut has_formats: bool) {
        let outer = has_formats;
        for (index, token) in tree.iter().enumerate() {
            let is_last = !is_scope(&tree[index + 1..]) && !is_word(tree.get(index + 1), "as");
            match (inside(Some(token), Delimiter::Brace), word(Some(token))) {
                (Some(inner), _) => self.import(&inner, has_formats),
                (_, Some(module)) if !is_last => {
                    has_formats = is_scope(&tree[index + 1..])
                        && ["element", "half"].contains(&module.as_str())
                }
                (_, Some(name)) => {
                    let is_renamed = index > 0 && is_word(tree.get(index - 1), "as");
                    let element: Option<ElementType> =
                        element_named(&name).filter(|_| has_formats && !is_renamed);
                    // The library's own names are followed wherever they come from.
                    if is_renamed
                        || element.is_some()
                        || self.outwards().skip(1).any(|scope| scope.declares(&name))
                    {
                        self.hide(&name);
                    }
                    if let Some(element) = element {
                        self.types
                            .borrow_mut()
                            .insert(name, Entry::Settled(Ok(Some(Known::element(element)))));
                    }
                }
                _ if is_mark(Some(token), ',') => has_formats = outer,
                _ => {}
            }
        }
    }

    fn declares(&self, name: &str) -> bool {
        self.consts.borrow().contains_key(name) || self.types.borrow().contains_key(name)
    }

    fn refuse_cycle(&self, cycle: Vec<&Item>) {
        let names: Vec<_> = cycle.iter().filter_map(|item| item.name()).collect();
        let mut way: Vec<_> = names
            .iter()
            .take(8)
            .map(|name| format!("`{name}`"))
            .collect();
        way.extend((names.len() > way.len()).then(|| "…".to_owned()));
        let message = format!(
            "`{0}` is defined by itself: {1} → `{0}`\nhelp: give one of them a value of its own",
            names[0],
            way.join(" → ")
        );
        let mistake = Diagnostic::new([names[0].span(); 2], message);
        match cycle[0].kind {
            Kind::Const => drop(
                self.consts
                    .borrow_mut()
                    .insert(names[0].to_string(), Entry::Settled(Err(mistake))),
            ),
            _ => drop(
                self.types
                    .borrow_mut()
                    .insert(names[0].to_string(), Entry::Settled(Err(mistake))),
            ),
        }
    }

    /// The finished tokens of a const or an alias, and the step that enters its result.
    fn evaluate(self: &Rc<Self>, item: &Item) -> (Vec<TokenTree>, Box<dyn FnOnce(&Self)>) {
        let (range, name) = (
            item.value().expect("only such items wait"),
            item.name().expect("it has a name"),
        );
        let (header, end) = (
            &item.tokens[item.start..range.start],
            &item.tokens[range.end..],
        );
        let value = &item.tokens[range];
        let (name, is_entered) = (name.clone(), is_followed(item) && !item.is_named("_"));
        let mut tokens = item.tokens[..item.start].to_vec();
        if item.kind == Kind::Const {
            let (value, found) = match item.is_named("_") {
                true => (self.finish_assertions(value), Ok(None)),
                false => self.finish_const(
                    item,
                    &item.tokens[item.keyword + 3..item.start + header.len() - 1],
                    value,
                ),
            };
            tokens.extend([&self.finish(header), &value, end].concat());
            let settle = move |scope: &Self| {
                drop(is_entered.then(|| {
                    scope
                        .consts
                        .borrow_mut()
                        .insert(name.to_string(), Entry::Settled(found))
                }))
            };
            return (tokens, Box::new(settle));
        }
        let (finished, found) = self.finish_type(value);
        let mut check = TokenStream::new();
        match &found {
            Ok(Some(known)) => tokens.extend(
                known
                    .notation()
                    .map(|text| {
                        code(
                            "#[doc = \"\"] #[doc = #0]",
                            &[&TokenTree::from(Literal::string(&format!("`{text}`"))).into()],
                        )
                    })
                    .unwrap_or_default(),
            ),
            // The compiler checks an alias only where it is used.
            Ok(None) if value.iter().any(|token| is_mark(Some(token), '!')) => {
                let parts = [
                    &stream(&item.conditions()),
                    &TokenTree::from(name.clone()).into(),
                ];
                check = code(
                    "#0 const _: ::core::marker::PhantomData<#1> = ::core::marker::PhantomData;",
                    &parts,
                );
            }
            _ => {}
        }
        tokens.extend([header, &finished, end, &list(check)].concat());
        let settle = move |scope: &Self| {
            drop(is_entered.then(|| {
                scope
                    .types
                    .borrow_mut()
                    .insert(name.to_string(), Entry::Settled(found))
            }))
        };
        (tokens, Box::new(settle))
    }

    /// The value of a `const _`, in which an `assert!` that is known to fail is an error with its numbers.
    fn finish_assertions(self: &Rc<Self>, value: &[TokenTree]) -> Vec<TokenTree> {
        if let [TokenTree::Group(block)] = value {
            let statements = split(&list(block.stream()));
            if statements
                .iter()
                .all(|statement| is_word(statement.tokens.first(), "assert"))
            {
                let each = statements
                    .iter()
                    .flat_map(|statement| self.finish_assertions(&statement.tokens));
                return vec![refilled(block, each)];
            }
        }
        let operands = inside(value.get(2), Delimiter::Parenthesis)
            .filter(|_| is_word(value.first(), "assert"));
        match operands.map(|operands| self.check_assertion(&operands, spans(&value[..3]))) {
            Some(Err(mistake)) => [
                list(self.report(&mistake).into_tokens()),
                value[3..].to_vec(),
            ]
            .concat(),
            _ => self.finish(&self.with_measures(value)),
        }
    }
}

/// Whether other items may rely on what this one comes to.
fn is_followed(item: &Item) -> bool {
    item.value().is_some() && item.conditions().is_empty()
}
