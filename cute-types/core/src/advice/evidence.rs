//! The numbers that show why an operation fails.

use crate::algebra::compose::{Composer, compose};
use crate::algebra::tile::{Tiling, entry_layout, tile_and_rest};
use crate::arithmetic::min;
use crate::operation::Operation;
use crate::text::Text;
use crate::tiler::TilerView;
use crate::value::Value;
use crate::{Cause, DynLayout, IntTuple, Tiler};

/// How many offsets are examined, and how many of them are printed.
const EXAMINED: i64 = 256;
const PRINTED: i64 = 12;

const UNEVEN_COPIES: &str = "the copies do not fit the block's gaps evenly: ";

pub(super) const fn describe(operation: Operation, operands: &[Value], cause: Cause) -> Text {
    let mut text = Text::new();
    let takes_tiler = matches!(operation, Operation::Composition) || operation.tiling().is_some();
    if let (true, [a, tiler]) = (takes_tiler, operands) {
        let tiler = match tiler {
            Value::Layout(b) if matches!(operation, Operation::Composition) => {
                Tiler::layout(&b.unswizzled())
            }
            _ => tiler.to_tiler(),
        };
        if let (Ok(a), Ok(tiler), false) = (
            a.to_layout(),
            tiler,
            matches!(cause, Cause::SwizzleScattered),
        ) {
            describe_mode(operation, &a.unswizzled(), &tiler, cause, &mut text);
            return text;
        }
    }
    if super::modes::describe(operation, operands, cause, &mut text) {
        return text;
    }
    match (cause, operands) {
        (Cause::NotCongruent, [a, b, ..]) => put!(
            &mut text,
            a,
            " and ",
            b,
            " are not congruent: they must nest in the same way"
        ),
        (Cause::Interleaved { .. }, [Value::Layout(layout), ..]) => {
            put!(&mut text, cause);
            write_collision(layout, &mut text);
        }
        (Cause::UnevenStep { .. } | Cause::Carry { .. }, _) => {
            put!(&mut text, UNEVEN_COPIES, cause)
        }
        (Cause::PartialBlock { .. } | Cause::TooManyModes { .. }, [block, target, ..])
            if matches!(operation, Operation::TileToShape) =>
        {
            if let (Ok(block), Ok(target)) = (block.to_layout(), target.to_shape()) {
                describe_target(&block, &target, &mut text);
            }
        }
        (Cause::Empty, [at, _])
            if matches!(operation, Operation::Slice | Operation::SliceAndOffset) =>
        {
            put!(
                &mut text,
                "the coordinate ",
                at,
                " has no `_`, so it names one element and keeps no mode"
            );
        }
        (Cause::Misaligned { stride, unit }, _) if matches!(operation, Operation::LeftInverse) => {
            put!(
                &mut text,
                "the stride ",
                stride,
                " is not a multiple of the finer stride ",
                unit,
                ", so an offset does not split into coordinates by division"
            );
        }
        _ => put!(&mut text, cause),
    }
    text
}

/// Says where whole blocks fail to fill `target`.
const fn describe_target(block: &DynLayout, target: &IntTuple, text: &mut Text) {
    if block.rank() > target.rank() {
        return put!(
            text,
            "the block has ",
            block.rank(),
            " modes, and the shape only ",
            target.rank()
        );
    }
    each!(i in 0, block.rank() => {
        let (block, Ok(extent)) = (block.mode(i).size(), target.mode(i).size()) else { continue };
        if extent < block {
            return put!(text, "in mode ", i, ", the extent ", extent, " is less than the block's ", block, ", and must be a multiple of it");
        }
        if extent % block != 0 {
            return put!(text, "in mode ", i, ", ", Cause::PartialBlock { extent, block });
        }
    });
}

/// Descends a by-mode tiler to the mode that fails.
const fn describe_mode(
    operation: Operation,
    a: &DynLayout,
    tiler: &Tiler,
    cause: Cause,
    text: &mut Text,
) {
    if let TilerView::ByMode(rank) = tiler.view() {
        if rank > a.rank() {
            return put!(
                text,
                "the tiler ",
                tiler,
                " has ",
                rank,
                " modes, and ",
                a,
                " has only ",
                a.rank()
            );
        }
        each!(i in 0, rank => {
            let (mode, entry) = (a.mode(i), tiler.mode(i));
            if operation.attempt(&[Value::Layout(mode), Value::Tiler(entry)]).is_err() {
                put!(text, "in mode ", i, ", ", &mode, " with ", &entry, ": ");
                return describe_mode(operation, &mode, &entry, cause, text);
            }
        });
    } else if matches!(cause, Cause::UnevenStep { .. } | Cause::Carry { .. }) {
        match operation.tiling() {
            None => return describe_carry(a, &tiler.entries, cause, text),
            Some((Tiling::Divide, _)) => {
                if let Ok(both) = tile_and_rest(a, &entry_layout(tiler)) {
                    if compose(a, &both.mode(0)).is_ok() {
                        put!(
                            text,
                            "the tiles begin at ",
                            &both.mode(1),
                            ", and some would end in the middle of a mode: "
                        );
                    }
                    return describe_carry(a, &both, cause, text);
                }
            }
            Some((Tiling::Product, _)) => put!(text, UNEVEN_COPIES),
        }
    }
    put!(text, cause);
    if matches!(cause, Cause::Interleaved { .. }) {
        let is_divide = matches!(operation.tiling(), Some((Tiling::Divide, _)));
        write_collision(if is_divide { &tiler.entries } else { a }, text);
    }
}

