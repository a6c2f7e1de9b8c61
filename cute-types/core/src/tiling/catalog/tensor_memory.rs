//! The copies to and from tensor memory. On that side every thread names the same cells, so each
//! layout maps to a bit's number, and [`DynCopyAtom::value_ids`] says where that bit is.

use super::{Atom, Choices, Family, family, refuse};
use crate::text::Text;
use crate::tiling::literal::{pair, without_ones};
use crate::tiling::{Access, DynCopyAtom};
use crate::{DynLayout, Error, ErrorKind};

const REPEATS: &str = "the repeat count must be a power of two";

#[rustfmt::skip]
pub(super) const FAMILIES: &[Family] = &[
    family("tcgen05.ld", "SM100_TMEM_{LOAD}_{32}dp{32}b{32|1|2|4|8|16|64|128}x{|_16b}", transfer).since(REPEATS),
    family("tcgen05.ld", "SM100_TMEM_{LOAD}_{16}dp{256|128|64|32}b{1|2|4|8|16|32|64|128}x{|_16b}", transfer).since(REPEATS),
    family("tcgen05.st", "SM100_TMEM_{STORE}_{32}dp{32}b{32|1|2|4|8|16|64|128}x{|_16b}", transfer).since(REPEATS),
    family("tcgen05.st", "SM100_TMEM_{STORE}_{16}dp{256|128|64|32}b{1|2|4|8|16|32|64|128}x{|_16b}", transfer).since(REPEATS),
    family("tcgen05.cp", "SM100_UTCCP_{128}dp{256|128}bit{}_{1|2}cta", from_shared),
    family("tcgen05.cp", "SM100_UTCCP_{4}dp{256}bit{}_{1|2}cta", from_shared),
    family("tcgen05.cp", "SM100_UTCCP_4x{32}dp{128}bit{}_{1|2}cta", from_shared),
    family("tcgen05.cp", "SM100_UTCCP_2x{64}dp{128}bit{lw0213|lw0123}_{1|2}cta", from_shared),
];

/// The most registers that one thread loads or stores.
pub(in crate::tiling) const MOST_REGISTERS: i64 = 128;

fn transfer(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let [lanes, bits, count] = [1, 2, 3].map(|index| choices.number(index));
    let most = MOST_REGISTERS / registers(bits);
    if count > most {
        let cause = text![
            lanes,
            "x",
            bits,
            "b repeats at most ",
            most,
            " times: a thread takes at most ",
            MOST_REGISTERS,
            " registers"
        ];
        return refuse(name, ErrorKind::Extent, &cause);
    }
    let halves = !choices.word(4).is_empty();
    Ok(Atom::Copy(load_or_store(
        choices.word(0) == "STORE",
        [lanes, bits],
        count,
        halves,
    )))
}

/// The registers of each thread for one repetition of a shape that is `bits` wide.
pub(in crate::tiling) const fn registers(bits: i64) -> i64 {
    crate::arithmetic::ceil_div(bits, 64)
}

/// `count` repetitions of the shape `lanes` by `bits`. With `halves` a register joins the low halves
/// of two columns.
pub(in crate::tiling) const fn load_or_store(
    is_store: bool,
    [lanes, bits]: [i64; 2],
    count: i64,
    halves: bool,
) -> DynCopyAtom {
    let total = 32 * 32 * registers(bits) * count;
    let row = total / lanes;
    let held = match (lanes, bits) {
        (32, _) => literal!((32,row):(row,1)),
        (_, 32) => literal!(((16,2),{row / 2}):((row,{row / 2}),1)),
        (_, 64) => pair(
            &literal!((2,2,8):({8 * row},32,row)),
            &without_ones(&[(32, 1), (count, bits)]),
        ),
        _ => pair(
            &literal!((4,8):({bits / 4},row)),
            &without_ones(&[(bits / 4, 1), (2, 8 * row), (count, bits)]),
        ),
    };
    let cells = literal!((32,total):(0,1));
    let (verb, source, destination, access) = match is_store {
        true => (
            "STORE",
            held,
            cells,
            Access::TmemStore {
                lanes,
                bits,
                halves,
            },
        ),
        false => (
            "LOAD",
            cells,
            held,
            Access::TmemLoad {
                lanes,
                bits,
                halves,
            },
        ),
    };
    DynCopyAtom {
        name: text![
            "SM100_TMEM_",
            verb,
            "_",
            lanes,
            "dp",
            bits,
            "b",
            count,
            "x",
            if halves { "_16b" } else { "" }
        ],
        thread_ids: literal!(32:1),
        source,
        destination,
        reference: cells,
        access,
    }
}

/// The choices are the lanes that are read, their bits, the pairs of warps, and the CTA count.
fn from_shared(name: &Text, choices: &Choices) -> Result<Atom, Error> {
    let [lanes, bits, ctas] = [0, 1, 3].map(|index| choices.number(index));
    let adjacent = choices.word(2) == "lw0123";
    let written = match lanes {
        4 => literal!((4,bits):(32,128)),
        _ => DynLayout::leaf(128 * bits, 1),
    };
    let read = match lanes {
        64 if adjacent => literal!((32,bits,2,2):(1,32,{32 * bits},0)),
        32 | 64 => literal!((lanes,bits,{128 / lanes}):(1,lanes,0)),
        _ => written,
    };
    let [source, destination] =
        [read, written].map(|values| pair(&DynLayout::leaf(ctas, 0), &values));
    Ok(Atom::Copy(DynCopyAtom {
        name: *name,
        thread_ids: DynLayout::leaf(ctas, ctas / 2),
        source,
        destination,
        reference: destination,
        access: Access::TmemCopy {
            lanes,
            bits,
            adjacent,
        },
    }))
}
