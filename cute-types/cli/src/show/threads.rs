//! The grid of the thread and value that hold each element of a tile.

use std::collections::BTreeMap;

use cute_types_core::hardware::ElementType;
use cute_types_core::tiling::{
    Access, DynCopyAtom, DynMmaAtom, DynTiledCopy, DynTiledMma, Operand, Side,
};
use cute_types_core::{DynLayout, ErrorKind};

use super::{MAX_CELLS, too_large};
use crate::picture::{Cell, Content, Panel, Picture, colour};
use crate::refusal::Refusal;
use crate::text::tuple;

/// The most pairs of a thread and a value that are visited. Threads with equal values count once.
const MAX_PAIRS: i64 = 1 << 20;

const SIDES: [Side; 2] = [Side::Source, Side::Destination];

pub fn of_layout(layout: &DynLayout, extents: [i64; 2]) -> Result<Picture, Refusal> {
    let panel = Tile::column_major(extents).panel(None, layout, None)?;
    Ok(picture(
        format!("{layout} over {}", tuple(extents)),
        vec![panel],
    ))
}

pub fn of_mma_atom(atom: &DynMmaAtom, operands: &[Operand]) -> Result<Picture, Refusal> {
    let panels = operands.iter().filter_map(|&operand| {
        let tile = Tile::column_major(atom.extents(operand));
        Some(tile.panel(
            Some(operand_title(operand)),
            atom.layout(operand)?,
            Some(&atom.thread_ids),
        ))
    });
    Ok(picture(
        atom.name.to_string(),
        panels.collect::<Result<_, _>>()?,
    ))
}

pub fn of_tiled_mma(
    mma: &DynTiledMma,
    arrangement: &str,
    operands: &[Operand],
) -> Result<Picture, Refusal> {
    let atom = mma.atom();
    let panels = operands.iter().map(|&operand| {
        let tile = Tile {
            block: atom.extents(operand),
            ..Tile::column_major(operand.axes().map(|axis| mma.tile()[axis]))
        };
        tile.panel(Some(operand_title(operand)), &mma.layout_tv(operand)?, None)
    });
    let title = format!("{}, {arrangement}, tile {}", atom.name, tuple(mma.tile()));
    Ok(picture(title, panels.collect::<Result<_, _>>()?))
}

fn operand_title(operand: Operand) -> String {
    let axes = operand.axes().map(|axis| ["M", "N", "K"][axis]);
    format!("{} {}", operand.name(), tuple(axes))
}

/// An atom has no tile of its own, so a row is what one address reaches.
pub fn of_copy_atom(atom: &DynCopyAtom, element: Option<ElementType>) -> Result<Picture, Refusal> {
    let runs = [run_bits(&atom.source)?, run_bits(&atom.destination)?];
    let (shortest, longest) = (runs[0].min(runs[1]), runs[0].max(runs[1]));
    let (sides, row_bits, usual_bits) = match atom.access {
        // The source of a block load is one address for the whole block.
        Access::Block {
            shape,
            element_bits,
        } => (
            &SIDES[1..],
            shape[1] * element_bits,
            element_bits.min(runs[1]),
        ),
        // On the side of tensor memory, every thread has the address of the whole.
        Access::TmemLoad { lanes, .. } => (&SIDES[1..], runs[0] / lanes, 32),
        Access::TmemStore { lanes, .. } => (&SIDES[..1], runs[1] / lanes, 32),
        Access::TmemCopy { .. } => {
            let message = format!(
                "no thread holds a value of {}, so it has no picture\nhelp: `cute atoms` prints its layouts",
                atom.name
            );
            return Err(Refusal::new(ErrorKind::Tiling, message));
        }
        _ => (&SIDES[..], longest, shortest.min(16)),
    };
    let bits = element.map_or(usual_bits, ElementType::storage_bits);
    let columns = (row_bits / bits).max(1);
    let panels = sides.iter().map(|&side| {
        let run = runs[side as usize];
        if run % bits != 0 {
            let message = format!(
                "{} keeps only {run} bits together, and an element has {bits}",
                atom.name
            );
            return Err(Refusal::new(ErrorKind::Element, message));
        }
        let layout = atom.layout(side).upcast(bits)?;
        let rows = (layout.cosize()? + columns - 1) / columns;
        let tile = Tile {
            is_row_major: true,
            ..Tile::column_major([rows, columns])
        };
        tile.panel(
            Some(side.name().to_owned()),
            &layout,
            Some(&atom.thread_ids),
        )
    });
    let title = format!("{}, in values of {bits} bits", atom.name);
    Ok(picture(title, panels.collect::<Result<_, _>>()?))
}

/// How many bits in a row a thread's values begin with.
fn run_bits(layout: &DynLayout) -> Result<i64, Refusal> {
    Ok(layout.mode(1).coalesce()?.shape().leaf(0))
}

