//! What each macro expands to.

use cute_types_core::calls::Call;
use cute_types_core::notation::{Kind, Node};
use proc_macro::{TokenStream, TokenTree};

use crate::calls::{Known, gives_a_type};
use crate::diagnostic::Diagnostic;
use crate::parse::{CRATE, Invocation};
use crate::steps::Steps;
use crate::tokens::{is_mark, is_word, replaced};
use crate::validate::Expression;

type Validate = fn(&Invocation, Node<'_>) -> Result<Expression, Diagnostic>;

/// A macro of `cute-types`.
#[derive(Clone, Copy)]
pub(crate) enum Macro {
    Layout,
    GenericLayout,
    Shape,
    Constant,
    AssertLayoutEq,
    Part,
    /// One that is named as a call of core's table.
    Call(Call),
}

pub(crate) struct Expansion {
    pub(crate) tokens: TokenStream,
    /// What the type is, where the macro can tell.
    pub(crate) known: Option<Known>,
}

impl From<TokenStream> for Expansion {
    fn from(tokens: TokenStream) -> Self {
        Self {
            tokens,
            known: None,
        }
    }
}

/// The expansion of what a wrapper passes on: `$crate`, its own name, and its input. A template has
/// replaced that input by `@expanded` and an expansion that lacks only the path of the crate.
pub(crate) fn wrapped(mut tokens: Vec<TokenTree>) -> TokenStream {
    let input = tokens.split_off(2);
    if is_mark(input.first(), '@') && is_word(input.get(1), "expanded") {
        let with_crate = replaced(&input[2..], &|token| {
            is_word(Some(token), CRATE).then(|| tokens[0].clone())
        });
        return with_crate.into_iter().collect();
    }
    if is_word(tokens.get(1), "relay") {
        return Invocation::empty(tokens.swap_remove(0)).relay(&input);
    }
    let wrapper = Macro::from_name(&tokens[1].to_string()).expect("a wrapper passes its own name");
    let invocation = Invocation::new(wrapper, tokens.swap_remove(0), input, None);
    let expansion = wrapper.expand(&invocation);
    expansion.map_or_else(
        |error| wrapper.refusal(&invocation, error),
        |expansion| expansion.tokens,
    )
}

impl Macro {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "layout" => Self::Layout,
            "generic_layout" => Self::GenericLayout,
            "shape" => Self::Shape,
            "constant" => Self::Constant,
            "assert_layout_eq" => Self::AssertLayoutEq,
            "part" => Self::Part,
            _ => Self::Call(Call::from_name(name)?),
        })
    }

    pub(crate) fn expand(self, call: &Invocation) -> Result<Expansion, Diagnostic> {
        match self {
            Self::Layout | Self::GenericLayout => {
                call.with_operand(|root| call.any_type(root, Invocation::validate_layout))
            }
            Self::Shape => call.with_operand(|root| call.any_type(root, Invocation::validate)),
            Self::Constant => {
                call.with_operand(|root| constant_value(call, root).map(Expansion::from))
            }
            Self::AssertLayoutEq => assertion(call).map(Expansion::from),
            Self::Part => call.part().map(Expansion::from),
            Self::Call(name) => call.named_call(name),
        }
    }

    /// What reports `error` in the place of the expansion, and causes no further error.
    pub(crate) fn refusal(self, call: &Invocation, error: Diagnostic) -> TokenStream {
        match self {
            Self::Layout | Self::GenericLayout | Self::Shape => call.stand_in(error),
            Self::Call(name) if gives_a_type(name) => call.stand_in(error),
            Self::Constant => call.code("P::constant::<#0>()", &[&call.stand_in(error)]),
            Self::AssertLayoutEq | Self::Part | Self::Call(_) => error.into_tokens(),
        }
    }
}

fn constant_value(call: &Invocation, root: Node<'_>) -> Result<TokenStream, Diagnostic> {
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
    // A tiler, a shape and a pair are all tuples as types.
    let as_type = |value: &dyn ToString| value.to_string().replace('[', "(").replace(']', ")");
    match (left.value(), right.value()) {
        (Some(left), Some(right)) if as_type(left) == as_type(right) => {
            return Ok(TokenStream::new());
        }
        (Some(left), Some(right)) => return Err(call.error(both, left.mismatch(right))),
        _ => {}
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
    ) -> Result<Expansion, Diagnostic> {
        if let Kind::Hardware(call) = node.kind() {
            let rule = self.rule(call, node, node)?;
            return Ok(Expansion {
                tokens: self.rule_type(&rule)?,
                known: rule.known(),
            });
        }
        let expression = validate(self, node)?;
        let known = match (&expression, &self.scope) {
            (_, None) => None,
            (Expression::Finished(value), _) => Some(Known::value(**value)),
            (Expression::Name(_), _) => self.known(node)?,
            _ => None,
        };
        Ok(Expansion {
            tokens: self.nameable(&expression),
            known,
        })
    }

    /// The type of an expression, which is checked wherever it is used: by a const, or in generic code
    /// by the bounds that it demands.
    pub(crate) fn typed(&self, expression: &Expression) -> TokenStream {
        match expression.has_call() && !self.is_generic {
            true => Steps::of(self, expression).evaluated(),
            false => self.emit(expression),
        }
    }

    /// `unchecked`, once the statements `checks` have run in a const.
    pub(crate) fn gate(&self, checks: &TokenStream, unchecked: &TokenStream) -> TokenStream {
        self.code("P::Gated::<#0, #1>", &[&self.guarded(checks), unchecked])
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
