//! What the results of Blackwell's calls mean: lanes and columns, the choice of an atom, and fields.

use cute_types_core::calls::Answer;
use cute_types_core::hardware::{self, ElementType, Footprint, TmemAddress};
use cute_types_core::notation::Node;
use cute_types_core::tiling::{Atom, DynMmaAtom, Operand, Place};
use cute_types_core::{DynLayout, Error, IntTuple, Tiler};

use super::step::{Outcome, Steps};
use crate::tensor_memory::{WARP_LANES, lane_ranges};
use crate::text::tuple;

/// Adds nothing unless `call` is one of them, with operands of the right kinds.
pub fn retrace(
    steps: &mut Steps,
    name: &str,
    call: Node<'_>,
    answer: Option<&Answer>,
) -> Outcome<()> {
    let value = |index| call.children().nth(index)?.value().ok();
    let layout = |index| value(index)?.to_layout().ok();
    let integer = |index| value(index)?.to_int().ok();
    let element = |index| {
        call.children()
            .nth(index)?
            .text()
            .parse::<ElementType>()
            .ok()
    };
    let result = answer.and_then(Answer::to_value);
    let fragment = || result?.to_layout().ok();
    let mut known = || match (name, answer) {
        (_, Some(Answer::Instruction(descriptor))) => {
            let fields = descriptor.kind()?.fields().iter();
            let values = fields.map(|field| (field.name, field.get(descriptor.bits().into())));
            Some(
                values
                    .filter(|(_, value)| *value != 0)
                    .try_for_each(|(name, value)| steps.add(name, Ok::<_, Error>(value)).map(drop)),
            )
        }
        ("tmem_frg_ws", _) => Some(placement(steps, &fragment()?, element(1)?)),
        ("find_tmem_tensor_col_offset", _) => Some(placement(steps, &layout(0)?, element(1)?)),
        ("make_tmem_copy" | "make_utccp_copy", _) => {
            Some(placement(steps, &layout(1)?, element(2)?))
        }
        ("tmem_ptr", _) => Some(address(steps, integer(0)?, element(1)?)),
        ("tmem_alloc_columns", _) => {
            let counts: Vec<i64> = (0..call.child_count())
                .map(integer)
                .collect::<Option<_>>()?;
            let sum = counts
                .iter()
                .try_fold(0i64, |sum, count| sum.checked_add(*count))?;
            steps.remark(format!(
                "{sum} columns in all; an allocation is a power of two from 32 to 512"
            ));
            Some(Ok(()))
        }
        ("ss_smem_selector" | "sm100_smem_selector", _) => {
            let (atom, element) = (fragment()?, element(1)?);
            let contiguous = usize::from(atom.stride().leaf(0) != 1);
            let (extent, run) = (integer(2 + contiguous)?, atom.mode(contiguous).size());
            let bytes = run * element.storage_bits() / 8;
            steps.remark(format!("the widest atom that divides the contiguous extent, {extent}, has {run} elements ({bytes} bytes) there"));
            Some(Ok(()))
        }
        ("tile_to_mma_shape", Some(_)) => {
            let order = value(2).and_then(|order| order.to_tuple().ok());
            Some(mma_shape(
                steps,
                &layout(0)?,
                &value(1)?.to_tuple().ok()?,
                order,
            ))
        }
        ("create_tma_multicast_mask", _) => {
            let mask = result?.to_int().ok()?;
            steps.remark(format!(
                "a bit for each of the CTAs of rank {}",
                lane_ranges(mask as u128)
            ));
            Some(Ok(()))
        }
        _ => {
            let atom = mma_atom(call.children().next()?)?;
            if let Some(operand) = name.strip_prefix("partition_shape_") {
                let (extents, group) = (tuple(atom.extents(operand.parse().ok()?)), atom.group());
                steps.remark(format!(
                    "one instruction of a {group} takes {extents} of {operand}"
                ));
                steps.remark("the result is (one thread's or CTA's part of that, repeats down, repeats across)");
                return Some(Ok(()));
            }
            let operand: Operand = name.strip_prefix("make_fragment_")?.parse().ok()?;
            let element = match operand {
                _ if atom.place(operand) != Place::TensorMemory => return None,
                Operand::A => atom.elements[0],
                Operand::C => atom.elements[2],
                _ => atom.scaling?.element,
            };
            Some(placement(steps, &fragment()?, element))
        }
    };
    known().unwrap_or(Ok(()))
}

