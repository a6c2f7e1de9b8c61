//! A copy atom repeated over threads and values.

use super::literal::{couple, pair, triple};
use super::numbering::{self, renumbered};
use super::operand::AXES;
use super::partition::{
    Owner, Shares, divide, period, prepend, share, share_picked, steps, straddle, with_stand_ins,
};
use super::well_formed::check_thread_values;
use super::{Access, DynCopyAtom, DynTiledMma, Operand, Side};
use crate::algebra::coalesce::coalesce;
use crate::algebra::complement::complement;
use crate::algebra::compose::compose;
use crate::algebra::inverse::{nullspace, right_inverse};
use crate::algebra::tile::{Grouping, Tiling, interleaved_product, tile};
use crate::arithmetic::gcd;
use crate::hardware::ElementType;
use crate::int_tuple::TupleBuilder;
use crate::layout::LayoutBuilder;
use crate::text::Text;
use crate::{Cause, DynLayout, Error, ErrorKind, IntTuple, Tiler};

/// What a tiled copy was made from, which its advice speaks of.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Layouts {
        threads: DynLayout,
        values: DynLayout,
    },
    Mma {
        operand: Operand,
        owner: Owner,
    },
    ThreadValues(DynLayout),
    /// With the layout that picks its part from each mode of a tile.
    TensorMemory(Tiler),
}

/// CuTe's `TiledCopy`.
#[derive(Clone, Copy)]
pub struct DynTiledCopy {
    /// In elements.
    pub(super) atom: DynCopyAtom,
    pub(super) element: ElementType,
    pub(super) origin: Origin,
    pub(super) thread_values: DynLayout,
    pub(super) tiler: IntTuple,
    pub(super) sides: [DynLayout; 2],
}

impl DynTiledCopy {
    /// `threads` maps a position to a thread, each of which takes a block laid out as `values`.
    ///
    /// ```text
    /// ids          = raked_product(threads, values)
    /// tiler        = the size of each mode of ids
    /// reference_tv = composition(right_inverse(ids), make_layout((size(threads), size(values))))
    /// ```
    pub const fn new(
        atom: &DynCopyAtom,
        element: ElementType,
        threads: &DynLayout,
        values: &DynLayout,
    ) -> Result<Self, Error> {
        tri!(atom.validate());
        tri!(numbering::check(threads, "thread"));
        tri!(numbering::check(values, "value"));
        Self::from_layouts(&tri!(atom.in_elements(element)), element, threads, values)
    }

    /// As `new`, for a valid atom in elements and two bijections.
    pub(super) const fn from_layouts(
        atom: &DynCopyAtom,
        element: ElementType,
        threads: &DynLayout,
        values: &DynLayout,
    ) -> Result<Self, Error> {
        let origin = Origin::Layouts {
            threads: *threads,
            values: *values,
        };
        match raked(threads, values) {
            Ok((thread_values, tiler)) => {
                Self::build(atom, element, &origin, &thread_values, &tiler)
            }
            Err(cause) => Err(Error::algebra(&cannot_tile(atom, element, &origin), cause)),
        }
    }

    /// The copy whose `reference_tv` and `tiler` are these. Threads may share an element through a
    /// stride of 0; otherwise each element of the tile goes to exactly one.
    pub const fn from_thread_values(
        atom: &DynCopyAtom,
        element: ElementType,
        thread_values: &DynLayout,
        tiler: &IntTuple,
    ) -> Result<Self, Error> {
        tri!(atom.validate());
        tri!(thread_values.check_offsets());
        let (atom, origin) = (
            tri!(atom.in_elements(element)),
            Origin::ThreadValues(*thread_values),
        );
        let cause = match tiler.size() {
            Ok(size) if tiler.depth() == 1 && tiler.is_known() && size <= numbering::MOST_IDS => {
                match check_thread_values(thread_values, thread_values.mode(0).size(), size) {
                    Ok(()) => return Self::build(&atom, element, &origin, thread_values, tiler),
                    Err(cause) => text!["over the tile ", tiler, ", the layout ", &cause],
                }
            }
            _ => text![
                "the tiler ",
                tiler,
                " must be a flat tuple of static extents, of at most ",
                numbering::MOST_IDS,
                " elements"
            ],
        };
        Err(Error::new(
            ErrorKind::Tiling,
            &cannot_tile(&atom, element, &origin),
            &cause,
        ))
    }

