//! The const expressions that a template follows. Any other syntax is opaque.

use proc_macro::{Delimiter, Spacing, TokenTree};

use super::constant::{Constant, Integer};
use crate::tokens::{closing_angle, inside, is_mark, is_scope, is_word, list, word};

/// Longer or deeper expressions are left to the compiler, which keeps this recursion shallow.
const MAX_TOKENS: usize = 512;
const MAX_DEPTH: usize = 32;

/// By falling length, each with how tightly it binds.
const OPERATORS: &[(&str, u8)] = &[
    ("||", 1),
    ("&&", 2),
    ("==", 3),
    ("!=", 3),
    ("<=", 3),
    (">=", 3),
    ("<<", 7),
    (">>", 7),
    ("<", 3),
    (">", 3),
    ("|", 4),
    ("^", 5),
    ("&", 6),
    ("+", 8),
    ("-", 8),
    ("*", 9),
    ("/", 9),
    ("%", 9),
];

pub(super) enum Expression {
    Opaque,
    Literal(Constant),
    Name(String),
    /// `Type::NAME`, with the tokens of the type.
    Associated(Vec<TokenTree>, String),
    SizeOf(Vec<TokenTree>),
    Array(Vec<Self>),
    Cast(Box<Self>, Integer),
    If(Box<[Self; 3]>),
    Match(Box<Self>, Vec<Arm>),
    /// An operator or a method, its operands, and its tokens.
    Apply(String, Vec<Self>, Vec<TokenTree>),
}

pub(super) struct Arm {
    /// The least and the greatest value of each alternative, where `None` sets no limit.
    pub(super) ranges: Vec<[Option<Expression>; 2]>,
    pub(super) guard: Option<Expression>,
    pub(super) value: Expression,
}

impl Expression {
    pub(super) fn read(tokens: &[TokenTree]) -> Self {
        Self::whole(tokens, 0)
    }

    fn whole(tokens: &[TokenTree], depth: usize) -> Self {
        let mut reader = Reader {
            tokens,
            at: 0,
            depth: depth + 1,
        };
        let expression = (depth < MAX_DEPTH && tokens.len() < MAX_TOKENS)
            .then(|| reader.binary(0))
            .flatten();
        expression
            .filter(|_| reader.at == tokens.len())
            .unwrap_or(Self::Opaque)
    }

    /// Whether it calls `min` or `max` as a method, which stable Rust does not allow in a const.
    pub(super) fn needs_the_macro(tokens: &[TokenTree]) -> bool {
        tokens.iter().enumerate().any(|(index, token)| match token {
            TokenTree::Group(group) => Self::needs_the_macro(&list(group.stream())),
            _ => {
                is_mark(Some(token), '.')
                    && matches!(word(tokens.get(index + 1)).as_deref(), Some("min" | "max"))
            }
        })
    }
}

struct Reader<'a> {
    tokens: &'a [TokenTree],
    at: usize,
    depth: usize,
}

