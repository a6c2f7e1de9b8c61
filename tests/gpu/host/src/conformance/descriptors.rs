//! `wgmma` through the library's descriptors, over every block, K step and stage of a tile.

use anyhow::{Result, bail};
use cute_types_core::hardware::{BufferSize, GmmaDescriptor, GmmaDescriptors, Major, SwizzleMode};
use cute_types_core::tiling::{Atom, DynMmaAtom};
use cute_types_core::{IntTuple, Tiler};
use cute_types_ptx::thread::WARPGROUP;
use gpu_kernels::probes::{ATOMS, ProbedAtom};

use super::data::{self, FILLER, MODES};
use super::machine::{Machine, State};
use super::{Difference, Tally, difference};

/// Two rows of the widest swizzle, so that the K step is no constant.
const K_BYTES: i64 = 256;
const STAGES: i64 = 2;

/// Makes the descriptor of one instruction from the first of its tile, its own and its K step.
type Fault = fn(GmmaDescriptor, GmmaDescriptor, u32) -> GmmaDescriptor;

/// How an operand lies in shared memory.
#[derive(Clone, Copy)]
pub struct Placement {
    mode: SwizzleMode,
    /// The mode along which its atoms are laid first.
    first: Major,
    fault: Fault,
}

impl Placement {
    const WIDEST: Self = Self {
        mode: SwizzleMode::B128,
        ..Self::PLAIN
    };
    /// Serves every N.
    pub const PLAIN: Self = Self {
        mode: SwizzleMode::None,
        first: Major::MN,
        fault: |_, own, _| own,
    };
}

pub fn mma_atom(probed: &ProbedAtom) -> Result<DynMmaAtom> {
    match probed.atom.parse()? {
        Atom::Mma(atom) => Ok(atom),
        Atom::Copy(_) => bail!("{} is no MMA", probed.atom),
    }
}

pub fn run(machine: &Machine, tally: &mut Tally) -> Result<()> {
    let from_shared = || {
        ATOMS
            .iter()
            .filter(|probed| probed.instruction == "wgmma" && probed.atom.contains("_SS"))
    };
    for probed in from_shared() {
        let atom = mma_atom(probed)?;
        // The accumulator and a second 8-bit format do not bear on addressing.
        let [a, b, c] = atom.elements;
        if a != b || c.bits() != 32 {
            continue;
        }
        // Unlike modes for A and B keep an error along K from cancelling out.
        for (a, b) in MODES.into_iter().flat_map(|a| MODES.map(|b| (a, b))) {
            for first in [Major::MN, Major::K] {
                let placements = [a, b].map(|mode| Placement {
                    mode,
                    first,
                    ..Placement::PLAIN
                });
                if is_divisible(probed, &atom, b) {
                    let name = format!("{}, A {a}, B {b}, atoms along {first} first", probed.atom);
                    tally.case(name, multiply(machine, probed, &atom, placements))?;
                }
            }
        }
    }

    let faults: [(&str, Fault); 4] = [
        ("half the SBO", |_, own, _| {
            GmmaDescriptor::from_bits(own.bits() - (u64::from(own.stride_byte_offset() / 32) << 32))
        }),
        ("the 64B mode on a 128B tile", |_, own, _| {
            GmmaDescriptor::from_bits(own.bits() ^ (3 << 62))
        }),
        ("a constant K step", |first, _, step| {
            first.add_address(32 * step)
        }),
        ("a start that is one row late", |_, own, _| {
            own.add_address(128)
        }),
    ];
    let probed = from_shared().next().expect("the table has wgmma atoms");
    for (name, fault) in faults {
        let placements = [
            Placement {
                fault,
                ..Placement::WIDEST
            },
            Placement::WIDEST,
        ];
        tally.control(
            name,
            multiply(machine, probed, &mma_atom(probed)?, placements),
        )?;
    }
    Ok(())
}

