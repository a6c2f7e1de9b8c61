//! The thread-value layouts of `mma.sync`, `wgmma`, `ldmatrix` and `stmatrix`.

use anyhow::{Result, bail};
use cute_types_core::tiling::{Access, Atom, DynCopyAtom, DynMmaAtom};
use cute_types_core::{DynLayout, IntTuple, Tiler};
use cute_types_ptx::thread::WARP;
use gpu_kernels::probes::{ATOMS, ProbedAtom};

use super::data::{self, FILLER};
use super::descriptors::{self, Placement};
use super::machine::{Machine, State};
use super::{Difference, Tally, difference};

pub fn run(machine: &Machine, tally: &mut Tally) -> Result<()> {
    for probed in ATOMS
        .iter()
        .filter(|probed| probed.instruction != "wgmma.sp")
    {
        tally.case(probed.atom, execute(machine, probed, &probed.atom.parse()?))?;
    }
    for instruction in ["mma.sync", "wgmma", "ldmatrix", "stmatrix"] {
        let Some(probed) = ATOMS
            .iter()
            .rfind(|probed| probed.instruction == instruction)
        else {
            bail!("no atom of {instruction} has a probe");
        };
        let mut atom = probed.atom.parse()?;
        let held = match &mut atom {
            Atom::Mma(atom) => &mut atom.layouts[2],
            Atom::Copy(atom) if atom.access == Access::Load => &mut atom.destination,
            Atom::Copy(atom) => &mut atom.source,
        };
        *held = with_threads_exchanged(held)?;
        let name = format!("{} with two bits of the lane exchanged", probed.atom);
        tally.control(name, execute(machine, probed, &atom))?;
    }
    Ok(())
}

pub fn with_threads_exchanged(layout: &DynLayout) -> Result<DynLayout> {
    let exchange = DynLayout::flat(&[2, 2, layout.mode(0).size() / 4], &[2, 1, 4])?;
    Ok(layout.composition(&Tiler::by_mode(&[Tiler::layout(&exchange)?, Tiler::KEEP])?)?)
}

fn execute(machine: &Machine, probed: &ProbedAtom, atom: &Atom) -> Result<Difference> {
    match atom {
        Atom::Mma(atom) if probed.instruction == "wgmma" => {
            descriptors::multiply(machine, probed, atom, [Placement::PLAIN; 2])
        }
        Atom::Mma(atom) => multiply(machine, probed, atom),
        Atom::Copy(atom) => copy(machine, probed, atom),
    }
}

/// An atom of fewer than 32 threads runs several times side by side, each on its own matrices.
fn multiply(machine: &Machine, probed: &ProbedAtom, atom: &DynMmaAtom) -> Result<Difference> {
    let [m, n, k] = atom.shape;
    let lanes = data::offsets(&atom.thread_ids);
    // Each lane's registers of A, B, C and D.
    let mut warp = vec![[const { Vec::new() }; 4]; WARP as usize];
    for first in data::offsets(&atom.thread_ids.complement_in(&IntTuple::int(WARP.into()))?) {
        let [a, b, c] = [(0, m * k), (1, n * k), (2, m * n)]
            .map(|(operand, size)| data::random(atom.elements[operand], size));
        let mut d = c.clone();
        data::multiply_add(&mut d, &a, &b, m as usize);
        for (slot, (operand, values)) in [(0, a), (1, b), (2, c), (2, d)].into_iter().enumerate() {
            let indices = data::by_thread(&atom.layouts[operand])?;
            for (lane, own) in lanes
                .iter()
                .zip(indices.chunks(indices.len() / lanes.len()))
            {
                warp[first + lane][slot] = data::registers(atom.elements[operand], &values, own);
            }
        }
    }
    let [a, b, d, expected] =
        [0, 1, 2, 3].map(|slot| Vec::from_iter(warp.iter().flat_map(|lane| lane[slot].clone())));
    let found = machine
        .run(
            probed.kernel,
            WARP,
            State {
                a,
                b,
                d,
                ..State::default()
            },
        )?
        .d;
    Ok(difference(&found, &expected, "bytes of D"))
}

/// Each lane names a row of 16 bytes, and the rows lie scattered.
fn copy(machine: &Machine, probed: &ProbedAtom, atom: &DynCopyAtom) -> Result<Difference> {
    const ROW: usize = 16;
    let loads = atom.access == Access::Load;
    let (addressed, held) = if loads {
        (atom.source, atom.destination)
    } else {
        (atom.destination, atom.source)
    };
    let (addressed, held) = (
        data::by_thread(&addressed.upcast(8)?)?,
        data::by_thread(&held.upcast(8)?)?,
    );
    let bytes = Vec::from_iter(held.iter().map(|_| fastrand::u8(..)));
    let registers = Vec::from_iter(held.iter().map(|&index| bytes[index]));

    let mut places = Vec::from_iter((0..2 * WARP as usize).map(|row| row * ROW));
    fastrand::shuffle(&mut places);
    let blank = vec![FILLER; places.len() * ROW];
    let (mut memory, mut a) = (blank.clone(), Vec::new());
    for row in addressed.chunks(ROW) {
        let place = places[row[0] / ROW];
        a.extend((place as u32).to_le_bytes());
        row.iter()
            .zip(&mut memory[place..])
            .for_each(|(&index, byte)| *byte = bytes[index]);
    }

    Ok(if loads {
        let state = State {
            a,
            d: vec![FILLER; held.len()],
            shared: memory,
            ..State::default()
        };
        difference(
            &machine.run(probed.kernel, WARP, state)?.d,
            &registers,
            "bytes of the registers",
        )
    } else {
        let state = State {
            a,
            d: registers,
            shared: blank,
            ..State::default()
        };
        difference(
            &machine.run(probed.kernel, WARP, state)?.shared,
            &memory,
            "bytes of shared memory",
        )
    })
}
