//! A thread's part of a tiled MMA, cut into instructions.

use core::marker::PhantomData;

use cute_types_core::tiling::{DynMmaAtom, Operand};
use cute_types_core::{text, tri};

use super::instruction::{Absent, Part, Slot, Unwritten};
use super::unroll::{Count, each};
use super::{Destination, Input, IssuesMma, Place, Source};
use crate::hardware::{ElementType, InstructionDescriptor, Major};
use crate::reflection::Reflected;
use crate::tensor::product::{self, Product};
use crate::tiling::{MmaAtom, Role, role};
use crate::{Cause, DynLayout, Element, Error, ErrorKind, accept};

mod sealed {
    pub trait Sealed {}

    impl<T> Sealed for &T {}
    impl<T, S> Sealed for (&T, &S) {}
}

/// What a check needs to know of a tensor.
#[derive(Clone, Copy)]
pub struct Facts {
    layout: &'static DynLayout,
    place: Place,
    element: ElementType,
}

struct FactsOf<T>(T);

impl<T: Source> FactsOf<T> {
    const VALUE: Facts = Facts {
        layout: &Reflected::<T::Layout>::PATTERN,
        place: T::PLACE,
        element: T::Element::TYPE,
    };
}

/// A or B of a [`gemm`](super::Executor::gemm): `&tensor`, or `(&tensor, &scales)` for a block-scaled
/// atom.
#[diagnostic::on_unimplemented(
    message = "this is not an operand of `gemm`",
    label = "expected `&tensor`, or `(&tensor, &scales)`"
)]
pub trait Factor: sealed::Sealed + Copy {
    /// The tensor.
    type Values: Source;

    #[doc(hidden)]
    const SCALES: Option<Facts>;

    #[doc(hidden)]
    fn values(&self) -> &Self::Values;

    /// The scales of the first instruction, and how many instructions have some.
    #[doc(hidden)]
    fn scales<Atom: MmaAtom, R: Role>(self) -> (impl Input, Option<i64>);
}

impl<T: Source> Factor for &T {
    type Values = T;

    const SCALES: Option<Facts> = None;

    #[inline(always)]
    fn values(&self) -> &T {
        self
    }

    #[inline(always)]
    fn scales<Atom: MmaAtom, R: Role>(self) -> (impl Input, Option<i64>) {
        (Absent, None)
    }
}

impl<T: Source, S: Source> Factor for (&T, &S) {
    type Values = T;

    const SCALES: Option<Facts> = Some(FactsOf::<S>::VALUE);

    #[inline(always)]
    fn values(&self) -> &T {
        self.0
    }

    #[inline(always)]
    fn scales<Atom: MmaAtom, R: Role>(self) -> (impl Input, Option<i64>) {
        let count = self.1.size() / InRole::<Atom, R, S>::COUNT as i64;
        (
            Part::<S, InRole<Atom, R, S>, Unwritten>::of(self.1, Absent),
            Some(count),
        )
    }
}

/// The tensor `T` as the operand `R` of `Atom`.
struct InRole<Atom, R, T>(PhantomData<(Atom, R, T)>);

impl<Atom: MmaAtom, R: Role, T: Source> Count for InRole<Atom, R, T> {
    const COUNT: usize = Reflected::<T::Layout>::PATTERN.mode(0).size() as usize;
}

impl<Atom: MmaAtom, R: Role, T: Source> InRole<Atom, R, T> {
    const DESCRIBED: Result<(u64, Major), Error> = match (&Atom::ATOM, T::PLACE) {
        (Ok(atom), Place::Descriptors) => {
            descriptor(atom, R::VALUE, &Reflected::<T::Layout>::PATTERN)
        }
        _ => Ok((0, Major::K)),
    };
}

impl<Atom: MmaAtom, R: Role, T: Source> Slot for InRole<Atom, R, T> {
    const DESCRIPTOR: (u64, Major) = match Self::DESCRIBED {
        Ok(found) => found,
        // `require` reports it.
        Err(_) => (0, Major::K),
    };
}

/// The descriptor of the `(MN,K)` tile that is a partition's first mode.
const fn descriptor(
    atom: &DynMmaAtom,
    operand: Operand,
    part: &DynLayout,
) -> Result<(u64, Major), Error> {
    let descriptors = tri!(atom.descriptors(operand, &tri!(first_mode(part))));
    Ok((descriptors.first(), descriptors.major()))
}

