//! The rule for the tile that one tensor-core instruction reads from shared memory.
//!
//! One mode is contiguous for a *row*: 16 bytes along K, or the swizzle's width along MN. The other
//! mode steps through a *group* of rows, one swizzle width apart. Beyond that each mode may have
//! one more stride, and those two are the descriptor's offsets.

use super::wording::{distance, refuse};
use super::{ElementType, Major, SwizzleMode};
use crate::modes::Modes;
use crate::text::Text;
use crate::{DynLayout, Error};

/// Addresses and offsets count in units of this many bytes.
pub(super) const UNIT_BYTES: i64 = 16;

/// The bytes that a 14-bit field of units spans.
pub(super) const FIELD_BYTES: i64 = UNIT_BYTES << 14;

/// The greatest M or N of an instruction.
pub(super) const MAX_ROWS: i64 = 256;

/// [`TensorCore`](super::TensorCore), as a value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Generation {
    /// SM90.
    Gmma,
    /// SM100.
    Umma,
}

impl Generation {
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Gmma => "GMMA",
            Self::Umma => "UMMA",
        }
    }
}

/// How an instruction is asked to read a tile.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub(super) generation: Generation,
    pub(super) element: ElementType,
    pub(super) major: Major,
    /// The units that it reads along K.
    pub(super) units: i64,
}

/// What a descriptor says, with its distances in units.
#[derive(Clone, Copy)]
pub(super) struct Addressing {
    pub(super) mode: SwizzleMode,
    pub(super) start: i64,
    pub(super) leading: i64,
    pub(super) stride: i64,
}

impl Operand {
    /// For a dense instruction, which reads 32 bytes along K.
    pub(super) const fn new(generation: Generation, element: ElementType, major: Major) -> Self {
        Self {
            generation,
            element,
            major,
            units: 2,
        }
    }

    /// The elements in one unit.
    pub(super) const fn unit(self) -> i64 {
        self.element.count_in(UNIT_BYTES)
    }

    /// The K extent of one instruction.
    pub(super) const fn depth(self) -> i64 {
        self.units * self.unit()
    }

    /// What the MN extent must be a multiple of.
    pub(super) const fn granule(self) -> i64 {
        match self.major {
            Major::MN if self.unit() > 8 => self.unit(),
            _ => 8,
        }
    }

    /// The least MN extent from `rows` up that an instruction has, were there no greatest.
    pub(super) const fn next_rows(self, rows: i64) -> i64 {
        use ElementType::{B1, I8, U8};
        let step = match self.element {
            I8 | U8 | B1 if rows > 32 => 16,
            _ => self.granule(),
        };
        crate::arithmetic::ceil_div(rows, step).saturating_mul(step)
    }

    /// `UMMA K-major tile of f16`.
    pub(super) const fn phrase(self) -> Text {
        text![
            self.generation.name(),
            " ",
            self.major,
            "-major tile of ",
            self.element
        ]
    }

    /// Whether LBO steps along MN and SBO along K, rather than the reverse.
    pub(super) const fn leads_along_mn(self, mode: SwizzleMode) -> bool {
        matches!(self.major, Major::MN) && !matches!(mode, SwizzleMode::None)
    }

