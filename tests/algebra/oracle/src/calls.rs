//! Random calls of every operation: on layouts, on shapes, on tilers, and on other calls.

use crate::tiling::tile_and_grid;
use crate::{Dice, Layout, Scale, Term, Tree};

/// The operations that keep the kind of their operand, and so take tilers too.
const REARRANGEMENTS: &[&str] = &[
    "flatten", "get", "select", "take", "group", "append", "prepend", "replace", "insert",
    "remove", "reverse", "zip", "slice", "dice",
];

/// The name of every operation.
pub const OPERATIONS: &[&str] = &[
    "size",
    "cosize",
    "rank",
    "depth",
    "shape",
    "stride",
    "make_layout",
    "row_major",
    "make_ordered_layout",
    "flatten",
    "coalesce",
    "filter",
    "filter_zeros",
    "get",
    "select",
    "take",
    "group",
    "append",
    "prepend",
    "composition",
    "complement",
    "logical_divide",
    "zipped_divide",
    "tiled_divide",
    "flat_divide",
    "logical_product",
    "zipped_product",
    "tiled_product",
    "flat_product",
    "blocked_product",
    "raked_product",
    "tile_to_shape",
    "right_inverse",
    "left_inverse",
    "max_common_vector",
    "max_common_layout",
    "nullspace",
    "upcast",
    "downcast",
    "recast_layout",
    "crd2idx",
    "idx2crd",
    "slice",
    "slice_and_offset",
    "shape_div",
    "ceil_div",
    "congruent",
    "weakly_congruent",
    "compatible",
    "evenly_divides",
    "is_injective",
    "is_bijective",
    "replace",
    "insert",
    "remove",
    "reverse",
    "zip",
    "dice",
    "product_each",
    "round_up",
    "coshape",
    "make_layout_like",
    "make_fragment_like",
    "local_tile",
    "local_partition",
    "domain_offset",
];

/// Gives the result of an expression, unless it is refused.
pub type Evaluate<'a> = &'a dyn Fn(&Term) -> Option<Term>;

fn is_product(name: &str) -> bool {
    name.ends_with("_product") || name == "tile_to_shape"
}

/// The most elements in the operand that an operation works on, at the small scale.
fn limit(name: &str) -> i128 {
    if is_product(name) { 32 } else { 256 }
}

/// The position of that operand.
pub(crate) fn subject_position(name: &str) -> usize {
    let second = [
        "crd2idx",
        "idx2crd",
        "slice",
        "slice_and_offset",
        "dice",
        "domain_offset",
    ];
    usize::from(second.contains(&name))
}

/// Nests as the square brackets of a tiler do.
fn outline(term: &Term) -> Tree {
    match term {
        Term::List(entries) => Tree::Tuple(entries.iter().map(outline).collect()),
        Term::Layout(_) => Tree::Int(2),
        _ => term.tree(),
    }
}

impl Dice {
    /// A call of `name` on values, which is often, but not always, valid.
    pub fn call(&mut self, name: &str) -> Term {
        let inverts = name.ends_with("_inverse") || name.starts_with("max_common");
        let subject = match self.below(8) {
            4 | 5 => Term::Tree(self.shape(limit(name))),
            6 if name == "composition" => {
                let (a, b) = (self.binary(false), self.binary(true));
                let a = if self.one_in(4) { a.under(&b) } else { a };
                return Term::call(name, &[Term::Layout(a), Term::Layout(b)]);
            }
            6 | 7 if inverts => Term::Layout(self.binary(true)),
            6 | 7 if REARRANGEMENTS.contains(&name) => {
                let shape = self.shape(256);
                self.by_mode(&shape, 16)
            }
            _ => {
                let layout = self.plain(limit(name));
                Term::Layout(self.maybe_swizzled(layout))
            }
        };
        self.call_on(name, subject)
    }

    /// Calls nested `depth` deep, at the small scale. `name` works on the result of any other operation,
    /// and its other operands are rearranged into place.
    pub fn nested(&mut self, name: &str, depth: usize, evaluate: Evaluate<'_>) -> Term {
        let fits = |value: &Term| match value {
            Term::Layout(_) | Term::Tree(_) => {
                let shape = value.tree();
                let is_shape = shape.refill(&mut shape.leaves().into_iter()) == shape
                    && shape.leaves().iter().all(|extent| *extent > 0);
                is_shape && shape.size() <= limit(name)
            }
            _ => false,
        };
        for _attempt in 0..if depth > 1 { 8 } else { 0 } {
            let other = OPERATIONS[self.below(OPERATIONS.len())];
            let inner = self.nested(other, depth - 1, evaluate);
            let Some(value) = evaluate(&inner).filter(fits) else {
                continue;
            };
            let Term::Call(name, mut operands) = self.call_on(name, value.clone()) else {
                unreachable!("it makes a call");
            };
            for (position, operand) in operands.iter_mut().enumerate() {
                if position == subject_position(&name) && *operand == value {
                    *operand = inner.clone();
                } else if self.one_in(2) {
                    *operand = self.disguised(operand);
                }
            }
            return Term::Call(name, operands);
        }
        self.call(name)
    }

