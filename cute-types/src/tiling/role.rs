//! The operands of an MMA and the sides of a copy, as types.

use cute_types_core::tiling;
use typenum::{False, True, U0, U1, U2};

use super::{CopyAtom, MmaAtom, source};
use crate::engine::numbers::boolean::Bool;
use crate::engine::numbers::nat::Nat;
use crate::operand::sealed::Sealed;
use crate::{IsLayout, Operand};

/// An operand of an MMA: [`A`], [`B`], [`C`], [`Sfa`] or [`Sfb`].
pub trait Role: Sealed + 'static {
    #[doc(hidden)]
    const VALUE: tiling::Operand;

    /// Which of M, N and K its rows and columns are, and which is neither.
    #[doc(hidden)]
    type Rows: Nat;
    #[doc(hidden)]
    type Columns: Nat;
    #[doc(hidden)]
    type Idle: Nat;
    /// Whether its registers follow the order of the tile in memory.
    #[doc(hidden)]
    type FollowsMemory: Bool;
    #[doc(hidden)]
    type Layout<Atom: MmaAtom>: Operand;
    #[doc(hidden)]
    type Home<Atom: MmaAtom>: source::Source;
}

/// A side of a copy: [`Source`] or [`Destination`].
pub trait Side: Sealed + 'static {
    #[doc(hidden)]
    const VALUE: tiling::Side;

    #[doc(hidden)]
    type Layout<Atom: CopyAtom>: IsLayout;
    #[doc(hidden)]
    type Addressed<Atom: CopyAtom>: Bool;
    #[doc(hidden)]
    type Exchanges<Atom: CopyAtom>: Bool;
}

macro_rules! markers {
    ($($(#[$doc:meta])* $name:ident: $trait:ident, $value:ident { $($items:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $name {}

        impl Sealed for $name {}

        impl $trait for $name {
            const VALUE: tiling::$value = tiling::$value::$name;

            $($items)*
        }
    )*};
}

macro_rules! roles {
    ($($(#[$doc:meta])* $name:ident: $rows:ty, $columns:ty, $idle:ty, $follows:ty, $layout:ident, $home:ident;)*) => {
        markers! {$(
            $(#[$doc])*
            $name: Role, Operand {
                type Rows = $rows;
                type Columns = $columns;
                type Idle = $idle;
                type FollowsMemory = $follows;
                type Layout<Atom: MmaAtom> = Atom::$layout;
                type Home<Atom: MmaAtom> = Atom::$home;
            }
        )*}
    };
}

roles! {
    /// The left operand, `(M,K)`.
    A: U0, U2, U1, True, LayoutA, SourceA;
    /// The right operand, `(N,K)`.
    B: U1, U2, U0, True, LayoutB, SourceB;
    /// The accumulator, `(M,N)`.
    C: U0, U1, U2, False, LayoutC, SourceC;
    /// The scale factors of A, `(M,K)`.
    Sfa: U0, U2, U1, True, LayoutSfa, SourceC;
    /// The scale factors of B, `(N,K)`.
    Sfb: U1, U2, U0, True, LayoutSfb, SourceC;
}

markers! {
    /// What a copy reads.
    Source: Side, Side {
        type Layout<Atom: CopyAtom> = Atom::Source;
        type Addressed<Atom: CopyAtom> = Atom::AddressesSource;
        type Exchanges<Atom: CopyAtom> = Atom::ExchangesSource;
    }
    /// What a copy writes.
    Destination: Side, Side {
        type Layout<Atom: CopyAtom> = Atom::Destination;
        type Addressed<Atom: CopyAtom> = Atom::AddressesDestination;
        type Exchanges<Atom: CopyAtom> = Atom::ExchangesDestination;
    }
}
