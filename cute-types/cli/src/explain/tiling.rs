//! The steps of divides and products.

use cute_types_core::internal::{Operation, TilerView, Value};
use cute_types_core::{Cause, DynLayout, IntTuple, Tiler};

use super::compose::{self, by_mode, without_swizzle};
use super::step::{Outcome, Steps};

#[derive(Clone, Copy)]
pub enum Kind {
    Divide,
    Product,
}

impl Kind {
    fn logical(self) -> Operation {
        match self {
            Self::Divide => Operation::LogicalDivide,
            Self::Product => Operation::LogicalProduct,
        }
    }
}

fn apply(operation: Operation, a: &DynLayout, b: Value) -> Result<DynLayout, Cause> {
    operation.attempt(&[Value::Layout(*a), b])?.to_layout()
}

/// A logical divide or product, and the regrouping that makes it `operation`.
pub fn grouped(
    steps: &mut Steps,
    operation: Operation,
    kind: Kind,
    a: &DynLayout,
    tiler: &Tiler,
) -> Outcome<DynLayout> {
    use Operation::*;
    let grouping = match operation {
        ZippedDivide => "gather the modes as ((tiles),(rests))",
        TiledDivide => "gather the modes as ((tiles),rests...)",
        FlatDivide => "gather the modes as (tiles...,rests...)",
        ZippedProduct => "gather the modes as ((blocks),(copies))",
        TiledProduct => "gather the modes as ((blocks),copies...)",
        FlatProduct => "gather the modes as (blocks...,copies...)",
        _ => return logical(steps, kind, a, tiler),
    };
    let step = format!("{}({a}, {tiler})", kind.logical().name());
    steps.within(step, |steps| logical(steps, kind, a, tiler))?;
    steps.remark(grouping);
    Ok(apply(operation, a, Value::Tiler(*tiler))?)
}

fn logical(steps: &mut Steps, kind: Kind, a: &DynLayout, tiler: &Tiler) -> Outcome<DynLayout> {
    let plain = without_swizzle(steps, a);
    let b = match tiler.view() {
        TilerView::Keep => None,
        TilerView::Extent(extent) => Some(DynLayout::column_major(&extent.into())?),
        TilerView::Layout(b) => Some(b),
        TilerView::ByMode(entries) => {
            let retrace =
                |steps: &mut Steps, mode: &_, entry: &_| logical(steps, kind, mode, entry);
            by_mode(
                steps,
                kind.logical().name(),
                &plain,
                tiler,
                entries,
                &retrace,
            )?;
            if entries < a.rank() {
                steps.remark("the modes that the tiler does not reach stay as they are");
            }
            None
        }
    };
    match (kind, b) {
        (Kind::Divide, Some(b)) => divide(steps, &plain, &b)?,
        (Kind::Product, Some(b)) => product(steps, &plain, &b)?,
        (_, None) => {}
    }
    Ok(apply(kind.logical(), a, Value::Tiler(*tiler))?)
}

fn divide(steps: &mut Steps, a: &DynLayout, tile: &DynLayout) -> Outcome<()> {
    let cotarget = *a.coalesce()?.shape();
    let step = format!("where the tiles begin: complement({tile}, {cotarget})");
    let rest = steps.within(step, |_| {
        let rest = apply(Operation::Complement, tile, Value::Tuple(cotarget))?;
        match apply(Operation::LogicalDivide, a, Value::Layout(*tile)) {
            Err(cause @ Cause::Untiled { .. }) => Err(cause.into()),
            _ => Ok(rest),
        }
    })?;
    let both = DynLayout::from_modes(&[*tile, rest])?;
    composed(steps, "index by (tile,rest)", a, &both)
}

fn product(steps: &mut Steps, block: &DynLayout, grid: &DynLayout) -> Outcome<()> {
    let room = block
        .size()
        .checked_mul(grid.cosize()?)
        .ok_or(Cause::Overflow)?;
    let step = format!("where a copy can begin: complement({block}, {room})");
    let places = steps.add(step, apply(Operation::Complement, block, Value::int(room)))?;
    composed(steps, "where the copies go", &places, grid)?;
    steps.remark("pair the block with its copies");
    Ok(())
}

fn composed(steps: &mut Steps, purpose: &str, a: &DynLayout, b: &DynLayout) -> Outcome<()> {
    let step = format!("{purpose}: composition({a}, {b})");
    steps.within(step, |steps| {
        compose::by_tiler(steps, a, &Tiler::layout(b)?)
    })?;
    Ok(())
}

/// A blocked or a raked product.
pub fn interleaved(
    steps: &mut Steps,
    operation: Operation,
    block: &DynLayout,
    grid: &DynLayout,
) -> Outcome<DynLayout> {
    if grid.swizzle().is_some() {
        return Err(Cause::Swizzled.into());
    }
    let rank = block.rank().max(grid.rank());
    let plain = without_swizzle(steps, block);
    let (left, right) = (padded(steps, &plain, rank)?, padded(steps, grid, rank)?);
    steps.within(format!("logical_product({left}, {right})"), |steps| {
        logical(steps, Kind::Product, &left, &Tiler::layout(&right)?)
    })?;
    steps.remark(match operation {
        Operation::RakedProduct => "zip them mode by mode, as (copies,block)",
        _ => "zip them mode by mode, as (block,copies)",
    });
    Ok(apply(operation, block, Value::Layout(*grid))?)
}

fn padded(steps: &mut Steps, layout: &DynLayout, rank: usize) -> Outcome<DynLayout> {
    if layout.rank() == rank {
        return Ok(*layout);
    }
    let unit = DynLayout::column_major(&1.into())?;
    let mode = |index| {
        if index < layout.rank() {
            layout.mode(index)
        } else {
            unit
        }
    };
    let modes: Vec<DynLayout> = (0..rank).map(mode).collect();
    steps.add(
        format!("pad {layout} to {rank} modes"),
        DynLayout::from_modes(&modes),
    )
}

pub fn to_shape(
    steps: &mut Steps,
    block: &DynLayout,
    target: &DynLayout,
    order: Option<&Value>,
) -> Outcome<DynLayout> {
    let step = format!(
        "blocks of {} along each mode of {}",
        block.shape(),
        target.shape()
    );
    let counts = Value::Tuple(steps.add(step, counts(block, target))?);
    let (step, grid) = match order {
        Some(order) => (
            format!("number them in the order {order}"),
            Operation::MakeOrderedLayout.attempt(&[counts, *order]),
        ),
        None => ("number them, first mode fastest".to_owned(), Ok(counts)),
    };
    let grid = steps.add(step, grid.and_then(|grid| grid.to_layout()))?;
    steps.within(format!("blocked_product({block}, {grid})"), |steps| {
        interleaved(steps, Operation::BlockedProduct, block, &grid)
    })
}

fn counts(block: &DynLayout, target: &DynLayout) -> Result<IntTuple, Cause> {
    let (modes, rank) = (block.rank(), target.rank());
    if modes > rank {
        return Err(Cause::TooManyModes {
            modes: modes as i64,
            rank: rank as i64,
        });
    }
    let count = |index| {
        let extent = target.mode(index).size();
        match if index < modes {
            block.mode(index).size()
        } else {
            1
        } {
            block if extent % block == 0 => Ok(extent / block),
            block => Err(Cause::PartialBlock { extent, block }),
        }
    };
    IntTuple::flat(&(0..rank).map(count).collect::<Result<Vec<_>, _>>()?)
}
