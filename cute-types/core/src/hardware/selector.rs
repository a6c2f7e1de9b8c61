//! The widest layout atom that fits a tile, as CUTLASS's builders choose it.

use super::canonical::Operand;
use super::suggest::WIDEST_FIRST;
use super::wording::{distance, flaw, refuse};
use super::{ElementType, Generation, Major, SwizzleMode};
use crate::algebra::tile::interleaved_product;
use crate::arithmetic::ceil_div;
use crate::{DynLayout, DynSwizzle, Error, ErrorKind};

impl Generation {
    /// The widest atom whose rows divide the contiguous extent of an `(MN,K)` tile. It is
    /// `ss_smem_selector` for GMMA and `sm100_smem_selector` for UMMA.
    ///
    /// With a `sparsity` above 1, each stored element stands for so many along K, and the extents,
    /// the atom and its swizzle count those.
    pub const fn smem_atom(
        self,
        major: Major,
        element: ElementType,
        [mn, k]: [i64; 2],
        sparsity: i64,
    ) -> Result<DynLayout, Error> {
        match select(Operand::new(self, element, major), [mn, k], sparsity) {
            Ok(mode) if sparsity == 1 => Ok(mode.atom(element, major)),
            Ok(mode) => sparse(&mode.atom(element, major), sparsity),
            Err(flaw) => Err(flaw.within(&text![
                "no ",
                self.name(),
                " atom fits the ",
                major,
                "-major tile (",
                mn,
                ",",
                k,
                ") of ",
                element
            ])),
        }
    }
}

/// The element is not held to what the instruction reads: kernels lay out outputs, and operands that
/// they transpose or load into registers, with these atoms too.
const fn select(operand: Operand, extents: [i64; 2], sparsity: i64) -> Result<SwizzleMode, Error> {
    let Operand {
        generation,
        element,
        major,
        ..
    } = operand;
    if !matches!(sparsity, 1 | 2 | 4 | 8 | 16) {
        refuse!(
            Range,
            "a stored element stands for 1, 2, 4, 8 or 16 logical ones, not ",
            sparsity
        );
    }
    each!(i in 0, 2 => {
        if extents[i] < 1 || extents[i] % 8 != 0 {
            let cause = text!["the ", ["MN", "K"][i], " extent ", extents[i], " is not a positive multiple of 8"];
            return Err(padded(&cause, extents[i], 8));
        }
    });
    let (contiguous, logical) = match major {
        Major::K => (extents[1], sparsity),
        Major::MN => (extents[0], 1),
    };
    let needs_base32 = matches!(
        (generation, major, element.storage_bits()),
        (Generation::Umma, Major::MN, 32)
    );
    let mut narrowest = SwizzleMode::None;
    each!(i in 0, WIDEST_FIRST.len() => {
        if matches!(WIDEST_FIRST[i], SwizzleMode::B128Base32) == needs_base32 {
            narrowest = WIDEST_FIRST[i];
            if contiguous % (logical * element.count_in(narrowest.row_bytes())) == 0 {
                return Ok(narrowest);
            }
        }
    });
    let row = element.count_in(narrowest.row_bytes());
    let cause = match needs_base32 {
        true => text![
            "MN-major ",
            element,
            " has only the 128B_BASE32B atom, ",
            row,
            " wide, which does not divide ",
            contiguous
        ],
        false => text![
            "along ",
            major,
            " it has ",
            &distance(contiguous / logical, element),
            ", which is not a multiple of the narrowest atom's ",
            &distance(row, element)
        ],
    };
    Err(padded(&cause, contiguous, logical * row))
}

const fn padded(cause: &crate::text::Text, extent: i64, step: i64) -> Error {
    let next = ceil_div(crate::arithmetic::max(extent, 1), step).saturating_mul(step);
    flaw(ErrorKind::Extent, cause).with_help(&text!["pad that extent to ", next])
}

/// `blocked_product((1,sparsity), atom)`, under the swizzle that moves the same bytes.
const fn sparse(atom: &DynLayout, sparsity: i64) -> Result<DynLayout, Error> {
    let group = tri!(DynLayout::flat(&[1, sparsity], &[0, 1]));
    let swizzle = match atom.swizzle() {
        Some(swizzle) => DynSwizzle::new(
            swizzle.bits(),
            swizzle.base() + sparsity.ilog2() as i64,
            swizzle.shift(),
        ),
        None => DynSwizzle::new(0, 0, 0),
    };
    match (
        interleaved_product(&group, &atom.unswizzled(), false),
        swizzle,
    ) {
        (Ok(layout), Ok(swizzle)) if swizzle.bits() > 0 => layout.swizzled(swizzle, 0),
        (Ok(layout), Ok(_)) => Ok(layout),
        (Err(cause), _) | (_, Err(cause)) => refuse!(Range, cause),
    }
}
