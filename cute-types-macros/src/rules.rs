//! The macros of `hardware` and `tiling`: what each takes, and the const that it expands to.

use cute_types_core::hardware::{Answer, Argument, Call, ElementType, Major};
use cute_types_core::internal::Value;
use cute_types_core::notation::{Kind, Node};
use cute_types_core::tiling::{Atom, DynTiledCopy, DynTiledMma, Operand};
use cute_types_core::{Error, Tiler};
use proc_macro::TokenStream;

use crate::diagnostic::Diagnostic;
use crate::parse::Invocation;
use crate::validate::looks_like_a_type;

/// What a macro takes in one position. Each becomes a type.
#[derive(Clone, Copy, PartialEq)]
enum Parameter {
    Layout,
    /// An integer, a shape or a tiler.
    Other,
    Element,
    Major,
    Role,
    MmaAtom,
    CopyAtom,
    /// A tiled MMA or a tiled copy.
    Tiling,
    Name,
    Access,
    Staged,
}

/// In each template, `#n` is the type of an operand.
#[derive(Clone, Copy)]
enum Expansion {
    /// A const of this type of `hardware`, from a call that gives a `Result`.
    Value(&'static str, &'static str),
    /// An item that runs a check.
    Assertion(&'static str),
    /// A type, and its check, in which `#T` is that type.
    Type(&'static str, &'static str),
    Buffer,
    Atom,
}

struct Rule {
    name: &'static str,
    usage: &'static str,
    parameters: &'static [Parameter],
    expansion: Expansion,
}

macro_rules! rules {
    ($($name:ident($($usage:literal: $parameter:ident),*) => $expansion:expr;)*) => {
        const RULES: &[Rule] = {
            use Expansion::*;
            &[$(Rule {
                name: stringify!($name),
                usage: concat!($($usage, ", "),*),
                parameters: &[$(Parameter::$parameter),*],
                expansion: $expansion,
            }),*]
        };
    };
}

macro_rules! on_tile {
    ($function:literal $(, $more:literal)*) => {
        concat!($function, "(&P::reflect_layout::<#0>(), <#1 as P::Element>::TYPE", $(", ", $more,)* ")")
    };
}

macro_rules! instruction {
    ($function:literal) => {
        concat!(
            "P::hardware::InstructionDescriptor::", $function,
            "(<#0 as P::Element>::TYPE, <#1 as P::Element>::TYPE, <#2 as P::Element>::TYPE, ",
            "P::integer::<#3>(), P::integer::<#4>(), P::rules::major::<#5>(), P::rules::major::<#6>())"
        )
    };
}

rules! {
    umma_desc("tile": Layout, "element": Element, "major": Major)
        => Value("UmmaDescriptor", on_tile!("P::hardware::UmmaDescriptor::new", "P::rules::major::<#2>()"));
    gmma_desc("tile": Layout, "element": Element, "major": Major)
        => Value("GmmaDescriptor", on_tile!("P::hardware::GmmaDescriptor::new", "P::rules::major::<#2>()"));
    umma_descs("tile": Layout, "element": Element, "major": Major, "rows of one instruction": Other)
        => Value("UmmaDescriptors", on_tile!("P::hardware::UmmaDescriptors::new", "P::rules::major::<#2>()", "P::integer::<#3>()"));
    gmma_descs("tile": Layout, "element": Element, "major": Major, "rows of one instruction": Other)
        => Value("GmmaDescriptors", on_tile!("P::hardware::GmmaDescriptors::new", "P::rules::major::<#2>()", "P::integer::<#3>()"));
    umma_instr_desc("A": Element, "B": Element, "accumulator": Element, "M": Other, "N": Other, "A's major": Major, "B's major": Major)
        => Value("InstructionDescriptor", instruction!("new"));
    umma_instr_desc_block_scaled("A": Element, "B": Element, "scale": Element, "M": Other, "N": Other, "A's major": Major, "B's major": Major)
        => Value("InstructionDescriptor", instruction!("block_scaled"));
    tma_tile("tile": Layout, "element": Element) => Value("TmaTile", on_tile!("P::hardware::TmaTile::new"));
    tma_tile("tile": Layout, "element": Element, "staged": Staged) => Value("TmaTile", on_tile!("P::hardware::TmaTile::staged"));
    bank_conflicts("access": Layout, "element": Element) => Value("BankConflicts", on_tile!("P::hardware::BankConflicts::of"));
    sectors("access": Layout, "element": Element) => Value("Sectors", on_tile!("P::hardware::Sectors::of"));
    assert_conflict_free("access": Layout, "element": Element) => Assertion(on_tile!("P::hardware::check_conflict_free"));
    assert_coalesced("access": Layout, "element": Element) => Assertion(on_tile!("P::hardware::check_coalesced"));
    buffer("tile": Layout, "element": Element) => Buffer;

    atom("name": Name) => Atom;
    mma_atom("name": Name, "(M,N,K)": Other, "thread ids": Layout, "A": Layout, "B": Layout, "C": Layout, "a": Element, "b": Element, "c": Element)
        => Type("P::atom::Mma<#0, #1, #2, (#3, #4, #5), (#6, #7, #8), ()>", "P::rules::mma_atom::<#T>()");
    copy_atom("name": Name, "access": Access, "thread ids": Layout, "source": Layout, "destination": Layout)
        => Type("P::atom::UserCopy<#0, #1, #2, #3, #4>", "P::rules::copy_atom::<#T>()");
    tiled_mma("atom": MmaAtom) => Type("P::TiledMma<#0, P::Layout<P::U1, P::U0>>", "P::rules::tiled_mma::<#T>()");
    tiled_mma("atom": MmaAtom, "warps": Layout) => Type("P::TiledMma<#0, #1>", "P::rules::tiled_mma::<#T>()");
    tiled_mma("atom": MmaAtom, "warps": Layout, "permutation": Other) => Type("P::TiledMma<#0, #1, #2>", "P::rules::tiled_mma::<#T>()");
    warps("atom": MmaAtom, "block tile": Other, "warp tile": Other)
        => Type("P::rules::Warps<#1, #2>", "P::rules::warps::<#0, #1, #2>()");
    tiled_copy("atom": CopyAtom, "element": Element, "threads": Layout, "values": Layout)
        => Type("P::TiledCopy<#0, #1, P::atom::ByLayouts<#2, #3>>", "P::rules::tiled_copy::<#T>()");
    mma_copy("atom": CopyAtom, "element": Element, "mma": Tiling, "operand": Role)
        => Type("P::TiledCopy<#0, #1, P::atom::ForMma<#2, #3>>", "P::rules::tiled_copy::<#T>()");
    assert_tile_fits("mma": Tiling, "(M,N,K)": Other) => Assertion("P::rules::tile_fits::<#0, #1>([None, None])");
    assert_tile_fits("mma": Tiling, "(M,N,K)": Other, "load of A": CopyAtom, "load of B": CopyAtom)
        => Assertion("P::rules::tile_fits::<#0, #1>([Some(&<#2 as P::CopyAtom>::ATOM), Some(&<#3 as P::CopyAtom>::ATOM)])");
    assert_partitions("mma": Tiling, "operand": Role, "tile": Layout) => Assertion("P::rules::partitions::<#0, #1, #2>()");
    assert_copies("copy": Tiling, "source": Layout, "destination": Layout) => Assertion("P::rules::copies::<#0, #1, #2>()");
    assert_shared_fragment("mma": Tiling, "operand": Role, "(M,N,K)": Other, "mma": Tiling, "operand": Role, "(M,N,K)": Other)
        => Assertion("P::rules::shared_fragment::<#0, #1, #2, #3, #4, #5>()");
}

pub(crate) fn expand(name: &str, call: &Invocation) -> TokenStream {
    let mut forms = RULES.iter().filter(|rule| rule.name == name).peekable();
    let expansion = forms.peek().expect("the wrapper names a rule").expansion;
    call.apply(forms.collect())
        .unwrap_or_else(|error| match expansion {
            Expansion::Value(..) | Expansion::Assertion(_) => error.into_tokens(),
            _ => call.stand_in(error),
        })
}

impl Invocation {
    fn apply(&self, forms: Vec<&Rule>) -> Result<TokenStream, Diagnostic> {
        let tree = self.operands()?;
        let all = tree.root();
        let Some(rule) = forms
            .iter()
            .find(|rule| rule.parameters.len() == all.child_count())
        else {
            let usages: Vec<_> = forms
                .iter()
                .map(|rule| format!("({})", rule.usage.trim_end_matches(", ")))
                .collect();
            let (name, count) = (forms[0].name, all.child_count());
            return Err(self.error(
                all,
                format!(
                    "`{name}!` takes {}, and the number of operands here is {count}",
                    usages.join(" or ")
                ),
            ));
        };
        if let Expansion::Atom = rule.expansion {
            let atom = all
                .child(0)
                .text()
                .parse()
                .map_err(|error: Error| self.error(all, error))?;
            return Ok(self.atom(&atom));
        }
        let operands = all.children().zip(rule.parameters);
        let types = operands
            .map(|(node, &parameter)| self.typed(node, parameter))
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(finished) = self.evaluate(rule, all)? {
            return Ok(finished);
        }

        let types: Vec<_> = types.iter().collect();
        if let (Expansion::Type(template, _), Some(checked)) =
            (rule.expansion, check_literal_tiling(rule, all))
        {
            checked.map_err(|error| self.error(all, error))?;
            return Ok(self.code(template, &types));
        }
        let accepted = |check: &str, types: &[&TokenStream]| {
            self.blamed(
                self.spans(all.span()),
                &format!("P::accept({check})"),
                types,
            )
        };
        Ok(match rule.expansion {
            Expansion::Value(kind, value) => self.code(
                &format!("{{ const __CUTE_VALUE: P::hardware::{kind} = #0; __CUTE_VALUE }}"),
                &[&accepted(value, &types)],
            ),
            Expansion::Assertion(check) => {
                self.code("const _: () = #0;", &[&accepted(check, &types)])
            }
            Expansion::Type(template, check) => {
                let unchecked = self.code(template, &types);
                let check = check.replace("#T", &format!("#{}", types.len()));
                let check = accepted(&check, &[&types[..], &[&unchecked]].concat());
                self.code("P::Gated<{ #0; true }, #1>", &[&check, &unchecked])
            }
            Expansion::Buffer | Expansion::Atom => {
                let size = accepted(on_tile!("P::hardware::BufferSize::of"), &types);
                self.code(
                    "P::hardware::Buffer<#1, #0, { (#2).bytes() }, { P::rules::alignment::<#0, #1>() }>",
                    &[types[0], types[1], &size],
                )
            }
        })
    }

