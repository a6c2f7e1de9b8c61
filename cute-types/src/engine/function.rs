//! How a function of types is written.

/// Defines functions of types by cases on their first operand.
///
/// Each `fn` becomes a generic associated type with a bounded result and no where-clause, and an
/// alias that takes the first operand first. Arms follow the order of the cases in the header, and
/// a last arm `_` serves all that are left. The sort must name the trait as a supertrait: that makes
/// every function total, so that no bound leaks into generic code.
///
/// Operands are computed before a call, and only the chosen arm after it. So a branch that must be
/// lazy is a function of `True | False`.
macro_rules! functions {
    (
        trait $trait:ident for $($case:ident $(<$($part:ident: $part_sort:ident),*>)?)|+;
        $(
            $(#[$equation:meta])*
            fn $name:ident($($operand:ident: $sort:ident),*) -> $result:ident {
                $($label:ident => $body:ty,)*
                $(_ => $other:ty,)?
            }
        )+
    ) => {
        pub trait $trait {
            $(type $name<$($operand: $sort),*>: $result;)+
        }

        $(
            $(#[$equation])*
            pub type $name<This, $($operand),*> = <This as $trait>::$name<$($operand),*>;
        )+

        functions! {
            @cases $trait [$(($case $($($part: $part_sort),*)?))+]
            $(($name [$($operand: $sort),*] $($body,)* $($other, $other, $other, $other, $other, $other, $other,)?))+
        }
    };
    (@cases $trait:ident [] $($unused:tt)*) => {};
    (
        @cases $trait:ident [($case:ident $($part:ident: $part_sort:ident),*) $($cases:tt)*]
        $(($name:ident [$($operands:tt)*] $body:ty, $($bodies:ty,)*))+
    ) => {
        impl<$($part: $part_sort),*> $trait for $case<$($part),*> {
            $(type $name<$($operands)*> = $body;)+
        }

        functions! { @cases $trait [$($cases)*] $(($name [$($operands)*] $($bodies,)*))+ }
    };
}

/// Declares the constructors of a sort. They have no values.
macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident $(<$($part:ident),*>)?;)*) => {$(
        $(#[$doc])*
        pub struct $name $(<$($part),*>(core::marker::PhantomData<($($part,)*)>))?;
    )*};
}

/// Joins the traits of one name in several modules, so that a sort can name them all at once.
macro_rules! bundles {
    ($($trait:ident: $($module:ident),+;)*) => {$(
        pub trait $trait: $($module::$trait +)+ {}
        impl<T: $($module::$trait +)+> $trait for T {}
    )*};
}
