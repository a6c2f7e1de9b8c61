//! Which types can index a layout.

use typenum::{UInt, UTerm};

use crate::engine::numbers::nat::Nat;
use crate::operand::{Operand, Primitive};

/// A position in a shape that nests as `Profile`.
///
/// - An integer counts through a whole shape or mode, with its first leaf fastest.
/// - A tuple has one coordinate for each mode.
/// - An array has one integer for each mode. Generic code may use one without a bound: its length is
///   checked when the code is instantiated.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a coordinate in a shape that nests as `{Profile}`",
    label = "expected an integer, or a tuple with one coordinate for each mode",
    note = "`Free` leaves a mode open, so it belongs in `slice`"
)]
pub trait Coordinate<Profile>: Operand {
    #[doc(hidden)]
    type Check;
}

#[diagnostic::do_not_recommend]
impl<C: IsCoordinate<Profile>, Profile> Coordinate<Profile> for C {
    type Check = ();
}

pub(crate) type CoordinateCheck<C, L> = <C as Coordinate<<L as Operand>::Profile>>::Check;

/// The impls of [`Coordinate`], which has only the one that `after!` needs.
pub trait IsCoordinate<Profile>: Operand {}

impl<T: Primitive, Profile> IsCoordinate<Profile> for T {}

impl<Profile> IsCoordinate<Profile> for UTerm {}

impl<H, B, Profile> IsCoordinate<Profile> for UInt<H, B> where Self: Nat {}

impl<T, const RANK: usize, Profile> IsCoordinate<Profile> for [T; RANK] where Self: Operand {}

macro_rules! tuples {
    () => {};
    ($first:ident $first_profile:ident $($mode:ident $profile:ident)*) => {
        impl<$first: Coordinate<$first_profile>, $first_profile, $($mode: Coordinate<$profile>, $profile),*>
            IsCoordinate<($first_profile, $($profile),*)> for ($first, $($mode),*) {}

        tuples!($($mode $profile)*);
    };
}

tuples!(C0 P0 C1 P1 C2 P2 C3 P3 C4 P4 C5 P5 C6 P6 C7 P7 C8 P8 C9 P9 C10 P10 C11 P11);
