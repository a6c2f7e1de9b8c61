//! `part!`: a method that takes a part of a tensor, written with the types of its operands.

use cute_types_core::calls::Argument;
use cute_types_core::internal::Value;
use cute_types_core::notation::{Evaluated, evaluate};
use cute_types_core::{DynLayout, ErrorKind};
use proc_macro::{Delimiter, Group, Ident, TokenStream, TokenTree};

use crate::calls::Known;
use crate::diagnostic::Diagnostic;
use crate::emit::code;
use crate::expand::Macro;
use crate::parse::Invocation;
use crate::tokens::{
    between_commas, inside, is_mark, is_scope, is_word, list, refilled, spans, stream, word,
};
use crate::validate::Expression;

const USAGE: &str = "`part!` takes a call of the notation in which a tensor is written with its layout\n\
    help: write `part!(partition_A(thread as Mma, tile as Smem))` or `part!(slice((_,k), tile as Smem))`";

/// The methods of a thread that are not named as their call is, in lower case.
const THREAD_METHODS: &[(&str, &str)] = &[
    ("partition_S", "partition_source"),
    ("partition_D", "partition_destination"),
];

/// The calls whose method has `_by` in its name when it is given so many operands.
const OPTIONAL_OPERANDS: &[(&str, usize)] = &[
    ("local_tile", 4),
    ("local_partition", 4),
    ("coalesce", 2),
    ("filter", 2),
];

/// Numbers that stand for the run-time leaves in two trials of a call.
const TRIALS: [usize; 2] = [10_007, 20_011];

/// A Rust expression, and the type after its `as`.
struct Ascribed<'a> {
    value: &'a [TokenTree],
    alias: &'a [TokenTree],
}

fn ascribed(operand: &[TokenTree]) -> Option<Ascribed<'_>> {
    let at = operand
        .iter()
        .rposition(|token| is_word(Some(token), "as"))?;
    let is_cast = word(operand.get(at + 1)).is_some_and(|word| word.starts_with(['u', 'i']))
        && at + 2 == operand.len();
    (!is_cast).then(|| Ascribed {
        value: &operand[..at],
        alias: &operand[at + 1..],
    })
}

/// Whether an operand is a Rust expression of an integer: it begins with a variable.
fn is_run_time(operand: &[TokenTree]) -> bool {
    let is_call = inside(operand.get(1), Delimiter::Parenthesis).is_some()
        || is_mark(operand.get(1), '<')
        || is_mark(operand.get(1), '!');
    word(operand.first()).is_some_and(|name| name.starts_with(char::is_lowercase) && name != "if")
        && !is_call
        && !is_scope(&operand[1..])
}

/// The entries of a tuple that holds a run-time number.
fn mixed_entries(operand: &[TokenTree]) -> Option<Vec<Vec<TokenTree>>> {
    let entries = inside(
        operand.first().filter(|_| operand.len() == 1),
        Delimiter::Parenthesis,
    )?;
    let entries: Vec<_> = between_commas(&entries)
        .into_iter()
        .map(<[_]>::to_vec)
        .collect();
    entries
        .iter()
        .any(|entry| is_run_time(entry) || mixed_entries(entry).is_some())
        .then_some(entries)
}

