//! A call as a const expression.

use cute_types_core::calls::{Answer, Argument, Parameter, Returns};
use proc_macro::TokenStream;

use super::{Known, Operand, Rule};
use crate::parse::Invocation;
use crate::validate::{Expression, Step};

/// Which engine computes the operands of the algebra that a call takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Engine {
    Types,
    /// It takes static operands only, and its tokens are far cheaper to repeat.
    Values,
}

impl Invocation {
    /// The result, of a type in `hardware`.
    pub(crate) fn rule_constant(&self, rule: &Rule) -> TokenStream {
        let kind = format!("{:?}", rule.form.returns());
        let bits = match rule.answer.as_deref() {
            Some(Answer::Umma(descriptor)) => descriptor.bits(),
            Some(Answer::Gmma(descriptor)) => descriptor.bits(),
            Some(Answer::Instruction(descriptor)) => {
                let of_kind = descriptor.kind().expect("a call builds it for a kind");
                return self.code(
                    &format!("P::calls::types::{kind}::of_kind({descriptor}, P::hardware::InstructionKind::{of_kind:?})"),
                    &[],
                );
            }
            Some(Answer::Holds(())) => return self.code("()", &[]),
            _ => {
                let value = self.code(
                    &format!("match #0 {{ P::calls::Answer::{kind}(value) => value, _ => P::calls::undeclared() }}"),
                    &[&self.accepted(rule, Engine::Types)],
                );
                return match self.is_generic {
                    true => self.code("(const { #0 })", &[&value]),
                    false => self.code(
                        &format!(
                            "{{ const __CUTE_VALUE: P::calls::types::{kind} = #0; __CUTE_VALUE }}"
                        ),
                        &[&value],
                    ),
                };
            }
        };
        self.code(
            &format!("P::calls::types::{kind}::from_bits({bits:#x})"),
            &[],
        )
    }

    /// An item that stops compilation unless the check holds, or in generic code such a statement.
    pub(super) fn assertion(&self, rule: &Rule) -> TokenStream {
        match rule.answer {
            Some(_) => TokenStream::new(),
            None => self.statement(&self.accepted(rule, Engine::Types)),
        }
    }

    /// The `Answer`, or a panic on the user's tokens.
    pub(super) fn accepted(&self, rule: &Rule, engine: Engine) -> TokenStream {
        self.blamed(
            rule.spans,
            "P::accept(P::calls::answer::<#0>())",
            &[&self.applied(rule, engine)],
        )
    }

    /// The call as a type, whose const holds its answer.
    pub(super) fn applied(&self, rule: &Rule, engine: Engine) -> TokenStream {
        let arguments = rule.operands.iter().enumerate().map(|(position, operand)| {
            self.reflected(operand, rule.form.parameter(position), engine)
        });
        self.code(
            &format!("P::calls::Applied<{}, #0>", rule.form.id()),
            &[&self.listed(arguments)],
        )
    }

    fn listed(&self, arguments: impl DoubleEndedIterator<Item = TokenStream>) -> TokenStream {
        arguments.rfold(self.code("()", &[]), |rest, first| {
            self.code("(#0, #1)", &[&first, &rest])
        })
    }

    fn reflected(&self, operand: &Operand, parameter: Parameter, engine: Engine) -> TokenStream {
        let known = operand.known.as_ref().map(Known::argument);
        let reflector = match (parameter, known) {
            _ if parameter.is_value() || matches!(operand.expression, Expression::Rule(..)) => {
                return self.reflected_value(&operand.expression, engine);
            }
            (_, Some(Argument::Element(element))) => {
                return self.code("P::calls::ElementOf<#0>", &[&self.element(element)]);
            }
            (Parameter::Element, _) => "ElementOf",
            (Parameter::Major, _) => "MajorOf",
            (Parameter::Role, _) => "RoleOf",
            (Parameter::MmaAtom, _)
            | (
                Parameter::Atom,
                Some(Argument::Object(Answer::Atom(cute_types_core::tiling::Atom::Mma(_)))),
            ) => "MmaAtomOf",
            _ => match parameter.object() {
                Some(Returns::Atom) => "CopyAtomOf",
                Some(Returns::Mma) => "MmaOf",
                Some(_) => "CopyOf",
                None => "WordOf",
            },
        };
        self.code(
            &format!("P::calls::{reflector}<#0>"),
            &[&self.typed(&operand.expression)],
        )
    }

    fn reflected_value(&self, expression: &Expression, engine: Engine) -> TokenStream {
        let each = |parts: &[Expression]| {
            self.listed(parts.iter().map(|part| self.reflected_value(part, engine)))
        };
        match (expression, engine) {
            (Expression::Rule(rule, _), _) => self.applied(rule, engine),
            (Expression::Const(constant), Engine::Values) => {
                self.code("P::calls::Number<{ ((#0) >> 0) as i128 }>", &[constant])
            }
            (Expression::Tuple(modes), Engine::Values)
                if modes.len() <= cute_types_core::calls::MAX_OPERANDS =>
            {
                self.code("P::calls::Tupled<#0>", &[&each(modes)])
            }
            (Expression::Call(Step::AsLayout, operands, _), Engine::Values) => {
                self.reflected_value(&operands[0], engine)
            }
            (Expression::Call(Step::Algebra(operation), operands, _), Engine::Values) => self.code(
                &format!("P::calls::Computed<{}, #0>", *operation as usize),
                &[&each(operands)],
            ),
            _ => self.code("P::calls::ValueOf<#0>", &[&self.typed(expression)]),
        }
    }
}