    /// The copy that gives each thread its values of an operand of `mma`: its
    /// `reference_tv` is the MMA's `layout_tv`, and its `tiler` the operand's part of the MMA's tile.
    pub const fn for_mma(
        atom: &DynCopyAtom,
        element: ElementType,
        mma: &DynTiledMma,
        operand: Operand,
    ) -> Result<Self, Error> {
        tri!(atom.validate());
        let ([rows, columns], extents) = (operand.axes(), mma.tile());
        Self::build(
            &tri!(atom.in_elements(element)),
            element,
            &Origin::Mma {
                operand,
                owner: mma.grid.owner(operand),
            },
            &tri!(mma.layout_tv(operand)),
            &couple([extents[rows], extents[columns]]),
        )
    }

    pub(super) const fn build(
        atom: &DynCopyAtom,
        element: ElementType,
        origin: &Origin,
        thread_values: &DynLayout,
        tiler: &IntTuple,
    ) -> Result<Self, Error> {
        let mut copy = Self {
            atom: *atom,
            element,
            origin: *origin,
            thread_values: *thread_values,
            tiler: *tiler,
            sides: [*thread_values; 2],
        };
        tri!(copy.check_counts());
        each!(i in 0, 2 => {
            copy.sides[i] = match retarget(thread_values, &atom.reference, atom.layout([Side::Source, Side::Destination][i])) {
                Ok(layout) => layout,
                Err(cause) => return Err(Error::algebra(&cannot_tile(atom, element, origin), cause)),
            };
        });
        Ok(copy)
    }

    /// The threads and their values must come in whole instructions.
    const fn check_counts(&self) -> Result<(), Error> {
        let (threads, lanes) = (self.threads(), self.atom.thread_ids.size());
        let (values, moved) = (
            self.thread_values.mode(1).size(),
            self.atom.reference.mode(1).size(),
        );
        if threads % lanes == 0 && values % moved == 0 {
            return Ok(());
        }
        let headline = cannot_tile(&self.atom, self.element, &self.origin);
        if threads % lanes != 0 {
            let cause = text![
                lanes,
                " threads issue the atom together, and there are ",
                threads
            ];
            return Err(
                Error::new(ErrorKind::Tiling, &headline, &cause).with_help(&text![
                    "use ",
                    threads - threads % lanes + lanes,
                    " threads"
                ]),
            );
        }
        let giver = match self.origin {
            Origin::Layouts { .. } => "the value layout",
            Origin::Mma { .. } => "the MMA",
            _ => "the thread-value layout",
        };
        let cause = text![
            "the atom moves ",
            moved,
            " values per thread, but ",
            giver,
            " gives ",
            values
        ];
        let mut error = Error::new(ErrorKind::Tiling, &headline, &cause);
        let common = gcd(values, moved);
        let bits = common * self.element.storage_bits();
        if matches!(self.atom.access, Access::Vector) && bits >= 8 {
            error = error.with_help(&text!["an atom of ", bits, " bits moves ", common]);
        }
        let growth = moved / common;
        Err(match &self.origin {
            Origin::Layouts { threads, values } => error.with_fix(
                &text!["give each thread more values"],
                &text![&grown(values, threads, growth)],
            ),
            Origin::ThreadValues(_) | Origin::TensorMemory(_) => error,
            Origin::Mma { operand, .. } => {
                // B and C are 8 wide along N, which is where a second atom is cheapest.
                let mode = matches!(operand, Operand::A | Operand::Sfa | Operand::C) as usize;
                error.with_help(&text![
                    "use a narrower atom, or give the MMA a permutation of ",
                    growth * self.tiler.leaf(mode),
                    " along ",
                    AXES[operand.axes()[mode]]
                ])
            }
        })
    }

    /// The number of threads.
    pub const fn threads(&self) -> i64 {
        self.thread_values.mode(0).size()
    }

    /// The extents of the least tile that it partitions.
    pub const fn tiler(&self) -> &IntTuple {
        &self.tiler
    }

    /// For a copy of tensor memory, the layout that picks that tile from each mode of a larger one.
    pub const fn picks(&self) -> Option<&Tiler> {
        match &self.origin {
            Origin::TensorMemory(picks) => Some(picks),
            _ => None,
        }
    }

