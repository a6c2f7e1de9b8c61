//! Where `tcgen05.mma` keeps its accumulator, A, scale factors and metadata in tensor memory.
//!
//! One instruction's tile is written over cells numbered lane first, `lane + 128·column`. The algebra
//! repeats it into the free cells, and a last composition turns those numbers into offsets.

use super::mma_shape::instruction_extents;
use super::{DynMmaAtom, Operand, Place};
use crate::algebra::compose::compose;
use crate::algebra::construct::column_major;
use crate::algebra::image::span;
use crate::algebra::tile::{Grouping, Tiling, tile};
use crate::arithmetic::ceil_div;
use crate::hardware::ElementType;
use crate::hardware::tensor_memory::{COLUMNS, LANE_STEP, LANES, check_columns};
use crate::int_tuple::TupleBuilder;
use crate::text::Text;
use crate::{Cause, DynLayout, Error, ErrorKind, IntTuple, Tiler};

/// One instruction's tile, and how further ones follow it.
pub(super) struct Block {
    pub(super) cells: DynLayout,
    /// 2 where the lanes that a tile leaves idle must stay so.
    pub(super) spacing: i64,
    /// The offsets from one lane to the next, and from one element of a lane to the next.
    pub(super) strides: [i64; 2],
}

impl Block {
    /// `rows` in all 128 lanes, with as many parts of the columns side by side as that takes.
    const fn folded(rows: i64, columns: i64) -> DynLayout {
        match LANES / rows {
            1 => literal!((rows,columns):(1,LANES)),
            parts => literal!((rows,({columns / parts},parts)):(1,(LANES,rows))),
        }
    }

    /// 64 rows in the first 16 lanes of each warp.
    const fn halved(columns: i64) -> DynLayout {
        literal!(((16,4),columns):((1,32),LANES))
    }

    /// An accumulator has a column for each element, however narrow.
    const fn accumulating(element: ElementType) -> [i64; 2] {
        [element.lane_stride(), 32 / element.storage_bits()]
    }

    /// `(128,∞):strides ∘ tiled_product(cells, the rest of shape)`
    pub(super) const fn repeated(
        &self,
        shape: &IntTuple,
        headline: &Text,
    ) -> Result<DynLayout, Error> {
        let cells = match self.product(shape) {
            Ok(cells) => cells,
            Err(Cause::Overflow) => return Err(Error::algebra(headline, Cause::Overflow)),
            Err(_) => {
                let cause = text![
                    "two tiles of 64 rows share their columns, so the first count above 1 must be even"
                ];
                return Err(Error::new(ErrorKind::Extent, headline, &cause)
                    .with_help(&text!["use one more, which takes no more columns"]));
            }
        };
        let columns = self.columns(&cells);
        if let Err(flaw) = check_columns(columns) {
            let (one, count) = (self.columns(&self.cells), cells.size() / self.cells.size());
            let sharing = ceil_div(count, ceil_div(columns, one));
            return Err(flaw.within(headline).with_help(&text![
                "it has ",
                count,
                " tiles of ",
                one,
                " columns, and ",
                COLUMNS / one * sharing,
                " fit"
            ]));
        }
        match compose(
            &literal!((LANES,LANE_STEP):({self.strides[0]},{self.strides[1]})),
            &cells,
        ) {
            Ok(layout) => Ok(layout),
            Err(cause) => Err(Error::algebra(headline, cause)),
        }
    }

    const fn product(&self, shape: &IntTuple) -> Result<DynLayout, Cause> {
        let mut rests = TupleBuilder::new();
        each!(i in 1, shape.rank() => { rests.push(&shape.mode(i)); });
        let grid = tri!(compose(
            &DynLayout::leaf(2, self.spacing),
            &tri!(column_major(&tri!(rests.finish())))
        ));
        tile(
            &self.cells,
            &tri!(Tiler::layout(&grid)),
            Tiling::Product,
            Grouping::Tiled,
        )
    }

    const fn columns(&self, cells: &DynLayout) -> i64 {
        let elements = (span(cells) / LANES * self.strides[1]) + 1;
        ceil_div(elements.saturating_mul(LANE_STEP), self.strides[0])
    }
}

