//! An operation on users' types: its result, its verdict, its value and its explanation.

use core::marker::PhantomData;

use cute_types_core::internal::{Value, explain_mixed};
use cute_types_core::{text, tri};

use crate::engine::algebra::op::{Counterpart, Op};
use crate::engine::numbers::boolean::Bool;
use crate::engine::numbers::num::Num;
use crate::engine::numbers::run_time::{At, Inputs, Root, Route};
use crate::engine::numbers::verdict::{Complaint, IfRefused, Reached, Verdict};
use crate::engine::terms::result::{TermOf, TermResult, TermVerdict};
use crate::engine::terms::swizzling::Swizzling;
use crate::engine::terms::term::{
    Awaited, Int, Keep, NoTerms, Omitted, Term, Terms, Truth, Whole, Written, WrittenLayout,
};
use crate::engine::terms::tree::Tree;
use crate::operand::{Operand, Primitive, Source};
use crate::{Cause, DynLayout, DynSwizzle, Error, ErrorKind, IntTuple};

/// The term of the operand at `INDEX`.
pub type Nth<X, const INDEX: usize> = <X as Operand>::Term<At<Root, INDEX>>;
/// It names each operand once, since the compiler walks a nest of generic calls as a tree.
pub type Called<O, A, B, C> = Call<Nth<A, 0>, O, B, C>;
pub type CallVerdict<O, A, B = (), C = ()> = TermVerdict<Called<O, A, B, C>>;
/// The same, for the header of an impl.
pub type ImplVerdict<'any, O, A, B = (), C = ()> = <A as WithLifetime<'any>>::CallVerdict<O, B, C>;

/// The compiler proves a condition that has no lifetime in it apart from all others, and so would work
/// out a call once more for its verdict.
pub trait WithLifetime<'any> {
    type CallVerdict<O: Op, B: Operand, C: Operand>: Verdict;
}

impl<A: Operand> WithLifetime<'_> for A {
    type CallVerdict<O: Op, B: Operand, C: Operand> = CallVerdict<O, A, B, C>;
}

/// The result, or a stand-in if it is refused.
pub type Output<O, A, B = (), C = ()> = Written<TermOf<Called<O, A, B, C>>>;
/// The same for a result that is a layout.
pub type LayoutOutput<O, A, B = (), C = ()> = WrittenLayout<TermOf<Called<O, A, B, C>>>;

constructors! {
    /// What every term without a generic parameter reduces to.
    Settled;
}

/// Keeps a call on generic operands as one opaque type. Half evaluated, it would grow exponentially.
pub trait Concrete: Waiting {}
impl Concrete for Settled {}

functions! {
    trait Waiting for Settled;

    fn Also(Next: Concrete) -> Concrete { Settled => Next, }
    /// The other operands are read only once the first is settled.
    fn Ready(B: Operand, C: Operand) -> Concrete { Settled => Also<Awaited<Nth<B, 1>>, Awaited<Nth<C, 2>>>, }
    fn Perform(O: Op, A: Term, B: Operand, C: Operand) -> TermResult { Settled => O::Apply<A, Nth<B, 1>, Nth<C, 2>>, }
}

functions! {
    trait OnTerm for Whole<L: Tree, W: Swizzling, V: Verdict> | Terms<H: Term, T: Term> | NoTerms | Int<N: Num>
        | Keep | Omitted | Truth<X: Bool>;

    /// O(this, B, C), once all three are settled. A layout's arm is `Awaited` written out, which saves most calls a step.
    fn Call(O: Op, B: Operand, C: Operand) -> TermResult {
        Whole => Perform<Ready<Reached<V>, B, C>, O, Self, B, C>,
        _ => Perform<Ready<Awaited<Self>, B, C>, O, Self, B, C>,
    }
}

/// The numbers of the term `T`.
struct Evaluation<'a, T, O>(&'a Inputs<O>, PhantomData<T>);

impl<T: Term, O: Operand> Source for Evaluation<'_, T, O> {
    #[inline(always)]
    fn run_time<N: Primitive>(&self, route: Route) -> N {
        N::truncate(T::leaf(self.0, route))
    }
}

/// The term `T` as the value `R`, which must be how it is written.
#[inline(always)]
pub fn write<T: Term, R: Operand, O: Operand>(inputs: &Inputs<O>) -> R {
    R::build(&Evaluation::<T, O>(inputs, PhantomData), Route::ROOT)
}