    /// A call that gives `value` only if its operation keeps the kind of its operand.
    fn disguised(&mut self, value: &Term) -> Term {
        let Some(entries) = value.entries() else {
            return value.clone();
        };
        let rank = entries.len() as i128;
        let longer = Term::List([entries, vec![Term::int(2)]].concat());
        let longer = match value {
            Term::Tree(_) => Term::Tree(longer.tree()),
            _ => longer,
        };
        let guide = |kept: Tree, last: Tree| {
            Term::Tree(Tree::Tuple(
                [vec![kept; rank as usize], vec![last]].concat(),
            ))
        };
        match self.below(5) {
            0 => Term::call("take", &[longer, Term::int(0), Term::int(rank)]),
            1 => Term::call("select", &[longer, Term::Tree(Tree::flat(0..rank))]),
            2 => Term::call("remove", &[longer, Term::int(rank)]),
            3 => Term::call("slice", &[guide(Tree::Free, Tree::Int(0)), longer]),
            _ => Term::call("dice", &[guide(Tree::Int(1), Tree::Free), longer]),
        }
    }

    /// A layout, or now and then a shape in its place.
    fn layout_or_shape(&mut self, limit: i128) -> Term {
        match self.one_in(4) {
            true => Term::Tree(self.shape(limit)),
            false => Term::Layout(self.plain(limit)),
        }
    }

    fn call_on(&mut self, name: &str, subject: Term) -> Term {
        let a = match &subject {
            Term::Layout(layout) => layout.clone(),
            _ => self.strided(&outline(&subject)),
        };
        let shape = Term::Tree(a.shape.clone());
        let operands = match name {
            _ if REARRANGEMENTS.contains(&name) => self.rearranging(name, subject, &a.shape),
            "make_layout" => match self.below(3) {
                0 => vec![subject],
                1 => vec![shape, Term::Tree(a.stride)],
                _ => vec![subject, Term::Layout(self.plain(16))],
            },
            "make_ordered_layout" => vec![subject, self.order(&a.shape)],
            "coalesce" | "filter" if self.one_in(2) => {
                let profile = self.coarser(&a.shape, &mut |_, _| Tree::Int(1));
                vec![subject, Term::Tree(profile)]
            }
            "blocked_product" | "raked_product" => vec![subject, self.layout_or_shape(16)],
            "complement" => match self.below(4) {
                0 => vec![subject],
                1 => vec![subject, Term::Tree(self.shape(256))],
                _ => vec![subject, Term::int(self.number(&[24, 1, 7, 64, 100, 512]))],
            },
            "tile_to_shape" => [vec![subject], self.target(&a)].concat(),
            "max_common_vector" | "max_common_layout" => {
                let other = match self.below(7) {
                    0 => a,
                    6 => Layout::leaf(self.number(&[16, 6, 64, 100]), 1),
                    1 => self.layout(),
                    2 => a.unswizzled(),
                    3 => self.strided(&a.shape).under(&a),
                    _ => self.strided(&a.shape),
                };
                vec![subject, Term::Layout(other)]
            }
            "upcast" | "downcast" => vec![subject, Term::int(self.number(&[2, 4, 1, 2, 8, 3]))],
            "recast_layout" => {
                let [from, to] = [(); 2].map(|()| Term::int(self.number(&[8, 16, 4, 32, 6])));
                vec![subject, from, to]
            }
            "crd2idx" | "idx2crd" | "domain_offset" => {
                vec![self.coordinate(&a.shape, false), subject]
            }
            "slice_and_offset" => vec![self.coordinate(&a.shape, true), subject],
            "shape_div" | "ceil_div" | "round_up" => {
                let divisor = self.coarser(&a.shape, &mut |dice, _| {
                    Tree::Int(dice.number(&[2, 1, 4, 8, 3, 24]))
                });
                vec![subject, Term::Tree(divisor)]
            }
            "congruent" | "weakly_congruent" | "compatible" => {
                let coarse = self.coarser(&a.shape, &mut |dice, part| {
                    Tree::Int(part.size().saturating_add(dice.one_in(8).into()))
                });
                let mut pair = vec![Term::Tree(coarse), subject];
                pair.rotate_left(self.below(2));
                pair
            }
            "evenly_divides" => vec![subject, self.tiler(&a.shape, 16)],
            "local_tile" => {
                let whole = match self.scale {
                    Scale::Small => subject.layout(),
                    _ => a,
                };
                [vec![subject], self.tile_of(&whole)].concat()
            }
            "local_partition" => [vec![subject], self.thread_of(&a.shape)].concat(),
            _ if is_product(name) => vec![subject, self.tiler(&a.shape, 16)],
            _ if name == "composition" || name.ends_with("_divide") => {
                vec![subject, self.tiler(&a.shape, 32)]
            }
            _ => vec![subject],
        };
        Term::call(name, &operands)
    }

