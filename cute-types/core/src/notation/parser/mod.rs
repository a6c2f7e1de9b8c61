//! Recursive descent over this grammar:
//!
//! ```text
//! expression = head ("o" head)*
//! head       = [swizzle "o"] [pointer "o"] [swizzle "o"] [offset "o"] term
//! term       = primary [":" primary]
//! primary    = atom method* ("@" integer)*
//! atom       = integer | "_" | "?" | "(" list ")" | "[" list "]" | "<" list ">"
//!            | call | tensor | path | const
//! ```
//!
//! Each rule adds one subtree to the tree.

mod call;
mod method;
mod path;
mod surroundings;
mod swizzle;
mod tensor;

use super::lexer::{COMPOSE, Lexer, QUOTE, Token};
use super::mistake::{Fault, Mistake};
use super::{Dialect, Kind, MAX_LENGTH, MAX_NESTING, Node, Tree};
use crate::operation::Operation;
use crate::{MAX_DEPTH, MAX_LEAVES};

type Parsed<T = ()> = Result<T, Fault>;

const COMMA: Token = Token::Mark(',');

pub(super) struct Parser<'source, 'tree> {
    source: &'source str,
    lexer: Lexer<'source>,
    tree: &'tree mut Tree<'source>,
    /// The open brackets of any kind.
    nesting: usize,
    /// The open tuples since the last call.
    depth: usize,
    /// Whether this is inside a C++ type, where `Shape<M,N>` cannot be the user's alias.
    in_template: bool,
    /// Whether this is inside a projection, where `X` cannot be the user's alias.
    in_projection: bool,
    /// Whether a tensor was read, which its values may follow.
    has_pointer: bool,
}

impl<'source, 'tree> Parser<'source, 'tree> {
    pub(super) fn new(
        source: &'source str,
        dialect: Dialect,
        tree: &'tree mut Tree<'source>,
    ) -> Parsed<Self> {
        if source.len() > MAX_LENGTH {
            return Err(Mistake::TooLong.at(0..0));
        }
        Ok(Self {
            source,
            lexer: Lexer::new(source, dialect),
            tree,
            nesting: 0,
            depth: 0,
            in_template: false,
            in_projection: false,
            has_pointer: false,
        })
    }

    pub(super) fn single(&mut self) -> Parsed {
        self.labelled()?;
        if self.only_values_follow() {
            return Ok(());
        }
        self.lexer.eat(COMMA);
        self.finish()
    }

    pub(super) fn several(&mut self) -> Parsed {
        let mut count = 0;
        while self.lexer.token != Token::End {
            self.expression()?;
            count += 1;
            if !self.lexer.eat(COMMA) {
                self.finish()?;
            }
        }
        self.push(Kind::Tuple, count, 0)
    }

    fn finish(&mut self) -> Parsed {
        self.lexer.eat(Token::Mark(';'));
        if self.lexer.token == Token::End {
            return Ok(());
        }
        let named = self.last().kind() == Kind::Name;
        match self.source[self.lexer.start..].find('=') {
            Some(offset) if named => {
                Err(Mistake::Assignment.at(self.last().span().start..self.lexer.start + offset + 1))
            }
            _ => Err(self.unexpected("the end of the expression")),
        }
    }

    fn expression(&mut self) -> Parsed {
        let start = self.lexer.start;
        self.head(COMPOSE)?;
        while self.lexer.eat(COMPOSE) {
            self.ungroup();
            self.head(COMPOSE)?;
            self.ungroup();
            self.push(Kind::Call(Operation::Composition), 2, start)?;
        }
        // A compiler prints the type of an argument as a reference.
        let ends = |token| matches!(token, Token::End | Token::Mark('&' | ',' | '>' | '"'));
        while self.lexer.is('&') && ends(self.lexer.next().token) {
            self.lexer.advance();
        }
        Ok(())
    }

    /// Beside `o`, the parentheses around one layout only group.
    fn ungroup(&mut self) {
        let last = self.last();
        let groups = last.kind() == Kind::Tuple
            && last.child_count() == 1
            && !last.text().trim_end_matches([')', ' ']).ends_with(',')
            && matches!(
                last.child(0).kind(),
                Kind::Layout
                    | Kind::Swizzled
                    | Kind::Pointer(_)
                    | Kind::Call(Operation::Composition)
            );
        if groups {
            self.tree.pop();
        }
    }

    fn term(&mut self) -> Parsed {
        let start = self.lexer.start;
        self.primary()?;
        if self.lexer.is(':') {
            self.lexer.advance();
            self.primary()?;
            self.push(Kind::Layout, 2, start)?;
        }
        Ok(())
    }

    fn primary(&mut self) -> Parsed {
        let start = self.lexer.start;
        self.atom()?;
        self.methods(start)?;
        while self.lexer.eat(Token::Mark('@')) {
            let Token::Int(mode) = self.lexer.token else {
                return Err(self.unexpected("the number of a mode after `@`"));
            };
            self.lexer.advance();
            self.push(Kind::Basis(mode), 1, start)?;
        }
        Ok(())
    }

