//! What each macro of the algebra expands to.

use cute_types_core::notation::{Kind, Node};
use proc_macro::TokenStream;

use crate::diagnostic::Diagnostic;
use crate::parse::Invocation;
use crate::validate::Expression;

type Validate = fn(&Invocation, Node<'_>) -> Result<Expression, Diagnostic>;

pub(crate) fn layout(call: &Invocation) -> TokenStream {
    whole_type(call, Invocation::validate_layout)
}

pub(crate) fn shape(call: &Invocation) -> TokenStream {
    whole_type(call, Invocation::validate)
}

fn whole_type(call: &Invocation, validate: Validate) -> TokenStream {
    let spelled = call
        .operand()
        .and_then(|tree| call.any_type(tree.root(), validate));
    spelled.unwrap_or_else(|error| call.stand_in(error))
}

pub(crate) fn constant(call: &Invocation) -> TokenStream {
    constant_value(call)
        .unwrap_or_else(|error| call.code("P::constant::<#0>()", &[&call.stand_in(error)]))
}

fn constant_value(call: &Invocation) -> Result<TokenStream, Diagnostic> {
    let tree = call.operand()?;
    let root = tree.root();
    if let Kind::Hardware(name) = root.kind() {
        // A name's form that gives no value of the algebra has no other macro to reach it.
        let form = name
            .forms()
            .find(|form| form.takes(root.child_count()) && !form.returns().is_value());
        if let Some(form) = form {
            let mut rule = call.rule(form, root, root)?;
            if rule.answer.is_none() {
                rule.form = form;
            }
            if !rule.form.returns().is_value() {
                return Ok(call.rule_constant(&rule));
            }
        }
    }
    if let Some(leaf) = root.subtree().find(|node| node.kind() == Kind::RunTime) {
        let message = "a constant has no run-time leaf\nhelp: name the type with `layout!`, and give its numbers to `new`";
        return Err(call.error(leaf, message));
    }
    Ok(call.code("P::constant::<#0>()", &[&call.typed(&call.validate(root)?)]))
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
    let (left, right) = (call.validate(both.child(0))?, call.validate(both.child(1))?);
    if left.value().is_some() && left.value() == right.value() {
        return Ok(TokenStream::new());
    }
    let check = call.blamed(
        call.spans(both.span()),
        "P::assert_equal::<#0, #1>()",
        &[&call.typed(&left), &call.typed(&right)],
    );
    Ok(call.statement(&check))
}

impl Invocation {
    /// The type of `node`, which may also be an atom, a tiling or a buffer.
    pub(crate) fn any_type(
        &self,
        node: Node<'_>,
        validate: Validate,
    ) -> Result<TokenStream, Diagnostic> {
        match node.kind() {
            Kind::Hardware(call) => self.rule_type(&self.rule(call, node, node)?),
            _ => Ok(self.typed(&validate(self, node)?)),
        }
    }

    /// The type of an expression, which is checked wherever it is used: by a const, or in generic code
    /// by the bounds that it demands.
    pub(crate) fn typed(&self, expression: &Expression) -> TokenStream {
        match expression.has_call() && !self.is_generic {
            true => self.evaluated(expression),
            false => self.emit(expression),
        }
    }

    /// `unchecked`, once the statements `checks` have run in a const.
    pub(crate) fn gate(&self, checks: &TokenStream, unchecked: &TokenStream) -> TokenStream {
        self.code("P::Gated<#0, #1>", &[&self.guarded(checks), unchecked])
    }

    /// A const that is true, and runs `checks` unless it stands in a branch that is not chosen.
    pub(crate) fn guarded(&self, checks: &TokenStream) -> TokenStream {
        match &self.guard {
            Some(guard) => self.code("{ if #1 { #0 } true }", &[checks, guard]),
            None => self.code("{ #0 true }", &[checks]),
        }
    }

    /// An item that runs `check` during compilation, or in generic code such a statement.
    pub(crate) fn statement(&self, check: &TokenStream) -> TokenStream {
        match self.is_generic {
            true => self.code("const { #0; };", &[check]),
            false => self.code("const _: () = { #0; };", &[check]),
        }
    }

    /// A type that reports `error`, and on which nothing else fails.
    pub(crate) fn stand_in(&self, error: Diagnostic) -> TokenStream {
        self.code("P::Gated<{ #0 }, ()>", &[&error.into_tokens()])
    }
}
