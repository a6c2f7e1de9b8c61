//! Whether an instruction descriptor and the tiles of its operands describe one product.

use super::canonical::Operand;
use super::nearest::Request;
use super::{Generation, InstructionDescriptor};
use crate::{DynLayout, Error, ErrorKind};

impl InstructionDescriptor {
    /// Refuses unless the instruction reads the shared-memory tiles `a` and `b` of one CTA as they are
    /// laid out: their rows, their majors and the width of their elements. Each is `(MN,K)` or
    /// `(MN,K,stages)`, with the rows of one instruction. A sparse A is given as it is stored.
    pub const fn check_tiles(self, a: &DynLayout, b: &DynLayout) -> Result<(), Error> {
        let headline = text![
            "the instruction descriptor ",
            &self,
            " disagrees with its tiles"
        ];
        let Some(kind) = self.kind() else {
            let cause = text!["it was made from bits, which do not say what its elements are"];
            return Err(Error::new(ErrorKind::Mismatch, &headline, &cause)
                .with_help(&text!["build it with `umma_instr_desc`"]));
        };
        let (elements, tiles) = (tri!(self.elements(kind)), [a, b]);
        let (extents, rows) = ([self.m(), self.n()], [a.mode(0).size(), b.mode(0).size()]);
        let ctas = if extents[0] == 256 || extents[0] == 128 && rows[0] == 64 {
            2
        } else {
            1
        };
        if extents[0] != ctas * rows[0] || extents[1] != ctas * rows[1] {
            let mut cause = text![
                "it has M = ",
                extents[0],
                " and N = ",
                extents[1],
                ", but A has ",
                rows[0],
                " rows and B has ",
                rows[1]
            ];
            if ctas == 2 {
                put!(&mut cause, "; each of two CTAs holds half of both");
            }
            return Err(
                Error::new(ErrorKind::Mismatch, &headline, &cause).with_help(&text![
                    "give the tiles ",
                    extents[0] / ctas,
                    " and ",
                    extents[1] / ctas,
                    " rows, or the descriptor M = ",
                    rows[0],
                    " and N = ",
                    rows[1]
                ]),
            );
        }
        each!(i in 0, 2 => {
            let mut operand = Operand::new(Generation::Umma, elements[i], self.majors()[i]);
            operand.units <<= (i == 1 && self.is_sparse()) as u32;
            if let Err(flaw) = operand.steps(tiles[i], rows[i]) {
                return Err(Request { operand, block: Some(rows[i]) }.refusal(tiles[i], flaw).within(&headline));
            }
        });
        Ok(())
    }
}
