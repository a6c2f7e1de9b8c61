//! Evaluates a hardware or tiling call from its operands on the stack.
//!
//! A tiling is too large to stand on that stack. Its operands stay there instead, and the call that
//! takes it builds it.

use super::{Kind, Node, SpannedError};
use crate::calls::{Answer, Argument, Call, MAX_OPERANDS};
use crate::value::Value;
use crate::{Error, ErrorKind};

/// The most atoms and tilings that one call takes.
const MAX_OBJECTS: usize = 3;

impl Node<'_> {
    /// Whether it is a call whose operands wait on the stack for the call around it.
    pub(super) fn is_deferred(self) -> bool {
        matches!(self.kind(), Kind::Hardware(call) if !call.forms().any(|form| form.returns().is_value()))
    }

    /// How many places on the stack its operands take.
    pub(super) fn operand_places(self) -> usize {
        if !matches!(self.kind(), Kind::Hardware(_)) {
            return self.child_count();
        }
        self.children().map(Self::places).sum()
    }

    fn places(self) -> usize {
        if self.is_deferred() {
            self.operand_places()
        } else {
            1
        }
    }

    pub(super) fn ask(self, call: Call, mut stack: &[Value]) -> Result<Answer, SpannedError> {
        let call = call
            .with_count(self.child_count())
            .map_err(|error| self.blame(error))?;
        let mut objects = [None; MAX_OBJECTS];
        let (mut objects, mut arguments) = (objects.iter_mut(), [Argument::Word(""); MAX_OPERANDS]);
        for (position, node) in self.children().enumerate() {
            let (parameter, operands);
            (parameter, (operands, stack)) =
                (call.parameter(position), stack.split_at(node.places()));
            let object = match (node.kind(), parameter.object()) {
                (Kind::Hardware(inner), Some(wanted))
                    if inner.returns() == wanted && node.is_deferred() =>
                {
                    node.ask(inner, operands)?
                }
                (Kind::Hardware(inner), _) if node.is_deferred() => {
                    return Err(node.blame(misplaced_call(inner, call, position)));
                }
                (Kind::Word, Some(_)) => parameter
                    .read_atom(node.text())
                    .map_err(|error| node.blame(error))?,
                (Kind::Word, None) => {
                    arguments[position] = parameter
                        .read(node.text())
                        .map_err(|error| node.blame(error))?;
                    continue;
                }
                _ => {
                    arguments[position] = node.argument(&operands[0]);
                    continue;
                }
            };
            let place = objects.next().expect("no row takes more objects");
            arguments[position] = Argument::Object(place.insert(object));
        }
        let arguments = &arguments[..self.child_count()];
        let answer = call.for_arguments(arguments).apply(arguments);
        answer.map_err(|error| self.quoted_by(&error).unwrap_or(self).blame(error))
    }

    /// Its `value` as an operand of a call, with the width of any pointer that it was written behind.
    pub fn argument(self, value: &Value) -> Argument<'static> {
        match (value, self.pointer_bits()) {
            (Value::Layout(layout), Some(bits)) => Argument::Pointer(*layout, bits),
            _ => Argument::Value(*value),
        }
    }

    /// The operand that the headline of `error` quotes.
    pub fn quoted_by(self, error: &Error) -> Option<Self> {
        let quoted = error.message().lines().next()?.split('`').nth(1)?;
        self.children().find(|node| node.text() == quoted)
    }
}

/// The refusal of a call to `inner` as an operand of `outer`.
pub fn misplaced_call(inner: Call, outer: Call, position: usize) -> Error {
    let parameters = outer.parameters();
    let wanted = parameters[position.min(parameters.len() - 1)].0;
    let headline = text![
        "the result of `",
        inner.name(),
        "` cannot be the ",
        wanted,
        " of `",
        outer.name(),
        "`"
    ];
    Error::new(ErrorKind::Syntax, &headline, &text![""])
}
