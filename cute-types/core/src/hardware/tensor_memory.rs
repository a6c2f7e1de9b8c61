//! Blackwell's tensor memory: its addresses, and the cells that a layout takes.

use core::fmt;

use super::ElementType;
use super::wording::{flaw, refuse};
use crate::arithmetic::{ceil_div, max};
use crate::{DynLayout, Error, ErrorKind};

/// The lanes of one CTA.
pub(crate) const LANES: i64 = 128;

/// The lanes that one warp can load and store.
pub(crate) const WARP_LANES: i64 = 32;

/// The columns of one CTA, each of 32 bits.
pub(crate) const COLUMNS: i64 = 512;

/// What an address gains from one lane to the next.
pub(crate) const LANE_STEP: i64 = 1 << 16;

/// The same in bits.
pub(crate) const LANE_BITS: i64 = 32 * LANE_STEP;

const LEAST_ALLOCATION: i64 = 32;

impl ElementType {
    /// The stride from one lane of tensor memory to the next.
    pub(crate) const fn lane_stride(self) -> i64 {
        LANE_BITS / self.storage_bits()
    }
}

/// A 32-bit cell of tensor memory, as `tcgen05` instructions name it: `lane·65536 + column`.
///
/// ```
/// use cute_types_core::hardware::{ElementType, TmemAddress};
///
/// let address = TmemAddress::of(5 * 131072 + 12, ElementType::F16)?;
/// assert_eq!((address.lane(), address.column(), address.bits()), (5, 6, 0x0005_0006));
/// # Ok::<(), cute_types_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
#[repr(transparent)]
pub struct TmemAddress(u32);

impl TmemAddress {
    /// One of the 128 lanes and 512 columns.
    pub const fn new(lane: i64, column: i64) -> Result<Self, Error> {
        let cause = if lane < 0 || lane >= LANES {
            text![
                "lane ",
                lane,
                " is beyond the ",
                LANES,
                " lanes, which are 0 to ",
                LANES - 1
            ]
        } else if column < 0 || column >= COLUMNS {
            text![
                "column ",
                column,
                " is beyond the ",
                COLUMNS,
                " columns, which are 0 to ",
                COLUMNS - 1
            ]
        } else {
            return Ok(Self((lane * LANE_STEP + column) as u32));
        };
        Err(flaw(ErrorKind::Range, &cause).within(&text![
            "tensor memory has no lane ",
            lane,
            ", column ",
            column
        ]))
    }

    /// The cell that holds the `element` at an `offset` of a layout. It is CuTe's `tmem_ptr`, without
    /// the element's place in the cell, which a scale id or a sparsity selector states.
    pub const fn of(offset: i64, element: ElementType) -> Result<Self, Error> {
        let lane = element.lane_stride();
        Self::new(
            offset.div_euclid(lane),
            offset.rem_euclid(lane) * LANE_STEP / lane,
        )
    }

    /// Any 32 bits, such as what `tcgen05.alloc` wrote.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The operand of an instruction.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The upper 16 bits.
    #[inline(always)]
    pub const fn lane(self) -> u32 {
        self.0 / LANE_STEP as u32
    }

    /// The lower 16 bits.
    #[inline(always)]
    pub const fn column(self) -> u32 {
        self.0 % LANE_STEP as u32
    }

    /// The same cell in an allocation that begins at `base`. Nothing is checked.
    #[inline(always)]
    #[must_use]
    pub const fn add_address(self, base: Self) -> Self {
        Self(self.0.wrapping_add(base.0))
    }

    /// Refuses unless `warp` of a block may load and store this cell.
    pub const fn check_warp(self, warp: u32) -> Result<(), Error> {
        let (lane, warp) = (self.lane() as i64, warp as i64);
        tri!(Self::new(lane, self.column() as i64));
        let first = warp * WARP_LANES % LANES;
        if lane / WARP_LANES == first / WARP_LANES {
            return Ok(());
        }
        Err(Error::new(
            ErrorKind::Range,
            &text![
                "warp ",
                warp,
                " cannot reach lane ",
                lane,
                " of tensor memory"
            ],
            &text![
                "it loads and stores only lanes ",
                first,
                " to ",
                first + WARP_LANES - 1
            ],
        )
        .with_help(&text![
            "use a warp whose number is ",
            lane / WARP_LANES,
            " modulo 4, or lane ",
            first + lane % WARP_LANES
        ]))
    }
}

