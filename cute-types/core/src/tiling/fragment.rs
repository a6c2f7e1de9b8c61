//! Whether one register fragment can serve two operands.

use super::partition::{check_extents, prepend};
use super::{DynTiledMma, Operand};
use crate::algebra::compose::compose;
use crate::algebra::image::span;
use crate::algebra::inverse::left_inverse;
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
        if let Some(view) = reordering(&first, &second) {
            let lead = text![
                "each thread has the same elements in another order, so the registers of ",
                first.name,
                " are ",
                second.name,
                " when viewed as"
            ];
            return Err(Error::new(ErrorKind::Mismatch, &headline, &cause)
                .with_help(&text![&lead, " ", &view]));
        }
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
        let mut cause = text![
            "value ", register, " of thread ", thread, " is ", &first.element(thread, register), " as ", first.name,
            ", but ", &second.element(thread, register), " as ", second.name
        ];
        let (rows, other_rows) = (first.rows(thread), second.rows(thread));
        if first_difference(&first.steps_down(), &second.steps_down()).is_some() || first.first_row(thread) != second.first_row(thread) {
            put!(&mut cause, "\nthat thread needs ", &rows, " as ", first.name, ", and ", &other_rows, " as ", second.name);
        }
        return Some(cause);
    });
    None
}

/// The registers of `first` as the `(value,rows,columns)` of `second`, if each thread has the same
/// elements in both: `left_inverse(first's values) ∘ second's values`.
const fn reordering(first: &Holding, second: &Holding) -> Option<DynLayout> {
    let (held, wanted) = (first.layout.mode(1), second.layout.mode(1));
    if first.extents[0] != second.extents[0]
        || first.extents[1] != second.extents[1]
        || held.size() != wanted.size()
        || first_difference(&first.layout.mode(0), &second.layout.mode(0)).is_some()
    {
        return None;
    }
    let (Ok(registers), Ok(wanted)) = (
        left_inverse(&held),
        prepend(&wanted.mode(0), &wanted.mode(1)),
    ) else {
        return None;
    };
    let Ok(view) = compose(&registers, &wanted) else {
        return None;
    };
    match compose(&held, &view) {
        Ok(seen) if span(&view) < held.size() && first_difference(&seen, &wanted).is_none() => {
            Some(view)
        }
        _ => None,
    }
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

    /// The row of a thread's first value, or -1 if there is no such thread.
    const fn first_row(&self, thread: i64) -> i64 {
        match self.layout.mode(0).get(thread) {
            Some(start) => start % self.extents[0],
            None => -1,
        }
    }

    /// From there to its other rows, in the order of its registers.
    const fn steps_down(&self) -> DynLayout {
        let (values, mut down) = (Modes::coalesced(&self.layout.mode(1)), Modes::new());
        each!(i in 0, values.len => {
            let (mode, height) = (values.at[i], self.extents[0]);
            if mode.stride < height {
                down.push(crate::arithmetic::min(mode.extent, crate::arithmetic::ceil_div(height, mode.stride)), mode.stride);
            }
        });
        match down.layout() {
            Ok(down) => down,
            Err(_) => panic!("these are some of a layout's modes"),
        }
    }

    /// The first rows that `thread` holds.
    const fn rows(&self, thread: i64) -> Text {
        let (start @ 0.., down) = (self.first_row(thread), self.steps_down()) else {
            return text!["no rows"];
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
