//! The calls of core's table. One whose operands are known is evaluated here, and any other in a const.

mod constant;
mod operand;
mod types;

use std::rc::Rc;

use cute_types_core::calls::{Answer, Argument, Call, Returns};
use cute_types_core::internal::Value;
use cute_types_core::notation::Node;
use proc_macro::Span;

use crate::diagnostic::Diagnostic;
use crate::expand::Expansion;
use crate::parse::Invocation;
pub(crate) use operand::{Known, Operand};
pub(crate) use types::gives_a_type;

/// One call with its operands.
pub(crate) struct Rule {
    pub(crate) form: Call,
    pub(crate) operands: Vec<Operand>,
    /// The tokens to blame if a const refuses it.
    spans: [Span; 2],
    /// Its result, if every operand is known.
    pub(crate) answer: Option<Rc<Answer>>,
}

impl Rule {
    /// What its type is, where that is known.
    pub(crate) fn known(&self) -> Option<Known> {
        match self.form.returns().is_value() {
            true => self.finished().map(Known::value),
            false => self.answer.clone().map(Known::Object),
        }
    }

    /// The result as a value of the algebra, if it is known and is the one that the type engine gives.
    pub(crate) fn finished(&self) -> Option<Value> {
        let value = self.answer.as_ref()?.to_value()?;
        // The type engine merges no run-time strides, so a part may split otherwise there. A copy
        // that cuts single leaves has none to merge.
        let is_alike = |operand: &Operand| match operand.known.as_ref().map(Known::argument) {
            Some(Argument::Value(Value::Layout(tile))) if !tile.stride().is_known_stride() => {
                let is_copy = matches!(self.operands[0].known, Some(Known::Object(ref copy)) if matches!(**copy, Answer::Copy(_)));
                value.is_static() || (is_copy && tile.depth() == 1)
            }
            _ => true,
        };
        self.operands.iter().all(is_alike).then_some(value)
    }
}

impl Invocation {
    /// What the macro that is named as `call` expands to.
    pub(crate) fn named_call(&self, call: Call) -> Result<Expansion, Diagnostic> {
        let rule = self.named_rule(call)?;
        Ok(match call.returns() {
            _ if gives_a_type(call) => Expansion {
                tokens: self.rule_type(&rule)?,
                known: rule.known(),
            },
            Returns::Holds => self.assertion(&rule).into(),
            _ => self.rule_constant(&rule).into(),
        })
    }

    /// The call whose operands are the whole input.
    fn named_rule(&self, call: Call) -> Result<Rule, Diagnostic> {
        let tree = self.operands()?;
        let all = tree.root();
        let is_about_a_tile = call.parameter(0).is_layout() && all.child_count() > 0;
        self.rule(call, all, if is_about_a_tile { all.child(0) } else { all })
    }

    /// `call` on the children of `node`. A refusal that quotes none of them is reported on `blamed`.
    pub(crate) fn rule(
        &self,
        call: Call,
        node: Node<'_>,
        blamed: Node<'_>,
    ) -> Result<Rule, Diagnostic> {
        let form = call
            .with_count(node.child_count())
            .map_err(|error| self.error(node, error))?;
        let operands = node
            .children()
            .enumerate()
            .map(|(position, operand)| self.call_operand(form, position, operand));
        let mut rule = Rule {
            form,
            operands: operands.collect::<Result<_, _>>()?,
            spans: self.spans(node.span()),
            answer: None,
        };
        let known = rule
            .operands
            .iter()
            .map(|operand| operand.known.as_ref().map(Known::argument));
        let Some(arguments) = known.collect::<Option<Vec<_>>>() else {
            self.check_pointers(node, &rule.operands)?;
            return Ok(rule);
        };
        rule.form = form.for_arguments(&arguments);
        let answer = rule.form.apply(&arguments);
        let answer =
            answer.map_err(|error| self.error(node.quoted_by(&error).unwrap_or(blamed), error))?;
        rule.answer = Some(Rc::new(answer));
        Ok(rule)
    }

    /// A type does not keep the width of a pointer, so that is held to the element here.
    fn check_pointers(&self, node: Node<'_>, operands: &[Operand]) -> Result<(), Diagnostic> {
        let element =
            operands
                .iter()
                .find_map(|operand| match operand.known.as_ref()?.argument() {
                    Argument::Element(element) => Some(element),
                    _ => None,
                });
        let any_layout = Value::Layout(Value::int(1).to_layout().expect("1 is a shape"));
        node.children().try_for_each(|operand| {
            let checked = operand.argument(&any_layout).to_layout(element);
            checked
                .map(drop)
                .map_err(|error| self.error(operand, error))
        })
    }
}