    /// Applies a rule whose operands are all literal, which is cheaper than a const and blames the
    /// operand. A descriptor is then finished.
    fn evaluate(&self, rule: &Rule, all: Node<'_>) -> Result<Option<TokenStream>, Diagnostic> {
        let mut arguments = Vec::new();
        for (node, parameter) in all.children().zip(rule.parameters) {
            let is_word = match parameter {
                Parameter::Element => node.text().parse::<ElementType>().is_ok(),
                Parameter::Major => node.text().parse::<Major>().is_ok(),
                other => *other == Parameter::Staged,
            };
            arguments.push(
                match (node.is_literal().then(|| node.value()), node.pointer_bits()) {
                    _ if is_word => Some(Argument::Word(node.text())),
                    (Some(Ok(Value::Layout(layout))), Some(bits)) => {
                        Some(Argument::Pointer(layout, bits))
                    }
                    (Some(Ok(value)), _) => Some(Argument::Value(value)),
                    _ => None,
                },
            );
        }
        self.check_pointer(all)?;
        let (Some(call), Some(arguments)) = (
            Call::from_name(rule.name),
            arguments.into_iter().collect::<Option<Vec<_>>>(),
        ) else {
            return Ok(None);
        };
        let blamed = if rule.parameters[0] == Parameter::Layout {
            all.child(0)
        } else {
            all
        };
        let (kind, bits) = match call
            .apply(&arguments)
            .map_err(|error| self.error(blamed, error))?
        {
            Answer::Umma(descriptor) => ("UmmaDescriptor", descriptor.bits()),
            Answer::Gmma(descriptor) => ("GmmaDescriptor", descriptor.bits()),
            Answer::Instruction(descriptor) => ("InstructionDescriptor", descriptor.bits().into()),
            _ => return Ok(None),
        };
        Ok(Some(self.code(
            &format!("P::hardware::{kind}::from_bits({bits:#x})"),
            &[],
        )))
    }

