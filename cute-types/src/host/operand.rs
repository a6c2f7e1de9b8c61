//! The operands of a whole `copy` or `gemm`, as one lane brings them to a meeting.

use std::vec::Vec;

use crate::DynLayout;
use crate::executor::{Input, Output, Place};
use crate::hardware::{Major, TmemAddress};

/// A cell of tensor memory, and a byte of it.
pub type Cell = (TmemAddress, u32);

/// Where a vector lies.
#[derive(Clone, Copy)]
pub struct Pointer(pub *mut u8);

// SAFETY: another lane uses it only in a meeting, while the lane that gave it waits.
unsafe impl Send for Pointer {}

/// What a lane gives for one operand, an instruction after another.
pub enum Given {
    Absent,
    /// The bits of each value.
    Values(Vec<u128>),
    Pointers(Vec<Pointer>),
    Descriptors(Vec<u64>, Major),
    Cells(Vec<Cell>),
}

impl Given {
    pub fn of<I: Input>(operand: I, instructions: usize) -> Self {
        let each = 0..instructions;
        match I::PLACE {
            Place::Absent => Self::Absent,
            Place::Values => Self::Values(
                (0..instructions * I::VALUES)
                    .map(|value| operand.bits(value))
                    .collect(),
            ),
            Place::TensorMemory => Self::Cells(each.map(|i| operand.nth(i).cell()).collect()),
            Place::Descriptors => Self::Descriptors(
                each.map(|i| operand.nth(i).descriptor()).collect(),
                I::MAJOR,
            ),
        }
    }

    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Cells(cells) => cells,
            _ => &[],
        }
    }

    pub fn values(&self) -> &[u128] {
        match self {
            Self::Values(values) => values,
            _ => panic!("the lanes of one instruction hold an operand in different places"),
        }
    }
}

/// Gives a lane's new values to its operand.
pub fn deliver(values: &[u128], operand: impl Output) {
    for (value, &bits) in values.iter().enumerate() {
        operand.set_bits(value, bits);
    }
}

/// For each thread of a `(thread,value)` layout, the index of each `step`th value.
pub fn indices(layout: &DynLayout, step: usize) -> Vec<Vec<usize>> {
    let offsets = |mode: DynLayout, step| -> Vec<i64> {
        (0..mode.size())
            .step_by(step)
            .filter_map(|index| mode.get(index))
            .collect()
    };
    let values = offsets(layout.mode(1), step);
    let of_thread = |first| {
        values
            .iter()
            .map(|value| (first + value) as usize / step)
            .collect()
    };
    offsets(layout.mode(0), 1)
        .into_iter()
        .map(of_thread)
        .collect()
}
