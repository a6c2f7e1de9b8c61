//! Whether each instruction of a copy finds its values as one aligned run of memory.

use super::catalog::copy::matrices;
use super::copy::{Origin, contiguous_mode};
use super::numbering::renumbered;
use super::partition::{RUN_TIME_STRIDE, with_stand_ins};
use super::{Access, DynCopyAtom, DynTiledCopy, Side};
use crate::algebra::image::is_injective;
use crate::arithmetic::gcd;
use crate::hardware::ElementType;
use crate::modes::Modes;
use crate::text::Text;
use crate::{DynLayout, DynSwizzle, Error, ErrorKind};

/// Why the first `width` values are not a vector wherever the other modes put them.
#[derive(Clone, Copy)]
enum Flaw {
    /// After `filled` adjacent values comes a step of `stride`.
    Gap {
        filled: i64,
        stride: i64,
    },
    Misaligned {
        stride: i64,
    },
    Torn {
        swizzle: DynSwizzle,
    },
}

/// `layouts` are the modes of one layout, values first, under the swizzle and offset of `tile`.
const fn flaw(layouts: &[&DynLayout], tile: &DynLayout, width: i64) -> Option<Flaw> {
    if width == 1 {
        return None;
    }
    let values = Modes::coalesced(layouts[0]);
    match (values.at[0].stride, values.at[0].extent) {
        (1, filled) if filled % width == 0 => {}
        (1, filled) => {
            return Some(Flaw::Gap {
                filled,
                stride: values.at[1].stride,
            });
        }
        (stride, _) => return Some(Flaw::Gap { filled: 1, stride }),
    }
    each!(i in 0, layouts.len() => {
        let modes = Modes::coalesced(layouts[i]);
        each!(j in (i == 0) as usize, modes.len => {
            if modes.at[j].stride % width != 0 {
                return Some(Flaw::Misaligned { stride: modes.at[j].stride });
            }
        });
    });
    match tile.swizzle {
        Some(swizzle) if swizzle.bits() > 0 && (1 << swizzle.base()) % width != 0 => {
            Some(Flaw::Torn { swizzle })
        }
        _ if tile.offset % width != 0 => Some(Flaw::Misaligned {
            stride: tile.offset,
        }),
        _ => None,
    }
}

impl Flaw {
    const fn describe(self, width: i64, element: ElementType) -> Text {
        let bytes = width * element.storage_bits() / 8;
        let mut text = text![
            "an instruction moves ",
            width,
            " adjacent elements (",
            bytes,
            " bytes), but "
        ];
        match self {
            Self::Gap {
                stride: RUN_TIME_STRIDE..,
                filled: 1,
            } => {
                put!(
                    &mut text,
                    "their stride is a run-time number, not a compile-time 1"
                );
            }
            Self::Gap { filled: 1, stride } => {
                put!(&mut text, "a thread's values are ", stride, " apart")
            }
            Self::Gap { filled, .. } => {
                put!(&mut text, "a thread's values come in runs of ", filled)
            }
            Self::Misaligned { stride } => {
                put!(
                    &mut text,
                    "a step of ",
                    stride % RUN_TIME_STRIDE,
                    " elements takes them off that alignment"
                );
            }
            Self::Torn { swizzle } => {
                put!(
                    &mut text,
                    &swizzle,
                    " keeps only ",
                    1i64 << swizzle.base(),
                    " together"
                );
            }
        }
        text
    }
}

impl DynTiledCopy {
    /// How many elements an instruction takes from one address. A run-time stride or offset of a
    /// tile must be a multiple of it, which [`check_side`](Self::check_side) cannot know of a `?`.
    pub const fn width(&self, side: Side) -> i64 {
        match self.atom.addresses(side) {
            true => self.atom.layout(side).mode(1).size(),
            false => 1,
        }
    }

    /// Whether `tile`, which has no `?`, can be partitioned and vectorised.
    pub(super) const fn takes(&self, side: Side, tile: &DynLayout) -> bool {
        matches!(
            self.try_shares(side, tile),
            Ok(shares) if flaw(&[&shares.values, &shares.threads], tile, self.width(side)).is_none()
        )
    }

