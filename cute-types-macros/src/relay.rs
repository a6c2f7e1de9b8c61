//! Writes a call on aliases as a type that names none of them, so that a chain of aliases takes time in
//! proportion to its length. The library's `relay.rs` has the other half.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering};

use proc_macro::{Delimiter, Literal, Span, TokenStream, TokenTree};

use crate::chains::is_long;
use crate::parse::Invocation;
use crate::steps::Steps;
use crate::tokens::{inside, stream};
use crate::validate::Expression;

const CODES: usize = 256;

impl Invocation {
    /// The type of an expression that an alias may name.
    pub(crate) fn nameable(&self, expression: &Expression) -> TokenStream {
        if self.is_generic || !expression.has_call() {
            return self.emit(expression);
        }
        let steps = Steps::of(self, expression);
        let types = steps.types();
        match !types.is_empty() && is_long(&types) && !steps.name_self() {
            true => self.relayed(expression),
            false => steps.evaluated(),
        }
    }

    fn relayed(&self, expression: &Expression) -> TokenStream {
        match expression {
            Expression::Call(.., spans) => {
                let steps = Steps::of(self, expression);
                let (names, whole) = (steps.scope_item(), steps.whole());
                let fits = format!("P::check_relay::<__Scope, #0>({CODES})");
                let checks = [&steps.check(&whole), &self.blamed(*spans, &fits, &[&whole])];
                // A const that names a failed type fails in silence. One that only reaches it stays open.
                let body =
                    "let _: ::core::marker::PhantomData<<__Scope as P::Scope>::Names>; #0 #1;";
                let check = self.guarded(&self.code(body, &checks));
                let parts = [&self.krate.clone().into(), &names, &whole, &check];
                self.code("P::expand!(#0 relay { #1 } { #2 } #3)", &parts)
            }
            // A relay would not keep the very type of an entry that is only a name.
            Expression::Tuple(entries) => {
                let entry = |entry| self.code("#0,", &[&self.relayed(entry)]);
                self.code("(#0)", &[&entries.iter().map(entry).collect()])
            }
            _ => self.emit(expression),
        }
    }

    /// Gives a relay its key. That is a call of its own, since other macros may repeat its input.
    pub(crate) fn relay(&self, input: &[TokenTree]) -> TokenStream {
        let [names, whole, check] = [0, 1, 2]
            .map(|index| stream(&inside(input.get(index), Delimiter::Brace).unwrap_or_default()));
        let key = self.code("P::Key<#0>", &[&TokenTree::from(new_key(input)).into()]);
        let declared = self.code(
            "{ #0 impl P::Relays<__Scope> for #1 { type Expression = #2; } #3 }",
            &[&names, &key, &whole, &check],
        );
        let result = self.decoded("P::relayed::<#0, _>", &key, CODES);
        self.code("P::Gated<#0, #1>", &[&declared, &result])
    }
}

/// A number that no other relay has, in this crate or in one that it depends on. Two with the same would
/// not compile.
fn new_key(input: &[TokenTree]) -> Literal {
    static RELAYS: AtomicU32 = AtomicU32::new(0);
    let package = [
        "CARGO_PKG_NAME",
        "CARGO_PKG_VERSION",
        "CARGO_BIN_NAME",
        "CARGO_CRATE_NAME",
    ];
    let place = format!("{:?} {}", Span::call_site(), stream(input));
    let mut hasher = DefaultHasher::new();
    (
        RELAYS.fetch_add(1, Ordering::Relaxed),
        package.map(std::env::var_os),
        place,
    )
        .hash(&mut hasher);
    Literal::u64_unsuffixed(hasher.finish())
}
