//! Writes an expression with calls as a type that the type engine works out, behind a const that checks it.

use proc_macro::{Literal, Span, TokenStream, TokenTree};

use crate::chains::Chain;
use crate::parse::Invocation;
use crate::tokens::{list, spans};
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

impl Invocation {
    /// The type of an expression. Its const stops compilation at the first step that is refused.
    pub(crate) fn evaluated(&self, expression: &Expression) -> TokenStream {
        let mut steps = Steps {
            call: self,
            names: Vec::new(),
        };
        for unknown in expression.unknowns() {
            if steps.position(unknown).is_none() {
                steps.names.push(unknown);
            }
        }
        let mut is_shallow = true;
        for name in &steps.names {
            if let Expression::Name(alias) = name {
                let (text, spans) = (alias.to_string(), spans(&list(alias.clone())));
                let chain = Chain::of(&text, spans[0]);
                if let Some(message) = chain.refusal(&text) {
                    return self.refused_chain(alias, spans, &message);
                }
                is_shallow &= chain.is_known_to_be_short;
            }
        }
        let (names, whole) = (steps.pairs(&steps.names), steps.unevaluated(expression));
        // Inside an item, `Self` would mean that item.
        let text = names.to_string();
        let mut words = text.split(|letter: char| !letter.is_alphanumeric());
        let (item, scope) = match words.any(|word| word == "Self") {
            true => ("", "P::Given<#0>"),
            false => (
                "struct __Scope; impl P::Scope for __Scope { type Names = #0; }",
                "__Scope",
            ),
        };
        let [item, scope] = [item, scope].map(|code| self.code(code, &[&names]));
        let check = self.code(
            "#0 if P::is_refused::<#1, #2>() { #3 }",
            &[&item, &scope, &whole, &steps.checks(&scope, expression)],
        );
        let parts = [&self.guarded(&check), &whole, &names];
        // Both are the same type. The first takes a fifth less time, and far more memory in a long chain.
        match is_shallow {
            true => self.code("P::Projected<#0, #1, #2>", &parts),
            false => self.code("P::Evaluated<#0, #1, #2>", &parts),
        }
    }

    /// A type that refuses to build on `alias`. Its const names the alias, so it is silent where that is
    /// itself refused, and only the first link too many is an error.
    fn refused_chain(&self, alias: &TokenStream, spans: [Span; 2], message: &str) -> TokenStream {
        let message = TokenTree::from(Literal::string(message)).into();
        let check = self.blamed(spans, "P::refuse::<#0>(#1)", &[alias, &message]);
        self.code("P::Gated<{ #0 }, ()>", &[&check])
    }
}

struct Steps<'call> {
    call: &'call Invocation,
    /// Each unknown once, since the compiler would expand an alias as often as it is named.
    names: Vec<&'call Expression>,
}

impl Steps<'_> {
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
