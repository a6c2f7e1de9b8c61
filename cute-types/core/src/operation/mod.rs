//! The operations, which the macros, the consts and the `cute` tool all evaluate.

mod rearrange;
mod rules;
mod table;

/// What an operation takes in one position.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Parameter {
    /// A layout, a tuple or a tiler, whose kind the result keeps.
    Any,
    /// A layout, or a shape for its column-major layout.
    Layout,
    /// A shape, or a layout for its shape.
    Shape,
    /// A layout, a shape or a by-mode list.
    Tiler,
    /// A tuple of integers: a coordinate, an order or a profile.
    Tuple,
    /// An integer.
    Int,
}

macro_rules! operations {
    ($(
        $(#[$page:meta])*
        $variant:ident = $name:ident($($parameter:ident),*) $least:literal..=$most:literal { $($typed:tt)* }
    )*) => {
        /// An operation of the algebra.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Operation {
            $(#[doc = concat!("`", stringify!($name), "`")] $variant,)*
        }

        impl Operation {
            /// Every operation.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in the notation.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($name),)* }
            }

            /// What it takes. The last parameter repeats up to the greatest arity.
            pub const fn parameters(self) -> &'static [Parameter] {
                match self { $(Self::$variant => &[$(Parameter::$parameter),*],)* }
            }

            /// The least and the greatest number of operands.
            pub const fn arity(self) -> (usize, usize) {
                match self { $(Self::$variant => ($least, $most),)* }
            }

            /// The alias that generic code spells it with, and whether that swaps the first two operands.
            pub const fn alias(self) -> (&'static str, bool) {
                match self { $(Self::$variant => operations!(@alias $variant $($typed)*),)* }
            }
        }
    };
    (@alias $variant:ident trait $trait:ident<$($operand:ident)?> for $this:ident -> Bool as $alias:ident $($methods:tt)*) => {
        (stringify!($alias), false)
    };
    (@alias $variant:ident trait $trait:ident<$operand:ident> for $this:ident second $($methods:tt)*) => {
        (stringify!($variant), true)
    };
    (@alias $variant:ident $($typed:tt)*) => { (stringify!($variant), false) };
}

crate::with_operations!(operations);

impl Operation {
    /// What it takes at `position`.
    pub const fn parameter(self, position: usize) -> Parameter {
        let parameters = self.parameters();
        match position < parameters.len() {
            true => parameters[position],
            false => parameters[parameters.len() - 1],
        }
    }

    /// Whether it gives a layout of a layout, but a tuple of a tuple.
    pub const fn keeps_kind(self) -> bool {
        matches!(
            self.parameters(),
            [Parameter::Any, ..] | [_, Parameter::Any]
        )
    }
}
