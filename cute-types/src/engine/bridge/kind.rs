//! Results whose kind follows that of an operand.
//!
//! Every `IsLayout` has `IsWhole = True`, so these reduce for a generic layout too.

use super::call::Called;
use crate::engine::algebra::op::L;
use crate::engine::numbers::boolean::{False, True};
use crate::engine::numbers::run_time::Root;
use crate::engine::terms::result::TermOf;
use crate::engine::terms::term::{Term, Written, WrittenLayout};
use crate::engine::terms::tree::WrittenStride;
use crate::layout::Layout;
use crate::operand::Operand;

/// The result of a call, which is a layout if `X` is one.
pub type OutputLike<X, O, A, B = (), C = ()> =
    WrittenIf<<X as Operand>::IsWhole, X, TermOf<Called<O, A, B, C>>>;

/// A layout as it is, and a shape as its column-major layout, which is checked where it is used.
pub type LayoutOf<X> = ItselfIf<<X as Operand>::IsWhole, X>;

functions! {
    trait Branches extends Bool for True | False;

    fn WrittenIf(X: Operand, T: Term) -> Operand { True => X::Marking<WrittenLayout<T>>, False => Written<T>, }
    fn ItselfIf(X: Operand) -> Operand { True => X, False => Layout<X, WrittenStride<L<X::Term<Root>>>>, }
}
