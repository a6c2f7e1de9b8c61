//! Renders a macro's tokens as text for core's parser, and finds the tokens behind any of it.

use std::fmt::Write;
use std::ops::Range;

use cute_types_core::notation::{Dialect, MAX_LENGTH, MAX_NESTING, Node, SpannedError, Tree};
use proc_macro::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};

use crate::choice::Choice;
use crate::diagnostic::Diagnostic;

/// What stands for a choice in the text.
const CHOICE: &str = "Choice";

/// The input of one macro call.
pub(crate) struct Invocation {
    /// `$crate`
    pub(crate) krate: TokenTree,
    /// Whether its types may be generic parameters, which no const item can name.
    pub(crate) is_generic: bool,
    /// In a branch of a choice, the condition under which its checks run.
    pub(crate) guard: Option<TokenStream>,
    text: String,
    /// Every token, with each group before its contents.
    pieces: Vec<Piece>,
    /// Each choice, with where its stand-in begins in the text.
    choices: Vec<(usize, Choice)>,
    /// A token that has no rendering.
    unreadable: Option<Diagnostic>,
}

struct Piece {
    range: Range<usize>,
    token: TokenTree,
}

impl Invocation {
    /// `$crate`, the word `generic` if it is written, and the notation.
    pub(crate) fn new(input: TokenStream) -> Self {
        let mut tokens: Vec<_> = input.into_iter().collect();
        let mut invocation = Self::empty(tokens.remove(0));
        if let [TokenTree::Ident(first), next, ..] = &tokens[..] {
            let ends_a_name =
                matches!(next, TokenTree::Punct(mark) if ",:".contains(mark.as_char()));
            if first.to_string() == "generic" && !ends_a_name {
                invocation.is_generic = true;
                tokens.remove(0);
            }
        }
        invocation.render(tokens, 0);
        invocation
    }

    fn empty(krate: TokenTree) -> Self {
        Self {
            krate,
            is_generic: false,
            guard: None,
            text: String::with_capacity(128),
            pieces: Vec::with_capacity(64),
            choices: Vec::new(),
            unreadable: None,
        }
    }

    /// A branch of a choice in this one.
    pub(crate) fn nested(&self, tokens: TokenStream, guard: TokenStream) -> Self {
        let mut branch = Self {
            is_generic: self.is_generic,
            guard: Some(guard),
            ..Self::empty(self.krate.clone())
        };
        branch.render(tokens.into_iter().collect(), 0);
        branch
    }

    pub(crate) fn choice_at(&self, node: Node<'_>) -> Option<&Choice> {
        let found = self
            .choices
            .iter()
            .find(|(start, _)| node.span() == (*start..start + CHOICE.len()));
        found.map(|(_, choice)| choice)
    }