    /// `(thread,value)` to the column-major index in that tile, as the atom's reference side has it.
    pub const fn reference_tv(&self) -> &DynLayout {
        &self.thread_values
    }

    /// `(thread,(value in an instruction,instruction))` to that index, on one side.
    ///
    /// With `reference` and `side` the atom's layouts, `upcast` to elements:
    ///
    /// ```text
    /// (one, (ts, vs)) = zipped_divide(reference_tv, [size of each mode of reference])
    /// (t, v)          = composition(one, composition(right_inverse(reference), side))
    /// layout_tv       = coalesce(((t,ts),(v,vs)), (1,(1,1)))
    /// ```
    pub const fn layout_tv(&self, side: Side) -> &DynLayout {
        &self.sides[side as usize]
    }

    /// One thread's `(values,rests...)` of `tile`, and their offset.
    ///
    /// ```text
    /// (block, rests)   = zipped_divide(tile, tiler)
    /// (threads, value) = composition(block, layout_tv(side))
    /// values           = (value, rests...)
    /// offset           = threads(thread)
    /// ```
    pub const fn partition(
        &self,
        side: Side,
        tile: &DynLayout,
        thread: u32,
    ) -> Result<(DynLayout, i64), Error> {
        tri!(tile.check_offsets());
        let (values, offset) = tri!(self.partition_any(side, tile, thread));
        Ok((values, offset.leaf(0)))
    }

    /// The same for any strides: with basis strides the offset is a coordinate.
    pub const fn partition_any(
        &self,
        side: Side,
        tile: &DynLayout,
        thread: u32,
    ) -> Result<(DynLayout, IntTuple), Error> {
        let mut shares = tri!(self.shares(side, tile));
        if tile.rank() == 1 {
            // CuTe leaves the parentheses on a single rest.
            let mut rest = LayoutBuilder::new();
            rest.push(&shares.values.mode(1));
            if let Ok(rest) = rest.finish() {
                shares.values = pair(&shares.values.mode(0), &rest);
            }
        }
        shares.of_thread(&steps(self.threads(), 1), thread, tile)
    }

    /// `(thread,value)` to the offsets in `tile` of each thread's first instruction, as the checks
    /// of bank conflicts and sectors take an access. Lanes that give no address are left out.
    pub const fn access(&self, side: Side, tile: &DynLayout) -> Result<DynLayout, Error> {
        let (shares, values) = (
            tri!(self.shares(side, tile)),
            tri!(self.partition(side, tile, 0)).0,
        );
        let access = match self.addressing(side, &shares.threads) {
            Ok(threads) => LayoutBuilder::pair(&threads, &values.mode(0).mode(0)),
            Err(cause) => Err(cause),
        };
        match access {
            Ok(access) => Ok(access.with_swizzle_unchecked(tile.swizzle, tile.offset)),
            Err(cause) => Err(Error::algebra(&self.cannot("partition", side, tile), cause)),
        }
    }

    /// Those of `threads` whose address the instruction reads. The atom gives the others stride 0.
    const fn addressing(&self, side: Side, threads: &DynLayout) -> Result<DynLayout, Cause> {
        let ignored = tri!(nullspace(&self.atom.layout(side).mode(0)));
        if ignored.size() == 1 || !self.atom.addresses(side) {
            return Ok(*threads);
        }
        compose(
            threads,
            &tri!(complement(&ignored, Some(&IntTuple::int(threads.size())))),
        )
    }

    /// Refuses a `tile` that cannot be partitioned, whatever its vectors. It may have `?` in it.
    pub const fn check_partition(&self, side: Side, tile: &DynLayout) -> Result<(), Error> {
        tri!(self.shares(side, tile));
        Ok(())
    }

    pub(super) const fn try_shares(&self, side: Side, tile: &DynLayout) -> Result<Shares, Cause> {
        match &self.origin {
            Origin::TensorMemory(picks) => share_picked(
                &tri!(self.with_broadcast(side, tile)),
                picks,
                self.layout_tv(side),
            ),
            _ => share(tile, &self.tiler, self.layout_tv(side)),
        }
    }