/// The result as `R`, which means nothing unless the status is `Ok`.
#[inline(always)]
pub fn evaluate<O: Op, A: Operand, B: Operand, C: Operand, R: Operand>(
    operands: (A, B, C),
) -> (R, Result<(), Cause>) {
    let inputs = Inputs::new(operands);
    let status = CallVerdict::<O, A, B, C>::check(&inputs);
    let result = write::<TermOf<Called<O, A, B, C>>, R, _>(&inputs);
    (result, status.and(inputs.status()))
}

/// Stops compilation with the value engine's message if the type engine refuses.
#[track_caller]
pub const fn check<O: Op, A: Operand, B: Operand, C: Operand>() {
    if let Some(error) = IfRefused::<CallVerdict<O, A, B, C>, Explanation<O, A, B, C>>::ERROR {
        panic!("{}", error.message());
    }
}

pub struct Explanation<O, A, B, C>(PhantomData<(O, A, B, C)>);

impl<O: Op, A: Operand, B: Operand, C: Operand> Complaint for Explanation<O, A, B, C> {
    const ERROR: Option<Error> = Some(explain(
        O::COUNTERPART,
        [A::REFLECTION, B::REFLECTION, C::REFLECTION],
        match CallVerdict::<O, A, B, C>::REFUSAL {
            Some(cause) => cause,
            None => Cause::WrongOperand,
        },
    ));
}

const fn explain(
    counterpart: Counterpart,
    reflections: [Result<Value, Cause>; 3],
    cause: Cause,
) -> Error {
    let (mut operands, mut count, mut all_static) = ([Value::Bool(false); 3], 0, true);
    while count < 3 {
        match reflections[count] {
            Ok(operand) => operands[count] = operand,
            Err(Cause::Empty) => break,
            Err(flaw) => return described(&text!["an operand is malformed"], flaw),
        }
        all_static &= operands[count].is_static();
        count += 1;
    }
    let operands = operands.split_at(count).0;
    let attempt = match (counterpart, operands) {
        (Counterpart::Algebra(operation), _) if all_static => match operation.apply(operands) {
            Ok(_) => return explain_mixed(operation, operands, cause),
            Err(error) => return error,
        },
        (Counterpart::Algebra(operation) | Counterpart::Reworded(operation), _) => {
            return explain_mixed(operation, operands, cause);
        }
        (Counterpart::WithStride, [Value::Tuple(shape), Value::Tuple(stride)]) if all_static => {
            DynLayout::new(shape, stride)
        }
        (Counterpart::WithStride, [shape, stride]) => {
            return described(&text![shape, ":", stride, " is not a layout"], cause);
        }
        (Counterpart::WithSwizzle, [Value::Tuple(swizzle), offset, layout]) => {
            with_swizzle(swizzle, offset, layout)
        }
        (_, [operand, ..]) => return described(&text![operand, " is not a layout"], cause),
        (_, []) => return described(&text!["() is not a layout"], cause),
    };
    match attempt {
        Ok(layout) => described(&text![&layout, " is not a layout"], cause),
        Err(error) => error,
    }
}

const fn with_swizzle(
    swizzle: &IntTuple,
    offset: &Value,
    layout: &Value,
) -> Result<DynLayout, Error> {
    let headline = text![
        "Sw<",
        swizzle.leaf(0),
        ",",
        swizzle.leaf(1),
        ",",
        swizzle.leaf(2),
        "> is not a swizzle"
    ];
    let swizzle = match DynSwizzle::new(swizzle.leaf(0), swizzle.leaf(1), swizzle.leaf(2)) {
        Ok(swizzle) => swizzle,
        Err(cause) => return Err(described(&headline, cause)),
    };
    match (layout.to_layout(), offset.to_int()) {
        (Ok(layout), Ok(offset)) => Ok(tri!(layout.swizzled(swizzle, offset))),
        (Err(cause), _) | (_, Err(cause)) => {
            Err(described(&text!["cannot swizzle ", layout], cause))
        }
    }
}

pub const fn described(headline: &cute_types_core::internal::Text, cause: Cause) -> Error {
    Error::new(ErrorKind::Algebra(cause), headline, &text![cause])
}
