//! Tuples and arrays as operands.

use cute_types_core::internal::Value;
use cute_types_core::{MAX_LEAVES, tri};

use super::indirect::{Form, HasForm, Indirect};
use super::sealed::Sealed;
use super::{Operand, Primitive, Source};
use crate::Cause;
use crate::engine::bridge::fields::{Fields, Group, NoField, OtherFields};
use crate::engine::numbers::boolean::{And, Bool, False, True};
use crate::engine::numbers::run_time::{At, Later, Path, Route};
use crate::engine::terms::term::{NoTerms, Term, Terms};

type Reflection = Result<Value, Cause>;

const fn tuple(modes: &[Reflection]) -> Reflection {
    let (mut values, mut index) = ([Value::Bool(false); MAX_LEAVES], 0);
    while index < modes.len() {
        values[index] = tri!(modes[index]);
        index += 1;
    }
    let values = values.split_at(modes.len()).0;
    match Value::tuple(values) {
        Err(cause) => slice_and_offset(values, cause),
        tuple => tuple,
    }
}

/// A layout and a number that is no extent are not a tiler, but they may be this.
const fn slice_and_offset(values: &[Value], cause: Cause) -> Reflection {
    match values {
        [Value::Layout(slice), Value::Tuple(offset)] => Ok(Value::Sliced(*slice, *offset)),
        _ => Err(cause),
    }
}

/// Implements the tuples that kernels use, so that the engine reads each in one step.
macro_rules! short_tuples {
    ([$($index:tt $mode:ident)*]) => {};
    ([$($index:tt $mode:ident)*] $next_index:tt $next:ident $($rest:tt)*) => {
        short_tuples!(@impl $($index $mode)* $next_index $next);
        short_tuples!([$($index $mode)* $next_index $next] $($rest)*);
    };
    (@impl $($index:tt $mode:ident)*) => {
        impl<$($mode),*> Sealed for ($($mode,)*) {}

        #[diagnostic::do_not_recommend]
        impl<$($mode: Operand),*> Operand for ($($mode,)*) {
            type Static = short_tuples!(@static $($mode)*);
            type IsWhole = False;
            type Profile = ($($mode::Profile,)*);
            type Term<P: Path> = short_tuples!(@terms $($index $mode)*);
            type Fields<P: Path> = short_tuples!(@fields NoField; $($index $mode)*);
            type Field<P: Path, const INDEX: usize, Before: Fields> = Group<Self::Fields<At<P, INDEX>>, Before>;
            type Prepend<X: Operand> = (X, $($mode,)*);
            type Marking<Part: crate::IsLayout> = Part;

            const REFLECTION: Reflection = tuple(&[$($mode::REFLECTION),*]);

            #[inline(always)]
            fn leaf_at(self, route: Route) -> i128 {
                let (index, inside) = route.split();
                match index {
                    $($index => self.$index.leaf_at(inside),)*
                    _ => 0,
                }
            }

            #[inline(always)]
            fn build<S: Source>(source: &S, route: Route) -> Self {
                ($($mode::build(source, route.down($index)),)*)
            }
        }
    };
    (@static $last:ident) => { $last::Static };
    (@static $first:ident $($rest:ident)+) => { And<$first::Static, short_tuples!(@static $($rest)+)> };
    (@terms) => { NoTerms };
    (@terms $index:tt $mode:ident $($rest:tt)*) => { Terms<$mode::Term<At<P, $index>>, short_tuples!(@terms $($rest)*)> };
    (@fields $before:ty;) => { $before };
    (@fields $before:ty; $index:tt $mode:ident $($rest:tt)*) => { short_tuples!(@fields $mode::Field<P, $index, $before>; $($rest)*) };
}

short_tuples!([] 0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7);

/// A long tuple as nested pairs: `(T0, (T1, … ()))`.
pub trait Entries {
    const COUNT: usize;
    const REFLECTIONS: [Reflection; MAX_LEAVES];

    type AllStatic: Bool;
    type Terms<P: Path>: Term;

    fn leaf_among(self, route: Route) -> i128;
    fn build_each<S: Source>(source: &S, route: Route) -> Self;
}

impl Entries for () {
    const COUNT: usize = 0;
    const REFLECTIONS: [Reflection; MAX_LEAVES] = [Err(Cause::Empty); MAX_LEAVES];

    type AllStatic = True;
    type Terms<P: Path> = NoTerms;

    #[inline(always)]
    fn leaf_among(self, _: Route) -> i128 {
        0
    }

    #[inline(always)]
    fn build_each<S: Source>(_: &S, _: Route) {}
}

impl<First: Operand, Others: Entries> Entries for (First, Others) {
    const COUNT: usize = Others::COUNT + 1;
    /// They fill the array from its end.
    const REFLECTIONS: [Reflection; MAX_LEAVES] = {
        let mut reflections = Others::REFLECTIONS;
        reflections[MAX_LEAVES - Self::COUNT] = First::REFLECTION;
        reflections
    };

