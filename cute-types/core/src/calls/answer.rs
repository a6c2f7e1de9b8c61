//! What calls give.

use core::fmt;

use crate::value::Value;
use crate::{DynLayout, IntTuple};

/// Declares the results that are values of the algebra, with their conversion, and the others, with
/// what they print as.
macro_rules! answers {
    (
        values { $($value:ident($from:ident: $value_type:ty) => $converted:expr,)* }
        others { $($other:ident($it:pat, $type:ty) => $printed:expr,)* }
    ) => {
        /// The result of a call.
        #[derive(Clone, Copy)]
        #[allow(missing_docs, reason = "each holds the type that says what it is")]
        pub enum Answer {
            Value(Value),
            $($other($type),)*
        }

        /// The kind of result that a row declares.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        #[allow(missing_docs, reason = "each is named as its answer is")]
        pub enum Returns {
            Value,
            $($value,)*
            $($other,)*
        }

        /// The type in each [`Answer`], under the name of its variant.
        #[allow(missing_docs)]
        pub mod types {
            $(pub type $other = $type;)*
        }

        #[allow(non_snake_case, reason = "a row names these as it names a variant")]
        #[allow(dead_code, reason = "no row need give every kind")]
        impl Answer {
            $(pub(super) const fn $value($from: $value_type) -> Self { Self::Value($converted) })*
        }

        impl Returns {
            const fn is_algebraic(self) -> bool {
                matches!(self, Self::Value $(| Self::$value)*)
            }
        }

        impl fmt::Display for Answer {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    Self::Value(value) => value.fmt(formatter),
                    $(Self::$other($it) => fmt::Display::fmt(&$printed, formatter),)*
                }
            }
        }
    };
}

answers! {
    values {
        Layout(layout: DynLayout) => Value::Layout(layout),
        Tuple(tuple: IntTuple) => Value::Tuple(tuple),
        Int(integer: i64) => Value::int(integer),
        Part(part: (DynLayout, IntTuple)) => Value::Sliced(part.0, part.1),
    }
    others {
        Holds(_, ()) => true,
        Gmma(descriptor, crate::hardware::GmmaDescriptor) => descriptor,
        Umma(descriptor, crate::hardware::UmmaDescriptor) => descriptor,
        GmmaSteps(descriptors, crate::hardware::GmmaDescriptors) => descriptors,
        UmmaSteps(descriptors, crate::hardware::UmmaDescriptors) => descriptors,
        Descriptors(descriptors, crate::hardware::DescriptorTensor) => descriptors,
        Instruction(descriptor, crate::hardware::InstructionDescriptor) => descriptor,
        Tma(tile, crate::hardware::TmaTile) => tile,
        TmaCopy(copy, crate::hardware::TmaCopy) => copy,
        Banks(conflicts, crate::hardware::BankConflicts) => conflicts.ways(),
        Sectors(sectors, crate::hardware::Sectors) => sectors.touched(),
        Buffer(size, crate::hardware::BufferSize) => format_args!("{} bytes, aligned to {}", size.bytes(), size.alignment()),
        Atom(atom, crate::tiling::Atom) => atom.name(),
        Mma(mma, crate::tiling::DynTiledMma) => mma.thread_layout(),
        Copy(copy, crate::tiling::DynTiledCopy) => copy.reference_tv(),
    }
}

impl Answer {
    /// As an operand of the algebra. Banks and sectors stand for the count that they print as.
    pub const fn to_value(&self) -> Option<Value> {
        match self {
            Self::Value(value) => Some(*value),
            Self::Banks(conflicts) => Some(Value::int(conflicts.ways() as i64)),
            Self::Sectors(sectors) => Some(Value::int(sectors.touched() as i64)),
            _ => None,
        }
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Returns {
    /// Whether the algebra can go on with it.
    pub const fn is_value(self) -> bool {
        self.is_algebraic() || matches!(self, Self::Banks | Self::Sectors)
    }
}