/// `(values,1,1)`: a partition at the start of its buffer, without rests that may be run-time numbers.
pub const fn first_mode(part: &DynLayout) -> Result<DynLayout, Error> {
    let one = tri!(DynLayout::flat(&[1], &[0])).mode(0);
    let values = tri!(DynLayout::from_modes(&[
        part.unswizzled().mode(0),
        one,
        one
    ]));
    match part.swizzle() {
        Some(swizzle) => values.swizzled(swizzle, 0),
        None => Ok(values),
    }
}

/// The instruction descriptor of the `tcgen05.mma` on these operands, with the ids of their scales.
#[inline(always)]
pub fn instruction_descriptor<Atom: MmaAtom, A: Input, B: Input>(
    a: A,
    b: B,
) -> InstructionDescriptor {
    let first = InstructionDescriptor::from_bits(
        const {
            match accept(Atom::ATOM).with_majors([A::MAJOR, B::MAJOR]) {
                Ok(atom) if !atom.is_in_registers(Operand::C) => {
                    accept(atom.instruction_descriptor(0)).bits()
                }
                _ => 0,
            }
        },
    );
    match <A::Scales as Input>::PLACE {
        Place::TensorMemory => first.with_scale_ids(a.scales().cell().1, b.scales().cell().1),
        _ => first,
    }
}

/// The size of a layout, or 0 if only the run time knows it.
pub const fn known_size(layout: &DynLayout) -> usize {
    match layout.shape().is_known() {
        true => layout.size() as usize,
        false => 0,
    }
}

/// How many instructions lie along M, N and K.
#[derive(Clone, Copy)]
pub struct Grid(pub [usize; 3]);

impl Grid {
    #[inline(always)]
    pub fn count(self) -> usize {
        self.0[0] * self.0[1] * self.0[2]
    }

    /// Which part of A, B and C an instruction takes, and whether it is in the first step along K.
    #[inline(always)]
    pub fn instruction(self, index: usize) -> ([usize; 3], bool) {
        let [rows, columns] = [self.0[0].max(1), self.0[1].max(1)];
        let (m, n, k) = (index % rows, index / rows % columns, index / rows / columns);
        ([m + rows * k, n + columns * k, m + rows * n], k == 0)
    }
}

/// The instructions of one step along K.
struct Tiles<C>(C);

impl<C: Source> Count for Tiles<C> {
    const COUNT: usize = {
        let layout = &Reflected::<C::Layout>::PATTERN;
        known_size(layout) / layout.mode(0).size() as usize
    };
}

struct Instructions<A, C>(A, C);

impl<A: Source, C: Source> Count for Instructions<A, C> {
    const COUNT: usize = match &Reflected::<A::Layout>::PATTERN {
        a if a.rank() == 3 => Tiles::<C>::COUNT * known_size(&a.mode(2)),
        _ => Tiles::<C>::COUNT,
    };
}

/// Stops compilation unless `Atom` can multiply these tensors.
pub const fn require<Atom: MmaAtom, A: Factor, B: Factor, C: Source>() {
    let (a, b) = (FactsOf::<A::Values>::VALUE, FactsOf::<B::Values>::VALUE);
    let operands = [
        Some(a),
        Some(b),
        Some(FactsOf::<C>::VALUE),
        A::SCALES,
        B::SCALES,
    ];
    let atom = accept(Atom::ATOM);
    accept(check(&atom, &operands));
    let (_, of_a) = accept(InRole::<Atom, role::A, A::Values>::DESCRIBED);
    let (_, of_b) = accept(InRole::<Atom, role::B, B::Values>::DESCRIBED);
    accept(atom.with_majors([of_a, of_b]));
}

/// `operands` are in the order of [`Operand::ALL`].
const fn check(atom: &DynMmaAtom, operands: &[Option<Facts>; 5]) -> Result<(), Error> {
    let [Some(a), Some(b), Some(c), ..] = operands else {
        return Ok(());
    };
    let mut index = 0;
    while index < operands.len() {
        let operand = Operand::ALL[index];
        let cause = match (&operands[index], index < 3 || atom.scaling.is_some()) {
            _ if atom.form.is_sparse => Some(text![
                "it is sparse, and `gemm` has no operand for the metadata"
            ]),
            (None, false) => None,
            (None, true) => Some(text![
                "it is block-scaled: give the operand as `(&values, &scales)`"
            ]),
            (Some(_), false) => Some(text!["it takes no scale factors"]),
            (Some(tensor), true) => flaw(atom, operand, tensor, [a, b][index / 4]),
        };
        if let Some(cause) = cause {
            let headline = text![
                "the ",
                operand.name(),
                " of this gemm does not fit ",
                &atom.name
            ];
            return Err(Error::new(ErrorKind::Tiling, &headline, &cause));
        }
        index += 1;
    }
    product::check([a.layout, b.layout, c.layout])
}

