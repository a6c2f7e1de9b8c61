//! What a Rust type is: a macro of the library, one of its aliases, or a name in scope.

use std::rc::Rc;

use cute_types_core::calls::{Answer, Argument};
use cute_types_core::hardware::{ElementType, Major};
use cute_types_core::internal::Value;
use cute_types_core::tiling::{Atom, DynMmaAtom, Operand, Place};
use proc_macro::{Delimiter, Group, Ident, TokenTree};

use super::Scope;
use super::scope::Found;
use crate::calls::Known;
use crate::diagnostic::Diagnostic;
use crate::emit::code;
use crate::expand::Macro;
use crate::tokens::{
    between_commas, closing_angle, continues_a_path, inside, is_mark, is_scope, list, spans,
    stream, unwrapped, word,
};

/// A type of the library with its arguments, such as `FragmentLayout<…>`, once it is finished.
pub(super) struct LibraryType {
    /// How many tokens before its name are its path, and how many it has from its name on.
    pub(super) extent: (usize, usize),
    pub(super) tokens: Vec<TokenTree>,
    known: Found<Known>,
}

/// The format that a type of `cute_types::element` or of `half` is.
pub(super) fn element_named(name: &str) -> Option<ElementType> {
    match name {
        "E2m1Unpacked" => "e2m1_unpacksmem".parse().ok(),
        _ => name.parse().ok(),
    }
}

/// How many tokens before `index` belong to the path that ends there.
fn path_before(tokens: &[TokenTree], index: usize) -> usize {
    let mut start = index;
    while continues_a_path(tokens, start) {
        let is_segment = start >= 3
            && word(tokens.get(start - 3))
                .is_some_and(|word| !["as", "in", "for", "mut", "dyn"].contains(&word.as_str()));
        if !is_segment {
            return index - start + 2;
        }
        start -= 3;
    }
    index - start
}

/// The names in `tokens`, if they are a path without arguments.
pub(super) fn segments(tokens: &[TokenTree]) -> Option<Vec<String>> {
    let is_path =
        word(tokens.last()).is_some() && path_before(tokens, tokens.len() - 1) == tokens.len() - 1;
    is_path.then(|| {
        tokens
            .iter()
            .filter_map(|token| word(Some(token)))
            .collect()
    })
}

impl Scope {
    /// What the type `tokens` is.
    pub(crate) fn known(self: &Rc<Self>, tokens: &[TokenTree]) -> Found<Known> {
        self.counted(self.finish_type(tokens).1)
    }

    /// The type with its macros finished, and what it is.
    pub(super) fn finish_type(
        self: &Rc<Self>,
        written: &[TokenTree],
    ) -> (Vec<TokenTree>, Found<Known>) {
        let tokens = unwrapped(written);
        if let Some(path) = segments(&tokens) {
            return (written.to_vec(), self.named(&path));
        }
        let name = tokens
            .iter()
            .position(|token| is_mark(Some(token), '!') || is_mark(Some(token), '<'));
        if let Some(name) = name
            .and_then(|after| after.checked_sub(1))
            .filter(|&name| path_before(&tokens, name) == name)
        {
            if let Some((library_macro, input)) = self
                .library_macro(&tokens[name..])
                .filter(|_| name + 3 == tokens.len())
            {
                let (input, known) = self.finish_macro(library_macro, input);
                if matches!(known, Ok(Some(_))) {
                    self.carrier
                        .borrow_mut()
                        .get_or_insert_with(|| tokens[..=name].to_vec());
                }
                return ([&tokens[..name + 2], &[input]].concat(), known);
            }
            if let Some(found) = self
                .library_type(&tokens, name)
                .filter(|found| name + found.extent.1 == tokens.len())
            {
                return (found.tokens, found.known);
            }
        }
        (self.finish(written), Ok(None))
    }

