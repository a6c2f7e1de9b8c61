//! Runs a call of the value engine's table on types, in a const.
//!
//! A call is a type, so that the compiler evaluates it once however many consts read it.

mod read_back;

use core::marker::PhantomData;

pub use cute_types_core::calls::{Answer, types};
use cute_types_core::calls::{Argument, Call, MAX_OPERANDS};
use cute_types_core::internal::{Operation, Text, Value};
use cute_types_core::tiling::Atom;
use cute_types_core::{each, text, tri};
pub use read_back::{check_codes, code};

use crate::engine::algebra::op;
use crate::engine::bridge::call::{Output, described};
use crate::hardware::IsMajor;
use crate::tiling::atom::spelled::Name;
use crate::tiling::{CopyAtom, IsTiledCopy, IsTiledMma, MmaAtom, Role};
use crate::{Cause, Element, Error, Operand};

/// A type that stands for an operand of a call.
pub trait Reflects {
    const ARGUMENT: Result<Argument<'static>, Error>;
}

/// One that stands for an atom, a tiling or another result.
pub trait Gives {
    const ANSWER: &'static Result<Answer, Error>;
}

impl<T: Gives> Reflects for T {
    const ARGUMENT: Result<Argument<'static>, Error> = match T::ANSWER {
        Ok(answer) => Ok(match answer.to_value() {
            Some(value) => Argument::Value(value),
            None => Argument::Object(answer),
        }),
        Err(error) => Err(*error),
    };
}

macro_rules! reflectors {
    ($trait:ident::$constant:ident: $type:ty { $($name:ident<T: $bound:ident> = $value:expr;)* }) => {$(
        pub struct $name<T: $bound>(PhantomData<T>);

        impl<T: $bound> $trait for $name<T> {
            const $constant: $type = $value;
        }
    )*};
}

reflectors! { Reflects::ARGUMENT: Result<Argument<'static>, Error> {
    ValueOf<T: Operand> = match T::REFLECTION {
        Ok(value) => Ok(Argument::Value(value)),
        Err(cause) => Err(described(&text!["this type is malformed"], cause)),
    };
    ElementOf<T: Element> = Ok(Argument::Element(T::TYPE));
    MajorOf<T: IsMajor> = Ok(Argument::Major(T::VALUE));
    RoleOf<T: Role> = Ok(Argument::Role(T::VALUE));
    WordOf<T: Name> = Ok(Argument::Word(Text::as_str(&T::TEXT)));
}}

reflectors! { Gives::ANSWER: &'static Result<Answer, Error> {
    MmaAtomOf<T: MmaAtom> = &match T::ATOM { Ok(atom) => Ok(Answer::Atom(Atom::Mma(atom))), Err(error) => Err(error) };
    CopyAtomOf<T: CopyAtom> = &Ok(Answer::Atom(Atom::Copy(T::ATOM)));
    MmaOf<T: IsTiledMma> = &match T::MMA { Ok(mma) => Ok(Answer::Mma(mma)), Err(error) => Err(error) };
    CopyOf<T: IsTiledCopy> = &match T::COPY { Ok(copy) => Ok(Answer::Copy(copy)), Err(error) => Err(error) };
}}

/// Operands as nested pairs: `(A, (B, ()))`.
pub trait Arguments {
    const COUNT: usize;
    /// They fill the array from its end.
    const ALL: Result<[Argument<'static>; MAX_OPERANDS], Error>;
}

impl Arguments for () {
    const COUNT: usize = 0;
    const ALL: Result<[Argument<'static>; MAX_OPERANDS], Error> =
        Ok([Argument::Word(""); MAX_OPERANDS]);
}

impl<First: Reflects, Rest: Arguments> Arguments for (First, Rest) {
    const COUNT: usize = Rest::COUNT + 1;
    const ALL: Result<[Argument<'static>; MAX_OPERANDS], Error> = match (First::ARGUMENT, Rest::ALL)
    {
        (Ok(first), Ok(mut all)) => {
            all[MAX_OPERANDS - Self::COUNT] = first;
            Ok(all)
        }
        (Err(error), _) | (_, Err(error)) => Err(error),
    };
}

/// The call with this number, on the operands `A`.
pub struct Applied<const CALL: u16, A>(PhantomData<A>);
/// The operation at this place of its table, on the static operands `A`.
pub struct Computed<const OPERATION: usize, A>(PhantomData<A>);
/// The tuple of the static operands `A`.
pub struct Tupled<A>(PhantomData<A>);
/// The value of a const expression.
pub struct Number<const N: i128>;

impl<const CALL: u16, A: Arguments> Gives for Applied<CALL, A> {
    const ANSWER: &'static Result<Answer, Error> = &match A::ALL {
        Ok(all) => Call::from_id(CALL).apply(all.split_at(MAX_OPERANDS - A::COUNT).1),
        Err(error) => Err(error),
    };
}

impl<const OPERATION: usize, A: Arguments> Gives for Computed<OPERATION, A> {
    const ANSWER: &'static Result<Answer, Error> = &computed::<A>(Some(Operation::ALL[OPERATION]));
}

impl<A: Arguments> Gives for Tupled<A> {
    const ANSWER: &'static Result<Answer, Error> = &computed::<A>(None);
}

impl<const N: i128> Gives for Number<N> {
    const ANSWER: &'static Result<Answer, Error> = &match N.unsigned_abs() > i64::MAX as u128 {
        true => Err(described(
            &text!["a constant is too large"],
            Cause::Overflow,
        )),
        false => Ok(Answer::Value(Value::int(N as i64))),
    };
}

/// The result of an operation, or without one the tuple of the operands.
const fn computed<A: Arguments>(operation: Option<Operation>) -> Result<Answer, Error> {
    let (all, mut values) = (tri!(A::ALL), [Value::Bool(false); MAX_OPERANDS]);
    each!(i in 0, A::COUNT => {
        if let Argument::Value(value) = all[MAX_OPERANDS - A::COUNT + i] {
            tri!(value.check_static());
            values[i] = value;
        }
    });
    let values = values.split_at(A::COUNT).0;
    Ok(Answer::Value(match (operation, Value::tuple(values)) {
        (Some(operation), _) => tri!(operation.apply(values)),
        (None, Ok(tuple)) => tuple,
        (None, Err(cause)) => return Err(described(&text!["an operand is not a tuple"], cause)),
    }))
}

pub const fn answer<T: Gives>() -> Result<Answer, Error> {
    *T::ANSWER
}

/// The arm for the answers that a call's row rules out.
pub const fn undeclared() -> ! {
    panic!("a call gives what its row declares")
}

pub const fn bytes(buffer: Answer) -> usize {
    match buffer {
        Answer::Buffer(size) => size.bytes(),
        _ => undeclared(),
    }
}

/// The const for a buffer's size reports any refusal.
pub const fn alignment<Buffer: Gives>() -> usize {
    match Buffer::ANSWER {
        Ok(Answer::Buffer(size)) => size.alignment(),
        _ => 128,
    }
}

/// One warp for each warp tile, column-major.
pub type Warps<Tile, WarpTile> = Output<op::MakeLayout, Output<op::CeilDiv, Tile, WarpTile>>;
