//! Which CTAs of a cluster receive a TMA load.

use super::wording::refuse;
use crate::{Cause, DynLayout, Error, ErrorKind, IntTuple};

/// The most CTAs of a cluster, and the bits of a multicast mask.
pub(super) const MAX_CTAS: i64 = 16;

/// CuTe's `create_tma_multicast_mask`: a bit for each CTA of `cluster` that differs from the one `at`
/// only along `modes`, or along a `_` of `at`. The cluster maps coordinates to ranks of CTAs.
///
/// ```
/// # use cute_types_core::hardware::multicast_mask;
/// let cluster = "(2,4):(1,2)".parse()?;
/// assert_eq!(multicast_mask(&cluster, &"(1,2)".parse()?, &[1])?, 0b1010_1010);
/// # Ok::<(), cute_types_core::Error>(())
/// ```
pub const fn multicast_mask(
    cluster: &DynLayout,
    at: &IntTuple,
    modes: &[i64],
) -> Result<u16, Error> {
    match try_mask(cluster, at, modes) {
        Ok(mask) => Ok(mask),
        Err(flaw) => Err(flaw.within(&text![
            "the CTA at ",
            at,
            " of the cluster ",
            cluster,
            " has no multicast mask"
        ])),
    }
}

const fn try_mask(cluster: &DynLayout, at: &IntTuple, modes: &[i64]) -> Result<u16, Error> {
    if cluster.size() > MAX_CTAS {
        refuse!(
            Range,
            cluster.size(),
            " CTAs do not fit a mask of ",
            MAX_CTAS,
            " bits"
        );
    }
    if cluster.swizzle.is_some() || !tri!(cluster.is_bijective()) {
        refuse!(
            Stride,
            "a cluster gives its CTAs the ranks 0 to ",
            cluster.size() - 1,
            ", each once"
        );
    }
    if at.has_basis() || at.rank() != cluster.rank() {
        refuse!(
            Profile,
            "the coordinate must have an entry for each of the ",
            cluster.rank(),
            " modes"
        );
    }
    let mut shared = 0_u32;
    each!(i in 0, modes.len() => {
        if modes[i] < 0 || modes[i] >= cluster.rank() as i64 {
            refuse!(Range, "there is no mode ", modes[i], ": the modes count from 0 to ", cluster.rank() - 1);
        }
        shared |= 1 << modes[i];
    });
    // Sets of offsets as bits. Adding a mode's offsets to such a set is a union of its shifts.
    let mut mask = 1_u16;
    each!(i in 0, cluster.rank() => {
        let (mode, entry) = (cluster.mode(i), at.mode(i));
        let whole = shared >> i & 1 == 1 || !entry.is_tuple() && entry.is_free(0);
        let own = match mode.crd2idx(&entry) {
            Ok(own) => own,
            Err(_) if whole && entry.is_free(0) => 0,
            Err(error) => match error.kind() {
                ErrorKind::Algebra(Cause::OutOfRange { index, extent }) => {
                    refuse!(Range, "the coordinate ", index, " is outside the cluster's extent of ", extent)
                }
                _ => return Err(error),
            },
        };
        let before = mask;
        mask = before << own;
        each!(index in 0, if whole { mode.size() } else { 0 } => { mask |= before << mode.strided_offset(index); });
    });
    Ok(mask)
}
