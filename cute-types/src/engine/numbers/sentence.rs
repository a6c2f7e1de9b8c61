//! Makes the compiler print a refused method call as one short error.
//!
//! For a failed bound it quotes the method's source, and any impl that nearly fits. It quotes neither for a
//! condition that it meets in the return type, behind an impl for all types, and it reports a condition
//! only where it first met it. So a method returns [`Allowed`], which gets to each condition of [`Holds`] first.

use super::verdict::Valid;

/// What a method returns: `T`. If its verdict is a refusal, the compiler reports that instead.
#[cfg(not(rust_analyzer))]
pub type Allowed<Verdict, T> = <(
    T,
    <<Verdict as Known<<Verdict as Later>::Sentence>>::Sentence as Passes>::Nothing,
) as First>::Same;

/// rust-analyzer cannot work out a verdict, and would then know nothing of `T` either.
#[cfg(rust_analyzer)]
pub type Allowed<Verdict, T> = T;

/// The type `$result`, for a method with a plain bound whose one impl is for all types. `$check` is a
/// projection of that bound, so the compiler meets the impl's condition here first.
#[cfg(not(any(doc, rust_analyzer)))]
macro_rules! after {
    ($check:ty => $result:ty) => {
        <($result, $check) as $crate::engine::numbers::sentence::First>::Same
    };
}

/// Those who read the signature need only the result.
#[cfg(any(doc, rust_analyzer))]
macro_rules! after {
    ($check:ty => $result:ty) => {
        $result
    };
}

/// Implemented by [`Valid`] alone. It must stand before the bound that gives the verdict.
pub trait Holds: Worded<Sentence: Absent> {}

impl<V: Worded<Sentence: Absent>> Holds for V {}

/// A verdict that waits for no generic parameter.
pub trait Worded {
    /// The reason, with its numbers as `sentences!` matches them.
    type Sentence;
}

impl Worded for Valid {
    type Sentence = Valid;
}

/// `sentences!` implements it for each reason, under a condition that fails with that reason's words.
#[diagnostic::on_unimplemented(message = "this is refused: `{Self}`", label = "refused here")]
pub trait Absent {}

impl Absent for Valid {}

pub trait Passes {
    type Nothing;
}

impl<Sentence: Absent> Passes for Sentence {
    type Nothing = ();
}

/// In generic code `Open` stays unknown. Otherwise the compiler would suggest a where-clause that spells
/// out the whole call.
#[diagnostic::on_unimplemented(
    message = "a bound is missing: this operation is not known to have a result for generic operands",
    label = "needs the operation's bound",
    note = "add the bound that the method's page names: `A: Compose<B>` for `composition`, `Tiler: Tiles<L>` for `local_tile`, \
            `Load: Copies<From, To>` for `copy`, `Mma: Multiplies<A, B, C>` for `gemm`, `Storage: Admits<Old, New>` for `with_layout`, \
            and for most others `Has` and its name, such as `L: HasCosize` or `L: HasSlice<At>`"
)]
pub trait Known<Open> {
    type Sentence;
}

#[diagnostic::do_not_recommend]
impl<V: Worded, Open> Known<Open> for V {
    type Sentence = V::Sentence;
}

/// The sentence, two steps after [`Known`] has asked for it.
pub trait Later {
    type Sentence;
}

impl<V: Late<Sentence = Sentence>, Sentence> Later for V {
    type Sentence = Sentence;
}

pub trait Late {
    type Sentence;
}

impl<V: Worded<Sentence = Sentence>, Sentence> Late for V {
    type Sentence = Sentence;
}

pub trait First {
    type Same;
}

impl<T, Other> First for (T, Other) {
    type Same = T;
}

/// `V`, but not yet while the compiler reads the method's signature, as a parameter would be.
pub type Postponed<V> = <V as Postpones>::Same;

pub trait Postpones {
    type Same;
}

impl<V, Same> Postpones for V
where
    (V, ()): First<Same = Same>,
{
    type Same = Same;
}