    fn named(&self, path: &[String]) -> Found<Known> {
        let path: Vec<_> = path.iter().map(String::as_str).collect();
        if let [name] | ["self", name] = path[..] {
            if let Some(declared) = self.lookup(|scope| &scope.types, name) {
                return declared;
            }
        }
        Ok(match path[..] {
            [.., "element" | "half", name] => element_named(name).map(Known::element),
            [name] if name.starts_with(['f', 'i', 'u']) && name != "f16" => name
                .parse::<ElementType>()
                .ok()
                .filter(|element| element.name() == name && element.bits() >= 8)
                .map(Known::element),
            [.., "KMajor"] => Some(Known::plain(Argument::Major(Major::K))),
            [.., "MnMajor"] => Some(Known::plain(Argument::Major(Major::MN))),
            [.., "typenum", name] => name
                .strip_prefix('U')
                .and_then(|digits| Some(Known::value(Value::int(digits.parse().ok()?)))),
            _ => None,
        })
    }

    /// The library's generic type whose name is at `index`, if its arguments are known.
    pub(super) fn library_type(
        self: &Rc<Self>,
        tokens: &[TokenTree],
        index: usize,
    ) -> Option<LibraryType> {
        let name = word(
            tokens
                .get(index)
                .filter(|_| is_mark(tokens.get(index + 1), '<')),
        )?;
        let is_ours = [
            "Wgmma",
            "Tcgen05Mma",
            "FragmentLayout",
            "MmaPartition",
            "CopyAccess",
            "Retiled",
        ]
        .contains(&name.as_str());
        let path = path_before(tokens, index);
        let operation = self.operation(&tokens[index - path..=index]);
        if operation.is_none() && (!is_ours || self.lookup(|scope| &scope.types, &name).is_some()) {
            return None;
        }
        let close =
            closing_angle(tokens, index + 1).filter(|close| !is_scope(&tokens[close + 1..]))?;
        let whole = &tokens[index - path..=close];
        let (tokens, known) = match operation {
            Some(operation) => self.operate(operation, whole, path + 1),
            None => self.atom_or_part(&name, whole, path + 1)?,
        };
        Some(LibraryType {
            extent: (path, close + 1 - index),
            tokens,
            known,
        })
    }

    /// The type `whole`, whose `<` is at `open`.
    fn atom_or_part(
        self: &Rc<Self>,
        name: &str,
        whole: &[TokenTree],
        open: usize,
    ) -> Option<(Vec<TokenTree>, Found<Known>)> {
        let (head, rest) = whole.split_at(open + 1);
        let arguments = between_commas(&rest[..rest.len() - 1]);
        match self.sized_atom(name, &arguments, whole) {
            Ok(Some(atom)) => Some(([head, &self.finish(rest)].concat(), Ok(Some(atom)))),
            Ok(None) => self.part(name, &arguments, whole),
            Err(mistake) => Some(self.refused_type(mistake)),
        }
    }

    /// An array of a length that failed is a type on which nothing else fails.
    pub(super) fn refused_type(&self, mistake: Diagnostic) -> (Vec<TokenTree>, Found<Known>) {
        let error = self.report(&mistake).into_tokens();
        (list(code("[(); #0]", &[&error])), Err(mistake))
    }