    /// The input as one expression.
    pub(crate) fn operand(&self) -> Result<Tree<'_>, Diagnostic> {
        Tree::parse(self.text()?, Dialect::Rust).map_err(|error| self.refusal(error))
    }

    /// The input as expressions between commas, which are the children of the root.
    pub(crate) fn operands(&self) -> Result<Tree<'_>, Diagnostic> {
        Tree::parse_list(self.text()?, Dialect::Rust).map_err(|error| self.refusal(error))
    }

    /// The user's own tokens for `node`.
    pub(crate) fn tokens(&self, node: Node<'_>) -> TokenStream {
        let Range { mut start, end } = node.span();
        let mut tokens = Vec::new();
        for piece in &self.pieces {
            if piece.range.start >= start && piece.range.end <= end {
                start = piece.range.end;
                tokens.push(piece.token.clone());
            }
        }
        tokens.into_iter().collect()
    }

    /// An error on `node`.
    pub(crate) fn error(&self, node: Node<'_>, message: impl ToString) -> Diagnostic {
        Diagnostic::new(self.spans(node.span()), message.to_string())
    }

    /// An error of the parser or evaluator, on the tokens that it blames.
    pub(crate) fn refusal(&self, error: SpannedError) -> Diagnostic {
        Diagnostic::new(self.spans(error.span), error.error.to_string())
    }

    /// The first and last token in `range`. What is missing is blamed on the token before it.
    pub(crate) fn spans(&self, range: Range<usize>) -> [Span; 2] {
        let last = self.span_at(range.end.saturating_sub(1));
        [
            if range.is_empty() {
                last
            } else {
                self.span_at(range.start)
            },
            last,
        ]
    }

    fn span_at(&self, offset: usize) -> Span {
        let innermost = self
            .pieces
            .iter()
            .rfind(|piece| piece.range.contains(&offset));
        match innermost.map(|piece| (&piece.token, &piece.range)) {
            Some((TokenTree::Group(group), range)) if offset == range.start => group.span_open(),
            Some((TokenTree::Group(group), _)) => group.span_close(),
            Some((token, _)) => token.span(),
            None => Span::call_site(),
        }
    }

    fn text(&self) -> Result<&str, Diagnostic> {
        self.unreadable.clone().map_or(Ok(&self.text), Err)
    }

    fn render(&mut self, tokens: Vec<TokenTree>, nesting: usize) {
        let mut tokens = tokens.into_iter();
        while let Some(token) = tokens.next() {
            if self.text.len() > MAX_LENGTH {
                return;
            }
            if self.would_join(&token) {
                self.text.push(' ');
            }
            let (start, index) = (self.text.len(), self.pieces.len());
            match &token {
                // A fragment such as `$tile:ty` reads as the tokens in it.
                TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                    self.render(group.stream().into_iter().collect(), nesting);
                    continue;
                }
                TokenTree::Group(group) => self.render_group(group, nesting),
                TokenTree::Punct(punct) => self.text.push(punct.as_char()),
                TokenTree::Ident(_) | TokenTree::Literal(_) => self.render_word(&token),
            }
            if self.text[start..] == *"if" {
                self.render_choice(start, token.span(), &mut tokens);
            }
            let range = start..self.text.len();
            self.pieces.insert(index, Piece { range, token });
        }
    }

    /// Takes the rest of a choice from `tokens`. The parser sees a name in its place.
    fn render_choice(
        &mut self,
        start: usize,
        span: Span,
        tokens: &mut std::vec::IntoIter<TokenTree>,
    ) {
        let Some((choice, length)) = Choice::read(tokens.as_slice()) else {
            let message = "a choice is written `if CONDITION { A } else { B }`";
            self.unreadable
                .get_or_insert(Diagnostic::new([span; 2], message.into()));
            return;
        };
        tokens.nth(length - 1);
        self.text.replace_range(start.., CHOICE);
        self.choices.push((start, choice));
    }

    /// Whether `token` needs a space to stay apart from the last, as in `o 0` and `A: ::b::C`.
    fn would_join(&self, token: &TokenTree) -> bool {
        let Some(last) = self
            .pieces
            .last()
            .filter(|last| last.range.end == self.text.len())
        else {
            return false;
        };
        match (&last.token, token) {
            (TokenTree::Punct(last), TokenTree::Punct(next)) => {
                last.as_char() == ':' && next.as_char() == ':' && last.spacing() == Spacing::Alone
            }
            (
                TokenTree::Ident(_) | TokenTree::Literal(_),
                TokenTree::Ident(_) | TokenTree::Literal(_),
            ) => true,
            _ => false,
        }
    }

    fn render_group(&mut self, group: &Group, nesting: usize) {
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis => ('(', ')'),
            Delimiter::Bracket => ('[', ']'),
            _ => {
                return self.text.push_str(if group.stream().is_empty() {
                    "{}"
                } else {
                    "{..}"
                });
            }
        };
        self.text.push(open);
        // The parser refuses deeper brackets, or skips them as part of a type.
        if nesting <= MAX_NESTING {
            self.render(group.stream().into_iter().collect(), nesting + 1);
        }
        self.text.push(close);
    }

    fn render_word(&mut self, token: &TokenTree) {
        let start = self.text.len();
        write!(self.text, "{token}").expect("a String takes any text");
        match (token, &self.text.as_bytes()[start..]) {
            (TokenTree::Ident(_), [b'$', ..]) => self.text.replace_range(start..=start, "_"),
            (TokenTree::Ident(_), [b'r', b'#', ..]) => {
                self.text.replace_range(start..start + 2, "r_")
            }
            (TokenTree::Literal(_), [.., b'"' | b'#']) => {
                let message =
                    "a macro takes the notation itself, not a string\nhelp: remove the quotes";
                self.unreadable
                    .get_or_insert(Diagnostic::new([token.span(); 2], message.into()));
            }
            _ => {}
        }
    }
}
