//! Hands a template's tokens to other crates, in a macro that `configure!` calls.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro::{Ident, Punct, Spacing, TokenStream, TokenTree};

use super::relocate::{outside, reach};
use crate::emit::code;
use crate::tokens::{is_mark, is_word, replaced};

/// Stands for a `$` of the module's own macros, which the exporting macro would take for its own.
const DOLLAR: &str = "__cute_dollar";

/// The items that export the module `name` with this `body`.
pub(super) fn items(name: &Ident, body: &[TokenTree]) -> TokenStream {
    // Exported macros share the root of their crate.
    let mut hasher = DefaultHasher::new();
    format!("{name} {:?}", name.span()).hash(&mut hasher);
    let exported = format!("__cute_template_{:x}", hasher.finish());
    let escaped = replaced(body, &|token| {
        is_mark(Some(token), '$').then(|| Ident::new(DOLLAR, token.span()).into())
    });
    // `$crate` means the crate that its span comes from.
    let krate = TokenTree::from(Ident::new("crate", name.span()));
    let mut items = code(
        &format!(
            "#[doc(hidden)] #[macro_export] #[allow(non_local_definitions, clippy::crate_in_macro_def)]
            macro_rules! {exported} {{
                ([$($receiver:tt)*] $($request:tt)*) => {{ $($receiver)*! {{ $#1 {{ #0 }} $($request)* }} }};
            }}
            #[doc(hidden)] pub use {exported} as __template;"
        ),
        &[&escaped.into_iter().collect(), &krate.into()],
    );
    for levels in 1..=reach(body, 0) {
        let path = "super::".repeat(levels + 1);
        items.extend(code(
            &format!(
                "#[doc(hidden)] pub mod {} {{ pub use {path}*; }}",
                outside(levels)
            ),
            &[],
        ));
    }
    items
}

/// The body of an exported module, as it was written.
pub(super) fn received(body: &[TokenTree]) -> Vec<TokenTree> {
    replaced(body, &|token| {
        is_word(Some(token), DOLLAR).then(|| {
            let mut dollar = Punct::new('$', Spacing::Alone);
            dollar.set_span(token.span());
            dollar.into()
        })
    })
}