    /// Refuses an element type or major that the instruction lacks.
    pub(super) const fn check_element(self) -> Result<(), Error> {
        use ElementType::*;
        use Generation::{Gmma, Umma};
        let (name, element) = (self.generation.name(), self.element);
        match (self.generation, element) {
            (_, F16 | Bf16 | Tf32 | E4m3 | E5m2 | I8 | U8)
            | (Gmma, B1)
            | (Umma, E2m3 | E3m2 | E2m1 | E2m1Unpacked) => {}
            (_, F32) => refuse!(
                Element,
                name,
                " reads 32-bit floats as tf32, so name that instead of f32"
            ),
            (Gmma, _) => refuse!(
                Element,
                "GMMA reads f16, bf16, tf32, e4m3, e5m2, i8, u8 and b1, not ",
                element
            ),
            (Umma, _) => refuse!(
                Element,
                "UMMA reads f16, bf16, tf32, e4m3, e5m2, e2m3, e3m2, e2m1, i8 and u8, not ",
                element
            ),
        }
        match (self.major, self.generation, element.storage_bits()) {
            (Major::K, ..) | (_, _, 16) | (_, Umma, 8 | 32) => Ok(()),
            (_, Gmma, bits) => refuse!(
                Element,
                "wgmma takes ",
                bits,
                "-bit operands K-major only; it reads MN-major tiles only of f16 and bf16"
            ),
            (_, Umma, _) => refuse!(
                Element,
                "packed 4-bit elements cannot be MN-major; UMMA reads them K-major only, and transposes only the padded form, e2m1_unpacksmem"
            ),
        }
    }

    /// Refuses a swizzle mode that the instruction lacks for this operand.
    pub(super) const fn check_mode(self, mode: SwizzleMode) -> Result<(), Error> {
        let transposes_tf32 = matches!((self.major, self.element), (Major::MN, ElementType::Tf32));
        match (mode, self.generation, self.major) {
            (SwizzleMode::B128Base32, Generation::Gmma, _) => {
                refuse!(Swizzle, "GMMA has no 128B_BASE32B mode")
            }
            (SwizzleMode::B128Base32, _, Major::K) => {
                refuse!(Swizzle, "128B_BASE32B is not available for K-major tiles")
            }
            (SwizzleMode::B128Base32, ..) if transposes_tf32 => Ok(()),
            (SwizzleMode::B128Base32, ..) => refuse!(
                Swizzle,
                "128B_BASE32B is only for tf32, not for ",
                self.element
            ),
            _ if transposes_tf32 => refuse!(
                Swizzle,
                "MN-major tf32 needs the 128B_BASE32B swizzle, and this tile has ",
                &mode.phrase()
            ),
            _ => Ok(()),
        }
    }

    /// The checks that do not look at extents and strides.
    pub(super) const fn mode_of(self, tile: &DynLayout) -> Result<SwizzleMode, Error> {
        tri!(self.check_element());
        let mode = tri!(SwizzleMode::of(tile, self.element));
        tri!(self.check_mode(mode));
        Ok(mode)
    }

    /// The descriptor of the `(MN,K)` tile of one instruction.
    pub(super) const fn addressing(self, tile: &DynLayout) -> Result<Addressing, Error> {
        let mode = tri!(self.mode_of(tile));
        if tile.rank() != 2 {
            refuse!(
                Profile,
                "one instruction reads a tile of 2 modes, (MN,K), and this has ",
                tile.rank()
            );
        }
        let (mn, k) = (tile.mode(0), tile.mode(1));
        let (along_mn, along_k) = (Modes::coalesced(&mn), Modes::coalesced(&k));
        tri!(self.check_contiguous(&along_mn, &along_k));
        tri!(self.check_rows(mn.size()));
        if k.size() != self.depth() {
            refuse!(
                Extent,
                "the K extent is ",
                &distance(k.size(), self.element),
                ", and one dense instruction reads ",
                &distance(self.depth(), self.element)
            );
        }
        self.fields(mode, &along_mn, &along_k, tile.offset())
    }

    pub(super) const fn check_rows(self, rows: i64) -> Result<(), Error> {
        if rows > MAX_ROWS {
            refuse!(
                Extent,
                "one instruction reads at most ",
                MAX_ROWS,
                " along MN, not ",
                rows
            );
        }
        if rows % 8 != 0 {
            refuse!(Extent, "the MN extent ", rows, " is not a multiple of 8");
        }
        if rows % self.granule() != 0 {
            refuse!(
                Extent,
                "the contiguous MN extent, ",
                &distance(rows, self.element),
                ", is not a multiple of 16 bytes"
            );
        }
        if rows != self.next_rows(rows) {
            refuse!(
                Extent,
                "for integers N is 8, 16, 24 or a multiple of 16, not ",
                rows
            );
        }
        Ok(())
    }

