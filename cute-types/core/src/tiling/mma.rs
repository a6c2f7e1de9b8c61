//! An MMA atom repeated over warps.

use super::atom::AXES;
use super::fit::BlockTile;
use super::literal::pair;
use super::numbering;
use super::partition::{Cut, Owner, Shares, share, steps, straddle, with_stand_ins};
use super::{DynMmaAtom, Operand};
use crate::algebra::complement::complement;
use crate::algebra::compose::compose;
use crate::algebra::inverse::right_inverse;
use crate::algebra::tile::{Grouping, Tiling, tile};
use crate::layout::LayoutBuilder;
use crate::text::Text;
use crate::tiler::TilerView;
use crate::{Cause, DynLayout, Error, ErrorKind, Tiler};

/// CuTe's `TiledMMA`.
#[derive(Clone, Copy)]
pub struct DynTiledMma {
    pub(super) atom: DynMmaAtom,
    pub(super) warps: DynLayout,
    pub(super) cuts: [Cut; 3],
    thread_layout: DynLayout,
}

impl DynTiledMma {
    /// `warps` maps a position along `(M,N,K)` to the number of a warp, or of whatever issues the
    /// atom. `permutation` is `_`, or a list that reorders each of M, N and K.
    pub const fn new(
        atom: &DynMmaAtom,
        warps: &DynLayout,
        permutation: &Tiler,
    ) -> Result<Self, Error> {
        tri!(atom.validate());
        tri!(numbering::check(warps, atom.group()));
        if warps.rank() > 3 {
            return Err(Error::new(
                ErrorKind::Tiling,
                &text![
                    "the ",
                    atom.group(),
                    " layout ",
                    warps,
                    " has ",
                    warps.rank(),
                    " modes"
                ],
                &text!["it has one for each of M, N and K"],
            ));
        }
        let mut padded = LayoutBuilder::new();
        padded.push_modes(warps, 0, warps.rank());
        each!(_missing in warps.rank(), 3 => { padded.push(&DynLayout::UNIT); });
        let (warps, thread_layout) = match with_threads(&atom.thread_ids, padded) {
            Ok(layouts) => layouts,
            Err(cause) => {
                let headline = text![
                    "cannot repeat the threads ",
                    &atom.thread_ids,
                    " as ",
                    warps
                ];
                return Err(Error::algebra(&headline, cause));
            }
        };
        let mut cuts = [Cut::blocks_of(1); 3];
        each!(axis in 0, 3 => {
            cuts[axis] = Cut {
                permutation: tri!(permutation_along(permutation, axis)),
                block: atom.shape[axis],
                groups: warps.mode(axis).size(),
            };
            tri!(check_permutation(&cuts[axis], axis, atom.group()));
        });
        Ok(Self {
            atom: *atom,
            warps,
            cuts,
            thread_layout,
        })
    }

    /// The atom.
    pub const fn atom(&self) -> &DynMmaAtom {
        &self.atom
    }

    /// `(thread in the atom, M, N, K)` to the thread's id.
    pub const fn thread_layout(&self) -> &DynLayout {
        &self.thread_layout
    }

    /// The least M, N and K that it partitions.
    pub const fn tile(&self) -> [i64; 3] {
        let mut extents = [0; 3];
        each!(axis in 0, 3 => {
            extents[axis] = match &self.cuts[axis].permutation {
                Some(permutation) => permutation.size(),
                None => self.cuts[axis].block * self.cuts[axis].groups,
            };
        });
        extents
    }

    /// `(thread id,value)` to the column-major index in the operand's part of [`tile`](Self::tile).
    pub const fn layout_tv(&self, operand: Operand) -> Result<DynLayout, Error> {
        let [rows, columns] = operand.axes();
        self.layout_tv_over(operand, [self.tile()[rows], self.tile()[columns]])
    }

    /// The same for a larger tile.
    pub(super) const fn layout_tv_over(
        &self,
        operand: Operand,
        [rows, columns]: [i64; 2],
    ) -> Result<DynLayout, Error> {
        let indices = pair(&steps(rows, 1), &steps(columns, rows));
        match self.by_thread_id(operand, &tri!(self.shares(operand, &indices))) {
            Ok(layout) => Ok(layout),
            Err(cause) => Err(Error::algebra(
                &self.cannot_partition(operand, &indices),
                cause,
            )),
        }
    }

    const fn by_thread_id(&self, operand: Operand, shares: &Shares) -> Result<DynLayout, Cause> {
        let mut threads = LayoutBuilder::new();
        threads.push(&shares.threads.mode(0));
        each!(axis in 0, 3 => {
            threads.push(&match operand.axes() {
                [first, _] if first == axis => shares.threads.mode(1),
                [_, second] if second == axis => shares.threads.mode(2),
                _ => DynLayout::leaf(self.cuts[axis].groups, 0),
            });
        });
        // Ids in the gaps of the thread layout repeat the threads beside them.
        let ids = &self.thread_layout;
        let positions = tri!(right_inverse(&tri!(LayoutBuilder::pair(
            ids,
            &tri!(complement(ids, None))
        ))));
        let positions = tri!(compose(&literal!(({ids.size()},1):(1,0)), &positions));
        let rests = tri!(LayoutBuilder::pair(
            &shares.values.mode(1),
            &shares.values.mode(2)
        ));
        LayoutBuilder::pair(
            &tri!(compose(&tri!(threads.finish()), &positions)),
            &tri!(LayoutBuilder::pair(&shares.values.mode(0), &rests)),
        )
    }

