//! `cute decode`

mod address;
mod instruction;
mod matrix;
mod number;

use std::fmt;

use cute_types_core::hardware::{ElementType, Field, Gmma, InstructionKind, Major, Umma};
use serde::Serialize;

use crate::refusal::Refusal;
use crate::report::Report;
use crate::text::{FAULT, HEADING, write_table};
use number::Number;

/// Read a descriptor back into its fields and its tile
///
/// Takes a 64-bit UMMA or GMMA shared-memory descriptor, or a 32-bit UMMA instruction descriptor.
/// Given what was intended, it names the fields that differ, and exits 1 if any of them matters.
/// With --as tmem it takes an address in tensor memory, and finds it in the layout of --tile.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Decode {
    /// In hexadecimal with 0x, or in decimal
    #[arg(allow_negative_numbers = true)]
    descriptor: Number,
    /// What it is [default: by its width and by bit 46]
    #[arg(long = "as", value_name = "FORMAT", ignore_case = true)]
    format: Option<Format>,

    /// The element type [default: f16]
    #[arg(long, help_heading = MATRIX)]
    element: Option<ElementType>,
    /// K or MN [default: the intended tile's, or both]
    #[arg(long, help_heading = MATRIX)]
    major: Option<Major>,
    /// The M or N that the instruction reads [default: the intended tile's if one instruction can
    /// read it, or 64 for GMMA and 128 for UMMA]
    #[arg(long, value_parser = 1..=matrix::MAX_ROWS, help_heading = MATRIX)]
    rows: Option<i64>,
    /// The intended tile: one instruction's (MN,K), or the whole (MN,K) or (MN,K,stages)
    #[arg(long, value_name = "LAYOUT", requires = "element", help_heading = MATRIX)]
    tile: Option<String>,

    /// The opcode's .kind, such as f16 or mxf4 [default: each that fits]
    #[arg(long, conflicts_with_all = MATRIX_OPTIONS, help_heading = INSTRUCTION)]
    kind: Option<InstructionKind>,
    /// The intended call, such as umma_instr_desc or make_runtime_instr_desc
    #[arg(long, value_name = "EXPR", conflicts_with_all = MATRIX_OPTIONS, help_heading = INSTRUCTION)]
    expect: Option<String>,
}

const MATRIX: &str = "For a shared-memory descriptor";
const MATRIX_OPTIONS: [&str; 4] = ["element", "major", "rows", "tile"];
const INSTRUCTION: &str = "For an instruction descriptor";

const EXAMPLES: &str = "\
Examples:
  cute decode 0x4000404000010000
  cute decode 0x4000004000010000 --element bf16 --tile 'Sw<3,3,3> o (64,64):(64,1)'
  cute decode 0x002500c8 --as tmem --element f32 --tile '(128,256):(65536,1)'
  cute decode 0x08400010 --expect 'umma_instr_desc(bf16, bf16, f32, 128, 256, K, K)'";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Gmma,
    Umma,
    Instruction,
    #[value(alias = "address")]
    Tmem,
}

impl Decode {
    pub fn run(&self) -> Result<Report, Refusal> {
        let decoded = match self.format()? {
            Format::Gmma => matrix::decode::<Gmma>(self, Format::Gmma),
            Format::Umma => matrix::decode::<Umma>(self, Format::Umma),
            Format::Instruction => instruction::decode(self),
            Format::Tmem => address::decode(self),
        }?;
        let is_legal = decoded
            .readings
            .iter()
            .any(|reading| reading.result.is_some());
        let agrees = decoded
            .comparison
            .as_ref()
            .is_none_or(|comparison| comparison.agrees);
        Ok(Report::new(decoded).passing(is_legal && agrees))
    }

    fn format(&self) -> Result<Format, Refusal> {
        const UMMA_VERSION: u64 = 1 << 46;
        let Number { bits, is_wide } = self.descriptor;
        let for_instruction = self.kind.is_some() || self.expect.is_some();
        let for_matrix = self.element.is_some() || self.major.is_some() || self.rows.is_some();
        let format = self.format.unwrap_or(match bits & UMMA_VERSION {
            _ if for_instruction || !(is_wide || for_matrix) => Format::Instruction,
            0 => Format::Gmma,
            _ => Format::Umma,
        });
        let message = match format {
            Format::Instruction if for_matrix => {
                "--element, --major, --rows and --tile are for a shared-memory descriptor"
            }
            Format::Tmem if self.major.is_some() || self.rows.is_some() => {
                "--major and --rows are for a shared-memory descriptor"
            }
            Format::Gmma | Format::Umma | Format::Tmem if for_instruction => {
                "--kind and --expect are for an instruction descriptor"
            }
            _ => return Ok(format),
        };
        Err(Refusal::usage(message))
    }
}