impl Reader<'_> {
    fn peek(&self) -> Option<&TokenTree> {
        self.tokens.get(self.at)
    }

    fn sees(&self, marks: &str) -> bool {
        marks.chars().enumerate().all(|(index, wanted)| {
            matches!(self.tokens.get(self.at + index), Some(TokenTree::Punct(mark))
                if mark.as_char() == wanted && (index + 1 == marks.len() || mark.spacing() == Spacing::Joint))
        })
    }

    fn eat(&mut self, marks: &str) -> bool {
        let is_there = self.sees(marks);
        self.at += if is_there { marks.len() } else { 0 };
        is_there
    }

    fn eat_word(&mut self, wanted: &str) -> bool {
        let is_there = is_word(self.peek(), wanted);
        self.at += usize::from(is_there);
        is_there
    }

    fn word(&mut self) -> Option<String> {
        word(self.peek()).inspect(|_| self.at += 1)
    }

    fn group(&mut self, delimiter: Delimiter) -> Option<Vec<TokenTree>> {
        inside(self.peek(), delimiter).inspect(|_| self.at += 1)
    }

    fn block(&mut self) -> Option<Expression> {
        Some(Expression::whole(
            &self.group(Delimiter::Brace)?,
            self.depth,
        ))
    }

    fn operands(&self, tokens: &[TokenTree]) -> Vec<Expression> {
        let each = tokens
            .split(|token| is_mark(Some(token), ','))
            .filter(|operand| !operand.is_empty());
        each.map(|operand| Expression::whole(operand, self.depth))
            .collect()
    }

    fn apply(&self, name: &str, operands: Vec<Expression>, start: usize) -> Expression {
        Expression::Apply(
            name.to_owned(),
            operands,
            self.tokens[start..self.at].to_vec(),
        )
    }

    fn binary(&mut self, weakest: u8) -> Option<Expression> {
        let start = self.at;
        let mut left = self.unary()?;
        while self.eat_word("as") {
            left = Expression::Cast(Box::new(left), Integer::from_name(&self.word()?)?);
        }
        while let Some(&(operator, binding)) =
            OPERATORS.iter().find(|(operator, _)| self.sees(operator))
        {
            if binding <= weakest {
                break;
            }
            self.eat(operator);
            let right = self.binary(binding)?;
            left = self.apply(operator, vec![left, right], start);
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Expression> {
        let start = self.at;
        if let Some(operator) = ["-", "!"].into_iter().find(|operator| self.eat(operator)) {
            let operand = self.unary()?;
            return Some(self.apply(operator, vec![operand], start));
        }
        let mut operand = self.primary()?;
        loop {
            let (name, tokens) = match self.group(Delimiter::Bracket) {
                Some(index) => ("[]".to_owned(), index),
                None if !self.sees("..") && self.eat(".") => {
                    (self.word()?, self.group(Delimiter::Parenthesis)?)
                }
                None => return Some(operand),
            };
            let operands = [operand]
                .into_iter()
                .chain(self.operands(&tokens))
                .collect();
            operand = self.apply(&name, operands, start);
        }
    }

    fn primary(&mut self) -> Option<Expression> {
        match self.peek()?.clone() {
            TokenTree::Literal(literal) => {
                self.at += 1;
                Constant::from_literal(&literal.to_string()).map(Expression::Literal)
            }
            TokenTree::Group(group) => {
                self.at += 1;
                Some(match group.delimiter() {
                    Delimiter::Bracket => Expression::Array(self.operands(&list(group.stream()))),
                    _ => Expression::whole(&list(group.stream()), self.depth),
                })
            }
            _ if self.eat_word("if") => self.conditional(),
            _ if self.eat_word("match") => self.cases(),
            _ => self.path(),
        }
    }

    fn conditional(&mut self) -> Option<Expression> {
        let (condition, yes) = (self.binary(0)?, self.block()?);
        self.eat_word("else").then_some(())?;
        let no = if self.eat_word("if") {
            self.conditional()?
        } else {
            self.block()?
        };
        Some(Expression::If(Box::new([condition, yes, no])))
    }

    fn cases(&mut self) -> Option<Expression> {
        let (subject, tokens) = (self.binary(0)?, self.group(Delimiter::Brace)?);
        let (mut reader, mut arms) = (
            Reader {
                tokens: &tokens,
                at: 0,
                depth: self.depth + 1,
            },
            Vec::new(),
        );
        while reader.peek().is_some() {
            arms.push(reader.arm()?);
        }
        Some(Expression::Match(Box::new(subject), arms))
    }

    fn arm(&mut self) -> Option<Arm> {
        let mut ranges = vec![self.range()?];
        while self.eat("|") {
            ranges.push(self.range()?);
        }
        let guard = if self.eat_word("if") {
            Some(self.binary(0)?)
        } else {
            None
        };
        self.eat("=>").then_some(())?;
        let value = self.block().unwrap_or_else(|| {
            let rest = &self.tokens[self.at..];
            let length = rest
                .iter()
                .take_while(|token| !is_mark(Some(token), ','))
                .count();
            self.at += length;
            Expression::whole(&rest[..length], self.depth)
        });
        self.eat(",");
        Some(Arm {
            ranges,
            guard,
            value,
        })
    }

    fn range(&mut self) -> Option<[Option<Expression>; 2]> {
        if self.eat_word("_") {
            return Some([None, None]);
        }
        let start = self.at;
        let least = if self.sees("..") {
            None
        } else {
            Some(self.unary()?)
        };
        let greatest = if self.eat("..=") {
            Some(self.unary()?)
        } else if !self.eat("..") {
            Some(Expression::whole(&self.tokens[start..self.at], self.depth))
        } else if self.sees("=>") || self.sees("|") || is_word(self.peek(), "if") {
            None
        } else {
            let operands = vec![self.unary()?, Expression::Literal(Constant::Int(1, None))];
            Some(self.apply("-", operands, start))
        };
        Some([least, greatest])
    }

    fn path(&mut self) -> Option<Expression> {
        let start = self.at;
        if self.sees("<") {
            let close = closing_angle(self.tokens, start)?;
            let owner = self.tokens[start + 1..close]
                .split(|token| is_word(Some(token), "as"))
                .next()?
                .to_vec();
            self.at = close + 1;
            return self
                .eat("::")
                .then(|| Some(Expression::Associated(owner, self.word()?)))?;
        }
        self.eat("::");
        let mut names = vec![self.word()?];
        while is_scope(&self.tokens[self.at..]) && !is_mark(self.tokens.get(self.at + 2), '<') {
            self.at += 2;
            names.push(self.word()?);
        }
        let name = names.pop()?;
        if name == "size_of" && self.eat("::") {
            let (open, close) = (self.at, closing_angle(self.tokens, self.at)?);
            self.at = close + 1;
            self.group(Delimiter::Parenthesis)?;
            return Some(Expression::SizeOf(self.tokens[open + 1..close].to_vec()));
        }
        if let Some(operands) = self.group(Delimiter::Parenthesis) {
            // The compiler confirms that a function of such a name means what it says.
            let is_familiar = ["min", "max", "div_ceil"].contains(&name.as_str());
            return Some(if is_familiar {
                self.apply(&name, self.operands(&operands), start)
            } else {
                Expression::Opaque
            });
        }
        Some(match (name.parse(), &names[..]) {
            (Ok(truth), []) => Expression::Literal(Constant::Bool(truth)),
            (_, []) => Expression::Name(name),
            (_, [module]) if module == "self" => Expression::Name(name),
            _ => Expression::Associated(self.tokens[start..self.at - 3].to_vec(), name),
        })
    }
}
