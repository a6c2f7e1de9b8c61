//! What an instruction descriptor may say beside its types, shape and majors.

use super::keywords::keywords;
use super::kind::{
    A_SCALE_ID, B_SCALE_ID, K_96, M, MAX_SHIFT, NEGATE_A, NEGATE_B, SATURATE, SPARSE,
    SPARSITY_SELECTOR,
};
use super::wording::refuse;
use super::{Field, InstructionKind};
use crate::{Error, ErrorKind};

/// Declares each modifier by its word, and the value that it gives a field.
macro_rules! modifiers {
    ($($(#[$doc:meta])* $name:ident = $word:literal: $field:expr, $value:literal;)*) => {
        keywords! {
            /// A word that may follow the operands of `umma_instr_desc` and its block-scaled twin.
            pub enum Modifier("a modifier of an instruction descriptor", ErrorKind::Syntax) {
                $(#[doc = $word] $(#[$doc])* $name = $word,)*
            }
        }

        impl Modifier {
            const fn setting(self) -> (Field, u64) {
                match self {
                    $(Self::$name => ($field, $value),)*
                }
            }
        }
    };
}

modifiers! {
    Sparse = "sparse": SPARSE, 1;
    Selector1 = "selector_1": SPARSITY_SELECTOR, 1;
    Selector2 = "selector_2": SPARSITY_SELECTOR, 2;
    Selector3 = "selector_3": SPARSITY_SELECTOR, 3;
    Saturate = "saturate": SATURATE, 1;
    NegateA = "negate_A": NEGATE_A, 1;
    NegateB = "negate_B": NEGATE_B, 1;
    SfaId1 = "SFA_id_1": A_SCALE_ID, 1;
    SfaId2 = "SFA_id_2": A_SCALE_ID, 2;
    SfaId3 = "SFA_id_3": A_SCALE_ID, 3;
    SfbId1 = "SFB_id_1": B_SCALE_ID, 1;
    SfbId2 = "SFB_id_2": B_SCALE_ID, 2;
    SfbId3 = "SFB_id_3": B_SCALE_ID, 3;
    K96 = "K96": K_96, 1;
    /// is part of the opcode, and shows in the bits only where M is 32. A shift implies it.
    WeightStationary = "ws": M, 2;
    Shift8 = "shift_8": MAX_SHIFT, 1;
    Shift16 = "shift_16": MAX_SHIFT, 2;
    Shift32 = "shift_32": MAX_SHIFT, 3;
}

/// The modifiers of one instruction.
#[derive(Clone, Copy)]
pub(super) struct Modifiers {
    /// What they set in its descriptor.
    pub(super) bits: u64,
    pub(super) is_weight_stationary: bool,
}

impl Modifier {
    /// The modifier that is spelled `word`, whatever its case.
    pub(crate) const fn named(word: &str) -> Result<Self, Error> {
        let mut choices = text!["the choices are"];
        each!(i in 0, Self::ALL.len() => {
            let (name, word) = (Self::ALL[i].name().as_bytes(), word.as_bytes());
            let mut is_same = name.len() == word.len();
            each!(j in 0, name.len() => { is_same = is_same && name[j].eq_ignore_ascii_case(&word[j]); });
            if is_same {
                return Ok(Self::ALL[i]);
            }
            put!(&mut choices, if i == 0 { " " } else { ", " }, Self::ALL[i]);
        });
        Err(Error::new(
            ErrorKind::Syntax,
            &text![
                "`",
                word,
                "` is not a modifier of an instruction descriptor"
            ],
            &choices,
        ))
    }

    /// Whether `descriptor` says this to an opcode of `kind`.
    pub const fn is_in(self, descriptor: u32, kind: InstructionKind) -> bool {
        let (field, value) = self.setting();
        let is_implied =
            matches!(self, Self::WeightStationary) && MAX_SHIFT.get(descriptor as u64) != 0;
        !is_implied && self.has_field(kind) && field.get(descriptor as u64) == value
    }

    /// Whether the descriptor of `kind` has the field. The two formats give some bits to other fields.
    const fn has_field(self, kind: InstructionKind) -> bool {
        use Modifier::*;
        match self {
            Sparse | NegateA | NegateB => true,
            SfaId1 | SfaId2 | SfaId3 | SfbId1 | SfbId2 | SfbId3 => kind.is_block_scaled(),
            K96 => kind.is_packed(),
            _ => !kind.is_block_scaled(),
        }
    }

    /// Refuses what `kind` lacks.
    const fn check(self, kind: InstructionKind) -> Result<(), Error> {
        use InstructionKind::{F8f6f4, I8};
        use Modifier::*;
        let (field, value) = self.setting();
        match (self, kind) {
            (NegateA | NegateB, I8) => {
                refuse!(Element, field.name, " is set, and kind i8 has no negation")
            }
            (Saturate, I8) => {}
            (Saturate, _) => refuse!(
                Element,
                "saturate is set, and only kind i8 saturates, not ",
                kind
            ),
            _ if !self.has_field(kind) => refuse!(Range, "kind ", kind, " has no `", self, "`"),
            (SfaId1 | SfaId3 | SfbId1 | SfbId3, _) if kind.is_packed() => {
                refuse!(
                    Range,
                    "the ",
                    field.name,
                    " is ",
                    value as i64,
                    ", and kind ",
                    kind,
                    " takes 0 or 2"
                )
            }
            (Selector1 | Selector2 | Selector3, I8 | F8f6f4) => {
                refuse!(
                    Range,
                    "the sparsity selector is ",
                    value as i64,
                    ", and kind ",
                    kind,
                    " takes only 0"
                )
            }
            _ => {}
        }
        Ok(())
    }
}

impl Modifiers {
    /// Refuses those that `kind` lacks, or that contradict each other.
    pub(super) const fn new(modifiers: &[Modifier], kind: InstructionKind) -> Result<Self, Error> {
        let mut all = Self {
            bits: 0,
            is_weight_stationary: false,
        };
        each!(i in 0, modifiers.len() => {
            tri!(modifiers[i].check(kind));
            let (field, value) = modifiers[i].setting();
            if matches!(modifiers[i], Modifier::WeightStationary) {
                all.is_weight_stationary = true;
            } else if field.get(all.bits) != 0 {
                refuse!(Range, "`", modifiers[i], "` sets the field \"", field.name, "\" a second time");
            } else {
                all.bits |= field.place(value);
            }
        });
        all.is_weight_stationary |= !kind.is_block_scaled() && MAX_SHIFT.get(all.bits) != 0;
        if SPARSITY_SELECTOR.get(all.bits) != 0 && !all.is_sparse() {
            refuse!(
                Range,
                "the sparsity selector is set, and the instruction is not sparse"
            );
        }
        if kind.is_packed() && K_96.get(all.bits) != 0 && all.is_sparse() {
            refuse!(Extent, "only a dense instruction has K = 96");
        }
        Ok(all)
    }

    pub(super) const fn is_sparse(self) -> bool {
        SPARSE.get(self.bits) != 0
    }
}