    pub(super) const fn shares(&self, side: Side, tile: &DynLayout) -> Result<Shares, Error> {
        let concrete = match with_stand_ins(tile, self.tiler.rank()) {
            Ok(concrete) => concrete,
            Err(cause) => {
                return Err(Error::new(
                    ErrorKind::Tiling,
                    &self.cannot("partition", side, tile),
                    &cause,
                ));
            }
        };
        let cause = match self.try_shares(side, &concrete) {
            Ok(shares) => {
                tri!(self.check_cells(side, tile, &shares));
                return Ok(shares);
            }
            Err(cause) => cause,
        };
        let headline = self.cannot("partition", side, tile);
        each!(i in 0, self.tiler.rank() => {
            let (extent, covered) = match &self.origin {
                Origin::TensorMemory(picks) => (concrete.mode(i).size(), period(&picks.mode(i).entries)),
                _ => (concrete.mode(i).size(), self.tiler.leaf(i)),
            };
            if extent % covered != 0 {
                let cause = text![
                    "the threads cover ", &self.tiler, " at a time, and along ", &self.axis(i), ", ", extent,
                    " is not a multiple of ", covered
                ];
                let error = Error::new(ErrorKind::Tiling, &headline, &cause)
                    .with_help(&text!["they divide an extent of ", extent - extent % covered + covered]);
                return Err(self.suggest_layouts(error, side, &concrete));
            }
        });
        let owner = match &self.origin {
            Origin::Mma { owner, .. } => *owner,
            _ => Owner {
                name: "pass of the threads",
                extents: [
                    self.tiler.leaf(0),
                    self.tiler.leaf((self.tiler.rank() > 1) as usize),
                ],
            },
        };
        let straddle = straddle(&headline, &concrete, &owner, cause);
        Err(match &straddle.narrower {
            Some(narrower) if self.takes(side, narrower) => {
                straddle.with_fix(narrower, Some(self.element))
            }
            _ => straddle.error,
        })
    }

    pub(super) const fn cannot(&self, verb: &str, side: Side, tile: &DynLayout) -> Text {
        text![
            "cannot ",
            verb,
            " the ",
            side.name(),
            " ",
            tile,
            " for ",
            &describe(&self.atom, self.element, &self.origin)
        ]
    }

    /// What a mode of the tile is called.
    pub(super) const fn axis(&self, mode: usize) -> Text {
        match (&self.origin, self.tiler.rank()) {
            (Origin::Mma { operand, .. }, _) if mode < 2 => text![AXES[operand.axes()[mode]]],
            (_, 2) if mode < 2 => text![["mode 0 (M)", "mode 1 (K)"][mode]],
            _ => text!["mode ", mode],
        }
    }

    /// An MMA's `fragment`, `(value,rows,columns,...)`, regrouped as this copy partitions.
    ///
    /// With `(V,(R,C))` the sizes of a thread's values in [`reference_tv`](Self::reference_tv), and
    /// `n` those of one instruction:
    ///
    /// ```text
    /// (block, (1, rests...)) = zipped_divide(fragment, [V,R,C])
    /// retiled                = (composition(block, make_layout((n, V*R*C/n))), rests...)
    /// ```
    pub const fn retile(&self, fragment: &DynLayout) -> Result<DynLayout, Error> {
        let (values, moved) = (
            self.thread_values.mode(1),
            self.atom.reference.mode(1).size(),
        );
        let cause = if !matches!(self.origin, Origin::Mma { .. }) {
            text!["only a copy that is derived from an MMA knows its fragments"]
        } else if fragment.rank() < 3 || fragment.mode(0).size() != values.mode(0).size() {
            text![
                "a fragment of this operand is (value,rows,columns,...) with ",
                values.mode(0).size(),
                " values"
            ]
        } else {
            match retiled(fragment, &values, moved) {
                Ok(retiled) => return Ok(retiled),
                Err(cause) => text![cause],
            }
        };
        let copy = describe(&self.atom, self.element, &self.origin);
        Err(Error::new(
            ErrorKind::Tiling,
            &text!["cannot retile ", fragment, " for ", &copy],
            &cause,
        ))
    }
}

