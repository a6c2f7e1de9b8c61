//! The table that turns typenum's binary numbers into decimal ones for error messages.

use proc_macro::TokenStream;

/// The numbers of up to three digits, and the multiples of powers of two that tiles have.
fn is_listed(number: u64) -> bool {
    number < 1000 || (number >> number.trailing_zeros() < 16 && number < 1 << 20)
}

/// A type that holds `number` and the tables from `2·number` and `2·number + 1`.
fn table_from(number: u64) -> String {
    if !is_listed(number) {
        return "Beyond".to_owned();
    }
    let (even, odd) = (table_from(2 * number), table_from(2 * number + 1));
    format!("Entry<{number}, {even}, {odd}>")
}

pub(crate) fn table() -> TokenStream {
    table_from(1).parse().expect("the table is Rust")
}
