//! `wgmma` and `tcgen05.mma` by their extents, from which the catalog's names and the sized types
//! both come.

use super::{DynMmaAtom, Form, Operand, Place, Scaling};
use crate::algebra::coalesce::coalesce;
use crate::arithmetic::{ceil_div, max, min};
use crate::hardware::ElementType::{self, *};
use crate::hardware::{InstructionDescriptor, Major, Modifier, UmmaProduct};
use crate::{DynLayout, Error, ErrorKind};

/// Hands `$declare!` the thread-value layouts of the sized atoms, which it makes functions or types of.
#[doc(hidden)]
#[macro_export]
macro_rules! sized_layouts {
    ($declare:ident) => {
        $declare! {
            /// An operand that each thread of a warpgroup names whole, through a descriptor.
            Described(Rows, Columns) = (128,(Rows,Columns)):(0,(1,Rows));
            /// A in a warpgroup's registers, each of which has `Run` elements, before it is coalesced.
            WarpgroupA(Run) = ((4,8,4),(Run,2,2)):(({64 * Run},1,16),(64,8,{256 * Run}));
            /// A warpgroup's accumulator.
            WarpgroupC(N) = ((4,8,4),(2,2,{N / 8})):((128,1,16),(64,8,512));
            /// An operand whose rows one CTA has, or two halve.
            AmongCtas(Ctas, Rows, Columns) = (Ctas,({Rows / Ctas},Columns)):({{Rows / Ctas} * {Ctas / 2}},(1,Rows));
        }
    };
}

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($($parameter:ident),*) = $shape:tt : $stride:tt;)*) => {$(
        $(#[$doc])*
        #[allow(non_snake_case, unused_braces, reason = "the table is written for types too")]
        const fn $name($($parameter: i64),*) -> DynLayout {
            literal!($shape : $stride)
        }
    )*};
}

sized_layouts!(functions);

/// The bits along K of a dense instruction.
const DEPTH_BITS: i64 = 256;

impl DynMmaAtom {
    /// Hopper's `wgmma` of 64 by `n`, for the formats of A, B and C.
    pub const fn wgmma(
        n: i64,
        elements: [ElementType; 3],
        a_place: Place,
        is_sparse: bool,
    ) -> Result<Self, Error> {
        let [a, b, c] = elements;
        let step = if matches!(c, I32) && n > 32 { 16 } else { 8 };
        let flaw = if !matches!(
            elements,
            [F16, F16, F16 | F32]
                | [Bf16, Bf16, F32]
                | [Tf32, Tf32, F32]
                | [E4m3 | E5m2, E4m3 | E5m2, F16 | F32]
                | [I8 | U8, I8 | U8, I32]
        ) {
            Some((
                ErrorKind::Element,
                text![
                    "it multiplies f16 or fp8 into f16 or f32, bf16 or tf32 into f32, and i8 or u8 into i32"
                ],
            ))
        } else if n < 8 || n > 256 || n % step != 0 {
            Some((
                ErrorKind::Extent,
                text!["N must be a multiple of ", step, " from 8 to 256"],
            ))
        } else if matches!(a_place, Place::TensorMemory) {
            Some((
                ErrorKind::Tiling,
                text![
                    "it takes A from shared memory or from registers; Hopper has no tensor memory"
                ],
            ))
        } else {
            None
        };
        if let Some((kind, cause)) = &flaw {
            let headline = text![
                "the hardware has no wgmma of ",
                a,
                " by ",
                b,
                " into ",
                c,
                " with N = ",
                n
            ];
            let (error, next) = (
                Error::new(*kind, &headline, cause),
                max(8, min(ceil_div(n, step).saturating_mul(step), 256)),
            );
            return Err(match kind {
                ErrorKind::Extent => {
                    error.with_fix(&text!["the nearest N that it has"], &text![next])
                }
                _ => error,
            });
        }
        let k = (DEPTH_BITS << is_sparse as u32) / a.bits();
        let a_layout = match (
            a_place,
            coalesce(&WarpgroupA(k / 8), literal!((1,1):(0,0)).shape()),
        ) {
            (Place::Registers, Ok(held)) => held,
            _ => Described(64, k),
        };
        Ok(Self {
            name: text![
                if is_sparse { "wgmma.sp" } else { "wgmma" },
                " 64x",
                n,
                "x",
                k
            ],
            shape: [64, n, k],
            elements,
            thread_ids: DynLayout::leaf(128, 1),
            layouts: [a_layout, Described(n, k), WarpgroupC(n)],
            scaling: None,
            form: Form {
                places: [a_place, Place::Shared, Place::Registers],
                majors: None,
                is_sparse,
            },
        })
    }

