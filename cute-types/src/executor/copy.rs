//! A thread's part of a tiled copy, cut into instructions.

use core::marker::PhantomData;

use cute_types_core::tiling::{self, Access, DynCopyAtom};
use cute_types_core::{text, tri};

use super::gemm::{first_mode, known_size};
use super::instruction::{Absent, Part, Slot, Unwritten, Written};
use super::unroll::{Count, each};
use super::{Destination, Input, IssuesCopy, Output, Place, Source};
use crate::hardware::{ElementType, Major};
use crate::reflection::Reflected;
use crate::tensor::{Readable, Tensor, product};
use crate::tiling::{CopyAtom, IsTiledCopy, Side, role};
use crate::{Cause, DynLayout, Element, Error, ErrorKind, IsLayout, accept};

/// An atom and its element: a tiled copy, or the pair.
pub trait Copying {
    type Atom: CopyAtom;
    type Element: Element;
}

impl<C: IsTiledCopy> Copying for C {
    type Atom = C::Atom;
    type Element = C::Element;
}

impl<Atom: CopyAtom, E: Element> Copying for (Atom, E) {
    type Atom = Atom;
    type Element = E;
}

/// The atom as it moves values. A block load finds each lane's values by itself, so its source is
/// partitioned as its destination is.
pub const fn moves(atom: &DynCopyAtom) -> DynCopyAtom {
    match atom.access {
        Access::Block { .. } => DynCopyAtom {
            source: atom.destination,
            ..*atom
        },
        _ => *atom,
    }
}

/// The tensor `T` on the side `S` of the copy `C`.
struct OnSide<C, S, T>(PhantomData<(C, S, T)>);

impl<C: Copying, S: Side, T> Count for OnSide<C, S, T> {
    const COUNT: usize = (moves(&C::Atom::ATOM).layout(S::VALUE).mode(1).size()
        / C::Element::TYPE.storage_bits()) as usize;
}

impl<C: Copying, S: Side, T: Source> Slot for OnSide<C, S, T> {
    const DESCRIPTOR: (u64, Major) = match (C::Atom::ATOM.access, T::PLACE) {
        (Access::TmemCopy { .. }, Place::Descriptors) => {
            let part = &Reflected::<T::Layout>::PATTERN;
            (
                accept(C::Atom::ATOM.descriptor(C::Element::TYPE, part)).bits(),
                Major::K,
            )
        }
        _ => (0, Major::K),
    };
}

type Read<C, From = ()> = OnSide<C, role::Source, From>;
type Wrote<C, To = ()> = OnSide<C, role::Destination, To>;

/// The instructions that read `From`.
struct Instructions<C, From>(PhantomData<(C, From)>);

impl<C: Copying, From: Source> Count for Instructions<C, From> {
    const COUNT: usize = known_size(&Reflected::<From::Layout>::PATTERN) / Read::<C>::COUNT;
}

/// Stops compilation unless the atom of `C` can copy `From` to `To`.
pub const fn require<C: Copying, From: Source, To: Destination>() {
    assert!(
        !(From::PACKED || To::PACKED) || C::Element::TYPE.bits() == C::Element::TYPE.storage_bits(),
        "an atom gives a 6-bit element a byte, and a packed view gives it 6 bits: copy the bytes"
    );
    accept(check(
        &moves(&C::Atom::ATOM),
        C::Element::TYPE,
        [&in_memory::<From>(), &in_memory::<To>()],
        [From::PLACE, To::PLACE],
        From::MASKED && C::Atom::ATOM.addresses(role::Source::VALUE)
            || To::MASKED && C::Atom::ATOM.addresses(role::Destination::VALUE),
    ));
}

/// The layout of `T`. Under a mask it is a compact one of that shape, as each vector is checked at run time.
const fn in_memory<T: Source>() -> DynLayout {
    let layout = Reflected::<T::Layout>::PATTERN;
    let (mut stride, mut leaf, mut step) = (*layout.shape(), 0, 1_i64);
    while leaf < stride.leaf_count() {
        stride.set_leaf(leaf, step);
        (leaf, step) = (leaf + 1, step * layout.shape().leaf(leaf));
    }
    match T::MASKED {
        true => DynLayout::from_parts(*layout.shape(), stride),
        false => layout,
    }
}

