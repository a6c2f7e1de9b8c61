//! A call as a type.

use cute_types_core::calls::{Answer, Call, Returns};
use proc_macro::TokenStream;

use super::constant::Engine;
use super::{Known, Rule};
use crate::diagnostic::Diagnostic;
use crate::parse::Invocation;
use crate::validate::Expression;

/// The types that calls have in the type engine, by their name and their number of operands. `#n` is
/// the type of an operand, and `$` what a name that ends in `_` goes on with. Any other layout is read
/// back from the call's const.
const TYPES: &[(&str, usize, &str)] = &[
    ("atom", 1, "#0"),
    (
        "mma_atom",
        9,
        "P::atom::Mma<#0, #1, #2, (#3, #4, #5), (#6, #7, #8), ()>",
    ),
    ("copy_atom", 5, "P::atom::UserCopy<#0, #1, #2, #3, #4>"),
    (
        "tiled_mma",
        1,
        "P::tiling::TiledMma<#0, P::Layout<P::U1, P::U0>>",
    ),
    ("tiled_mma", 2, "P::tiling::TiledMma<#0, #1>"),
    ("tiled_mma", 3, "P::tiling::TiledMma<#0, #1, #2>"),
    ("warps", 3, "P::calls::Warps<#1, #2>"),
    (
        "tiled_copy",
        4,
        "P::tiling::TiledCopy<#0, #1, P::atom::ByLayouts<#2, #3>>",
    ),
    ("tiled_copy", 5, BY_THREAD_VALUES),
    ("make_tiled_copy_tv", 4, BY_THREAD_VALUES),
    (
        "mma_copy",
        4,
        "P::tiling::TiledCopy<#0, #1, P::atom::ForMma<#2, #3>>",
    ),
    (
        "partition_S",
        2,
        "P::tiling::CopyPartition<#0, P::role::Source, #1>",
    ),
    (
        "partition_D",
        2,
        "P::tiling::CopyPartition<#0, P::role::Destination, #1>",
    ),
    (
        "partition_fragment_",
        2,
        "P::tiling::FragmentLayout<#0, P::role::$, #1>",
    ),
    (
        "partition_",
        2,
        "P::tiling::MmaPartition<#0, P::role::$, #1>",
    ),
    ("retile", 2, "P::tiling::Retiled<#0, #1>"),
    (
        "access_S",
        2,
        "P::tiling::CopyAccess<#0, P::role::Source, #1>",
    ),
    (
        "access_D",
        2,
        "P::tiling::CopyAccess<#0, P::role::Destination, #1>",
    ),
];

const BY_THREAD_VALUES: &str = "P::tiling::TiledCopy<#0, #1, P::tiling::ByThreadValues<#2, #3>>";

/// The codes that a const's result is read back in: any layout that a kernel has, one that follows from
/// words alone, and an integer. Each costs the compiler a const.
const LAYOUT_CODES: usize = 192;
const ATOM_CODES: usize = 56;
const INTEGER_CODES: usize = 12;

/// Whether the macro of this call's name expands to a type.
pub(super) fn gives_a_type(call: Call) -> bool {
    call.returns() == Returns::Buffer || TYPES.iter().any(|(name, ..)| *name == call.name())
}

fn template(rule: &Rule) -> Option<String> {
    TYPES.iter().find_map(|&(start, count, template)| {
        let rest = rule.form.name().strip_prefix(start)?;
        let role = match rest.parse::<cute_types_core::tiling::Operand>() {
            Ok(role) if start.ends_with('_') => format!("{role:?}"),
            _ => rest.is_empty().then(String::new)?,
        };
        (count == rule.operands.len()).then(|| template.replace('$', &role))
    })
}

impl Invocation {
    /// The type of a call, which is checked wherever it is used.
    pub(crate) fn rule_type(&self, rule: &Rule) -> Result<TokenStream, Diagnostic> {
        if let Some(value) = rule.finished() {
            return Ok(self.emit(&Expression::Finished(Box::new(value))));
        }
        if rule.form.returns() == Returns::Buffer {
            return Ok(self.buffer(rule));
        }
        let (unchecked, engine) = match template(rule) {
            Some(template) => (self.spelled(rule, &template), Engine::Types),
            None if rule.form.returns().is_value() => (self.read_back(rule), Engine::Values),
            None => {
                let message = format!(
                    "`{}` gives a constant, not a type\nhelp: write it in `constant!`",
                    rule.form.name()
                );
                return Err(Diagnostic::new(rule.spans, message));
            }
        };
        if rule.answer.is_some() || self.is_generic {
            return Ok(unchecked);
        }
        let check = match engine {
            Engine::Types => self.accepted(rule, engine),
            Engine::Values => self.blamed(
                rule.spans,
                &format!("P::accept(P::calls::check_codes::<#0>({}))", codes(rule)),
                &[&self.applied(rule, engine)],
            ),
        };
        Ok(self.gate(&self.code("#0;", &[&check]), &unchecked))
    }

    fn spelled(&self, rule: &Rule, template: &str) -> TokenStream {
        let operands = rule.operands.iter().enumerate().map(|(position, operand)| {
            match (&operand.known, rule.form.parameter(position)) {
                (Some(Known::Word(access)), cute_types_core::calls::Parameter::Access) => {
                    self.code(&format!("P::atom::{access}"), &[])
                }
                _ => self.typed(&operand.expression),
            }
        });
        self.code(
            template,
            &operands.collect::<Vec<_>>().iter().collect::<Vec<_>>(),
        )
    }

    fn read_back(&self, rule: &Rule) -> TokenStream {
        let stack = (0..codes(rule)).fold("P::calls::EmptyStack".to_owned(), |stack, index| {
            format!("P::calls::After<{stack}, {{ P::calls::code::<#0>({index}) }}>")
        });
        self.code(
            &format!("P::calls::Top<{stack}>"),
            &[&self.applied(rule, Engine::Values)],
        )
    }

    fn buffer(&self, rule: &Rule) -> TokenStream {
        match rule.answer.as_deref() {
            _ if self.is_generic => self.spelled(rule, "P::hardware::GenericBuffer<#1, #0>"),
            Some(Answer::Buffer(size)) => {
                self.spelled(rule, &format!("P::hardware::Buffer<#1, #0, {}, {}>", size.bytes(), size.alignment()))
            }
            _ => self.code(
                "P::hardware::Buffer<#0, #1, { P::calls::bytes(#2) }, { P::calls::alignment::<#3>() }>",
                &[
                    &self.typed(&rule.operands[1].expression),
                    &self.typed(&rule.operands[0].expression),
                    &self.accepted(rule, Engine::Types),
                    &self.applied(rule, Engine::Types),
                ],
            ),
        }
    }
}

fn codes(rule: &Rule) -> usize {
    match rule.form.returns() {
        Returns::Int | Returns::Banks | Returns::Sectors => INTEGER_CODES,
        _ if rule
            .form
            .parameters()
            .iter()
            .any(|(_, parameter)| parameter.is_value() || parameter.object().is_some()) =>
        {
            LAYOUT_CODES
        }
        _ => ATOM_CODES,
    }
}