    /// Refuses a tile that was written for a pointer to elements of another width.
    fn check_pointer(&self, all: Node<'_>) -> Result<(), Diagnostic> {
        let element = all
            .children()
            .nth(1)
            .and_then(|node| node.text().parse().ok());
        let (Some(bits), Some(element)) = (all.child(0).pointer_bits(), element) else {
            return Ok(());
        };
        let any_layout = Value::int(1).to_layout().expect("1 is a shape");
        let checked = Argument::Pointer(any_layout, bits).layout(element);
        checked
            .map(drop)
            .map_err(|error| self.error(all.child(0), error))
    }

    fn typed(&self, node: Node<'_>, parameter: Parameter) -> Result<TokenStream, Diagnostic> {
        let (word, refuse) = (node.text(), |error: Error| self.error(node, error));
        match parameter {
            Parameter::Layout => return Ok(self.gated(&self.validate_layout(node)?)),
            Parameter::Other => return self.checked(node),
            _ if node.kind() != Kind::Name => {
                return Err(self.error(node, format!("expected a name, found `{word}`")));
            }
            _ => {}
        }
        let is_type = looks_like_a_type(word);
        Ok(match parameter {
            Parameter::Element => match word.parse() {
                Ok(element) => self.element(element),
                Err(_) if is_type => self.tokens(node),
                Err(error) => return Err(refuse(error)),
            },
            Parameter::Major => match word.parse() {
                Ok(Major::K) => self.code("P::hardware::KMajor", &[]),
                Ok(Major::MN) => self.code("P::hardware::MnMajor", &[]),
                Err(_) if is_type && word.len() > 2 => self.tokens(node),
                Err(error) => return Err(refuse(error)),
            },
            Parameter::Role => {
                let role: Operand = word
                    .rsplit("::")
                    .next()
                    .unwrap_or(word)
                    .parse()
                    .map_err(refuse)?;
                self.code(&format!("P::role::{role:?}"), &[])
            }
            Parameter::MmaAtom | Parameter::CopyAtom => match (word.parse(), parameter) {
                (Ok(atom @ Atom::Mma(_)), Parameter::MmaAtom)
                | (Ok(atom @ Atom::Copy(_)), Parameter::CopyAtom) => self.atom(&atom),
                (Ok(Atom::Mma(_)), _) => {
                    return Err(self.error(
                        node,
                        format!("{word} is an MMA atom, and a copy atom belongs here"),
                    ));
                }
                (Ok(Atom::Copy(_)), _) => {
                    return Err(self.error(
                        node,
                        format!("{word} is a copy atom, and an MMA atom belongs here"),
                    ));
                }
                (Err(error), _) if is_catalog_name(word) => return Err(refuse(error)),
                (Err(_), _) => self.tokens(node),
            },
            Parameter::Name => self.name(word),
            Parameter::Access if ["Vector", "Load", "Store", "Shuffle"].contains(&word) => {
                self.code(&format!("P::atom::{word}"), &[])
            }
            Parameter::Access => {
                return Err(self.error(
                    node,
                    format!(
                        "`{word}` is not an access\nthe choices are Vector, Load, Store, Shuffle"
                    ),
                ));
            }
            Parameter::Staged if word == "staged" => TokenStream::new(),
            Parameter::Staged => {
                return Err(self.error(node, format!("expected the word `staged`, found `{word}`")));
            }
            _ => self.tokens(node),
        })
    }
}

/// Checks a tiling whose operands are all literal, so that even an unused alias of it is refused.
fn check_literal_tiling(rule: &Rule, all: Node<'_>) -> Option<Result<(), Error>> {
    let layout = |index: usize| all.children().nth(index)?.layout().ok();
    Some(match (rule.name, all.child(0).text().parse().ok()?) {
        ("tiled_mma", Atom::Mma(atom)) => {
            let permutation = match all.children().nth(2) {
                Some(node) => node.value().ok()?.to_tiler().ok()?,
                None => Tiler::KEEP,
            };
            DynTiledMma::new(&atom, &layout(1)?, &permutation).map(drop)
        }
        ("tiled_copy", Atom::Copy(atom)) => DynTiledCopy::new(
            &atom,
            all.child(1).text().parse().ok()?,
            &layout(2)?,
            &layout(3)?,
        )
        .map(drop),
        _ => return None,
    })
}

/// Whether a name begins as CuTe's atoms do, rather than as a user's alias would.
fn is_catalog_name(name: &str) -> bool {
    let is_numbered = name
        .strip_prefix("SM")
        .is_some_and(|rest| rest.starts_with(char::is_numeric));
    is_numbered
        || [
            "XE_",
            "v_mfma",
            "UniversalCopy<",
            "UniversalFMA<",
            "MMA_Atom<",
        ]
        .iter()
        .any(|start| name.starts_with(start))
}
