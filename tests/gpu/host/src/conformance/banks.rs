//! The predicted bank conflicts against timing. Shared memory serves one wavefront a cycle, so a
//! block that keeps it busy takes as many cycles for each instruction as that has wavefronts.

use anyhow::Result;
use cute_types_core::hardware::ElementType::{self, *};
use cute_types_core::hardware::{BankConflicts, find_swizzle};
use cute_types_core::{DynLayout, DynSwizzle};
use cute_types_ptx::thread::WARP;
use gpu_kernels::probes::ACCESSES_PER_STEP;

use super::data;
use super::machine::{Machine, State};
use super::{Difference, Tally};

/// The steps of all warps together.
const STEPS: u32 = 1024;
const RANDOM_PATTERNS: usize = 200;

/// Cycles. Predictions are whole numbers, so this cannot confuse two of them.
const TOLERANCE: f64 = 0.3;

/// An element for each width of access.
const WIDTHS: [ElementType; 5] = [U8, U16, U32, U64, U128];

/// The element that each lane accesses.
const PATTERNS: [&str; 16] = [
    "32:1",
    "32:0",
    "32:2",
    "32:3",
    "32:8",
    "32:32",
    "32:33",
    "(8,4):(8,1)",
    "(16,2):(1,64)",
    "(2,16):(0,1)",
    "(2,2,8):(1,0,2)",
    "(4,2,4):(1,0,4)",
    "(2,4,4):(0,1,8)",
    "Sw<5,0,5> o 32:32",
    "Sw<3,0,5> o 32:32",
    "Sw<3,0,3> o (8,4):(8,1)",
];

pub fn run(machine: &Machine, tally: &mut Tally) -> Result<()> {
    for element in WIDTHS {
        let mut patterns = PATTERNS
            .iter()
            .map(|text| text.parse())
            .collect::<Result<Vec<DynLayout>, _>>()?;
        patterns.push(find_swizzle(&"32:128".parse()?, element, &[])?);
        for _ in 0..RANDOM_PATTERNS {
            patterns.push(random_pattern()?);
        }
        let bytes = element.bits() / 8;
        let mut probes = vec![format!("time_store_{bytes}"), format!("time_load_{bytes}")];
        probes.extend((element == U128).then(|| "time_ldmatrix".to_owned()));
        for (probe, lanes) in probes
            .iter()
            .flat_map(|probe| patterns.iter().map(move |lanes| (probe, lanes)))
        {
            tally.case(
                format!("{probe} of {lanes}"),
                time(machine, probe, element, lanes, lanes),
            )?;
        }
    }
    let swizzled: DynLayout = "Sw<3,0,3> o (8,4):(8,1)".parse()?;
    let outcome = time(
        machine,
        "time_ldmatrix",
        U128,
        &swizzled.unswizzled(),
        &swizzled,
    );
    tally.control("a prediction for a swizzle that the access lacks", outcome)?;
    let outcome = time(
        machine,
        "time_load_4",
        U32,
        &"32:33".parse()?,
        &"32:32".parse()?,
    );
    tally.control("a prediction that overlooks padding", outcome)
}

/// Any stride for each bit of the lane, and half of the time a swizzle.
fn random_pattern() -> Result<DynLayout> {
    let strides = [(); 5].map(|()| fastrand::i64(0..4) << fastrand::u32(0..8));
    let lanes = DynLayout::flat(&[2; 5], &strides)?.group(0, 5)?;
    let swizzle = DynSwizzle::new(
        fastrand::i64(1..4),
        fastrand::i64(0..3),
        fastrand::i64(3..5),
    )?;
    Ok(if fastrand::bool() {
        lanes.swizzled(swizzle, 0)?
    } else {
        lanes
    })
}

/// Times the access `lanes` against the prediction for `assumed`.
fn time(
    machine: &Machine,
    probe: &str,
    element: ElementType,
    lanes: &DynLayout,
    assumed: &DynLayout,
) -> Result<Difference> {
    let access = DynLayout::from_modes(&[assumed.unswizzled()])?;
    let access = assumed
        .swizzle()
        .map_or(Ok(access), |swizzle| access.swizzled(swizzle, 0))?;
    let conflicts = BankConflicts::of(&access, element)?;
    let is_load = probe.starts_with("time_load");
    let predicted = f64::from(if is_load {
        conflicts.load_wavefronts()
    } else {
        conflicts.wavefronts()
    });
    // The widest loads take so many registers that a block holds fewer warps.
    let warps = if probe == "time_load_16" { 8 } else { 32 };

    let bytes = element.bits() as usize / 8;
    let offsets = data::offsets(lanes);
    let addresses = offsets
        .iter()
        .flat_map(|offset| ((offset * bytes) as u32).to_le_bytes());
    let state = State {
        a: Vec::from_iter(addresses).repeat(warps as usize),
        d: vec![0; (4 * WARP * warps) as usize],
        shared: vec![0; lanes.cosize()? as usize * bytes],
        steps: STEPS / warps,
        ..State::default()
    };
    // A warp may first read the clock after others have begun, so the longest time is the block's.
    let times = machine.run(probe, WARP * warps, state)?.d;
    let times = times.chunks(4).map(bytemuck::pod_read_unaligned::<u32>);
    let cycles = times.max().unwrap_or(0);
    let measured = f64::from(cycles) / f64::from(STEPS * ACCESSES_PER_STEP);
    let agrees = (measured - predicted).abs() < TOLERANCE;
    Ok((!agrees).then(|| format!("{measured:.2} cycles for {predicted} predicted wavefronts")))
}
