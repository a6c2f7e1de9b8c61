//! Evaluates const expressions in a scope, and has the compiler confirm each result.

use std::rc::Rc;

use cute_types_core::calls::{Answer, Argument};
use cute_types_core::internal::Value;
use proc_macro::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};

use super::Scope;
use super::constant::{Constant, Failure, Integer};
use super::expression::{Arm, Expression};
use super::items::Item;
use super::scope::Found;
use crate::calls::Known;
use crate::diagnostic::Diagnostic;
use crate::emit::code;
use crate::tokens::{
    continues_a_path, inside, is_mark, is_scope, list, refilled, spans, stream, unwrapped, word,
    written,
};

/// Returns from a function of `Found` unless this one has a value.
macro_rules! found {
    ($found:expr) => {
        match $found? {
            Some(value) => value,
            None => return Ok(None),
        }
    };
}

impl Scope {
    /// The value of `{EXPR}` in a macro.
    pub(crate) fn integer(self: &Rc<Self>, tokens: TokenStream) -> Found<i64> {
        let tokens = list(tokens);
        if let Some(name) = self.only_among(|scope| &scope.types, |scope| &scope.consts, &tokens) {
            let message = format!(
                "`{name}` is a type, and braces hold a const\nhelp: leave them out: {name}"
            );
            return self.counted(Err(Diagnostic::new(spans(&tokens), message)));
        }
        Ok(match found!(self.operand(&tokens)) {
            Constant::Int(value, _) => value.try_into().ok().filter(|value| *value != i64::MIN),
            _ => None,
        })
    }

    /// Refuses the name of a const where the notation takes a type.
    pub(crate) fn refuse_const(&self, tokens: &[TokenTree]) -> Result<(), Diagnostic> {
        let Some(name) = self.only_among(|scope| &scope.consts, |scope| &scope.types, tokens)
        else {
            return Ok(());
        };
        let message = format!(
            "`{name}` is a const, and a name here is a type\nhelp: put it in braces: {{{name}}}"
        );
        self.counted::<()>(Err(Diagnostic::new(spans(tokens), message)))
            .map(drop)
    }

    /// The condition of a choice.
    pub(crate) fn condition(self: &Rc<Self>, tokens: TokenStream) -> Found<bool> {
        Ok(match found!(self.operand(&list(tokens))) {
            Constant::Bool(truth) => Some(truth),
            _ => None,
        })
    }

    fn operand(self: &Rc<Self>, tokens: &[TokenTree]) -> Found<Constant> {
        let value = found!(self.counted(self.value(&Expression::read(tokens), None)));
        if unwrapped(tokens).len() > 1 || matches!(tokens, [TokenTree::Group(_)]) {
            let measured = self.with_measures(tokens);
            if !Expression::needs_the_macro(tokens) {
                self.confirm(&stream(&self.finish(&measured)), &value, &written(tokens));
            }
        }
        Ok(Some(value))
    }

    /// The finished `value` of a const of the type `declared`, and what it comes to.
    pub(super) fn finish_const(
        self: &Rc<Self>,
        item: &Item,
        declared: &[TokenTree],
        value: &[TokenTree],
    ) -> (Vec<TokenTree>, Found<Constant>) {
        let declared = unwrapped(declared);
        let element = inside(declared.first(), Delimiter::Bracket).unwrap_or(declared);
        let name = word(element.first()).unwrap_or_default();
        let integer = Integer::from_name(&name);
        let found = match integer.is_some() || name == "bool" {
            true => self.value(&Expression::read(value), integer),
            false => Ok(None),
        };
        let literal = found
            .as_ref()
            .ok()
            .and_then(|found| found.as_ref()?.to_literal());
        let finished = match (&found, literal) {
            (Err(mistake), _) => list(self.report(mistake).into_tokens()),
            (_, Some(literal)) if Expression::needs_the_macro(value) => {
                list(code(&format!("({literal},).0"), &[]))
            }
            _ => self.finish(&self.with_measures(value)),
        };
        if let (Ok(Some(result)), Some(name), true) =
            (&found, item.name(), item.conditions().is_empty())
        {
            if !matches!(value, [TokenTree::Literal(_)]) {
                self.confirm(
                    &TokenTree::from(name.clone()).into(),
                    result,
                    &name.to_string(),
                );
            }
        }
        (finished, found)
    }

