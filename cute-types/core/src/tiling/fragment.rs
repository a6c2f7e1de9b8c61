//! Whether one register fragment can serve two operands.

use super::partition::check_extents;
use super::{DynTiledMma, Operand};
use crate::modes::Modes;
use crate::text::Text;
use crate::{DynLayout, Error, ErrorKind};

/// The most rows that a message lists.
const LISTED_ROWS: usize = 8;

/// An operand of a tiled MMA over a block tile `(M,N,K)`.
#[derive(Clone, Copy)]
pub struct Role<'a> {
    /// The MMA that reads the fragment.
    pub mma: &'a DynTiledMma,
    /// What it reads it as.
    pub operand: Operand,
    /// The block tile.
    pub tile: [i64; 3],
}

/// A role with its `(thread,register)` to index layout.
struct Holding {
    name: &'static str,
    extents: [i64; 2],
    layout: DynLayout,
}

impl Role<'_> {
    const fn holding(&self) -> Result<Holding, Error> {
        tri!(check_extents(self.tile));
        let [rows, columns] = self.operand.axes();
        let extents = [self.tile[rows], self.tile[columns]];
        Ok(Holding {
            name: self.operand.name(),
            extents,
            layout: tri!(self.mma.layout_tv_over(self.operand, extents)),
        })
    }

    /// Refuses unless both roles have the same element in each register of each thread.
    pub const fn check_shared_with(&self, other: &Role<'_>) -> Result<(), Error> {
        let (first, second) = (tri!(self.holding()), tri!(other.holding()));
        let Some(cause) = disagreement(&first, &second) else {
            return Ok(());
        };
        let headline = text![
            "one register fragment cannot be both ",
            first.name,
            " and ",
            second.name
        ];
        let mut help = text!["use a separate fragment for each"];
        if matches!(
            (self.operand, other.operand),
            (Operand::Sfa | Operand::Sfb, Operand::Sfa | Operand::Sfb)
        ) {
            put!(
                &mut help,
                ", or keep the scales in shared memory, where one buffer can serve both"
            );
        }
        Err(Error::new(ErrorKind::Mismatch, &headline, &cause).with_help(&help))
    }
}

const fn disagreement(first: &Holding, second: &Holding) -> Option<Text> {
    let ([rows, columns], [other_rows, other_columns]) = (first.extents, second.extents);
    if rows != other_rows || columns != other_columns {
        return Some(text![
            "the first is (",
            rows,
            ",",
            columns,
            "), and the second is (",
            other_rows,
            ",",
            other_columns,
            ")"
        ]);
    }
    // Both layouts are sums of a thread's part and a register's part, so each is compared alone.
    each!(mode in 0, 2 => {
        let Some(at) = first_difference(&first.layout.mode(mode), &second.layout.mode(mode)) else { continue };
        let (thread, register) = if mode == 0 { (at, 0) } else { (0, at) };
        return Some(text![
            "value ", register, " of thread ", thread, " is ", &first.element(thread, register), " as ", first.name,
            ", but ", &second.element(thread, register), " as ", second.name,
            "\nthat thread needs ", &first.rows(thread), " as ", first.name, ", and ", &second.rows(thread), " as ", second.name
        ]);
    });
    None
}

/// The least index at which two layouts differ, or at which just one of them ends.
const fn first_difference(a: &DynLayout, b: &DynLayout) -> Option<i64> {
    let (a, b) = (Modes::coalesced(a), Modes::coalesced(b));
    let mut index = 1;
    each!(i in 0, if a.len > b.len { a.len } else { b.len } => {
        let (mine, theirs) = (a.at[i], b.at[i]);
        if mine.stride != theirs.stride {
            return Some(index);
        }
        if mine.extent != theirs.extent {
            return Some(index * crate::arithmetic::min(mine.extent, theirs.extent));
        }
        index *= mine.extent;
    });
    None
}

impl Holding {
    const fn element(&self, thread: i64, register: i64) -> Text {
        match (
            self.layout.mode(0).get(thread),
            self.layout.mode(1).get(register),
        ) {
            (Some(start), Some(step)) => {
                text![
                    "element (",
                    (start + step) % self.extents[0],
                    ",",
                    (start + step) / self.extents[0],
                    ")"
                ]
            }
            _ => text!["absent"],
        }
    }

    /// The first rows that `thread` holds, in the order of its registers.
    const fn rows(&self, thread: i64) -> Text {
        let Some(start) = self.layout.mode(0).get(thread) else {
            return text!["no rows"];
        };
        let (values, mut down) = (Modes::coalesced(&self.layout.mode(1)), Modes::new());
        each!(i in 0, values.len => {
            let (mode, height) = (values.at[i], self.extents[0]);
            if mode.stride < height {
                down.push(crate::arithmetic::min(mode.extent, crate::arithmetic::ceil_div(height, mode.stride)), mode.stride);
            }
        });
        let Ok(down) = down.layout() else {
            return text!["other rows"];
        };
        let mut text = text!["rows "];
        each!(i in 0, down.size() => {
            if i as usize == LISTED_ROWS {
                put!(&mut text, ", ...");
                break;
            }
            put!(&mut text, if i == 0 { "" } else { ", " }, (start + down.strided_offset(i)) % self.extents[0]);
        });
        text
    }
}
