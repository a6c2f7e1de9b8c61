//! The table that turns typenum's binary numbers into decimal ones for error messages.

use std::fmt::Write;

use proc_macro::TokenStream;

/// The numbers of up to three digits, and the multiples of powers of two that tiles have.
fn is_listed(number: u64) -> bool {
    number < 1000 || (number >> number.trailing_zeros() < 16 && number < 1 << 20)
}

/// A type `RowN` for each listed number, which leads to the rows of `2N` and `2N + 1`.
pub(crate) fn table() -> TokenStream {
    let row = |number| match is_listed(number) {
        true => format!("Row{number}"),
        false => "Beyond".to_owned(),
    };
    let mut code = String::new();
    for number in (0..1000)
        .chain((1000..1 << 20).step_by(8))
        .filter(|&n| is_listed(n))
    {
        let (zero, one) = (row(2 * number), row(2 * number + 1));
        write!(
            code,
            "pub enum Row{number} {{}} impl Row for Row{number} {{ type Found = True; \
             type Number = Lit<{number}>; type AppendZero = {zero}; type AppendOne = {one}; }}"
        )
        .expect("a String takes any text");
    }
    code.parse().expect("the table is Rust")
}
