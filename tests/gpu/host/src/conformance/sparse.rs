//! Sparse `wgmma`: the compressed A, the layout of its metadata, and the descriptors of both operands.

use anyhow::{Context, Result};
use cute_types_core::hardware::{BufferSize, ElementType, Generation, Gmma, Major};
use cute_types_core::tiling::{DynMmaAtom, Operand};
use cute_types_core::{DynLayout, IntTuple, Tiler};
use cute_types_ptx::thread::WARPGROUP;
use gpu_kernels::probes::{ATOMS, ProbedAtom};

use super::data::{self, FILLER};
use super::descriptors::mma_atom;
use super::machine::{Machine, State};
use super::{Difference, Tally, difference};

/// The instructions along K. A K-major tile's swizzle widens with them.
const STEPS: [i64; 3] = [1, 2, 4];

pub fn run(machine: &Machine, tally: &mut Tally) -> Result<()> {
    let sparse = || {
        ATOMS
            .iter()
            .filter(|probed| probed.instruction == "wgmma.sp")
    };
    for (probed, steps) in sparse().flat_map(|probed| STEPS.map(|steps| (probed, steps))) {
        let atom = mma_atom(probed)?;
        let metadata = atom.metadata_layout().context("it has no metadata")?;
        let name = format!("{} over {steps} steps", probed.atom);
        tally.case(name, multiply(machine, probed, &atom, &metadata, steps))?;
    }
    for probed in [sparse().next(), sparse().next_back()]
        .into_iter()
        .flatten()
    {
        let atom = mma_atom(probed)?;
        let metadata = atom.metadata_layout().context("it has no metadata")?;
        let exchanged = super::fragments::with_threads_exchanged(&metadata)?;
        let name = format!("{} with the metadata of other lanes", probed.atom);
        tally.control(name, multiply(machine, probed, &atom, &exchanged, 1))?;
    }
    Ok(())
}

/// Which elements of a group along K are stored, and the four bits that the PTX ISA gives that choice.
fn random_choice(element: ElementType) -> (Vec<usize>, u32) {
    if element == ElementType::Tf32 {
        let kept = fastrand::usize(..2);
        return (vec![kept], [0b0100, 0b1110][kept]);
    }
    let first = fastrand::usize(..3);
    let second = fastrand::usize(first + 1..4);
    (vec![first, second], (second << 2 | first) as u32)
}

fn multiply(
    machine: &Machine,
    probed: &ProbedAtom,
    atom: &DynMmaAtom,
    metadata: &DynLayout,
    steps: i64,
) -> Result<Difference> {
    let ([m, n, k], [a_type, b_type, c_type]) = (atom.shape, atom.elements);
    let (rows, group) = (m as usize, if a_type == ElementType::Tf32 { 2 } else { 4 });
    // One choice for each row and group, column-major. Every step has the same.
    let choices = Vec::from_iter((0..rows * k as usize / group).map(|_| random_choice(a_type)));
    let choice = |index: usize| &choices[index % rows + index / rows % k as usize / group * rows];
    let mut state = State {
        steps: steps as u32,
        ..State::default()
    };
    for covered in data::by_thread(metadata)?.chunks(8 * group) {
        let nibbles = covered.iter().step_by(group).map(|&index| choice(index).1);
        state.shared.extend(
            nibbles
                .rfold(0, |word, nibble| word << 4 | nibble)
                .to_le_bytes(),
        );
    }

    // `stored` has each stored element at both of the logical ones that it stands for.
    let in_registers = atom.is_in_registers(Operand::A);
    let mut stored = data::random(a_type, m * k * steps);
    let mut a = vec![0; stored.len()];
    for index in 0..stored.len() {
        let (row, column) = (index % rows, index / rows);
        let period = if in_registers { k as usize } else { usize::MAX };
        stored[index] = stored[row + column % period / 2 * 2 * rows];
        a[row + (column / group * group + choice(index).0[column % group / 2]) * rows] =
            stored[index];
    }
    if in_registers {
        let held = Vec::from_iter(data::by_thread(&atom.layouts[0])?.into_iter().step_by(2));
        state.a = data::registers(a_type, &stored, &held);
    } else {
        state.a = place(
            machine,
            &mut state.shared,
            probed,
            atom,
            Operand::A,
            &stored,
        )?;
    }
    let b = data::random(b_type, n * k * steps);
    state.b = place(machine, &mut state.shared, probed, atom, Operand::B, &b)?;

    let (mut c, holders) = (
        data::random(c_type, m * n),
        data::by_thread(&atom.layouts[2])?,
    );
    state.d = data::registers(c_type, &c, &holders);
    data::multiply_add(&mut c, &a, &b, rows);
    let found = machine.run(probed.kernel, WARPGROUP, state)?.d;
    Ok(difference(
        &found,
        &data::registers(c_type, &c, &holders),
        "bytes of D",
    ))
}

/// Appends the tile of an operand's column-major `values` to `shared`, and gives each step's descriptor.
fn place(
    machine: &Machine,
    shared: &mut Vec<u8>,
    probed: &ProbedAtom,
    atom: &DynMmaAtom,
    operand: Operand,
    values: &[i32],
) -> Result<Vec<u8>> {
    let (element, one @ [rows, _]) = (atom.elements[operand as usize], atom.extents(operand));
    let major = if probed.transposed[operand as usize] {
        Major::MN
    } else {
        Major::K
    };
    let (shape, logical) = (
        [rows, values.len() as i64 / rows],
        if operand == Operand::A { 2 } else { 1 },
    );
    let tile = Generation::Gmma
        .smem_atom(major, element, shape, logical)?
        .tile_to_shape(&IntTuple::flat(&shape)?)?;

    let start = shared.len().next_multiple_of(1024);
    shared.resize(
        start + BufferSize::of(&tile.upcast(logical)?, element)?.bytes(),
        FILLER,
    );
    for (offset, &value) in data::offsets(&tile).into_iter().zip(values) {
        data::write(
            &mut shared[start..],
            element,
            offset / logical as usize,
            value,
        );
    }
    let partitioned = tile.tiled_divide(&Tiler::shape(&IntTuple::flat(&one)?)?)?;
    let descriptors = atom
        .descriptors(operand, &partitioned)?
        .descriptors::<Gmma>();
    let descriptors = descriptors.checked_add_address(machine.shared_base + start as u32)?;
    Ok((0..descriptors.k_steps())
        .flat_map(|step| descriptors.at(0, step, 0).bits().to_le_bytes())
        .collect())
}