    /// Blackwell's `tcgen05.mma` of `m` by `n` over all of `ctas`. `scales` are the format of a
    /// factor and the elements that share one.
    ///
    /// An e2m1 operand is packed where both are e2m1 and there are scales, and padded otherwise.
    pub const fn tcgen05(
        m: i64,
        n: i64,
        [mut a, mut b, c]: [ElementType; 3],
        a_place: Place,
        ctas: i64,
        scales: Option<(ElementType, i64)>,
        is_sparse: bool,
    ) -> Result<Self, Error> {
        let third = match scales {
            Some((scale, _)) => scale,
            None => c,
        };
        let product = UmmaProduct {
            types: [a, b, third],
            m,
            n,
            majors: [Major::K; 2],
            paired: Some(ctas == 2),
        };
        let descriptor = tri!(product.encode_with(
            scales.is_some(),
            [Modifier::Sparse].split_at(is_sparse as usize).0
        ));
        let is_packed = matches!(descriptor.kind(), Some(kind) if kind.is_packed());
        if !is_packed {
            (a, b) = (a.unpacked(), b.unpacked());
        }
        let k = (DEPTH_BITS << is_sparse as u32) / a.storage_bits();
        let name = text![
            if is_sparse {
                "tcgen05.mma.sp "
            } else {
                "tcgen05.mma "
            },
            m,
            "x",
            n,
            "x",
            k
        ];
        let (small, large) = (16_i64 << is_sparse as u32, 32_i64 << is_sparse as u32);
        let cause = match scales {
            _ if !matches!(ctas, 1 | 2) => text!["one CTA or two issue it, not ", ctas],
            _ if matches!(a_place, Place::Registers) => {
                text!["it takes A from shared memory or from tensor memory, not from registers"]
            }
            Some(_) if !matches!(c, F32) => {
                text!["with block scales it accumulates in f32, not in ", c]
            }
            Some((Ue4m3, vector)) if vector != small => text![
                "a ue4m3 factor scales ",
                small,
                " elements, not ",
                vector,
                "\nhelp: use blocks of ",
                small,
                ", or ue8m0 factors"
            ],
            Some((_, vector)) if vector != large && (vector != small || !is_packed) => text![
                "a ue8m0 factor scales ",
                large,
                " elements, or ",
                small,
                " of packed e2m1, not ",
                vector,
                "\nhelp: use blocks of ",
                large
            ],
            _ => {
                return Ok(Self {
                    name,
                    shape: [m, n, k],
                    elements: [a, b, c],
                    thread_ids: DynLayout::leaf(ctas, ctas / 2),
                    layouts: [
                        AmongCtas(ctas, m, k),
                        AmongCtas(ctas, n, k),
                        AmongCtas(ctas, m, n),
                    ],
                    scaling: match scales {
                        Some((element, vector)) => Some(Scaling {
                            element,
                            vector,
                            registers: None,
                        }),
                        None => None,
                    },
                    form: Form {
                        places: [a_place, Place::Shared, Place::TensorMemory],
                        majors: None,
                        is_sparse,
                    },
                });
            }
        };
        Err(Error::new(
            ErrorKind::Element,
            &text!["the hardware has no such ", &name],
            &cause,
        ))
    }

    /// The same instruction for operands of these majors.
    pub const fn with_majors(mut self, majors: [Major; 2]) -> Result<Self, Error> {
        self.form.majors = Some(majors);
        let place = match (self.place(Operand::A), majors[0]) {
            (Place::Registers, Major::MN) => "registers",
            (Place::TensorMemory, Major::MN) => "tensor memory",
            _ if matches!(self.place(Operand::C), Place::Registers) => return Ok(self),
            _ => {
                tri!(self.instruction_descriptor(0));
                return Ok(self);
            }
        };
        Err(Error::new(
            ErrorKind::Element,
            &text![&self.name, " cannot read an MN-major A"],
            &text!["A in ", place, " is K-major"],
        ))
    }

    /// The instruction descriptor of a `tcgen05.mma` at a step along K, which chooses the scale ids and
    /// the sparsity selector. It is CuTe's `make_runtime_instr_desc`.
    pub const fn instruction_descriptor(
        &self,
        k_step: i64,
    ) -> Result<InstructionDescriptor, Error> {
        let cause = match (self.place(Operand::C), self.form.majors) {
            (Place::TensorMemory, Some(majors)) if k_step >= 0 => {
                return self.encode(majors, k_step);
            }
            (Place::TensorMemory, Some(_)) => {
                text!["the steps along K count from 0, and this is ", k_step]
            }
            (Place::TensorMemory, None) => text![
                "its type does not say which majors it reads\nhelp: add the tiles of A and B as two more operands"
            ],
            _ => text!["only tcgen05.mma takes one"],
        };
        Err(Error::new(
            ErrorKind::Tiling,
            &text![&self.name, " has no instruction descriptor here"],
            &cause,
        ))
    }

    const fn encode(
        &self,
        majors: [Major; 2],
        k_step: i64,
    ) -> Result<InstructionDescriptor, Error> {
        let ([m, n, k], [a, b, c]) = (self.shape, self.elements);
        let third = match &self.scaling {
            Some(scaling) => scaling.element,
            None => c,
        };
        // A step's metadata takes one column for f16 and tf32, and an address names a pair of columns.
        let modifiers: &[Modifier] = match self.form.is_sparse {
            false => &[],
            true if a.bits() >= 16 && k_step % 2 == 1 => &[Modifier::Sparse, Modifier::Selector1],
            true => &[Modifier::Sparse],
        };
        let product = UmmaProduct {
            types: [a, b, third],
            m,
            n,
            majors,
            paired: Some(self.thread_ids.size() == 2),
        };
        let descriptor = tri!(product.encode_with(self.scaling.is_some(), modifiers));
        Ok(match &self.scaling {
            Some(scaling) => {
                // The byte of a word at which the step's factors begin.
                let id = (k_step % 4 * (k / scaling.vector) % 4) as u32;
                descriptor.with_scale_ids(id, id)
            }
            None => descriptor,
        })
    }
}