const fn describe_carry(a: &DynLayout, b: &DynLayout, cause: Cause, text: &mut Text) {
    let composer = Composer::new(a);
    each!(i in 0, b.shape.leaf_count() => {
        let (count, step) = (b.shape.leaf(i), b.stride.leaf(i));
        if let Err(Cause::UnevenStep { extent, .. } | Cause::Carry { extent, .. }) = compose(a, &DynLayout::leaf(count, step)) {
            if step == 1 {
                put!(text, "a run of ", count, " ends in the middle of a mode of extent ", extent);
            } else {
                put!(text, Cause::UnevenStep { step, extent });
            }
            write_offsets(&composer, count, step, text);
            // Two carries can cancel, so claim only what was seen.
            let irregular = count <= EXAMINED && !is_layout(&composer, count, step);
            return put!(text, if irregular { " are no layout" } else { " carry between modes" });
        }
    });
    put!(text, cause);
    if let Ok(modewise) = Composer::new(a).tree(b) {
        if modewise.validated().is_err() {
            return;
        }
        // The last elements add up the most steps, so a carry shows there first.
        each!(back in 0, min(b.size(), EXAMINED) => {
            let index = b.size() - 1 - back;
            let (position, added) = (b.strided_offset(index), modewise.strided_offset(index));
            if offset(&composer, position, 1) != added {
                return put!(text, ": index ", position, " has offset ", offset(&composer, position, 1), ", but adding mode by mode gives ", added, ", so these modes are no layout");
            }
        });
    }
}

/// Lists the first offsets, skipping ahead to where they stop being evenly spaced.
const fn write_offsets(composer: &Composer, count: i64, step: i64, text: &mut Text) {
    let run = linear_run(composer, min(count, EXAMINED), step);
    let skips = count > PRINTED && run > PRINTED / 2 && run < min(count, EXAMINED);
    let end = min(count, if skips { run + 2 } else { PRINTED });
    put!(text, ": the offsets 0");
    each!(n in 1, end => {
        if !skips || n < 3 || n + 1 >= run {
            put!(text, ", ", offset(composer, n, step));
        } else if n == 3 {
            put!(text, ", ...");
        }
    });
    put!(text, if count > end { ", ..." } else { "" });
}

/// How many of `count` steps are evenly spaced.
const fn linear_run(composer: &Composer, count: i64, step: i64) -> i64 {
    let (stride, mut run) = (offset(composer, 1, step), 1);
    while run < count && offset(composer, run, step) == stride.saturating_mul(run) {
        run += 1;
    }
    run
}

const fn offset(composer: &Composer, count: i64, step: i64) -> i64 {
    match composer.offset(count.saturating_mul(step)) {
        Ok(offset) => offset,
        Err(_) => i64::MAX,
    }
}

/// Whether `count` steps give the offsets of some layout: a linear run, repeated by a layout.
const fn is_layout(composer: &Composer, count: i64, step: i64) -> bool {
    let (stride, run) = (offset(composer, 1, step), linear_run(composer, count, step));
    each!(n in run, count => {
        let expected = offset(composer, n - n % run, step).saturating_add(stride.saturating_mul(n % run));
        if offset(composer, n, step) != expected {
            return false;
        }
    });
    run == count || count % run == 0 && is_layout(composer, count / run, step.saturating_mul(run))
}

/// Names two indices that share an offset, if one mode's first step shows them.
const fn write_collision(layout: &DynLayout, text: &mut Text) {
    let mut weight = 1;
    each!(i in 0, layout.shape.leaf_count() => {
        let (extent, stride) = (layout.shape.leaf(i), layout.stride.leaf(i));
        if extent > 1 && stride != 0 {
            each!(index in 0, min(layout.size(), EXAMINED) => {
                if index / weight % extent == 0 && layout.strided_offset(index) == stride {
                    return put!(text, "; ", &layout.unswizzled(), " is not injective, as indices ", weight, " and ", index, " both give ", stride);
                }
            });
        }
        weight *= extent;
    });
}

pub(super) const fn write_run_time_leaves(operands: &[Value], text: &mut Text) {
    let mut separator = ": ";
    each!(i in 0, operands.len() => {
        let (shape, stride) = match &operands[i] {
            Value::Layout(layout) => (layout.shape, layout.stride),
            Value::Tiler(tiler) => (tiler.entries.shape, tiler.entries.stride),
            Value::Tuple(tuple) => (*tuple, IntTuple::int(0)),
            _ => continue,
        };
        each!(part in 0, 2 => {
            let (name, tuple) = if part == 0 { ("extent ", &shape) } else { ("stride ", &stride) };
            each!(leaf in 0, tuple.leaf_count() => {
                if tuple.is_run_time(leaf) {
                    put!(text, separator, name, leaf, " of ", &operands[i]);
                    separator = " or ";
                }
            });
        });
    });
}
