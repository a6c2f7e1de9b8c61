//! Random operands, made from a tape of numbers so that they can be shrunk.

use crate::{Layout, Term, Tree};

/// How large the operands get.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Scale {
    /// Small enough to visit every coordinate.
    Small,
    /// Strides past 2^40, and up to 32 leaves and 8 levels.
    Large,
    /// Numbers next to 2^31, 2^32 and 2^63, and nesting past the limits. Operands may be invalid.
    Extreme,
}

/// A source of choices. A tape of zeros gives the simplest of everything.
pub struct Dice {
    tape: Box<dyn Iterator<Item = u32>>,
    pub(crate) scale: Scale,
}

impl Dice {
    pub fn from_tape(tape: Vec<u32>, scale: Scale) -> Self {
        Self {
            tape: Box::new(tape.into_iter()),
            scale,
        }
    }

    pub fn from_seed(seed: u64, scale: Scale) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self {
            tape: Box::new(std::iter::repeat_with(move || random.u32(..))),
            scale,
        }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.tape.next().unwrap_or(0)) * bound as u128) >> 32) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub(crate) fn pick(&mut self, choices: &[i128]) -> i128 {
        choices[self.below(choices.len())]
    }

    /// One of `choices`, or now and then at the extreme scale a number at the edge of a width.
    pub(crate) fn number(&mut self, choices: &[i128]) -> i128 {
        if self.scale == Scale::Extreme && self.one_in(8) {
            let edge = (1 << self.pick(&[0, 31, 32, 61, 62, 63])) + self.pick(&[0, -1, 1, -2]);
            return edge * self.pick(&[1, 1, 1, 1, 1, -1]);
        }
        self.pick(choices)
    }

    pub(crate) fn index(&mut self, bound: i128) -> i128 {
        let inside = self.below(bound.clamp(1, 1 << 60) as usize) as i128;
        if self.one_in(24) {
            self.number(&[bound, -1])
        } else {
            inside
        }
    }

    pub(crate) fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut pool: Vec<_> = (0..count).collect();
        (0..count)
            .map(|_| pool.remove(self.below(pool.len())))
            .collect()
    }

    fn nest(&mut self, leaves: &[i128], levels: usize) -> Tree {
        if let [leaf] = leaves {
            if levels == 0 || !self.one_in(if levels > 3 { 2 } else { 8 }) {
                return Tree::Int(*leaf);
            }
        }
        let (mut modes, mut rest) = (Vec::new(), leaves);
        while !rest.is_empty() {
            let nested = levels > 1 && self.one_in(if levels > 3 { 2 } else { 4 });
            let mode;
            (mode, rest) = rest.split_at(if nested {
                1 + self.below(rest.len())
            } else {
                1
            });
            modes.push(self.nest(mode, levels - 1));
        }
        Tree::Tuple(modes)
    }

    /// A shape of at most `limit` elements at the small scale.
    pub(crate) fn shape(&mut self, limit: i128) -> Tree {
        let (count, levels) = match (self.scale, self.one_in(6)) {
            (Scale::Large, true) => (32 - self.below(24), 8),
            (Scale::Extreme, true) => (33 - self.below(24), 9),
            _ => (1 + self.below(if limit < 64 { 3 } else { 4 }), 3),
        };
        let mut room = if self.scale == Scale::Small {
            limit
        } else {
            limit << 26
        };
        let choices: &[i128] = match (self.scale, self.below(2)) {
            _ if count > 4 => &[2, 1, 2, 2],
            (Scale::Small, 0) => &[2, 4, 1, 8, 2, 4, 16],
            (Scale::Small, _) => &[2, 3, 4, 1, 5, 6, 8, 12],
            _ => &[2, 4, 8, 64, 1, 3, 128, 96, 4096],
        };
        let mut extents = Vec::new();
        for _ in 0..count {
            let extent = self.number(choices);
            extents.push(if extent <= room || self.scale == Scale::Extreme {
                extent
            } else {
                1
            });
            room /= extents[extents.len() - 1].max(1);
        }
        self.nest(&extents, levels)
    }

    /// Compact, padded or arbitrary strides, with the odd zero and negative one.
    pub(crate) fn strided(&mut self, shape: &Tree) -> Layout {
        let extents = shape.leaves();
        let (style, mut strides) = (self.below(6), vec![0; extents.len()]);
        let order = if style == 0 {
            (0..extents.len()).collect()
        } else {
            self.permutation(extents.len())
        };
        let far = self.scale != Scale::Small && shape.size() < 1 << 20 && self.one_in(3);
        let (mut next, jump) = (1_i128, self.below(extents.len()));
        for i in order {
            next = match style {
                3 if extents.len() <= 4 => next.saturating_mul(self.pick(&[1, 2, 1, 3])),
                4 => next.saturating_add(self.pick(&[0, 0, 1, 2, 8])),
                5 => self.number(&[1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24]),
                _ => next,
            };
            if far && i == jump && next < 1 << 40 {
                next = (1 << 40) + self.pick(&[0, 0, 1]);
            }
            strides[i] = match self.below(24) {
                21 | 22 => 0,
                23 => -next,
                _ => next,
            };
            next = next.saturating_mul(extents[i]).clamp(-1 << 63, 1 << 63);
        }
        Layout::new(shape.clone(), shape.refill(&mut strides.into_iter()))
    }

    pub(crate) fn plain(&mut self, limit: i128) -> Layout {
        let shape = self.shape(limit);
        self.strided(&shape)
    }

    pub(crate) fn maybe_swizzled(&mut self, mut layout: Layout) -> Layout {
        if self.one_in(5) {
            let (bits, base) = (self.pick(&[1, 2, 3, 0]), self.number(&[0, 1, 2, 3]));
            let shift = (bits + self.number(&[0, 0, 1, 2])) * self.pick(&[1, 1, 1, -1]);
            layout.swizzle = Some([bits, base, shift]);
            layout.offset = self.number(&[0, 0, 0, 0, 8, 3, 64]);
        }
        layout
    }

    pub fn layout(&mut self) -> Layout {
        let layout = self.plain(256);
        self.maybe_swizzled(layout)
    }

    pub fn tiler(&mut self, shape: &Tree, limit: i128) -> Term {
        match self.below(if limit < 8 { 4 } else { 8 }) {
            0 | 1 => Term::int(self.number(&[2, 4, 1, 3, 8, 6, 16])),
            2..=4 => Term::Layout(self.plain(limit)),
            _ => self.by_mode(shape, limit),
        }
    }

    pub(crate) fn by_mode(&mut self, shape: &Tree, limit: i128) -> Term {
        let modes = shape.modes().iter().cycle().take(self.rank_for(shape));
        let entries = modes.map(|mode| match self.one_in(6) {
            true => Term::Tree(Tree::Free),
            false => self.tiler(mode, if mode.depth() > 0 { limit / 2 } else { 6 }),
        });
        Term::List(entries.collect())
    }

    /// Mostly the rank of `shape`, sometimes less, seldom more.
    pub(crate) fn rank_for(&mut self, shape: &Tree) -> usize {
        let rank = shape.modes().len();
        match self.below(20) {
            0..14 => rank,
            14..19 => 1 + self.below(rank),
            _ => (rank + 1).min(32),
        }
    }

    /// Nests as `shape` does, but for stopping early in places, with `leaf(part)` for each part.
    pub(crate) fn coarser(
        &mut self,
        shape: &Tree,
        leaf: &mut dyn FnMut(&mut Self, &Tree) -> Tree,
    ) -> Tree {
        match shape {
            Tree::Tuple(modes) if !self.one_in(5) => {
                Tree::Tuple(modes.iter().map(|mode| self.coarser(mode, leaf)).collect())
            }
            _ => leaf(self, shape),
        }
    }

    pub(crate) fn coordinate(&mut self, shape: &Tree, with_free: bool) -> Term {
        Term::Tree(self.coarser(
            shape,
            &mut |dice, part| match with_free && !dice.one_in(2) {
                true => Tree::Free,
                false => Tree::Int(dice.index(part.size())),
            },
        ))
    }

    pub(crate) fn order(&mut self, shape: &Tree) -> Term {
        let profile = self.coarser(shape, &mut |_, _| Tree::Int(0));
        let keys = self.permutation(profile.leaves().len());
        let ties = if self.one_in(8) { 2 } else { 1 };
        Term::Tree(profile.refill(&mut keys.into_iter().map(|key| key as i128 / ties)))
    }

    pub(crate) fn target(&mut self, block: &Layout) -> Vec<Term> {
        let mut extents: Vec<_> = block.modes().iter().map(Layout::size).collect();
        extents.resize(self.rank_for(&block.shape), 1);
        let mut multiple = |extent: i128| {
            extent
                .saturating_mul(self.number(&[2, 1, 3, 4]))
                .saturating_add(self.one_in(24).into())
        };
        let target = Tree::flat(extents.into_iter().map(&mut multiple));
        let mut operands = vec![Term::Tree(target.clone())];
        operands.extend(self.one_in(3).then(|| self.order(&target)));
        operands
    }

    /// Powers of two in any order, which is where swizzles move through other layouts.
    pub(crate) fn binary(&mut self, swizzled: bool) -> Layout {
        let mut extents = vec![self.pick(&[8, 4, 16]), self.pick(&[8, 4, 2])];
        extents.extend(self.one_in(2).then(|| self.pick(&[2, 3, 1])));
        let shape = self.nest(&extents, 2);
        let keys = self.permutation(extents.len());
        let order = shape.refill(&mut keys.into_iter().map(|key| key as i128));
        let mut layout = match self.one_in(4) {
            true => self.strided(&shape),
            false => Layout::ordered(&shape, &order).expect("it nests alike"),
        };
        if swizzled {
            let bits = self.pick(&[1, 2, 1, 0]);
            let shift = (bits + self.pick(&[0, 1, 2])) * self.pick(&[1, 1, -1]);
            layout.swizzle = Some([bits, self.pick(&[0, 1, 2]), shift]);
            layout.offset = self.pick(&[0, 0, 0, 0, 0, 0, 2, 16]);
        }
        layout
    }
}
