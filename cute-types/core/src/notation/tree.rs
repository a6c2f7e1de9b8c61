//! A parsed expression, stored flat with each node after its children.

use core::ops::Range;

use super::mistake::{Fault, Mistake};
use super::parser::Parser;
use super::{Dialect, MAX_NODES, SpannedError};
use crate::calls::Call;
use crate::operation::Operation;

/// What a [`Node`] is, and what its children are.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    /// An integer.
    Int(i64),
    /// `_`
    Free,
    /// `?`
    RunTime,
    /// A stride `scale@mode`, whose child is the scale. That may be a basis stride itself.
    Basis(i64),
    /// A path, which only a macro can resolve.
    Name,
    /// `{EXPR}`, or the `N` of `Int<N>`, which only a macro can resolve.
    Const,
    /// A name among the operands of a hardware call, such as `f16`.
    Word,
    /// `(modes...)`
    Tuple,
    /// `[modes...]`
    List,
    /// A shape and a stride.
    Layout,
    /// The tuple `(B,M,S)` for element offsets, an offset and a layout.
    Swizzled,
    /// A layout that was written behind a pointer to elements of this many bits.
    Pointer(i64),
    /// An operand that must be a layout, and goes to an operation that would keep a shape.
    AsLayout,
    /// An operation of the algebra, with its template arguments last.
    Call(Operation),
    /// A hardware or tiling call, with its template arguments last.
    Hardware(Call),
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) kind: Kind,
    start: u32,
    end: u32,
    children: u16,
    /// The entries of the subtree, this one included.
    size: u16,
}

/// A parsed expression.
pub struct Tree<'source> {
    source: &'source str,
    entries: [Entry; MAX_NODES],
    len: usize,
}

impl<'source> Tree<'source> {
    /// Parses one expression.
    pub fn parse(source: &'source str, dialect: Dialect) -> Result<Self, SpannedError> {
        Self::build(source, |tree| Parser::new(source, dialect, tree)?.single())
    }

    /// Parses expressions between commas, which become the children of the root.
    pub fn parse_list(source: &'source str, dialect: Dialect) -> Result<Self, SpannedError> {
        Self::build(source, |tree| Parser::new(source, dialect, tree)?.several())
    }

    fn build(
        source: &'source str,
        parse: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<Self, SpannedError> {
        const UNUSED: Entry = Entry {
            kind: Kind::Free,
            start: 0,
            end: 0,
            children: 0,
            size: 1,
        };
        let mut tree = Self {
            source,
            entries: const { [UNUSED; MAX_NODES] },
            len: 0,
        };
        match parse(&mut tree) {
            Ok(()) => Ok(tree),
            Err(fault) => Err(fault.describe(source)),
        }
    }

    /// The whole expression.
    pub fn root(&self) -> Node<'_> {
        self.recent(0)
    }

    /// The finished subtree that lies `back` subtrees before the last.
    pub(super) fn recent(&self, back: usize) -> Node<'_> {
        let entries = &self.entries[..self.len];
        Node::ending(self.source, drop_subtrees(entries, back))
    }

    /// Adds a node above the last `children` subtrees.
    pub(super) fn push(
        &mut self,
        kind: Kind,
        children: usize,
        span: Range<usize>,
    ) -> Result<(), Fault> {
        if self.len == MAX_NODES {
            return Err(Mistake::TooManyNodes.at(span));
        }
        self.entries[self.len] = Entry {
            kind,
            start: span.start as u32,
            end: span.end as u32,
            children: children as u16,
            size: (self.len + 1 - self.start_of_last(children)) as u16,
        };
        self.len += 1;
        Ok(())
    }

    /// Removes the last node, and leaves its children in its place.
    pub(super) fn pop(&mut self) {
        self.len -= 1;
    }

    /// Of the last `first + second` subtrees, moves the `first` behind the others.
    pub(super) fn swap(&mut self, first: usize, second: usize) {
        let (start, middle) = (
            self.start_of_last(first + second),
            self.start_of_last(second),
        );
        self.entries[start..self.len].rotate_left(middle - start);
    }

    /// Reads the node `back` entries before the last as another kind.
    pub(super) fn relabel(&mut self, back: usize, kind: Kind) {
        self.entries[self.len - 1 - back].kind = kind;
    }

    fn start_of_last(&self, subtrees: usize) -> usize {
        drop_subtrees(&self.entries[..self.len], subtrees).len()
    }
}

fn drop_subtrees(mut entries: &[Entry], count: usize) -> &[Entry] {
    for _ in 0..count {
        entries = &entries[..entries.len() - entries[entries.len() - 1].size as usize];
    }
    entries
}

/// A subexpression.
#[derive(Clone, Copy)]
pub struct Node<'tree> {
    source: &'tree str,
    below: &'tree [Entry],
    entry: &'tree Entry,
}

impl<'tree> Node<'tree> {
    fn ending(source: &'tree str, entries: &'tree [Entry]) -> Self {
        let last = entries.len() - 1;
        let entry = &entries[last];
        Self {
            source,
            below: &entries[entries.len() - entry.size as usize..last],
            entry,
        }
    }

    /// What it is.
    pub fn kind(self) -> Kind {
        self.entry.kind
    }

    /// Where it stands in the source, in bytes.
    pub fn span(self) -> Range<usize> {
        self.entry.start as usize..self.entry.end as usize
    }

    /// How it was written.
    pub fn text(self) -> &'tree str {
        &self.source[self.span()]
    }

    /// The number of its modes or operands.
    pub fn child_count(self) -> usize {
        self.entry.children as usize
    }

    /// The mode or operand at `index`, which must be below [`child_count`](Self::child_count).
    pub fn child(self, index: usize) -> Self {
        let later = self.child_count() - 1 - index;
        Self::ending(self.source, drop_subtrees(self.below, later))
    }

    /// Its modes or operands, in order.
    pub fn children(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator {
        (0..self.child_count()).map(move |index| self.child(index))
    }

    /// Every node below it, children before parents, and then itself.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        (1..=self.below.len())
            .map(move |end| Self::ending(self.source, &self.below[..end]))
            .chain([self])
    }

    /// Whether it holds no name, constant or `?`, and so has a value.
    pub fn is_literal(self) -> bool {
        let known = |entry: &Entry| !matches!(entry.kind, Kind::Name | Kind::Const | Kind::RunTime);
        known(self.entry) && self.below.iter().all(known)
    }

    pub(super) fn refuse(self, mistake: Mistake) -> SpannedError {
        mistake.at(self.span()).describe(self.source)
    }
}
