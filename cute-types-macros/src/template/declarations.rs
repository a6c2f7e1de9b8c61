//! Evaluates the consts and aliases of one scope, each after those that it names.

use std::cell::OnceCell;
use std::rc::Rc;

use cute_types_core::hardware::ElementType;
use proc_macro::{Delimiter, Literal, TokenStream, TokenTree};

use super::Scope;
use super::items::{Item, Kind, split};
use super::scope::{Entry, Found, Names};
use super::types::element_named;
use crate::calls::Known;
use crate::diagnostic::Diagnostic;
use crate::emit::{code, code_at};
use crate::tokens::{inside, is_mark, is_scope, is_word, list, refilled, spans, stream, word};

impl Scope {
    /// Finishes the consts and aliases among `items` in place, and tells which those are.
    pub(super) fn finish_declarations(self: &Rc<Self>, items: &mut [Item]) -> Vec<bool> {
        items
            .iter()
            .enumerate()
            .for_each(|(index, item)| self.declare(index, item));
        let (mut is_finished, text) = (vec![false; items.len()], OnceCell::new());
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
                let is_unused = |name: &str| {
                    let text = text.get_or_init(|| text_of(items));
                    let words =
                        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
                    words.filter(|word| *word == name).count() < 2
                };
                let tokens = self.evaluate(&items[index], &is_unused);
                let Some(needed) = self.needed.take() else {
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
            self.import_operations(item);
            return self.import(&item.tokens[item.keyword + 1..], false);
        }
        let Some(name) = item.name().map(ToString::to_string) else {
            return;
        };
        match item.kind {
            Kind::Macro => self.macros.borrow_mut().push(name),
            Kind::Const | Kind::Static => {
                self.consts
                    .borrow_mut()
                    .insert(name, first_entry(index, item));
            }
            _ if is_word(item.tokens.get(item.keyword), "fn") => {}
            _ => {
                self.types
                    .borrow_mut()
                    .insert(name, first_entry(index, item));
            }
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
            Kind::Const => self.enter(&self.consts, cycle[0], Err(mistake)),
            _ => self.enter(&self.types, cycle[0], Err(mistake)),
        }
    }

    /// The finished tokens of a const or an alias. Its result is entered, unless it needs another's first.
    fn evaluate(self: &Rc<Self>, item: &Item, is_unused: &dyn Fn(&str) -> bool) -> Vec<TokenTree> {
        let range = item.value().expect("only such items wait");
        let (attributes, header) = item.tokens[..range.start].split_at(item.start);
        let (value, end) = (&item.tokens[range.clone()], &item.tokens[range.end..]);
        if item.is_named("_") {
            return [
                attributes,
                &self.finish(header),
                &self.finish_assertions(value),
                end,
            ]
            .concat();
        }
        if item.kind == Kind::Const {
            let declared = &item.tokens[item.keyword + 3..range.start - 1];
            let (finished, found) = self.finish_const(item, declared, value);
            let header = self.finish(header);
            self.enter(&self.consts, item, found);
            return [attributes, &header, &finished, end].concat();
        }
        let (finished, found) = self.finish_type(value);
        let notation = found
            .as_ref()
            .ok()
            .and_then(|known| known.as_ref()?.notation());
        let doc = notation.map_or_else(Vec::new, |notation| {
            let line = TokenTree::from(Literal::string(&format!("`{notation}`")));
            list(code("#[doc = \"\"] #[doc = #0]", &[&line.into()]))
        });
        // The compiler checks an alias only where it is used. A macro's refusal is one error however often
        // that is, but a trait's comes again at each use.
        let has = |mark| value.iter().any(|token| is_mark(Some(token), mark));
        let name = &item.tokens[item.keyword + 1..][..1];
        let mut usage = Vec::new();
        if matches!(found, Ok(None)) && (has('!') || has('<') && is_unused(&name[0].to_string())) {
            let parts = [&item.conditions()[..], name].map(stream);
            let template =
                "#0 const _: ::core::marker::PhantomData<#1> = ::core::marker::PhantomData;";
            usage = list(code_at(spans(name), template, &parts.each_ref()));
        }
        self.enter(&self.types, item, found);
        [attributes, &doc, header, &finished, end, &usage].concat()
    }

    fn enter<T>(&self, names: &Names<T>, item: &Item, found: Found<T>) {
        if let (Some(name), None, true) = (item.name(), self.needed.get(), is_followed(item)) {
            names
                .borrow_mut()
                .insert(name.to_string(), Entry::Settled(found));
        }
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

fn text_of(items: &[Item]) -> String {
    TokenStream::from_iter(items.iter().map(|item| stream(&item.tokens[item.start..]))).to_string()
}

/// Whether other items may rely on what this one comes to.
fn is_followed(item: &Item) -> bool {
    item.value().is_some() && item.conditions().is_empty()
}

fn first_entry<T>(index: usize, item: &Item) -> Entry<T> {
    if is_followed(item) {
        Entry::Pending(index)
    } else {
        Entry::Settled(Ok(None))
    }
}
