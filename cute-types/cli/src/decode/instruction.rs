//! Instruction descriptors.

use cute_types_core::ErrorKind;
use cute_types_core::hardware::{Field, InstructionDescriptor, InstructionKind, Modifier};
use cute_types_core::notation::Evaluated;

use super::{Comparison, Decode, Decoded, Difference, FieldValue, Format, Reading};
use crate::operand::{self, optional};
use crate::refusal::Refusal;

pub fn decode(options: &Decode) -> Result<Decoded, Refusal> {
    let Ok(found) = u32::try_from(options.descriptor.bits).map(InstructionDescriptor::from_bits)
    else {
        let message = format!(
            "{:#x} has more than the 32 bits of an instruction descriptor\n\
             help: kernels that pass it as 64 bits keep it in the upper half: {:#010x}",
            options.descriptor.bits,
            options.descriptor.bits >> 32
        );
        return Err(Refusal::new(ErrorKind::Range, message));
    };
    let intended = optional(&options.expect, intended)?;
    let legal = InstructionKind::ALL
        .iter()
        .copied()
        .filter(|kind| found.elements(*kind).is_ok());
    let kinds: Vec<InstructionKind> = match options.kind.or(intended.map(|(_, kind)| kind)) {
        Some(kind) => vec![kind],
        None if legal.clone().next().is_some() => legal.collect(),
        None => InstructionKind::ALL.to_vec(),
    };
    let kind = kinds[0];
    let comparison = intended.map(|(intended, _)| {
        let differing = kind
            .fields()
            .iter()
            .filter(|field| field.get(found.bits().into()) != field.get(intended.bits().into()));
        let differences = differing.map(|&field| Difference {
            found: value(field, found, kind),
            intended: value(field, intended, kind),
            harmless: None,
        });
        Comparison::new(intended.to_string(), None, differences.collect())
    });
    Ok(Decoded {
        descriptor: found.to_string(),
        format: Format::Instruction,
        fields: kind
            .fields()
            .iter()
            .map(|field| value(*field, found, kind))
            .collect(),
        readings: kinds.iter().map(|kind| reading(found, *kind)).collect(),
        comparison,
    })
}

/// The descriptor that a call gives, and the kind of opcode that goes with its operands.
fn intended(source: &str) -> Result<(InstructionDescriptor, InstructionKind), Refusal> {
    let tree = operand::parse(source)?;
    let call = tree.root();
    let answer = call
        .evaluate()
        .map_err(|error| Refusal::at(source, &error))?;
    let with_kind = || match answer {
        Evaluated::Instruction(descriptor) => Some((descriptor, descriptor.kind()?)),
        _ => None,
    };
    with_kind().ok_or_else(|| {
        let message = format!(
            "{answer} is no instruction descriptor\nhelp: give a call, such as umma_instr_desc(f16, f16, f32, 128, 256, K, K)"
        );
        Refusal::new(ErrorKind::Syntax, message)
    })
}

/// The call that gives the same bits.
fn reading(descriptor: InstructionDescriptor, kind: InstructionKind) -> Reading {
    let name = if kind.is_block_scaled() {
        "umma_instr_desc_block_scaled"
    } else {
        "umma_instr_desc"
    };
    let (m, n, [a_major, b_major]) = (descriptor.m(), descriptor.n(), descriptor.majors());
    let modifiers = Modifier::ALL
        .iter()
        .filter(|modifier| modifier.is_in(descriptor.bits(), kind));
    let modifiers: String = modifiers
        .flat_map(|modifier| [", ", modifier.name()])
        .collect();
    let call = descriptor.elements(kind).map(|[a, b, third]| {
        format!("{name}({a}, {b}, {third}, {m}, {n}, {a_major}, {b_major}{modifiers})")
    });
    Reading::new(format!("kind::{kind}"), call)
}

fn value(field: Field, descriptor: InstructionDescriptor, kind: InstructionKind) -> FieldValue {
    let element = |index: usize| {
        descriptor
            .elements(kind)
            .map(|types| types[index].to_string())
            .unwrap_or_default()
    };
    let meaning = match field.name {
        "A format" => element(0),
        "B format" => element(1),
        "accumulator format" | "scale format" => element(2),
        "M/16" => format!("M = {}", descriptor.m()),
        "N/8" => format!("N = {}", descriptor.n()),
        _ => String::new(),
    };
    FieldValue::new(field, descriptor.bits().into(), meaning)
}
