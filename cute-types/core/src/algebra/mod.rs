//! The operations. Each returns a bare [`Cause`], so that trying one is cheap; `advice` turns a
//! cause into a message.

pub(crate) mod basis;
pub(crate) mod coalesce;
pub(crate) mod common;
pub(crate) mod complement;
pub(crate) mod compose;
pub(crate) mod construct;
pub(crate) mod coordinate;
pub(crate) mod image;
pub(crate) mod inverse;
pub(crate) mod like;
pub(crate) mod parts;
pub(crate) mod recast;
pub(crate) mod shape;
pub(crate) mod structure;
pub(crate) mod swizzled;
pub(crate) mod tile;

use crate::{Cause, DynLayout};

/// The most steps of an exact search over interleaved modes. It keeps const evaluation below the
/// compiler's own limit.
pub(crate) const SEARCH_LIMIT: usize = 50_000;

const _: () = assert!(
    SEARCH_LIMIT == 50_000 && crate::MAX_LEAVES == 32 && crate::MAX_DEPTH == 8,
    "the sentences in cause.rs give these limits"
);

/// Refuses `modes` entries for a layout of lower `rank`.
pub(crate) const fn fits(modes: usize, rank: usize) -> Result<(), Cause> {
    if modes > rank {
        return Err(Cause::TooManyModes {
            modes: modes as i64,
            rank: rank as i64,
        });
    }
    Ok(())
}

pub(crate) const fn plain(layout: &DynLayout) -> Result<(), Cause> {
    match layout.swizzle {
        Some(_) => Err(Cause::Swizzled),
        None => Ok(()),
    }
}
