//! Which dimension of a tensor map each leaf of a global layout moves along.

use super::TensorMapParameters;
use super::tensor_map::{MAX_RANK, TmaBox};
use super::tma::{MAX_BOX_EXTENT, PADDED_ROW};
use super::wording::refuse;
use crate::arithmetic::gcd;
use crate::modes::Modes;
use crate::{Axis, DynLayout, Error, IntTuple, MAX_LEAVES};

/// What a leaf of the global layout is to the map.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
struct Role {
    /// None for a leaf outside the box that has the static extent 1 or the static stride 0.
    dimension: Option<u8>,
    /// Whether its coordinate may be other than 0.
    moves: bool,
}

/// A global layout, which may have `?` in it, seen as at most 5 dimensions.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Dimensions {
    global: DynLayout,
    roles: [Role; MAX_LEAVES],
    rank: usize,
    /// Whether the last dimension holds all the leaves for which there was no other.
    crowded: bool,
}

/// The leaf that `axis` names, in a tile whose strides are `k@leaf`.
const fn leaf_of(axis: Axis) -> Option<usize> {
    match axis.split() {
        Some((leaf, _)) => Some(leaf),
        None => None,
    }
}

impl Dimensions {
    /// The dimensions and the box for a tile whose `runs` fill shared memory from its start. A row of
    /// the box has at most `row_limit` elements.
    pub(super) const fn new(
        global: &DynLayout,
        runs: &Modes,
        row_limit: i64,
    ) -> Result<(Self, [i64; MAX_RANK]), Error> {
        let mut this = Self {
            global: *global,
            roles: [Role {
                dimension: None,
                moves: false,
            }; MAX_LEAVES],
            rank: 0,
            crowded: false,
        };
        let mut extents = [1_i64; MAX_RANK];
        each!(i in 0, runs.len => {
            let (run, Some(leaf)) = (runs.at[i], leaf_of(runs.at[i].axis)) else { break };
            if run.stride != 1 {
                break;
            }
            let limit = if this.rank == 1 { row_limit } else { MAX_BOX_EXTENT };
            let merges = i > 0
                && extents[this.rank - 1].saturating_mul(run.extent) <= limit
                && matches!(leaf_of(runs.at[i - 1].axis), Some(before) if this.continues(before, runs.at[i - 1].extent, leaf));
            if !merges && this.rank == MAX_RANK {
                break;
            }
            this.rank += !merges as usize;
            extents[this.rank - 1] *= run.extent;
            this.roles[leaf].dimension = Some(this.rank as u8 - 1);
            if i == 0 {
                tri!(this.check_contiguous(leaf));
            }
        });
        if this.rank == 0 {
            refuse!(
                Stride,
                "a box begins with 16 or more bytes that are contiguous on both sides, and this tile does not"
            );
        }
        let box_rank = this.rank;
        each!(leaf in 0, global.shape.leaf_count() => {
            let moves = global.stride.leaf(leaf) != 0 && !this.is_single(leaf);
            let role = &mut this.roles[leaf];
            role.moves = moves;
            if role.moves && role.dimension.is_none() {
                this.crowded |= this.rank == MAX_RANK;
                this.rank += !this.crowded as usize;
                role.dimension = Some(this.rank as u8 - 1);
            }
        });
        if this.crowded && box_rank == MAX_RANK {
            return Err(too_many_dimensions());
        }
        Ok((this, extents))
    }

    /// Whether `next` goes on in memory where `leaf` ends, after the `taken` elements that are all of it.
    /// Merging a part of a leaf would lose the bound at which TMA fills or clips.
    const fn continues(&self, leaf: usize, taken: i64, next: usize) -> bool {
        let (shape, stride) = (&self.global.shape, &self.global.stride);
        !(shape.is_run_time(leaf) || stride.is_run_time(leaf) || stride.is_run_time(next))
            && shape.leaf(leaf) == taken
            && stride.leaf(leaf) > 0
            && stride.leaf(leaf).saturating_mul(taken) == stride.leaf(next)
    }

    const fn check_contiguous(&self, leaf: usize) -> Result<(), Error> {
        let stride = self.global.stride.leaf(leaf);
        if stride != 1 && !self.is_single(leaf) {
            refuse!(
                Stride,
                "the contiguous modes of the tile and of the global layout differ: the tile is contiguous along mode ",
                self.mode_of(leaf),
                ", where the global stride is ",
                stride,
                "\nhelp: build the tile from an atom of the other major, K or MN"
            );
        }
        Ok(())
    }

    const fn is_single(&self, leaf: usize) -> bool {
        self.global.shape.leaf(leaf) == 1 && !self.global.shape.is_run_time(leaf)
    }

    /// The top-level mode that holds `leaf`.
    const fn mode_of(&self, leaf: usize) -> usize {
        let (mut mode, mut end) = (0, self.global.shape.mode(0).leaf_count());
        while end <= leaf {
            mode += 1;
            end += self.global.shape.mode(mode).leaf_count();
        }
        mode
    }

    pub(super) const fn rank(&self) -> usize {
        self.rank
    }

    pub(super) const fn global(&self) -> &DynLayout {
        &self.global
    }

