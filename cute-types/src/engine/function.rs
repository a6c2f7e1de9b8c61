//! How a function of types is written.

/// Defines functions of types by cases on their first operand.
///
/// Each `fn` becomes a generic associated type with a bounded result and no where-clause, and an
/// alias that takes the first operand first. Arms follow the order of the cases in the header, or
/// it does not compile, and a last arm `_` serves all that are left. The sort must name the trait as a
/// supertrait, in `upward.rs`: that makes every function total, so that no bound leaks into generic code.
///
/// With `extends Sort` in the header, the sort names the trait as a bound of its type `Extension` instead,
/// which is `Self` in every impl. The compiler checks each result in a time that grows with the square
/// of its sort's supertraits, so this shortens the library's build. It costs a step in each call, so
/// the functions that compositions run most stay supertraits, but for those of `Bool`, which has too many.
///
/// Operands are computed before a call, and only the chosen arm after it. So a branch that must be
/// lazy is a function of `True | False`.
macro_rules! functions {
    (
        trait $trait:ident $(extends $extended:ident)? for $($case:ident $(<$($part:ident: $part_sort:ident),*>)?)|+;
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

        functions! { @labels ($) [$($case)+] $($name [$($label)*])+ }

        functions! {
            @aliases $trait [$($extended)?]
            $($(#[$equation])* $name [$($operand),*])+
        }

        functions! {
            @cases $trait [$(($case $($($part: $part_sort),*)?))+]
            $(($name [$($operand: $sort),*] $($body,)* $($other, $other, $other, $other, $other, $other, $other,)?))+
        }
    };
    // Only a macro's pattern can compare two names, so the labels become one, and the cases its input.
    (@labels ($dollar:tt) $cases:tt $($name:ident [$($label:ident)*])+) => {
        macro_rules! labels_must_follow_the_cases {
            ($($name [$($label)* $dollar($dollar $name:ident)*])+) => {};
        }

        labels_must_follow_the_cases! { $($name $cases)+ }
    };
    (@aliases $trait:ident [] $($(#[$equation:meta])* $name:ident [$($operand:ident),*])+) => {$(
        $(#[$equation])*
        pub type $name<This, $($operand),*> = <This as $trait>::$name<$($operand),*>;
    )+};
    (@aliases $trait:ident [$sort:ident] $($(#[$equation:meta])* $name:ident [$($operand:ident),*])+) => {$(
        $(#[$equation])*
        pub type $name<This, $($operand),*> = <<This as $crate::engine::upward::$sort>::Extension as $trait>::$name<$($operand),*>;
    )+};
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
