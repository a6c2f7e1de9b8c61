//! What calls take.

use super::{Answer, MAX_OPERANDS, Returns};
use crate::hardware::{ElementType, InstructionDescriptor, Major, Modifier, TmaCopy};
use crate::tiling::{Access, Atom, DynCopyAtom, DynMmaAtom, DynTiledCopy, DynTiledMma, Operand};
use crate::value::Value;
use crate::{Cause, DynLayout, Error, ErrorKind, IntTuple, Tiler};

/// One operand of a call.
#[derive(Clone, Copy)]
pub enum Argument<'a> {
    /// A layout, a tuple, a tiler or an integer.
    Value(Value),
    /// A layout that was written with `smem_ptr[Nb]`, now on element offsets, and that `N`.
    Pointer(DynLayout, i64),
    /// A format.
    Element(ElementType),
    /// `K` or `MN`.
    Major(Major),
    /// An operand of an MMA.
    Role(Operand),
    /// Any other name.
    Word(&'a str),
    /// An atom, or what another call gave.
    Object(&'a Answer),
}

/// Declares each kind of parameter: what a message calls it, its type in a rule, and how it is taken
/// from an argument, which is misplaced unless it fits the pattern.
macro_rules! parameters {
    ($operands:ident; $($(#[$doc:meta])* $name:ident($wanted:literal): $type:ty = $fits:pat => $taken:expr;)*) => {
        /// What a call takes in one position.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Parameter {
            $($(#[$doc])* #[doc = $wanted] $name,)*
            /// Any number of layouts, as the last parameter.
            Layouts,
            /// Any number of integers, as the last parameter.
            Ints,
            /// Any number of modifiers of an instruction descriptor, as the last parameter.
            Modifiers,
        }

        #[allow(non_snake_case, reason = "a row names these as it names a variant")]
        #[allow(dead_code, reason = "no row need take every kind")]
        impl<'a> Operands<'a> {$(
            pub(super) const fn $name(&mut self) -> Result<$type, Error> {
                let $operands = self;
                match $operands.next() {
                    $fits => $taken,
                    other => Err(other.misplaced($wanted)),
                }
            }
        )*}
    };
}

parameters! { operands;
    /// With no run-time leaf:
    Layout("a layout"): DynLayout = argument @ (Argument::Value(_) | Argument::Pointer(..))
        => match argument.to_layout(operands.element()) {
            Ok(layout) => with_static_leaves(Value::Layout(layout), layout),
            refused => refused,
        };
    /// In which a leaf may be `?`:
    Pattern("a layout"): DynLayout = argument @ (Argument::Value(_) | Argument::Pointer(..))
        => argument.to_layout(operands.element());
    Tuple("a tuple"): IntTuple = Argument::Value(value @ (Value::Tuple(_) | Value::Tiler(_)))
        => with_static_leaves(*value, tri!(converted(value, "a tuple", value.to_tuple())));
    Tiler("a tiler"): Tiler = Argument::Value(value)
        => with_static_leaves(*value, tri!(converted(value, "a tiler", value.to_tiler())));
    Int("an integer"): i64 = Argument::Value(value @ Value::Tuple(_))
        => converted(value, "an integer", tri!(with_static_leaves(*value, value.to_int())));
    Mnk("an (M,N,K)"): [i64; 3] = Argument::Value(value) => value.to_mnk();
    Element("an element type such as f16"): ElementType = Argument::Element(element) => Ok(*element);
    Major("K or MN"): Major = Argument::Major(major) => Ok(*major);
    Role("an operand of an MMA"): Operand = Argument::Role(role) => Ok(*role);
    Word("a name"): &'a str = Argument::Word(word) => Ok(*word);
    Access("Vector, Load, Store or Shuffle"): Access = Argument::Word(word) => access(word);
    Modifier("a modifier such as sparse"): Modifier = Argument::Word(word) => Modifier::named(word);
    Instruction("an instruction descriptor"): &'a InstructionDescriptor = Argument::Object(Answer::Instruction(descriptor)) => Ok(descriptor);
    Atom("an atom"): &'a Atom = Argument::Object(Answer::Atom(atom)) => Ok(atom);
    MmaAtom("an MMA atom"): &'a DynMmaAtom = Argument::Object(Answer::Atom(Atom::Mma(atom))) => Ok(atom);
    CopyAtom("a copy atom"): &'a DynCopyAtom = Argument::Object(Answer::Atom(Atom::Copy(atom))) => Ok(atom);
    Mma("a tiled MMA"): &'a DynTiledMma = Argument::Object(Answer::Mma(mma)) => Ok(mma);
    TmaCopy("the result of make_tma_copy"): &'a TmaCopy = Argument::Object(Answer::TmaCopy(copy)) => Ok(copy);
    Copy("a tiled copy"): &'a DynTiledCopy = Argument::Object(Answer::Copy(copy)) => Ok(copy);
}

impl Parameter {
    pub(super) const fn repeats(self) -> bool {
        matches!(self, Self::Layouts | Self::Ints | Self::Modifiers)
    }

    /// Whether a shape here stands for its column-major layout.
    pub const fn is_layout(self) -> bool {
        matches!(self, Self::Layout | Self::Pattern | Self::Layouts)
    }

    /// Whether it takes a value of the algebra.
    pub const fn is_value(self) -> bool {
        self.is_layout()
            || matches!(
                self,
                Self::Tuple | Self::Tiler | Self::Int | Self::Ints | Self::Mnk
            )
    }

    /// What another call must give to stand here, if that is no value of the algebra.
    pub const fn object(self) -> Option<Returns> {
        match self {
            Self::Atom | Self::MmaAtom | Self::CopyAtom => Some(Returns::Atom),
            Self::TmaCopy => Some(Returns::TmaCopy),
            Self::Instruction => Some(Returns::Instruction),
            Self::Mma => Some(Returns::Mma),
            Self::Copy => Some(Returns::Copy),
            _ => None,
        }
    }

    /// What a word means here. The name of an atom is left to [`read_atom`](Self::read_atom).
    pub fn read(self, word: &str) -> Result<Argument<'_>, Error> {
        Ok(match self {
            Self::Element => Argument::Element(word.parse()?),
            Self::Major => Argument::Major(word.parse()?),
            Self::Role => Argument::Role(word.rsplit("::").next().unwrap_or(word).parse()?),
            Self::Access => access(word).map(|_| Argument::Word(word))?,
            _ => Argument::Word(word),
        })
    }

    /// The atom of this name, which must be of the kind that belongs here.
    pub fn read_atom(self, name: &str) -> Result<Answer, Error> {
        let mismatch = match (name.parse()?, self) {
            (Atom::Mma(_), Self::CopyAtom) => " is an MMA atom, and a copy atom belongs here",
            (Atom::Copy(_), Self::MmaAtom) => " is a copy atom, and an MMA atom belongs here",
            (atom, _) => return Ok(Answer::Atom(atom)),
        };
        Err(Error::new(
            ErrorKind::Syntax,
            &text![name, mismatch],
            &text![""],
        ))
    }
}

/// The arguments of a call, which its row takes one after the other.
pub(super) struct Operands<'a> {
    arguments: &'a [Argument<'a>],
    taken: usize,
}

/// The operands of a parameter that repeats.
pub(super) struct Several<T> {
    items: [T; MAX_OPERANDS],
    len: usize,
}

impl<T> Several<T> {
    pub(super) const fn as_slice(&self) -> &[T] {
        self.items.split_at(self.len).0
    }
}

macro_rules! repeated {
    ($($name:ident: $each:ident, $type:ty = $filler:expr;)*) => {$(
        #[allow(non_snake_case, reason = "a row names it as it names a variant")]
        #[allow(dead_code, reason = "no row need take every kind")]
        pub(super) const fn $name(&mut self) -> Result<Several<$type>, Error> {
            let (mut items, len) = ([$filler; MAX_OPERANDS], self.arguments.len() - self.taken);
            each!(i in 0, len => { items[i] = tri!(self.$each()); });
            Ok(Several { items, len })
        }
    )*};
}

impl<'a> Operands<'a> {
    pub(super) const fn new(arguments: &'a [Argument<'a>]) -> Self {
        Self {
            arguments,
            taken: 0,
        }
    }

    const fn next(&mut self) -> &'a Argument<'a> {
        self.taken += 1;
        &self.arguments[self.taken - 1]
    }

    /// The format that the call's layouts hold.
    const fn element(&self) -> Option<ElementType> {
        each!(i in 0, self.arguments.len() => {
            if let Argument::Element(element) = self.arguments[i] {
                return Some(element);
            }
        });
        None
    }

    repeated! {
        Layouts: Layout, DynLayout = DynLayout::UNIT;
        Ints: Int, i64 = 0;
        Modifiers: Modifier, Modifier = Modifier::Sparse;
    }
}

