//! Tensor memory, with its lanes down and its columns across.

use cute_types_core::hardware::{ElementType, TmemAddress};
use cute_types_core::notation::Kind;
use cute_types_core::tiling::{DynMmaAtom, DynTiledCopy, DynTiledMma, Operand, Place, Side};
use cute_types_core::{DynLayout, IntTuple, Tiler};

use crate::operand;
use crate::picture::{Cell, Content, Panel, Picture, colour};
use crate::refusal::Refusal;
use crate::tensor_memory::{Placed, WARP_LANES};

const LEGEND: &str =
    "tensor memory by lane and column: the first element of each cell, and its tile (t)";

pub fn of_layout(layout: &DynLayout, element: ElementType) -> Result<Picture, Refusal> {
    Ok(Picture {
        title: format!("{layout} of {element}"),
        legend: LEGEND.to_owned(),
        panels: vec![panel(None, layout, element)?],
    })
}

/// What one instruction finds in the tensor memory of one CTA.
pub fn of_mma_atom(atom: &DynMmaAtom) -> Result<Picture, Refusal> {
    let alone = DynTiledMma::new(atom, &DynLayout::flat(&[1], &[0])?, &Tiler::KEEP)?;
    let operands = [
        (Operand::A, atom.elements[0]),
        (Operand::C, atom.elements[2]),
    ];
    let placed = operands
        .into_iter()
        .filter(|(operand, _)| atom.place(*operand) == Place::TensorMemory);
    let panels = placed.map(|(operand, element)| {
        let shape = alone.partition_shape(operand, &IntTuple::flat(&atom.extents(operand))?)?;
        let title = format!("{} of {element}", operand.name());
        panel(Some(title), &atom.tmem_fragment(operand, &shape)?, element)
    });
    Ok(Picture {
        title: atom.name.to_string(),
        legend: LEGEND.to_owned(),
        panels: panels.collect::<Result<_, _>>()?,
    })
}

/// The thread and the register of each cell, if `call` tiles a load or a store over tensor memory.
pub fn of_copy(copy: &DynTiledCopy, call: &str) -> Option<Result<Picture, Refusal>> {
    let tree = operand::parse(call).ok()?;
    let Kind::Hardware(maker) = tree.root().kind() else {
        return None;
    };
    let mut operands = tree.root().children().skip(1);
    let (tile, element) = (
        operands.next()?.layout().ok()?,
        operands.next()?.text().parse().ok()?,
    );
    match maker.name() {
        "make_tmem_copy" => Some(holders(copy, &tile, element, call.trim())),
        "make_utccp_copy" => Some(of_layout(&tile, element)),
        _ => None,
    }
}

fn holders(
    copy: &DynTiledCopy,
    tile: &DynLayout,
    element: ElementType,
    title: &str,
) -> Result<Picture, Refusal> {
    let mut panel = panel(None, tile, element)?;
    // On the side of tensor memory, the threads of a warp all name the same cells.
    let is_load = !copy.layout_tv(Side::Source).mode(0).is_injective()?;
    let registers = if is_load {
        Side::Destination
    } else {
        Side::Source
    };
    for thread in 0..copy.threads() as usize {
        let (part, start) = copy.partition(registers, tile, thread as u32)?;
        // The lowest value of a cell is written last.
        for (value, offset) in (0..part.size())
            .rev()
            .filter_map(|value| Some((value, part.get(value)?)))
        {
            let address = TmemAddress::of(start + offset, element)?;
            let row = panel.rows.get_mut(address.lane() as usize);
            if let Some(cell) = row.and_then(|row| row.get_mut(address.column() as usize)) {
                cell.content = Content::Held {
                    thread,
                    value: value as usize,
                    holders: 1,
                };
                cell.colour = colour::category(thread);
            }
        }
    }
    Ok(Picture {
        title: title.to_owned(),
        legend: "tensor memory by lane and column: the thread (T) and first value (V) of each cell"
            .to_owned(),
        panels: vec![panel],
    })
}

fn panel(
    title: Option<String>,
    layout: &DynLayout,
    element: ElementType,
) -> Result<Panel, Refusal> {
    let placed = Placed::new(layout, element)?;
    let lanes = (u128::BITS - placed.footprint.lanes.leading_zeros()) as usize;
    let columns = placed.footprint.columns as usize;
    let idle = Cell {
        content: Content::Unheld {},
        colour: colour::WHITE,
    };
    let mut rows = vec![vec![idle; columns]; lanes];
    for (index, address) in placed.elements() {
        let cell = &mut rows[address.lane() as usize][address.column() as usize];
        if let Content::InTensorMemory { elements, .. } = &mut cell.content {
            *elements += 1;
            continue;
        }
        let (coordinate, tile) = placed.locate(index);
        *cell = Cell {
            content: Content::InTensorMemory {
                coordinate,
                tile,
                elements: 1,
            },
            colour: colour::category(tile.unwrap_or((address.lane() / WARP_LANES) as usize)),
        };
    }
    Ok(Panel {
        title,
        rows,
        block: [WARP_LANES as usize, columns],
    })
}
