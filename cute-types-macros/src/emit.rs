//! Writes values and expressions as the types of `cute_types::__private`.

use cute_types_core::internal::{Operation, TilerView, Value};
use cute_types_core::{Axis, DynLayout, IntTuple, Tiler};
use proc_macro::{Delimiter, Group, Ident, Punct, Spacing, Span, TokenStream, TokenTree};

use crate::parse::Invocation;
use crate::validate::{Expression, Step};

impl Invocation {
    /// The type of an expression. Its calls are the public aliases, each of which demands its bound.
    pub(crate) fn emit(&self, expression: &Expression) -> TokenStream {
        TokenStream::from_iter(Writer::write(self, |writer| writer.expression(expression)))
    }

    /// The tokens of `template`, with `P` for the private module and `#n` for `parts[n]`.
    pub(crate) fn code(&self, template: &str, parts: &[&TokenStream]) -> TokenStream {
        let private = Writer::write(self, Writer::private);
        fill(template, &private, parts, [Span::mixed_site(); 2])
    }

    /// The same for an expression that the compiler takes to be the user's at `spans`, so that a
    /// `#[track_caller]` function panics there.
    pub(crate) fn blamed(
        &self,
        spans: [Span; 2],
        template: &str,
        parts: &[&TokenStream],
    ) -> TokenStream {
        // `$crate` resolves by its span, so it cannot begin a call that has the user's.
        let private = TokenTree::from(Ident::new("__cute_types", spans[0]));
        let call = fill(template, std::slice::from_ref(&private), parts, spans);
        self.code("{ use P as #0; #1 }", &[&private.into(), &call])
    }
}

/// The tokens of `template`, with `#n` for `parts[n]`.
pub(crate) fn code(template: &str, parts: &[&TokenStream]) -> TokenStream {
    code_at([Span::mixed_site(); 2], template, parts)
}

/// The same, which the compiler takes to be the user's at `spans`.
pub(crate) fn code_at(spans: [Span; 2], template: &str, parts: &[&TokenStream]) -> TokenStream {
    fill(template, &[], parts, spans)
}

fn fill(
    template: &str,
    private: &[TokenTree],
    parts: &[&TokenStream],
    spans: [Span; 2],
) -> TokenStream {
    fn walk(
        template: TokenStream,
        private: &[TokenTree],
        parts: &[&TokenStream],
        spans: [Span; 2],
    ) -> TokenStream {
        let (mut template, mut filled) = (template.into_iter().peekable(), Vec::new());
        // A part is joined whole, since taking it apart would send each token to the compiler and back.
        let mut pieces = Vec::new();
        while let Some(token) = template.next() {
            let (mut token, span) = match token {
                TokenTree::Ident(name) if name.to_string() == "P" => {
                    filled.extend_from_slice(private);
                    continue;
                }
                TokenTree::Punct(hash)
                    if hash == '#' && matches!(template.peek(), Some(TokenTree::Literal(_))) =>
                {
                    let index = template
                        .next()
                        .and_then(|index| index.to_string().parse::<usize>().ok());
                    pieces.push(TokenStream::from_iter(std::mem::take(&mut filled)));
                    pieces.push(parts[index.expect("a number follows `#`")].clone());
                    continue;
                }
                TokenTree::Group(group) => {
                    let inside = walk(group.stream(), private, parts, spans);
                    (Group::new(group.delimiter(), inside).into(), spans[1])
                }
                token => (token, spans[0]),
            };
            token.set_span(span);
            filled.push(token);
        }
        pieces.push(TokenStream::from_iter(filled));
        TokenStream::from_iter(pieces)
    }
    walk(
        template.parse().expect("a template is Rust"),
        private,
        parts,
        spans,
    )
}

/// Builds tokens directly, since every literal layout takes this path.
struct Writer<'call> {
    call: &'call Invocation,
    tokens: Vec<TokenTree>,
    module: Ident,
}

impl<'call> Writer<'call> {
    fn write(call: &'call Invocation, write: impl FnOnce(&mut Self)) -> Vec<TokenTree> {
        let mut writer = Self {
            call,
            tokens: Vec::with_capacity(64),
            module: Ident::new("__private", Span::call_site()),
        };
        write(&mut writer);
        writer.tokens
    }

