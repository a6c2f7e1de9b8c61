//! Between layout types and layouts as values.

use core::cell::Cell;
use core::marker::PhantomData;

use cute_types_core::internal::Value;
use cute_types_core::text;

use crate::engine::algebra::op::Op;
use crate::engine::bridge::call::{Output, described, evaluate};
use crate::engine::numbers::run_time::Route;
use crate::layout::{in_width, validated};
use crate::operand::{Operand, Primitive, Source};
use crate::{Cause, DynLayout, Error, ErrorKind, IntTuple, IsLayout};

/// The value in `result`. In a const, an error stops compilation with its message.
///
/// It lets generic code apply any rule of the value engine to [`IsLayout::VALUE`]:
///
/// ```
/// use cute_types::hardware::BufferSize;
/// use cute_types::prelude::*;
///
/// fn bytes<Tile: IsLayout, E: Element>() -> usize {
///     const { cute_types::accept(BufferSize::of(&Tile::VALUE, E::TYPE)).bytes() }
/// }
///
/// assert_eq!(bytes::<layout!((8,64)), f32>(), 2048);
/// ```
///
/// # Panics
/// If `result` is an error.
#[track_caller]
pub const fn accept<T: Copy>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{}", error.message()),
    }
}

/// A type as a value, with `?` for its run-time leaves.
#[track_caller]
pub const fn reflect<T: Operand>() -> Value {
    match T::REFLECTION {
        Ok(value) => value,
        Err(cause) => accept(Err(described(&text!["this type is malformed"], cause))),
    }
}

/// The same for a layout, or for a shape that stands for its column-major layout.
#[track_caller]
pub const fn pattern<T: Operand>() -> DynLayout {
    let value = reflect::<T>();
    match value.to_layout() {
        Ok(layout) => layout,
        Err(cause) => accept(Err(described(&text![&value, " is not a layout"], cause))),
    }
}

/// A layout that has no run-time leaf.
#[track_caller]
pub const fn layout<T: Operand>() -> DynLayout {
    accept(reflect::<T>().check_static());
    pattern::<T>()
}

/// A static `(M,N,K)`.
pub const fn integers<T: Operand>() -> Result<[i64; 3], Error> {
    reflect::<T>().to_mnk()
}

/// Keeps what the functions above give, so that each type is reflected once.
pub struct Reflected<L>(PhantomData<L>);

impl<L: Operand> Reflected<L> {
    pub const PATTERN: DynLayout = pattern::<L>();
    pub const STATIC: DynLayout = layout::<L>();
}

pub const fn require_static(is_static: bool) {
    assert!(
        is_static,
        "a layout with a run-time leaf has no default: give its numbers to `new`"
    );
}

pub const fn require_rank(pattern: &DynLayout, rank: usize) {
    if pattern.rank() != rank {
        accept::<()>(Err(Error::new(
            ErrorKind::Algebra(Cause::NotCongruent),
            &text![pattern, " has ", pattern.rank(), " modes"],
            &text!["the array for its extents has ", rank],
        )));
    }
}

pub const fn size(pattern: &DynLayout) -> usize {
    assert!(
        pattern.shape().is_known(),
        "the size depends on a run-time extent: call `size()` on a value"
    );
    count(pattern.size())
}

pub const fn cosize(layout: &DynLayout) -> usize {
    count(accept(layout.cosize()))
}

const fn count(number: i64) -> usize {
    assert!(
        number as usize as i64 == number,
        "the number does not fit `usize`"
    );
    number as usize
}

/// Visits the leaves of `tuple` from left to right.
fn walk(tuple: &IntTuple, route: Route, visit: &mut dyn FnMut(Route)) {
    if !tuple.is_tuple() {
        return visit(route);
    }
    for index in 0..tuple.rank() {
        walk(&tuple.mode(index), route.down(index), visit);
    }
}

pub fn to_dyn<L: IsLayout>(layout: L) -> DynLayout {
    filled(&Reflected::<L>::PATTERN, &|route| {
        layout.leaf_at(route) as i64
    })
}

