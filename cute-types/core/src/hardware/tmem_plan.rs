//! Where a kernel's tiles lie in its allocation of tensor memory.

use super::tensor_memory::{COLUMNS, Footprint, LANES, tmem_alloc_columns};
use super::{ElementType, TmemAddress};
use crate::{DynLayout, Error, ErrorKind};

/// The most tiles of one plan.
const MAX_TILES: usize = 16;

/// Scale factors and metadata arrive four columns at a time, and begin on a multiple of that.
const ALIGNMENT: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
struct Placement {
    address: TmemAddress,
    lanes: u128,
    /// One past its last column.
    end: u32,
}

/// The places of a kernel's accumulators, operands and scales, and the columns to allocate for them.
///
/// Build it in a `const`, where a tile that does not fit is a compile error.
///
/// ```
/// use cute_types_core::DynLayout;
/// use cute_types_core::hardware::{ElementType, TmemPlan};
///
/// let accumulator = DynLayout::flat(&[128, 192], &[65536, 1])?;
/// let a = DynLayout::flat(&[128, 64], &[131072, 1])?;
/// let plan = TmemPlan::new().place(&accumulator, ElementType::F32).place(&a, ElementType::F16);
/// assert_eq!((plan.address(1).column(), plan.columns(), plan.allocation()), (192, 224, 256));
/// # Ok::<(), cute_types_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct TmemPlan {
    tiles: [Placement; MAX_TILES],
    len: usize,
    columns: u32,
    /// The allocation, if it was stated.
    fixed: Option<u32>,
}

#[track_caller]
const fn accept(plan: Result<TmemPlan, Error>) -> TmemPlan {
    match plan {
        Ok(plan) => plan,
        Err(error) => panic!("{}", error.message()),
    }
}

impl TmemPlan {
    /// A plan with no tile, which allocates as little as its tiles need.
    pub const fn new() -> Self {
        let unused = Placement {
            address: TmemAddress::from_bits(0),
            lanes: 0,
            end: 0,
        };
        Self {
            tiles: [unused; MAX_TILES],
            len: 0,
            columns: 0,
            fixed: None,
        }
    }

    /// With a further tile in the next free columns, from a multiple of 4.
    ///
    /// # Panics
    /// Where [`try_place`](Self::try_place) refuses.
    #[must_use]
    #[track_caller]
    pub const fn place(self, tile: &DynLayout, element: ElementType) -> Self {
        accept(self.try_place(None, tile, element))
    }

    /// With a further tile that begins at this lane and column.
    ///
    /// # Panics
    /// If there is no such cell, or where [`try_place`](Self::try_place) refuses.
    #[must_use]
    #[track_caller]
    pub const fn place_at(
        self,
        lane: u32,
        column: u32,
        tile: &DynLayout,
        element: ElementType,
    ) -> Self {
        accept(match TmemAddress::new(lane as i64, column as i64) {
            Ok(address) => self.try_place(Some(address), tile, element),
            Err(error) => Err(error),
        })
    }

    /// With an allocation of exactly so many columns.
    ///
    /// # Panics
    /// Where [`try_allocate`](Self::try_allocate) refuses.
    #[must_use]
    #[track_caller]
    pub const fn allocate(self, columns: u32) -> Self {
        accept(self.try_allocate(columns))
    }

