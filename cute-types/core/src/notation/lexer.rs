//! Splits text into tokens, and reads the look-alikes of each as the token itself.

use core::ops::Range;

use super::Dialect;
use super::mistake::Mistake;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Int(i64),
    /// `16b`
    Bits(i64),
    Word,
    /// One of `( ) [ ] < > , : ; = . _ ? ∘ "`, or a character that the notation lacks.
    Mark(char),
    /// `::`
    Scope,
    /// `{}`
    EmptyBraces,
    /// `{...}`
    Braces,
    Malformed(Mistake),
    End,
}

pub(super) const COMPOSE: Token = Token::Mark('∘');
pub(super) const QUOTE: Token = Token::Mark('"');

/// A cursor on one token. A copy of it looks ahead.
#[derive(Clone, Copy)]
pub(super) struct Lexer<'source> {
    source: &'source str,
    pub(super) dialect: Dialect,
    pub(super) token: Token,
    pub(super) start: usize,
    end: usize,
    /// Where the token before this one ended.
    pub(super) passed: usize,
}

impl<'source> Lexer<'source> {
    pub(super) fn new(source: &'source str, dialect: Dialect) -> Self {
        let mut lexer = Self {
            source,
            dialect,
            token: Token::End,
            start: 0,
            end: 0,
            passed: 0,
        };
        if dialect == Dialect::Text {
            lexer.skip_blanks();
            lexer.end += prompt_length(lexer.rest());
        }
        lexer.advance();
        if lexer.token == Token::End {
            (lexer.start, lexer.end, lexer.passed) = (0, 0, 0);
        }
        lexer
    }

    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    pub(super) fn text(&self) -> &'source str {
        &self.source[self.span()]
    }

    pub(super) fn is(&self, mark: char) -> bool {
        matches!(self.token, Token::Mark(found) if found == mark)
    }

    pub(super) fn eat(&mut self, token: Token) -> bool {
        let found = self.token == token;
        if found {
            self.advance();
        }
        found
    }

    pub(super) fn next(mut self) -> Self {
        self.advance();
        self
    }

    pub(super) fn advance(&mut self) {
        self.passed = self.end;
        loop {
            self.skip_blanks();
            self.start = self.end;
            self.token = self.read();
            if !matches!(self.token, Token::Word) || !is_qualifier(self.text()) {
                break;
            }
        }
        if matches!(self.token, Token::End) {
            (self.start, self.end) = (self.passed, self.passed);
        }
    }

    fn rest(&self) -> &'source str {
        &self.source[self.end..]
    }

    fn peek(&self) -> Option<char> {
        match self.source.as_bytes().get(self.end) {
            Some(&byte) if byte < 0x80 => Some(byte as char),
            _ => self.rest().chars().next(),
        }
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) {
        while let Some(next) = self.peek() {
            if !wanted(next) {
                break;
            }
            self.end += next.len_utf8();
        }
    }

    fn skip_blanks(&mut self) {
        let comments = matches!(self.dialect, Dialect::Text);
        loop {
            self.take_while(is_blank);
            match &self.source.as_bytes()[self.end..] {
                [b'#', ..] | [b'/', b'/', ..] if comments => {
                    self.take_while(|next| !matches!(next, '\n' | '\r'))
                }
                // Python's prompt for a further line.
                [b'.', b'.', b'.', b' ', ..] if self.source[..self.end].ends_with('\n') => {
                    self.end += 3
                }
                [b'/', b'*', ..] if comments => match self.rest()[2..].find("*/") {
                    Some(length) => self.end += length + 4,
                    None => return,
                },
                _ => return,
            }
        }
    }

    fn read(&mut self) -> Token {
        let Some(first) = self.peek() else {
            return Token::End;
        };
        if first.is_ascii_digit() {
            return self.number(1);
        }
        self.end += first.len_utf8();
        match (plain(first), self.peek()) {
            ('_' | '-', Some('0'..='9')) => self.number(if first == '_' { 1 } else { -1 }),
            // C++ CuTe's name for -1 is `_m1`.
            ('_', Some('m'))
                if self.rest()[1..].starts_with(|digit: char| digit.is_ascii_digit()) =>
            {
                self.end += 1;
                self.number(-1)
            }
            ('_', Some(next)) if plain(next) == '-' => self.after_prefix(1),
            ('-', _) => self.after_prefix(-1),
            // `Sw<3,3,3>o0o8:1`, with its spaces lost.
            ('o', _) if matches!(self.dialect, Dialect::Text) && begins_operand(self.rest()) => {
                COMPOSE
            }
            (':', Some(':')) => {
                self.end += 1;
                Token::Scope
            }
            ('{', _) => self.braces(),
            (mark, _) if !is_word(mark) => Token::Mark(mark),
            _ => {
                self.take_while(is_word);
                match self.text().as_bytes() {
                    b"o" => COMPOSE,
                    b"_" => Token::Mark('_'),
                    _ => Token::Word,
                }
            }
        }
    }

    /// The rest of `_-1`, `-_1` or `- 1`.
    fn after_prefix(&mut self, mut sign: i64) -> Token {
        let prefix_end = self.end;
        match self.peek() {
            Some(minus) if sign > 0 => (sign, self.end) = (-1, self.end + minus.len_utf8()),
            Some('_') => self.end += 1,
            _ => self.take_while(is_blank),
        }
        if matches!(self.peek(), Some('0'..='9')) {
            return self.number(sign);
        }
        self.end = prefix_end;
        Token::Mark(self.text().chars().next().map_or('-', plain))
    }

    fn number(&mut self, sign: i64) -> Token {
        let radix = match &self.source.as_bytes()[self.end..] {
            [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() || *digit == b'_' => 16,
            [b'0', b'b', b'0' | b'1' | b'_', ..] => 2,
            [b'0', b'o', b'0'..=b'7', ..] if matches!(self.dialect, Dialect::Rust) => 8,
            _ => 10,
        };
        if radix != 10 {
            self.end += 2;
        }
        let padded =
            radix == 10 && matches!(self.source.as_bytes()[self.end..], [b'0', b'0'..=b'9', ..]);
        let (mut value, mut digits) = (0_i128, 0);
        loop {
            match &self.source.as_bytes()[self.end..] {
                [b'_', ..] | [b'\'', b'0'..=b'9', ..] => {}
                [byte, ..] => match (*byte as char).to_digit(radix) {
                    // Once past the range, the value only has to stay there.
                    Some(_) if value > i64::MAX as i128 => {}
                    Some(digit) => {
                        (value, digits) = (value * radix as i128 + digit as i128, digits + 1)
                    }
                    None => break,
                },
                [] => break,
            }
            self.end += 1;
        }
        let suffix_start = self.end;
        match &self.source.as_bytes()[self.end..] {
            [b'o', ..] => {}
            [b'.', ..] => {
                self.end += 1;
                self.take_while(is_word);
            }
            _ => self.take_while(is_word),
        }
        match &self.source[suffix_start..self.end] {
            _ if value > i64::MAX as i128 => Token::Malformed(Mistake::NumberTooLarge),
            _ if padded => Token::Malformed(Mistake::LeadingZero),
            suffix if digits > 0 && is_integer_suffix(suffix) => Token::Int(sign * value as i64),
            "b" => Token::Bits(sign * value as i64),
            suffix if suffix.starts_with(['x', 'X']) && value > 0 => {
                Token::Malformed(Mistake::Dimensions)
            }
            _ => Token::Malformed(Mistake::NotAnInteger),
        }
    }

    fn braces(&mut self) -> Token {
        let Some(length) = self.rest().find('}') else {
            return Token::Malformed(Mistake::Unclosed('}'));
        };
        let empty = self.rest()[..length].chars().all(is_blank);
        self.end += length + 1;
        if empty {
            Token::EmptyBraces
        } else {
            Token::Braces
        }
    }
}