/// `pattern` with the numbers that `leaf` gives.
pub fn filled(pattern: &DynLayout, leaf: &dyn Fn(Route) -> i64) -> DynLayout {
    let fill = |pattern: &IntTuple, part| {
        let (mut tuple, mut index) = (*pattern, 0);
        walk(pattern, Route::ROOT.down(part), &mut |route| {
            tuple.set_leaf(index, leaf(route));
            index += 1;
        });
        tuple
    };
    let offset = pattern
        .swizzle()
        .map_or(0, |_| leaf(Route::ROOT.down(Route::OFFSET)));
    DynLayout::from_parts(
        fill(pattern.shape(), Route::SHAPE),
        fill(pattern.stride(), Route::STRIDE),
    )
    .with_swizzle_unchecked(pattern.swizzle(), offset)
}

pub fn from_dyn<L: IsLayout>(layout: &DynLayout) -> Result<L, Error> {
    let pattern = &Reflected::<L>::PATTERN;
    let headline = || text![layout, " is not of the type ", pattern];
    if layout.swizzle() != pattern.swizzle() {
        return Err(Error::new(
            ErrorKind::Mismatch,
            &headline(),
            &text!["their swizzles differ"],
        ));
    }
    if !layout.shape().congruent(pattern.shape()) {
        return Err(described(&headline(), Cause::NotCongruent));
    }
    let (strides, fixed) = (layout.stride(), pattern.stride());
    let differs = |leaf| strides.leaf(leaf) != 0 && strides.axis(leaf) != fixed.axis(leaf);
    if strides.congruent(fixed) && (0..fixed.leaf_count()).any(differs) {
        return Err(Error::new(
            ErrorKind::Mismatch,
            &headline(),
            &text!["their strides lie along different axes"],
        ));
    }
    // The hidden constructors of `DynLayout` check nothing, and views trust the result.
    if let Err(error) = DynLayout::new(layout.shape(), layout.stride()) {
        return Err(error.within(&headline()));
    }
    let checked = layout.validated();
    checked.map_err(|cause| described(&headline(), cause))?;
    let typed = given(|route| leaf_of(layout, route).into()).map_err(in_width::<L>);
    typed
        .and_then(validated)
        .map_err(|cause| described(&headline(), cause))
}

fn leaf_of(layout: &DynLayout, route: Route) -> i64 {
    let (mut tuple, mut route) = match route.split() {
        (Route::SHAPE, inside) => (*layout.shape(), inside),
        (Route::STRIDE, inside) => (*layout.stride(), inside),
        _ => return layout.offset(),
    };
    while tuple.is_tuple() {
        let (index, inside) = route.split();
        (tuple, route) = (tuple.mode(index), inside);
    }
    tuple.leaf(0)
}

/// The leaves of the result of `O`, on operands of these types that hold `numbers`. It is for the tests
/// that hold the two engines equal. The operands are not validated, so no layout may come out of it.
pub fn replay<O: Op, A: Operand, B: Operand, C: Operand>(
    numbers: impl Operand,
) -> Result<impl Fn(Route) -> i64, Cause> {
    let (result, status) = evaluate::<O, A, B, C, Output<O, A, B, C>>(from_numbers(numbers)?);
    status.map(|()| move |route| result.leaf_at(route) as i64)
}

/// A `T` with the leaves of `numbers`, which nests in the same way. The caller validates its layouts.
#[inline(always)]
pub fn from_numbers<T: Operand>(numbers: impl Operand) -> Result<T, Cause> {
    given(
        #[inline(always)]
        move |route| numbers.leaf_at(route),
    )
}

#[inline(always)]
fn given<T: Operand>(leaf: impl Fn(Route) -> i128) -> Result<T, Cause> {
    let source = Numbers {
        leaf,
        status: Cell::new(Ok(())),
    };
    let built = T::build(&source, Route::ROOT);
    source.status.get().map(|()| built)
}

/// Numbers for every leaf, which must agree with the static ones and fit the others.
struct Numbers<F> {
    leaf: F,
    status: Cell<Result<(), Cause>>,
}

impl<F: Fn(Route) -> i128> Source for Numbers<F> {
    #[inline(always)]
    fn run_time<N: Primitive>(&self, route: Route) -> N {
        let given = (self.leaf)(route);
        let stored = N::truncate(given as i64);
        if stored.widen() != given {
            self.status.set(self.status.get().and(Err(Cause::Overflow)));
        }
        stored
    }

    #[inline(always)]
    fn fixed(&self, route: Route, fixed: i128) {
        let given = (self.leaf)(route);
        if given != fixed {
            let cause = Cause::NotTheStaticLeaf {
                given: given as i64,
                fixed: fixed as i64,
            };
            self.status.set(self.status.get().and(Err(cause)));
        }
    }
}
