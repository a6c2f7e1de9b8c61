//! Names: CuTe's behind their namespaces, and Rust's paths, which stay opaque.

use super::method::{is_coordinate, is_method};
use super::{Parsed, Parser};
use crate::notation::lexer::{Lexer, Token};
use crate::notation::mistake::Mistake;
use crate::notation::spelling::is_namespace;
use crate::notation::{Dialect, Kind};

/// Words joined by `::` or `.`.
pub(super) struct Path<'source> {
    /// The last word, which is empty if there is none.
    pub(super) name: &'source str,
    /// Whether a namespace of CuTe's stands in front.
    pub(super) in_cute: bool,
    /// Whether anything else stands in front.
    pub(super) elsewhere: bool,
    /// The token after it.
    pub(super) after: Lexer<'source>,
}

impl<'source> Path<'source> {
    pub(super) fn read(mut lexer: Lexer<'source>) -> Self {
        lexer.eat(Token::Scope);
        let (mut in_cute, mut elsewhere) = (false, false);
        loop {
            let name = if lexer.token == Token::Word {
                lexer.text()
            } else {
                ""
            };
            lexer.advance();
            let is_member = lexer.is('.') && (is_namespace(name) || !is_method(lexer));
            let joined = lexer.token == Token::Scope || is_member;
            if joined && lexer.next().token == Token::Word {
                in_cute |= is_namespace(name);
                elsewhere |= !is_namespace(name);
                lexer.advance();
                continue;
            }
            if lexer.token == Token::Scope && lexer.next().is('<') {
                lexer.advance();
            }
            return Self {
                name,
                in_cute,
                elsewhere,
                after: lexer,
            };
        }
    }
}

/// The token after the bracket that matches the opening one, unless there is none.
pub(super) fn after_brackets(mut lexer: Lexer<'_>) -> Option<Lexer<'_>> {
    let mut open = 0_usize;
    loop {
        match lexer.token {
            Token::End => return None,
            Token::Mark('<' | '(' | '[') => open += 1,
            Token::Mark('>' | ')' | ']') => open = open.checked_sub(1)?,
            // The arrow of a function type closes nothing.
            Token::Mark('-') if lexer.next().is('>') => lexer.advance(),
            _ => {}
        }
        lexer.advance();
        if open == 0 {
            return Some(lexer);
        }
    }
}

/// The first `wanted` token outside any further brackets, before those around it close.
pub(super) fn find_outermost(mut lexer: Lexer<'_>, wanted: Token) -> Option<Lexer<'_>> {
    while lexer.token != wanted {
        lexer = after_brackets(lexer)?;
    }
    Some(lexer)
}

/// Whether this `<` begins `<T as Trait>::Name`, rather than a tiler.
pub(super) fn is_qualified(lexer: Lexer<'_>) -> bool {
    after_brackets(lexer).is_some_and(|after| after.token == Token::Scope)
}

/// Whether these template arguments are spelled as only C++ spells them: with `_8` or `Int<8>`
/// inside, or `{}` behind.
pub(super) fn is_cpp_template(mut lexer: Lexer<'_>) -> bool {
    let Some(after) = after_brackets(lexer) else {
        return false;
    };
    while lexer.start < after.passed {
        let static_integer = matches!(lexer.token, Token::Int(_)) && lexer.text().starts_with('_');
        if static_integer || lexer.text() == "Int" {
            return true;
        }
        lexer.advance();
    }
    after.token == Token::EmptyBraces
}

impl<'source> Parser<'source, '_> {
    /// A path with its generic arguments, or a macro call, which the compiler will resolve.
    pub(super) fn rust_path(&mut self) -> Parsed {
        let start = self.lexer.start;
        self.lexer.eat(Token::Scope);
        loop {
            if !self.lexer.eat(Token::Word) && !self.lexer.is('<') {
                return Err(self.unexpected("a name"));
            }
            if self.lexer.is('<') {
                self.skip_brackets('>')?;
            }
            if !self.lexer.eat(Token::Scope) {
                break;
            }
        }
        if self.lexer.eat(Token::Mark('!')) {
            self.skip_brackets(')')?;
        }
        self.name(start)
    }

    pub(super) fn skip_brackets(&mut self, closer: char) -> Parsed {
        let unclosed = Mistake::Unclosed(closer).at(self.lexer.span());
        self.lexer = after_brackets(self.lexer).ok_or(unclosed)?;
        Ok(())
    }

    /// A path that is none of the notation's functions.
    pub(super) fn other_path(&mut self, path: &Path<'source>) -> Parsed {
        let start = self.lexer.start;
        let rust = self.lexer.dialect == Dialect::Rust;
        if (path.after.is('(') && !self.takes_coordinate(path.name, path.after))
            || (path.after.is('<') && !rust)
        {
            return Err(Mistake::UnknownFunction.at(start..path.after.passed));
        }
        if rust || path.name.is_empty() {
            return self.rust_path();
        }
        self.lexer = path.after;
        self.name(start)
    }

    /// Whether `name` is a type, and these parentheses index it.
    fn takes_coordinate(&self, name: &str, parentheses: Lexer<'_>) -> bool {
        self.lexer.dialect == Dialect::Rust
            && name.starts_with(char::is_uppercase)
            && is_coordinate(parentheses)
    }

    fn name(&mut self, start: usize) -> Parsed {
        if self.lexer.is('(') {
            let written = &self.source[start..self.lexer.passed];
            let path = written.split('<').next().unwrap_or(written);
            if !self.takes_coordinate(path.rsplit(':').next().unwrap_or(path), self.lexer) {
                return Err(Mistake::UnknownFunction.at(start..start + path.len()));
            }
        }
        self.push(Kind::Name, 0, start)?;
        self.lexer.eat(Token::EmptyBraces);
        Ok(())
    }
}
