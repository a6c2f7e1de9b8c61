//! What each macro of the algebra expands to.

use cute_types_core::notation::Node;
use proc_macro::TokenStream;

use crate::diagnostic::Diagnostic;
use crate::parse::Invocation;
use crate::validate::Expression;

type Validate = fn(&Invocation, Node<'_>) -> Result<Expression, Diagnostic>;

pub(crate) fn layout(call: &Invocation) -> TokenStream {
    gated(call, Invocation::validate_layout).unwrap_or_else(|error| call.stand_in(error))
}

pub(crate) fn shape(call: &Invocation) -> TokenStream {
    gated(call, Invocation::validate).unwrap_or_else(|error| call.stand_in(error))
}

fn gated(call: &Invocation, validate: Validate) -> Result<TokenStream, Diagnostic> {
    let tree = call.operand()?;
    let expression = validate(call, tree.root())?;
    let tokens = call.emit(&expression);
    if matches!(expression, Expression::Finished(_)) {
        return Ok(tokens);
    }
    let check = call.blamed(tree.root(), "P::check::<#0>()", &[&tokens]);
    Ok(call.code("P::Gated<#0, #1>", &[&check, &tokens]))
}

pub(crate) fn assert_layout_eq(call: &Invocation) -> TokenStream {
    assertion(call).unwrap_or_else(Diagnostic::into_tokens)
}

fn assertion(call: &Invocation) -> Result<TokenStream, Diagnostic> {
    let tree = call.operands()?;
    let both = tree.root();
    if both.child_count() != 2 {
        let count = both.child_count();
        return Err(call.error(
            both,
            format!("`assert_layout_eq!` takes 2 operands, not {count}"),
        ));
    }
    let (left, right) = (
        call.expression(both.child(0))?,
        call.expression(both.child(1))?,
    );
    let check = call.blamed(both, "P::assert_equal::<#0, #1>()", &[&left, &right]);
    Ok(call.code("const _: () = #0;", &[&check]))
}

impl Invocation {
    /// A type that reports `error`, and on which nothing else fails.
    pub(crate) fn stand_in(&self, error: Diagnostic) -> TokenStream {
        self.code("P::Gated<{ #0 true }, P::Refused>", &[&error.into_tokens()])
    }
}
