//! Evaluates the aliases of the algebra, such as `Composition<A, B>`.
//!
//! Names such as `Shape` and `Reverse` may be anyone's, so one counts only where it is seen to come from
//! `cute_types`.

use std::rc::Rc;

use cute_types_core::Error;
use cute_types_core::internal::{Operation, Parameter, Value};
use proc_macro::{Ident, Span, TokenTree};

use super::Scope;
use super::finish::globbed;
use super::items::Item;
use super::scope::Found;
use super::types::segments;
use crate::calls::Known;
use crate::diagnostic::Diagnostic;
use crate::parse::Invocation;
use crate::tokens::{between_commas, is_word, list, spans, word};
use crate::validate::Expression;

const LIBRARY: &str = "cute_types";
const MODULES: [&str; 2] = ["prelude", "algebra"];
/// Stands for every alias among a scope's imports.
const GLOB: &str = "*";

/// A predicate is left out, since its alias is `False` where its call is refused.
fn operation_named(name: &str) -> Option<Operation> {
    let mut all = Operation::ALL.iter().copied();
    all.find(|operation| operation.alias().0 == name && !name.starts_with("Is"))
}

/// Whether the alias takes `value` just as the call does.
fn fits(parameter: Parameter, value: &Value) -> bool {
    value.is_static()
        && match (parameter, value) {
            (Parameter::Int, _) => value.to_int().is_ok(),
            (Parameter::Layout, _) => matches!(value, Value::Layout(_)),
            (Parameter::Tuple, _) => matches!(value, Value::Tuple(_)),
            (Parameter::Tiler, Value::Tiler(_)) => true,
            _ => matches!(value, Value::Layout(_) | Value::Tuple(_)),
        }
}

impl Scope {
    /// Notes which names of aliases a `use` brings, and whether they are the library's.
    pub(super) fn import_operations(&self, item: &Item) {
        let tree = &item.tokens[item.keyword + 1..];
        let root = tree.iter().find_map(|token| word(Some(token)));
        let is_ours = root.is_some_and(|root| root == LIBRARY) && item.conditions().is_empty();
        self.import_names(tree, is_ours);
        if is_ours
            && globbed(tree)
                .iter()
                .any(|module| MODULES.contains(&module.as_str()))
        {
            self.imports.borrow_mut().insert(GLOB.to_owned(), true);
        }
    }

    fn import_names(&self, tree: &[TokenTree], is_ours: bool) {
        for (index, token) in tree.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.import_names(&list(group.stream()), is_ours),
                TokenTree::Ident(name) if !is_word(tree.get(index + 1), "as") => {
                    self.imports.borrow_mut().insert(name.to_string(), is_ours);
                }
                _ => {}
            }
        }
    }

    /// The operation whose alias `path` names.
    pub(super) fn operation(&self, path: &[TokenTree]) -> Option<Operation> {
        let name = word(path.last())?;
        let operation = operation_named(&name)?;
        let is_ours = match &segments(path)?[..] {
            [root, module, _] => root == LIBRARY && MODULES.contains(&module.as_str()),
            _ if path.len() == 1 && self.lookup(|scope| &scope.types, &name).is_none() => {
                self.outwards().find_map(|scope| {
                    let imports = scope.imports.borrow();
                    imports.get(&name).or(imports.get(GLOB)).copied()
                })?
            }
            _ => false,
        };
        is_ours.then_some(operation)
    }

    /// The result of the alias `whole`, whose `<` is at `open`, or else that alias with its arguments finished.
    pub(super) fn operate(
        self: &Rc<Self>,
        operation: Operation,
        whole: &[TokenTree],
        open: usize,
    ) -> (Vec<TokenTree>, Found<Known>) {
        let (mut finished, mut arguments) = (whole[..=open].to_vec(), Vec::new());
        let mut rest = &whole[open + 1..];
        for argument in between_commas(&rest[..rest.len() - 1]) {
            let (tokens, known) = self.finish_type(argument);
            finished.extend(tokens);
            finished.push(rest[argument.len()].clone());
            rest = &rest[argument.len() + 1..];
            arguments.push(known);
        }
        finished.extend_from_slice(rest);
        let result = Result::from_iter(arguments).and_then(|arguments: Vec<_>| {
            let result = operands(operation, &arguments).map(|operands| operation.apply(&operands));
            let refusal = |error: Error| Diagnostic::new(spans(whole), error.to_string());
            result.transpose().map_err(refusal)
        });
        match result {
            Ok(None) => (finished, Ok(None)),
            Ok(Some(value)) => {
                let library = Invocation::empty(Ident::new(LIBRARY, Span::mixed_site()).into());
                let tokens = library.emit(&Expression::Finished(Box::new(value)));
                (list(tokens), Ok(Some(Known::value(value))))
            }
            Err(mistake) => self.refused_type(mistake),
        }
    }
}

/// The arguments of an alias as the operands of its call, if each is known and fits.
fn operands(operation: Operation, arguments: &[Option<Known>]) -> Option<Vec<Value>> {
    let value = |known: &Option<Known>| known.as_ref()?.to_value();
    let mut operands: Vec<Value> = arguments.iter().map(value).collect::<Option<_>>()?;
    let ((least, most), (_, swaps)) = (operation.arity(), operation.alias());
    if !(least..=most).contains(&operands.len()) {
        return None;
    }
    if swaps {
        operands.swap(0, 1);
    }
    let mut each = operands.iter().enumerate();
    each.all(|(index, value)| fits(operation.parameter(index), value))
        .then_some(operands)
}
