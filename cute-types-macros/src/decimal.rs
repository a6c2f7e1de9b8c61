//! The table that turns typenum's binary numbers into decimal ones for error messages.

use std::fmt::Write;

use proc_macro::TokenStream;

/// The numbers of up to three digits, and the multiples of powers of two that tiles have.
fn is_listed(number: u64) -> bool {
    number < 1000 || (number >> number.trailing_zeros() < 16 && number < 1 << 20)
}

/// A type `RowN` for half of each even listed number, which has the numbers `2N` and `2N + 1` and leads
/// to their rows.
pub(crate) fn table() -> TokenStream {
    let row = |half: u64| match is_listed(2 * half) {
        true => format!("Row{half}"),
        false => "Beyond".to_owned(),
    };
    let mut code = String::new();
    for half in (0..500).chain((500..1 << 19).step_by(4)) {
        let (even, odd) = (2 * half, 2 * half + 1);
        if is_listed(even) {
            let (zero, one) = (row(even), row(odd));
            write!(
                code,
                "pub enum Row{half} {{}} impl Row for Row{half} {{ type Even = Lit<{even}>; \
                 type Odd = Lit<{odd}>; type AppendZero = {zero}; type AppendOne = {one}; }}"
            )
            .expect("a String takes any text");
        }
    }
    code.parse().expect("the table is Rust")
}
