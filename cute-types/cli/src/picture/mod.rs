//! Grids of labelled, coloured cells, and how they are drawn.

pub mod colour;
mod svg;
mod terminal;

use anstyle::RgbColor;
use serde::Serialize;

/// Grids under one heading.
#[derive(Serialize)]
pub struct Picture {
    pub title: String,
    /// Says what the labels and the colours mean.
    pub legend: String,
    pub panels: Vec<Panel>,
}

/// One grid. It has at least one cell, and its rows are equally long.
#[derive(Serialize)]
pub struct Panel {
    pub title: Option<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The rows and the columns between heavier lines.
    #[serde(skip)]
    pub block: [usize; 2],
}

#[derive(Clone, Serialize)]
pub struct Cell {
    #[serde(flatten)]
    pub content: Content,
    #[serde(skip)]
    pub colour: RgbColor,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Content {
    Offset {
        offset: i64,
    },
    /// What a layout with basis strides gives.
    Coordinate {
        coordinate: String,
    },
    InTile {
        offset: i64,
        tile: usize,
    },
    InBank {
        offset: i64,
        bank: usize,
    },
    /// The lowest of the threads that hold an element, and its value there.
    Held {
        thread: usize,
        value: usize,
        holders: usize,
    },
    /// The first of the elements in a cell of tensor memory.
    InTensorMemory {
        coordinate: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        tile: Option<usize>,
        elements: usize,
    },
    Unheld {},
}

impl Content {
    /// The label, and the remark that follows it, which may be empty.
    pub fn texts(&self) -> [String; 2] {
        match self {
            Self::Offset { offset } => [offset.to_string(), String::new()],
            Self::Coordinate { coordinate } => [coordinate.clone(), String::new()],
            Self::InTile { offset, tile } => [offset.to_string(), format!("t{tile}")],
            Self::InBank { offset, bank } => [offset.to_string(), format!("b{bank}")],
            Self::Held { thread, value, .. } => [format!("T{thread}"), format!("V{value}")],
            Self::InTensorMemory {
                coordinate, tile, ..
            } => [
                coordinate.clone(),
                tile.map_or(String::new(), |tile| format!("t{tile}")),
            ],
            Self::Unheld {} => [".".to_owned(), String::new()],
        }
    }
}

impl Panel {
    fn columns(&self) -> usize {
        self.rows[0].len()
    }

    /// The characters in the longest label and in the longest remark.
    fn text_widths(&self) -> [usize; 2] {
        let texts = self.rows.iter().flatten().map(|cell| cell.content.texts());
        texts.fold(
            [digits(self.columns() - 1), 0],
            |widest, [label, remark]| [widest[0].max(label.len()), widest[1].max(remark.len())],
        )
    }

    /// The characters in the longest row number.
    fn margin(&self) -> usize {
        digits(self.rows.len() - 1)
    }
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}

/// Breaks `items` into shelves of at most `room`, side by side where they fit and stacked where not.
fn shelves<T>(items: Vec<T>, width: impl Fn(&T) -> usize, gap: usize, room: usize) -> Vec<Vec<T>> {
    let mut shelves: Vec<Vec<T>> = Vec::new();
    let mut used = 0;
    for item in items {
        match shelves.last_mut() {
            Some(shelf) if used + gap + width(&item) <= room => {
                used += gap + width(&item);
                shelf.push(item);
            }
            _ => {
                used = width(&item);
                shelves.push(vec![item]);
            }
        }
    }
    shelves
}
