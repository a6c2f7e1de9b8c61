//! The operands that share one impl: integers and long tuples.
//!
//! Checking an impl takes the compiler time for each item and each bounded parameter, so an impl of
//! `Operand` for each long tuple would take a quarter of the library's build.

use cute_types_core::internal::Value;

use super::sealed::Sealed;
use super::{Operand, Primitive, Source};
use crate::engine::bridge::fields::{Extent, Fields, OtherFields};
use crate::engine::numbers::boolean::{Bool, False, True};
use crate::engine::numbers::num::Run;
use crate::engine::numbers::run_time::{At, Path, Route, Variable};
use crate::engine::terms::term::{Int, Term};
use crate::{Cause, IntTuple, IsLayout};

/// An operand that leaves most of the work to its form.
pub trait Indirect: HasForm<Form: Form> + Copy + Send + Sync + 'static {
    type Profile: 'static;
    type Prepend<X: Operand>: Operand;
}

/// The items that need no bound on a tuple's entries.
pub trait HasForm {
    type Form;

    fn to_form(self) -> Self::Form;
    fn from_form(form: Self::Form) -> Self;
}

/// Its items are those of [`Operand`].
pub trait Form {
    type Static: Bool;
    type Term<P: Path>: Term;
    type Field<P: Path, const INDEX: usize, Before: Fields>: Fields;

    const REFLECTION: Result<Value, Cause>;

    fn leaf_at(self, route: Route) -> i128;
    fn build<S: Source>(source: &S, route: Route) -> Self;
}

impl<T: Indirect> Sealed for T {}

#[diagnostic::do_not_recommend]
impl<T: Indirect> Operand for T {
    type Static = <T::Form as Form>::Static;
    type IsWhole = False;
    type Profile = <T as Indirect>::Profile;
    type Term<P: Path> = <T::Form as Form>::Term<P>;
    type Fields<P: Path> = OtherFields;
    type Field<P: Path, const INDEX: usize, Before: Fields> =
        <T::Form as Form>::Field<P, INDEX, Before>;
    type Prepend<X: Operand> = <T as Indirect>::Prepend<X>;
    type Marking<Part: IsLayout> = Part;

    const REFLECTION: Result<Value, Cause> = <T::Form as Form>::REFLECTION;

    #[inline(always)]
    fn leaf_at(self, route: Route) -> i128 {
        Form::leaf_at(self.to_form(), route)
    }

    #[inline(always)]
    fn build<S: Source>(source: &S, route: Route) -> Self {
        T::from_form(Form::build(source, route))
    }
}

impl<T: Primitive> Indirect for T {
    type Profile = i64;
    type Prepend<X: Operand> = (X,);
}

impl<T: Primitive> HasForm for T {
    type Form = Integer<T>;

    #[inline(always)]
    fn to_form(self) -> Integer<T> {
        Integer(self)
    }

    #[inline(always)]
    fn from_form(form: Integer<T>) -> T {
        form.0
    }
}

pub struct Integer<T>(T);

impl<T: Primitive> Form for Integer<T> {
    type Static = False;
    type Term<P: Path> = Int<Run<Variable<P>>>;
    type Field<P: Path, const INDEX: usize, Before: Fields> =
        Extent<Run<Variable<At<P, INDEX>>>, Before>;

    const REFLECTION: Result<Value, Cause> = Ok(Value::Tuple(IntTuple::RUN_TIME));

    #[inline(always)]
    fn leaf_at(self, _: Route) -> i128 {
        self.0.widen()
    }

    #[inline(always)]
    fn build<S: Source>(source: &S, route: Route) -> Self {
        Self(source.run_time(route))
    }
}

/// `?{i32}`: a run-time leaf that holds its layout to 32 bits. A plain `i32` is only stored in 32.
#[derive(Clone, Copy)]
pub struct Dyn32(i32);

impl Indirect for Dyn32 {
    type Profile = i64;
    type Prepend<X: Operand> = (X,);
}

impl HasForm for Dyn32 {
    type Form = Self;

    #[inline(always)]
    fn to_form(self) -> Self {
        self
    }

    #[inline(always)]
    fn from_form(form: Self) -> Self {
        form
    }
}

impl Form for Dyn32 {
    type Static = False;
    type Term<P: Path> = Int<Run<Variable<P, True>>>;
    type Field<P: Path, const INDEX: usize, Before: Fields> =
        Extent<Run<Variable<At<P, INDEX>, True>>, Before>;

    const REFLECTION: Result<Value, Cause> = i32::REFLECTION;

    #[inline(always)]
    fn leaf_at(self, _: Route) -> i128 {
        self.0.into()
    }

    #[inline(always)]
    fn build<S: Source>(source: &S, route: Route) -> Self {
        Self(source.run_time(route))
    }
}