fn mma_atom(operand: Node<'_>) -> Option<DynMmaAtom> {
    match (operand.text().parse(), operand.evaluate()) {
        (Ok(Atom::Mma(atom)), _) | (_, Ok(Answer::Atom(Atom::Mma(atom)))) => Some(atom),
        _ => None,
    }
}

/// Each mode of `layout` as steps along lanes and columns, and all that it takes.
fn placement(steps: &mut Steps, layout: &DynLayout, element: ElementType) -> Outcome<()> {
    let (leaves, per_column) = (layout.unswizzled(), 32 / element.storage_bits().min(32));
    for leaf in 0..leaves.shape().leaf_count() {
        let (extent, stride) = (leaves.shape().leaf(leaf), leaves.stride().leaf(leaf));
        let step = match TmemAddress::of(stride, element).map(|step| (step.lane(), step.column())) {
            _ if extent == 1 => continue,
            _ if stride == 0 => "stays on one element".to_owned(),
            Ok((0, 0)) => format!("steps within a column, which has {per_column} elements"),
            Ok((0, columns)) => format!("steps along the columns by {columns}"),
            Ok((lanes, 0)) => format!("steps down the lanes by {lanes}"),
            Ok((lanes, columns)) => {
                format!("steps down the lanes by {lanes} and along the columns by {columns}")
            }
            Err(_) => "leaves tensor memory".to_owned(),
        };
        steps.remark(format!("{extent}:{stride} {step}"));
    }
    steps.within(
        format!("what it takes of tensor memory, as {element}"),
        |_| {
            let Footprint { lanes, columns } = Footprint::of(layout, element)?;
            let allocation = hardware::tmem_alloc_columns(&[columns])?;
            Ok(format!(
                "lanes {} of {columns} columns, in an allocation of {allocation}",
                lane_ranges(lanes)
            ))
        },
    )?;
    Ok(())
}

fn address(steps: &mut Steps, offset: i64, element: ElementType) -> Outcome<()> {
    let address = steps.add(
        format!("offset {offset} of {element}"),
        TmemAddress::of(offset, element),
    )?;
    let warp = address.lane() / WARP_LANES;
    steps.remark(format!(
        "an address is lane·65536 + column; warps {warp} modulo 4 reach this one"
    ));
    Ok(())
}

fn mma_shape(
    steps: &mut Steps,
    atom: &DynLayout,
    shape: &IntTuple,
    order: Option<IntTuple>,
) -> Outcome<()> {
    let instruction = [shape.mode(0).mode(0).size()?, shape.mode(0).mode(1).size()?];
    let extent =
        |mode: usize| Ok(shape.mode(mode).size()? * instruction.get(mode - 1).unwrap_or(&1));
    let whole = IntTuple::flat(
        &(1..shape.rank())
            .map(extent)
            .collect::<Outcome<Vec<i64>>>()?,
    )?;
    let tile = match order {
        Some(order) => steps.add(
            format!("tile_to_shape({atom}, {whole}, {order})"),
            atom.tile_to_shape_ordered(&whole, &order),
        ),
        None => steps.add(
            format!("tile_to_shape({atom}, {whole})"),
            atom.tile_to_shape(&whole),
        ),
    }?;
    let tiler = Tiler::shape(&IntTuple::flat(&instruction)?)?;
    steps.add(
        format!("tiled_divide({tile}, {tiler})"),
        tile.tiled_divide(&tiler),
    )?;
    Ok(())
}