impl DynMmaAtom {
    /// The layout in one CTA's tensor memory of an operand with the partitioned `shape`. It is CuTe's
    /// `make_fragment_C`, `_SFA` and `_SFB`, and `_A` of a `_TS` atom.
    pub const fn tmem_fragment(
        &self,
        operand: Operand,
        shape: &IntTuple,
    ) -> Result<DynLayout, Error> {
        let headline = text![
            "tensor memory cannot hold ",
            shape,
            " as ",
            operand.name(),
            " of ",
            &self.name
        ];
        let is_scale = matches!(operand, Operand::Sfa | Operand::Sfb);
        if !matches!(self.place(operand), Place::TensorMemory) || is_scale && self.scaling.is_none()
        {
            return Err(Error::new(
                ErrorKind::Tiling,
                &headline,
                &text!["the instruction has no such operand there"],
            ));
        }
        if is_scale {
            return tri!(self.scale_block(operand, shape, &headline)).repeated(shape, &headline);
        }
        let ([rows, columns], element) = (
            tri!(self.check_partitioned(operand, shape)),
            self.elements[operand as usize],
        );
        let is_halved = rows < LANES && self.ctas() == 1;
        let block = Block {
            cells: match operand {
                _ if is_halved => Block::halved(columns),
                Operand::C => Block::folded(rows, columns),
                // A pair's 64 rows of A are stored twice.
                _ => Block::folded(LANES, columns),
            },
            // A row of A must be in the lane that has that row of C.
            spacing: 1
                + (is_halved && matches!(self.place(Operand::A), Place::TensorMemory)) as i64,
            strides: match operand {
                Operand::C => Block::accumulating(element),
                _ => [element.lane_stride() << self.form.is_sparse as u32, 1],
            },
        };
        block.repeated(shape, &headline)
    }

    /// Row `r` is in lane `r % 32` of every warp and in column `r / 32`, with a byte for each factor.
    const fn scale_block(
        &self,
        operand: Operand,
        shape: &IntTuple,
        headline: &Text,
    ) -> Result<Block, Error> {
        let ([rows, depth], Some(scaling)) = (tri!(instruction_extents(shape)), &self.scaling)
        else {
            panic!("the caller has found scales");
        };
        let (vector, factors) = (scaling.vector, self.shape[2] / scaling.vector);
        let least = match operand {
            Operand::Sfa => self.shape[0] / self.ctas(),
            _ => ceil_div(self.shape[1], LANES) * LANES,
        };
        let along_k = shape.mode(0).mode(1);
        if rows != least && (rows < least || rows % LANES != 0)
            || depth != self.shape[2]
            || along_k.leaf(0) != vector
        {
            let cause = text![
                "one instruction has ",
                least,
                " rows of ",
                factors,
                " factors that each scale ",
                vector,
                ", and this has ",
                &shape.mode(0)
            ];
            return Err(
                Error::new(ErrorKind::Extent, headline, &cause).with_help(&text![
                    "begin it with (",
                    least,
                    ",(",
                    vector,
                    ",",
                    factors,
                    ")), as the shape of `shared_scales` does"
                ]),
            );
        }
        // Where the accumulator's second half of N lies 64 lanes up, so do its factors.
        let cells = match matches!(operand, Operand::Sfb) && self.shape[0] / self.ctas() < LANES {
            true => {
                literal!((((32,{rows / 64}),2,2),(vector,factors)):(((1,{4 * LANES}),64,32),(0,LANES)))
            }
            false => {
                literal!((((32,{rows / 32}),4),(vector,factors)):(((1,{4 * LANES}),32),(0,LANES)))
            }
        };
        Ok(Block {
            cells,
            spacing: 1,
            strides: [scaling.element.lane_stride(), 1],
        })
    }
}

/// The accumulator of a weight-stationary `tcgen05.mma.ws` with the partitioned `shape`.
pub const fn weight_stationary_fragment(
    shape: &IntTuple,
    element: ElementType,
) -> Result<DynLayout, Error> {
    let headline = text![
        "tensor memory cannot hold ",
        shape,
        " as a weight-stationary accumulator of ",
        element
    ];
    let [rows, columns] = tri!(instruction_extents(shape));
    if !matches!(
        element,
        ElementType::F16 | ElementType::F32 | ElementType::I32
    ) {
        return Err(Error::new(
            ErrorKind::Element,
            &headline,
            &text!["an accumulator is f16, f32 or i32"],
        ));
    }
    if let Err(flaw) = crate::hardware::product::check_weight_stationary(rows, columns, false) {
        return Err(flaw.within(&headline));
    }
    Block {
        cells: Block::folded(rows, columns),
        spacing: 1,
        strides: Block::accumulating(element),
    }
    .repeated(shape, &headline)
}