    pub(super) const fn check_contiguous(self, mn: &Modes, k: &Modes) -> Result<(), Error> {
        let (contiguous, other, other_major) = match self.major {
            Major::K => (k, mn, Major::MN),
            Major::MN => (mn, k, Major::K),
        };
        if contiguous.len == 0 || contiguous.at[0].stride == 1 {
            return Ok(());
        }
        let mut cause = text![
            "elements along ",
            self.major,
            " are ",
            &distance(contiguous.at[0].stride, self.element),
            " apart instead of contiguous"
        ];
        if other.at[0].stride == 1 {
            put!(
                &mut cause,
                "; this tile is ",
                other_major,
                "-major but was declared ",
                self.major,
                "-major"
            );
        }
        refuse!(Stride, &cause)
    }

    /// The strides of two coalesced modes whose extents and contiguity have been checked.
    pub(super) const fn fields(
        self,
        mode: SwizzleMode,
        mn: &Modes,
        k: &Modes,
        offset: i64,
    ) -> Result<Addressing, Error> {
        let row = self.element.count_in(mode.row_bytes());
        let (mn_step, k_step, pitch) = match self.major {
            Major::K => (
                tri!(self.outer_stride(mn, Major::MN, mode.rows())),
                tri!(self.outer_stride(k, Major::K, self.unit())),
                mn.at[0].stride,
            ),
            Major::MN => (
                tri!(self.outer_stride(mn, Major::MN, row)),
                tri!(self.outer_stride(k, Major::K, mode.rows())),
                k.at[0].stride,
            ),
        };
        if pitch != row {
            refuse!(Stride, &self.wrong_pitch(mode, pitch));
        }
        let is_swizzled_k = matches!(self.major, Major::K) && !matches!(mode, SwizzleMode::None);
        if is_swizzled_k && self.depth() > row {
            refuse!(
                Swizzle,
                "one instruction reads ",
                &distance(self.depth(), self.element),
                " along K, more than a row of ",
                &mode.phrase()
            );
        }
        // CuTe writes 1 for the step to a second unit that there is not.
        let k_step = if self.units == 1 { self.unit() } else { k_step };
        if is_swizzled_k && k_step != self.unit() {
            refuse!(
                Stride,
                "in a swizzled row the two 16-byte halves of K must be adjacent; these begin ",
                &distance(k_step, self.element),
                " apart"
            );
        }
        let (leading, stride) = if self.leads_along_mn(mode) {
            (mn_step, k_step)
        } else {
            (k_step, mn_step)
        };
        Ok(Addressing {
            mode,
            stride: tri!(self.units(stride, "the stride that SBO holds")),
            leading: tri!(self.units(leading, "the stride that LBO holds")),
            start: tri!(self.units(offset, "the offset that the start address holds")),
        })
    }

    /// The `s` for which `modes` is `(group,n):(_,s)`, or 0 if `n` is 1.
    const fn outer_stride(self, modes: &Modes, along: Major, group: i64) -> Result<i64, Error> {
        let (first, second) = (modes.at[0], modes.at[1]);
        match modes.len {
            1 if first.extent <= group => return Ok(0),
            1 => return Ok(first.stride.saturating_mul(group)),
            2 if first.extent == group => return Ok(second.stride),
            _ => {}
        }
        let element = self.element;
        let members = if along as u8 == self.major as u8 {
            " contiguous elements"
        } else {
            " rows"
        };
        if first.extent % group != 0 {
            refuse!(
                Profile,
                "along ",
                along,
                " the hardware reads groups of ",
                group,
                members,
                " at one stride, but these are split in runs of ",
                first.extent,
                ": the stride is ",
                &distance(first.stride, element),
                " inside a run and ",
                &distance(second.stride, element),
                " between runs"
            );
        }
        let (step, count, jump) = if first.extent == group {
            (second.stride, second.extent, modes.at[2].stride)
        } else {
            (first.stride * group, first.extent / group, second.stride)
        };
        refuse!(
            Profile,
            "along ",
            along,
            " the groups of ",
            group,
            members,
            " are not evenly spaced, so one descriptor offset cannot reach them: group 1 begins at ",
            &distance(step, element),
            " but group ",
            count,
            " at ",
            &distance(jump, element)
        )
    }