impl Invocation {
    pub(crate) fn part(&self) -> Result<TokenStream, Diagnostic> {
        let usage = || Diagnostic::new(spans(&self.input), USAGE.into());
        let [TokenTree::Ident(name), TokenTree::Group(parentheses)] = &self.input[..] else {
            return Err(usage());
        };
        let tokens = list(parentheses.stream());
        let operands = between_commas(&tokens);
        let named: Vec<_> = operands
            .iter()
            .filter_map(|operand| ascribed(operand))
            .collect();
        let (thread, tensor) = match &named[..] {
            [thread, tensor] if operands.len() == 2 => (Some(thread), tensor),
            [tensor] => (None, tensor),
            _ => return Err(usage()),
        };

        let call = name.to_string().replace("r#", "");
        let method = match THREAD_METHODS.iter().find(|(known, _)| *known == call) {
            Some((_, method)) => (*method).to_owned(),
            None if OPTIONAL_OPERANDS.contains(&(&call, operands.len())) => format!("{call}_by"),
            None if call == "get" => "mode".to_owned(),
            None => call.to_lowercase(),
        };
        let method = TokenTree::from(Ident::new(&method, name.span())).into();
        let typed = |function: &str, operand: &Ascribed<'_>| {
            self.code(
                &format!("P::{function}(#1)"),
                &[&self.rust(operand.alias), &self.rust(operand.value)],
            )
        };
        let whole = typed("laid_out::<#0, _, _>", tensor);
        let (arguments, layout) = match thread {
            Some(thread) => {
                let aliases = code("#0, #1", &[&stream(thread.alias), &stream(tensor.alias)]);
                let call = self.nested(
                    vec![name.clone().into(), refilled(parentheses, aliases)],
                    None,
                );
                // Outside a template, the method's bound refuses what does not fit.
                let known = if self.scope.is_some() {
                    Macro::Layout.expand(&call)?.known
                } else {
                    None
                };
                (
                    vec![typed("thread_of::<#0>", thread)],
                    known.as_ref().and_then(layout_of),
                )
            }
            None => {
                let others = operands
                    .iter()
                    .filter(|operand| ascribed(operand).is_none());
                let arguments = others
                    .map(|operand| self.argument(operand))
                    .collect::<Result<_, _>>()?;
                (arguments, self.tensor_part(&call, &operands)?)
            }
        };
        let arguments: TokenStream = arguments
            .iter()
            .map(|argument| code("#0,", &[argument]))
            .collect();
        Ok(match (layout, thread) {
            (Some(layout), _) => {
                let layout = self.emit(&Expression::Finished(Box::new(Value::Layout(layout))));
                let part_as = TokenTree::from(Ident::new("part_as", name.span())).into();
                self.code(
                    "#0 . #4::<P::selection::#1, #2, _>((#3))",
                    &[&whole, &method, &layout, &arguments, &part_as],
                )
            }
            (None, Some(_)) => self.code(
                "{ #[allow(unused_imports)] use P::tiling::CopyThread as _; (#2).0 . #1(#0) }",
                &[&whole, &method, &arguments],
            ),
            (None, None) => code("#0 . #1(#2)", &[&whole, &method, &arguments]),
        })
    }

    /// An operand of the notation as an argument of the method.
    fn argument(&self, operand: &[TokenTree]) -> Result<TokenStream, Diagnostic> {
        if is_run_time(operand) {
            return Ok(self.rust(operand));
        }
        let Some(entries) = mixed_entries(operand) else {
            return Ok(Macro::Constant
                .expand(&self.nested(operand.to_vec(), None))?
                .tokens);
        };
        let entries = entries
            .iter()
            .map(|entry| Ok(code("#0,", &[&self.argument(entry)?])));
        Ok(TokenTree::from(Group::new(
            Delimiter::Parenthesis,
            entries.collect::<Result<_, _>>()?,
        ))
        .into())
    }

    /// The layout of a part of a tensor. The call is tried with two sets of numbers for what is known
    /// only at run time, and what differs between the results is such a number too.
    fn tensor_part(
        &self,
        call: &str,
        operands: &[&[TokenTree]],
    ) -> Result<Option<DynLayout>, Diagnostic> {
        let written = operands
            .iter()
            .map(|operand| self.notation(operand))
            .collect::<Result<Option<Vec<_>>, _>>()?;
        let tensor = operands
            .iter()
            .find_map(|operand| ascribed(operand))
            .expect("one operand is the tensor");
        let (Some(written), Some(whole)) = (
            written,
            self.known_type(tensor.alias)?.as_ref().and_then(layout_of),
        ) else {
            return Ok(None);
        };
        let written = format!("{call}({})", written.join(", "));
        // Between run-time leaves the type engine merges no modes, so only what needs none is tried.
        let is_static = Value::Layout(whole.unswizzled()).is_static();
        let by_mode =
            whole.depth() == 1 && call == "local_tile" && written.matches(':').count() == 1;
        if !is_static && !by_mode && call != "slice" {
            return Ok(None);
        }
        let trial = |leaf: usize, index: &str| {
            let pieces = written.split('?').enumerate();
            let text: String = pieces
                .map(|(count, piece)| {
                    if count == 0 {
                        piece.to_owned()
                    } else {
                        format!("{}{piece}", leaf + 2 * count)
                    }
                })
                .collect();
            evaluate(&text.replace('#', index)).map(|result| match result {
                Evaluated::Value(Value::Layout(layout) | Value::Sliced(layout, _)) => Some(layout),
                _ => None,
            })
        };
        let first = match trial(TRIALS[0], "0") {
            Err(refusal) if !written.contains('?') && refusal.error.kind() != ErrorKind::Syntax => {
                return Err(Diagnostic::new(spans(&self.input), refusal.to_string()));
            }
            first => first.ok().flatten(),
        };
        let has_moving_offset = whole.swizzle().is_some()
            && whole.offset() != DynLayout::RUN_TIME_OFFSET
            && written.contains('#');
        let second = trial(TRIALS[1], if has_moving_offset { "1" } else { "0" })
            .ok()
            .flatten();
        let part = first
            .zip(second)
            .and_then(|(first, second)| first.common_pattern(&second));
        // A tensor's methods leave out the parentheses that the notation keeps around a single mode.
        let has_single = |part: &DynLayout| {
            (0..part.rank()).any(|mode| part.mode(mode).depth() > 0 && part.mode(mode).rank() == 1)
        };
        let part = part.filter(|part| !call.starts_with("local_") || !has_single(part));
        Ok(part.filter(|part| !has_moving_offset || part.offset() == DynLayout::RUN_TIME_OFFSET))
    }

    /// An operand as text, with `#` for a run-time index, if the rest of it is known.
    fn notation(&self, operand: &[TokenTree]) -> Result<Option<String>, Diagnostic> {
        if let Some(tensor) = ascribed(operand) {
            return Ok(self
                .known_type(tensor.alias)?
                .and_then(|known| known.notation()));
        }
        if is_run_time(operand) {
            return Ok(Some("#".to_owned()));
        }
        let Some(entries) = mixed_entries(operand) else {
            return Ok(Macro::Shape
                .expand(&self.nested(operand.to_vec(), None))?
                .known
                .and_then(|known| known.notation()));
        };
        let entries = entries
            .iter()
            .map(|entry| self.notation(entry))
            .collect::<Result<Option<Vec<_>>, _>>()?;
        Ok(entries.map(|entries| format!("({})", entries.join(","))))
    }
}

fn layout_of(known: &Known) -> Option<DynLayout> {
    match known.argument() {
        Argument::Value(Value::Layout(layout)) => Some(layout),
        _ => None,
    }
}