    /// With a further tile at `address`, or else in the next free columns. Refuses one that would pass
    /// the last lane or column, or share both lanes and columns with another.
    pub const fn try_place(
        mut self,
        address: Option<TmemAddress>,
        tile: &DynLayout,
        element: ElementType,
    ) -> Result<Self, Error> {
        let Footprint { lanes, columns } = tri!(Footprint::of(tile, element));
        let free = self.columns.next_multiple_of(ALIGNMENT);
        let address = match address {
            Some(address) => address,
            None => TmemAddress::from_bits(free),
        };
        let (lane, first) = (address.lane() as i64, address.column() as i64);
        let (end, last_lane) = (first + columns, lane + lanes.ilog2() as i64);
        let headline = text![
            "cannot place tile ",
            self.len,
            ", ",
            tile,
            " of ",
            element,
            ", at lane ",
            lane,
            ", column ",
            first
        ];
        let (cause, help) = if self.len == MAX_TILES {
            (
                text!["a plan has at most ", MAX_TILES, " tiles"],
                text!["make its stages a mode of one tile"],
            )
        } else if last_lane >= LANES {
            (
                text!["it would reach lane ", last_lane, ", and there are ", LANES],
                text!["begin it at lane 0"],
            )
        } else if end > COLUMNS {
            (
                text![
                    "its ",
                    columns,
                    " columns would bring the total to ",
                    end,
                    ", and tensor memory has ",
                    COLUMNS
                ],
                text![
                    "give up ",
                    end - COLUMNS,
                    " of them: use fewer stages or a smaller N"
                ],
            )
        } else if let Some(index) = self.overlapped(lanes << lane, first as u32, end as u32) {
            let other = self.tiles[index];
            (
                text![
                    "its columns ",
                    first,
                    " to ",
                    end - 1,
                    " overlap tile ",
                    index,
                    ", which has columns ",
                    other.address.column() as i64,
                    " to ",
                    other.end as i64 - 1,
                    " of the same lanes"
                ],
                text!["the first free column is ", free as i64],
            )
        } else {
            self.tiles[self.len] = Placement {
                address,
                lanes: lanes << lane,
                end: end as u32,
            };
            self.len += 1;
            self.columns = crate::arithmetic::max(self.columns as i64, end) as u32;
            return match self.fixed {
                Some(allocation) => self.try_allocate(allocation),
                None => Ok(self),
            };
        };
        Err(Error::new(ErrorKind::Range, &headline, &cause).with_help(&help))
    }

    const fn overlapped(&self, lanes: u128, first: u32, end: u32) -> Option<usize> {
        each!(i in 0, self.len => {
            let tile = &self.tiles[i];
            if tile.lanes & lanes != 0 && first < tile.end && tile.address.column() < end {
                return Some(i);
            }
        });
        None
    }

    /// With an allocation of exactly so many columns. Refuses a count that is no power of two from 32
    /// to 512, or that is too few for the tiles.
    pub const fn try_allocate(mut self, columns: u32) -> Result<Self, Error> {
        let asked = columns as i64;
        let enough = enough_for(crate::arithmetic::max(asked, self.columns as i64));
        if enough as i64 == asked {
            self.fixed = Some(columns);
            return Ok(self);
        }
        let cause = match columns < self.columns {
            true => text!["the tiles take ", self.columns as i64],
            false => text!["tcgen05.alloc takes a power of two from 32 to ", COLUMNS],
        };
        Err(Error::new(
            ErrorKind::Range,
            &text!["cannot allocate ", asked, " columns of tensor memory"],
            &cause,
        )
        .with_fix(&text!["allocate"], &text![enough as i64]))
    }

    /// Where a tile begins, counted from the allocation's base. Tiles count from 0 in the order in
    /// which they were placed.
    ///
    /// # Panics
    /// If there is no such tile.
    #[inline(always)]
    #[track_caller]
    pub const fn address(&self, tile: usize) -> TmemAddress {
        assert!(tile < self.len, "the plan has no such tile");
        self.tiles[tile].address
    }

    /// The columns up to the end of the last tile.
    #[inline(always)]
    pub const fn columns(&self) -> u32 {
        self.columns
    }

    /// The count for `tcgen05.alloc` and `tcgen05.dealloc`. Read it in a `const`.
    pub const fn allocation(&self) -> u32 {
        match self.fixed {
            Some(columns) => columns,
            None => enough_for(self.columns as i64),
        }
    }
}

/// The least allocation that holds `columns`, or else the greatest.
const fn enough_for(columns: i64) -> u32 {
    match tmem_alloc_columns(&[crate::arithmetic::max(columns, 1)]) {
        Ok(allocation) => allocation as u32,
        Err(_) => COLUMNS as u32,
    }
}

impl Default for TmemPlan {
    fn default() -> Self {
        Self::new()
    }
}
