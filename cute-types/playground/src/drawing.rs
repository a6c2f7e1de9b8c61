//! A picture of `cute show`, with all that the page tells of each cell.

use cute_types_cli::picture::{self, Content, Panel, colour};
use cute_types_cli::{Refusal, Report, run};
use cute_types_core::internal::Value;
use cute_types_core::notation::evaluate;
use cute_types_core::{DynLayout, DynSwizzle, IntTuple};
use serde::{Deserialize, Serialize};

use crate::Question;

#[derive(Deserialize)]
pub struct Request {
    question: Question,
    /// Present for a picture of offsets.
    overlay: Option<Overlay>,
}

/// What a layout alone does not say.
#[derive(Deserialize)]
struct Overlay {
    element: String,
    /// A layout of threads, an atom or a tiling. Blank makes each row a thread.
    threads: String,
    /// The grid to take if `threads` draws several, such as `A` or `source`.
    role: String,
    colour_by_thread: bool,
}

#[derive(Serialize)]
pub struct Drawing {
    title: String,
    legend: String,
    grids: Vec<Grid>,
}

#[derive(Serialize)]
struct Grid {
    title: Option<String>,
    block: [usize; 2],
    /// The coordinate of each row and of each column in its own mode, and of the grid in the others.
    rows: Vec<String>,
    columns: Vec<String>,
    page: Vec<String>,
    /// Row by row.
    cells: Vec<Cell>,
}

#[derive(Serialize)]
struct Cell {
    label: String,
    remark: String,
    colour: [u8; 3],
    facts: String,
}

impl Request {
    pub fn draw(mut self) -> Result<Drawing, Refusal> {
        let value = evaluate(&self.question.operand)
            .ok()
            .and_then(|answer| answer.to_value());
        let part = value.and_then(moved_part);
        if let Some(part) = part {
            self.question.operand = part.to_string();
        }
        let layout = part.or_else(|| value?.to_layout().ok());
        let report = self.question.ask("show")?;
        let picture = drawn(&report);
        let mut drawing = Drawing {
            title: value
                .filter(|_| part.is_some())
                .map_or(picture.title.clone(), |pair| pair.to_string()),
            legend: picture.legend.clone(),
            grids: picture.panels.iter().map(Grid::new).collect(),
        };
        if let (Some(overlay), Some(layout), false) = (
            &self.overlay,
            layout,
            self.has_option("tv") || self.has_option("tmem"),
        ) {
            drawing.name_coordinates(&layout);
            if layout.check_offsets().is_ok() && !self.has_option("banks") {
                drawing.add_banks(&self.question.operand, &overlay.element)?;
            }
            drawing.add_threads(overlay)?;
        }
        Ok(drawing)
    }

    fn has_option(&self, name: &str) -> bool {
        self.question
            .options
            .get(name)
            .is_some_and(|value| !value.trim().is_empty())
    }
}

/// A `(layout,offset)` as one layout. Only a swizzled layout has an offset, so it gets a swizzle that
/// moves nothing.
fn moved_part(value: Value) -> Option<DynLayout> {
    match value {
        Value::Sliced(layout, offset) if offset == IntTuple::int(0) => Some(layout),
        Value::Sliced(layout, offset) if !offset.is_tuple() => layout
            .swizzled(DynSwizzle::new(0, 0, 0).ok()?, offset.leaf(0))
            .ok(),
        _ => None,
    }
}

fn drawn(report: &Report) -> &picture::Picture {
    report.picture().expect("`show` draws")
}

impl Drawing {
    fn name_coordinates(&mut self, layout: &DynLayout) {
        let natural = |mode: usize, index: usize| {
            let coordinate = layout
                .shape()
                .mode(mode)
                .idx2crd(&IntTuple::int(index as i64));
            coordinate.map_or(index.to_string(), |coordinate| coordinate.to_string())
        };
        let along = |mode, count| {
            (0..count)
                .map(|index| natural(mode, index))
                .collect::<Vec<_>>()
        };
        let (rows, columns) = (self.grids[0].rows.len(), self.grids[0].columns.len());
        let (row_names, column_names) = match layout.rank() {
            1 => (vec![String::new()], along(0, columns)),
            _ => (along(0, rows), along(1, columns)),
        };
        // A swizzled layout has each page twice.
        let grids_of_a_page = self.grids.len() * rows * columns / layout.size() as usize;
        for (index, grid) in self.grids.iter_mut().enumerate() {
            let mut page = index / grids_of_a_page;
            for mode in 2..layout.rank() {
                let extent = layout.mode(mode).size() as usize;
                grid.page.push(natural(mode, page % extent));
                page /= extent;
            }
            (grid.rows, grid.columns) = (row_names.clone(), column_names.clone());
        }
    }

