//! Whether warps, their atom and their block loads fit a block tile, and which would.

use super::grid::{Grid, not_a_multiple};
use super::literal::triple;
use super::numbering::renumbered;
use super::operand::AXES;
use super::partition::check_extents;
use super::{Access, DynCopyAtom, DynMmaAtom, Operand};
use crate::algebra::image::span;
use crate::arithmetic::{gcd, max};
use crate::text::Text;
use crate::{DynLayout, Error, ErrorKind};

/// The most threads of a block on CUDA, and of a work-group on Xe and AMD.
const MOST_THREADS: i64 = 1024;

/// The tile `(M,N,K)` that one block of threads multiplies, with the instructions that it uses.
#[derive(Clone, Copy)]
pub struct BlockTile<'a> {
    atom: &'a DynMmaAtom,
    extents: [i64; 3],
    /// For A and B: the name of a block load, and its rows and columns.
    loads: [Option<(&'a Text, [i64; 2])>; 2],
}

/// The axes of the rows and columns of a block load of A, and of B.
const LOAD_AXES: [[usize; 2]; 2] = [[0, 2], [2, 1]];

/// A warp layout that fits a block tile.
#[derive(Clone, Copy)]
pub struct Fit {
    /// Position along `(M,N,K)` to warp, with N running fastest.
    pub warps: DynLayout,
    /// One warp's part of M, N and K.
    pub warp_tile: [i64; 3],
    /// The threads of the block.
    pub threads: i64,
    /// The elements of C that each thread holds.
    pub accumulators: i64,
    /// The elements of A and B that all the warps read. Fewer is better.
    pub operand_reads: i64,
}

impl<'a> BlockTile<'a> {
    /// `loads` are the block loads of A and B, where the kernel uses such.
    pub const fn new(
        atom: &'a DynMmaAtom,
        extents: [i64; 3],
        loads: [Option<&'a DynCopyAtom>; 2],
    ) -> Result<Self, Error> {
        tri!(check_extents(extents));
        let mut tile = Self::without_loads(atom, extents);
        each!(i in 0, loads.len() => {
            let Some(load) = loads[i] else { continue };
            let Access::Block { shape: shape @ [1..=i64::MAX, 1..=i64::MAX], .. } = load.access else {
                return Err(Error::new(
                    ErrorKind::Tiling,
                    &text![&load.name, " is not a block load"],
                    &text!["only Xe's 2D loads, such as XE_2D_U16x32x32_LD_N, cover a fixed block"],
                ));
            };
            tile.loads[i] = Some((&load.name, shape));
        });
        Ok(tile)
    }

    pub(super) const fn without_loads(atom: &'a DynMmaAtom, extents: [i64; 3]) -> Self {
        Self {
            atom,
            extents,
            loads: [None; 2],
        }
    }

    /// What one warp's part of `axis` must be a multiple of.
    const fn unit(&self, axis: usize) -> i64 {
        let mut unit = self.atom.shape[axis];
        each!(i in 0, 4 => {
            match self.loads[i / 2] {
                Some((_, block)) if LOAD_AXES[i / 2][i % 2] == axis => unit *= block[i % 2] / gcd(unit, block[i % 2]),
                _ => {}
            }
        });
        unit
    }

    const fn most_warps(&self) -> i64 {
        MOST_THREADS / self.atom.thread_ids.size()
    }

    const fn divides(&self, axis: usize, count: i64) -> bool {
        self.extents[axis] % (count * self.unit(axis)) == 0
    }

    /// Whether to suggest `count` along `axis`. Interleaved ids, as quadpairs have, repeat in any
    /// order only by powers of two, and an instruction for whole CTAs does not repeat in one.
    const fn offers(&self, axis: usize, count: i64) -> bool {
        let ids = &self.atom.thread_ids;
        self.divides(axis, count)
            && (count == 1 || self.atom.is_in_registers(Operand::C))
            && (count.count_ones() == 1 || span(ids) < ids.size())
    }

    const fn fits(&self, [m, n, k]: [i64; 3]) -> bool {
        m * n * k <= self.most_warps()
            && self.divides(0, m)
            && self.divides(1, n)
            && self.divides(2, k)
    }

    /// Every warp layout that fits, from the fewest warps along K, then M, then N.
    pub fn fitting_warps(&self) -> impl Iterator<Item = Fit> {
        let along =
            move |axis, most: i64| (1..=most).filter(move |&count| self.offers(axis, count));
        let most = self.most_warps();
        along(2, most)
            .flat_map(move |k| along(0, most / k).map(move |m| (m, k)))
            .flat_map(move |(m, k)| along(1, most / k / m).map(move |n| self.fit([m, n, k])))
    }

    fn fit(&self, counts: [i64; 3]) -> Fit {
        let warp_tile @ [m, n, k] = [0, 1, 2].map(|axis| self.extents[axis] / counts[axis]);
        let (warps, lanes) = (counts.iter().product::<i64>(), self.atom.thread_ids.size());
        Fit {
            warps: renumbered(&triple(counts), &triple([2, 1, 3])),
            warp_tile,
            threads: warps * lanes,
            accumulators: m * n / lanes,
            operand_reads: warps.saturating_mul(m + n).saturating_mul(k),
        }
    }

    /// Refuses unless the warps of `grid` divide the tile into whole atoms and whole loads.
    pub(super) const fn check_grid(&self, grid: &Grid) -> Result<(), Error> {
        let counts = counts(grid);
        if !self.fits(counts) || !self.repeats(grid) {
            let headline = text![
                "the tile ",
                &triple(self.extents),
                " does not divide among ",
                &grid.describe()
            ];
            tri!(self.check_division(grid, &headline, &[0, 1, 2]));
            tri!(self.check_loads(grid));
            let warps = counts[0] * counts[1] * counts[2];
            let error = Error::new(
                ErrorKind::Range,
                &text![&grid.describe(), " are too many"],
                &text![
                    "there are ",
                    warps,
                    ", and the hardware runs at most ",
                    self.most_warps(),
                    " together"
                ],
            );
            return Err(self.suggest_warps(error, grid, &text!["use fewer"]));
        }
        Ok(())
    }

    /// Whether the tile is a whole number of the permuted tiles of `grid`.
    const fn repeats(&self, grid: &Grid) -> bool {
        let [m, n, k] = grid.tile();
        self.extents[0] % m == 0 && self.extents[1] % n == 0 && self.extents[2] % k == 0
    }

    /// Checks the `axes` that the user gave, and speaks only of those.
    pub(super) const fn check_division(
        &self,
        grid: &Grid,
        headline: &Text,
        axes: &[usize],
    ) -> Result<(), Error> {
        let (mut cause, mut lower, mut upper) = (Text::new(), text!["("], text!["("]);
        let (periods, mut has_lower) = (grid.tile(), false);
        each!(i in 0, axes.len() => {
            let (axis, extent, period) = (axes[i], self.extents[axes[i]], periods[axes[i]]);
            let cut = &grid.cuts[axis];
            if extent % period != 0 {
                put!(&mut cause, if cause.is_empty() { "along " } else { "\nalong " }, AXES[axis], ", ");
                if extent % (cut.block * cut.groups) != 0 {
                    put!(&mut cause, &not_a_multiple(extent, cut, self.atom.group()));
                } else {
                    put!(&mut cause, extent, " is not a multiple of the permutation's ", period);
                }
            }
            let step = period * (self.unit(axis) * cut.groups / gcd(period, self.unit(axis) * cut.groups));
            has_lower |= extent > step && extent % step != 0;
            let end = if i + 1 < axes.len() { "," } else { ")" };
            put!(&mut lower, max(step, extent - extent % step), end);
            put!(&mut upper, extent.saturating_add((step - extent % step) % step), end);
        });
        if cause.is_empty() {
            return Ok(());
        }
        let mut tiles = text!["these ", self.atom.group(), "s divide the tile ", &lower];
        if has_lower {
            put!(&mut tiles, " or ", &upper);
        }
        let error = Error::new(ErrorKind::Tiling, headline, &cause).with_help(&tiles);
        Err(self.suggest_warps(
            error,
            grid,
            &text!["or keep the tile, and use the ", self.atom.group(), "s"],
        ))
    }

    const fn check_loads(&self, grid: &Grid) -> Result<(), Error> {
        let (counts, group) = (counts(grid), self.atom.group());
        each!(i in 0, 4 => {
            let Some((name, block)) = self.loads[i / 2] else { continue };
            let (operand, axis, covered) = (Operand::ALL[i / 2].name(), LOAD_AXES[i / 2][i % 2], block[i % 2]);
            let (share, lines) = (self.extents[axis] / counts[axis], [" rows", " columns"][i % 2]);
            if share % covered == 0 {
                continue;
            }
            let error = Error::new(
                ErrorKind::Tiling,
                &text![name, " does not fit ", operand, " of the tile ", &triple(self.extents), " with ", &grid.describe()],
                &text![
                    "each ", group, " gets ", share, lines, " of ", operand, " (", self.extents[axis], " / ", counts[axis],
                    " along ", AXES[axis], "), but a load covers ", covered, " and cannot be split"
                ],
            )
            .with_help(&text!["use a load of ", gcd(share, covered), lines]);
            let Some(nearest) = self.nearest_counts(grid) else { return Err(error) };
            let amount = if nearest[axis] < counts[axis] { "fewer " } else { "more " };
            let mut lead = text!["or use ", amount, group, "s along ", AXES[axis], ", such as"];
            let scaled = [nearest[0], max(1, counts[1] * nearest[0] / counts[0]), nearest[2]];
            if scaled[1] == nearest[1] || !self.suits(grid, scaled) {
                return Err(self.suggest_warps(error, grid, &lead));
            }
            put!(&mut lead, " ", &arranged(nearest, grid), " or, in the same proportions");
            return Err(error.with_fix(&lead, &text![&arranged(scaled, grid)]));
        });
        Ok(())
    }

    const fn suggest_warps(&self, error: Error, grid: &Grid, lead: &Text) -> Error {
        match self.nearest_counts(grid) {
            Some(counts) => error.with_fix(lead, &text![&arranged(counts, grid)]),
            None => error,
        }
    }

    /// Whether `counts` fit the tile and the permutation of `grid`.
    const fn suits(&self, grid: &Grid, counts: [i64; 3]) -> bool {
        each!(axis in 0, 3 => {
            if !self.suits_along(grid, axis, counts[axis]) {
                return false;
            }
        });
        self.fits(counts)
    }

    const fn suits_along(&self, grid: &Grid, axis: usize, count: i64) -> bool {
        self.offers(axis, count)
            && match &grid.cuts[axis].permutation {
                Some(order) => {
                    self.extents[axis] % order.size() == 0
                        && order.size() % (count * self.atom.shape[axis]) == 0
                }
                None => true,
            }
    }

    /// Along each axis, the count nearest to the given one that suits the tile.
    const fn nearest_counts(&self, grid: &Grid) -> Option<[i64; 3]> {
        let (given, mut nearest, mut room) = (counts(grid), [0; 3], self.most_warps());
        each!(axis in 0, 3 => {
            each!(count in 1, room + 1 => {
                let is_nearer = nearest[axis] == 0 || (count - given[axis]).abs() < (nearest[axis] - given[axis]).abs();
                if is_nearer && self.suits_along(grid, axis, count) {
                    nearest[axis] = count;
                }
            });
            if nearest[axis] == 0 {
                return None;
            }
            room /= nearest[axis];
        });
        Some(nearest)
    }

    /// The column-major warp layout that gives each warp `warp_tile`.
    pub const fn warps_of(&self, warp_tile: [i64; 3]) -> Result<DynLayout, Error> {
        let mut counts = [1; 3];
        let mut cause = Text::new();
        each!(axis in 0, 3 => {
            let (extent, part, block) = (self.extents[axis], warp_tile[axis], self.atom.shape[axis]);
            if part >= 1 {
                counts[axis] = extent / part;
            }
            if cause.is_empty() && (part < block || part % block != 0 || extent % part != 0) {
                put!(&mut cause, "along ", AXES[axis], ", the warp tile's ", part);
                if part < block {
                    put!(&mut cause, " is smaller than the instruction's ", block);
                } else if part % block != 0 {
                    put!(&mut cause, " is not a multiple of the instruction's ", block);
                } else {
                    put!(&mut cause, " does not divide the block's ", extent);
                }
            }
        });
        if cause.is_empty() {
            return Ok(renumbered(&triple(counts), &triple([1, 2, 3])));
        }
        let error = Error::new(
            ErrorKind::Tiling,
            &text![
                "the warp tile ",
                &triple(warp_tile),
                " does not fit the tile ",
                &triple(self.extents),
                " and ",
                &self.atom.name
            ],
            &cause,
        );
        if matches!(
            warp_tile,
            [1..=MOST_THREADS, 1..=MOST_THREADS, 1..=MOST_THREADS]
        ) && self.fits(warp_tile)
        {
            let lead = text![
                &triple(warp_tile),
                " would be the warp count; the warp tile is then"
            ];
            return Err(error.with_fix(&lead, &text![&triple(counts)]));
        }
        let mut fitted = [0; 3];
        each!(axis in 0, 3 => {
            let (extent, block) = (self.extents[axis], self.atom.shape[axis]);
            if extent % block != 0 {
                return Err(error.with_help(&text!["the block's ", AXES[axis], " must be a multiple of ", block]));
            }
            fitted[axis] = block * gcd(extent / block, max(1, warp_tile[axis] / block));
        });
        Err(error.with_fix(&text!["this warp tile fits"], &text![&triple(fitted)]))
    }
}

const fn counts(grid: &Grid) -> [i64; 3] {
    [
        grid.cuts[0].groups,
        grid.cuts[1].groups,
        grid.cuts[2].groups,
    ]
}

/// `counts` numbered in the order that `grid` has.
const fn arranged(counts: [i64; 3], grid: &Grid) -> DynLayout {
    let mut order = triple([0; 3]);
    each!(axis in 0, 3 => { order.set_leaf(axis, grid.warps.mode(axis).stride().leaf(0)); });
    renumbered(&triple(counts), &order)
}