    fn confirm(&self, expression: &TokenStream, value: &Constant, name: &str) {
        let expression =
            TokenTree::from(Group::new(Delimiter::Parenthesis, expression.clone())).into();
        let differs = match value {
            Constant::Int(value, _) => format!("#0 as i128 != {value}"),
            Constant::Bool(truth) => format!("#0 != {truth}"),
            Constant::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.confirm(
                        &code(&format!("#0[{index}]"), &[&expression]),
                        item,
                        &format!("{name}[{index}]"),
                    );
                }
                return;
            }
            Constant::Layout(_) | Constant::Element(_) => return,
        };
        let message = format!(
            "the template took `{name}` to be {value}, and the compiler finds otherwise\nhelp: define it outside the module, where the template does not evaluate it"
        );
        let message = TokenTree::from(Literal::string(&message)).into();
        let statement = code(
            &format!("if {differs} {{ ::core::panic!(\"{{}}\", #1) }}"),
            &[&expression, &message],
        );
        self.copy.confirmations.borrow_mut().push(statement);
    }

    /// Refuses the operands of an `assert!` if its condition is known to be false.
    pub(super) fn check_assertion(
        self: &Rc<Self>,
        operands: &[TokenTree],
        blamed: [Span; 2],
    ) -> Result<(), Diagnostic> {
        let mut operands = operands.split(|token| is_mark(Some(token), ','));
        let condition = operands.next().unwrap_or_default();
        if self.value(&Expression::read(condition), None)? != Some(Constant::Bool(false)) {
            return Ok(());
        }
        let headline = match operands.next() {
            Some([TokenTree::Literal(message)]) => message.to_string().trim_matches('"').to_owned(),
            _ => "an assertion fails".to_owned(),
        };
        Err(Diagnostic::new(
            blamed,
            format!(
                "{headline}\n`{}` is false{}",
                written(condition),
                self.values_in(condition)
            ),
        ))
    }

    /// `, with M = 64, N = 8`, for the consts that `tokens` name.
    fn values_in(&self, tokens: &[TokenTree]) -> String {
        fn names(tokens: &[TokenTree], all: &mut Vec<String>) {
            for (index, token) in tokens.iter().enumerate() {
                match token {
                    TokenTree::Group(group) => names(&list(group.stream()), all),
                    _ => all
                        .extend(word(Some(token)).filter(|name| {
                            !continues_a_path(tokens, index) && !all.contains(name)
                        })),
                }
            }
        }
        let mut all = Vec::new();
        names(tokens, &mut all);
        let known = all.iter().filter_map(|name| {
            Some(format!(
                "{name} = {}",
                self.lookup(|scope| &scope.consts, name)?.ok()??
            ))
        });
        let known = known.collect::<Vec<_>>().join(", ");
        if known.is_empty() {
            known
        } else {
            format!(", with {known}")
        }
    }

    /// `tokens` with a literal for each `Alias::SIZE` and the like, which spares the compiler the value engine.
    pub(super) fn with_measures(self: &Rc<Self>, tokens: &[TokenTree]) -> Vec<TokenTree> {
        let (mut measured, mut index) = (Vec::with_capacity(tokens.len()), 0);
        while let Some(token) = tokens.get(index) {
            let is_measure = word(Some(token)).is_some()
                && !continues_a_path(tokens, index)
                && is_scope(&tokens[index + 1..]);
            let name = word(tokens.get(index + 3)).filter(|_| is_measure);
            let literal = name.and_then(|name| {
                self.associated(&tokens[index..=index], &name)
                    .ok()??
                    .to_literal()
            });
            match (literal, token) {
                (Some(literal), _) => {
                    let bare = (literal
                        .strip_prefix('(')
                        .and_then(|it| it.strip_suffix(')')))
                    .filter(|it| !it.starts_with('-'));
                    let number = code(bare.unwrap_or(&literal), &[]);
                    measured.extend(number.into_iter().map(|mut number| {
                        number.set_span(tokens[index + 3].span());
                        number
                    }));
                    index += 3;
                }
                // A block may declare names of its own.
                (_, TokenTree::Group(group))
                    if !list(group.stream())
                        .iter()
                        .any(|token| is_mark(Some(token), ';')) =>
                {
                    measured.push(refilled(group, self.with_measures(&list(group.stream()))));
                }
                _ => measured.push(token.clone()),
            }
            index += 1;
        }
        measured
    }

    fn associated(self: &Rc<Self>, owner: &[TokenTree], name: &str) -> Found<Constant> {
        Ok(match (found!(self.known(owner)).argument(), name) {
            (Argument::Value(value), _) if !value.is_static() => None,
            (Argument::Value(Value::Layout(layout)), _) => match name {
                "SIZE" => Constant::typed(layout.size(), "usize"),
                "COSIZE" => layout
                    .cosize()
                    .ok()
                    .and_then(|cosize| Constant::typed(cosize, "usize")),
                "RANK" => Constant::typed(layout.rank(), "usize"),
                "VALUE" => Some(Constant::Layout(Box::new(layout))),
                _ => None,
            },
            // typenum's `USIZE`, `U32` and so on.
            (Argument::Value(value), _) => {
                let integer = Integer::from_name(&name.to_lowercase())
                    .filter(|_| name.starts_with(['U', 'I']));
                integer.zip(value.to_int().ok()).map(|(integer, value)| {
                    Constant::Int(integer.wrap(value.into()), Some(integer))
                })
            }
            (Argument::Element(element), "TYPE") => Some(Constant::Element(element)),
            (Argument::Object(Answer::Mma(mma)), "THREADS") => {
                Constant::typed(mma.positions().size(), "u32")
            }
            (Argument::Object(Answer::Mma(mma)), "TILE") => extents(mma.tile()),
            (Argument::Object(Answer::Copy(copy)), "THREADS") => {
                Constant::typed(copy.threads(), "u32")
            }
            (Argument::Object(Answer::Atom(cute_types_core::tiling::Atom::Mma(atom))), "SHAPE") => {
                extents(atom.shape)
            }
            _ => None,
        })
    }

    /// `wanted` is the type that a literal takes if nothing else gives it one.
    fn value(self: &Rc<Self>, expression: &Expression, wanted: Option<Integer>) -> Found<Constant> {
        Ok(match expression {
            Expression::Opaque => None,
            Expression::Literal(Constant::Int(value, own)) => {
                let integer = own.or(wanted);
                integer
                    .is_none_or(|integer| integer.wrap(*value) == *value)
                    .then_some(Constant::Int(*value, integer))
            }
            Expression::Literal(literal) => Some(literal.clone()),
            Expression::Name(name) => self
                .lookup(|scope| &scope.consts, name)
                .unwrap_or(Ok(None))?,
            Expression::Associated(owner, name) => self.associated(owner, name)?,
            Expression::SizeOf(owner) => size_of_type(&found!(self.known(owner))),
            Expression::Array(items) => {
                let items = items
                    .iter()
                    .map(|item| self.value(item, wanted))
                    .collect::<Result<Option<_>, _>>()?;
                items.map(Constant::Array)
            }
            Expression::Cast(operand, integer) => match found!(self.value(operand, None)) {
                Constant::Int(value, _) => Some(Constant::Int(integer.wrap(value), Some(*integer))),
                Constant::Bool(truth) => Some(Constant::Int(truth.into(), Some(*integer))),
                _ => None,
            },
            Expression::If(parts) => match found!(self.value(&parts[0], None)) {
                Constant::Bool(truth) => self.value(&parts[2 - usize::from(truth)], wanted)?,
                _ => None,
            },
            Expression::Match(subject, arms) => {
                let subject = found!(self.value(subject, None));
                for arm in arms {
                    if found!(self.takes(arm, &subject)) {
                        return self.value(&arm.value, wanted);
                    }
                }
                None
            }
            Expression::Apply(name, operands, tokens) => {
                self.apply(name, operands, tokens, wanted)?
            }
        })
    }

    fn takes(self: &Rc<Self>, arm: &Arm, subject: &Constant) -> Found<bool> {
        for range in &arm.ranges {
            let mut is_inside = true;
            for (limit, operator) in range.iter().zip([">=", "<="]) {
                let Some(limit) = limit else { continue };
                let operator = if matches!(subject, Constant::Bool(_)) {
                    "=="
                } else {
                    operator
                };
                let compared = Constant::apply(
                    operator,
                    &[subject.clone(), found!(self.value(limit, None))],
                );
                is_inside &= found!(Ok::<_, Diagnostic>(compared.ok())) == Constant::Bool(true);
            }
            if is_inside {
                let Some(guard) = &arm.guard else {
                    return Ok(Some(true));
                };
                return Ok(Some(
                    found!(self.value(guard, None)) == Constant::Bool(true),
                ));
            }
        }
        Ok(Some(false))
    }

    fn apply(
        self: &Rc<Self>,
        name: &str,
        operands: &[Expression],
        tokens: &[TokenTree],
        wanted: Option<Integer>,
    ) -> Found<Constant> {
        if let ("&&" | "||", [left, right]) = (name, operands) {
            let left = found!(self.value(left, None));
            return if left == Constant::Bool(name == "||") {
                Ok(Some(left))
            } else {
                self.value(right, None)
            };
        }
        // An operator's result has the type of its first operand, and but for a shift of its second.
        let passes_type = |position: usize| {
            ["+", "-", "*", "/", "%", "&", "|", "^", "!"].contains(&name)
                || (position == 0 && ["<<", ">>"].contains(&name))
        };
        let values = operands.iter().enumerate().map(|(position, operand)| {
            self.value(operand, wanted.filter(|_| passes_type(position)))
        });
        let values: Vec<_> = found!(
            values
                .collect::<Result<Vec<_>, _>>()
                .map(|values| values.into_iter().collect())
        );
        match Constant::apply(name, &values) {
            Ok(value) => Ok(Some(value)),
            Err(Failure::Unknown) => Ok(None),
            Err(Failure::Refused(cause)) => {
                let message = format!(
                    "cannot evaluate `{}`{}\n{cause}",
                    written(tokens),
                    self.values_in(tokens)
                );
                Err(Diagnostic::new(spans(tokens), message))
            }
        }
    }
}

fn extents(extents: [i64; 3]) -> Option<Constant> {
    extents
        .into_iter()
        .map(|extent| Constant::typed(extent, "i64"))
        .collect::<Option<_>>()
        .map(Constant::Array)
}

fn size_of_type(known: &Known) -> Option<Constant> {
    match known.argument() {
        Argument::Element(element) if element.bits() > 4 => {
            Constant::typed(element.storage_bits() / 8, "usize")
        }
        Argument::Object(Answer::Buffer(size)) => {
            Constant::typed(size.bytes().next_multiple_of(size.alignment()), "usize")
        }
        _ => None,
    }
}