    /// Refuses a `tile` that cannot be that side of this copy. It may have `?` in it.
    pub const fn check_side(&self, side: Side, tile: &DynLayout) -> Result<(), Error> {
        tri!(tile.check_offsets());
        let (shares, width) = (tri!(self.shares(side, tile)), self.width(side));
        let Ok(concrete) = with_stand_ins(tile, 0) else {
            return Ok(());
        };
        let layouts = [&shares.values, &shares.threads];
        let Some(found) = flaw(&layouts, &concrete, width) else {
            return Ok(());
        };

        let mut cause = found.describe(width, self.element);
        let (along, contiguous) = (self.value_mode(side), contiguous_mode(&concrete));
        let crosses = matches!((found, contiguous), (Flaw::Gap { filled: 1, .. }, Some(mode)) if mode != along);
        if let (true, Some(mode)) = (crosses, contiguous) {
            let bytes = width * self.element.storage_bits() / 8;
            cause = text![
                "an instruction needs ",
                bytes,
                " contiguous bytes, but a thread's values run along ",
                &self.axis(along),
                " and memory is contiguous along ",
                &self.axis(mode)
            ];
        }
        let mut error = Error::new(
            ErrorKind::Tiling,
            &self.cannot("vectorise", side, tile),
            &cause,
        );

        let mut narrower = width / 2;
        while narrower > 1 && flaw(&layouts, &concrete, narrower).is_some() {
            narrower /= 2;
        }
        let bits = narrower * self.element.storage_bits();
        if matches!(self.atom.access, Access::Vector) && bits >= 8 {
            error = error.with_help(&text!["UniversalCopy<u", bits, "> can copy it as it is"]);
        }
        Err(match found {
            _ if crosses && !matches!(self.atom.access, Access::Vector) => {
                self.suggest_transposing(error, side, &concrete)
            }
            Flaw::Gap {
                filled: 1,
                stride: RUN_TIME_STRIDE..,
            } if !crosses => self.suggest_tile(
                error,
                side,
                "if that stride is 1, say so in the type",
                &with_unit_stride(tile, along),
            ),
            Flaw::Gap { .. } => self.suggest_layouts(error, side, &concrete),
            Flaw::Misaligned { .. } => match padded(tile, width) {
                Some(padded) => self.suggest_tile(error, side, "pad the tile", &padded),
                None => error,
            },
            Flaw::Torn { swizzle } => {
                match DynSwizzle::new(swizzle.bits(), width.ilog2() as i64, swizzle.shift()) {
                    Ok(wider) => {
                        let swizzled = tile.with_swizzle_unchecked(Some(wider), tile.offset);
                        self.suggest_tile(error, side, "swizzle whole vectors", &swizzled)
                    }
                    Err(_) => error,
                }
            }
        })
    }

    /// Refuses unless this copy takes both tiles, and they have the same extents.
    pub const fn check(&self, source: &DynLayout, destination: &DynLayout) -> Result<(), Error> {
        tri!(self.check_side(Side::Source, source));
        tri!(self.check_side(Side::Destination, destination));
        each!(i in 0, self.tiler.rank() => {
            let (from, to) = (source.mode(i).size(), destination.mode(i).size());
            if from != to {
                return Err(Error::new(
                    ErrorKind::Mismatch,
                    &text!["cannot copy ", source, " to ", destination],
                    &text!["along ", &self.axis(i), ", the source has ", from, " elements and the destination ", to],
                ));
            }
        });
        Ok(())
    }

    /// The mode of the tile along which a thread's first two values lie.
    const fn value_mode(&self, side: Side) -> usize {
        let (mut step, mut mode) = (self.layout_tv(side).mode(1).strided_offset(1), 0);
        while mode + 1 < self.tiler.rank() && step >= self.tiler.leaf(mode) {
            step /= self.tiler.leaf(mode);
            mode += 1;
        }
        mode
    }

    const fn suggest_tile(&self, error: Error, side: Side, lead: &str, tile: &DynLayout) -> Error {
        match with_stand_ins(tile, 0) {
            Ok(concrete) if self.takes(side, &concrete) => {
                error.with_fix(&text![lead], &text![tile])
            }
            _ => error,
        }
    }

    /// The same number of threads, with them and their values along the contiguous mode.
    pub(super) const fn suggest_layouts(
        &self,
        error: Error,
        side: Side,
        tile: &DynLayout,
    ) -> Error {
        let (Origin::Layouts { .. }, 2, Some(mode @ ..2)) =
            (&self.origin, self.tiler.rank(), contiguous_mode(tile))
        else {
            return error;
        };
        let (count, moved) = (self.threads(), self.atom.reference.mode(1).size());
        let along = gcd(count, tile.mode(mode).size() / moved);
        let (threads, values) = match mode {
            0 => (
                literal!((along,{count / along}):(1,2)),
                literal!((moved,1):(1,2)),
            ),
            _ => (
                literal!(({count / along},along):(2,1)),
                literal!((1,moved):(2,1)),
            ),
        };
        let threads = renumbered(threads.shape(), threads.stride());
        let values = renumbered(values.shape(), values.stride());
        match Self::from_layouts(&self.atom, self.element, &threads, &values) {
            Ok(copy) if copy.takes(side, tile) => error.with_fix(
                &text!["these threads and values fit"],
                &text![&threads, ", ", &values],
            ),
            _ => error,
        }
    }

