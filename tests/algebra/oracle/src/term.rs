//! Expressions of the notation, as trees.

use std::fmt::{self, Display, Formatter};

use crate::Layout;

/// A shape, a stride or a coordinate.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Tree {
    Int(i128),
    /// `_`
    Free,
    Tuple(Vec<Tree>),
}

impl Tree {
    /// The integers from left to right, with `_` as 1.
    pub fn leaves(&self) -> Vec<i128> {
        match self {
            Self::Int(value) => vec![*value],
            Self::Free => vec![1],
            Self::Tuple(modes) => modes.iter().flat_map(Self::leaves).collect(),
        }
    }

    /// The same nesting around other integers.
    pub fn refill(&self, values: &mut impl Iterator<Item = i128>) -> Self {
        match self {
            Self::Tuple(modes) => {
                Self::Tuple(modes.iter().map(|mode| mode.refill(values)).collect())
            }
            _ => Self::Int(values.next().expect("a value for each leaf")),
        }
    }

    pub fn flat(values: impl IntoIterator<Item = i128>) -> Self {
        Self::Tuple(values.into_iter().map(Self::Int).collect())
    }

    /// An integer is its own only mode.
    pub fn modes(&self) -> &[Self] {
        match self {
            Self::Tuple(modes) => modes,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn size(&self) -> i128 {
        self.leaves().into_iter().fold(1, i128::saturating_mul)
    }

    pub fn depth(&self) -> usize {
        match self {
            Self::Tuple(modes) => 1 + modes.iter().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
    }

    /// Each leaf of `self` with the part of `fine` that stands in its place, if `fine` nests so.
    pub fn align<'a>(&'a self, fine: &'a Self) -> Option<Vec<(&'a Self, &'a Self)>> {
        match (self, fine) {
            (Self::Tuple(ours), Self::Tuple(theirs)) if ours.len() == theirs.len() => {
                let parts = ours.iter().zip(theirs).map(|(a, b)| a.align(b));
                Some(parts.collect::<Option<Vec<_>>>()?.concat())
            }
            (Self::Tuple(_), _) => None,
            _ => Some(vec![(self, fine)]),
        }
    }

    pub fn compatible(&self, fine: &Self) -> bool {
        self.align(fine)
            .is_some_and(|parts| parts.iter().all(|(a, b)| a.size() == b.size()))
    }
}

/// An operand, a result or a call.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Term {
    Tree(Tree),
    Layout(Layout),
    /// `[a,b]`, or `(a,b)` with a layout inside.
    List(Vec<Term>),
    /// `true`, `f16`, `K`
    Word(String),
    Call(String, Vec<Term>),
}

impl Term {
    pub fn int(value: i128) -> Self {
        Self::Tree(Tree::Int(value))
    }

    pub fn call(name: &str, operands: &[Self]) -> Self {
        Self::Call(name.to_owned(), operands.to_vec())
    }

    /// A layout stands for its shape.
    pub fn tree(&self) -> Tree {
        match self {
            Self::Tree(tree) => tree.clone(),
            Self::Layout(layout) => layout.shape.clone(),
            Self::List(entries) => Tree::Tuple(entries.iter().map(Self::tree).collect()),
            _ => panic!("{self} is no tuple"),
        }
    }

    /// A shape stands for its column-major layout.
    pub fn layout(&self) -> Layout {
        match self {
            Self::Layout(layout) => layout.clone(),
            _ => Layout::column_major(&self.tree()),
        }
    }

    /// `[2,3]` and `(2,3)` are one value, so this spells both as the tuple.
    pub fn normalised(&self) -> Self {
        let Self::List(entries) = self else {
            return self.clone();
        };
        let entries: Vec<_> = entries.iter().map(Self::normalised).collect();
        match entries.iter().all(|entry| matches!(entry, Self::Tree(_))) {
            true => Self::Tree(self.tree()),
            false => Self::List(entries),
        }
    }

    /// The entries of a by-mode tiler.
    pub fn entries(&self) -> Option<Vec<Self>> {
        match self {
            Self::List(entries) => Some(entries.clone()),
            Self::Tree(Tree::Tuple(modes)) => Some(modes.iter().cloned().map(Self::Tree).collect()),
            _ => None,
        }
    }
}

fn join(items: &[impl Display], separator: &str) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    items.join(separator)
}

impl Display for Tree {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => write!(out, "{value}"),
            Self::Free => write!(out, "_"),
            Self::Tuple(modes) => write!(out, "({})", join(modes, ",")),
        }
    }
}

impl Display for Term {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tree(tree) => tree.fmt(out),
            Self::Layout(layout) => layout.fmt(out),
            Self::List(entries) => write!(out, "[{}]", join(entries, ",")),
            Self::Word(word) => word.fmt(out),
            Self::Call(name, operands) => write!(out, "{name}({})", join(operands, ", ")),
        }
    }
}
