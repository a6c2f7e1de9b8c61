//! The grid of a layout's offsets.

use cute_types_core::hardware::{BankConflicts, ElementType};
use cute_types_core::{DynLayout, DynSwizzle, Tiler};

use super::{MAX_CELLS, too_large};
use crate::picture::{Cell, Content, Panel, Picture, colour};
use crate::refusal::Refusal;
use crate::text::tuple;

/// The most coordinates of the modes after the second, each of which takes a grid.
const MAX_PAGES: i64 = 256;

const BANKS: i128 = 32;
const BANK_BITS: i128 = 32;

pub enum Colouring {
    Offset,
    Tile(Tiler),
    Bank(ElementType),
}

pub fn draw(layout: &DynLayout, colouring: &Colouring) -> Result<Picture, Refusal> {
    let grid = Grid::of(layout);
    for (count, what, limit) in [
        (layout.size(), "elements", MAX_CELLS),
        (grid.pages, "grids", MAX_PAGES),
    ] {
        if count > limit {
            let help = format!("draw a part: composition({layout}, {})", corner(layout));
            return Err(too_large(layout, format!("{count} {what}"), limit, &help));
        }
    }
    let painter = Painter::new(layout, colouring)?;
    let mut panels = Vec::new();
    for page in 0..grid.pages {
        for (stage, layout) in stages(layout)? {
            let remarks = [grid.page_name(page), stage, painter.remark(&layout)];
            let remarks: Vec<String> = remarks.into_iter().flatten().collect();
            let cell = |row, column| painter.cell(&layout, grid.index(row, column, page));
            let row = |row| (0..grid.columns).map(|column| cell(row, column)).collect();
            panels.push(Panel {
                title: (!remarks.is_empty()).then(|| remarks.join(", ")),
                rows: (0..grid.rows).map(row).collect(),
                block: grid.block(colouring),
            });
        }
    }
    Ok(Picture {
        title: layout.to_string(),
        legend: painter.legend(),
        panels,
    })
}

/// The layout before and after its swizzle, if that moves anything.
fn stages(layout: &DynLayout) -> Result<Vec<(Option<String>, DynLayout)>, Refusal> {
    let Some(swizzle) = moving_swizzle(layout) else {
        return Ok(vec![(None, *layout)]);
    };
    Ok(vec![
        (
            Some("before the swizzle".to_owned()),
            before_swizzle(layout)?,
        ),
        (Some(format!("after {swizzle}")), *layout),
    ])
}

fn moving_swizzle(layout: &DynLayout) -> Option<DynSwizzle> {
    layout.swizzle().filter(|swizzle| swizzle.bits() > 0)
}

/// Only a swizzled layout has an offset, so this keeps a swizzle that moves nothing.
fn before_swizzle(layout: &DynLayout) -> Result<DynLayout, Refusal> {
    let still = DynSwizzle::new(0, 0, 0)?;
    Ok(layout.unswizzled().swizzled(still, layout.offset())?)
}

/// A tiler for the first few rows and columns, which ends where no mode is cut unevenly.
fn corner(layout: &DynLayout) -> String {
    const SIDE: i64 = 32;
    tuple((0..layout.rank().min(2)).map(|mode| {
        let shape = layout.shape().mode(mode);
        (0..shape.leaf_count()).fold(1, |taken, leaf| taken * shape.leaf(leaf).min(SIDE / taken))
    }))
}

/// Where the indices of a layout go. A single mode runs across.
struct Grid<'a> {
    layout: &'a DynLayout,
    rows: i64,
    columns: i64,
    pages: i64,
}

impl<'a> Grid<'a> {
    fn of(layout: &'a DynLayout) -> Self {
        let (rows, columns) = match layout.rank() {
            1 => (1, layout.size()),
            _ => (layout.mode(0).size(), layout.mode(1).size()),
        };
        let pages = layout.size() / rows / columns;
        Self {
            layout,
            rows,
            columns,
            pages,
        }
    }

    fn index(&self, row: i64, column: i64, page: i64) -> i64 {
        row + self.rows * (column + self.columns * page)
    }

    /// The slice that a page shows, such as `(_,_,1)`.
    fn page_name(&self, mut page: i64) -> Option<String> {
        let coordinate = (0..self.layout.rank()).map(|mode| {
            if mode < 2 {
                return "_".to_owned();
            }
            let extent = self.layout.mode(mode).size();
            let index = page % extent;
            page /= extent;
            index.to_string()
        });
        (self.layout.rank() > 2).then(|| tuple(coordinate))
    }