/// Whether a tile of B's atoms falls into equal instructions: N = 24 cannot step through rows of 16.
fn is_divisible(probed: &ProbedAtom, atom: &DynMmaAtom, mode: SwizzleMode) -> bool {
    let (n, row) = (
        atom.shape[1],
        mode.atom(atom.elements[1], Major::MN).mode(0).size(),
    );
    !probed.transposed[1] || n % row == 0 || row % n == 0
}

/// One instruction's operand: the descriptor, and the column-major matrix that it should read.
type Step = (u64, Vec<i32>);

/// Appends a tile of random integers for A (0) or B (1) to `shared`.
fn place(
    machine: &Machine,
    shared: &mut Vec<u8>,
    probed: &ProbedAtom,
    atom: &DynMmaAtom,
    operand: usize,
    placement: Placement,
) -> Result<Vec<Step>> {
    let (element, block, depth) = (atom.elements[operand], atom.shape[operand], atom.shape[2]);
    let major = if probed.transposed[operand] {
        Major::MN
    } else {
        Major::K
    };
    let atom_rows = placement.mode.atom(element, major).mode(0).size();
    let rows = atom_rows.max(if block <= 128 { 2 * block } else { block });
    let shape = [rows, K_BYTES * 8 / element.bits(), STAGES];
    let tile = data::canonical(placement.mode, element, major, shape, placement.first)?;

    // An odd multiple of the period shows that no greater alignment is needed.
    let period = placement.mode.period_bytes() as usize;
    let start = shared.len().next_multiple_of(2 * period) + period;
    shared.resize(start + BufferSize::of(&tile, element)?.bytes(), FILLER);
    let descriptors = GmmaDescriptors::new(&tile, element, major, block)?
        .checked_add_address(machine.shared_base + start as u32)?;

    let pieces = tile.zipped_divide(&Tiler::shape(&IntTuple::flat(&[block, depth])?)?)?;
    let offsets = data::offsets(&pieces);
    let steps = offsets
        .chunks((block * depth) as usize)
        .zip(0..)
        .map(|(offsets, index)| {
            let values = data::random(element, block * depth);
            for (&offset, &value) in offsets.iter().zip(&values) {
                data::write(&mut shared[start..], element, offset, value);
            }
            let (block, rest) = (index % descriptors.blocks(), index / descriptors.blocks());
            let (step, stage) = (rest % descriptors.k_steps(), rest / descriptors.k_steps());
            let (first, own) = (
                descriptors.at(block, 0, stage),
                descriptors.at(block, step, stage),
            );
            ((placement.fault)(first, own, step).bits(), values)
        });
    Ok(steps.collect())
}

/// Sums the products of all the instructions that two tiles take. A may be in registers instead.
pub fn multiply(
    machine: &Machine,
    probed: &ProbedAtom,
    atom: &DynMmaAtom,
    [a, b]: [Placement; 2],
) -> Result<Difference> {
    let ([m, n, k], [a_type, _, c_type]) = (atom.shape, atom.elements);
    let mut state = State::default();
    let in_registers = probed.atom.contains("_RS");
    let a = if in_registers {
        let values = data::random(a_type, m * k);
        state.a = data::registers(a_type, &values, &data::by_thread(&atom.layouts[0])?);
        vec![(0, values)]
    } else {
        place(machine, &mut state.shared, probed, atom, 0, a)?
    };
    let b = place(machine, &mut state.shared, probed, atom, 1, b)?;

    let mut c = data::random(c_type, m * n);
    let holders = data::by_thread(&atom.layouts[2])?;
    state.d = data::registers(c_type, &c, &holders);
    for (a, b) in a
        .iter()
        .cycle()
        .zip(b.iter().cycle())
        .take(a.len().max(b.len()))
    {
        if !in_registers {
            state.a.extend(a.0.to_le_bytes());
        }
        state.b.extend(b.0.to_le_bytes());
        state.steps += 1;
        data::multiply_add(&mut c, &a.1, &b.1, m as usize);
    }
    let found = machine.run(probed.kernel, WARPGROUP, state)?.d;
    Ok(difference(
        &found,
        &data::registers(c_type, &c, &holders),
        "bytes of D",
    ))
}