    fn expression(&mut self, expression: &Expression) {
        match expression {
            Expression::Finished(value) => self.value(value),
            Expression::Name(path) | Expression::Rule(_, path) => self.tokens.extend(path.clone()),
            Expression::Const(constant) => self.constant(constant),
            Expression::Tuple(modes) => self.expressions(modes),
            Expression::Call(step, operands, _) => self.alias(*step, operands),
        }
    }

    fn alias(&mut self, step: Step, operands: &[Expression]) {
        let mut operands: Vec<&Expression> = operands.iter().collect();
        let name = match (step, &operands[..]) {
            // Nothing is known of the kind of these, so a conversion would hide them from their bounds.
            (
                Step::AsLayout,
                [
                    operand @ (Expression::Name(_)
                    | Expression::Call(Step::Algebra(Operation::Flatten), ..)),
                ],
            ) => return self.expression(operand),
            (Step::AsLayout, [Expression::Call(..)]) => "LayoutOf".to_owned(),
            (Step::WithSwizzle, [Expression::Tuple(_) | Expression::Finished(_), ..]) => {
                return self.generic("SwizzledLayout", 3, &mut |writer, index| match index {
                    0 => writer.generic("SwizzleOf", 1, &mut |writer, _| {
                        writer.expression(operands[0])
                    }),
                    _ => writer.expression(operands[index]),
                });
            }
            // A bound on whatever uses the layout checks it.
            (Step::WithStride, _) => {
                return self.generic("Layout", 2, &mut |writer, index| {
                    writer.expression(operands[index])
                });
            }
            (Step::FromModes, _) => "FromModes".to_owned(),
            (Step::Algebra(operation), _) => {
                let (alias, swaps) = operation.alias();
                if swaps {
                    operands.swap(0, 1);
                }
                alias.to_owned()
            }
            _ => "MakeLayout".to_owned(),
        };
        self.item("aliases");
        self.segment(&name);
        self.punct('<', Spacing::Alone);
        self.parts(operands.len(), &mut |writer, index| {
            writer.expression(operands[index])
        });
        self.punct('>', Spacing::Alone);
    }

    fn expressions(&mut self, modes: &[Expression]) {
        self.tuple(modes.len(), &mut |writer, index| {
            writer.expression(&modes[index])
        });
    }

