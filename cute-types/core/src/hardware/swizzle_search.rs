//! The swizzle that removes bank conflicts.

use super::access::Access;
use super::banks::{BANK_BYTES, BANKS};
use super::wording::{counted, refuse};
use super::{BankConflicts, ElementType, SwizzleMode};
use crate::arithmetic::max;
use crate::{DynLayout, DynSwizzle, Error, ErrorKind, Tiler};

/// The search tries swizzles that read offset bits below this one.
const SEARCH_BITS: i64 = 20;

/// The most accesses that one swizzle is sought for.
const MAX_ACCESSES: usize = 8;

/// Refuses an `access` with a bank conflict, naming the lanes and a swizzle that removes it.
pub const fn check_conflict_free(access: &DynLayout, element: ElementType) -> Result<(), Error> {
    let worst = tri!(BankConflicts::of(access, element));
    if worst.ways() == 1 {
        return Ok(());
    }
    let mut error = Error::new(
        ErrorKind::Stride,
        &text![
            access,
            " of ",
            element,
            " has ",
            worst.ways() as i64,
            "-way bank conflicts"
        ],
        &worst.describe(&tri!(Access::new(access, element))),
    );
    if let Some(on_bytes) = SwizzleMode::read_on_bytes(access, element) {
        error = error.with_help(&text![
            "here the swizzle acts on ",
            element,
            " offsets; if it was meant on bytes, the access is ",
            &on_bytes,
            ", which is ",
            tri!(BankConflicts::of(&on_bytes, element)).ways() as i64,
            "-way"
        ]);
    }
    Err(match find_swizzle(access, element, &[]) {
        Ok(fixed) => error.with_fix(
            &text!["give the tile this swizzle, under which the access has none"],
            &text![&fixed],
        ),
        Err(_) => error.with_help(&text![
            "no swizzle removes them; pad the stride between those lanes"
        ]),
    })
}

/// `tile` under the swizzle of fewest bits with which no access has a bank conflict, and which
/// splits none of their vectors. Any swizzle that `tile` had is replaced.
///
/// Each of `accesses` maps `(thread,values...)` to indices of `tile`, as the right side of a
/// composition does. If there are none, `tile` is itself the access.
pub const fn find_swizzle(
    tile: &DynLayout,
    element: ElementType,
    accesses: &[DynLayout],
) -> Result<DynLayout, Error> {
    tri!(tile.check_offsets());
    match search(&tile.unswizzled(), tile.offset(), element, accesses) {
        Ok(swizzle) => tile.unswizzled().swizzled(swizzle, tile.offset()),
        Err(flaw) => Err(flaw.within(&text!["cannot find a swizzle for ", tile, " of ", element])),
    }
}

const fn search(
    tile: &DynLayout,
    offset: i64,
    element: ElementType,
    accesses: &[DynLayout],
) -> Result<DynSwizzle, Error> {
    if accesses.len() > MAX_ACCESSES {
        refuse!(
            Range,
            accesses.len(),
            " accesses pass the limit of ",
            MAX_ACCESSES
        );
    }
    let (mut patterns, mut widest) = ([None; MAX_ACCESSES], 1);
    each!(i in 0, max(accesses.len() as i64, 1) as usize => {
        let layout = if accesses.is_empty() {
            *tile
        } else {
            match Tiler::layout(&accesses[i]) {
                Ok(tiler) => tri!(tile.composition(&tiler)),
                Err(cause) => refuse!(Swizzle, &accesses[i], " must give indices of the tile: ", cause),
            }
        };
        let pattern = tri!(Access::new(&layout.with_swizzle_unchecked(None, offset), element));
        widest = max(widest, pattern.width);
        patterns[i] = Some(pattern);
    });

    // Only the bits between a vector or word and one pass over the banks choose the bank.
    let lowest = max(widest, BANK_BYTES * 8 / element.storage_bits()).trailing_zeros() as i64;
    let highest = element.count_in(BANKS * BANK_BYTES).trailing_zeros() as i64;
    each!(bits in 0, highest - lowest + 1 => {
        each!(base in lowest, if bits == 0 { lowest + 1 } else { highest - bits + 1 } => {
            each!(shift in bits, if bits == 0 { 1 } else { SEARCH_BITS - base - bits + 1 } => {
                if let Ok(swizzle) = DynSwizzle::new(bits, base, shift) {
                    if serves_all(&mut patterns, swizzle) {
                        return Ok(swizzle);
                    }
                }
            });
        });
    });
    refuse!(
        Swizzle,
        "every Sw<B,M,S> that keeps vectors of ",
        &counted(widest, "element"),
        " whole leaves a conflict; pad a stride instead"
    )
}

const fn serves_all(patterns: &mut [Option<Access>], swizzle: DynSwizzle) -> bool {
    each!(i in 0, patterns.len() => {
        if let Some(pattern) = &mut patterns[i] {
            pattern.swizzle = Some(swizzle);
            if BankConflicts::worst(pattern, 2).ways() > 1 {
                return false;
            }
        }
    });
    true
}
