//! TMA loads with the library's tensor maps: each element must land where the tile's layout says,
//! zeros must stand for those past an edge, and nothing else may change.

use anyhow::Result;
use cute_types_core::DynLayout;
use cute_types_core::hardware::ElementType::{self, *};
use cute_types_core::hardware::{BufferSize, Major, SwizzleMode, TmaTile};
use cute_types_ptx::thread::WARP;

use super::data::{self, FILLER, MODES};
use super::machine::{Machine, State};
use super::{Difference, Tally, difference};

const MAX_RANK: usize = 5;

/// One element type for each `CUtensorMapDataType` that the library gives on Hopper.
const ELEMENTS: [ElementType; 11] = [U8, U16, U32, I32, U64, I64, F16, F32, F64, Bf16, Tf32];

/// Staged tiles of f16 that are no tensor-core operands, with a tensor and an origin for each.
#[rustfmt::skip]
const OTHER_TILES: [(&str, &str, &[i32]); 9] = [
    ("(64,2):(1,64)", "(1000):(1)", &[960]),
    ("(1024,1):(1,0)", "(5000):(1)", &[8]),
    ("(5,24,2):(24,1,128)", "(50,100):(104,1)", &[47, 80]),
    ("(384,16,1):(16,1,0)", "(500,64):(64,1)", &[100, 16]),
    ("(8,32,2):(64,1,512)", "(20,64):(64,1)", &[3, 8]),
    ("Sw<3,3,3> o (16,64,2):(64,1,1024)", "(40,128,3):(128,1,5120)", &[30, 64, 2]),
    ("Sw<2,3,3> o (4,32,8,2):(256,1,32,1024)", "(9,64,11):(64,1,576)", &[6, 32, 5]),
    ("(2,3,16,4,2):(16,128,1,32,384)", "(5,4,32,6):(32,160,1,640)", &[1, 2, 8, -1]),
    ("Sw<1,3,3> o (16,2,2,2,3,2):(1,64,32,16,128,384)", "(32,3,3,3,4):(1,32,96,288,864)", &[16, 1, 0, 2, 1]),
];

#[derive(Clone, Copy)]
struct Case {
    element: ElementType,
    /// Its last mode counts stages.
    tile: DynLayout,
    tensor: DynLayout,
    origin: [i32; MAX_RANK],
    /// The tile that the copies are made for, which only a control makes differ.
    planned: DynLayout,
    /// Bytes by which a control misplaces the buffer.
    misalignment: usize,
    /// Bytes for which a control waits in vain.
    surplus: u32,
}

impl Case {
    fn new(element: ElementType, tile: DynLayout, tensor: DynLayout, at: &[i32]) -> Self {
        let mut origin = [0; MAX_RANK];
        origin[..at.len()].copy_from_slice(at);
        Self {
            element,
            tile,
            tensor,
            origin,
            planned: tile,
            misalignment: 0,
            surplus: 0,
        }
    }

    /// A tile of 256 bytes by 24 rows, in a tensor of 400 bytes by 50 with padded rows. `corner`
    /// gives the row and the byte of the origin.
    fn operand(
        element: ElementType,
        mode: SwizzleMode,
        major: Major,
        first: Major,
        corner: [i64; 2],
    ) -> Result<Self> {
        let count = |bytes: i64| bytes * 8 / element.bits();
        let ordered = |rows, along| {
            if major == Major::K {
                [rows, along]
            } else {
                [along, rows]
            }
        };
        let [mn, k] = ordered(24, count(256));
        let tile = data::canonical(mode, element, major, [mn, k, 2], first)?;
        let tensor = DynLayout::flat(&ordered(50, count(400) - 1), &ordered(count(432), 1))?;
        let origin = ordered(corner[0], count(corner[1])).map(|index| index as i32);
        Ok(Self::new(element, tile, tensor, &origin))
    }
}

