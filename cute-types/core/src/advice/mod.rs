//! Turns a bare [`Cause`] into a message: the operands, the evidence, and a fix that was tried.

mod evidence;
mod modes;
mod nearby;
mod repair;

use crate::operation::{Operation, Parameter};
use crate::text::Text;
use crate::value::Value;
use crate::{Cause, Error, ErrorKind};

impl Operation {
    /// Evaluates the operation, and explains a refusal.
    pub const fn apply(self, operands: &[Value]) -> Result<Value, Error> {
        each!(i in 0, operands.len() => {
            if let Value::Layout(layout) = &operands[i] {
                tri!(layout.check_not_empty());
            }
        });
        match self.attempt(operands) {
            Ok(value) => Ok(value),
            Err(cause) => Err(explain(self, operands, cause)),
        }
    }
}

const fn explain(operation: Operation, operands: &[Value], cause: Cause) -> Error {
    // The evidence is in offsets, which basis strides do not give.
    let mut has_basis = false;
    each!(i in 0, operands.len() => { has_basis |= operands[i].has_basis(); });
    let detail = match cause {
        Cause::WrongOperand => signature(operation),
        _ if has_basis => text![cause],
        _ => evidence::describe(operation, operands, cause),
    };
    let error = Error::new(
        ErrorKind::Algebra(cause),
        &headline(operation, operands),
        &detail,
    );
    each!(i in 0, operands.len() => {
        if matches!(operands[i], Value::Sliced(..)) {
            return error.with_help(&text![&operands[i], " is a layout with an offset, and `get<0>` takes the layout alone"]);
        }
    });
    match repair::find(operation, operands, cause) {
        Some(fix) => error.with_fix(&text!["the nearest that works"], &fix),
        None => error,
    }
}

/// Explains a refusal by the type engine of operands that hold `?`, on which no fix can be tried.
pub const fn explain_mixed(operation: Operation, operands: &[Value], cause: Cause) -> Error {
    let mut detail = text![cause];
    if !matches!(cause, Cause::RunTimeStructure) {
        return Error::new(
            ErrorKind::Algebra(cause),
            &headline(operation, operands),
            &detail,
        );
    }
    evidence::write_run_time_leaves(operands, &mut detail);
    let help = text![
        "make it static, or decide at run time: `.to_dyn()` gives a `DynLayout`, whose `",
        operation.name(),
        "` returns a `Result`",
    ];
    Error::new(
        ErrorKind::Algebra(cause),
        &headline(operation, operands),
        &detail,
    )
    .with_help(&help)
}

const fn headline(operation: Operation, operands: &[Value]) -> Text {
    use crate::algebra::tile::Tiling;
    match (operation, operation.tiling(), operands) {
        (Operation::Composition, _, [a, b]) => text!["cannot compose ", a, " with ", b],
        (_, Some((Tiling::Divide, _)), [a, b]) => text!["cannot divide ", a, " by ", b],
        (Operation::TileToShape, _, [block, shape]) => {
            text!["cannot tile ", block, " to the shape ", shape]
        }
        _ => text!["cannot evaluate ", &call(operation, operands)],
    }
}

const fn call(operation: Operation, operands: &[Value]) -> Text {
    let mut text = text![operation.name(), "("];
    each!(i in 0, operands.len() => { put!(&mut text, if i == 0 { "" } else { ", " }, &operands[i]); });
    put!(&mut text, ")");
    text
}

const fn signature(operation: Operation) -> Text {
    let (parameters, (least, most)) = (operation.parameters(), operation.arity());
    let mut text = text![operation.name(), " takes "];
    each!(i in 0, parameters.len() => {
        put!(&mut text, if i == 0 { "" } else { ", then " }, if i < least { "" } else { "optionally " });
        put!(&mut text, match parameters[i] {
            Parameter::Any => "a layout, a tuple or a tiler",
            Parameter::Layout => "a layout",
            Parameter::Shape => "a shape",
            Parameter::Tiler => "a layout, a shape or a by-mode tiler",
            Parameter::Tuple => "an integer or a tuple of integers",
            Parameter::Int => "an integer",
        });
    });
    if most > parameters.len() {
        put!(&mut text, ", or several");
    }
    text
}