    /// An alias of the library for a part of a tile, as the call of the notation that it equals.
    fn part(
        self: &Rc<Self>,
        name: &str,
        arguments: &[&[TokenTree]],
        whole: &[TokenTree],
    ) -> Option<(Vec<TokenTree>, Found<Known>)> {
        let (tiling, tile) = (*arguments.first()?, *arguments.last()?);
        let role = || word(unwrapped(arguments.get(1).filter(|_| arguments.len() == 3)?).last());
        let operand = || Some(role()?.parse::<Operand>().ok()?.name());
        let call = match name {
            "FragmentLayout" => format!("partition_fragment_{}", operand()?),
            "MmaPartition" => format!("partition_{}", operand()?),
            "CopyAccess" => format!(
                "access_{}",
                role()
                    .filter(|side| side == "Source" || side == "Destination")?
                    .remove(0)
            ),
            "Retiled" => "retile".to_owned(),
            _ => return None,
        };
        if self.known(tile).is_ok_and(|tile| !matches!(tile.as_ref().map(Known::argument), Some(Argument::Value(tile)) if tile.is_static())) {
            return None;
        }
        let [first, last] = spans(whole);
        let mut operands = Group::new(
            Delimiter::Parenthesis,
            code("#0, #1", &[&stream(tiling), &stream(tile)]),
        );
        operands.set_span(last);
        let input = [TokenTree::from(Ident::new(&call, first)), operands.into()];
        let carrier = self
            .outwards()
            .find_map(|scope| scope.carrier.borrow().clone())?;
        let (input, known) = self.finish_macro(
            Macro::Layout,
            &Group::new(Delimiter::Parenthesis, stream(&input)),
        );
        let is_expanded = is_mark(inside(Some(&input), Delimiter::Parenthesis)?.first(), '@');
        (is_expanded && !matches!(known, Ok(None))).then(|| {
            (
                list(code("#0! #1", &[&stream(&carrier), &input.into()])),
                known,
            )
        })
    }

    /// `Wgmma<…>` or `Tcgen05Mma<…>`.
    fn sized_atom(
        self: &Rc<Self>,
        name: &str,
        arguments: &[&[TokenTree]],
        whole: &[TokenTree],
    ) -> Found<Known> {
        let leading = match name {
            "Wgmma" => 1,
            "Tcgen05Mma" => 2,
            _ => return Ok(None),
        };
        let scales = arguments
            .get(7)
            .and_then(|scales| inside(unwrapped(scales).first(), Delimiter::Parenthesis));
        let scales = scales.as_deref().map(between_commas);
        let known = |arguments: &[&[TokenTree]]| {
            arguments
                .iter()
                .map(|argument| self.known(argument))
                .collect::<Result<Vec<_>, _>>()
        };
        let (known, known_scales) = (
            known(arguments)?,
            known(scales.as_deref().unwrap_or_default())?,
        );
        let integer = |known: &Option<Known>| known.as_ref()?.to_value()?.to_int().ok();
        let element = |known: &Option<Known>| match known.as_ref()?.argument() {
            Argument::Element(element) => Some(element),
            _ => None,
        };
        // A marker that is left out is the first of its kind.
        let marker = |position: usize, kinds: &[&str]| match arguments.get(position) {
            None => Some(0),
            Some(tokens) => {
                let name = segments(&unwrapped(tokens))?.pop()?;
                let is_users =
                    tokens.len() == 1 && self.lookup(|scope| &scope.types, &name).is_some();
                kinds
                    .iter()
                    .position(|kind| *kind == name)
                    .filter(|_| !is_users)
            }
        };
        let atom = || {
            let [a, b, c] = known.get(leading..leading + 3)? else {
                return None;
            };
            let elements = [element(a)?, element(b)?, element(c)?];
            let place = [Place::Shared, Place::Registers, Place::TensorMemory]
                [marker(leading + 3, &["Shared", "Registers", "TensorMemory"])?];
            let is_sparse = |position| Some(marker(position, &["Dense", "Sparse"])? == 1);
            if leading == 1 {
                return Some(DynMmaAtom::wgmma(
                    integer(&known[0])?,
                    elements,
                    place,
                    is_sparse(5)?,
                ));
            }
            let scales = match (arguments.len(), &scales, &known_scales[..]) {
                (..8, ..) | (_, Some(_), []) => None,
                (_, _, [format, vector]) => Some((element(format)?, integer(vector)?)),
                _ => return None,
            };
            let ctas = known.get(6).map_or(Some(1), integer)?;
            Some(DynMmaAtom::tcgen05(
                integer(&known[0])?,
                integer(&known[1])?,
                elements,
                place,
                ctas,
                scales,
                is_sparse(8)?,
            ))
        };
        let atom = atom()
            .transpose()
            .map_err(|error| Diagnostic::new(spans(whole), error.to_string()))?;
        Ok(atom.map(|atom| Known::Object(Rc::new(Answer::Atom(Atom::Mma(atom))))))
    }
}