impl Argument<'_> {
    pub(super) const fn is_layout(&self) -> bool {
        matches!(self, Self::Value(Value::Layout(_)) | Self::Pointer(..))
    }

    /// As offsets of `element`, whose width any pointer must state.
    pub const fn to_layout(&self, element: Option<ElementType>) -> Result<DynLayout, Error> {
        match (self, element) {
            (Self::Value(value @ (Value::Layout(_) | Value::Tuple(_))), _) => {
                converted(value, "a layout", value.to_layout())
            }
            (&Self::Pointer(_, bits), Some(element))
                if bits != element.bits() && bits != element.storage_bits() =>
            {
                Err(Error::new(
                    ErrorKind::Element,
                    &text!["a layout on smem_ptr[", bits, "b] does not hold ", element],
                    &text![
                        "wrong element type: the pointer's width is ",
                        bits,
                        " bits but the element has ",
                        element.bits()
                    ],
                )
                .with_help(&text!["write smem_ptr[", element.storage_bits(), "b]"]))
            }
            (Self::Pointer(layout, _), _) => Ok(*layout),
            _ => Err(self.misplaced("a layout")),
        }
    }

    const fn misplaced(&self, wanted: &str) -> Error {
        let found = match self {
            Self::Value(value) => text![value],
            Self::Pointer(layout, _) => text![layout],
            Self::Element(element) => text![*element],
            Self::Major(major) => text![*major],
            Self::Role(role) => text![role.name()],
            Self::Word(word) => text!["`", *word, "`"],
            Self::Object(Answer::Atom(Atom::Mma(_))) => text!["an MMA atom"],
            Self::Object(Answer::Atom(Atom::Copy(_))) => text!["a copy atom"],
            Self::Object(Answer::Mma(_)) => text!["a tiled MMA"],
            Self::Object(Answer::Copy(_)) => text!["a tiled copy"],
            Self::Object(_) => text!["the result of another call"],
        };
        Error::new(
            ErrorKind::Syntax,
            &text!["expected ", wanted, ", found ", &found],
            &text![""],
        )
    }
}

const fn converted<T: Copy>(
    value: &Value,
    wanted: &str,
    result: Result<T, Cause>,
) -> Result<T, Error> {
    match result {
        Ok(result) => Ok(result),
        Err(Cause::WrongOperand) => Err(Argument::Value(*value).misplaced(wanted)),
        Err(cause) => Err(Error::algebra(&text![value, " is not ", wanted], cause)),
    }
}

/// `result`, unless the `value` that it came from has a run-time leaf.
const fn with_static_leaves<T: Copy>(value: Value, result: T) -> Result<T, Error> {
    tri!(value.check_static());
    Ok(result)
}

const fn access(word: &str) -> Result<Access, Error> {
    Ok(match word.as_bytes() {
        b"Vector" => Access::Vector,
        b"Load" => Access::Load,
        b"Store" => Access::Store,
        b"Shuffle" => Access::Shuffle,
        _ => {
            let (headline, choices) = (
                text!["`", word, "` is not an access"],
                text!["the choices are Vector, Load, Store, Shuffle"],
            );
            return Err(Error::new(ErrorKind::Syntax, &headline, &choices));
        }
    })
}
