//! Enums that are written as one keyword of the notation.

/// Whether `typed` names `spelling`, whatever its case and its namespace (`UMMA::Major::K`).
pub(super) fn spells(typed: &str, spelling: &str) -> bool {
    let name = typed.rsplit([':', '.']).next().unwrap_or(typed);
    name.trim().eq_ignore_ascii_case(spelling)
}

/// Declares an enum with `ALL`, `name`, `Display` and `FromStr`, as a piece of `text!`. The first
/// spelling of each variant is the one that is printed.
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $enum:ident($noun:literal, $kind:expr) {
        $($(#[$doc:meta])* $variant:ident = $name:literal $(| $alias:literal)*,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum $enum {
            $($(#[$doc])* $variant,)*
        }

        impl $enum {
            /// Every variant.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The word for it in the notation.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl $crate::text::Piece<$enum> {
            /// Appends the piece.
            pub const fn write(self, text: &mut $crate::text::Text) {
                put!(text, self.0.name());
            }
        }

        impl core::fmt::Display for $enum {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl core::str::FromStr for $enum {
            type Err = $crate::Error;

            fn from_str(word: &str) -> Result<Self, $crate::Error> {
                $(if [$name $(, $alias)*].iter().any(|name| $crate::hardware::keywords::spells(word, name)) {
                    return Ok(Self::$variant);
                })*
                let mut choices = text!["the choices are"];
                for (index, choice) in Self::ALL.iter().enumerate() {
                    put!(&mut choices, if index == 0 { " " } else { ", " }, *choice);
                }
                Err($crate::Error::new($kind, &text!["`", word, "` is not ", $noun], &choices))
            }
        }
    };
}

pub(super) use keywords;
