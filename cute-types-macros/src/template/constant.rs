//! The values of consts, with Rust's arithmetic on them.

use std::fmt;

use cute_types_core::DynLayout;
use cute_types_core::hardware::ElementType;

/// One of Rust's integer types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Integer {
    name: &'static str,
    bits: u32,
}

/// The compiler's confirmation tells where a pointer has another width. No layout needs 128 bits.
const INTEGERS: &[(&str, u32)] = &[
    ("u8", 8),
    ("u16", 16),
    ("u32", 32),
    ("u64", 64),
    ("usize", 64),
    ("i8", 8),
    ("i16", 16),
    ("i32", 32),
    ("i64", 64),
    ("isize", 64),
];

impl Integer {
    pub(super) fn from_name(name: &str) -> Option<Self> {
        INTEGERS
            .iter()
            .find(|(known, _)| *known == name)
            .map(|&(name, bits)| Self { name, bits })
    }

    /// `value as Self`
    pub(super) fn wrap(self, value: i128) -> i128 {
        let low = value.rem_euclid(1 << self.bits);
        if self.name.starts_with('i') && low >> (self.bits - 1) == 1 {
            low - (1 << self.bits)
        } else {
            low
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Constant {
    /// With its type, unless it is a literal that has met none.
    Int(i128, Option<Integer>),
    Bool(bool),
    Array(Vec<Self>),
    Layout(Box<DynLayout>),
    Element(ElementType),
}

/// Why an operation has no value.
pub(super) enum Failure {
    /// The compiler would refuse it too, for this reason.
    Refused(String),
    Unknown,
}

impl Constant {
    pub(super) fn typed(value: impl TryInto<i128>, integer: &str) -> Option<Self> {
        Some(Self::Int(
            value.try_into().ok()?,
            Integer::from_name(integer),
        ))
    }

    pub(super) fn from_literal(literal: &str) -> Option<Self> {
        let digits = literal.replace('_', "");
        let (digits, suffix) = digits.split_at(digits.find(['u', 'i']).unwrap_or(digits.len()));
        let integer = if suffix.is_empty() {
            None
        } else {
            Some(Integer::from_name(suffix)?)
        };
        let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
            .into_iter()
            .find_map(|(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix)));
        let (digits, radix) = prefixed.unwrap_or((digits, 10));
        Some(Self::Int(
            i128::from_str_radix(digits, radix).ok()?,
            integer,
        ))
    }

    /// As Rust source, if it has a literal.
    pub(super) fn to_literal(&self) -> Option<String> {
        match self {
            Self::Int(value, integer) => Some(format!(
                "({value}{})",
                integer.map_or("", |integer| integer.name)
            )),
            Self::Bool(truth) => Some(truth.to_string()),
            Self::Array(items) => Some(format!(
                "[{}]",
                items
                    .iter()
                    .map(Self::to_literal)
                    .collect::<Option<Vec<_>>>()?
                    .join(", ")
            )),
            Self::Layout(_) | Self::Element(_) => None,
        }
    }

    /// The operator or the method `name` on `operands`.
    pub(super) fn apply(name: &str, operands: &[Self]) -> Result<Self, Failure> {
        let result = match (name, operands) {
            (_, [Self::Int(value, integer), rest @ ..]) => {
                return on_integer(name, *value, *integer, rest);
            }
            ("!", [Self::Bool(truth)]) => Some(Self::Bool(!truth)),
            ("==", [Self::Bool(a), Self::Bool(b)]) => Some(Self::Bool(a == b)),
            ("!=" | "^", [Self::Bool(a), Self::Bool(b)]) => Some(Self::Bool(a != b)),
            ("&", [Self::Bool(a), Self::Bool(b)]) => Some(Self::Bool(a & b)),
            ("|", [Self::Bool(a), Self::Bool(b)]) => Some(Self::Bool(a | b)),
            ("len", [Self::Array(items)]) => Self::typed(items.len(), "usize"),
            ("[]", [Self::Array(items), Self::Int(index, _)]) => {
                let item = usize::try_from(*index)
                    .ok()
                    .and_then(|index| items.get(index));
                return item.cloned().ok_or_else(|| {
                    Failure::Refused(format!(
                        "the index {index} is past an array of {}",
                        items.len()
                    ))
                });
            }
            ("size", [Self::Layout(layout)]) => Self::typed(layout.size(), "i64"),
            ("rank", [Self::Layout(layout)]) => Self::typed(layout.rank(), "usize"),
            ("mode", [Self::Layout(layout), Self::Int(index, _)])
                if (0..layout.rank() as i128).contains(index) =>
            {
                Some(Self::Layout(Box::new(layout.mode(*index as usize))))
            }
            ("bits", [Self::Element(element)]) => Self::typed(element.bits(), "i64"),
            ("storage_bits", [Self::Element(element)]) => {
                Self::typed(element.storage_bits(), "i64")
            }
            _ => None,
        };
        result.ok_or(Failure::Unknown)
    }
}

fn on_integer(
    name: &str,
    a: i128,
    integer: Option<Integer>,
    rest: &[Constant],
) -> Result<Constant, Failure> {
    let (b, integer) = match *rest {
        [] => (None, integer),
        [Constant::Int(b, _)] if ["<<", ">>", "pow"].contains(&name) => (Some(b), integer),
        [Constant::Int(b, other)] if integer.is_none() || other.is_none() || other == integer => {
            (Some(b), integer.or(other))
        }
        _ => return Err(Failure::Unknown),
    };
    let bits = integer.map_or(64, |integer| integer.bits);
    let wrapped = |value: i128| Some(integer.map_or(value, |integer| integer.wrap(value)));
    let truth = |truth: bool| Ok(Constant::Bool(truth));
    let value = match (name, b) {
        ("==", Some(b)) => return truth(a == b),
        ("!=", Some(b)) => return truth(a != b),
        ("<", Some(b)) => return truth(a < b),
        ("<=", Some(b)) => return truth(a <= b),
        (">", Some(b)) => return truth(a > b),
        (">=", Some(b)) => return truth(a >= b),
        ("is_multiple_of", Some(b)) => return truth(a.checked_rem(b).unwrap_or(a) == 0),
        ("is_power_of_two", None) => return truth(a.count_ones() == 1),
        ("ilog2", None) if a > 0 => {
            return Constant::typed(a.ilog2(), "u32").ok_or(Failure::Unknown);
        }
        ("trailing_zeros", None) if a != 0 => {
            return Constant::typed(a.trailing_zeros(), "u32").ok_or(Failure::Unknown);
        }
        ("/" | "%" | "div_ceil" | "next_multiple_of", Some(0)) => {
            return Err(Failure::Refused(format!("{a} is divided by zero")));
        }
        ("+", Some(b)) => a.checked_add(b),
        ("-", Some(b)) => a.checked_sub(b),
        ("-", None) => a.checked_neg(),
        ("*", Some(b)) => a.checked_mul(b),
        ("/", Some(b)) => a.checked_div(b),
        ("%", Some(b)) => a.checked_rem(b),
        ("&", Some(b)) => wrapped(a & b),
        ("|", Some(b)) => wrapped(a | b),
        ("^", Some(b)) => wrapped(a ^ b),
        ("!", None) => wrapped(!a),
        ("<<" | ">>", Some(b)) if !(0..i128::from(bits)).contains(&b) => None,
        ("<<", Some(b)) => wrapped(a.wrapping_shl(b as u32)),
        (">>", Some(b)) => Some(a >> b),
        ("min", Some(b)) => Some(a.min(b)),
        ("max", Some(b)) => Some(a.max(b)),
        ("abs", None) => a.checked_abs(),
        ("pow", Some(b)) => u32::try_from(b).ok().and_then(|power| a.checked_pow(power)),
        ("div_ceil", Some(b)) if a >= 0 && b > 0 => Some((a as u128).div_ceil(b as u128) as i128),
        ("next_multiple_of", Some(b)) if a >= 0 && b > 0 => {
            i128::try_from((a as u128).next_multiple_of(b as u128)).ok()
        }
        ("next_power_of_two", None) if a >= 0 => {
            i128::try_from((a as u128).next_power_of_two()).ok()
        }
        _ => return Err(Failure::Unknown),
    };
    match (value, integer) {
        (Some(value), _) if wrapped(value) == Some(value) => Ok(Constant::Int(value, integer)),
        (_, None) => Err(Failure::Unknown),
        (_, Some(integer)) => {
            let written = match (b, name.starts_with(char::is_alphabetic)) {
                (Some(b), false) => format!("{a} {name} {b}"),
                (None, false) => format!("{name}({a})"),
                (b, true) => format!(
                    "{a}.{name}({})",
                    b.map(|b| b.to_string()).unwrap_or_default()
                ),
            };
            Err(Failure::Refused(format!(
                "{written} overflows `{}`",
                integer.name
            )))
        }
    }
}

impl fmt::Display for Constant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value, _) => value.fmt(formatter),
            Self::Bool(truth) => truth.fmt(formatter),
            Self::Array(items) => write!(
                formatter,
                "[{}]",
                items
                    .iter()
                    .map(Self::to_string)
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
            Self::Layout(layout) => layout.fmt(formatter),
            Self::Element(element) => element.fmt(formatter),
        }
    }
}