#[derive(Serialize)]
struct Decoded {
    descriptor: String,
    format: Format,
    fields: Vec<FieldValue>,
    readings: Vec<Reading>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<Comparison>,
}

#[derive(Serialize)]
struct FieldValue {
    name: &'static str,
    bits: String,
    value: u64,
    /// Empty where the value speaks for itself.
    meaning: String,
}

impl FieldValue {
    fn new(field: Field, descriptor: u64, meaning: String) -> Self {
        let bits = match field.width {
            1 => field.low.to_string(),
            width => format!("{}-{}", field.low, field.low + width - 1),
        };
        Self {
            name: field.name,
            bits,
            value: field.get(descriptor),
            meaning,
        }
    }

    fn described(&self) -> String {
        match &*self.meaning {
            "" => self.value.to_string(),
            meaning => format!("{} ({meaning})", self.value),
        }
    }
}

/// What the bits mean under what the opcode would have to say.
#[derive(Serialize)]
struct Reading {
    assuming: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// Whether elements share an address, which suggests that this reading is not the one meant.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    overlaps: bool,
    /// The fields that the descriptor of the result has otherwise.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    omits: Vec<&'static str>,
}

impl Reading {
    fn new(assuming: String, result: Result<String, cute_types_core::Error>) -> Self {
        let cause =
            |error: &cute_types_core::Error| error.message().lines().nth(1).map(str::to_owned);
        let error = result
            .as_ref()
            .err()
            .map(|error| cause(error).unwrap_or_else(|| error.to_string()));
        Self {
            assuming,
            result: result.ok(),
            error,
            overlaps: false,
            omits: Vec::new(),
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: ", self.assuming)?;
        match (&self.result, &self.error) {
            (Some(tile), _) if self.overlaps => write!(out, "{tile}, whose elements overlap"),
            (Some(result), _) => write!(out, "{result}"),
            (_, Some(error)) => write!(out, "{FAULT}not legal:{FAULT:#} {error}"),
            _ => Ok(()),
        }?;
        match self.omits.is_empty() {
            true => Ok(()),
            false => write!(out, " (the tile does not show: {})", self.omits.join(", ")),
        }
    }
}

#[derive(Serialize)]
struct Comparison {
    intended: String,
    /// Which instruction of a larger tile it is compared with.
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<String>,
    agrees: bool,
    differences: Vec<Difference>,
}

impl Comparison {
    fn new(intended: String, part: Option<String>, differences: Vec<Difference>) -> Self {
        let agrees = differences
            .iter()
            .all(|difference| difference.harmless.is_some());
        Self {
            intended,
            part,
            agrees,
            differences,
        }
    }
}

#[derive(Serialize)]
struct Difference {
    found: FieldValue,
    intended: FieldValue,
    /// Why it does not matter, if so.
    harmless: Option<&'static str>,
}

impl fmt::Display for Decoded {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format = match self.format {
            Format::Gmma => "a GMMA (SM90) shared-memory descriptor",
            Format::Umma => "a UMMA (SM100) shared-memory descriptor",
            Format::Instruction => "a UMMA (SM100) instruction descriptor",
            Format::Tmem => "an address in tensor memory",
        };
        writeln!(out, "{HEADING}{} as {format}{HEADING:#}", self.descriptor)?;
        let row =
            |field: &FieldValue| [field.bits.clone(), field.name.to_owned(), field.described()];
        write_table(out, ["bits", "field", "value"], self.fields.iter().map(row))?;
        writeln!(out)?;
        for reading in &self.readings {
            writeln!(out, "{reading}")?;
        }
        self.comparison
            .as_ref()
            .map_or(Ok(()), |comparison| comparison.fmt(out))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (style, verdict) = if self.agrees {
            (HEADING, "agrees with")
        } else {
            (FAULT, "differs from")
        };
        write!(
            out,
            "\n{style}it {verdict} the intended {}{style:#}",
            self.intended
        )?;
        match &self.part {
            Some(part) => writeln!(out, " ({part})")?,
            None => writeln!(out)?,
        }
        if self.differences.is_empty() {
            return Ok(());
        }
        let row = |difference: &Difference| {
            let remark = difference.harmless.map(|why| format!("harmless: {why}"));
            [
                difference.found.name.to_owned(),
                difference.found.described(),
                difference.intended.described(),
                remark.unwrap_or_default(),
            ]
        };
        write_table(
            out,
            ["field", "found", "intended", ""],
            self.differences.iter().map(row),
        )
    }
}
