//! Writes an expression with calls as a type that the type engine works out, behind a const that checks it.

use proc_macro::TokenStream;

use crate::parse::Invocation;
use crate::validate::{Expression, Step};

impl Expression {
    pub(crate) fn has_call(&self) -> bool {
        match self {
            Self::Tuple(parts) => parts.iter().any(Self::has_call),
            _ => matches!(self, Self::Call(..)),
        }
    }

    /// What it does not know: the user's types and consts, from left to right.
    fn unknowns(&self) -> Vec<&Self> {
        match self {
            Self::Finished(_) => Vec::new(),
            Self::Tuple(parts) | Self::Call(_, parts, _) => {
                parts.iter().flat_map(Self::unknowns).collect()
            }
            _ => vec![self],
        }
    }

    fn is_same_unknown(&self, other: &Self) -> bool {
        match (self, other) {
            // Each crate prints its `$crate` alike.
            (Self::Name(a), Self::Name(b)) | (Self::Const(a), Self::Const(b)) => {
                let text = a.to_string();
                std::ptr::eq(self, other) || (text == b.to_string() && !text.contains('$'))
            }
            _ => std::ptr::eq(self, other),
        }
    }
}

/// An expression that the type engine must work out.
pub(crate) struct Steps<'call> {
    call: &'call Invocation,
    expression: &'call Expression,
    /// Each unknown once, since the compiler would expand an alias as often as it is named.
    names: Vec<&'call Expression>,
}

impl<'call> Steps<'call> {
    pub(crate) fn of(call: &'call Invocation, expression: &'call Expression) -> Self {
        let mut steps = Self {
            call,
            expression,
            names: Vec::new(),
        };
        for unknown in expression.unknowns() {
            if steps.position(unknown).is_none() {
                steps.names.push(unknown);
            }
        }
        steps
    }

    /// Its type, whose const stops compilation at the first step that is refused.
    pub(crate) fn evaluated(&self) -> TokenStream {
        let (call, names, whole) = (self.call, self.pairs(&self.names), self.whole());
        let check = match self.name_self() {
            true => self.check_in(&call.code("P::Given<#0>", &[&names]), &whole),
            false => [self.scope_item(), self.check(&whole)]
                .into_iter()
                .collect(),
        };
        call.code(
            "P::Evaluated::<#0, #1, #2>",
            &[&call.guarded(&check), &whole, &names],
        )
    }

    /// The user's types among its names.
    pub(crate) fn types(&self) -> Vec<&TokenStream> {
        let types = self.names.iter().filter_map(|name| match name {
            Expression::Name(tokens) | Expression::Rule(_, tokens) => Some(tokens),
            _ => None,
        });
        types.collect()
    }

    /// Whether a name has `Self` in it, which inside an item would mean that item.
    pub(crate) fn name_self(&self) -> bool {
        self.names.iter().any(|name| match name {
            Expression::Name(tokens) | Expression::Const(tokens) | Expression::Rule(_, tokens) => {
                let text = tokens.to_string();
                (text.split(|letter: char| !letter.is_alphanumeric())).any(|word| word == "Self")
            }
            _ => false,
        })
    }

    /// Declares `__Scope`, which holds the names.
    pub(crate) fn scope_item(&self) -> TokenStream {
        let item = "struct __Scope; impl P::Scope for __Scope { type Names = #0; }";
        self.call.code(item, &[&self.pairs(&self.names)])
    }

    /// The expression as a type, with variables for its names.
    pub(crate) fn whole(&self) -> TokenStream {
        self.unevaluated(self.expression)
    }

    /// A statement that stops at the first step of `whole` that is refused, in `__Scope`.
    pub(crate) fn check(&self, whole: &TokenStream) -> TokenStream {
        self.check_in(&self.call.code("__Scope", &[]), whole)
    }

    fn check_in(&self, scope: &TokenStream, whole: &TokenStream) -> TokenStream {
        let parts = [scope, whole, &self.checks(scope, self.expression)];
        self.call
            .code("if P::is_refused::<#0, #1>() { #2 }", &parts)
    }

    fn position(&self, unknown: &Expression) -> Option<usize> {
        (self.names.iter()).position(|name| name.is_same_unknown(unknown))
    }

    /// Halves keep the compiler's recursion shallow.
    fn pairs(&self, names: &[&Expression]) -> TokenStream {
        match names {
            [] => self.call.code("P::Given<()>", &[]),
            [name] => self.call.code("P::Given<#0>", &[&self.call.emit(name)]),
            _ => {
                let (left, right) = names.split_at(names.len() / 2);
                (self.call).code("(#0, #1)", &[&self.pairs(left), &self.pairs(right)])
            }
        }
    }

    fn unevaluated(&self, expression: &Expression) -> TokenStream {
        let call = self.call;
        match expression {
            Expression::Finished(_) => call.code("P::Given<#0>", &[&call.emit(expression)]),
            Expression::Tuple(modes) => (modes.iter()).rfold(self.pairs(&[]), |others, mode| {
                call.code("P::Prepended<#0, #1>", &[&self.unevaluated(mode), &others])
            }),
            Expression::Call(step, operands, _) => {
                call.code("P::Step<#0>", &[&self.arguments(*step, operands)])
            }
            _ => {
                let index = self.position(expression).expect("each unknown is listed");
                call.code(&variable(index, self.names.len()), &[])
            }
        }
    }

    /// The operation, then its three operands.
    fn arguments(&self, step: Step, operands: &[Expression]) -> TokenStream {
        let marker = match step {
            Step::Algebra(operation) => format!("{operation:?}"),
            other => format!("{other:?}"),
        };
        let [a, b, c] = [0, 1, 2].map(|index| match operands.get(index) {
            Some(operand) => self.unevaluated(operand),
            None => self.pairs(&[]),
        });
        (self.call).code(&format!("P::op::{marker}, #0, #1, #2"), &[&a, &b, &c])
    }

    /// A statement for each step, operands first.
    fn checks(&self, scope: &TokenStream, expression: &Expression) -> TokenStream {
        let (Expression::Tuple(operands) | Expression::Call(_, operands, _)) = expression else {
            return TokenStream::new();
        };
        let mut checks: TokenStream = (operands.iter())
            .map(|operand| self.checks(scope, operand))
            .collect();
        if let Expression::Call(step, _, spans) = expression {
            let parts = [scope, &self.arguments(*step, operands)];
            let check = (self.call).blamed(*spans, "P::check_step::<#0, #1>()", &parts);
            checks.extend(self.call.code("#0;", &[&check]));
        }
        checks
    }
}

/// The way to one of `count` names, through their halves.
fn variable(index: usize, count: usize) -> String {
    let half = count / 2;
    match half {
        0 => "P::Variable".to_owned(),
        _ if index < half => format!("P::Left<{}>", variable(index, half)),
        _ => format!("P::Right<{}>", variable(index - half, count - half)),
    }
}
