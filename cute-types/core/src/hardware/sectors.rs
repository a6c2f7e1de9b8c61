//! The 32-byte sectors that an access to global memory touches.

use super::ElementType;
use super::access::{Access, WARP};
use super::wording::counted;
use crate::arithmetic::ceil_div;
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
        let access = match Access::new(access, element) {
            Ok(access) => access,
            Err(flaw) => return Err(flaw.within(&text!["cannot count the sectors of ", access])),
        };
        let (mut worst, vector_bytes) = (
            Self {
                touched: 0,
                bytes: 0,
                warp: 0,
                instruction: 0,
            },
            access.vector_bytes(),
        );
        each!(index in 0, access.warp_count() => {
            let warp = access.warp(index);
            each!(instruction in 0, access.instruction_count => {
                let addresses = sorted(access.addresses(&warp, instruction), warp.lanes);
                let mut count = Self { touched: 1, bytes: vector_bytes, warp: index, instruction };
                each!(i in 1, warp.lanes => {
                    count.touched += (sector(addresses[i]) != sector(addresses[i - 1])) as i64;
                    count.bytes += (addresses[i] != addresses[i - 1]) as i64 * vector_bytes;
                });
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

const fn sector(address: i64) -> i64 {
    address.div_euclid(SECTOR_BYTES)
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
    let pattern = tri!(Access::new(access, element));
    let (warp, vector_bytes) = (pattern.warp(worst.warp), pattern.vector_bytes());
    let addresses = pattern.addresses(&warp, worst.instruction);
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
        && (addresses[lane] == addresses[lane - 1] + vector_bytes
            || addresses[lane] == addresses[lane - 1])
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
            &counted(vector_bytes, "byte"),
            " each, at bytes ",
            addresses[lane - 1],
            " and ",
            addresses[lane]
        );
    } else {
        put!(
            &mut cause,
            ": lane 0 starts inside a sector, at byte ",
            addresses[0]
        );
    }
    Err(Error::new(
        ErrorKind::Stride,
        &text![access, " of ", element, " is not coalesced"],
        &cause,
    )
    .with_help(&text![
        "let each ",
        SECTOR_BYTES / vector_bytes,
        " neighbouring lanes fill one aligned sector: a lane stride of ",
        pattern.width,
        ", and other strides that are multiples of ",
        element.count_in(SECTOR_BYTES)
    ]))
}
