//! The one table of hardware and tiling calls.
//!
//! A row gives a call's name, its parameters, its result and its rule. The parser, `cute`, and the
//! macros on literals, on aliases and in templates all work from that row.

#[macro_use]
mod row;

mod answer;
mod argument;
mod descriptors;
mod memory;
mod parts;
mod tensor_cores;
mod tensor_memory;
mod tilings;
mod tma;

pub use answer::{Answer, Returns, types};
pub use argument::{Argument, Parameter};

use crate::{Error, ErrorKind};
use argument::Operands;
use row::Row;

/// The most operands of one call.
pub const MAX_OPERANDS: usize = 12;

topics!(
    descriptors,
    memory,
    tilings,
    parts,
    tma,
    tensor_cores,
    tensor_memory
);

/// One form of a call. The forms of a name differ in the number or the kinds of their operands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Call {
    topic: u8,
    row: u8,
}

impl Call {
    /// Every form of every call.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..)
            .zip(TOPICS)
            .flat_map(|(topic, rows)| (0..rows.len() as u8).map(move |row| Self { topic, row }))
    }

    /// The first form that is spelled `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|call| call.name() == name)
    }

    /// A number that a type can carry.
    pub const fn id(self) -> u16 {
        u16::from_be_bytes([self.topic, self.row])
    }

    /// The call with that number.
    pub const fn from_id(id: u16) -> Self {
        let [topic, row] = id.to_be_bytes();
        Self { topic, row }
    }

    const fn row(self) -> &'static Row {
        &TOPICS[self.topic as usize][self.row as usize]
    }

    /// How the call is spelled.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// What it gives.
    pub const fn returns(self) -> Returns {
        self.row().returns
    }

    /// The name and the kind of each parameter.
    pub const fn parameters(self) -> &'static [(&'static str, Parameter)] {
        self.row().parameters
    }

    /// What it takes at `position`. A last parameter that repeats takes all that are left.
    pub const fn parameter(self, position: usize) -> Parameter {
        let parameters = self.parameters();
        match position < parameters.len() {
            true => parameters[position].1,
            false => parameters[parameters.len() - 1].1,
        }
    }

    /// The forms of this name.
    pub fn forms(self) -> impl Iterator<Item = Self> {
        Self::all().filter(move |form| form.name() == self.name())
    }

    /// Whether this form takes so many operands.
    pub fn takes(self, count: usize) -> bool {
        let declared = self.parameters().len();
        match self.parameter(declared).repeats() {
            true => (declared - 1..=MAX_OPERANDS).contains(&count),
            false => count == declared,
        }
    }

    /// The first form of this name that takes so many operands.
    pub fn with_count(self, count: usize) -> Result<Self, Error> {
        self.forms().find(|form| form.takes(count)).ok_or_else(|| {
            let mut headline = text!["`", self.name(), "` takes "];
            for (index, form) in self.forms().enumerate() {
                put!(&mut headline, if index == 0 { "(" } else { " or (" });
                for (index, (name, parameter)) in form.parameters().iter().enumerate() {
                    let dots = if parameter.repeats() { "..." } else { "" };
                    put!(
                        &mut headline,
                        if index == 0 { "" } else { ", " },
                        *name,
                        dots
                    );
                }
                put!(&mut headline, ")");
            }
            put!(
                &mut headline,
                ", not ",
                count,
                " operand",
                if count == 1 { "" } else { "s" }
            );
            Error::new(ErrorKind::Syntax, &headline, &text![""])
        })
    }

    /// Among the forms for so many operands, the first that is given no layout where it takes a tuple.
    pub fn for_arguments(self, arguments: &[Argument<'_>]) -> Self {
        let suits = |form: &Self| {
            let mut arguments = arguments.iter().enumerate();
            form.takes(arguments.len())
                && !arguments.any(|(position, argument)| {
                    form.parameter(position) == Parameter::Tuple && argument.is_layout()
                })
        };
        self.forms().find(suits).unwrap_or(self)
    }

    /// Runs the rule on as many `arguments` as this form takes.
    pub const fn apply(self, arguments: &[Argument<'_>]) -> Result<Answer, Error> {
        apply(self, &mut Operands::new(arguments))
    }
}