    fn add_banks(&mut self, layout: &str, element: &str) -> Result<(), Refusal> {
        // Its pointer may be for another element, which need not keep the offsets from being drawn.
        let plain = run("eval", layout, &[])?.to_string();
        let banks = run("show", &plain, &[("banks", element)])?;
        let banks = drawn(&banks)
            .panels
            .iter()
            .flat_map(|panel| panel.rows.iter().flatten());
        for (cell, banked) in self
            .grids
            .iter_mut()
            .flat_map(|grid| &mut grid.cells)
            .zip(banks)
        {
            if let Content::InBank { bank, .. } = banked.content {
                cell.facts += &format!(", bank {bank}");
            }
        }
        Ok(())
    }

    /// The threads repeat over the layout, as `local_partition` and the tilings repeat them.
    fn add_threads(&mut self, overlay: &Overlay) -> Result<(), Refusal> {
        let is_given = !overlay.threads.trim().is_empty();
        let threads = is_given
            .then(|| run("show", &overlay.threads, &[]))
            .transpose()?;
        let owners = threads.as_ref().and_then(|threads| {
            let panels = &drawn(threads).panels;
            let has_role = |panel: &&Panel| {
                panel
                    .title
                    .iter()
                    .flat_map(|title| title.split(' '))
                    .any(|word| word == overlay.role)
            };
            panels.iter().find(has_role).or(panels.last())
        });
        for grid in &mut self.grids {
            let (rows, columns) = (grid.rows.len(), grid.columns.len());
            for (index, cell) in grid.cells.iter_mut().enumerate() {
                let (row, column) = (index / columns, index % columns);
                let thread = match owners {
                    // Threads of one mode count through the layout.
                    Some(owners) if owners.rows.len() == 1 => owner(owners, 0, row + rows * column),
                    Some(owners) => owner(owners, row, column),
                    None => Some(row),
                };
                let Some(thread) = thread else { continue };
                cell.facts += &format!(", thread {thread}");
                if overlay.colour_by_thread {
                    let colour = colour::category(thread);
                    (cell.remark, cell.colour) =
                        (format!("T{thread}"), [colour.0, colour.1, colour.2]);
                }
            }
        }
        if overlay.colour_by_thread {
            self.legend = "offsets, and the thread (T) that owns each".to_owned();
        }
        Ok(())
    }
}

fn owner(owners: &Panel, row: usize, column: usize) -> Option<usize> {
    let row = &owners.rows[row % owners.rows.len()];
    match row[column % row.len()].content {
        Content::Held { thread, .. } => Some(thread),
        Content::Offset { offset } => offset.try_into().ok(),
        _ => None,
    }
}

impl Grid {
    fn new(panel: &Panel) -> Self {
        let numbers = |count: usize| (0..count).map(|index| index.to_string()).collect();
        Self {
            title: panel.title.clone(),
            block: panel.block,
            rows: numbers(panel.rows.len()),
            columns: numbers(panel.rows[0].len()),
            page: Vec::new(),
            cells: panel.rows.iter().flatten().map(Cell::new).collect(),
        }
    }
}

impl Cell {
    fn new(cell: &picture::Cell) -> Self {
        let [label, remark] = cell.content.texts();
        let facts = match &cell.content {
            Content::Offset { offset } => format!("offset {offset}"),
            Content::Coordinate { coordinate } => format!("maps to {coordinate}"),
            Content::InTile { offset, tile } => format!("offset {offset}, tile {tile}"),
            Content::InBank { offset, bank } => format!("offset {offset}, bank {bank}"),
            Content::Held {
                thread,
                value,
                holders: 1,
            } => format!("thread {thread}, value {value}"),
            Content::Held {
                thread,
                value,
                holders,
            } => format!("thread {thread}, value {value}, holders {holders}"),
            Content::InTensorMemory {
                coordinate,
                tile,
                elements,
            } => {
                let tile = tile.map_or(String::new(), |tile| format!(", tile {tile}"));
                format!("element {coordinate}{tile}, elements {elements}")
            }
            Content::Unheld {} => "nothing".to_owned(),
        };
        let colour = [cell.colour.0, cell.colour.1, cell.colour.2];
        Self {
            label,
            remark,
            colour,
            facts,
        }
    }
}
