//! Ends the tree of aliases that a result stands on.
//!
//! The compiler works out an alias again wherever it is named, but a const only once. So a relayed result
//! is spelled by consts, and names no alias. One const declares the call under a [`Key`]. The others
//! cannot name what it declared, and have the compiler infer it from the only impl for that key.

use core::marker::PhantomData;

use cute_types_core::text;

use super::call::Nth;
use super::codes::{Codes, codes_of};
use super::expression::{Expression, Scope};
use crate::reflection::{accept, reflect};
use crate::{Error, ErrorKind};

pub struct Key<const KEY: u64>;

pub trait Relays<S: Scope> {
    type Expression: Expression;
}

struct Relay<S, E>(PhantomData<(S, E)>);

impl<S: Scope, E: Expression> Relay<S, E> {
    const CODES: &'static Codes = &codes_of::<Nth<E::Value<S::Names>, 0>>();
}

/// One code of the result.
pub const fn relayed<K: Relays<S>, S: Scope>(index: usize) -> u8 {
    Relay::<S, K::Expression>::CODES.at[index]
}

/// Stops compilation unless `count` codes hold the result.
#[track_caller]
pub const fn check_relay<S: Scope, E: Expression>(count: usize) {
    if Relay::<S, E>::CODES.len > count {
        let result = reflect::<E::Value<S::Names>>();
        let error = Error::new(
            ErrorKind::Range,
            &text!["cannot build ", &result, " on a chain of aliases"],
            &text![
                "outside a template it passes through consts, and it has too many digits for them"
            ],
        );
        accept::<()>(Err(error.with_help(&text![
            "put these aliases in a `#[cute_types::template]` module"
        ])));
    }
}