/// Why `tensor` cannot be that operand. If it is scale factors, they are those of `scaled`.
const fn flaw(
    atom: &DynMmaAtom,
    operand: Operand,
    tensor: &Facts,
    scaled: &Facts,
) -> Option<cute_types_core::internal::Text> {
    let (layout, held) = (tensor.layout, tensor.layout.mode(0));
    let is_scale = matches!(operand, Operand::Sfa | Operand::Sfb);
    let values = match atom.layout(operand) {
        Some(layout) => layout.mode(1).size(),
        None => held.size(),
    };
    let place = Place::of(atom.place(operand));
    Some(match place {
        _ if place as u8 != tensor.place as u8 => place.demand(tensor.place),
        _ if !held.shape().is_known() || held.size() != values => text![
            "mode 0 of ",
            layout,
            " must be the ",
            values,
            " values that a thread gives one instruction"
        ],
        Place::TensorMemory if !is_scale && !has_cells(atom, operand, layout) => text![
            "mode 0 of ",
            layout,
            " is not where the instruction has it in tensor memory",
            "\nhelp: take the layout from `FragmentLayout`"
        ],
        _ => match &atom.scaling {
            Some(scaling) if is_scale && scaling.element as u8 != tensor.element as u8 => {
                text![
                    "its scale factors are ",
                    scaling.element,
                    ", and these are ",
                    tensor.element
                ]
            }
            _ if is_scale && !product::rests_agree(layout, scaled.layout) => {
                text![
                    "after mode 0, ",
                    layout,
                    " must have the extents of ",
                    scaled.layout
                ]
            }
            _ => return None,
        },
    })
}

/// Whether the first mode of `part` has the cells of one instruction's operand.
const fn has_cells(atom: &DynMmaAtom, operand: Operand, part: &DynLayout) -> bool {
    let Ok(own) = first_mode(part) else {
        return false;
    };
    match (atom.tmem_fragment(operand, own.shape()), own.coalesce()) {
        (Ok(wanted), Ok(own)) => matches!(wanted.coalesce(), Ok(wanted) if wanted.equals(&own)),
        _ => false,
    }
}

#[inline(always)]
#[track_caller]
pub fn start<X: IssuesMma<Atom>, Atom: MmaAtom, A: Factor, B: Factor, C: Destination>(
    executor: X,
    a: A,
    b: B,
    c: &mut C,
    accumulate: bool,
) -> Result<(), Cause> {
    let Product([_, m, n, k]) =
        Product::of(a.values().layout(), b.values().layout(), c.layout(), true)?;
    let ((of_a, in_a), (of_b, in_b)) =
        (a.scales::<Atom, role::Sfa>(), b.scales::<Atom, role::Sfb>());
    product::agree(in_a.unwrap_or(m * k), m * k)?;
    product::agree(in_b.unwrap_or(n * k), n * k)?;

    pin::<_, Atom, _>(executor, c);
    executor.begin();
    let operands = (
        Part::<_, InRole<Atom, role::A, A::Values>, _, _>::of(a.values(), of_a),
        Part::<_, InRole<Atom, role::B, B::Values>, _, _>::of(b.values(), of_b),
        Part::<_, InRole<Atom, role::C, C>, _>::of_mut(c),
    );
    let grid = Grid([m as usize, n as usize, k as usize]);
    // SAFETY: `require` shows that the atom takes these tensors, and they have the extents of `grid`.
    unsafe {
        executor.issue_all::<Instructions<A::Values, C>, _, _, _>(grid, operands, accumulate)
    };
    executor.commit();
    Ok(())
}

#[inline(always)]
pub fn pin<X: IssuesMma<Atom>, Atom: MmaAtom, C: Destination>(executor: X, c: &mut C) {
    let count = c.size() as usize / InRole::<Atom, role::C, C>::COUNT;
    let c = Part::<_, InRole<Atom, role::C, C>, _>::of_mut(c);
    each::<Tiles<C>>(
        count,
        #[inline(always)]
        |index| executor.pin(c.nth(index)),
    );
}
