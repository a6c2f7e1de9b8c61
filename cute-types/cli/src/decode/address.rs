//! Addresses in tensor memory.

use cute_types_core::ErrorKind;
use cute_types_core::hardware::TmemAddress;

use super::{Decode, Decoded, FieldValue, Format, Reading};
use crate::operand::{self, optional};
use crate::refusal::Refusal;
use crate::tensor_memory::{Placed, WARP_LANES};

pub fn decode(options: &Decode) -> Result<Decoded, Refusal> {
    let bits = options.descriptor.bits;
    let Ok(address) = u32::try_from(bits).map(TmemAddress::from_bits) else {
        let message = format!("{bits:#x} has more than the 32 bits of an address in tensor memory");
        return Err(Refusal::new(ErrorKind::Range, message));
    };
    let (lane, column) = (address.lane(), address.column());
    let reach = TmemAddress::new(lane.into(), column.into()).map(|address| {
        format!(
            "{address}, for the warps whose number is {} modulo 4",
            lane / WARP_LANES
        )
    });
    let mut reading = Reading::new("in a CTA's tensor memory".to_owned(), reach);
    if let (Some(tile), Some(element), Some(place)) = (
        optional(&options.tile, operand::layout)?,
        options.element,
        &mut reading.result,
    ) {
        let placed = Placed::new(&tile, element)?;
        let there: Vec<i64> = placed
            .elements()
            .filter(|(_, at)| *at == address)
            .map(|(index, _)| index)
            .collect();
        let Some((coordinate, number)) = there.first().map(|index| placed.locate(*index)) else {
            let message = format!(
                "{tile} of {element} has no element at {address}\nhelp: subtract the address of the tile's first column"
            );
            return Err(Refusal::new(ErrorKind::Range, message));
        };
        *place += &format!("; it holds element {coordinate}");
        place.extend(number.map(|number| format!(" of tile {number}")));
        place.extend((there.len() > 1).then(|| format!(" and {} more", there.len() - 1)));
    }
    let field = |name, bits: &str, value: u32| FieldValue {
        name,
        bits: bits.to_owned(),
        value: value.into(),
        meaning: String::new(),
    };
    Ok(Decoded {
        descriptor: format!("{bits:#010x}"),
        format: Format::Tmem,
        fields: vec![
            field("column", "0-15", column),
            field("lane", "16-31", lane),
        ],
        readings: vec![reading],
        comparison: None,
    })
}
