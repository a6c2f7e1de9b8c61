//! Basis strides as types.

use core::marker::PhantomData;

use cute_types_core::internal::Value;

use crate::engine::bridge::fields::{Fields, OtherFields};
use crate::engine::numbers::boolean::{False, PickTerm};
use crate::engine::numbers::nat::Nat;
use crate::engine::numbers::num::Inside;
use crate::engine::numbers::run_time::{Path, Route};
use crate::engine::terms::term::{Int, IntOf, IsInt, Truth};
use crate::operand::{Operand, Source, sealed::Sealed};
use crate::{Cause, IsLayout};

/// `Scale@Axis`: a stride of `Scale` along entry `Axis` of a coordinate.
///
/// `1@0` is `Basis<U1, U0>`, `?@1` is `Basis<i64, U1>`, and `k@j@i` is `Basis<Basis<K, J>, I>`. Where
/// [`Layout::new`](crate::Layout::new) takes a stride, the scale alone will do.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
#[repr(transparent)]
pub struct Basis<Scale, Axis>(Scale, PhantomData<Axis>);

impl<Scale, Axis> Basis<Scale, Axis> {
    /// What stands before the last `@`.
    #[inline(always)]
    pub fn scale(self) -> Scale {
        self.0
    }
}

impl<Scale, Axis> Sealed for Basis<Scale, Axis> {}

#[diagnostic::do_not_recommend]
impl<Scale: Operand, Axis: Nat> Operand for Basis<Scale, Axis> {
    type Static = Scale::Static;
    type Profile = i64;
    type IsWhole = False;
    type Marking<Part: IsLayout> = Part;
    // No operation takes a truth value for a stride.
    type Term<P: Path> =
        PickTerm<IsInt<Scale::Term<P>>, Int<Inside<IntOf<Scale::Term<P>>, Axis>>, Truth<False>>;
    type Fields<P: Path> = OtherFields;
    type Field<P: Path, const INDEX: usize, Before: Fields> = OtherFields;
    type Prepend<X: Operand> = (X,);

    const REFLECTION: Result<Value, Cause> = match Scale::REFLECTION {
        Ok(Value::Tuple(scale)) if !scale.is_tuple() => match scale.inside(Axis::VALUE as i64) {
            Ok(stride) => Ok(Value::Tuple(stride)),
            Err(cause) => Err(cause),
        },
        Ok(_) => Err(Cause::WrongOperand),
        Err(cause) => Err(cause),
    };

    #[inline(always)]
    fn leaf_at(self, route: Route) -> i128 {
        self.0.leaf_at(route)
    }

    #[inline(always)]
    fn build<S: Source>(source: &S, route: Route) -> Self {
        Self(Scale::build(source, route), PhantomData)
    }
}