    fn constant(&mut self, constant: &TokenStream) {
        let magnitude = (0..11).rev().fold("P::U0".to_owned(), |high, index| {
            format!("P::Appended<{high}, {{ P::digit((#0) as i128, {index}) }}>")
        });
        // A cast alone would also take a float or a `bool`.
        let template = format!("P::WithSign<{magnitude}, {{ (((#0) >> 0) as i128) < 0 }}>");
        self.tokens.extend(self.call.code(&template, &[constant]));
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Bool(answer) => self.item(if *answer { "True" } else { "False" }),
            Value::Tuple(tuple) => self.int_tuple(tuple),
            Value::Layout(layout) => self.layout(layout),
            Value::Tiler(tiler) => self.tiler(tiler),
            Value::Sliced(layout, offset) => self.tuple(2, &mut |writer, index| match index {
                0 => writer.layout(layout),
                _ => writer.int_tuple(offset),
            }),
        }
    }

    fn tiler(&mut self, tiler: &Tiler) {
        match tiler.view() {
            TilerView::Keep => self.item("Free"),
            TilerView::Extent(extent) => self.integer(extent),
            TilerView::Layout(layout) => self.layout(&layout),
            TilerView::ByMode(rank) => {
                self.tuple(rank, &mut |writer, index| writer.tiler(&tiler.mode(index)))
            }
        }
    }

    fn layout(&mut self, layout: &DynLayout) {
        let Some(swizzle) = layout.swizzle() else {
            let parts = [layout.shape(), layout.stride()];
            return self.generic("Layout", 2, &mut |writer, index| {
                writer.int_tuple(parts[index])
            });
        };
        let parameters = [swizzle.bits(), swizzle.base(), swizzle.shift()];
        self.generic("SwizzledLayout", 3, &mut |writer, index| match index {
            0 => writer.generic("Swizzle", 3, &mut |writer, index| {
                writer.integer(parameters[index])
            }),
            1 if layout.offset() == DynLayout::RUN_TIME_OFFSET => writer.item("Dyn"),
            1 => writer.integer(layout.offset()),
            _ => writer.layout(&layout.unswizzled()),
        });
    }

    fn int_tuple(&mut self, tuple: &IntTuple) {
        if tuple.is_tuple() {
            self.tuple(tuple.rank(), &mut |writer, index| {
                writer.int_tuple(&tuple.mode(index))
            });
        } else if tuple.has_basis() {
            self.basis(tuple, tuple.axis(0));
        } else if tuple.is_free(0) {
            self.item("Free");
        } else if tuple.is_run_time(0) {
            self.item("Dyn");
        } else {
            self.integer(tuple.leaf(0));
        }
    }

    /// `k@j@i` is `Basis<Basis<K, J>, I>`.
    fn basis(&mut self, leaf: &IntTuple, axis: Axis) {
        match axis.split() {
            Some((mode, inner)) => self.generic("Basis", 2, &mut |writer, index| match index {
                0 => writer.basis(leaf, inner),
                _ => writer.unsigned(mode as u64),
            }),
            None if leaf.is_run_time(0) => self.item("Dyn"),
            None => self.integer(leaf.leaf(0)),
        }
    }

    fn integer(&mut self, value: i64) {
        if value < 0 {
            self.generic("NInt", 1, &mut |writer, _| {
                writer.unsigned(value.unsigned_abs())
            });
        } else {
            self.unsigned(value.unsigned_abs());
        }
    }

    /// typenum names the numbers to 1024 and the powers of two. Others take binary digits.
    fn unsigned(&mut self, value: u64) {
        if value <= 1024 || value.is_power_of_two() {
            return self.item(&format!("U{value}"));
        }
        self.generic("UInt", 2, &mut |writer, index| match index {
            0 => writer.unsigned(value / 2),
            _ => writer.item(if value % 2 == 0 { "B0" } else { "B1" }),
        });
    }

    /// `(parts,)`
    fn tuple(&mut self, count: usize, part: &mut dyn FnMut(&mut Self, usize)) {
        let outer = std::mem::replace(&mut self.tokens, Vec::with_capacity(8 * count));
        self.parts(count, part);
        let inside = std::mem::replace(&mut self.tokens, outer)
            .into_iter()
            .collect();
        self.tokens
            .push(TokenTree::Group(Group::new(Delimiter::Parenthesis, inside)));
    }

    /// `P::name<parts,>`
    fn generic(&mut self, name: &str, count: usize, part: &mut dyn FnMut(&mut Self, usize)) {
        let is_outermost = self.tokens.is_empty();
        self.item(name);
        // Written by mistake for a value, `Name::<…>` is one error, and `Name<…>` one for each number.
        if is_outermost {
            self.scope();
        }
        self.punct('<', Spacing::Alone);
        self.parts(count, part);
        self.punct('>', Spacing::Alone);
    }

    fn parts(&mut self, count: usize, part: &mut dyn FnMut(&mut Self, usize)) {
        for index in 0..count {
            part(self, index);
            self.punct(',', Spacing::Alone);
        }
    }

    fn item(&mut self, name: &str) {
        self.private();
        self.segment(name);
    }

    fn private(&mut self) {
        self.tokens.push(self.call.krate.clone());
        self.scope();
        self.tokens.push(TokenTree::Ident(self.module.clone()));
    }

    fn segment(&mut self, name: &str) {
        self.scope();
        self.tokens
            .push(TokenTree::Ident(Ident::new(name, self.module.span())));
    }

    fn scope(&mut self) {
        self.punct(':', Spacing::Joint);
        self.punct(':', Spacing::Alone);
    }

    fn punct(&mut self, character: char, spacing: Spacing) {
        self.tokens
            .push(TokenTree::Punct(Punct::new(character, spacing)));
    }
}