    type AllStatic = And<First::Static, Others::AllStatic>;
    type Terms<P: Path> = Terms<First::Term<At<P, 0>>, Others::Terms<Later<P>>>;

    #[inline(always)]
    fn leaf_among(self, route: Route) -> i128 {
        match route.split() {
            (0, inside) => self.0.leaf_at(inside),
            _ => self.1.leaf_among(route.past_first()),
        }
    }

    #[inline(always)]
    fn build_each<S: Source>(source: &S, route: Route) -> Self {
        (
            First::build(source, route.down(0)),
            Others::build_each(source, route.later()),
        )
    }
}

pub struct Long<E>(E);

impl<E: Entries> Form for Long<E> {
    type Static = E::AllStatic;
    type Term<P: Path> = E::Terms<P>;
    type Field<P: Path, const INDEX: usize, Before: Fields> = OtherFields;

    const REFLECTION: Reflection = tuple(E::REFLECTIONS.split_at(MAX_LEAVES - E::COUNT).1);

    #[inline(always)]
    fn leaf_at(self, route: Route) -> i128 {
        self.0.leaf_among(route)
    }

    #[inline(always)]
    fn build<S: Source>(source: &S, route: Route) -> Self {
        Self(E::build_each(source, route))
    }
}

/// Implements each tuple up to the list's length. One more entry would pass the limit of leaves.
macro_rules! long_tuples {
    ($pairs:tt [$($mode:ident)*]) => {};
    ($pairs:tt [$($mode:ident)*] $next:ident $($rest:ident)*) => {
        long_tuples!(@impl [$($rest)*] ($next, $pairs) $next $($mode)*);
        long_tuples!(($next, $pairs) [$next $($mode)*] $($rest)*);
    };
    (@impl $longer:tt $pairs:tt $($mode:ident)*) => {
        impl<$($mode: Operand),*> Indirect for ($($mode,)*) {
            type Profile = ($($mode::Profile,)*);
            type Prepend<X: Operand> = long_tuples!(@prepend $longer $($mode)*);
        }

        #[allow(non_snake_case, reason = "an entry is named as its type is")]
        impl<$($mode),*> HasForm for ($($mode,)*) {
            type Form = Long<$pairs>;

            #[inline(always)]
            fn to_form(self) -> Long<$pairs> {
                let ($($mode,)*) = self;
                Long($pairs)
            }

            #[inline(always)]
            fn from_form(Long($pairs): Long<$pairs>) -> Self {
                ($($mode,)*)
            }
        }
    };
    (@prepend [] $($mode:ident)*) => { Self };
    (@prepend $longer:tt $($mode:ident)*) => { (X, $($mode,)*) };
}

long_tuples! {
    (T7, (T6, (T5, (T4, (T3, (T2, (T1, (T0, ())))))))) [T7 T6 T5 T4 T3 T2 T1 T0]
    T8 T9 T10 T11 T12 T13 T14 T15 T16 T17 T18 T19 T20 T21 T22 T23 T24 T25 T26 T27 T28 T29 T30 T31
}

/// An array is the tuple of its integers.
macro_rules! arrays {
    ($($rank:literal: $($index:literal $mode:ident)*;)*) => {$(
        impl<T> Sealed for [T; $rank] {}

        #[diagnostic::do_not_recommend]
        impl<T: Primitive> Operand for [T; $rank] {
            type Static = False;
            type IsWhole = False;
            type Profile = <($($mode,)*) as Operand>::Profile;
            type Term<P: Path> = <($($mode,)*) as Operand>::Term<P>;
            type Fields<P: Path> = <($($mode,)*) as Operand>::Fields<P>;
            type Field<P: Path, const INDEX: usize, Before: Fields> = Group<Self::Fields<At<P, INDEX>>, Before>;
            type Prepend<X: Operand> = (X, $($mode,)*);
            type Marking<Part: crate::IsLayout> = Part;

            const REFLECTION: Reflection = <($($mode,)*)>::REFLECTION;

            #[inline(always)]
            fn leaf_at(self, route: Route) -> i128 {
                ($(self[$index],)*).leaf_at(route)
            }

            #[inline(always)]
            fn build<S: Source>(source: &S, route: Route) -> Self {
                [$(source.run_time(route.down($index))),*]
            }
        }
    )*};
}

arrays! {
    1: 0 T;
    2: 0 T 1 T;
    3: 0 T 1 T 2 T;
    4: 0 T 1 T 2 T 3 T;
    5: 0 T 1 T 2 T 3 T 4 T;
    6: 0 T 1 T 2 T 3 T 4 T 5 T;
    7: 0 T 1 T 2 T 3 T 4 T 5 T 6 T;
    8: 0 T 1 T 2 T 3 T 4 T 5 T 6 T 7 T;
}
