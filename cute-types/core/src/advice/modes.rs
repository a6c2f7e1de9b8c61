//! The evidence for the operations that count modes, and the divide within a tile or a partition.

use crate::algebra::shape::product_each;
use crate::operation::Operation;
use crate::text::Text;
use crate::value::Value;
use crate::{Cause, IntTuple};

/// Gives false, and writes nothing, if it has nothing to add to the cause.
pub(super) const fn describe(
    operation: Operation,
    operands: &[Value],
    cause: Cause,
    text: &mut Text,
) -> bool {
    use Operation::*;
    if let Some(divide) = refused_divide(operation, operands) {
        put!(
            text,
            &super::evidence::describe(ZippedDivide, &divide, cause)
        );
        return true;
    }
    match (operation, cause, operands) {
        (Get | Select | Replace | Remove, Cause::OutOfRange { index, extent }, _) => {
            put!(
                text,
                "there is no mode ",
                index,
                ": the modes count from 0 to ",
                extent - 1
            )
        }
        (Take | Group, Cause::OutOfRange { index, extent }, [_, _, end])
            if index > extent - 1
                && matches!(end.to_int(), Ok(end) if end == index)
                && rank(&operands[0]) == extent - 1 =>
        {
            put!(
                text,
                "the range ends at ",
                index,
                ", past the rank ",
                extent - 1
            )
        }
        (Append | Prepend, Cause::TooManyModes { modes, rank }, _) => {
            put!(
                text,
                "the rank is already ",
                modes,
                ", which is above ",
                rank
            )
        }
        (Zip, Cause::NotCongruent, _) => {
            put!(
                text,
                "the ranks differ: whatever is zipped must have the same number of modes"
            )
        }
        (Dice, Cause::NotCongruent, [projection, of]) => write_misfit(projection, "", of, text),
        (Dice | TileAndOffset | PartitionAndOffset, Cause::Empty, _) => {
            put!(
                text,
                "the projection drops every mode: a 1 keeps one, and an X drops it"
            )
        }
        (TileAndOffset, Cause::NotCongruent, [_, tiler, at, projection]) => {
            match Dice.attempt(&[*projection, *tiler]) {
                Err(_) => write_misfit(projection, "the tiler ", tiler, text),
                Ok(_) => write_misfit(projection, "the coordinate ", at, text),
            }
        }
        (PartitionAndOffset, Cause::NotCongruent, [_, threads, _, projection]) => {
            write_misfit(projection, "the thread layout ", threads, text)
        }
        (TileAndOffset, Cause::TooManyModes { modes, rank }, _) => {
            put!(
                text,
                "the coordinate has ",
                modes,
                " entries, and the grid of tiles only ",
                rank,
                " modes"
            )
        }
        (TileAndOffset, Cause::NotCongruent, [_, _, at]) => {
            put!(
                text,
                "the coordinate ",
                at,
                " does not nest as the grid of tiles does"
            )
        }
        (TileAndOffset, Cause::OutOfRange { index, extent }, _) => {
            put!(
                text,
                "there is no tile ",
                index,
                ": those of that mode count from 0 to ",
                extent - 1
            )
        }
        (PartitionAndOffset, Cause::OutOfRange { index, extent }, _) => {
            put!(
                text,
                "there is no thread ",
                index,
                ": the threads count from 0 to ",
                extent - 1
            )
        }
        _ => return false,
    }
    true
}

/// The number of top-level modes of a layout, a tuple or a tiler.
pub(super) const fn rank(value: &Value) -> i64 {
    outline(value).rank() as i64
}

/// Nests as the modes that an operation can move.
pub(super) const fn outline(value: &Value) -> IntTuple {
    match value {
        Value::Tuple(tuple) => *tuple,
        Value::Layout(layout) => layout.shape,
        Value::Tiler(tiler) => tiler.guide,
        _ => IntTuple::FREE,
    }
}

const fn write_misfit(projection: &Value, noun: &str, of: &Value, text: &mut Text) {
    put!(text, "the projection ", projection, " and ", noun, of);
    if rank(projection) == rank(of) {
        put!(text, " do not nest alike");
    } else {
        put!(
            text,
            " differ in rank: ",
            rank(projection),
            " and ",
            rank(of)
        );
    }
}

/// The operands of the divide within a tile or a partition, if that is what fails.
pub(super) const fn refused_divide(operation: Operation, operands: &[Value]) -> Option<[Value; 2]> {
    let tiler = match (operation, operands) {
        (Operation::TileAndOffset | Operation::PartitionAndOffset, [_, tiler, _]) => Ok(*tiler),
        (Operation::TileAndOffset | Operation::PartitionAndOffset, [_, tiler, _, projection]) => {
            Operation::Dice.attempt(&[*projection, *tiler])
        }
        _ => return None,
    };
    let Ok(mut tiler) = tiler else { return None };
    if matches!(operation, Operation::PartitionAndOffset) {
        // The threads are checked first.
        let threads_fit = Operation::IsBijective.attempt(&[operands[1]]);
        let index_fits = Operation::Crd2idx
            .attempt(&[operands[2], operands[1]])
            .is_ok();
        match (threads_fit, index_fits, product_each(&outline(&tiler))) {
            (Ok(Value::Bool(true)), true, Ok(sizes)) => tiler = Value::Tuple(sizes),
            _ => return None,
        }
    }
    let divide = [operands[0], tiler];
    match Operation::ZippedDivide.attempt(&divide) {
        Ok(_) => None,
        Err(_) => Some(divide),
    }
}
