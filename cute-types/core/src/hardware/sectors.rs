//! The 32-byte sectors that an access to global memory touches.

use super::ElementType;
use super::access::{Access, WARP};
use super::wording::counted;
use crate::arithmetic::{ceil_div, gcd, max};
use crate::{DynLayout, Error, ErrorKind};

const SECTOR_BYTES: i64 = 32;

/// The sectors of the warp instruction that wastes most of them, for a base that is a multiple of
/// 32 bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Sectors {
    touched: i64,
    bytes: i64,
    warp: i64,
    instruction: i64,
}

impl Sectors {
    /// Analyses `access`, which maps `(thread,values...)` to offsets of `element`s. A thread moves
    /// its values as the widest aligned vectors that they form.
    pub const fn of(access: &DynLayout, element: ElementType) -> Result<Self, Error> {
        let access = match packed(access, element) {
            Ok(access) => access,
            Err(flaw) => return Err(flaw.within(&text!["cannot count the sectors of ", access])),
        };
        let mut worst = Self {
            touched: 0,
            bytes: 0,
            warp: 0,
            instruction: 0,
        };
        each!(index in 0, access.warp_count() => {
            let warp = access.warp(index);
            each!(instruction in 0, access.instruction_count => {
                let offsets = sorted(access.offsets(&warp, instruction), warp.lanes);
                let offsets = offsets.split_at(warp.lanes).0;
                let (touched, bytes) = (covered(&access, offsets, SECTOR_BYTES), covered(&access, offsets, 1));
                let count = Self { touched, bytes, warp: index, instruction };
                if count.wasted() > worst.wasted() || (count.wasted() == worst.wasted() && count.touched > worst.touched) {
                    worst = count;
                }
            });
        });
        Ok(worst)
    }

    /// How many sectors the instruction touches.
    pub const fn touched(&self) -> u32 {
        self.touched as u32
    }

    /// The fewest that could hold its bytes.
    pub const fn needed(&self) -> u32 {
        ceil_div(self.bytes, SECTOR_BYTES) as u32
    }

    const fn wasted(&self) -> u32 {
        self.touched() - self.needed()
    }
}

/// Global memory has no padding, so both forms of e2m1 are one there.
const fn packed(layout: &DynLayout, element: ElementType) -> Result<Access, Error> {
    match element {
        ElementType::E2m1Unpacked => Access::new(layout, ElementType::E2m1),
        _ => Access::new(layout, element),
    }
}

/// How many aligned runs of `bytes` the vectors at ascending `offsets` touch. One of 6-bit elements
/// may straddle two.
const fn covered(access: &Access, offsets: &[i64], bytes: i64) -> i64 {
    let (bits, mut count, mut untouched) = (access.element.bits(), 0, i64::MIN);
    each!(i in 0, offsets.len() => {
        let first = (offsets[i] * bits).div_euclid(8 * bytes);
        let end = (offsets[i] * bits).saturating_add(access.width * bits - 1).div_euclid(8 * bytes) + 1;
        count += end - max(first, untouched);
        untouched = end;
    });
    count
}

const fn sorted(mut addresses: [i64; WARP], len: usize) -> [i64; WARP] {
    each!(next in 1, len => {
        let mut i = next;
        while i > 0 && addresses[i] < addresses[i - 1] {
            (addresses[i], addresses[i - 1]) = (addresses[i - 1], addresses[i]);
            i -= 1;
        }
    });
    addresses
}

/// Refuses an `access` in which a warp instruction touches more sectors than its bytes need.
pub const fn check_coalesced(access: &DynLayout, element: ElementType) -> Result<(), Error> {
    let worst = tri!(Sectors::of(access, element));
    if worst.wasted() == 0 {
        return Ok(());
    }
    let pattern = tri!(packed(access, element));
    let (warp, bits) = (pattern.warp(worst.warp), element.bits());
    let offsets = pattern.offsets(&warp, worst.instruction);
    let mut cause = text![
        "instruction ",
        worst.instruction,
        " of warp ",
        worst.warp,
        " touches ",
        worst.touched,
        " sectors of 32 bytes for ",
        worst.bytes,
        " bytes, which would fit in ",
        worst.needed() as i64
    ];
    let mut lane = 1;
    while lane < warp.lanes
        && (offsets[lane] == offsets[lane - 1] + pattern.width
            || offsets[lane] == offsets[lane - 1])
    {
        lane += 1;
    }
    if lane < warp.lanes {
        put!(
            &mut cause,
            ": lanes ",
            lane - 1,
            " and ",
            lane,
            " move ",
            &counted(ceil_div(pattern.width * bits, 8), "byte"),
            " each, at bytes ",
            (offsets[lane - 1] * bits) >> 3,
            " and ",
            (offsets[lane] * bits) >> 3
        );
    } else {
        put!(
            &mut cause,
            ": lane 0 starts inside a sector, at byte ",
            (offsets[0] * bits) >> 3
        );
    }
    // The fewest elements that end on a sector's boundary.
    let period = 8 * SECTOR_BYTES / gcd(8 * SECTOR_BYTES, bits);
    Err(Error::new(
        ErrorKind::Stride,
        &text![access, " of ", element, " is not coalesced"],
        &cause,
    )
    .with_help(&text![
        "let each ",
        period / max(pattern.width, 8 / bits),
        " neighbouring lanes fill ",
        if bits == 6 {
            "three aligned sectors"
        } else {
            "one aligned sector"
        },
        ": a lane stride of ",
        pattern.width,
        ", and other strides that are multiples of ",
        period
    ]))
}