/// The character that word processors, typesetters and East Asian keyboards have replaced.
fn plain(character: char) -> char {
    match character {
        '\'' | '`' => '"',
        '\0'..='\x7f' => character,
        '\u{2010}'..='\u{2014}' | '−' | '－' => '-',
        '◦' | '○' | '∘' => '∘',
        '“' | '”' | '„' | '‘' | '’' => '"',
        '⟨' | '〈' | '＜' => '<',
        '⟩' | '〉' | '＞' => '>',
        '（' => '(',
        '）' => ')',
        '［' => '[',
        '］' => ']',
        '，' => ',',
        '：' | '∶' => ':',
        '；' => ';',
        _ => character,
    }
}

/// White space, and the soft hyphen, zero-width and direction marks, word joiner and BOM.
fn is_blank(character: char) -> bool {
    match character {
        '!'..='~' => false,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => true,
        _ => character.is_whitespace(),
    }
}

fn is_word(character: char) -> bool {
    character == '_' || character.is_alphanumeric()
}

/// The length of the prompt of Python, IPython, a debugger or the DSL's examples that begins `text`.
fn prompt_length(text: &str) -> usize {
    let numbered = |(opening, closing): (&str, &str)| {
        let number = text.strip_prefix(opening)?;
        let rest = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
        rest.strip_prefix(closing)
            .filter(|_| rest.len() < number.len())
    };
    let rest = [">>>", ">??", "(Pdb)"]
        .iter()
        .find_map(|prompt| text.strip_prefix(prompt));
    let rest = rest.or_else(|| {
        [("In [", "]:"), ("Out[", "]:"), ("$", " =")]
            .into_iter()
            .find_map(numbered)
    });
    rest.map_or(0, |rest| text.len() - rest.len())
}

/// What C++ compilers print around a type without changing the layout that it spells.
fn is_qualifier(word: &str) -> bool {
    matches!(word, "const" | "volatile" | "struct" | "class" | "typename")
}

fn begins_operand(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9' | b'_', ..]) || text.starts_with("smem_ptr")
}

/// Rust's and C++'s.
fn is_integer_suffix(suffix: &str) -> bool {
    const CPP: [&str; 5] = ["u", "l", "ul", "ll", "ull"];
    match suffix.as_bytes() {
        [] => true,
        [b'i' | b'u', b'8'] => true,
        [b'i' | b'u', _, _, ..] if matches!(&suffix[1..], "16" | "32" | "64" | "128" | "size") => {
            true
        }
        _ => CPP.iter().any(|known| known.eq_ignore_ascii_case(suffix)),
    }
}