    /// One thread's `(value,rows,columns,...)` of an operand's `tile`, and their offset. As in
    /// CuTe, an id past the last thread wraps around.
    pub const fn partition(
        &self,
        operand: Operand,
        tile: &DynLayout,
        thread: u32,
    ) -> Result<(DynLayout, i64), Error> {
        let shares = tri!(self.shares(operand, tile));
        let (mut index, mut weight) = (0, 1);
        let modes = [0, operand.axes()[0] + 1, operand.axes()[1] + 1];
        each!(i in 0, modes.len() => {
            let ids = self.thread_layout.mode(modes[i]);
            each!(leaf in 0, ids.shape.leaf_count() => {
                let (extent, stride) = (ids.shape.leaf(leaf), ids.stride.leaf(leaf));
                if extent > 1 {
                    index += thread as i64 / stride % extent * weight;
                    weight *= extent;
                }
            });
        });
        Ok(shares.of_thread(index, tile))
    }

    /// Refuses a `tile` that cannot be partitioned as `operand`. It may have `?` in it.
    pub const fn check_operand(&self, operand: Operand, tile: &DynLayout) -> Result<(), Error> {
        tri!(self.shares(operand, tile));
        Ok(())
    }

    const fn cannot_partition(&self, operand: Operand, tile: &DynLayout) -> Text {
        text![
            "cannot partition the ",
            operand.name(),
            " tile ",
            tile,
            " among ",
            &self.describe()
        ]
    }

    /// Such as "the warps (2,2,1):(1,2,0) of SM80_16x8x8_F16F16F16F16_TN".
    pub(super) const fn describe(&self) -> Text {
        text![
            "the ",
            self.atom.group(),
            "s ",
            &self.warps,
            " of ",
            &self.atom.name
        ]
    }

    pub(super) const fn owner(&self, operand: Operand) -> Owner {
        Owner {
            name: self.atom.group(),
            extents: self.atom.extents(operand),
        }
    }

    const fn shares(&self, operand: Operand, tile: &DynLayout) -> Result<Shares, Error> {
        let Some(thread_values) = self.atom.layout(operand) else {
            return Err(Error::new(
                ErrorKind::Tiling,
                &text![
                    &self.atom.name,
                    " takes no ",
                    operand.name(),
                    " from registers"
                ],
                &text!["only the block-scaled atoms of SM120 do"],
            ));
        };
        let concrete = match with_stand_ins(tile, 2) {
            Ok(concrete) => concrete,
            Err(cause) => {
                return Err(Error::new(
                    ErrorKind::Tiling,
                    &self.cannot_partition(operand, tile),
                    &cause,
                ));
            }
        };
        let [rows, columns] = operand.axes();
        let cuts = [self.cuts[rows], self.cuts[columns]];
        let cause = match share(&concrete, &cuts, thread_values) {
            Ok(shares) => return Ok(shares),
            Err(cause) => cause,
        };

        let headline = self.cannot_partition(operand, tile);
        let mut extents = self.tile();
        (extents[rows], extents[columns]) = (concrete.mode(0).size(), concrete.mode(1).size());
        tri!(
            BlockTile::without_loads(&self.atom, extents).check_division(
                self,
                &headline,
                &operand.axes()
            )
        );
        let straddle = straddle(&headline, &concrete, &self.owner(operand), cause);
        Err(match &straddle.narrower {
            Some(narrower)
                if (operand as usize) < 3 && share(narrower, &cuts, thread_values).is_ok() =>
            {
                straddle.with_fix(
                    narrower,
                    self.atom.elements[operand as usize].storage_bits(),
                )
            }
            _ => straddle.error,
        })
    }
}

/// The warp layout, and `tiled_product(thread_ids, warps)`.
const fn with_threads(
    thread_ids: &DynLayout,
    warps: LayoutBuilder,
) -> Result<(DynLayout, DynLayout), Cause> {
    let warps = tri!(warps.finish());
    let threads = tile(
        thread_ids,
        &tri!(Tiler::layout(&warps)),
        Tiling::Product,
        Grouping::Tiled,
    );
    Ok((warps, tri!(threads)))
}

const fn permutation_along(permutation: &Tiler, axis: usize) -> Result<Option<DynLayout>, Error> {
    let entry = match permutation.view() {
        TilerView::Keep => TilerView::Keep,
        TilerView::ByMode(rank @ ..=3) if axis >= rank => TilerView::Keep,
        TilerView::ByMode(..=3) => permutation.mode(axis).view(),
        _ => TilerView::ByMode(0),
    };
    match entry {
        TilerView::Keep => Ok(None),
        TilerView::Extent(extent) => Ok(Some(DynLayout::leaf(extent, 1))),
        TilerView::Layout(layout) => Ok(Some(layout)),
        TilerView::ByMode(_) => Err(Error::new(
            ErrorKind::Tiling,
            &text![permutation, " is not a permutation of M, N and K"],
            &text![
                "it is a list of up to three layouts, extents or `_`, such as [32,(8,2,2):(1,16,8),_]"
            ],
        )),
    }
}

const fn check_permutation(cut: &Cut, axis: usize, group: &str) -> Result<(), Error> {
    let Some(permutation) = &cut.permutation else {
        return Ok(());
    };
    if let Err(error) = numbering::check(permutation, "index") {
        return Err(error.within(&text!["cannot permute ", AXES[axis]]));
    }
    let (size, round) = (permutation.size(), cut.block * cut.groups);
    if size % round == 0 {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::Tiling,
        &text![
            "the permutation ",
            permutation,
            " does not cover whole atoms along ",
            AXES[axis]
        ],
        &super::fit::not_a_multiple(size, cut, group),
    )
    .with_fix(
        &text!["the next extent that does"],
        &text![size - size % round + round],
    ))
}
