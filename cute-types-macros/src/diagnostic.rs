//! An error on the user's tokens.

use proc_macro::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};

#[derive(Clone)]
pub(crate) struct Diagnostic {
    /// The first and the last token at fault.
    spans: [Span; 2],
    message: String,
    /// Whether the macro that made it reports it itself, so that a template must not reword it.
    pub(crate) is_final: bool,
}

impl Diagnostic {
    pub(crate) fn new(spans: [Span; 2], message: String) -> Self {
        Self {
            spans,
            message,
            is_final: false,
        }
    }

    pub(crate) fn made_final(self) -> Self {
        Self {
            is_final: true,
            ..self
        }
    }

    /// Tells its tokens from any others.
    pub(crate) fn place(&self) -> String {
        format!("{:?}", self.spans)
    }

    /// With a line before any help, which ends in the fix.
    pub(crate) fn with_note(&self, note: &str) -> Self {
        let (cause, help) = self
            .message
            .split_at(self.message.find("\nhelp:").unwrap_or(self.message.len()));
        Self {
            message: format!("{cause}\nnote: {note}{help}"),
            ..*self
        }
    }

    /// `::core::compile_error! { message }`. Stable Rust cannot join spans, but the compiler
    /// underlines a macro call from its first token to its last.
    pub(crate) fn into_tokens(self) -> TokenStream {
        let [first, last] = self.spans;
        let message = TokenTree::from(Literal::string(&self.message));
        let mut tokens: [TokenTree; 8] = [
            Punct::new(':', Spacing::Joint).into(),
            Punct::new(':', Spacing::Alone).into(),
            Ident::new("core", first).into(),
            Punct::new(':', Spacing::Joint).into(),
            Punct::new(':', Spacing::Alone).into(),
            Ident::new("compile_error", first).into(),
            Punct::new('!', Spacing::Alone).into(),
            Group::new(Delimiter::Brace, message.into()).into(),
        ];
        tokens.iter_mut().for_each(|token| token.set_span(first));
        tokens[7].set_span(last);
        tokens.into_iter().collect()
    }
}
