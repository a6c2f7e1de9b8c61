//! The side of a copy on which a thread's elements are not its own values.

use core::marker::PhantomData;
use core::ops::Deref;

use cute_types_core::internal::{Text, Value};
use cute_types_core::text;

use crate::engine::bridge::fields::{Fields, OtherFields};
use crate::engine::numbers::boolean::True;
use crate::engine::numbers::run_time::{Path, Route};
use crate::operand::{Source, sealed::Sealed};
use crate::{Cause, Error, ErrorKind, IsLayout, Operand, accept};

/// The layout `L`, as one thread's part on the side where the lanes of `Atom` exchange data.
///
/// A lane of `ldmatrix` gives the address of one row, and receives elements of several. So its part of the
/// source is not what it loads, and a copy by one thread between that part and anything else would move
/// the wrong values. This type is `L` in every way, but that such a copy does not compile. Slices and
/// the algebra keep it, and [`with_layout`](crate::tensor::Tensor::with_layout) drops it.
#[repr(transparent)]
pub struct Exchanged<L, Atom>(L, PhantomData<fn() -> Atom>);

/// A copy atom, for the layers below the tilings.
pub trait Exchanges: 'static {
    /// Its name, unless each thread writes just what it reads.
    const NAME: Option<Text>;
}

impl<L: Copy, Atom> Clone for Exchanged<L, Atom> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L: Copy, Atom> Copy for Exchanged<L, Atom> {}

impl<L, Atom> Deref for Exchanged<L, Atom> {
    type Target = L;

    #[inline(always)]
    fn deref(&self) -> &L {
        &self.0
    }
}

impl<L, Atom> Sealed for Exchanged<L, Atom> {}

#[diagnostic::do_not_recommend]
impl<L: IsLayout, Atom: Exchanges> Operand for Exchanged<L, Atom> {
    type Static = L::Static;
    type Profile = L::Profile;
    type IsWhole = True;
    type Term<P: Path> = L::Term<P>;
    type Fields<P: Path> = OtherFields;
    type Field<P: Path, const INDEX: usize, Before: Fields> = OtherFields;
    type Prepend<X: Operand> = (X,);
    type Marking<Part: IsLayout> = Exchanged<Part, Atom>;

    const REFLECTION: Result<Value, Cause> = L::REFLECTION;

    #[inline(always)]
    fn leaf_at(self, route: Route) -> i128 {
        self.0.leaf_at(route)
    }

    #[inline(always)]
    fn build<S: Source>(source: &S, route: Route) -> Self {
        Self(L::build(source, route), PhantomData)
    }
}

/// Stops compilation if one thread cannot pair the elements of these layouts index by index.
pub const fn require_own_values<From: IsLayout, To: IsLayout>() {
    let (atom, side) = match (From::EXCHANGED_BY, To::EXCHANGED_BY) {
        (Some(atom), None) => (atom, "source"),
        (None, Some(atom)) => (atom, "destination"),
        _ => return,
    };
    accept::<()>(Err(Error::new(
        ErrorKind::Tiling,
        &text!["one thread cannot do the copy of ", &atom],
        &text![
            "its lanes exchange data, so this thread's part of the ",
            side,
            " has other elements than its values"
        ],
    )
    .with_help(&text![
        "issue the atom with `Executor::copy`, or partition with a `UniversalCopy`"
    ])));
}
