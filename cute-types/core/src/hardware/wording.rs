//! Phrases that the hardware's refusals share.

use super::ElementType;
use crate::text::Text;
use crate::{Error, ErrorKind};

/// Returns a refusal of an `ErrorKind` whose cause is joined from pieces. The caller's caller puts
/// the headline above it.
macro_rules! refuse {
    ($kind:ident, $($piece:expr),+ $(,)?) => {
        return Err($crate::hardware::wording::flaw($crate::ErrorKind::$kind, &text![$($piece),+]))
    };
}

pub(super) use refuse;

pub(super) const fn flaw(kind: ErrorKind, cause: &Text) -> Error {
    let label = match kind {
        ErrorKind::Profile => "wrong profile: ",
        ErrorKind::Stride => "wrong stride: ",
        ErrorKind::Extent => "wrong extent: ",
        ErrorKind::Swizzle => "wrong swizzle: ",
        ErrorKind::Element => "wrong element type: ",
        ErrorKind::Range => "out of range: ",
        _ => "",
    };
    Error::new(kind, &text![label, cause], &Text::new())
}

/// `32 bytes (16 elements)`.
pub(super) const fn distance(elements: i64, element: ElementType) -> Text {
    let count = counted(elements, "element");
    match elements.checked_mul(element.storage_bits()) {
        Some(bits) if bits % 8 == 0 => text![&counted(bits / 8, "byte"), " (", &count, ")"],
        Some(bits) => text![&counted(bits, "bit"), " (", &count, ")"],
        None => count,
    }
}

/// `1 byte`, `2 bytes`.
pub(super) const fn counted(count: i64, noun: &str) -> Text {
    text![count, " ", noun, if count == 1 { "" } else { "s" }]
}

/// `0x` and at least `digits` digits.
pub(super) const fn hexadecimal(value: u64, digits: usize) -> Text {
    let mut text = text!["0x"];
    text.push_digits(value, 16, digits);
    text
}
