//! Shared-memory descriptors.

use cute_types_core::hardware::{Descriptor, Descriptors, ElementType, Field, Major, TensorCore};
use cute_types_core::{DynLayout, Error};

use super::{Comparison, Decode, Decoded, Difference, FieldValue, Format, Reading};
use crate::operand::{self, optional};
use crate::refusal::Refusal;

/// The start address, LBO and SBO: the only fields of this width, in units of 16 bytes.
const DISTANCE_WIDTH: u32 = 14;

/// A start address takes no more values, so no sensible tile has more instructions.
const MAX_PARTS: usize = 1 << DISTANCE_WIDTH;

/// The greatest M or N of an instruction.
pub const MAX_ROWS: i64 = 256;

pub fn decode<C: TensorCore>(options: &Decode, format: Format) -> Result<Decoded, Refusal> {
    let found = Descriptor::<C>::from_bits(options.descriptor.bits);
    let element = options.element.unwrap_or(ElementType::F16);
    let tile = optional(&options.tile, |source| operand::tile(source, element))?;
    let usual_rows = if format == Format::Gmma { 64 } else { 128 };
    let tile_rows = tile.map(|tile| tile.mode(0).size());
    let tile_rows = tile_rows.filter(|rows| *rows <= MAX_ROWS);
    let rows = options.rows.or(tile_rows).unwrap_or(usual_rows);
    let majors = match options.major.or(tile.as_ref().map(major_of)) {
        Some(major) => vec![major],
        None => Major::ALL.to_vec(),
    };
    let reading = |&major: &Major| {
        let layout = found.layout(element, major, rows);
        let assuming = format!("{rows} rows of {major}-major {element}");
        let rebuilt = layout.and_then(|tile| Descriptor::<C>::new(&tile, element, major));
        let changed = rebuilt.map_or(0, |rebuilt| rebuilt.bits() ^ found.bits());
        let omitted = Descriptor::<C>::FIELDS
            .iter()
            .filter(|field| field.get(changed) != 0);
        Reading {
            omits: omitted.map(|field| field.name).collect(),
            overlaps: layout.and_then(|tile| tile.is_injective()) == Ok(false),
            ..Reading::new(assuming, layout.map(|tile| tile.to_string()))
        }
    };
    let operand = Operand {
        element,
        major: majors[0],
        rows,
    };
    Ok(Decoded {
        descriptor: found.to_string(),
        format,
        fields: Descriptor::<C>::FIELDS
            .iter()
            .map(|field| value(*field, found))
            .collect(),
        readings: majors.iter().map(reading).collect(),
        comparison: tile.map(|tile| operand.compare(found, &tile)).transpose()?,
    })
}

fn major_of(tile: &DynLayout) -> Major {
    if tile.unswizzled().mode(0).get(1) == Some(1) {
        Major::MN
    } else {
        Major::K
    }
}

fn value<C: TensorCore>(field: Field, descriptor: Descriptor<C>) -> FieldValue {
    let meaning = match (field.width, field.low + field.width) {
        (DISTANCE_WIDTH, _) => format!("{} bytes", 16 * field.get(descriptor.bits())),
        (_, u64::BITS) => descriptor
            .swizzle_mode()
            .map_or("no such mode", |mode| mode.name())
            .to_owned(),
        _ => String::new(),
    };
    FieldValue::new(field, descriptor.bits(), meaning)
}

/// How the instruction reads the descriptor.
struct Operand {
    element: ElementType,
    major: Major,
    rows: i64,
}

impl Operand {
    fn compare<C: TensorCore>(
        &self,
        found: Descriptor<C>,
        tile: &DynLayout,
    ) -> Result<Comparison, Error> {
        let (intended, part) = self.intended(found, tile)?;
        let differing = Descriptor::<C>::FIELDS
            .iter()
            .filter(|field| field.get(found.bits()) != field.get(intended.bits()));
        let differences = differing.map(|&field| Difference {
            found: value(field, found),
            intended: value(field, intended),
            harmless: self.excuse(field, found, intended),
        });
        Ok(Comparison::new(
            intended.to_string(),
            part,
            differences.collect(),
        ))
    }

    /// The descriptor of `tile`, or of that instruction in it whose start address fits `found` best.
    fn intended<C: TensorCore>(
        &self,
        found: Descriptor<C>,
        tile: &DynLayout,
    ) -> Result<(Descriptor<C>, Option<String>), Error> {
        let is_one_step =
            tile.rank() == 2 && tile.mode(1).size() <= 256 / self.element.storage_bits();
        if is_one_step && tile.mode(0).size() == self.rows {
            return Ok((Descriptor::new(tile, self.element, self.major)?, None));
        }
        let all = Descriptors::<C>::new(tile, self.element, self.major, self.rows)?;
        let parts = (0..all.stages()).flat_map(|stage| {
            (0..all.blocks())
                .flat_map(move |block| (0..all.k_steps()).map(move |step| (block, step, stage)))
        });
        let misfit = |&(block, step, stage): &(u32, u32, u32)| {
            let part = all.at(block, step, stage);
            (
                part.start_address() != found.start_address(),
                !is_moved(found, part),
            )
        };
        let (block, step, stage) = parts.take(MAX_PARTS).min_by_key(misfit).unwrap_or_default();
        Ok((
            all.at(block, step, stage),
            Some(format!("block {block}, K step {step}, stage {stage}")),
        ))
    }

    /// Why the value that `found` has in `field` still addresses the intended tile, if it does.
    fn excuse<C: TensorCore>(
        &self,
        field: Field,
        found: Descriptor<C>,
        intended: Descriptor<C>,
    ) -> Option<&'static str> {
        if field.low == 0 {
            return is_moved(found, intended).then_some("the buffer may begin there");
        }
        let change = (field.get(found.bits()) ^ field.get(intended.bits())) << field.low;
        let layout = |bits| {
            Descriptor::<C>::from_bits(bits)
                .layout(self.element, self.major, self.rows)
                .ok()
        };
        (layout(intended.bits() ^ change)? == layout(intended.bits())?)
            .then_some("this tile does not use it")
    }
}

/// Whether `found` starts where `intended` would in a buffer at some legal address.
fn is_moved<C: TensorCore>(found: Descriptor<C>, intended: Descriptor<C>) -> bool {
    let address = found.start_address().checked_sub(intended.start_address());
    address.is_some_and(|address| intended.checked_add_address(address).is_ok())
}