pub fn of_tiled_copy(copy: &DynTiledCopy, title: String) -> Result<Picture, Refusal> {
    let rows = copy.tiler().mode(0).size()?;
    let tile = Tile::column_major([rows, copy.tiler().size()? / rows]);
    let panel = |name: &str, side| tile.panel(Some(name.to_owned()), copy.layout_tv(side), None);
    let panels = if copy.layout_tv(Side::Source) == copy.layout_tv(Side::Destination) {
        vec![panel("source and destination", Side::Source)?]
    } else {
        SIDES
            .into_iter()
            .map(|side| panel(side.name(), side))
            .collect::<Result<_, _>>()?
    };
    Ok(picture(title, panels))
}

fn picture(title: String, panels: Vec<Panel>) -> Picture {
    let mut cells = panels.iter().flat_map(|panel| &panel.rows).flatten();
    let legend = if cells.any(|cell| matches!(cell.content, Content::Held { holders: 2.., .. })) {
        "the lowest thread (T) of those that hold each element, and its value (V)"
    } else {
        "the thread (T) and value (V) that hold each element"
    };
    Picture {
        title,
        legend: legend.to_owned(),
        panels,
    }
}

/// What a thread-value layout indexes.
struct Tile {
    extents: [i64; 2],
    is_row_major: bool,
    /// The extents between heavier lines.
    block: [i64; 2],
}

impl Tile {
    fn column_major(extents: [i64; 2]) -> Self {
        Self {
            extents,
            is_row_major: false,
            block: extents,
        }
    }

    /// `ids` numbers the threads, where they do not simply count up.
    fn panel(
        &self,
        title: Option<String>,
        layout: &DynLayout,
        ids: Option<&DynLayout>,
    ) -> Result<Panel, Refusal> {
        let [rows, columns] = self.extents;
        let size = i128::from(rows) * i128::from(columns);
        if size > MAX_CELLS.into() {
            let what = format!("a tile of {}", tuple(self.extents));
            let help = "draw a smaller tile, or fewer threads";
            return Err(too_large(what, format!("{size} elements"), MAX_CELLS, help));
        }
        let holders = holders(layout, self.extents, ids)?;
        let cell = |row, column| {
            let index = if self.is_row_major {
                row * columns + column
            } else {
                row + rows * column
            };
            let content = holders[index as usize].clone();
            let colour = match content {
                Content::Held { thread, .. } => colour::category(thread),
                _ => colour::WHITE,
            };
            Cell { content, colour }
        };
        let row = |row| (0..columns).map(|column| cell(row, column)).collect();
        Ok(Panel {
            title,
            rows: (0..rows).map(row).collect(),
            block: self.block.map(|extent| extent as usize),
        })
    }
}

/// Inverts `layout`, whose first mode counts threads and whose others count values.
fn holders(
    layout: &DynLayout,
    extents: [i64; 2],
    ids: Option<&DynLayout>,
) -> Result<Vec<Content>, Refusal> {
    let thread_offsets = layout.unswizzled().mode(0);
    let (threads, values) = (thread_offsets.size(), layout.size() / thread_offsets.size());
    if threads > MAX_CELLS || thread_offsets.filter_zeros()?.size() * values > MAX_PAIRS {
        let message = format!(
            "cannot draw {layout}\nit has {threads} threads of {values} values, and the limits are \
             {MAX_CELLS} threads and {MAX_PAIRS} values in all"
        );
        return Err(Refusal::new(ErrorKind::Range, message));
    }
    let mut alike: BTreeMap<Option<i64>, (i64, usize)> = BTreeMap::new();
    for thread in 0..threads {
        alike
            .entry(thread_offsets.get(thread))
            .or_insert((thread, 0))
            .1 += 1;
    }
    let mut alike: Vec<(i64, usize)> = alike.into_values().collect();
    alike.sort_unstable();

    let mut cells = vec![Content::Unheld {}; (extents[0] * extents[1]) as usize];
    for (first, count) in alike {
        let thread = ids.and_then(|ids| ids.get(first)).unwrap_or(first) as usize;
        for value in 0..values {
            let index = layout
                .get(first + threads * value)
                .expect("both are in range");
            match usize::try_from(index)
                .ok()
                .and_then(|index| cells.get_mut(index))
            {
                Some(Content::Held { holders, .. }) => *holders += count,
                Some(cell) => {
                    *cell = Content::Held {
                        thread,
                        value: value as usize,
                        holders: count,
                    }
                }
                None => {
                    let message = format!(
                        "{layout} leaves the tile {}\nvalue {value} of thread {thread} has index {index}, \
                         and the tile has the indices 0 to {}",
                        tuple(extents),
                        cells.len() - 1
                    );
                    return Err(Refusal::new(ErrorKind::Range, message));
                }
            }
        }
    }
    Ok(cells)
}
