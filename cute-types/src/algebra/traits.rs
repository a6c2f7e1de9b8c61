//! The trait and the alias of each row in core's table of operations.

use super::Implies;
use crate::engine::algebra::op::{self, Affirmed, Demanded};
use crate::engine::bridge::call::{ImplVerdict, LayoutOutput, Output};
use crate::engine::bridge::kind::OutputLike;
use crate::engine::numbers::verdict::Reported;
use crate::{IsLayout, Operand, Valid};

macro_rules! traits {
    ($($(#[$page:meta])* $op:ident = $name:ident $takes:tt $least:literal..=$most:literal $row:tt)*) => {
        $(traits! { @row [$(#[$page])*] $op $row })*
    };
    (@written IsLayout $output:ty) => { A::Marking<$output> };
    (@written Operand $output:ty) => { $output };
    (@row $page:tt $op:ident {}) => {};
    (@row $page:tt $op:ident {
        trait $trait:ident<$($operand:ident $(= $default:ty)?),*> for $this:ident -> $($result:tt)*
    }) => {
        traits! { @for $this [$page $op $trait [$($operand $(= $default)?),*] (A $(, $operand)*)] $($result)* }
    };
    (@row $page:tt $op:ident { trait $trait:ident<$operand:ident> for $this:ident second -> $($result:tt)* }) => {
        traits! { @for $this [$page $op $trait [$operand] ($operand, A)] $($result)* }
    };
    (@for Layout $($row:tt)*) => { traits! { @giving IsLayout $($row)* } };
    (@for Tuple $($row:tt)*) => { traits! { @giving Operand $($row)* } };
    (@giving $this:ident [[$($page:tt)*] $op:ident $bound:ident [$($operand:ident)?] $call:tt] Bool as $alias:ident $($methods:tt)*) => {
        $($page)*
        pub trait $bound<$($operand,)? Verdict = Valid>: $this $(+ Implies<$operand, Is: Operand>)? {}

        impl<'any, A: $this, $($operand: Operand)?>
            $bound<$($operand,)? Reported<ImplVerdict<'any, Demanded<op::$op>, A $(, $operand)?>>> for A
        {
        }

        #[doc = concat!("`True` if [`", stringify!($bound), "`] holds, and `False` if it does not or if static leaves cannot tell.")]
        pub type $alias<A $(, $operand)?> = Output<Affirmed<op::$op>, A $(, $operand)?>;
    };
    (@giving $this:ident [$page:tt $op:ident $trait:ident [$($operand:ident $(= $default:ty)?),*] ($($argument:ty),*)] Same as $any:ident $($methods:tt)*) => {
        #[doc = concat!("[`", stringify!($trait), "`] for any operand: a tuple gives a tuple, and a tiler a tiler.")]
        pub trait $any<$($operand $(= $default)?,)* Verdict = Valid>: Operand $(+ Implies<$operand, Is: Operand>)* {
            /// The result, which has the kind of `Self`.
            type Rearranged: Operand;
        }

        impl<'any, A: Operand, $($operand: Operand),*>
            $any<$($operand,)* Reported<ImplVerdict<'any, op::$op, $($argument),*>>> for A
        {
            type Rearranged = OutputLike<A, op::$op, $($argument),*>;
        }

        traits! {
            @trait [IsLayout + $any<$($operand,)* Verdict, Rearranged = <Self as $trait<$($operand,)* Verdict>>::Output>]
            IsLayout LayoutOutput $page $op $trait [$($operand $(= $default)?),*] ($($argument),*)
        }

        #[doc = concat!("The result of [`", stringify!($trait), "`], or of [`", stringify!($any), "`].")]
        pub type $op<A, $($operand $(= $default)?),*> = <A as $any<$($operand),*>>::Rearranged;
    };
    (@giving $this:ident [$($row:tt)*] Layout $($methods:tt)*) => { traits! { @aliased $this IsLayout LayoutOutput $($row)* } };
    (@giving $this:ident [$($row:tt)*] $($methods:tt)*) => { traits! { @aliased $this Operand Output $($row)* } };
    (@aliased $this:ident $result:ident $output:ident $page:tt $op:ident $trait:ident [$($operand:ident $(= $default:ty)?),*] $call:tt) => {
        traits! { @trait [$this] $result $output $page $op $trait [$($operand $(= $default)?),*] $call }

        #[doc = concat!("The result of [`", stringify!($trait), "`].")]
        pub type $op<A, $($operand $(= $default)?),*> = <A as $trait<$($operand),*>>::Output;
    };
    (
        @trait [$this:ident $($implied:tt)*] $result:ident $output:ident [$($page:tt)*] $op:ident $trait:ident
        [$($operand:ident $(= $default:ty)?),*] ($($argument:ty),*)
    ) => {
        $($page)*
        pub trait $trait<$($operand $(= $default)?,)* Verdict = Valid>: $this $($implied)* $(+ Implies<$operand, Is: Operand>)* {
            /// The result.
            type Output: $result;
        }

        impl<'any, A: $this, $($operand: Operand),*>
            $trait<$($operand,)* Reported<ImplVerdict<'any, op::$op, $($argument),*>>> for A
        {
            type Output = traits!(@written $result $output<op::$op, $($argument),*>);
        }
    };
}

cute_types_core::with_operations!(traits);
