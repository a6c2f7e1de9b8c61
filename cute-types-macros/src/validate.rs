//! Evaluates whatever is literal, and leaves a tree of the work that the compiler must do.

use cute_types_core::calls::Call;
use cute_types_core::internal::{Operation, Value};
use cute_types_core::notation::{Kind, Node};
use proc_macro::{Delimiter, Span, TokenStream, TokenTree};

use crate::calls::{Known, Rule};
use crate::diagnostic::Diagnostic;
use crate::parse::Invocation;
use crate::tokens::list;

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
    /// A hardware or tiling call that a const must evaluate, and its type.
    Rule(Box<Rule>, TokenStream),
}

impl Expression {
    pub(crate) fn value(&self) -> Option<&Value> {
        match self {
            Self::Finished(value) => Some(value),
            _ => None,
        }
    }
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
        if self.is_narrow(node) {
            return Ok(Expression::Name(self.code("P::Dyn32", &[])));
        }
        let has_narrow = || node.subtree().any(|leaf| self.is_narrow(leaf));
        if is_literal(node) || (is_pattern(node) && !has_narrow()) {
            let value = node.pattern().map_err(|error| self.refusal(error))?;
            return Ok(Expression::Finished(Box::new(value)));
        }
        let step = match node.kind() {
            Kind::Name | Kind::Word => return self.validate_name(node),
            Kind::Const => return self.validate_const(node),
            Kind::Tuple | Kind::List => {
                let modes = self.validate_children(node)?;
                return Ok(self
                    .finished(node, &modes)?
                    .unwrap_or(Expression::Tuple(modes)));
            }
            Kind::Pointer(_) | Kind::AsLayout => return self.validate_layout(node.child(0)),
            Kind::Basis(mode) => return self.validate_basis(node, mode),
            Kind::Layout => Step::WithStride,
            Kind::Swizzled => return self.validate_swizzled(node),
            Kind::Call(operation) => Step::Algebra(operation),
            Kind::Hardware(call) => return self.validate_rule(node, call),
            _ => return Err(self.error(node, "this takes only literal operands")),
        };
        let mut operands = self.validate_children(node)?;
        if let Some(finished) = self.finished(node, &operands)? {
            return Ok(finished);
        }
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
            (Step::Algebra(Operation::PartitionAndOffset), 4) => {
                let pair = operands.split_off(2);
                operands.push(Expression::Tuple(pair));
                step
            }
            (Step::Algebra(Operation::TileAndOffset), 4) => {
                let projection = node.child(3);
                for operand in operands.split_off(1).into_iter().take(2) {
                    let pair = vec![self.validate(projection)?, operand];
                    operands.push(self.call(projection, Step::Algebra(Operation::Dice), pair));
                }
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

    /// The result of `node`, if the value engine can give it from these operands.
    fn finished(
        &self,
        node: Node<'_>,
        operands: &[Expression],
    ) -> Result<Option<Expression>, Diagnostic> {
        let only_nests = matches!(node.kind(), Kind::Tuple | Kind::Layout | Kind::Basis(_));
        let values = operands.iter().map(|operand| {
            let value = *operand.value()?;
            (value.is_static() || (only_nests && matches!(value, Value::Tuple(_)))).then_some(value)
        });
        let Some(values) = values.collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let value = node.apply(&values).map_err(|error| self.refusal(error))?;
        Ok(Some(Expression::Finished(Box::new(value))))
    }

    fn validate_name(&self, node: Node<'_>) -> Result<Expression, Diagnostic> {
        if let Ok(truth) = node.text().parse() {
            return Ok(Expression::Finished(Box::new(Value::Bool(truth))));
        }
        if let Some(chosen) = self.choice(node, |branch, root| {
            Ok(branch.any_type(root, Self::validate)?.tokens)
        })? {
            return Ok(Expression::Name(chosen));
        }
        if let Some(scope) = &self.scope {
            scope.refuse_const(&list(self.tokens(node)))?;
        }
        Ok(match self.known(node)?.as_ref().and_then(Known::to_value) {
            Some(value) => Expression::Finished(Box::new(value)),
            None => Expression::Name(self.rust(&list(self.tokens(node)))),
        })
    }

    fn validate_const(&self, node: Node<'_>) -> Result<Expression, Diagnostic> {
        let tokens = without_braces(self.tokens(node));
        let known = self
            .scope
            .as_ref()
            .map_or(Ok(None), |scope| scope.integer(tokens.clone()))?;
        Ok(match known {
            Some(integer) => Expression::Finished(Box::new(Value::int(integer))),
            None => Expression::Const(self.rust(&list(tokens))),
        })
    }

    fn validate_rule(&self, node: Node<'_>, call: Call) -> Result<Expression, Diagnostic> {
        let rule = self.rule(call, node, node)?;
        if !rule.form.returns().is_value() {
            let name = call.name();
            return Err(self.error(
                node,
                format!("the result of `{name}` is not a layout, a tuple or an integer"),
            ));
        }
        Ok(match rule.finished() {
            Some(value) => Expression::Finished(Box::new(value)),
            None => {
                let spelled = self.rule_type(&rule)?;
                Expression::Rule(Box::new(rule), spelled)
            }
        })
    }

    fn call(&self, node: Node<'_>, step: Step, operands: Vec<Expression>) -> Expression {
        Expression::Call(step, operands, self.spans(node.span()))
    }

    /// The same, but a shape stands for its column-major layout. A by-mode tiler, and the result of a
    /// call that never gives a layout, stay as they are.
    pub(crate) fn validate_layout(&self, node: Node<'_>) -> Result<Expression, Diagnostic> {
        match node.kind() {
            Kind::Call(operation) if !operation.keeps_kind() => self.validate(node),
            Kind::Layout
            | Kind::Swizzled
            | Kind::Pointer(_)
            | Kind::AsLayout
            | Kind::List
            | Kind::Hardware(_) => self.validate(node),
            _ if is_literal(node) => {
                let layout = node.layout().map_err(|error| self.refusal(error))?;
                Ok(Expression::Finished(Box::new(Value::Layout(layout))))
            }
            _ => match self.validate(node)? {
                Expression::Finished(value)
                    if value.is_static() || matches!(*value, Value::Layout(_)) =>
                {
                    let layout = node
                        .to_layout(&value)
                        .map_err(|error| self.refusal(error))?;
                    Ok(Expression::Finished(Box::new(Value::Layout(layout))))
                }
                operand => Ok(self.call(node, Step::AsLayout, vec![operand])),
            },
        }
    }

    fn validate_basis(&self, node: Node<'_>, mode: i64) -> Result<Expression, Diagnostic> {
        let scale = self.validate_children(node)?;
        if let Some(finished) = self.finished(node, &scale)? {
            return Ok(finished);
        }
        // The mode must be one that any scale could have.
        node.apply(&[Value::int(1)])
            .map_err(|error| self.refusal(error))?;
        let spelled = self.code(
            &format!("P::Basis<#0, P::U{mode}>"),
            &[&self.typed(&scale[0])],
        );
        Ok(Expression::Name(spelled))
    }

    fn validate_swizzled(&self, node: Node<'_>) -> Result<Expression, Diagnostic> {
        let inner = node.child(2);
        if inner.kind() == Kind::List {
            return Err(self.error(
                inner,
                "a swizzle needs a layout, and this is a by-mode tiler",
            ));
        }
        let operands = vec![
            self.validate(node.child(0))?,
            self.validate(node.child(1))?,
            self.validate_layout(inner)?,
        ];
        let finished = self.finished(node, &operands)?;
        Ok(finished.unwrap_or_else(|| self.call(node, Step::WithSwizzle, operands)))
    }

    /// Whether it is `?{i32}`, which only a type tells from `?`.
    fn is_narrow(&self, node: Node<'_>) -> bool {
        node.kind() == Kind::RunTime && self.tokens(node).to_string().contains("i32")
    }

    fn validate_children(&self, node: Node<'_>) -> Result<Vec<Expression>, Diagnostic> {
        node.children().map(|child| self.validate(child)).collect()
    }
}

/// Whether core's evaluator can take it whole. A call's words may be the user's types.
fn is_literal(node: Node<'_>) -> bool {
    node.is_literal()
        && !node
            .subtree()
            .any(|node| matches!(node.kind(), Kind::Hardware(_) | Kind::Word))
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
