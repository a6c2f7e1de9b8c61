//! The hardware calls of the notation, for the evaluator.

use core::fmt;

use super::wording::refuse;
use super::{
    BankConflicts, Descriptor, Descriptors, ElementType, GmmaDescriptor, GmmaDescriptors,
    InstructionDescriptor, Major, Sectors, SwizzleMode, TensorCore, TmaTile, UmmaDescriptor,
    UmmaDescriptors, find_swizzle,
};
use crate::tiling::{Atom, global_scales, scale_chunk, shared_scales};
use crate::value::Value;
use crate::{DynLayout, Error, ErrorKind, MAX_LEAVES};

/// One operand of a [`Call`].
#[derive(Clone, Copy, Debug)]
pub enum Argument<'a> {
    /// A layout, shape or integer.
    Value(Value),
    /// A layout that was written with `smem_ptr[Nb]`, now on element offsets, and that `N`.
    Pointer(DynLayout, i64),
    /// A name, such as `f16`, `K` or `UMMA::Major::MN`.
    Word(&'a str),
}

impl Argument<'_> {
    fn word(&self, wanted: &str) -> Result<&str, Error> {
        match self {
            Self::Word(word) => Ok(word),
            _ => self.misplaced(wanted),
        }
    }

    fn element(&self) -> Result<ElementType, Error> {
        self.word("an element type such as f16")?.parse()
    }

    fn major(&self) -> Result<Major, Error> {
        self.word("K or MN")?.parse()
    }

    fn integer(&self) -> Result<i64, Error> {
        match self {
            Self::Value(value) => value.to_int().or_else(|_| self.misplaced("an integer")),
            _ => self.misplaced("an integer"),
        }
    }

    /// As offsets of `element`.
    pub fn layout(&self, element: ElementType) -> Result<DynLayout, Error> {
        match *self {
            Self::Value(value @ (Value::Layout(_) | Value::Tuple(_))) => Ok(value.to_layout()?),
            Self::Pointer(layout, bits)
                if bits == element.bits() || bits == element.storage_bits() =>
            {
                Ok(layout)
            }
            Self::Pointer(_, bits) => Err(Error::new(
                ErrorKind::Element,
                &text!["a layout on smem_ptr[", bits, "b] does not hold ", element],
                &text![
                    "wrong element type: the pointer's width is ",
                    bits,
                    " bits but the element has ",
                    element.bits()
                ],
            )
            .with_help(&text!["write smem_ptr[", element.storage_bits(), "b]"])),
            _ => self.misplaced("a layout"),
        }
    }

    fn misplaced<T>(&self, wanted: &str) -> Result<T, Error> {
        let found = match self {
            Self::Value(value) => text![value],
            Self::Pointer(layout, _) => text![layout],
            Self::Word(word) => text![*word],
        };
        refuse!(Syntax, "expected ", wanted, ", found ", &found)
    }
}

/// The result of a [`Call`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// A layout or a count, on which the algebra can go on.
    Value(Value),
    /// Of `gmma_desc`.
    Gmma(GmmaDescriptor),
    /// Of `umma_desc`.
    Umma(UmmaDescriptor),
    /// Of `gmma_descs`.
    GmmaSteps(GmmaDescriptors),
    /// Of `umma_descs`.
    UmmaSteps(UmmaDescriptors),
    /// Of `umma_instr_desc` and its block-scaled twin.
    Instruction(InstructionDescriptor),
    /// Of `tma_tile`.
    Tma(TmaTile),
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(answer) => answer.fmt(formatter),
            Self::Gmma(answer) => answer.fmt(formatter),
            Self::Umma(answer) => answer.fmt(formatter),
            Self::GmmaSteps(answer) => answer.fmt(formatter),
            Self::UmmaSteps(answer) => answer.fmt(formatter),
            Self::Instruction(answer) => answer.fmt(formatter),
            Self::Tma(answer) => answer.fmt(formatter),
        }
    }
}

/// Declares the calls by their name, their operands in words, how many those may be, and the rule.
macro_rules! calls {
    ($($name:ident($usage:literal) $count:pat => $rule:expr,)*) => {
        impl Call {
            /// Every name that [`from_name`](Self::from_name) knows.
            pub const NAMES: &'static [&'static str] = &[$(stringify!($name)),*];
        }

        const ROWS: &[Row] = &[$(Row { usage: $usage, takes: |count| matches!(count, $count), rule: $rule }),*];
    };
}

