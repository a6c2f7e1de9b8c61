//! `FromStr` for the values of the algebra, and `serde` by way of their notation.

use core::str::FromStr;

use super::{Dialect, Tree};
use crate::{DynLayout, Error, IntTuple, Tiler};

macro_rules! from_notation {
    ($($type:ty: $convert:ident, $wanted:literal;)*) => {$(
        /// Evaluates any expression of the notation that gives
        #[doc = concat!($wanted, ".")]
        impl FromStr for $type {
            type Err = Error;

            fn from_str(source: &str) -> Result<Self, Error> {
                let tree = Tree::parse(source, Dialect::Text)?;
                let converted = tree.root().value()?.$convert();
                converted.map_err(|cause| tree.root().not_a($wanted, cause).error)
            }
        }

        /// A string, as `Display` prints it.
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(text![self].as_str())
            }
        }

        /// A string, as `FromStr` reads it.
        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Notation;

                impl serde::de::Visitor<'_> for Notation {
                    type Value = $type;

                    fn expecting(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                        formatter.write_str(concat!("a string that spells ", $wanted))
                    }

                    fn visit_str<E: serde::de::Error>(self, source: &str) -> Result<$type, E> {
                        source.parse().map_err(E::custom)
                    }
                }

                deserializer.deserialize_str(Notation)
            }
        }
    )*};
}

from_notation! {
    DynLayout: to_layout, "a layout";
    IntTuple: to_tuple, "an integer or a tuple of integers";
    Tiler: to_tiler, "a tiler";
}
