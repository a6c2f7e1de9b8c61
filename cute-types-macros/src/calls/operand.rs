//! Reads an operand of a call as the kind that its parameter has.

use std::rc::Rc;

use cute_types_core::calls::{Answer, Argument, Call, Parameter, Returns};
use cute_types_core::hardware::{ElementType, Major};
use cute_types_core::internal::Value;
use cute_types_core::notation::{Kind, Node, misplaced_call};
use proc_macro::TokenStream;

use crate::diagnostic::Diagnostic;
use crate::parse::Invocation;
use crate::tokens::list;
use crate::validate::Expression;

/// What the macro knows a name or an operand to be.
#[derive(Clone)]
pub(crate) enum Known {
    Plain(Box<Argument<'static>>),
    Word(String),
    Object(Rc<Answer>),
}

impl Known {
    pub(crate) fn plain(argument: Argument<'static>) -> Self {
        Self::Plain(Box::new(argument))
    }

    pub(crate) fn element(element: ElementType) -> Self {
        Self::plain(Argument::Element(element))
    }

    /// A list of integers has the type of their tuple, so a name for it stands for that.
    pub(crate) fn value(value: Value) -> Self {
        Self::plain(Argument::Value(
            value.to_tuple().map_or(value, Value::Tuple),
        ))
    }

    /// The value of the algebra that it is, if it is one.
    pub(crate) fn to_value(&self) -> Option<Value> {
        match self.argument() {
            Argument::Value(value) => Some(value),
            _ => None,
        }
    }

    /// How that value is written.
    pub(crate) fn notation(&self) -> Option<String> {
        Some(self.to_value()?.to_string())
    }

    pub(crate) fn argument(&self) -> Argument<'_> {
        match self {
            Self::Plain(argument) => **argument,
            Self::Word(word) => Argument::Word(word),
            Self::Object(answer) => Argument::Object(answer),
        }
    }
}

/// An operand as a value, where that is known, and as a type.
pub(crate) struct Operand {
    pub(crate) known: Option<Known>,
    pub(crate) expression: Expression,
}

impl Operand {
    fn named(known: Option<Known>, path: TokenStream) -> Self {
        Self {
            known,
            expression: Expression::Name(path),
        }
    }
}

impl Invocation {
    pub(super) fn call_operand(
        &self,
        form: Call,
        position: usize,
        node: Node<'_>,
    ) -> Result<Operand, Diagnostic> {
        let parameter = form.parameter(position);
        if parameter.is_value() {
            let expression = match parameter.is_layout() {
                true => self.validate_layout(node)?,
                false => self.validate(node)?,
            };
            let known = expression
                .value()
                .map(|value| Known::plain(node.argument(value)));
            return Ok(Operand { known, expression });
        }
        let choice = self.choice(node, |branch, root| {
            Ok(branch.typed(&branch.call_operand(form, position, root)?.expression))
        })?;
        match (node.kind(), choice) {
            (_, Some(chosen)) => Ok(Operand::named(None, chosen)),
            (Kind::Name | Kind::Word, _) => self.word(parameter, node),
            (Kind::Hardware(inner), _) if Some(inner.returns()) == parameter.object() => {
                let rule = self.rule(inner, node, node)?;
                let known = rule.answer.clone().map(Known::Object);
                // A result that has no type is only ever read from its const.
                let spelled = self
                    .rule_type(&rule)
                    .unwrap_or_else(|error| self.stand_in(error));
                Ok(Operand {
                    known,
                    expression: Expression::Rule(Box::new(rule), spelled),
                })
            }
            (Kind::Hardware(inner), _) => {
                Err(self.error(node, misplaced_call(inner, form, position)))
            }
            _ => Err(self.error(node, format!("expected a name, found `{}`", node.text()))),
        }
    }

    /// A word of the notation, or else a type of the user's.
    fn word(&self, parameter: Parameter, node: Node<'_>) -> Result<Operand, Diagnostic> {
        let word = node.text();
        let users_type = || {
            Ok(Operand::named(
                self.known(node)?,
                self.rust(&list(self.tokens(node))),
            ))
        };
        if parameter.object() == Some(Returns::Atom) {
            return match parameter.read_atom(word) {
                Ok(Answer::Atom(atom)) => Ok(Operand::named(
                    Some(Known::Object(Rc::new(Answer::Atom(atom)))),
                    self.atom(&atom),
                )),
                Err(error)
                    if is_catalog_name(word)
                        || (parameter == Parameter::Atom && !is_camel_case(word)) =>
                {
                    Err(self.error(node, error))
                }
                _ => users_type(),
            };
        }
        if parameter == Parameter::TmaCopy && self.known(node)?.is_none() {
            let message = format!(
                "a TMA copy is no type, so `{word}` cannot name it here\nhelp: write `make_tma_copy(...)` in its place"
            );
            return Err(self.error(node, message));
        }
        if parameter.object().is_some() {
            return users_type();
        }
        let (known, path) = match parameter.read(word) {
            Ok(Argument::Element(element)) if is_users_path(word) => {
                (Argument::Element(element), self.tokens(node))
            }
            Ok(Argument::Element(element)) => (Argument::Element(element), self.element(element)),
            Ok(Argument::Major(Major::K)) => (
                Argument::Major(Major::K),
                self.code("P::hardware::KMajor", &[]),
            ),
            Ok(Argument::Major(Major::MN)) => (
                Argument::Major(Major::MN),
                self.code("P::hardware::MnMajor", &[]),
            ),
            Ok(Argument::Role(role)) => (
                Argument::Role(role),
                self.code(&format!("P::role::{role:?}"), &[]),
            ),
            Ok(_) => {
                return Ok(Operand::named(
                    Some(Known::Word(word.to_owned())),
                    self.name(word),
                ));
            }
            Err(_) if parameter == Parameter::Element && looks_like_a_type(word) => {
                return users_type();
            }
            Err(_)
                if parameter == Parameter::Major && looks_like_a_type(word) && word.len() > 2 =>
            {
                return users_type();
            }
            Err(error) => return Err(self.error(node, error)),
        };
        Ok(Operand::named(Some(Known::plain(known)), path))
    }
}

/// A type has a capital or a path, so a plain word that is unknown is a slip.
fn looks_like_a_type(word: &str) -> bool {
    word.contains("::") || word.starts_with(char::is_uppercase)
}

fn is_camel_case(word: &str) -> bool {
    let path = word.split('<').next().unwrap_or(word);
    let name = path.rsplit("::").next().unwrap_or(path);
    name.starts_with(char::is_uppercase) && !name.contains('_')
}

/// Whether the name of a format is a Rust type such as `half::bf16`, which may not be our own.
fn is_users_path(word: &str) -> bool {
    let module = word.rsplit("::").nth(1);
    module.is_some_and(|module| !["element", "cute", "cutlass", "std"].contains(&module))
}

/// Whether a name begins as CuTe's atoms do, rather than as a user's alias would.
fn is_catalog_name(name: &str) -> bool {
    let is_numbered = name
        .strip_prefix("SM")
        .is_some_and(|rest| rest.starts_with(char::is_numeric));
    is_numbered
        || [
            "XE_",
            "v_mfma",
            "UniversalCopy<",
            "UniversalFMA<",
            "MMA_Atom<",
        ]
        .iter()
        .any(|start| name.starts_with(start))
}
