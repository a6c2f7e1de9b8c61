//! Hands the result of a call back as a type.

use core::marker::PhantomData;

use cute_types_core::internal::Value;
use cute_types_core::{text, tri};

use super::Gives;
use crate::engine::bridge::codes::Codes;
use crate::{Error, ErrorKind};

struct Written<T>(PhantomData<T>);

impl<T: Gives> Written<T> {
    const VALUE: Option<Value> = match T::ANSWER {
        Ok(answer) => answer.to_value(),
        Err(_) => None,
    };

    const CODES: &'static Codes = &match Self::VALUE {
        Some(value) => Codes::of(&value),
        None => Codes::TOO_MANY,
    };
}

/// One code of the result of `T`. A refusal reads as 0, and [`check_codes`] reports it.
pub const fn code<T: Gives>(index: usize) -> u8 {
    Written::<T>::CODES.at[index]
}

/// Refuses unless `T` has a result that `count` codes hold.
pub const fn check_codes<T: Gives>(count: usize) -> Result<(), Error> {
    tri!(*T::ANSWER);
    match Written::<T>::VALUE {
        Some(value) if Written::<T>::CODES.len > count => Err(Error::new(
            ErrorKind::Range,
            &text!["a const cannot hand ", &value, " back as a type"],
            &text!["it is too long"],
        )
        .with_help(&text![
            "write the call on literals, or in a `#[cute_types::template]` module"
        ])),
        _ => Ok(()),
    }
}
