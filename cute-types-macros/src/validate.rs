//! Evaluates whatever is literal, and leaves a tree of the work that the compiler must do.

use cute_types_core::hardware::{ElementType, SwizzleMode};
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
        if is_literal(node) || is_pattern(node) {
            let value = node.pattern().map_err(|error| self.refusal(error))?;
            return Ok(Expression::Finished(Box::new(value)));
        }
        let step = match node.kind() {
            Kind::Name => {
                return Ok(match node.text().parse() {
                    Ok(truth) => Expression::Finished(Box::new(Value::Bool(truth))),
                    Err(_) => Expression::Name(self.tokens(node)),
                });
            }
            Kind::Const => return Ok(Expression::Const(without_braces(self.tokens(node)))),
            Kind::Tuple | Kind::List => return self.validate_children(node).map(Expression::Tuple),
            Kind::Pointer(_) => return self.validate_layout(node.child(0)),
            Kind::Layout => Step::WithStride,
            Kind::Swizzled => return self.validate_swizzled(node),
            Kind::Call(operation) => Step::Algebra(operation),
            Kind::Hardware(call) if node.child_count() == 1 && names_a_type(node.child(0)) => {
                return self.validate_atom(node, call.name());
            }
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
            _ if is_literal(node) => {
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

    /// A canonical atom such as `Layout_K_SW128_Atom(E)`, whose numbers follow from the type `E`.
    fn validate_atom(&self, node: Node<'_>, name: &str) -> Result<Expression, Diagnostic> {
        let spelled = name
            .strip_prefix("Layout_")
            .and_then(|rest| rest.strip_suffix("_Atom")?.split_once('_'));
        let Some((major, Ok(mode))) =
            spelled.map(|(major, mode)| (major, mode.parse::<SwizzleMode>()))
        else {
            return Err(self.error(node, format!("`{name}` takes an integer")));
        };
        let element = self.tokens(node.child(0));
        let number = |getter: &str| {
            let atom = format!(
                "P::hardware::SwizzleMode::{mode:?}.atom(<#0 as P::Element>::TYPE, P::hardware::Major::{major})"
            );
            Expression::Const(self.code(&format!("{atom}.{getter}"), &[&element]))
        };
        let pair = |part: &str| {
            Expression::Tuple(
                [0, 1]
                    .map(|leaf| number(&format!("{part}().leaf({leaf})")))
                    .into(),
            )
        };
        let layout = self.call(node, Step::WithStride, vec![pair("shape"), pair("stride")]);
        if mode == SwizzleMode::None {
            return Ok(layout);
        }
        let swizzle = ["bits", "base", "shift"]
            .map(|parameter| number(&format!("swizzle().unwrap().{parameter}()")));
        let offset = Expression::Finished(Box::new(Value::int(0)));
        Ok(self.call(
            node,
            Step::WithSwizzle,
            vec![Expression::Tuple(swizzle.into()), offset, layout],
        ))
    }

    fn validate_children(&self, node: Node<'_>) -> Result<Vec<Expression>, Diagnostic> {
        node.children().map(|child| self.validate(child)).collect()
    }
}

/// A type has a capital or a path, so a plain word that is unknown is a slip.
pub(crate) fn looks_like_a_type(word: &str) -> bool {
    word.contains("::") || word.starts_with(char::is_uppercase)
}

/// Whether a word in a hardware call is the user's type, rather than a format.
fn names_a_type(node: Node<'_>) -> bool {
    let word = node.text();
    node.kind() == Kind::Word && looks_like_a_type(word) && word.parse::<ElementType>().is_err()
}

fn is_literal(node: Node<'_>) -> bool {
    let is_atom_of_a_type = |node: Node<'_>| {
        matches!(node.kind(), Kind::Hardware(_))
            && node.child_count() == 1
            && names_a_type(node.child(0))
    };
    node.is_literal() && !node.subtree().any(is_atom_of_a_type)
}

/// Whether it is a tuple or a layout of numbers and `?`, which needs no computing.
fn is_pattern(node: Node<'_>) -> bool {
    match node.kind() {
        Kind::Int(_) | Kind::RunTime => true,
        Kind::Tuple => node
            .children()
            .all(|mode| mode.kind() != Kind::Layout && is_pattern(mode)),
        Kind::Layout | Kind::Basis(_) => node.children().all(is_pattern),
        _ => false,
    }
}

fn without_braces(tokens: TokenStream) -> TokenStream {
    match tokens.clone().into_iter().next() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => group.stream(),
        _ => tokens,
    }
}