    /// The tile, where it is a plain rectangle; otherwise the inner part of each nested mode.
    fn block(&self, colouring: &Colouring) -> [usize; 2] {
        let rank = self.layout.rank();
        let extent = |mode: usize| {
            let part = self.layout.mode(mode);
            let extent = match colouring {
                Colouring::Tile(tiler) => match tiler.as_tuple() {
                    Some(tile) if tile.is_tuple() || rank == 1 => (mode < tile.rank())
                        .then(|| tile.mode(mode))
                        .filter(|extent| !extent.is_tuple() && extent.is_known())
                        .map_or(part.size(), |extent| extent.leaf(0)),
                    _ => part.size(),
                },
                _ => part.mode(0).size(),
            };
            extent as usize
        };
        match rank {
            1 if matches!(colouring, Colouring::Offset) => [1, self.layout.mode(0).size() as usize],
            1 => [1, extent(0)],
            _ => [extent(0), extent(1)],
        }
    }
}

/// A [`Colouring`] with what it needs to know of the layout.
enum Painter {
    Magnitude {
        reach: i64,
    },
    Chunk(DynSwizzle),
    Coordinate,
    Tile {
        tiler: Tiler,
        tile_of_index: Vec<usize>,
    },
    Bank(ElementType),
}

impl Painter {
    fn new(layout: &DynLayout, colouring: &Colouring) -> Result<Self, Refusal> {
        if layout.stride().has_basis() && matches!(colouring, Colouring::Offset) {
            return Ok(Self::Coordinate);
        }
        layout.check_offsets()?;
        Ok(match (colouring, moving_swizzle(layout)) {
            (Colouring::Bank(element), _) => Self::Bank(*element),
            (Colouring::Tile(tiler), _) => Self::Tile {
                tiler: *tiler,
                tile_of_index: super::tiles::of(layout, tiler)?,
            },
            (Colouring::Offset, Some(swizzle)) => Self::Chunk(swizzle),
            (Colouring::Offset, None) => {
                let offsets = (0..layout.size()).filter_map(|index| layout.get(index));
                Self::Magnitude {
                    reach: offsets.map(i64::abs).max().unwrap_or(0),
                }
            }
        })
    }

    fn legend(&self) -> String {
        match self {
            Self::Magnitude { .. } => "the offset of each coordinate".to_owned(),
            Self::Coordinate => {
                "the coordinate that each maps to, coloured by its first entry".to_owned()
            }
            Self::Chunk(_) => "offsets, coloured by the bits that the swizzle changes".to_owned(),
            Self::Tile { tiler, .. } => {
                format!("offsets, and the tile (t) of {tiler} that holds each")
            }
            Self::Bank(element) => {
                format!(
                    "offsets of {element}, and the bank (b) of each; conflicts count a row as a thread"
                )
            }
        }
    }

    fn remark(&self, layout: &DynLayout) -> Option<String> {
        let Self::Bank(element) = self else {
            return None;
        };
        // One count covers all pages, and a single mode is not drawn as rows.
        let conflicts = BankConflicts::of(layout, *element)
            .ok()
            .filter(|_| layout.rank() == 2)?;
        Some(match conflicts.ways() {
            1 => "no bank conflict".to_owned(),
            ways => format!("{ways}-way bank conflicts"),
        })
    }

    fn cell(&self, layout: &DynLayout, index: i64) -> Cell {
        let Some(offset) = layout.get(index) else {
            let image = layout
                .coordinate(&index.into())
                .expect("the grid has the layout's size");
            return Cell {
                content: Content::Coordinate {
                    coordinate: image.to_string(),
                },
                colour: colour::category(image.leaf(0).unsigned_abs() as usize),
            };
        };
        let (content, colour) = match self {
            Self::Coordinate => unreachable!("a layout with basis strides has no offset"),
            Self::Magnitude { reach } => (
                Content::Offset { offset },
                colour::magnitude(offset, *reach),
            ),
            Self::Chunk(swizzle) => {
                let lowest = swizzle.base() + (-swizzle.shift()).max(0);
                let chunk = (offset >> lowest) & ((1 << swizzle.bits()) - 1);
                (Content::Offset { offset }, colour::category(chunk as usize))
            }
            Self::Tile { tile_of_index, .. } => {
                let tile = tile_of_index[index as usize];
                (Content::InTile { offset, tile }, colour::category(tile))
            }
            Self::Bank(element) => {
                let bit = i128::from(offset) * i128::from(element.storage_bits());
                let bank = bit.div_euclid(BANK_BITS).rem_euclid(BANKS) as usize;
                (
                    Content::InBank { offset, bank },
                    colour::wheel(bank, BANKS as usize),
                )
            }
        };
        Cell { content, colour }
    }
}