    fn atom(&mut self) -> Parsed {
        let start = self.lexer.start;
        let rust = matches!(self.lexer.dialect, Dialect::Rust);
        self.skip_cast();
        if matches!(
            self.lexer.token,
            Token::Word | Token::Scope | Token::Mark('!')
        ) && self.wrapped()?
        {
            return Ok(());
        }
        let leaf = match self.lexer.token {
            Token::Int(value) => Kind::Int(value),
            Token::Mark('_') => Kind::Free,
            Token::Mark('?') => return self.run_time_leaf(),
            Token::Braces => Kind::Const,
            Token::Word if is_integer_type(self.lexer.text()) => {
                while is_integer_type(self.lexer.next().text()) {
                    self.lexer.advance();
                }
                Kind::RunTime
            }
            Token::Word | Token::Scope => return self.named(),
            Token::Mark('<') if rust && path::is_qualified(self.lexer) => return self.rust_path(),
            Token::Mark('(') => return self.tuple(Kind::Tuple, ')'),
            Token::Mark('[') => return self.tuple(Kind::List, ']'),
            Token::Mark('<') => return self.tuple(Kind::List, '>'),
            QUOTE => return self.quoted(),
            _ => return Err(self.unexpected("a number, a tuple, a layout or a call")),
        };
        self.lexer.advance();
        self.push(leaf, 0, start)?;
        self.lexer.eat(Token::EmptyBraces);
        Ok(())
    }

    /// Demanglers print a template's integer as `(int)4`.
    fn skip_cast(&mut self) {
        let mut after = self.lexer;
        if !after.eat(Token::Mark('(')) || !is_integer_type(after.text()) {
            return;
        }
        while is_integer_type(after.text()) {
            after.advance();
        }
        if after.eat(Token::Mark(')')) && matches!(after.token, Token::Int(_)) {
            self.lexer = after;
        }
    }

    /// `?`, with what the Python DSL notes of it: `?{i64 div=8}`. A macro sees no more than `{..}`.
    fn run_time_leaf(&mut self) -> Parsed {
        let start = self.lexer.start;
        self.lexer.advance();
        if self.lexer.token == Token::Braces {
            let is_note = |note: &str| {
                let name = note.trim_end_matches(|digit: char| digit.is_ascii_digit());
                matches!(name, "" | "i" | "div" | "..")
            };
            if !self
                .lexer
                .text()
                .split(['{', '}', '=', ',', ' '])
                .all(is_note)
            {
                return Err(self.unexpected("a width or a divisor, as in `?{i64 div=8}`"));
            }
            self.lexer.advance();
        }
        self.lexer.eat(Token::EmptyBraces);
        self.push(Kind::RunTime, 0, start)
    }

    fn quoted(&mut self) -> Parsed {
        let opening = self.open()?;
        self.expression()?;
        self.lexer.eat(Token::Mark(';'));
        self.close(opening, '"')
    }

    fn tuple(&mut self, kind: Kind, closer: char) -> Parsed {
        let start = self.lexer.start;
        if self.depth == MAX_DEPTH {
            return Err(Mistake::TooDeep.at(self.lexer.span()));
        }
        self.depth += 1;
        let mut leaves = 0;
        let count = self.list(closer, &mut |parser, _| {
            parser.expression()?;
            leaves += count_leaves(parser.last());
            if leaves > MAX_LEAVES {
                return Err(Mistake::TooManyLeaves.at(parser.last().span()));
            }
            Ok(())
        })?;
        self.depth -= 1;
        if count == 0 {
            return Err(Mistake::EmptyTuple.at(start..self.lexer.passed));
        }
        self.push(kind, count, start)
    }

    /// From an opening bracket to its `closer`. Gives the number of items.
    fn list(
        &mut self,
        closer: char,
        item: &mut dyn FnMut(&mut Self, usize) -> Parsed,
    ) -> Parsed<usize> {
        let opening = self.open()?;
        let mut count = 0;
        while !self.lexer.is(closer) && !matches!(self.lexer.token, Token::End) {
            item(self, count)?;
            count += 1;
            // MLIR prints a tiler as `[4:1;8:1]`.
            if !(self.lexer.is(',') || closer == ']' && self.lexer.is(';')) {
                break;
            }
            self.lexer.advance();
        }
        self.close(opening, closer)?;
        Ok(count)
    }

    fn open(&mut self) -> Parsed<Lexer<'source>> {
        if self.nesting == MAX_NESTING {
            return Err(Mistake::TooNested.at(self.lexer.span()));
        }
        self.nesting += 1;
        let opening = self.lexer;
        self.lexer.advance();
        Ok(opening)
    }

    fn close(&mut self, opening: Lexer<'source>, closer: char) -> Parsed {
        if matches!(self.lexer.token, Token::End) {
            return Err(Mistake::Unclosed(closer).at(opening.span()));
        }
        if !self.lexer.is(closer) {
            return Err(self.unexpected(match closer {
                ')' => "`,` or `)`",
                ']' => "`,` or `]`",
                '>' => "`,` or `>`",
                _ => "the closing quote",
            }));
        }
        self.nesting -= 1;
        self.lexer.advance();
        Ok(())
    }

    fn unexpected(&self, wanted: &'static str) -> Fault {
        let mistake = match self.lexer.token {
            Token::Malformed(mistake) => mistake,
            Token::Mark('*' | '+' | '-' | '/' | '%' | '^' | '×') => Mistake::Arithmetic,
            _ => Mistake::Expected(wanted),
        };
        mistake.at(self.lexer.span())
    }

    /// Adds a node that reaches from `start` to the last token read.
    fn push(&mut self, kind: Kind, children: usize, start: usize) -> Parsed {
        self.tree.push(kind, children, start..self.lexer.passed)
    }

    fn last(&self) -> Node<'_> {
        self.tree.recent(0)
    }
}

/// As far as the text shows: a name or a call counts as one.
fn count_leaves(node: Node<'_>) -> usize {
    match node.kind() {
        Kind::Tuple | Kind::List => node.children().map(count_leaves).sum(),
        Kind::Layout => count_leaves(node.child(0)),
        _ => 1,
    }
}

/// A word of one of C++'s integer types, which in a shape is a run-time number.
fn is_integer_type(word: &str) -> bool {
    matches!(
        word,
        "int" | "long" | "short" | "signed" | "unsigned" | "size_t" | "__int64"
    )
}