    const fn wrong_pitch(self, mode: SwizzleMode, pitch: i64) -> Text {
        let rows = match self.major {
            Major::K => "the 8 rows of a core matrix",
            Major::MN => "consecutive k",
        };
        let mut cause = match mode {
            SwizzleMode::None => text!["without a swizzle, "],
            _ => text!["with ", &mode.phrase(), ", "],
        };
        put!(
            &mut cause,
            rows,
            " must be ",
            &distance(self.element.count_in(mode.row_bytes()), self.element),
            " apart; these are ",
            &distance(pitch, self.element)
        );
        if pitch % self.unit() != 0 {
            put!(&mut cause, ", which is not a multiple of 16 bytes");
        } else if matches!(pitch / self.unit(), 1 | 2 | 4 | 8) {
            put!(&mut cause, ", so swizzle and stride disagree");
        }
        cause
    }

    /// `elements` as the value of a 14-bit field.
    pub(super) const fn units(self, elements: i64, what: &str) -> Result<i64, Error> {
        let units = elements / self.unit();
        if elements % self.unit() != 0 {
            refuse!(
                Stride,
                what,
                ", ",
                &distance(elements, self.element),
                ", is not a multiple of 16 bytes"
            );
        }
        if units < 0 || units >= FIELD_BYTES / UNIT_BYTES {
            refuse!(
                Range,
                what,
                ", ",
                &distance(elements, self.element),
                ", overflows its 14-bit field, which takes 0 to ",
                FIELD_BYTES - UNIT_BYTES,
                " bytes"
            );
        }
        Ok(units)
    }

    /// The tile that `addressing` reaches over `rows` along MN, each mode coalesced.
    pub(super) const fn tile(self, addressing: Addressing, rows: i64) -> Result<DynLayout, Error> {
        let Addressing {
            mode,
            start,
            leading,
            stride,
        } = addressing;
        let (unit, row) = (self.unit(), self.element.count_in(mode.row_bytes()));
        let (mn_step, k_step) = if self.leads_along_mn(mode) {
            (leading, stride)
        } else {
            (stride, leading)
        };
        let (mn_group, mn_pitch, k_group, k_pitch, k_step) = match (self.major, mode) {
            (Major::K, SwizzleMode::None) => (8, row, unit, 1, k_step),
            (Major::K, _) => (8, row, unit, 1, 1),
            (Major::MN, _) => (
                if rows < row { rows } else { row },
                1,
                mode.rows(),
                row,
                k_step,
            ),
        };
        if rows < 1 || rows % mn_group != 0 {
            refuse!(
                Extent,
                "the MN extent ",
                rows,
                " is not a positive multiple of ",
                if rows < 1 { 8 } else { mn_group }
            );
        }
        let (mut mn, mut k) = (Modes::new(), Modes::new());
        mn.merge(mn_group, mn_pitch);
        mn.merge(rows / mn_group, mn_step * unit);
        k.merge(k_group, k_pitch);
        k.merge(self.depth() / k_group, k_step * unit);
        let tile = tri!(join(&mn, &k));
        match (mode.swizzle(self.element), start) {
            (Some(swizzle), _) => tile.swizzled(swizzle, start * unit),
            (None, _) => Ok(tile),
        }
    }
}

/// The layout `(mn,k)`.
pub(super) const fn join(mn: &Modes, k: &Modes) -> Result<DynLayout, Error> {
    match (mn.layout(), k.layout()) {
        (Ok(mn), Ok(k)) => DynLayout::from_modes(&[mn, k]),
        (Err(cause), _) | (_, Err(cause)) => refuse!(Range, cause),
    }
}
