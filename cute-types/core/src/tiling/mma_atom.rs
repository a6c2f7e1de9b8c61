//! One MMA instruction: which thread supplies which element.

use super::Operand;
use super::literal::triple;
use super::well_formed::{check_thread_ids, check_thread_values, malformed};
use crate::algebra::coalesce::filter_zeros;
use crate::hardware::{ElementType, Generation, Major};
use crate::text::Text;
use crate::{DynLayout, Error};

/// An atom of one or two "threads" with this many rows is issued for whole CTAs, as `tcgen05.mma` is.
const CTA_ROWS: i64 = 64;

/// The scale factors of a block-scaled MMA.
#[derive(Clone, Copy)]
pub struct Scaling {
    /// The format of a scale factor.
    pub element: ElementType,
    /// How many elements along K share one.
    pub vector: i64,
    /// The thread-value layouts of SFA and SFB, if threads hold them in registers.
    pub registers: Option<[DynLayout; 2]>,
}

/// Where an instruction finds an operand.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Place {
    /// Spread over the threads.
    Registers,
    /// Behind a descriptor.
    Shared,
    /// At an address of Blackwell's tensor memory.
    TensorMemory,
}

/// How an instruction takes its operands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Form {
    /// Of A, B and C.
    pub places: [Place; 3],
    /// Of A and B, if the atom's name fixes them.
    pub majors: Option<[Major; 2]>,
    /// Whether only half of A is stored. Its K and its layout count logical elements all the same.
    pub is_sparse: bool,
}

impl Form {
    /// Dense, with every operand in registers.
    pub const REGISTERS: Self = Self {
        places: [Place::Registers; 3],
        majors: None,
        is_sparse: false,
    };

    /// The tensor core that reads its descriptors, if it has any.
    pub const fn generation(self) -> Option<Generation> {
        match self.places {
            [_, _, Place::TensorMemory] => Some(Generation::Umma),
            [_, Place::Shared, _] => Some(Generation::Gmma),
            _ => None,
        }
    }
}

/// A matrix multiply-accumulate instruction.
#[derive(Clone, Copy)]
pub struct DynMmaAtom {
    /// As CuTe spells it.
    pub name: Text,
    /// M, N and K.
    pub shape: [i64; 3],
    /// The formats of A, B and C.
    pub elements: [ElementType; 3],
    /// The id of each thread that takes part.
    pub thread_ids: DynLayout,
    /// For A, B and C: `(thread,value)` to the column-major index in the operand.
    pub layouts: [DynLayout; 3],
    /// Present if it is block-scaled.
    pub scaling: Option<Scaling>,
    /// Where its operands are.
    pub form: Form,
}

impl DynMmaAtom {
    /// The thread-value layout of an operand, if the instruction has one.
    pub const fn layout(&self, operand: Operand) -> Option<&DynLayout> {
        match (operand, &self.scaling) {
            (Operand::A | Operand::B | Operand::C, _) => Some(&self.layouts[operand as usize]),
            (
                _,
                Some(Scaling {
                    registers: Some(layouts),
                    ..
                }),
            ) => Some(&layouts[operand as usize - Operand::Sfa as usize]),
            _ => None,
        }
    }

    /// The extents of an operand.
    pub const fn extents(&self, operand: Operand) -> [i64; 2] {
        [self.shape[operand.axes()[0]], self.shape[operand.axes()[1]]]
    }

    /// How many CTAs issue it together.
    pub const fn ctas(&self) -> i64 {
        match self.place(Operand::C) {
            Place::TensorMemory => self.thread_ids.size(),
            _ => 1,
        }
    }

    /// Where it finds an operand. Scale factors are where the accumulator is.
    pub const fn place(&self, operand: Operand) -> Place {
        match operand {
            Operand::A | Operand::B => self.form.places[operand as usize],
            _ => self.form.places[Operand::C as usize],
        }
    }

    /// Whether threads hold an operand, rather than shared or tensor memory.
    pub const fn is_in_registers(&self, operand: Operand) -> bool {
        match (self.layout(operand), self.thread_ids.size()) {
            (None, _) => false,
            (_, ..=2) => self.shape[0] < CTA_ROWS,
            (_, ..128) => true,
            (Some(layout), _) => filter_zeros(&layout.mode(0)).size() > 1,
        }
    }

    /// What the threads that issue it together are called.
    pub const fn group(&self) -> &'static str {
        match self.thread_ids.size() {
            1 if self.shape[0] >= CTA_ROWS => "CTA",
            2 if self.shape[0] >= CTA_ROWS => "CTA pair",
            1 => "thread",
            8 => "quadpair",
            16 => "subgroup",
            32 => "warp",
            64 => "wavefront",
            128 => "warpgroup",
            _ => "thread group",
        }
    }

    /// Refuses an atom that no instruction could have.
    pub const fn validate(&self) -> Result<(), Error> {
        match self.flaw() {
            Ok(()) => Ok(()),
            Err(cause) => Err(malformed(&self.name, &cause)),
        }
    }

    const fn flaw(&self) -> Result<(), Text> {
        if triple(self.shape).size().is_err() {
            return Err(text![
                "its shape ",
                &triple(self.shape),
                " must be three extents of at least 1"
            ]);
        }
        tri!(check_thread_ids(&self.thread_ids));
        each!(i in 0, Operand::ALL.len() => {
            let operand = Operand::ALL[i];
            let Some(layout) = self.layout(operand) else { continue };
            let [rows, columns] = self.extents(operand);
            let checked = check_thread_values(layout, self.thread_ids.size(), rows * columns);
            if let Err(cause) = checked {
                return Err(text!["its ", operand.name(), " layout ", layout, " ", &cause]);
            }
        });
        let c = &self.layouts[Operand::C as usize];
        if filter_zeros(c).size() < c.size() {
            return Err(text![
                "its C layout ",
                c,
                " has a stride of 0, so threads would add into the same element"
            ]);
        }
        Ok(())
    }
}
