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
pub trait Coordinate<Profile>: Operand {}

#[diagnostic::do_not_recommend]
impl<T: Primitive, Profile> Coordinate<Profile> for T {}

#[diagnostic::do_not_recommend]
impl<Profile> Coordinate<Profile> for UTerm {}

#[diagnostic::do_not_recommend]
impl<H, B, Profile> Coordinate<Profile> for UInt<H, B> where Self: Nat {}

#[diagnostic::do_not_recommend]
impl<T, const RANK: usize, Profile> Coordinate<Profile> for [T; RANK] where Self: Operand {}

macro_rules! tuples {
    () => {};
    ($first:ident $first_profile:ident $($mode:ident $profile:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<$first: Coordinate<$first_profile>, $first_profile, $($mode: Coordinate<$profile>, $profile),*>
            Coordinate<($first_profile, $($profile),*)> for ($first, $($mode),*) {}

        tuples!($($mode $profile)*);
    };
}

tuples!(C0 P0 C1 P1 C2 P2 C3 P3 C4 P4 C5 P5 C6 P6 C7 P7 C8 P8 C9 P9 C10 P10 C11 P11);
