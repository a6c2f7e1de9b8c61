//! Calls, and the C++ types and Python constructors that spell tuples and layouts.

use core::mem::replace;
use core::ops::Range;

use super::path::{Path, after_brackets, is_cpp_template};
use super::swizzle::swizzle_parameters;
use super::{COMMA, Parsed, Parser};
use crate::calls::MAX_OPERANDS;
use crate::notation::lexer::{Lexer, Token};
use crate::notation::mistake::Mistake;
use crate::notation::spelling::{
    Callee, is_namespace, is_sized_integer, keyword, measures_a_mode, takes_a_projection,
    takes_the_guide_last,
};
use crate::notation::{Dialect, Kind};
use crate::operation::{Operation, Parameter};

impl<'source> Parser<'source, '_> {
    /// Whatever begins with a word.
    pub(super) fn named(&mut self) -> Parsed {
        let (start, path) = (self.lexer.start, Path::read(self.lexer));
        if swizzle_parameters(&path).is_some() {
            return Err(Mistake::MisplacedSwizzle.at(start..path.after.passed));
        }
        let drops = path.name == "X"
            && (self.in_projection || path.in_cute || self.lexer.dialect == Dialect::Text);
        if (drops || matches!(path.name, "None" | "Underscore")) && !path.elsewhere {
            self.lexer = path.after;
            self.push(Kind::Free, 0, start)?;
            self.lexer.eat(Token::EmptyBraces);
            return Ok(());
        }
        // `cute::_8` and `cute::_`
        if is_namespace(path.name) && path.after.token == Token::Scope {
            self.lexer = path.after.next();
            return match self.lexer.token {
                Token::Int(_) | Token::Mark('_') => self.primary(),
                _ => Err(self.unexpected("a name")),
            };
        }
        match self.callee(&path) {
            Some(callee) => {
                self.lexer = path.after;
                self.call(callee, start..path.after.passed)
            }
            None => self.other_path(&path),
        }
    }

    fn callee(&self, path: &Path<'_>) -> Option<Callee> {
        if !path.after.is('(') && !path.after.is('<') {
            return None;
        }
        let callee = Callee::from_name(path.name)?;
        if matches!(callee, Callee::Hardware(_)) {
            return Some(callee);
        }
        // In Rust, `Tile<64>` may well be the user's alias.
        let may_be_alias = self.lexer.dialect == Dialect::Rust
            && path.after.is('<')
            && path.name.starts_with(char::is_uppercase)
            && path.name != "Int"
            && !(path.in_cute || self.in_template || is_cpp_template(path.after));
        (!path.elsewhere && !may_be_alias).then_some(callee)
    }

    fn call(&mut self, callee: Callee, name: Range<usize>) -> Parsed {
        let outer_depth = replace(&mut self.depth, 0);
        if self.has_swizzle_operand(callee) {
            let closer = if self.lexer.is('<') { '>' } else { ')' };
            let outer = replace(&mut self.in_template, closer == '>');
            let opening = self.open()?;
            self.head(COMMA)?;
            self.lexer.eat(COMMA);
            self.close(opening, closer)?;
            self.in_template = outer;
        } else {
            let (count, picks_a_mode) = self.operands(callee)?;
            self.build(callee, count, picks_a_mode, name)?;
        }
        self.depth = outer_depth;
        self.lexer.eat(Token::EmptyBraces);
        Ok(())
    }

    /// `composition(Swizzle<3,3,3>{}, layout)` and its like.
    fn has_swizzle_operand(&self, callee: Callee) -> bool {
        if !matches!(
            callee,
            Callee::Composed | Callee::Operation(Operation::Composition)
        ) {
            return false;
        }
        let parameters = swizzle_parameters(&Path::read(self.lexer.next()));
        parameters
            .and_then(after_brackets)
            .is_some_and(|mut after| {
                after.eat(Token::EmptyBraces);
                after.is(',')
            })
    }

    /// Gives their number, and whether any was a template argument or had a keyword.
    fn operands(&mut self, callee: Callee) -> Parsed<(usize, bool)> {
        let (mut templates, mut operands, mut keywords) = (0, 0, false);
        if self.lexer.is('<') {
            let outer = replace(&mut self.in_template, true);
            templates = self.list('>', &mut |parser, _| parser.operand(callee, None))?;
            self.in_template = outer;
        }
        if self.lexer.is('(') {
            operands = self.list(')', &mut |parser, position| {
                keywords |= parser.keyword(callee, position)?;
                let outer = parser.in_projection;
                parser.in_projection |= takes_a_projection(callee, position);
                parser.operand(callee, Some(position))?;
                parser.in_projection = outer;
                Ok(())
            })?;
        }
        // `append<N>(L)` adds modes of one element.
        let pads = matches!(
            callee,
            Callee::Operation(Operation::Append | Operation::Prepend)
        );
        if pads && (templates, operands) == (1, 1) {
            self.push(Kind::Int(1), 0, self.lexer.passed)?;
            operands += 1;
        }
        self.tree.swap(templates, operands);
        Ok((operands + templates, templates > 0 || keywords))
    }

    fn keyword(&mut self, callee: Callee, position: usize) -> Parsed<bool> {
        if self.lexer.token != Token::Word || !self.lexer.next().is('=') {
            return Ok(false);
        }
        let expected = keyword(callee, position);
        if expected != Some(self.lexer.text()) {
            return Err(Mistake::Keyword(expected).at(self.lexer.span()));
        }
        self.lexer = self.lexer.next().next();
        Ok(true)
    }

    fn operand(&mut self, callee: Callee, position: Option<usize>) -> Parsed {
        match self.templated_atom(callee) {
            Some(after) => {
                let start = replace(&mut self.lexer, after).start;
                self.push(Kind::Name, 0, start)?;
                self.lexer.eat(Token::EmptyBraces);
            }
            None => self.expression()?,
        }
        let kind = match (callee, self.last().kind(), position) {
            (Callee::Hardware(_), Kind::Name, _) => Kind::Word,
            (Callee::Tuple | Callee::Layout, Kind::Name, None)
                if is_sized_integer(self.last().text()) =>
            {
                Kind::RunTime
            }
            (Callee::Int, Kind::Name, _) if self.lexer.dialect == Dialect::Rust => Kind::Const,
            // Python's `mode=[0,1]` lists indices, which unlike a tiler's extents may be 0.
            (Callee::Operation(operation), Kind::List, Some(position))
                if operation.parameters().get(position) == Some(&Parameter::Tuple)
                    || (position == 1 && measures_a_mode(operation)) =>
            {
                Kind::Tuple
            }
            _ => return Ok(()),
        };
        self.tree.relabel(0, kind);
        Ok(())
    }

    /// The token after a name such as `UniversalCopy<u128>`, where a call takes an atom.
    fn templated_atom(&self, callee: Callee) -> Option<Lexer<'source>> {
        let (Callee::Hardware(call), Dialect::Text) = (callee, self.lexer.dialect) else {
            return None;
        };
        let path = Path::read(self.lexer);
        let takes_an_atom = call
            .parameters()
            .iter()
            .any(|(_, kind)| kind.object().is_some());
        if !takes_an_atom || !path.after.is('<') || Callee::from_name(path.name).is_some() {
            return None;
        }
        after_brackets(path.after)
            .filter(|after| after.is(',') || after.is(')') || after.token == Token::EmptyBraces)
    }

    fn build(
        &mut self,
        callee: Callee,
        mut count: usize,
        picks_a_mode: bool,
        name: Range<usize>,
    ) -> Parsed {
        let start = name.start;
        let callee = self.with_major(callee, &mut count);
        if let Callee::Operation(operation) = callee {
            count = self.arranged(operation, count, picks_a_mode, name.clone())?;
        }
        let (least, most) = match callee {
            Callee::Operation(operation) => operation.arity(),
            Callee::Hardware(_) => (0, MAX_OPERANDS),
            Callee::Tuple | Callee::List => (1, crate::MAX_LEAVES),
            Callee::ScaledBasis => (1, 1 + crate::MAX_DEPTH),
            Callee::UnitBasis => (1, crate::MAX_DEPTH),
            Callee::Layout => (1, 2),
            Callee::Int | Callee::Same => (1, 1),
            Callee::Composed => return Err(Mistake::NoSwizzle.at(name)),
        };
        if count < least || count > most {
            let span = if count > most {
                self.last().span()
            } else {
                name.clone()
            };
            let mistake = Mistake::Arity {
                name: (name.start, name.end),
                least,
                most,
                count,
            };
            return Err(mistake.at(span));
        }
        let kind = match callee {
            Callee::Operation(operation) => Kind::Call(operation),
            Callee::Hardware(call) => Kind::Hardware(call),
            Callee::Tuple => Kind::Tuple,
            Callee::List => Kind::List,
            Callee::Layout if count == 2 => Kind::Layout,
            Callee::Layout => Kind::Call(Operation::MakeLayout),
            Callee::ScaledBasis => return self.basis(count - 1, false, start),
            Callee::UnitBasis => return self.basis(count, true, start),
            Callee::Int | Callee::Same | Callee::Composed => return Ok(()),
        };
        self.push(kind, count, start)
    }

    /// Brings the last `count` subtrees into the form that `operation` takes, and gives their new number.
    fn arranged(
        &mut self,
        operation: Operation,
        count: usize,
        picks_a_mode: bool,
        name: Range<usize>,
    ) -> Parsed<usize> {
        let written = &self.source[name.clone()];
        let follows_path = count > 1 && picks_a_mode && measures_a_mode(operation);
        // A mode of a shape has lost its stride.
        let reads_strides = follows_path && operation.parameters()[0] == Parameter::Layout;
        if reads_strides || count > 1 && operation == Operation::Get && written.ends_with("layout")
        {
            self.tree.swap(1, count - 1);
            self.tree.push(Kind::AsLayout, 1, self.last().span())?;
            self.tree.swap(count - 1, 1);
        }
        if count == 2 && takes_the_guide_last(written) {
            self.tree.swap(1, 1);
        }
        let joined = match operation {
            Operation::Zip if (3..=crate::MAX_LEAVES).contains(&count) => Kind::Tuple,
            _ if follows_path => Kind::Call(Operation::Get),
            _ => return Ok(count),
        };
        self.push(joined, count, name.start).map(|()| 1)
    }

    /// Turns the last `depth` operands into the axis of the one before them, or of a `unit` scale.
    fn basis(&mut self, depth: usize, unit: bool, start: usize) -> Parsed {
        let mut modes = [0; crate::MAX_DEPTH];
        for mode in &mut modes[..depth] {
            let Kind::Int(index) = self.last().kind() else {
                return Err(Mistake::NotA("the number of a mode").at(self.last().span()));
            };
            *mode = index;
            self.tree.pop();
        }
        if unit {
            self.push(Kind::Int(1), 0, start)?;
        }
        modes[..depth]
            .iter()
            .try_for_each(|mode| self.push(Kind::Basis(*mode), 1, start))
    }

    /// Reads C++'s `make_layout(shape, LayoutRight{})` as `row_major(shape)`.
    fn with_major(&mut self, callee: Callee, count: &mut usize) -> Callee {
        let constructs = matches!(
            callee,
            Callee::Layout | Callee::Operation(Operation::MakeLayout)
        );
        if !constructs || *count != 2 || self.last().kind() != Kind::Name {
            return callee;
        }
        let operation = match self.last().text().trim_start_matches("cute::") {
            "LayoutRight" | "GenRowMajor" => Operation::RowMajor,
            "LayoutLeft" | "GenColMajor" => Operation::MakeLayout,
            _ => return callee,
        };
        self.tree.pop();
        *count = 1;
        Callee::Operation(operation)
    }
}
