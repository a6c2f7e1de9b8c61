//! Renders a macro's tokens as text for core's parser, and finds the tokens behind any of it.

use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use cute_types_core::notation::{Dialect, MAX_LENGTH, MAX_NESTING, Node, SpannedError, Tree};
use proc_macro::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};

use crate::calls::Known;
use crate::choice::Choice;
use crate::diagnostic::Diagnostic;
use crate::expand::Macro;
use crate::template::Scope;
use crate::tokens::{is_mark, is_word, list, stream};

/// What stands for `$crate` in a template, which does not know it.
pub(crate) const CRATE: &str = "__cute_crate";

/// What stands for a choice in the text.
const CHOICE: &str = "Choice";

/// The input of one macro call.
pub(crate) struct Invocation {
    /// `$crate`
    pub(crate) krate: TokenTree,
    /// In a template, what its names stand for.
    pub(crate) scope: Option<Rc<Scope>>,
    /// Whether its types may be generic parameters, which no const item can name.
    pub(crate) is_generic: bool,
    /// In a branch of a choice, the condition under which its checks run.
    pub(crate) guard: Option<TokenStream>,
    /// The input of `part!`, which is not all notation.
    pub(crate) input: Vec<TokenTree>,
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
    /// `input` is the notation, after the word `generic` if that is written.
    pub(crate) fn new(
        wrapper: Macro,
        krate: TokenTree,
        mut input: Vec<TokenTree>,
        scope: Option<Rc<Scope>>,
    ) -> Self {
        let ends_a_name =
            input.len() < 2 || is_mark(input.get(1), ',') || is_mark(input.get(1), ':');
        let has_word = !ends_a_name && is_word(input.first(), "generic");
        input.drain(..usize::from(has_word));
        let mut invocation = Self {
            is_generic: has_word || matches!(wrapper, Macro::GenericLayout),
            scope,
            ..Self::empty(krate)
        };
        match wrapper {
            Macro::Part => invocation.input = input,
            _ => invocation.render(input, 0),
        }
        invocation
    }

    pub(crate) fn empty(krate: TokenTree) -> Self {
        Self {
            krate,
            scope: None,
            is_generic: false,
            guard: None,
            input: Vec::new(),
            text: String::with_capacity(128),
            pieces: Vec::with_capacity(64),
            choices: Vec::new(),
            unreadable: None,
        }
    }

    /// Notation within this one's, such as a branch of a choice.
    pub(crate) fn nested(&self, tokens: Vec<TokenTree>, guard: Option<TokenStream>) -> Self {
        let mut nested = Self {
            scope: self.scope.clone(),
            is_generic: self.is_generic,
            guard,
            ..Self::empty(self.krate.clone())
        };
        nested.render(tokens, 0);
        nested
    }

    /// What a name of the user's stands for, where a template can tell.
    pub(crate) fn known(&self, node: Node<'_>) -> Result<Option<Known>, Diagnostic> {
        match self.scope.is_some() && self.choice_at(node).is_none() {
            true => self.known_type(&list(self.tokens(node))),
            false => Ok(None),
        }
    }

    pub(crate) fn known_type(&self, tokens: &[TokenTree]) -> Result<Option<Known>, Diagnostic> {
        self.scope
            .as_ref()
            .map_or(Ok(None), |scope| scope.known(tokens))
    }

    /// Rust code of the user's, in which a template finishes the macros.
    pub(crate) fn rust(&self, tokens: &[TokenTree]) -> TokenStream {
        match &self.scope {
            Some(scope) => scope.finish(tokens).into_iter().collect(),
            None => stream(tokens),
        }
    }

    pub(crate) fn choice_at(&self, node: Node<'_>) -> Option<&Choice> {
        let found = self
            .choices
            .iter()
            .find(|(start, _)| node.span() == (*start..start + CHOICE.len()));
        found.map(|(_, choice)| choice)
    }

    /// What `read` makes of the input as one expression. A tree is too large to hand back.
    pub(crate) fn with_operand<T>(
        &self,
        read: impl FnOnce(Node<'_>) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        match &Tree::parse(self.text()?, Dialect::Rust) {
            Ok(tree) => read(tree.root()),
            Err(error) => Err(self.refusal(error.clone())),
        }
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
                if let Some(branch) = self.render_choice(start, token.span(), &mut tokens) {
                    self.render(list(branch), nesting);
                    continue;
                }
            }
            let range = start..self.text.len();
            self.pieces.insert(index, Piece { range, token });
        }
    }

    /// Takes the rest of a choice from `tokens`, and gives the branch that a template knows to be taken.
    /// Otherwise the parser sees a name in its place.
    fn render_choice(
        &mut self,
        start: usize,
        span: Span,
        tokens: &mut std::vec::IntoIter<TokenTree>,
    ) -> Option<TokenStream> {
        let Some((choice, length)) = Choice::read(tokens.as_slice()) else {
            let message = "a choice is written `if CONDITION { A } else { B }`";
            self.unreadable
                .get_or_insert(Diagnostic::new([span; 2], message.into()));
            return None;
        };
        tokens.nth(length - 1);
        self.text.truncate(start);
        match self
            .scope
            .as_ref()
            .map(|scope| scope.condition(choice.condition.clone()))
        {
            Some(Ok(Some(holds))) => return Some(choice.branches[usize::from(!holds)].clone()),
            Some(Err(mistake)) => drop(self.unreadable.get_or_insert(mistake)),
            _ => {}
        }
        self.text.push_str(CHOICE);
        self.choices.push((start, choice));
        None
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
