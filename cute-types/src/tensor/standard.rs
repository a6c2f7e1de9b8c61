//! Printing and comparing tensors.

use core::fmt::{self, Write};

use super::{Readable, Tensor};
use crate::IsLayout;
use crate::layout::extent_of;

/// Tensors are equal if their modes have the same sizes and [`get`](Tensor::get) gives the same at each
/// index. Their storages, strides and nesting do not count.
impl<A: Readable, L: IsLayout, B: Readable, M: IsLayout> PartialEq<Tensor<B, M>> for Tensor<A, L>
where
    A::Item: PartialEq<B::Item>,
{
    fn eq(&self, other: &Tensor<B, M>) -> bool {
        let same_size = |mode| extent_of(self.layout(), mode) == extent_of(other.layout(), mode);
        L::RANK == M::RANK
            && (0..L::RANK).map(Some).all(same_size)
            && (0..self.size()).all(|index| match (self.get(index), other.get(index)) {
                (Some(mine), Some(theirs)) => mine == theirs,
                (mine, theirs) => mine.is_none() && theirs.is_none(),
            })
    }
}

impl<Storage: Readable<Item: Eq>, L: IsLayout> Eq for Tensor<Storage, L> {}

/// The layout, and then a row for each index of mode 0 with a column for each of mode 1. Further modes
/// give one such grid after another. Elements print as `Debug` has them, with the precision that is asked
/// for, and those that a mask hides as `.`.
///
/// ```
/// # use cute_types::prelude::*;
/// let matrix = View::new(&[1.0, 2.0, 3.0, 40.0], constant!((2,2):(2,1)))?;
/// assert_eq!(format!("{matrix:.2}"), "(2,2):(2,1)\n  1.00  2.00\n  3.00 40.00");
/// # Ok::<(), cute_types::Cause>(())
/// ```
impl<Storage: Readable<Item: fmt::Debug>, L: IsLayout> fmt::Display for Tensor<Storage, L> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let precision = formatter.precision();
        let print = |out: &mut dyn Write, index: i64| match (self.get(index), precision) {
            (Some(item), Some(digits)) => write!(out, "{item:.digits$?}"),
            (Some(item), None) => write!(out, "{item:?}"),
            (None, _) => out.write_char('.'),
        };
        let width_at = |index| {
            let mut width = Width(0);
            print(&mut width, index).map_or(0, |()| width.0)
        };
        write!(formatter, "{}", self.layout())?;
        let Some(widest) = (0..self.size()).map(width_at).max() else {
            return Ok(());
        };
        let [rows, columns] = match L::RANK {
            1 => [1, self.size()],
            _ => [0, 1].map(|mode| extent_of(self.layout(), Some(mode))),
        };
        for grid in 0..self.size() / (rows * columns) {
            formatter.write_str(if grid == 0 { "" } else { "\n" })?;
            for row in 0..rows {
                formatter.write_char('\n')?;
                for index in (0..columns).map(|column| row + rows * (column + columns * grid)) {
                    write!(
                        formatter,
                        " {:1$}",
                        "",
                        widest.saturating_sub(width_at(index))
                    )?;
                    print(formatter, index)?;
                }
            }
        }
        Ok(())
    }
}

/// Counts characters.
struct Width(usize);

impl Write for Width {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}
