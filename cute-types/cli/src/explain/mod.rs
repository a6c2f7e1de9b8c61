//! `cute explain`

mod blackwell;
mod compose;
mod descriptor;
mod step;
mod tiling;

use std::fmt;

use cute_types_core::internal::{Operation, Value};
use cute_types_core::notation::{Kind, Node, SpannedError};
use cute_types_core::{DynLayout, Tiler};
use serde::Serialize;

use crate::operand::{self, Words};
use crate::refusal::Refusal;
use crate::report::Report;
use step::{Outcome, Steps};

/// Print the steps that lead to a result or a refusal
///
/// Calls are taken from the inside out. A composition, divide, product or descriptor is opened up
/// into its intermediate layouts, mode by mode for a by-mode tiler.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    #[command(flatten)]
    pub expression: Words,
}

const EXAMPLES: &str = "\
Examples:
  cute explain 'composition((10,2):(16,4), (3,4):(1,5))'
  cute explain 'zipped_divide((8,6):(6,1), [4,2:3])'
  cute explain 'umma_desc((128,16):(16,1), f16, K)'";

#[derive(Serialize)]
struct Explanation {
    steps: Steps,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Refusal>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.result {
            Some(result) if self.steps.is_empty() => writeln!(out, "{result}"),
            _ => self.steps.fmt(out),
        }
    }
}

impl Explain {
    pub fn run(&self) -> Result<Report, Refusal> {
        let source = self.expression.text();
        let tree = operand::parse(&source)?;
        let mut steps = Steps::default();
        let _ = tree
            .root()
            .subtree()
            .try_for_each(|node| explain_call(&mut steps, node));
        let (result, error) = match tree.root().evaluate() {
            Ok(result) => (Some(result.to_string()), None),
            Err(error) => (None, Some(Refusal::at(&source, &error))),
        };
        let explanation = Explanation {
            steps,
            result,
            error: error.clone(),
        };
        Ok(Report::new(explanation).ending_in(error))
    }
}

/// Adds a step if `node` is a call. The engine alone decides its result; the steps within only
/// retrace it.
fn explain_call(steps: &mut Steps, node: Node<'_>) -> Outcome<()> {
    let name = match node.kind() {
        Kind::Call(operation) => operation.name(),
        Kind::Hardware(call) => call.name(),
        _ => return Ok(()),
    };
    let shown = node.children().map(|operand| match operand.kind() {
        Kind::Word => Ok(operand.text().to_owned()),
        // A tiling prints as one of its layouts, which would not say what it is.
        _ => operand.evaluate().map(|answer| match answer.to_value() {
            Some(value) => value.to_string(),
            None => operand.text().to_owned(),
        }),
    });
    let Ok(shown) = shown.collect::<Result<Vec<_>, SpannedError>>() else {
        return Err(step::Stop::Told);
    };
    let result = node.evaluate().map_err(|refusal| refusal.error);
    steps.within(format!("{name}({})", shown.join(", ")), |steps| {
        let retraced = match node.kind() {
            Kind::Call(operation) => {
                let operands: Vec<Value> = node.children().flat_map(Node::value).collect();
                retrace(steps, operation, &operands)
            }
            _ => descriptor::retrace(steps, name, node, result.err())
                .and_then(|()| blackwell::retrace(steps, name, node, result.as_ref().ok())),
        };
        result.or_else(|error| retraced.and(Err(error.into())))
    })?;
    Ok(())
}

fn retrace(steps: &mut Steps, operation: Operation, operands: &[Value]) -> Outcome<()> {
    use Operation::*;
    let [a, b, rest @ ..] = operands else {
        return Ok(());
    };
    // The steps are told in offsets, so a call on coordinates is one step.
    if operands.iter().any(Value::has_basis) {
        return Ok(());
    }
    let Ok(a): Result<DynLayout, _> = a.to_layout() else {
        return Ok(());
    };
    let tiler: Result<Tiler, _> = b.to_tiler();
    match (operation, tiler, b.to_layout()) {
        (Composition, Ok(tiler), _) => compose::by_tiler(steps, &a, &tiler),
        (LogicalDivide | ZippedDivide | TiledDivide | FlatDivide, Ok(tiler), _) => {
            tiling::grouped(steps, operation, tiling::Kind::Divide, &a, &tiler)
        }
        (LogicalProduct | ZippedProduct | TiledProduct | FlatProduct, Ok(tiler), _) => {
            tiling::grouped(steps, operation, tiling::Kind::Product, &a, &tiler)
        }
        (BlockedProduct | RakedProduct, _, Ok(grid)) => {
            tiling::interleaved(steps, operation, &a, &grid)
        }
        (TileToShape, _, Ok(target)) => tiling::to_shape(steps, &a, &target, rest.first()),
        _ => return Ok(()),
    }?;
    Ok(())
}