    fn rearranging(&mut self, name: &str, subject: Term, shape: &Tree) -> Vec<Term> {
        let rank = shape.modes().len() as i128;
        let entry = match (&subject, self.one_in(4)) {
            (Term::Tree(_), false) | (Term::Layout(_), true) => Term::Tree(self.shape(16)),
            (Term::Layout(_), false) => Term::Layout(self.plain(16)),
            _ => self.tiler(shape, 8),
        };
        match name {
            "get" => {
                let first = self.index(rank);
                let mode = shape.modes().get(first as usize).filter(|_| self.one_in(3));
                let second = mode.map(|mode| self.index(mode.modes().len() as i128));
                let path = [first].into_iter().chain(second).map(Term::int);
                [subject].into_iter().chain(path).collect()
            }
            "select" => {
                let indices = (0..=self.below(3)).map(|_| Term::int(self.index(rank)));
                [subject].into_iter().chain(indices).collect()
            }
            "take" | "group" => {
                let start = self.index(rank);
                let end = start + 1 + self.index(rank - start);
                let end = if self.one_in(4) { -1 } else { end };
                vec![subject, Term::int(start), Term::int(end)]
            }
            "append" | "prepend" if self.one_in(2) => {
                vec![subject, entry, Term::int(rank + self.index(3))]
            }
            "append" | "prepend" => vec![subject, entry],
            "replace" => vec![subject, entry, Term::int(self.index(rank))],
            "insert" => vec![subject, entry, Term::int(self.index(rank + 1))],
            "remove" => vec![subject, Term::int(self.index(rank))],
            "zip" if self.one_in(2) => {
                let other = self.coarser(shape, &mut |dice, _| Tree::Int(dice.number(&[2, 3])));
                match (&subject, self.one_in(2)) {
                    (Term::Layout(_), true) => vec![subject, Term::Layout(self.strided(&other))],
                    _ => vec![subject, Term::Tree(other)],
                }
            }
            "slice" | "dice" => vec![self.coordinate(shape, true), subject],
            _ => vec![subject],
        }
    }

    /// A tiler, a coordinate in its grid, and perhaps a projection that drops a further mode of both.
    fn tile_of(&mut self, a: &Layout) -> Vec<Term> {
        let tiler = self.tiler(&a.shape, 8);
        let grid = (self.scale == Scale::Small).then(|| tile_and_grid(a, &tiler).ok());
        let grid: Vec<i128> = match grid.flatten() {
            Some((_, grid)) => grid.iter().map(|mode| mode.len() as i128).collect(),
            None => vec![1; a.modes().len()],
        };
        let mut entry = |extent: &i128| match self.one_in(3) {
            true => Tree::Free,
            false => Tree::Int(self.index(*extent)),
        };
        let mut at: Vec<_> = grid.iter().map(&mut entry).collect();
        let whole = entry(&grid.iter().product());
        match (tiler.entries(), self.below(4)) {
            (None, _) | (_, 1) => vec![tiler, Term::Tree(whole)],
            (Some(mut entries), 2) if entries.len() <= at.len() => {
                let dropped = self.below(entries.len() + 1);
                let mut projection = vec![Tree::Int(1); entries.len()];
                at.truncate(entries.len());
                entries.insert(dropped, Term::int(4));
                at.insert(dropped, Tree::Int(5));
                projection.insert(dropped, Tree::Free);
                let tuples = [at, projection].map(|modes| Term::Tree(Tree::Tuple(modes)));
                [vec![Term::List(entries)], tuples.to_vec()].concat()
            }
            _ => {
                at.truncate(at.len() - self.below(at.len()));
                vec![tiler, Term::Tree(Tree::Tuple(at))]
            }
        }
    }

    /// Threads, which are mostly a bijection, one of them, and perhaps a projection.
    fn thread_of(&mut self, shape: &Tree) -> Vec<Term> {
        let projects = self.one_in(3);
        let rank = (self.rank_for(shape) + usize::from(projects)).min(4);
        let mut modes: Vec<_> = (0..rank)
            .map(|_| Tree::Int(self.pick(&[2, 1, 2, 4])))
            .collect();
        if self.one_in(4) {
            modes[0] = Tree::flat([2, 2]);
        }
        let shape = Tree::Tuple(modes);
        let keys = self.permutation(shape.leaves().len());
        let order = shape.refill(&mut keys.into_iter().map(|key| key as i128));
        let threads = match self.below(8) {
            6 => Term::Tree(shape.clone()),
            7 => Term::Layout(self.strided(&shape)),
            _ => Term::Layout(Layout::ordered(&shape, &order).expect("it nests alike")),
        };
        let mut operands = vec![threads, Term::int(self.index(shape.size()))];
        if projects {
            let mut projection = vec![Tree::Int(1); rank];
            projection[self.below(rank)] = Tree::Free;
            operands.push(Term::Tree(Tree::Tuple(projection)));
        }
        operands
    }
}
