//! What each macro of the algebra expands to.

use cute_types_core::notation::{Kind, Node};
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

pub(crate) fn static_shape(call: &Invocation) -> TokenStream {
    gated(call, |call, root| match root.subtree().find(|node| node.kind() == Kind::RunTime) {
        Some(leaf) => Err(call.error(leaf, "a constant has no run-time leaf\nhelp: name the type with `layout!`, and give its numbers to `new`")),
        None => call.validate(root),
    })
    .unwrap_or_else(|error| call.stand_in(error))
}

pub(crate) fn generic_layout(call: &Invocation) -> TokenStream {
    let expression = call
        .operand()
        .and_then(|tree| call.validate_layout(tree.root()));
    expression.map_or_else(
        |error| call.stand_in(error),
        |expression| call.emit_generic(&expression),
    )
}

fn gated(call: &Invocation, validate: Validate) -> Result<TokenStream, Diagnostic> {
    Ok(call.gated(&validate(call, call.operand()?.root())?))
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
    let (left, right) = (call.checked(both.child(0))?, call.checked(both.child(1))?);
    let check = call.blamed(
        call.spans(both.span()),
        "P::assert_equal::<#0, #1>()",
        &[&left, &right],
    );
    Ok(call.code("const _: () = #0;", &[&check]))
}

impl Invocation {
    /// The type of `node`, which is checked wherever it is used.
    pub(crate) fn checked(&self, node: Node<'_>) -> Result<TokenStream, Diagnostic> {
        Ok(self.gated(&self.validate(node)?))
    }

    pub(crate) fn gated(&self, expression: &Expression) -> TokenStream {
        let unchecked = self.emit(expression);
        match self.checks(expression) {
            Some(checks) => self.code("P::Gated<{ #0 true }, #1>", &[&checks, &unchecked]),
            None => unchecked,
        }
    }

    /// A type that reports `error`, and on which nothing else fails.
    pub(crate) fn stand_in(&self, error: Diagnostic) -> TokenStream {
        self.code("P::Gated<{ #0 }, ()>", &[&error.into_tokens()])
    }
}
