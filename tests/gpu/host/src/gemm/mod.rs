//! Checks the GEMM, and times it beside cuBLAS.

mod check;
mod choice;
mod cublas;
mod launch;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cute_types::hardware::ElementType;
use gpu_kernels::gemm::CONFIGS;

use crate::device::{Device, Kernel};
use crate::timing::{Method, Table};
use check::Inputs;
use choice::plans;
use cublas::Cublas;
use launch::Launch;

/// The greatest M, N or K that may be timed: three matrices of 2 GiB.
pub const MAX_EXTENT: i64 = 1 << 15;

/// The shapes of the headline.
pub const SHAPES: [[u32; 3]; 6] = [
    [8192, 8192, 8192],
    [4096, 14336, 4096],
    [16384, 4096, 1024],
    [3072, 3072, 3072],
    [1024, 1024, 1024],
    [128, 8192, 8192],
];

/// Less than a tile, exactly one, ragged on each side, every count of K slices up to a lap of the
/// pipeline, and more tiles than the GPU has blocks.
const RAGGED: [[u32; 3]; 8] = [
    [1, 8, 16],
    [128, 256, 64],
    [129, 264, 80],
    [255, 72, 144],
    [300, 520, 256],
    [77, 1000, 272],
    [513, 504, 1008],
    [2700, 2056, 144],
];

/// With `--all`, a plan is timed unless its estimate is this many times the best.
const HOPELESS: f64 = 1.6;

/// A product of one format and size.
#[derive(Clone, Copy)]
pub struct Problem {
    /// The format of A and B.
    pub element: ElementType,
    /// M, N and K.
    pub size: [u32; 3],
}

impl Problem {
    /// The format of C.
    fn output(self) -> ElementType {
        match self.element {
            ElementType::F16 => ElementType::F16,
            _ => ElementType::Bf16,
        }
    }
}

struct Bench<'a> {
    device: &'a Device,
    kernels: HashMap<&'static str, Kernel>,
}

/// Times each size with the chosen plan, or with `all` that come near it.
pub fn run(
    device: &Device,
    ptx: &Path,
    element: ElementType,
    sizes: &[[u32; 3]],
    method: Method,
    all: bool,
) -> Result<()> {
    let (module, mut kernels) = (device.load(ptx)?, HashMap::new());
    for (name, config) in CONFIGS {
        let kernel = module.kernel(name, config.launch)?;
        kernels.insert(*name, kernel.starting_early());
    }
    let bench = Bench { device, kernels };
    for size in RAGGED {
        let checked = bench.check_exact(Problem { element, size });
        checked.with_context(|| format!("at {size:?}"))?;
    }
    println!("every plan is exact on {} sizes of integers", RAGGED.len());

    let cublas = Cublas::open(device)?;
    let mut table = Table::new("M×N×K", "cuBLAS");
    for &size in sizes {
        let compared = bench.compare(&cublas, Problem { element, size }, method, all, &mut table);
        compared.with_context(|| format!("at {size:?}"))?;
    }
    table.finish();
    Ok(())
}

impl Bench<'_> {
    /// Sums of small integers are exact, so each element has one right value.
    fn check_exact(&self, problem: Problem) -> Result<()> {
        let inputs = Inputs::new(self.device, problem, || fastrand::i8(-3..=3).into())?;
        let expected = inputs.product();
        for plan in plans(problem) {
            let (c, addresses) = inputs.output(self.device)?;
            let launch = Launch::new(self.device, &self.kernels[plan.name], &plan, addresses)?;
            // SAFETY: `inputs` sized the matrices for the problem.
            unsafe { launch.queue()? };
            let c = c.download().with_context(|| plan.to_string())?;
            for (index, &expected) in expected.iter().enumerate() {
                let found = c.get(index);
                ensure!(
                    found == expected,
                    "{plan}: element {index} is {found} and should be {expected}"
                );
            }
        }
        Ok(())
    }

    fn compare(
        &self,
        cublas: &Cublas,
        problem: Problem,
        method: Method,
        all: bool,
        table: &mut Table,
    ) -> Result<()> {
        let (device, mut random) = (self.device, fastrand::Rng::new());
        let inputs = Inputs::new(device, problem, || random.f32() * 2.0 - 1.0)?;
        let mut plans = plans(problem);
        let least = plans[0].seconds();
        plans.retain(|plan| plan.seconds() < HOPELESS * least);
        plans.truncate(if all { usize::MAX } else { 1 });

        let repeats = method.repeats(least);
        let (expected, addresses) = inputs.output(device)?;
        // SAFETY: `inputs` sized the matrices for the problem.
        let mut timers =
            vec![device.timer(repeats, || unsafe { cublas.gemm(problem, addresses) })?];
        let mut launches = Vec::new();
        for plan in &plans {
            let (c, addresses) = inputs.output(device)?;
            let launch = Launch::new(device, &self.kernels[plan.name], plan, addresses)?;
            // SAFETY: as above, and `launches` keeps what the timer's graph points to.
            timers.push(device.timer(repeats, || unsafe { launch.queue() })?);
            launches.push((c, launch));
        }
        let operations = 2.0 * problem.size.map(f64::from).iter().product::<f64>();
        let rates = method.race(&mut timers, operations)?;

        let ([m, n, k], expected) = (problem.size, expected.download()?);
        for ((plan, (c, _)), &ours) in plans.iter().zip(launches).zip(&rates[1..]) {
            let checked = inputs.check_close(&c.download()?, &expected);
            checked.with_context(|| plan.to_string())?;
            table.row(&format!("{m}×{n}×{k}"), &plan.to_string(), ours, rates[0]);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bf16(size: [u32; 3]) -> Problem {
        let element = ElementType::Bf16;
        Problem { element, size }
    }

    #[test]
    fn rows_that_tma_cannot_address_are_refused() {
        for (size, matrix) in [([64, 64, 100], "matrix A"), ([64, 100, 64], "matrix C")] {
            let refusal =
                launch::tensor_maps(&plans(bf16(size))[0].config, size, [0; 3]).unwrap_err();
            let message = format!("{refusal:#}");
            assert!(
                message.contains(matrix) && message.contains("to 104"),
                "{message}"
            );
        }
    }

    #[test]
    fn each_plan_visits_each_slice_of_each_tile_once() {
        for plan in RAGGED.into_iter().flat_map(|size| plans(bf16(size))) {
            let schedule = plan.schedule();
            let jobs = (0..schedule.jobs()).map(|number| schedule.job(number));
            let mut visited = Vec::new();
            for job in jobs {
                assert!(!job.slices.is_empty(), "{plan}");
                visited.extend(job.slices.map(|slice| (job.tile, slice)));
            }
            visited.sort();
            let [rows, columns, slices] = [0, 1, 2].map(|axis| {
                let blocks = plan.config.cluster.get(axis).unwrap_or(&1);
                plan.size[axis].div_ceil(plan.config.tile[axis] * blocks)
            });
            let tiles = (0..rows).flat_map(|row| (0..columns).map(move |column| [row, column]));
            let all = tiles.flat_map(|tile| (0..slices).map(move |slice| (tile, slice)));
            assert_eq!(visited, Vec::from_iter(all), "{plan}");
        }
    }
}
