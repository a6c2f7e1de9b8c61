//! A descriptor as source code, a debugger or `printf` spells it.

use std::str::FromStr;

#[derive(Clone, Copy)]
pub struct Number {
    pub bits: u64,
    /// Whether its value, its digits or its suffix say that it has more than 32 bits.
    pub is_wide: bool,
}

/// Rust's and C++'s, each before those that it ends in, and whether they mean 64 bits.
const SUFFIXES: [(&str, bool); 9] = [
    ("u64", true),
    ("i64", true),
    ("u32", false),
    ("i32", false),
    ("ull", true),
    ("ll", true),
    ("ul", true),
    ("l", true),
    ("u", false),
];

impl FromStr for Number {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        // C++ CuTe prints a label, the number, and below it the fields.
        let labelled = written.split_once([':', '=']);
        let written = labelled.map_or(written, |(_, rest)| {
            rest.trim_start().lines().next().unwrap_or(rest)
        });
        let is_noise = |character: char| character.is_whitespace() || "_'`".contains(character);
        let text = written.replace(is_noise, "").to_ascii_lowercase();
        let text = text.trim_end_matches([',', ';']);
        let suffixed = SUFFIXES
            .iter()
            .find_map(|(suffix, is_wide)| Some((text.strip_suffix(suffix)?, *is_wide)));
        let (text, has_wide_suffix) = suffixed.unwrap_or((text, false));
        let (digits, radix) = match (text.strip_prefix("0x"), text.len()) {
            (Some(digits), _) => (digits, 16),
            _ if text.contains(|digit| matches!(digit, 'a'..='f')) => (text, 16),
            // `%08x` and `%016lx` print no prefix.
            (_, 8 | 16)
                if suffixed.is_none() && text.bytes().all(|digit| digit.is_ascii_digit()) =>
            {
                return Err(format!(
                    "it may be hexadecimal or decimal; write 0x{text} or {text}u"
                ));
            }
            _ => (text, 10),
        };
        // Compilers print a descriptor whose top bit is set as a negative number.
        let bits = match i128::from_str_radix(digits, radix) {
            Ok(value) if (i32::MIN.into()..0).contains(&value) && !has_wide_suffix => {
                u64::from(value as u32)
            }
            Ok(value) if (i64::MIN.into()..=u64::MAX.into()).contains(&value) => value as u64,
            _ => {
                return Err(
                    "it is not a number of at most 64 bits, such as 0x4000404000010000".to_owned(),
                );
            }
        };
        let is_wide = bits > u32::MAX.into() || has_wide_suffix || radix == 16 && digits.len() > 8;
        Ok(Self { bits, is_wide })
    }
}
