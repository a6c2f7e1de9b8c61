//! A call as a type.

use cute_types_core::calls::{Answer, Argument, Call, Returns};
use proc_macro::TokenStream;

use super::constant::Engine;
use super::{Known, Operand, Rule};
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
        "<P::tiling::CopyPartition<#0, P::role::Source, #1> as P::Unmarked>::Layout",
    ),
    (
        "partition_D",
        2,
        "<P::tiling::CopyPartition<#0, P::role::Destination, #1> as P::Unmarked>::Layout",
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
const TMEM_COPY_CODES: usize = 96;
const ATOM_CODES: usize = 56;
const INTEGER_CODES: usize = 12;

/// Whether the macro of this call's name expands to a type.
pub(crate) fn gives_a_type(call: Call) -> bool {
    call.returns() == Returns::Buffer || TYPES.iter().any(|(name, ..)| *name == call.name())
}

fn template(rule: &Rule) -> Option<String> {
    // A `tcgen05.cp` has no type, since no thread has a part of it.
    if matches!(rule.operands.first(), Some(Operand { expression: Expression::Rule(copy, _), .. }) if copy.form.name() == "make_utccp_copy")
    {
        return None;
    }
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
        if let (Some(Answer::Atom(atom)), None) = (rule.answer.as_deref(), template(rule)) {
            return Ok(self.atom(atom));
        }
        let (unchecked, engine) = match template(rule) {
            _ if rule.form.name() == "make_tmem_copy" => (self.tmem_copy(rule), Engine::Values),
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
        self.decoded(
            "P::calls::code::<#0>",
            &self.applied(rule, Engine::Values),
            codes(rule),
        )
    }

    /// The type that the first `count` codes spell, which the function `reader` gives for `source`.
    pub(crate) fn decoded(&self, reader: &str, source: &TokenStream, count: usize) -> TokenStream {
        let codes: Vec<_> = (0..count)
            .map(|index| format!("{{ {reader}({index}) }}"))
            .collect();
        let after =
            |stack, codes: &[String]| format!("P::After<{stack}, P::Run<{}>>", codes.join(", "));
        let stack = codes.chunks(16).fold("P::EmptyStack".to_owned(), after);
        self.code(&format!("P::Top<{stack}>"), &[source])
    }

    /// The value engine lays the atom over the tile, and the type holds the layout and the tiler that come of it.
    fn tmem_copy(&self, rule: &Rule) -> TokenStream {
        let [thread_values, tiler] = ["TiledLayout_TV", "Tiler_MN"].map(|name| {
            let part = Call::from_name(name).expect("the table has this call");
            let known = rule
                .answer
                .as_deref()
                .and_then(|copy| part.apply(&[Argument::Object(copy)]).ok()?.to_value());
            match known {
                Some(value) => self.emit(&Expression::Finished(Box::new(value))),
                None => {
                    let applied = format!("P::calls::Applied<{}, (#0, ())>", part.id());
                    self.decoded(
                        "P::calls::code::<#0>",
                        &self.code(&applied, &[&self.applied(rule, Engine::Values)]),
                        TMEM_COPY_CODES,
                    )
                }
            }
        });
        let [atom, element] =
            [0, 2].map(|position| self.typed(&rule.operands[position].expression));
        self.code(BY_THREAD_VALUES, &[&atom, &element, &thread_values, &tiler])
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