    /// The other form of an `ldmatrix` or `stmatrix`.
    const fn suggest_transposing(&self, error: Error, side: Side, tile: &DynLayout) -> Error {
        let (instruction, access) = (["ldmatrix", "stmatrix"][side as usize], self.atom.access);
        let bits = self.element.storage_bits();
        let count = self.atom.reference.size() * bits / 1024;
        each!(transposed in 0, if matches!(count, 1 | 2 | 4) { 2 } else { 0 } => {
            let Ok(twin) = matrices(count, transposed == 1, access).in_elements(self.element) else { continue };
            match Self::build(&twin, self.element, &self.origin, &self.thread_values, &self.tiler) {
                Ok(copy) if copy.takes(side, tile) => {
                    return error.with_fix(&text!["the other form of ", instruction, " fits"], &twin.name);
                }
                _ => {}
            }
        });
        let mut help = Text::new();
        if bits != 16 {
            put!(
                &mut help,
                instruction,
                " transposes only 16-bit elements, and ",
                self.element,
                " has ",
                bits,
                "; "
            );
        }
        put!(
            &mut help,
            "store the tile contiguous along ",
            &self.axis(self.value_mode(side))
        );
        if bits >= 8 {
            put!(&mut help, ", or use UniversalCopy<u", bits, ">");
        }
        error.with_help(&help)
    }
}

/// `tile` with a static 1 for the first stride of `mode`.
const fn with_unit_stride(tile: &DynLayout, mode: usize) -> DynLayout {
    let (mut fixed, mut leaf) = (*tile, 0);
    each!(i in 0, mode => { leaf += tile.shape.mode(i).leaf_count(); });
    fixed.stride.set_leaf(leaf, 1);
    fixed
}

/// `tile` with its least misaligned stride rounded up, and those that are multiples of it in step.
const fn padded(tile: &DynLayout, width: i64) -> Option<DynLayout> {
    let (mut padded, mut pitch) = (*tile, i64::MAX);
    each!(i in 0, tile.stride.leaf_count() => {
        let stride = tile.stride.leaf(i);
        if stride > 1 && stride % width != 0 && stride < pitch {
            pitch = stride;
        }
    });
    each!(i in 0, tile.stride.leaf_count() => {
        if tile.stride.leaf(i) >= pitch {
            let rows = crate::arithmetic::ceil_div(tile.stride.leaf(i), pitch);
            padded.stride.set_leaf(i, rows.saturating_mul(pitch - pitch % width + width));
        }
    });
    match with_stand_ins(&padded, 0) {
        Ok(concrete)
            if concrete.validated().is_ok() && matches!(is_injective(&concrete), Ok(true)) =>
        {
            Some(padded)
        }
        _ => None,
    }
}

impl DynCopyAtom {
    /// Refuses unless the atom can copy one thread's `source` to its `destination`. Both are
    /// `(values,rests...)`, and may have run-time strides.
    pub const fn check(
        &self,
        element: ElementType,
        source: &DynLayout,
        destination: &DynLayout,
    ) -> Result<(), Error> {
        tri!(self.validate());
        let atom = tri!(self.in_elements(element));
        let mut instructions = [0; 2];
        let mut cause = Text::new();
        each!(i in 0, 2 => {
            let (side, tensor) = [(Side::Source, source), (Side::Destination, destination)][i];
            tri!(tensor.check_offsets());
            let width = atom.layout(side).mode(1).size();
            let concrete = match with_stand_ins(tensor, tensor.rank()) {
                Ok(concrete) => concrete,
                Err(problem) => {
                    cause = text!["in the ", side.name(), ", ", &problem];
                    break;
                }
            };
            let held = concrete.mode(0).size();
            instructions[i] = concrete.size() / width;
            if held % width != 0 {
                cause = text![
                    "the ", side.name(), " holds ", held, " values per instruction (its mode 0), but the atom ",
                    ["reads ", "writes "][i], width, "\nhelp: make mode 0 a multiple of ", width
                ];
                break;
            }
            if let (true, Some(found)) = (atom.addresses(side), flaw(&[&concrete], &concrete, width)) {
                cause = text!["in the ", side.name(), ", ", &found.describe(width, element)];
                break;
            }
        });
        if cause.is_empty() && instructions[0] != instructions[1] {
            cause = text![
                "the source takes ",
                instructions[0],
                " instructions, and the destination ",
                instructions[1]
            ];
        }
        if cause.is_empty() {
            return Ok(());
        }
        let headline = text![
            &self.name,
            " of ",
            element,
            " cannot copy ",
            source,
            " to ",
            destination
        ];
        Err(Error::new(ErrorKind::Tiling, &headline, &cause))
    }
}