    /// The dimension and the step in it from one box to the next, which lies `steps` along the leaf
    /// `axis` and `offset` on in shared memory. None if both sides stay where they are.
    pub(super) const fn repeat(
        &mut self,
        axis: Axis,
        steps: i64,
        offset: i64,
    ) -> Result<Option<(usize, i64)>, Error> {
        let leaf = match leaf_of(axis) {
            Some(leaf)
                if self.global.stride.leaf(leaf) != 0 || self.is_single(leaf) && offset != 0 =>
            {
                leaf
            }
            _ => return Ok(if offset == 0 { None } else { Some((0, 0)) }),
        };
        if offset == 0 {
            refuse!(
                Stride,
                "the tile has stride 0 along mode ",
                self.mode_of(leaf),
                ", and the global layout has not"
            );
        }
        let Some(dimension) = self.roles[leaf].dimension else {
            refuse!(
                Extent,
                "the tile has several boxes along mode ",
                self.mode_of(leaf),
                ", whose extent is 1"
            );
        };
        if self.crowded && dimension as usize == MAX_RANK - 1 {
            return Err(too_many_dimensions());
        }
        // Boxes past a single element must lie outside the tensor, and not on that element again.
        self.roles[leaf].moves = true;
        match self.scale(leaf) {
            Some(scale) => Ok(Some((dimension as usize, steps.saturating_mul(scale)))),
            None => Err(too_many_dimensions()),
        }
    }

    const fn holds(&self, dimension: usize, leaf: usize) -> bool {
        matches!(self.roles[leaf].dimension, Some(own) if own as usize == dimension)
    }

    /// The greatest stride that divides those of all the leaves of `dimension`, unless one is `?`.
    const fn stride(&self, dimension: usize) -> Option<i64> {
        let mut common = 0;
        each!(leaf in 0, self.global.shape.leaf_count() => {
            if self.holds(dimension, leaf) {
                if self.global.stride.is_run_time(leaf) {
                    return None;
                }
                common = gcd(common, self.global.stride.leaf(leaf).abs());
            }
        });
        Some(common)
    }

    /// How far a step along `leaf` moves in its dimension, unless that depends on a `?`.
    const fn scale(&self, leaf: usize) -> Option<i64> {
        let Some(dimension) = self.roles[leaf].dimension else {
            return Some(0);
        };
        let mut is_alone = true;
        each!(other in 0, self.global.shape.leaf_count() => { is_alone &= other == leaf || !self.holds(dimension as usize, other); });
        match self.stride(dimension as usize) {
            _ if is_alone => Some(1),
            Some(0) => Some(0),
            Some(stride) => Some(self.global.stride.leaf(leaf) / stride),
            None => None,
        }
    }

    /// From coordinates of the global layout to those of the map.
    pub(super) const fn coordinates(&self) -> DynLayout {
        let mut stride = self.global.stride;
        each!(leaf in 0, stride.leaf_count() => {
            let Role { dimension: Some(dimension), moves: true } = self.roles[leaf] else {
                stride.set_leaf(leaf, 0);
                continue;
            };
            match self.scale(leaf) {
                Some(scale) => stride.set_leaf(leaf, scale),
                None => stride.set_run_time(leaf),
            }
            if let Ok(axis) = Axis::NONE.inside(dimension as i64) {
                stride.set_axis(leaf, axis);
            }
        });
        DynLayout::from_parts(self.global.shape, stride)
    }

    /// The same dimensions of `global`, which has a number for each `?`.
    pub(super) const fn with_numbers(&self, global: &DynLayout) -> Result<Self, Error> {
        if !global.shape.is_known() || !global.stride.is_known_stride() {
            refuse!(
                Profile,
                "it has run-time leaves\nhelp: on the host, give their numbers to `tensor_map` or `with_global`"
            );
        }
        if global.swizzle.is_some()
            || !fills(&global.shape, &self.global.shape)
            || !fills(&global.stride, &self.global.stride)
        {
            refuse!(Mismatch, "the copy was made for ", &self.global);
        }
        Ok(Self {
            global: *global,
            ..*self
        })
    }

    /// The map that copies boxes like `one` at `address`. A `?` passes every check.
    pub(super) const fn parameters(
        &self,
        one: &TmaBox,
        address: u64,
    ) -> Result<TensorMapParameters, Error> {
        let (shape, strides) = (&self.global.shape, &self.global.stride);
        let (mut named, mut dimensions) = (*one, [(1_i64, 0); MAX_RANK]);
        each!(dimension in 0, self.rank => {
            let (mut extent, mut is_known) = (1_i64, true);
            each!(back in 0, shape.leaf_count() => {
                let leaf = shape.leaf_count() - 1 - back;
                if !self.holds(dimension, leaf) {
                    continue;
                }
                named.order[dimension] = self.mode_of(leaf);
                if strides.leaf(leaf) < 0 && shape.leaf(leaf) > 1 {
                    refuse!(Range, "mode ", named.order[dimension], " has stride ", strides.leaf(leaf), ", and a stride must be 0 or more");
                }
                match self.scale(leaf) {
                    Some(scale) if !shape.is_run_time(leaf) => extent += (shape.leaf(leaf) - 1) * scale,
                    _ => is_known = false,
                }
            });
            let stride = match self.stride(dimension) {
                Some(stride) => stride,
                None => (dimension == 0) as i64,
            };
            dimensions[dimension] = (if is_known { extent } else { PADDED_ROW }, stride);
        });
        named.of_dimensions(address, dimensions.split_at(self.rank).0)
    }
}

/// Whether `numbers` is `pattern` with any number for each `?`.
const fn fills(numbers: &IntTuple, pattern: &IntTuple) -> bool {
    let mut fills = numbers.congruent(pattern) && !numbers.has_basis();
    each!(i in 0, pattern.leaf_count() => { fills = fills && (pattern.is_run_time(i) || numbers.leaf(i) == pattern.leaf(i)); });
    fills
}

const fn too_many_dimensions() -> Error {
    super::wording::flaw(
        crate::ErrorKind::Profile,
        &text![
            "a tensor map has ",
            MAX_RANK,
            " dimensions, and only modes that the tile does not span can share the last"
        ],
    )
}
