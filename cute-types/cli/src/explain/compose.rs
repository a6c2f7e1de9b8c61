//! The steps of a composition.

use cute_types_core::internal::{Composer, TilerView};
use cute_types_core::{DynLayout, Tiler};

use super::step::{Outcome, Steps};
use crate::text::tuple;

pub fn by_tiler(steps: &mut Steps, a: &DynLayout, tiler: &Tiler) -> Outcome<DynLayout> {
    let plain = without_swizzle(steps, a);
    match tiler.view() {
        TilerView::Keep => {}
        TilerView::Extent(extent) => {
            leaf_by_leaf(steps, &plain, &DynLayout::new(&extent.into(), &1.into())?)?
        }
        TilerView::Layout(b) => leaf_by_leaf(steps, &plain, &b)?,
        TilerView::ByMode(entries) => {
            by_mode(steps, "composition", &plain, tiler, entries, &by_tiler)?;
            if entries < a.rank() {
                steps.remark("a composition drops the modes that the tiler does not reach");
            }
        }
    }
    Ok(a.composition(tiler)?)
}

pub fn without_swizzle(steps: &mut Steps, layout: &DynLayout) -> DynLayout {
    if let Some(swizzle) = layout.swizzle() {
        steps.remark(format!("{swizzle} o {} stays in front", layout.offset()));
    }
    layout.unswizzled()
}

type Retrace<'a> = &'a dyn Fn(&mut Steps, &DynLayout, &Tiler) -> Outcome<DynLayout>;

/// One step for each of the tiler's `entries` that has a mode of `a`.
pub fn by_mode(
    steps: &mut Steps,
    name: &str,
    a: &DynLayout,
    tiler: &Tiler,
    entries: usize,
    retrace: Retrace<'_>,
) -> Outcome<()> {
    if entries > a.rank() {
        let (modes, rank) = (entries as i64, a.rank() as i64);
        return Err(cute_types_core::Cause::TooManyModes { modes, rank }.into());
    }
    for index in 0..entries {
        let (mode, entry) = (a.mode(index), tiler.mode(index));
        let step = format!("mode {index}: {name}({mode}, {entry})");
        steps.within(step, |steps| retrace(steps, &mode, &entry))?;
    }
    Ok(())
}

fn leaf_by_leaf(steps: &mut Steps, a: &DynLayout, b: &DynLayout) -> Outcome<()> {
    let mut composer = Composer::new(a);
    let radices: Vec<i64> = (0..composer.radices())
        .map(|mode| composer.radix(mode).0)
        .collect();
    if radices.is_empty() {
        let stride = composer.offset(1)?;
        steps.remark(format!(
            "{a} has one stride, {stride}, which multiplies the strides of {b}"
        ));
        return Ok(());
    }
    let coalesced = coalesced(a, &composer, &radices)?;
    if coalesced != *a {
        steps.add(format!("coalesce {a}"), Outcome::Ok(coalesced))?;
    }
    for leaf in 0..b.shape().leaf_count() {
        let (count, step) = (b.shape().leaf(leaf), b.stride().leaf(leaf));
        steps.within(format!("leaf {count}:{step}"), |steps| {
            runs(steps, a, &radices, count, step)?;
            Ok(composer.leaf(count, step)?)
        })?;
    }
    let reach = open_ended((0..radices.len()).map(|mode| composer.radix(mode).1));
    let extents = open_ended(radices.into_iter());
    let step = format!("add up the steps: they reach {reach} in the extents {extents}");
    steps.add(step, composer.finish().map(|()| "no carry"))?;
    Ok(())
}

/// The last mode of a coordinate has no bound, so it cannot carry.
fn open_ended(bounded: impl Iterator<Item = i64>) -> String {
    let bounded = bounded.map(|number| number.to_string());
    tuple(bounded.chain(["_".to_owned()]))
}

/// Unlike `coalesce`, this keeps a last mode of extent 1, since an index may run on in it.
fn coalesced(a: &DynLayout, composer: &Composer, radices: &[i64]) -> Outcome<DynLayout> {
    let last = a.size() / radices.iter().product::<i64>();
    let extents = [radices, &[last]].concat();
    let (mut strides, mut weight) = (Vec::new(), 1);
    for extent in &extents {
        strides.push(composer.offset(weight)?);
        weight *= extent;
    }
    Ok(DynLayout::flat(&extents, &strides)?)
}

/// Cuts `count:step` where a coordinate of `a` carries, up to the first run that does not divide it.
fn runs(
    steps: &mut Steps,
    a: &DynLayout,
    radices: &[i64],
    mut count: i64,
    mut step: i64,
) -> Outcome<()> {
    while count > 1 && step >= 0 {
        let run = Composer::new(a).piece(count, step, false)?;
        let (extent, stride) = (run.extent, run.stride);
        let length = match run.radix {
            0 => format!("{extent} steps fit"),
            radix if count % extent == 0 => format!("{extent} steps fit in the extent {radix}"),
            radix => format!(
                "{extent} steps fit in the extent {radix}, but {extent} does not divide {count}"
            ),
        };
        let at = coordinate(step, radices);
        steps.remark(format!(
            "a step of {step} is the coordinate {at}, at offset {stride}; {length}"
        ));
        match step.checked_mul(extent) {
            Some(next) if count % extent == 0 => (count, step) = (count / extent, next),
            _ => break,
        }
    }
    Ok(())
}

fn coordinate(mut index: i64, radices: &[i64]) -> String {
    let mut digits = Vec::new();
    for radix in radices {
        digits.push(index % radix);
        index /= radix;
    }
    tuple(digits.into_iter().chain([index]))
}
