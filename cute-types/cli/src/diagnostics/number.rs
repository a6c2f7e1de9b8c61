//! Static numbers, as typenum and C++ CuTe spell them.

use super::syntax::{Form, Node};

/// Stands for what the compiler left out.
pub const UNKNOWN: &str = "…";

/// The number in decimal. One that the compiler printed in part shows the bits that it has.
pub fn spell(node: &Node<'_>) -> Option<String> {
    let inner = |argument: &[Node<'_>]| match argument {
        [node] if node.is_ellipsis() || node.text == "_" => Some(UNKNOWN.to_owned()),
        [node] => spell(node),
        _ => None,
    };
    match (node.name(), node.form, &node.arguments[..]) {
        ("UTerm" | "Z0", Form::Word, _) => Some("0".to_owned()),
        ("UInt", Form::Angled, [_, _]) => Some(binary(node)),
        ("PInt", Form::Angled, [magnitude]) => inner(magnitude),
        ("NInt" | "Minus", Form::Angled, [magnitude]) => Some(format!("-{}", inner(magnitude)?)),
        ("Thousands", Form::Angled, [high, low]) => {
            Some(format!("{}{:0>3}", inner(high)?, inner(low)?))
        }
        ("Digits", Form::Angled, digits) => digits.iter().map(|digit| literal(digit)).collect(),
        ("Lit" | "C" | "Int", Form::Angled, [value]) => literal(value),
        ("constant" | "integral_constant", Form::Angled, [_, value]) => literal(value),
        (name, Form::Word, _) if node.path.starts_with("cute::") => underscored(name),
        _ => None,
    }
}

/// `_4`, and `_m4` for -4.
pub fn underscored(name: &str) -> Option<String> {
    let number = name.strip_prefix('_')?.replace('m', "-");
    number.parse::<i64>().is_ok().then_some(number)
}

/// `4`, `-4`, `4UL` or `(int)4`
fn literal(value: &[Node<'_>]) -> Option<String> {
    let value = match value {
        [cast, rest @ ..] if cast.form == Form::Round => rest,
        _ => value,
    };
    let text: String = value.iter().map(|node| node.text).collect();
    let number = text.trim_end_matches(['u', 'U', 'l', 'L']);
    number.parse::<i128>().is_ok().then(|| number.to_owned())
}

fn binary(mut node: &Node<'_>) -> String {
    let mut digits = String::new();
    let is_whole = loop {
        let ("UInt", [high, bit]) = (node.name(), &node.arguments[..]) else {
            break node.name() == "UTerm";
        };
        let digit = match bit[0].name() {
            "B0" => '0',
            "B1" => '1',
            _ => '_',
        };
        digits.insert(0, digit);
        node = &high[0];
    };
    match u128::from_str_radix(&digits, 2) {
        Ok(number) if is_whole => number.to_string(),
        _ if !digits.contains(['0', '1']) => UNKNOWN.to_owned(),
        _ => format!("0b{}{digits}", if is_whole { "" } else { UNKNOWN }),
    }
}