/// `values` is the MMA's `(value,(rows,columns))`, of which an instruction moves `moved`.
const fn retiled(fragment: &DynLayout, values: &DynLayout, moved: i64) -> Result<DynLayout, Cause> {
    let repeats = values.mode(1);
    let blocks = triple([
        values.mode(0).size(),
        repeats.mode(0).size(),
        repeats.mode(1).size(),
    ]);
    let divided = tri!(divide(fragment, &blocks));
    let instructions = pair(&steps(moved, 1), &steps(values.size() / moved, moved));
    let mut rests = LayoutBuilder::new();
    rests.push_modes(&divided.mode(1), 1, fragment.rank());
    tri!(prepend(
        &tri!(compose(&divided.mode(0), &instructions)),
        &tri!(rests.finish())
    ))
    .under(fragment)
}

/// The thread-value layout and the tiler of `threads` that each take `values`.
const fn raked(threads: &DynLayout, values: &DynLayout) -> Result<(DynLayout, IntTuple), Cause> {
    let ids = tri!(interleaved_product(threads, values, true));
    let mut tiler = TupleBuilder::new();
    each!(i in 0, ids.rank() => { tiler.push_int(ids.mode(i).size()); });
    let by_id = pair(
        &steps(threads.size(), 1),
        &steps(values.size(), threads.size()),
    );
    Ok((
        tri!(compose(&tri!(right_inverse(&ids)), &by_id)),
        tri!(tiler.finish()),
    ))
}

/// `thread_values` with each instruction's part changed from the atom's `reference` to its `side`.
const fn retarget(
    thread_values: &DynLayout,
    reference: &DynLayout,
    side: &DynLayout,
) -> Result<DynLayout, Cause> {
    let instruction = tri!(IntTuple::flat(&[
        reference.mode(0).size(),
        reference.mode(1).size()
    ]));
    let divided = tri!(tile(
        thread_values,
        &tri!(Tiler::shape(&instruction)),
        Tiling::Divide,
        Grouping::Zipped
    ));
    let side_to_reference = tri!(compose(&tri!(right_inverse(reference)), side));
    let (inner, outer) = (
        tri!(compose(&divided.mode(0), &side_to_reference)),
        divided.mode(1),
    );
    let zipped = tri!(LayoutBuilder::pair(
        &tri!(LayoutBuilder::pair(&inner.mode(0), &outer.mode(0))),
        &tri!(LayoutBuilder::pair(&inner.mode(1), &outer.mode(1))),
    ));
    coalesce(&zipped, literal!((1,(1,1)):(0,(0,0))).shape())
}

/// `values` with `growth` times as many along the mode where they, or else the threads, run fastest.
const fn grown(values: &DynLayout, threads: &DynLayout, growth: i64) -> DynLayout {
    let rank = if values.rank() > threads.rank() {
        values.rank()
    } else {
        threads.rank()
    };
    let fastest = match (contiguous_mode(values), contiguous_mode(threads)) {
        (Some(mode), _) | (_, Some(mode)) => mode,
        _ => 0,
    };
    let (mut shape, mut order) = (TupleBuilder::new(), TupleBuilder::new());
    each!(i in 0, rank => {
        let extent = if i < values.rank() { values.mode(i).size() } else { 1 };
        shape.push_int(if i == fastest { extent * growth } else { extent });
        order.push_int(if i == fastest { 1 } else { 2 });
    });
    match (shape.finish(), order.finish()) {
        (Ok(shape), Ok(order)) => renumbered(&shape, &order),
        _ => *values,
    }
}

/// The top-level mode whose first steps are by 1.
pub(super) const fn contiguous_mode(layout: &DynLayout) -> Option<usize> {
    each!(i in 0, layout.rank() => {
        if crate::modes::Modes::coalesced(&layout.mode(i)).at[0].stride == 1 {
            return Some(i);
        }
    });
    None
}

const fn describe(atom: &DynCopyAtom, element: ElementType, origin: &Origin) -> Text {
    let mut text = text![&atom.name, " of ", element];
    match origin {
        Origin::Layouts { threads, values } => {
            put!(&mut text, " with threads ", threads, " and values ", values)
        }
        Origin::Mma { operand, .. } => put!(&mut text, " on ", operand.name(), " of an MMA"),
        Origin::ThreadValues(layout) => put!(&mut text, " with thread-values ", layout),
        Origin::TensorMemory(picks) => put!(&mut text, " with the tiler ", picks),
    }
    text
}

const fn cannot_tile(atom: &DynCopyAtom, element: ElementType, origin: &Origin) -> Text {
    text!["cannot tile ", &describe(atom, element, origin)]
}
