//! `cute atoms`

use std::fmt;

use cute_types_core::tiling::{Access, Atom, DynCopyAtom, DynMmaAtom, Family, Operand, families};
use serde::Serialize;

use crate::refusal::Refusal;
use crate::report::Report;
use crate::text::{FAINT, HEADING, tuple, write_table};

/// List the MMA and copy atoms, or inspect one
///
/// In the list, {a|b} is a choice, and 8..256/8 stands for 8, 16 and so on to 256.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Atoms {
    /// An atom's name, or words that its name or its instruction must contain
    #[arg(value_name = "NAME")]
    words: Vec<String>,
}

const EXAMPLES: &str = "\
Examples:
  cute atoms
  cute atoms sm80 bf16
  cute atoms SM75_U32x4_LDSM_N";

/// A search that finds the whole of a larger family than this prints its pattern.
const MAX_LISTED: usize = 8;

impl Atoms {
    pub fn run(&self) -> Result<Report, Refusal> {
        match self.words.join(" ").parse() {
            Ok(Atom::Mma(atom)) => Ok(Report::new(Details::of_mma(&atom))),
            Ok(Atom::Copy(atom)) => Ok(Report::new(Details::of_copy(&atom))),
            Err(error) => match self.matching() {
                families if families.is_empty() && error.fix().is_some() => Err(error.into()),
                families if families.is_empty() => {
                    let mut refusal = Refusal::from(error);
                    refusal.message += "\nhelp: `cute atoms` lists them all";
                    Err(refusal)
                }
                families => Ok(Report::new(List { families })),
            },
        }
    }

    fn matching(&self) -> Vec<Entry> {
        let words = self.words.join(" ").to_lowercase();
        let has_words = |name: &str, family: &Family| {
            let text = format!("{name} {}", family.instruction).to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        };
        let mut entries = Vec::new();
        for family in families() {
            let entry = |pattern: &str, example: &str| Entry {
                instruction: family.instruction,
                pattern: pattern.to_owned(),
                example: example.to_owned(),
            };
            let pattern = family.pattern();
            let whole = entry(pattern.as_str(), family.example().as_str());
            // A generic family has thousands of members, so its pattern answers for them.
            if words.is_empty() || family.is_generic() {
                let names = format!("{} {}", whole.pattern, whole.example);
                entries.extend(has_words(&names, family).then_some(whole));
                continue;
            }
            let (mut members, mut count) = (Vec::new(), 0);
            family.for_each(|atom| {
                let name = atom.name();
                members.extend(has_words(name, family).then(|| entry(name, name)));
                count += 1;
            });
            if members.len() == count && count > MAX_LISTED {
                entries.push(whole);
            } else {
                entries.append(&mut members);
            }
        }
        entries
    }
}

#[derive(Serialize)]
struct List {
    families: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    instruction: &'static str,
    pattern: String,
    example: String,
}

impl fmt::Display for List {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |entry: &Entry| [entry.instruction.to_owned(), entry.pattern.clone()];
        write_table(out, ["instruction", "atoms"], self.families.iter().map(row))
    }
}

/// Each fact has a key for scripts, a label for people, and a value in the notation.
struct Details {
    name: String,
    kind: &'static str,
    facts: Vec<(String, String, String)>,
}

impl Details {
    fn add(&mut self, key: &str, label: &str, value: impl ToString) {
        self.facts
            .push((key.to_owned(), label.to_owned(), value.to_string()));
    }

    fn of_mma(atom: &DynMmaAtom) -> Self {
        let mut details = Self {
            name: atom.name.to_string(),
            kind: "mma",
            facts: Vec::new(),
        };
        details.add("shape", "shape (M,N,K)", tuple(atom.shape));
        details.add("elements", "types (A,B,C)", tuple(atom.elements));
        if let Some(scaling) = &atom.scaling {
            details.add("scale", "scale type", scaling.element);
            details.add("scale_vector", "K per scale", scaling.vector);
        }
        details.add("group", "issued by", atom.group());
        details.add("thread_ids", "thread ids", atom.thread_ids);
        for operand in Operand::ALL {
            if let Some(layout) = atom.layout(operand) {
                let label = format!(
                    "{}: (thread,value) to {}",
                    operand.name(),
                    tuple(atom.extents(operand))
                );
                details.add(&operand.name().to_lowercase(), &label, layout);
            }
        }
        if let Some(layout) = atom.metadata_layout() {
            let label = format!("E: (thread,value) to {}", tuple(atom.extents(Operand::A)));
            details.add("e", &label, layout);
        }
        details
    }

    fn of_copy(atom: &DynCopyAtom) -> Self {
        let mut details = Self {
            name: atom.name.to_string(),
            kind: "copy",
            facts: Vec::new(),
        };
        details.add("thread_ids", "thread ids", atom.thread_ids);
        if let Access::Block {
            shape,
            element_bits,
        } = atom.access
        {
            details.add("block", "block", tuple(shape));
            details.add("element_bits", "bits of an element", element_bits);
        }
        for (side, layout) in [
            ("source", atom.source),
            ("destination", atom.destination),
            ("reference", atom.reference),
        ] {
            details.add(side, &format!("{side}: (thread,value) to bit"), layout);
        }
        if let Some(ids) = atom.value_ids() {
            details.add("value_ids", "bit to its offset in tensor memory", ids);
        }
        details
    }
}

impl Serialize for Details {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let facts = self.facts.iter().map(|(key, _, value)| (&**key, &**value));
        serializer.collect_map(
            [("name", &*self.name), ("kind", self.kind)]
                .into_iter()
                .chain(facts),
        )
    }
}

impl fmt::Display for Details {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{HEADING}{}{HEADING:#}", self.name)?;
        let width = self
            .facts
            .iter()
            .map(|(_, label, _)| label.len())
            .max()
            .unwrap_or(0);
        for (_, label, value) in &self.facts {
            writeln!(out, "{FAINT}{label:width$}{FAINT:#}  {value}")?;
        }
        Ok(())
    }
}