pub fn run(machine: &Machine, tally: &mut Tally) -> Result<()> {
    let mut cases = Vec::new();
    for (element, mode) in ELEMENTS
        .into_iter()
        .flat_map(|element| MODES.map(|mode| (element, mode)))
    {
        for (major, first) in Major::ALL
            .iter()
            .flat_map(|&major| [(major, Major::MN), (major, Major::K)])
        {
            // Inside the tensor, past its far edges, and before its near ones.
            for corner in [[5, 48], [37, 256], [-3, -32]] {
                cases.push(Case::operand(element, mode, major, first, corner)?);
            }
        }
    }
    for (tile, tensor, origin) in OTHER_TILES {
        cases.push(Case::new(F16, tile.parse()?, tensor.parse()?, origin));
    }
    for case in cases {
        let name = format!("{} of {} at {:?}", case.tile, case.element, case.origin);
        tally.case(name, load(machine, &case))?;
    }

    let right = Case::operand(F16, SwizzleMode::B128, Major::K, Major::MN, [5, 48])?;
    for (name, case) in [
        (
            "a map without the tile's swizzle",
            Case {
                planned: right.tile.unswizzled(),
                ..right
            },
        ),
        (
            "a buffer 128 bytes off the period",
            Case {
                misalignment: 128,
                ..right
            },
        ),
        (
            "16 transaction bytes too many",
            Case {
                surplus: 16,
                ..right
            },
        ),
    ] {
        tally.control(name, load(machine, &case))?;
    }
    Ok(())
}

/// Random bytes. TMA rounds tf32, so that gets integers.
fn random_tensor(element: ElementType, count: i64) -> Vec<u8> {
    let mut bytes = vec![0; (count * element.bits() / 8) as usize];
    match element {
        Tf32 => (0..count as usize)
            .for_each(|at| data::write(&mut bytes, Tf32, at, fastrand::i32(-2048..2048))),
        _ => fastrand::fill(&mut bytes),
    }
    bytes
}

/// Loads the same part of the tensor into every stage.
fn load(machine: &Machine, case: &Case) -> Result<Difference> {
    let Case {
        element,
        tile,
        tensor,
        origin,
        ..
    } = *case;
    let size = element.bits() as usize / 8;
    let global = random_tensor(element, tensor.cosize()?);
    let on_device = machine.device.upload(&global)?;
    let copies = TmaTile::staged(&case.planned, element)?;
    let map = machine
        .device
        .tensor_map(&copies.tensor_map(on_device.address(), &tensor)?)?;

    // An odd multiple of the alignment shows that no greater one is needed.
    let buffer = BufferSize::of(&tile, element)?;
    let start = buffer.alignment() + case.misalignment;
    let mut expected = vec![FILLER; start + buffer.bytes() + 1024];
    let awaited = copies.stages() * copies.transaction_bytes() + case.surplus;
    let mut state = State {
        a: bytemuck::cast_slice(&map.0).to_vec(),
        d: awaited.to_le_bytes().into(),
        shared: expected.clone(),
        ..State::default()
    };
    for stage in 0..copies.stages() {
        for index in 0..copies.boxes() {
            state
                .b
                .extend((start as u32 + copies.box_offset(index, stage)).to_le_bytes());
            state
                .b
                .extend(bytemuck::cast_slice(&copies.box_coordinates(index, origin)));
            state.steps += 1;
        }
    }

    let extents = Vec::from_iter((0..tile.rank() - 1).map(|mode| tile.mode(mode).size()));
    for (index, offset) in data::offsets(&tile).into_iter().enumerate() {
        let landed = &mut expected[start + offset * size..][..size];
        match source(&tensor, origin, &extents, index as i64) {
            Some(source) => landed.copy_from_slice(&global[source * size..][..size]),
            None => landed.fill(0),
        }
    }

    let state = machine.run(&format!("tma_load_{}", tensor.rank()), WARP, state)?;
    if state.d != [0; 4] {
        return Ok(Some(format!("the barrier's {awaited} bytes never arrive")));
    }
    Ok(difference(
        &state.shared,
        &expected,
        "bytes of shared memory",
    ))
}

/// The offset in the flat `tensor` of element `index` of a tile, unless that is past an edge.
fn source(
    tensor: &DynLayout,
    origin: [i32; MAX_RANK],
    extents: &[i64],
    mut index: i64,
) -> Option<usize> {
    let (shape, stride) = (tensor.shape(), tensor.stride());
    let mut offset = 0;
    for (mode, &start) in origin[..shape.leaf_count()].iter().enumerate() {
        let extent = extents.get(mode).unwrap_or(&1);
        let coordinate = i64::from(start) + index % extent;
        index /= extent;
        if !(0..shape.leaf(mode)).contains(&coordinate) {
            return None;
        }
        offset += coordinate * stride.leaf(mode);
    }
    Some(offset as usize)
}
