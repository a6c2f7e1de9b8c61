//! The procedural macros behind those of `cute-types`, which documents them.
//!
//! Each takes the path of that crate as its first token. `parse` hands the other tokens to core's
//! parser, `validate` evaluates what is literal, and `expand` writes the types.

#![forbid(unsafe_code)]

mod atoms;
mod calls;
mod choice;
mod decimal;
mod diagnostic;
mod emit;
mod expand;
mod parse;
mod sentences;
mod steps;
mod validate;

use proc_macro::TokenStream;

use parse::Invocation;

#[doc(hidden)]
#[proc_macro]
pub fn layout(input: TokenStream) -> TokenStream {
    expand::layout(&Invocation::new(input))
}

#[doc(hidden)]
#[proc_macro]
pub fn shape(input: TokenStream) -> TokenStream {
    expand::shape(&Invocation::new(input))
}

#[doc(hidden)]
#[proc_macro]
pub fn assert_layout_eq(input: TokenStream) -> TokenStream {
    expand::assert_layout_eq(&Invocation::new(input))
}

#[doc(hidden)]
#[proc_macro]
pub fn decimal_table(_: TokenStream) -> TokenStream {
    decimal::table()
}

#[doc(hidden)]
#[proc_macro]
pub fn generic_layout(input: TokenStream) -> TokenStream {
    let mut invocation = Invocation::new(input);
    invocation.is_generic = true;
    expand::layout(&invocation)
}

#[doc(hidden)]
#[proc_macro]
pub fn rule(input: TokenStream) -> TokenStream {
    let mut tokens: Vec<_> = input.into_iter().collect();
    let name = tokens.remove(1).to_string();
    calls::expand(&name, &Invocation::new(tokens.into_iter().collect()))
}

#[doc(hidden)]
#[proc_macro]
pub fn constant(input: TokenStream) -> TokenStream {
    expand::constant(&Invocation::new(input))
}

#[doc(hidden)]
#[proc_macro]
pub fn sentences(input: TokenStream) -> TokenStream {
    sentences::impls(input)
}
