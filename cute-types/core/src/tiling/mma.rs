//! An MMA atom repeated over warps.

use super::fit::BlockTile;
use super::grid::{Cut, Grid, not_a_multiple};
use super::literal::{couple, pair};
use super::numbering;
use super::operand::AXES;
use super::partition::{Shares, check_whole, divide, prepend, steps, straddle, with_stand_ins};
use super::{DynMmaAtom, Operand, Place};
use crate::algebra::complement::complement;
use crate::algebra::compose::compose;
use crate::algebra::construct::column_major;
use crate::algebra::inverse::right_inverse;
use crate::algebra::like::make_fragment_like;
use crate::algebra::tile::{Grouping, Tiling, tile};
use crate::layout::LayoutBuilder;
use crate::text::Text;
use crate::tiler::TilerView;
use crate::{Cause, DynLayout, Error, ErrorKind, IntTuple, Tiler};

/// CuTe's `TiledMMA`.
#[derive(Clone, Copy)]
pub struct DynTiledMma {
    pub(super) grid: Grid,
    thread_layout: DynLayout,
    positions: DynLayout,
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
        let Ok(Some(positions)) = positions(&thread_layout) else {
            return Err(Error::new(
                ErrorKind::Tiling,
                &text![
                    "cannot repeat the threads ",
                    &atom.thread_ids,
                    " as ",
                    &warps
                ],
                &text![
                    "their ids ",
                    &thread_layout,
                    " leave gaps that no whole ",
                    atom.group(),
                    "s fill"
                ],
            )
            .with_help(&text!["use a power of two of them"]));
        };
        let mut cuts = [Cut {
            permutation: None,
            block: 1,
            groups: 1,
        }; 3];
        each!(axis in 0, 3 => {
            cuts[axis] = Cut {
                permutation: tri!(permutation_along(permutation, axis)),
                block: atom.shape[axis],
                groups: warps.mode(axis).size(),
            };
            tri!(check_permutation(&cuts[axis], axis, atom.group()));
        });
        Ok(Self {
            grid: Grid {
                atom: *atom,
                warps,
                cuts,
            },
            thread_layout,
            positions,
        })
    }

    /// The atom.
    pub const fn atom(&self) -> &DynMmaAtom {
        &self.grid.atom
    }

    /// `tiled_product(thread_ids, warps)`: `(thread in the atom,M,N,K)` to the thread's id.
    pub const fn thread_layout(&self) -> &DynLayout {
        &self.thread_layout
    }

    /// A thread's id to its index in the thread layout `T`:
    /// `composition((size(T),1):(1,0), right_inverse((T, complement(T))))`. Ids in the gaps of `T`
    /// repeat the threads beside them.
    pub const fn positions(&self) -> &DynLayout {
        &self.positions
    }

    /// The least M, N and K that it partitions.
    pub const fn tile(&self) -> [i64; 3] {
        self.grid.tile()
    }

    /// `(thread id,value)` to the column-major index in the operand's part of [`tile`](Self::tile).
    ///
    /// With `threads`, `values` and `positions` as in [`partition`](Self::partition) of that part,
    /// it is `(composition(threads, positions), (value,(rows,columns)))`. Warps along K
    /// repeat C, where C++ CuTe's `get_layoutC_TV` sends them past the end of the tile.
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
        match self.by_thread_id(&tri!(self.shares(operand, &indices))) {
            Ok(layout) => Ok(layout),
            Err(cause) => Err(Error::algebra(
                &self.cannot_partition(operand, &indices),
                cause,
            )),
        }
    }

    const fn by_thread_id(&self, shares: &Shares) -> Result<DynLayout, Cause> {
        let rests = tri!(LayoutBuilder::pair(
            &shares.values.mode(1),
            &shares.values.mode(2)
        ));
        LayoutBuilder::pair(
            &tri!(compose(&shares.threads, &self.positions)),
            &tri!(LayoutBuilder::pair(&shares.values.mode(0), &rests)),
        )
    }

    /// One thread's `(value,rows,columns,...)` of an operand's `tile`, and their offset.
    ///
    /// ```text
    /// permuted        = logical_divide(tile, [permutation of the operand's two axes])
    /// (block, blocks) = zipped_divide(permuted, [atom's two extents])
    /// (lane, value)   = composition(block, atom's layout)
    /// (warp, rests)   = zipped_divide(blocks, [warps along the two axes])
    /// values          = (value, rests...)
    /// threads         = (lane, M, N, K), from warp, with stride 0 along the third axis
    /// offset          = threads(positions(thread))
    /// ```
    pub const fn partition(
        &self,
        operand: Operand,
        tile: &DynLayout,
        thread: u32,
    ) -> Result<(DynLayout, i64), Error> {
        tri!(tile.check_offsets());
        let (values, offset) = tri!(self.partition_any(operand, tile, thread));
        Ok((values, offset.leaf(0)))
    }

    /// The same for any strides: with basis strides the offset is a coordinate.
    pub const fn partition_any(
        &self,
        operand: Operand,
        tile: &DynLayout,
        thread: u32,
    ) -> Result<(DynLayout, IntTuple), Error> {
        tri!(self.shares(operand, tile)).of_thread(&self.positions, thread, tile)
    }

    const fn try_shares(
        &self,
        operand: Operand,
        thread_values: &DynLayout,
        layout: &DynLayout,
    ) -> Result<Shares, Cause> {
        let [rows, columns] = operand.axes();
        let (down, across, periods) =
            (&self.grid.cuts[rows], &self.grid.cuts[columns], self.tile());
        tri!(check_whole(
            layout,
            &couple([periods[rows], periods[columns]])
        ));
        let permutation = tri!(Tiler::by_mode(&[tri!(down.tiler()), tri!(across.tiler())]));
        let permuted = tri!(tile(
            &layout.unswizzled(),
            &permutation,
            Tiling::Divide,
            Grouping::Logical
        ));
        let atoms = tri!(divide(&permuted, &couple([down.block, across.block])));
        let lanes = tri!(compose(&atoms.mode(0), thread_values));
        let warps = tri!(divide(
            &atoms.mode(1),
            &couple([down.groups, across.groups])
        ));

        let mut threads = LayoutBuilder::new();
        threads.push(&lanes.mode(0));
        each!(axis in 0, 3 => {
            threads.push(&if axis == rows || axis == columns {
                warps.mode(0).mode((axis == columns) as usize)
            } else {
                DynLayout::leaf(self.grid.cuts[axis].groups, 0)
            });
        });
        Ok(Shares {
            threads: tri!(threads.finish()),
            values: tri!(prepend(&lanes.mode(1), &warps.mode(1))),
        })
    }

    /// The registers for one thread's `values` of `tile`, whose strides may be `?`. An operand in
    /// tensor memory has its layout there.
    ///
    /// ```text
    /// C:      make_layout(shape(values))
    /// others: tiled_product(value made compact but for its strides of 0,
    ///                       make_ordered_layout(shape(rests), stride(rests)))
    /// ```
    pub const fn fragment(&self, operand: Operand, tile: &DynLayout) -> Result<DynLayout, Error> {
        if !matches!(operand, Operand::C) {
            // Their registers follow the order of the tile's offsets.
            tri!(tile.check_offsets());
        }
        let values = tri!(self.shares(operand, tile)).values;
        if matches!(self.grid.atom.place(operand), Place::TensorMemory) && tile.shape.is_known() {
            return self.grid.atom.tmem_fragment(operand, &values.shape);
        }
        let cause = if !self.grid.atom.is_in_registers(operand) {
            text![
                &self.grid.atom.name,
                " takes ",
                operand.name(),
                " from memory, not from registers"
            ]
        } else if !tile.shape.is_known() {
            text!["an extent is a run-time number\nhelp: slice that mode away first"]
        } else {
            let registers = match operand {
                Operand::C => column_major(&values.shape),
                _ => make_fragment_like(&values),
            };
            match registers {
                Ok(registers) => return Ok(registers),
                Err(cause) => text![cause],
            }
        };
        let headline = text![
            "the ",
            operand.name(),
            " tile ",
            tile,
            " has no register fragment"
        ];
        Err(Error::new(ErrorKind::Tiling, &headline, &cause))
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
            &self.grid.describe()
        ]
    }

    const fn shares(&self, operand: Operand, tile: &DynLayout) -> Result<Shares, Error> {
        let Some(thread_values) = self.grid.atom.layout(operand) else {
            return Err(Error::new(
                ErrorKind::Tiling,
                &text![
                    &self.grid.atom.name,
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
        let cause = match self.try_shares(operand, thread_values, &concrete) {
            Ok(shares) => return Ok(shares),
            Err(cause) => cause,
        };

        let headline = self.cannot_partition(operand, tile);
        let mut extents = self.tile();
        (extents[rows], extents[columns]) = (concrete.mode(0).size(), concrete.mode(1).size());
        tri!(
            BlockTile::without_loads(&self.grid.atom, extents).check_division(
                &self.grid,
                &headline,
                &operand.axes()
            )
        );
        let straddle = straddle(&headline, &concrete, &self.grid.owner(operand), cause);
        Err(match &straddle.narrower {
            Some(narrower) if self.try_shares(operand, thread_values, narrower).is_ok() => {
                straddle.with_fix(narrower, None)
            }
            _ => straddle.error,
        })
    }
}

impl BlockTile<'_> {
    /// Refuses unless the warps of `mma` divide the tile into whole atoms and whole loads.
    pub const fn check(&self, mma: &DynTiledMma) -> Result<(), Error> {
        self.check_grid(&mma.grid)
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

/// `None` where the inverse would stop short of some ids.
const fn positions(ids: &DynLayout) -> Result<Option<DynLayout>, Cause> {
    let filled = tri!(LayoutBuilder::pair(ids, &tri!(complement(ids, None))));
    if numbering::flaw(&filled).is_some() {
        return Ok(None);
    }
    Ok(Some(tri!(compose(
        &literal!(({ids.size()},1):(1,0)),
        &tri!(right_inverse(&filled))
    ))))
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
        &not_a_multiple(size, cut, group),
    )
    .with_fix(
        &text!["the next extent that does"],
        &text![size - size % round + round],
    ))
}
