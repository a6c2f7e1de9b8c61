//! Every atom, by the name that CuTe gives it.

mod block_load;
pub(super) mod copy;
mod mma;
mod pattern;
pub(super) mod tensor_memory;

use self::pattern::Choices;
use super::{DynCopyAtom, DynMmaAtom};
use crate::hardware::{ElementType, Major};
use crate::text::Text;
use crate::{Error, ErrorKind};

/// No atom has a longer name, however it is spelled.
const LONGEST_NAME: usize = 400;

/// An atom of either kind.
#[derive(Clone, Copy)]
pub enum Atom {
    /// A matrix multiply-accumulate.
    Mma(DynMmaAtom),
    /// A copy.
    Copy(DynCopyAtom),
}

/// The atoms whose names fit one pattern.
pub struct Family {
    pattern: &'static str,
    /// The instruction that they stand for.
    pub instruction: &'static str,
    build: Build,
    /// Why the pattern has no more, for a name that comes near it.
    limit: &'static str,
}

/// Makes the atom of a name, or says which of its choices do not go together.
type Build = fn(&Text, &Choices) -> Result<Atom, Error>;

const fn family(instruction: &'static str, pattern: &'static str, build: Build) -> Family {
    Family {
        pattern,
        instruction,
        build,
        limit: "",
    }
}

impl Family {
    const fn since(self, limit: &'static str) -> Self {
        Self { limit, ..self }
    }

    /// `{a|b}` is a choice, and `8..256/8` stands for 8, 16 and so on to 256.
    pub fn pattern(&self) -> Text {
        pattern::readable(self.pattern)
    }

    /// The name of one member.
    pub fn example(&self) -> Text {
        pattern::example(self.pattern)
    }

    /// Whether the names have template arguments. Such a family may have thousands of members.
    pub fn is_generic(&self) -> bool {
        self.pattern.contains('<')
    }

    /// Visits each member.
    pub fn for_each(&self, mut visit: impl FnMut(&Atom)) {
        pattern::expand(self.pattern, &mut |_| true, &mut |name, choices| {
            if let Ok(atom) = (self.build)(name, choices) {
                visit(&atom);
            }
        });
    }
}

/// The whole table.
pub fn families() -> impl Iterator<Item = &'static Family> {
    [
        mma::FAMILIES,
        copy::FAMILIES,
        tensor_memory::FAMILIES,
        block_load::FAMILIES,
    ]
    .into_iter()
    .flatten()
}

impl Atom {
    /// As CuTe spells it.
    pub fn name(&self) -> &str {
        match self {
            Self::Mma(atom) => atom.name.as_str(),
            Self::Copy(atom) => atom.name.as_str(),
        }
    }
}

impl core::str::FromStr for Atom {
    type Err = Error;

    /// Ignores case, spaces and namespaces, and takes C++'s names of types.
    fn from_str(name: &str) -> Result<Self, Error> {
        if name.len() > LONGEST_NAME {
            let headline = text!["no atom has a name of more than ", LONGEST_NAME, " bytes"];
            return Err(Error::new(ErrorKind::Syntax, &headline, &Text::new()));
        }
        let wanted = normalized(name);
        let wanted = wanted.as_str();
        let (mut nearest, mut best_score) = (None, 0);
        for family in families() {
            let (mut found, mut matched) = (None, 0);
            let mut leads_there = |start: &str| {
                let common = common_length(start.bytes(), wanted.bytes());
                matched = matched.max(common);
                common == start.len()
            };
            pattern::expand(family.pattern, &mut leads_there, &mut |name, choices| {
                if name.len() == wanted.len() {
                    found = Some((family.build)(name, choices));
                }
            });
            if let Some(atom) = found {
                return atom;
            }
            let example = family.example();
            let score =
                2 * matched + common_length(example.as_str().bytes().rev(), wanted.bytes().rev());
            if matched >= "XE_".len() && score > best_score {
                (nearest, best_score) = (Some(family), score);
            }
        }
        let headline = text!["no atom is named `", wanted, "`"];
        Err(match nearest {
            Some(family) => {
                let mut cause = text!["the nearest family is ", &family.pattern()];
                if !family.limit.is_empty() {
                    put!(&mut cause, ": ", family.limit);
                }
                Error::new(ErrorKind::Syntax, &headline, &cause)
                    .with_fix(&text!["one of its members"], &family.example())
            }
            None => Error::new(ErrorKind::Syntax, &headline, &Text::new()),
        })
    }
}

fn common_length(a: impl Iterator<Item = u8>, b: impl Iterator<Item = u8>) -> usize {
    a.zip(b)
        .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
        .count()
}

fn implies_padding(start: &str) -> bool {
    let has = |part: &[u8]| {
        start
            .as_bytes()
            .windows(part.len())
            .any(|window| window.eq_ignore_ascii_case(part))
    };
    has(b"F8F6F4") || has(b"16x8x32")
}

fn normalized(name: &str) -> Text {
    let mut plain = Text::new();
    let name = name.trim().trim_end_matches("{}");
    let wrapped = name.trim_start_matches("cute::").strip_prefix("MMA_Atom<");
    for piece in wrapped
        .and_then(|inner| inner.strip_suffix('>'))
        .unwrap_or(name)
        .split_inclusive(['<', ',', '>'])
    {
        let path = piece.trim_end_matches(['<', ',', '>']);
        let word = path.rsplit("::").next().unwrap_or(path).trim();
        match (word.parse::<ElementType>(), word.parse::<Major>()) {
            // A name that can only mean the padded form has the plain word.
            (Ok(ElementType::E2m1Unpacked), _) if implies_padding(plain.as_str()) => {
                put!(&mut plain, ElementType::E2m1)
            }
            (Ok(element), _) => put!(&mut plain, element),
            (_, Ok(major)) => put!(&mut plain, major),
            _ => put!(&mut plain, word),
        }
        put!(&mut plain, &piece[path.len()..]);
    }
    plain
}

fn refuse(name: &Text, kind: ErrorKind, cause: &Text) -> Result<Atom, Error> {
    Err(Error::new(
        kind,
        &text!["the hardware has no ", name],
        cause,
    ))
}