struct Row {
    usage: &'static str,
    takes: fn(usize) -> bool,
    rule: fn(&[Argument<'_>]) -> Result<Answer, Error>,
}

calls! {
    gmma_desc("tile, element, major") 3 => |operands| descriptor(operands).map(Answer::Gmma),
    umma_desc("tile, element, major") 3 => |operands| descriptor(operands).map(Answer::Umma),
    gmma_descs("tile, element, major, MN of one instruction") 4 => |operands| descriptors(operands).map(Answer::GmmaSteps),
    umma_descs("tile, element, major, MN of one instruction") 4 => |operands| descriptors(operands).map(Answer::UmmaSteps),
    umma_instr_desc("A, B, accumulator, M, N, A's major, B's major") 7
        => |operands| instruction(operands, InstructionDescriptor::new),
    umma_instr_desc_block_scaled("A, B, scale, M, N, A's major, B's major") 7
        => |operands| instruction(operands, InstructionDescriptor::block_scaled),
    tma_tile("tile, element[, staged]") 2 | 3 => tma_tile,
    bank_conflicts("access, element") 2 => |operands| count(typed(operands, BankConflicts::of)?.ways()),
    sectors("access, element") 2 => |operands| count(typed(operands, Sectors::of)?.touched()),
    find_swizzle("tile, element[, accesses...]") 2..=MAX_LEAVES => swizzled,
    scale_chunk("elements per factor") 1 => |operands| laid(scale_chunk(operands[0].integer()?)),
    global_scales("elements per factor, rows, K") 3
        => |operands| laid(global_scales(operands[0].integer()?, operands[1].integer()?, operands[2].integer()?)),
    shared_scales("atom, SFA or SFB, M, N, K") 5 => scales_of_a_tile,
    Layout_K_INTER_Atom("element") 1 => |operands| atom(operands, Major::K, SwizzleMode::None),
    Layout_K_SW32_Atom("element") 1 => |operands| atom(operands, Major::K, SwizzleMode::B32),
    Layout_K_SW64_Atom("element") 1 => |operands| atom(operands, Major::K, SwizzleMode::B64),
    Layout_K_SW128_Atom("element") 1 => |operands| atom(operands, Major::K, SwizzleMode::B128),
    Layout_MN_INTER_Atom("element") 1 => |operands| atom(operands, Major::MN, SwizzleMode::None),
    Layout_MN_SW32_Atom("element") 1 => |operands| atom(operands, Major::MN, SwizzleMode::B32),
    Layout_MN_SW64_Atom("element") 1 => |operands| atom(operands, Major::MN, SwizzleMode::B64),
    Layout_MN_SW128_Atom("element") 1 => |operands| atom(operands, Major::MN, SwizzleMode::B128),
    Layout_MN_SW128_32B_Atom("element") 1 => |operands| atom(operands, Major::MN, SwizzleMode::B128Base32),
}

/// A call that a hardware rule answers.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Call {
    row: usize,
}

impl Call {
    /// The call that is spelled `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES
            .iter()
            .position(|known| *known == name)
            .map(|row| Self { row })
    }

    /// How the call is spelled.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self.row]
    }

    /// Its operands, in words.
    pub const fn usage(self) -> &'static str {
        ROWS[self.row].usage
    }

    /// Refuses a wrong number of operands.
    pub fn check_count(self, count: usize) -> Result<(), Error> {
        if !(ROWS[self.row].takes)(count) {
            refuse!(
                Syntax,
                self.name(),
                " takes (",
                self.usage(),
                "), not ",
                &super::wording::counted(count as i64, "operand")
            );
        }
        Ok(())
    }

    /// Evaluates the call.
    pub fn apply(self, arguments: &[Argument<'_>]) -> Result<Answer, Error> {
        self.check_count(arguments.len())?;
        (ROWS[self.row].rule)(arguments)
    }
}

/// Applies `rule` to the first two operands, a layout and its element type.
fn typed<T>(
    operands: &[Argument<'_>],
    rule: impl FnOnce(&DynLayout, ElementType) -> Result<T, Error>,
) -> Result<T, Error> {
    let element = operands[1].element()?;
    rule(&operands[0].layout(element)?, element)
}

fn count(count: u32) -> Result<Answer, Error> {
    Ok(Answer::Value(Value::int(count.into())))
}

fn descriptor<C: TensorCore>(operands: &[Argument<'_>]) -> Result<Descriptor<C>, Error> {
    typed(operands, |tile, element| {
        Descriptor::new(tile, element, operands[2].major()?)
    })
}

fn descriptors<C: TensorCore>(operands: &[Argument<'_>]) -> Result<Descriptors<C>, Error> {
    typed(operands, |tile, element| {
        Descriptors::new(tile, element, operands[2].major()?, operands[3].integer()?)
    })
}

type Encoder = fn(
    ElementType,
    ElementType,
    ElementType,
    i64,
    i64,
    Major,
    Major,
) -> Result<InstructionDescriptor, Error>;

fn instruction(operands: &[Argument<'_>], encode: Encoder) -> Result<Answer, Error> {
    let (a, b, third) = (
        operands[0].element()?,
        operands[1].element()?,
        operands[2].element()?,
    );
    let (m, n) = (operands[3].integer()?, operands[4].integer()?);
    encode(
        a,
        b,
        third,
        m,
        n,
        operands[5].major()?,
        operands[6].major()?,
    )
    .map(Answer::Instruction)
}

fn tma_tile(operands: &[Argument<'_>]) -> Result<Answer, Error> {
    match operands.get(2) {
        None => typed(operands, TmaTile::new),
        Some(Argument::Word("staged")) => typed(operands, TmaTile::staged),
        Some(other) => other.misplaced("the word `staged`"),
    }
    .map(Answer::Tma)
}

fn swizzled(operands: &[Argument<'_>]) -> Result<Answer, Error> {
    typed(operands, |tile, element| {
        let mut accesses = [*tile; MAX_LEAVES];
        for (access, operand) in accesses.iter_mut().zip(&operands[2..]) {
            *access = operand.layout(element)?;
        }
        laid(find_swizzle(tile, element, &accesses[..operands.len() - 2]))
    })
}

fn laid(layout: Result<DynLayout, Error>) -> Result<Answer, Error> {
    Ok(Answer::Value(Value::Layout(layout?)))
}

fn scales_of_a_tile(operands: &[Argument<'_>]) -> Result<Answer, Error> {
    let Atom::Mma(atom) = operands[0].word("the name of an atom")?.parse()? else {
        return operands[0].misplaced("an MMA atom");
    };
    let operand = operands[1].word("SFA or SFB")?.parse()?;
    let tile = [
        operands[2].integer()?,
        operands[3].integer()?,
        operands[4].integer()?,
    ];
    laid(shared_scales(&atom, operand, tile))
}

fn atom(operands: &[Argument<'_>], major: Major, mode: SwizzleMode) -> Result<Answer, Error> {
    laid(Ok(mode.atom(operands[0].element()?, major)))
}