impl fmt::Display for TmemAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "lane {}, column {}", self.lane(), self.column())
    }
}

impl fmt::Debug for TmemAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl From<TmemAddress> for u32 {
    #[inline(always)]
    fn from(address: TmemAddress) -> Self {
        address.0
    }
}

/// The part of tensor memory that a layout spans.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Footprint {
    /// A bit for each lane that holds an element.
    pub lanes: u128,
    /// From column 0 to the last that does. It is CuTe's `find_tmem_tensor_col_offset`.
    pub columns: i64,
}

impl Footprint {
    /// Refuses a `layout` of `element`s that does not lie in tensor memory.
    pub const fn of(layout: &DynLayout, element: ElementType) -> Result<Self, Error> {
        tri!(layout.check_offsets());
        match Self::measure(layout, element.lane_stride()) {
            Ok(footprint) => Ok(footprint),
            Err(flaw) => Err(flaw.within(&text![
                layout,
                " of ",
                element,
                " does not fit in tensor memory"
            ])),
        }
    }

    pub(crate) const fn measure(layout: &DynLayout, lane_stride: i64) -> Result<Self, Error> {
        if layout.swizzle().is_some() {
            refuse!(Swizzle, "tensor memory has no swizzle");
        }
        let (mut lanes, mut last_lane, mut within) = (1_u128, 0, 0);
        each!(i in 0, layout.shape().leaf_count() => {
            let (steps, stride) = (layout.shape().leaf(i) - 1, layout.stride().leaf(i));
            if steps > 0 && stride < 0 {
                refuse!(Stride, "the stride ", stride, " leads out of it");
            }
            let down = stride / lane_stride;
            (last_lane, within) = (last_lane + steps * down, within + steps * (stride % lane_stride));
            if last_lane >= LANES {
                return Err(flaw(ErrorKind::Range, &text!["it reaches lane ", last_lane, ", and there are ", LANES])
                    .with_help(&text!["from one lane to the next is a stride of ", lane_stride]));
            }
            each!(_step in 0, if down > 0 { steps } else { 0 } => { lanes |= lanes << down; });
        });
        let columns = ceil_div((within + 1).saturating_mul(LANE_STEP), lane_stride);
        tri!(check_columns(columns));
        Ok(Self { lanes, columns })
    }
}

pub(crate) const fn check_columns(columns: i64) -> Result<(), Error> {
    if columns > COLUMNS {
        refuse!(
            Range,
            "it takes ",
            columns,
            " columns, and tensor memory has ",
            COLUMNS
        );
    }
    Ok(())
}

/// What to ask `tcgen05.alloc` for, to hold all of `counts`: a power of two from 32 to 512.
pub const fn tmem_alloc_columns(counts: &[i64]) -> Result<i64, Error> {
    let (mut sum, mut least) = (0_i64, 0);
    each!(i in 0, counts.len() => {
        sum = sum.saturating_add(counts[i]);
        least = crate::arithmetic::min(least, counts[i]);
    });
    let flaw = match check_columns(sum) {
        _ if least < 0 || sum < 1 => flaw(
            ErrorKind::Range,
            &text!["no count may be negative, and their sum is at least 1"],
        ),
        Ok(()) => return Ok((max(sum, LEAST_ALLOCATION) as u64).next_power_of_two() as i64),
        Err(flaw) => flaw.with_help(&text![
            "give up ",
            sum - COLUMNS,
            " of them: use fewer stages or a smaller N"
        ]),
    };
    Err(flaw.within(&text!["cannot allocate ", sum, " columns of tensor memory"]))
}
