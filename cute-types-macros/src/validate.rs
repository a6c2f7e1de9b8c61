//! Evaluates whatever is literal, and leaves a tree of the work that the compiler must do.

use cute_types_core::internal::{Operation, Value};
use cute_types_core::notation::{Kind, Node};
use proc_macro::{Delimiter, Span, TokenStream, TokenTree};

use crate::diagnostic::Diagnostic;
use crate::parse::Invocation;

/// An expression whose literal parts are known to be right.
pub(crate) enum Expression {
    /// A result, in which `?` may stand for a number.
    Finished(Box<Value>),
    /// A type of the user's.
    Name(TokenStream),
    /// A constant expression of the user's.
    Const(TokenStream),
    /// A tuple or a by-mode tiler.
    Tuple(Vec<Self>),
    /// At most three operands, and the tokens to blame if it is refused.
    Call(Step, Vec<Self>, [Span; 2]),
}

/// What a type computes from its operands.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Algebra(Operation),
    /// `make_layout` of a tuple of modes.
    FromModes,
    WithStride,
    WithSwizzle,
    AsLayout,
}

impl Invocation {
    pub(crate) fn validate(&self, node: Node<'_>) -> Result<Expression, Diagnostic> {
        if node.is_literal() || is_pattern(node) {
            let value = node.pattern().map_err(|error| self.refusal(error))?;
            return Ok(Expression::Finished(Box::new(value)));
        }
        let step = match node.kind() {
            Kind::Name => return Ok(Expression::Name(self.tokens(node))),
            Kind::Const => return Ok(Expression::Const(without_braces(self.tokens(node)))),
            Kind::Tuple | Kind::List => return self.validate_children(node).map(Expression::Tuple),
            Kind::Pointer(_) => return self.validate_layout(node.child(0)),
            Kind::Layout => Step::WithStride,
            Kind::Swizzled => return self.validate_swizzled(node),
            Kind::Call(operation) => Step::Algebra(operation),
            _ => {
                return Err(self.error(
                    node,
                    "inside this macro, a hardware call takes only literal operands",
                ));
            }
        };
        let mut operands = self.validate_children(node)?;
        let step = match (step, operands.len()) {
            (Step::Algebra(Operation::MakeLayout), 4..) => {
                operands = vec![Expression::Tuple(operands)];
                Step::FromModes
            }
            (Step::Algebra(Operation::Get | Operation::Select), 3..) => {
                let indices = operands.split_off(1);
                operands.push(Expression::Tuple(indices));
                step
            }
            (Step::Algebra(Operation::Crd2idx), 3) => {
                let layout = operands.split_off(1);
                operands.push(self.call(node, Step::WithStride, layout));
                step
            }
            _ => step,
        };
        Ok(self.call(node, step, operands))
    }

    fn call(&self, node: Node<'_>, step: Step, operands: Vec<Expression>) -> Expression {
        Expression::Call(step, operands, self.spans(node.span()))
    }

    /// The same, but a shape stands for its column-major layout.
    pub(crate) fn validate_layout(&self, node: Node<'_>) -> Result<Expression, Diagnostic> {
        match node.kind() {
            Kind::Layout
            | Kind::Swizzled
            | Kind::Pointer(_)
            | Kind::Call(_)
            | Kind::Hardware(_) => self.validate(node),
            _ if node.is_literal() => {
                let layout = node.layout().map_err(|error| self.refusal(error))?;
                Ok(Expression::Finished(Box::new(Value::Layout(layout))))
            }
            _ => Ok(self.call(node, Step::AsLayout, vec![self.validate(node)?])),
        }
    }

    fn validate_swizzled(&self, node: Node<'_>) -> Result<Expression, Diagnostic> {
        let operands = vec![
            self.validate(node.child(0))?,
            self.validate(node.child(1))?,
            self.validate_layout(node.child(2))?,
        ];
        Ok(self.call(node, Step::WithSwizzle, operands))
    }

    fn validate_children(&self, node: Node<'_>) -> Result<Vec<Expression>, Diagnostic> {
        node.children().map(|child| self.validate(child)).collect()
    }
}

/// Whether it is a tuple or a layout of numbers and `?`, which needs no computing.
fn is_pattern(node: Node<'_>) -> bool {
    match node.kind() {
        Kind::Int(_) | Kind::RunTime => true,
        Kind::Tuple => node
            .children()
            .all(|mode| mode.kind() != Kind::Layout && is_pattern(mode)),
        Kind::Layout => node.children().all(is_pattern),
        _ => false,
    }
}

fn without_braces(tokens: TokenStream) -> TokenStream {
    match tokens.clone().into_iter().next() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => group.stream(),
        _ => tokens,
    }
}