const fn check(
    atom: &DynCopyAtom,
    element: ElementType,
    [from, to]: [&DynLayout; 2],
    places: [Place; 2],
    addresses_masked: bool,
) -> Result<(), Error> {
    let wanted = match (atom.access, atom.tensor_memory_side()) {
        (Access::TmemCopy { .. }, _) => [Place::Descriptors, Place::TensorMemory],
        (_, Some(tiling::Side::Source)) => [Place::TensorMemory, Place::Values],
        (_, Some(tiling::Side::Destination)) => [Place::Values, Place::TensorMemory],
        _ => [Place::Values; 2],
    };
    let cause = if wanted[0] as u8 != places[0] as u8 {
        text!["as its source, ", &wanted[0].demand(places[0])]
    } else if wanted[1] as u8 != places[1] as u8 {
        text!["as its destination, ", &wanted[1].demand(places[1])]
    } else if addresses_masked && atom.thread_ids.size() > 1 {
        text![
            "its ",
            atom.thread_ids.size(),
            " lanes issue it together, so it cannot skip what a mask leaves out",
            "\nhelp: copy the masked tile to shared memory first, with an atom of one thread"
        ]
    } else if from.shape().is_known() && to.shape().is_known() {
        return atom.check(element, from, to);
    } else {
        return atom.check(element, &tri!(first_mode(from)), &tri!(first_mode(to)));
    };
    let headline = text![
        &atom.name,
        " of ",
        element,
        " cannot copy ",
        from,
        " to ",
        to
    ];
    Err(Error::new(ErrorKind::Tiling, &headline, &cause))
}

type Sides<'a, C, From, To> = (
    Part<'a, From, Read<C, From>, Unwritten>,
    Part<'a, To, Wrote<C, To>, Written>,
);

/// The number of instructions, and the operands of the first.
#[inline(always)]
fn cut<'a, C: Copying, From: Source, To: Destination>(
    from: &'a From,
    to: &'a mut To,
) -> Result<(usize, Sides<'a, C, From, To>), Cause> {
    let (source, destination) = (from.size(), to.size());
    let count = source as usize / Read::<C>::COUNT;
    if count != destination as usize / Wrote::<C>::COUNT {
        return Err(Cause::SizesDiffer {
            source,
            destination,
        });
    }
    Ok((count, (Part::of(from, Absent), Part::of_mut(to))))
}

#[inline(always)]
#[track_caller]
pub fn all<X: IssuesCopy<C::Atom>, C: Copying, From: Source, To: Destination>(
    executor: X,
    from: &From,
    to: &mut To,
) -> Result<(), Cause> {
    let (count, (from, to)) = cut::<C, _, _>(from, to)?;
    if const { (From::MASKED || To::MASKED) && C::Atom::ATOM.thread_ids.size() == 1 } {
        each::<Instructions<C, From>>(
            count,
            #[inline(always)]
            |index| masked::<_, C, _, _>(executor, (from.nth(index), to.nth(index))),
        );
    } else {
        // SAFETY: `require` shows that the atom takes these tensors, and they have `count` instructions.
        unsafe { executor.issue_all::<Instructions<C, From>, _, _>(count, from, to) };
    }
    Ok(())
}

#[inline(always)]
#[track_caller]
pub fn chosen<X, C: Copying, P: Readable<Item = bool>, L: IsLayout, From: Source, To: Destination>(
    executor: X,
    predicate: &Tensor<P, L>,
    from: &From,
    to: &mut To,
) -> Result<(), Cause>
where
    X: IssuesCopy<C::Atom>,
{
    let (count, (from, to)) = cut::<C, _, _>(from, to)?;
    product::agree(predicate.size(), count as i64)?;
    each::<Instructions<C, From>>(
        count,
        #[inline(always)]
        |index| {
            let (from, to) = (from.nth(index), to.nth(index));
            if predicate.get(index as i64) == Some(true) {
                masked::<_, C, _, _>(executor, (from, to));
            } else if const { mentions(C::Atom::ATOM.name.as_str(), "_ZFILL") } {
                each::<Wrote<C>>(
                    Wrote::<C>::COUNT,
                    #[inline(always)]
                    |value| to.set_bits(value, 0),
                );
            }
        },
    );
    Ok(())
}

/// One thread's instruction, or a value at a time where a mask leaves no whole vector.
#[inline(always)]
fn masked<X: IssuesCopy<C::Atom>, C: Copying, From: Source, To: Destination>(
    executor: X,
    (from, to): Sides<C, From, To>,
) {
    let values = Read::<C>::COUNT;
    let (source, destination) = (from.tensor(), to.tensor());
    if source.is_vector(from.index(0), values as i64)
        && destination.is_vector(to.index(0), values as i64)
    {
        // SAFETY: `require` shows that the atom takes these tensors, and all the values are there.
        return unsafe { executor.issue(from, to) };
    }
    each::<Read<C>>(
        values,
        #[inline(always)]
        |value| to.set_bits(value, from.bits(value)),
    );
}

/// Whether `word` occurs in the name of an atom.
pub const fn mentions(name: &str, word: &str) -> bool {
    let (name, word) = (name.as_bytes(), word.as_bytes());
    let (mut start, mut matched) = (0, 0);
    while matched < word.len() && start + word.len() <= name.len() {
        (start, matched) = match name[start + matched] == word[matched] {
            true => (start, matched + 1),
            false => (start + 1, 0),
        };
    }
    matched == word.len()
}
