//! From a block's tile to the tiles of its instructions.

use super::{DynMmaAtom, DynTiledMma, Operand};
use crate::algebra::tile::{Grouping, Tiling, tile, tile_to_shape};
use crate::hardware::DescriptorTensor;
use crate::int_tuple::TupleBuilder;
use crate::{Cause, DynLayout, Error, ErrorKind, IntTuple, Tiler};

impl DynTiledMma {
    /// The shape of one thread's or one CTA's part of an operand's tile: `(value,rows,columns,…)`.
    pub const fn partition_shape(
        &self,
        operand: Operand,
        shape: &IntTuple,
    ) -> Result<IntTuple, Error> {
        Ok(
            tri!(self.partition(operand, &tri!(DynLayout::column_major(shape)), 0))
                .0
                .shape,
        )
    }
}

/// Refuses a `shape` that is not `((rows,columns),rest of rows,rest of columns,…)`, and gives the two
/// extents of one instruction.
pub(super) const fn instruction_extents(shape: &IntTuple) -> Result<[i64; 2], Error> {
    let cause = match (shape.size(), shape.rank() >= 3 && shape.mode(0).rank() == 2) {
        (Ok(_), true) => match (shape.mode(0).mode(0).size(), shape.mode(0).mode(1).size()) {
            (Ok(rows), Ok(columns)) => return Ok([rows, columns]),
            (Err(cause), _) | (_, Err(cause)) => text![cause],
        },
        (Err(cause), _) => text![cause],
        _ => text![
            "that is ((rows,columns),rest of rows,rest of columns), and then any stages\nhelp: `partition_shape_A`, `_B` and `_C` give one"
        ],
    };
    Err(Error::new(
        ErrorKind::Profile,
        &text![shape, " is not a partitioned shape"],
        &cause,
    ))
}

/// Repeats a layout `atom` over a partitioned `shape`, along the modes of lower `order` first.
///
/// ```text
/// tiled_divide(tile_to_shape(atom, (rows·rest of rows, columns·rest of columns, stages…), order), [rows, columns])
/// ```
pub const fn tile_to_mma_shape(
    atom: &DynLayout,
    shape: &IntTuple,
    order: Option<&IntTuple>,
) -> Result<DynLayout, Error> {
    tri!(atom.check_offsets());
    let extents = tri!(instruction_extents(shape));
    let headline = text!["cannot repeat ", atom, " over ", shape];
    let mut whole = TupleBuilder::new();
    each!(i in 1, shape.rank() => {
        let Ok(count) = shape.mode(i).size() else { continue };
        let extent = if i < 3 { count * extents[i - 1] } else { count };
        let step = if i <= atom.rank() { atom.mode(i - 1).size() } else { 1 };
        if i < 3 && extent % step != 0 {
            let (axis, relation) = (["MN", "K"][i - 1], if extent < step { "fewer than" } else { "no multiple of" });
            let cause = text!["the tile has ", extent, " elements along ", axis, ", ", relation, " the atom's ", step];
            return Err(Error::new(ErrorKind::Extent, &headline, &cause).with_help(&text![
                "use a narrower atom, as `sm100_smem_selector` picks one, or an extent of ", (extent - extent % step).saturating_add(step)
            ]));
        }
        whole.push_int(extent);
    });
    match divided(atom, whole, order, extents) {
        Ok(layout) => Ok(layout),
        Err(cause) => Err(Error::algebra(&headline, cause)),
    }
}

const fn divided(
    atom: &DynLayout,
    whole: TupleBuilder,
    order: Option<&IntTuple>,
    extents: [i64; 2],
) -> Result<DynLayout, Cause> {
    let whole = tri!(tile_to_shape(atom, &tri!(whole.finish()), order));
    tile(
        &whole,
        &tri!(Tiler::shape(&super::literal::couple(extents))),
        Tiling::Divide,
        Grouping::Tiled,
    )
}

impl DynMmaAtom {
    /// Refuses a partitioned `shape` whose first mode is not what one CTA has of `operand`.
    pub(super) const fn check_partitioned(
        &self,
        operand: Operand,
        shape: &IntTuple,
    ) -> Result<[i64; 2], Error> {
        let ([rows, columns], [all_rows, own_columns]) =
            (tri!(instruction_extents(shape)), self.extents(operand));
        let own_rows = all_rows / self.ctas();
        if rows == own_rows && columns == own_columns {
            return Ok([rows, columns]);
        }
        let cause = match self.ctas() == 2 && rows != own_rows {
            true => text![
                "each of two CTAs holds ",
                own_rows,
                " of ",
                operand.name(),
                "'s ",
                all_rows,
                " rows, and this has ",
                rows
            ],
            false => text![
                "one instruction has (",
                own_rows,
                ",",
                own_columns,
                "), and this has (",
                rows,
                ",",
                columns,
                ")"
            ],
        };
        Err(Error::new(
            ErrorKind::Extent,
            &text![shape, " is not ", operand.name(), " of ", &self.name],
            &cause,
        )
        .with_help(&text![
            "begin it with (",
            own_rows,
            ",",
            own_columns,
            "), as `partition_shape_",
            operand.name(),
            "` does"
        ]))
    }

    /// The descriptors of the partitioned shared-memory `tile` of A or B. It is CuTe's
    /// `make_fragment_A` and `_B`. The offsets of a sparse A count logical elements.
    pub const fn descriptors(
        &self,
        operand: Operand,
        tile: &DynLayout,
    ) -> Result<DescriptorTensor, Error> {
        tri!(tile.check_offsets());
        let headline = text![&self.name, " cannot read ", operand.name(), " from ", tile];
        let (Some(generation), super::Place::Shared) =
            (self.form.generation(), self.place(operand))
        else {
            return Err(Error::new(
                ErrorKind::Tiling,
                &headline,
                &text!["it takes no descriptor for that operand"],
            ));
        };
        let ([_, depth], element) = (
            tri!(self.check_partitioned(operand, tile.shape())),
            self.elements[operand as usize],
        );
        let logical = if self.form.is_sparse && matches!(operand, Operand::A) {
            2
        } else {
            1
        };
        let stored = match crate::algebra::recast::upcast(tile, logical) {
            Ok(stored) if stored.mode(0).mode(1).size() * logical == depth => stored,
            _ => {
                let cause = text![
                    "a sparse A has two logical elements along K for each that is stored, at adjacent offsets"
                ];
                return Err(Error::new(ErrorKind::Stride, &headline, &cause)
                    .with_help(&text!["take its atom from `sm100_smem_selector_sparse` or `ss_smem_selector_sparse`"]));
            }
        };
        let major = match self.form.majors {
            Some(majors) => Some(majors[operand as usize]),
            None => None,
        };
        match DescriptorTensor::new(
            generation,
            &stored,
            element,
            major,
            depth / logical * element.storage_bits() / 8,
        ) {
            Ok(descriptors) => Ok(descriptors),
            Err(error) => Err(error.within(&headline)),
        }
    }

    /// The same instruction for the majors of the partitioned tiles `a` and `b`, which it must be able to read.
    pub const fn reading(&self, a: &DynLayout, b: &DynLayout) -> Result<Self, Error> {
        let a_major = match self.place(Operand::A) {
            super::Place::Shared => tri!(self.descriptors(Operand::A, a)).major(),
            _ => crate::hardware::Major::K,
        };
        self.with_majors([a_major, tri!(self.descriptors(Operand::B, b)).major()])
    }
}
