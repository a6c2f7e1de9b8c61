//! The checks that the macros of `hardware` and `tiling` run in a const.

use cute_types_core::tiling::{self, BlockTile, DynCopyAtom};
use cute_types_core::{internal::Value, tri};

use crate::engine::algebra::op;
use crate::engine::bridge::call::Output;
use crate::hardware::{BufferSize, IsMajor, Major};
use crate::reflection::{integers, pattern};
use crate::tiling::{CopyAtom, IsTiledCopy, IsTiledMma, MmaAtom, Role};
use crate::{Element, Error, Operand};

pub const fn major<M: IsMajor>() -> Major {
    M::VALUE
}

/// The alignment of a buffer. The const for its size reports any refusal.
pub const fn alignment<Tile: Operand, E: Element>() -> usize {
    match Tile::REFLECTION {
        Ok(Value::Layout(tile)) => match BufferSize::of(&tile, E::TYPE) {
            Ok(size) => size.alignment(),
            Err(_) => 128,
        },
        _ => 128,
    }
}

pub const fn mma_atom<Atom: MmaAtom>() -> Result<(), Error> {
    tri!(Atom::ATOM).validate()
}

pub const fn copy_atom<Atom: CopyAtom>() -> Result<(), Error> {
    Atom::ATOM.validate()
}

/// One warp for each warp tile, column-major.
pub type Warps<Tile, WarpTile> = Output<op::MakeLayout, Output<op::CeilDiv, Tile, WarpTile>>;

pub const fn warps<Atom: MmaAtom, Tile: Operand, WarpTile: Operand>() -> Result<(), Error> {
    let atom = tri!(Atom::ATOM);
    let tile = tri!(BlockTile::new(&atom, tri!(integers::<Tile>()), [None; 2]));
    tri!(tile.warps_of(tri!(integers::<WarpTile>())));
    Ok(())
}

pub const fn tiled_mma<Mma: IsTiledMma>() -> Result<(), Error> {
    tri!(Mma::MMA);
    Ok(())
}

pub const fn tiled_copy<Copy: IsTiledCopy>() -> Result<(), Error> {
    tri!(Copy::COPY);
    Ok(())
}

pub const fn tile_fits<Mma: IsTiledMma, Tile: Operand>(
    loads: [Option<&DynCopyAtom>; 2],
) -> Result<(), Error> {
    let mma = tri!(Mma::MMA);
    tri!(BlockTile::new(mma.atom(), tri!(integers::<Tile>()), loads)).check(&mma)
}

pub const fn partitions<Mma: IsTiledMma, R: Role, Tile: Operand>() -> Result<(), Error> {
    tri!(Mma::MMA).check_operand(R::VALUE, &pattern::<Tile>())
}

pub const fn copies<Copy: IsTiledCopy, Source: Operand, Destination: Operand>() -> Result<(), Error>
{
    tri!(Copy::COPY).check(&pattern::<Source>(), &pattern::<Destination>())
}

pub const fn shared_fragment<Mma, R, Tile, OtherMma, OtherR, OtherTile>() -> Result<(), Error>
where
    Mma: IsTiledMma,
    R: Role,
    Tile: Operand,
    OtherMma: IsTiledMma,
    OtherR: Role,
    OtherTile: Operand,
{
    let (mma, other_mma) = (tri!(Mma::MMA), tri!(OtherMma::MMA));
    let role = tiling::Role {
        mma: &mma,
        operand: R::VALUE,
        tile: tri!(integers::<Tile>()),
    };
    role.check_shared_with(&tiling::Role {
        mma: &other_mma,
        operand: OtherR::VALUE,
        tile: tri!(integers::<OtherTile>()),
    })
}
