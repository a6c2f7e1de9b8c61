//! Launches the GEMM, checks it, and times it beside cuBLAS.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cute_types::hardware::{TensorMapParameters, TmaTile};
use cute_types::{IsLayout, layout};
use gpu_kernels::gemm::config::*;
use gpu_kernels::gemm::schedule::Schedule;
use gpu_kernels::{Product, TensorMap};
use half::bf16;

use crate::cublas::Cublas;
use crate::device::{Buffer, Device, Kernel};

/// The greatest M, N or K that may be timed: three matrices of 2 GiB.
pub const MAX_EXTENT: i64 = 1 << 15;

/// Less than a tile, exactly one, ragged on each side, every count of K slices up to a lap of the
/// pipeline, and more tiles than the GPU has blocks.
const RAGGED: [[u32; 3]; 8] = [
    [1, 8, 8],
    [128, 256, 64],
    [129, 264, 72],
    [255, 72, 136],
    [300, 520, 256],
    [77, 1000, 264],
    [513, 504, 1000],
    [4500, 4104, 24],
];

/// Elements after C that must stay as they were.
const GUARD: usize = 4096;
/// Elements of a timed product that are also computed on the CPU.
const SAMPLES: usize = 2000;
/// Each contender is timed this often, in shuffled order.
const ROUNDS: usize = 21;
/// The operations of one timed burst of launches, some 8 ms.
const BURST: f64 = 6e12;

pub fn run(device: &Device, files: &[&PathBuf], sizes: &[[u32; 3]]) -> Result<()> {
    let mut kernels = Vec::new();
    for file in files {
        let module = device.load(file, REGISTERS)?;
        let kernel = module.kernel("gemm", THREADS, size_of::<Shared>() as u32, CLUSTER)?;
        kernels.push((file.display().to_string(), kernel.starting_early()));
    }
    for size in RAGGED {
        check_exact(device, &kernels, size).with_context(|| format!("at {size:?}"))?;
    }
    println!(
        "the results are exact on {} sizes of integers",
        RAGGED.len()
    );
    let cublas = Cublas::open()?;
    sizes.iter().try_for_each(|&size| {
        compare(device, &cublas, &kernels, size).with_context(|| format!("at {size:?}"))
    })
}

/// The tensor maps of row-major A, B and C at these addresses.
fn tensor_maps([m, n, k]: [u32; 3], [a, b, c]: [u64; 3]) -> Result<[TensorMapParameters; 3]> {
    let map = |name: &str, copy: TmaTile, address, rows: u32, columns: u32| -> Result<_> {
        let layout = <layout!((?,?):(?,1))>::new((rows, columns), (columns, 1))?;
        copy.tensor_map(address, &layout.to_dyn())
            .with_context(|| format!("matrix {name}"))
    };
    Ok([
        map("A", A_COPY, a, m, k)?,
        map("B", B_COPY, b, n, k)?,
        map("C", C_COPY, c, m, n)?,
    ])
}

/// A and B, on the host and on the GPU.
struct Inputs {
    size: [u32; 3],
    values: [Vec<bf16>; 2],
    buffers: [Buffer; 2],
}

impl Inputs {
    fn new(device: &Device, size: [u32; 3], draw: impl Fn() -> f32) -> Result<Self> {
        let [m, n, k] = size;
        let values =
            [m, n].map(|rows| Vec::from_iter((0..rows * k).map(|_| bf16::from_f32(draw()))));
        let buffers = [device.upload(&values[0])?, device.upload(&values[1])?];
        Ok(Self {
            size,
            values,
            buffers,
        })
    }

    /// A C full of NaN, with its guard.
    fn output(&self, device: &Device) -> Result<Buffer> {
        device.upload(&vec![bf16::NAN; self.outputs() + GUARD])
    }

    fn outputs(&self) -> usize {
        (self.size[0] * self.size[1]) as usize
    }

    /// Element `index` of C.
    fn reference(&self, index: usize) -> f64 {
        let [_, n, k] = self.size.map(|extent| extent as usize);
        let [a, b] = &self.values;
        let pairs = a[index / n * k..][..k].iter().zip(&b[index % n * k..]);
        pairs.map(|(a, b)| f64::from(a.to_f32() * b.to_f32())).sum()
    }
}

/// A product that is ready to launch.
struct Launch<'a> {
    kernel: &'a Kernel,
    inputs: &'a Inputs,
    clusters: u32,
    maps: [Buffer; 3],
    c: Buffer,
}

impl<'a> Launch<'a> {
    fn new(device: &Device, kernel: &'a Kernel, inputs: &'a Inputs) -> Result<Self> {
        let ([a, b], c) = (&inputs.buffers, inputs.output(device)?);
        let maps = tensor_maps(inputs.size, [a, b, &c].map(Buffer::address))?;
        let [a, b, c_map] = maps.map(|map| device.tensor_map(&map));
        // The fewest clusters that need no more rounds than all of them would.
        let tiles = Schedule::new(inputs.size[0], inputs.size[1]).tiles();
        let clusters = tiles.div_ceil(tiles.div_ceil(kernel.resident_clusters()?));
        Ok(Self {
            kernel,
            inputs,
            clusters,
            maps: [a?, b?, c_map?],
            c,
        })
    }

    fn queue(&self) -> Result<()> {
        let [a, b, c] = self.maps.each_ref().map(|map| TensorMap(map.address()));
        // SAFETY: the maps and the launch come from the kernel's configuration, and the matrices
        // are freed in stream order.
        unsafe {
            self.kernel.launch(
                self.clusters,
                &Product {
                    a,
                    b,
                    c,
                    size: self.inputs.size,
                },
            )
        }
    }

    /// Waits for C.
    fn result(&self) -> Result<Vec<bf16>> {
        let mut c: Vec<bf16> = self.c.download()?;
        let guard = c.split_off(self.inputs.outputs());
        ensure!(
            guard.iter().all(|value| value.is_nan()),
            "it writes past the end of C"
        );
        Ok(c)
    }
}

/// Sums of small integers are exact in f32, so each element has one right value.
fn check_exact(device: &Device, kernels: &[(String, Kernel)], size: [u32; 3]) -> Result<()> {
    let inputs = Inputs::new(device, size, || fastrand::i8(-3..=3).into())?;
    let expected = (0..inputs.outputs()).map(|index| bf16::from_f64(inputs.reference(index)));
    let expected = Vec::from_iter(expected);
    for (name, kernel) in kernels {
        let launch = Launch::new(device, kernel, &inputs)?;
        launch.queue()?;
        for (index, (found, expected)) in launch.result()?.iter().zip(&expected).enumerate() {
            ensure!(
                found == expected,
                "{name}: element {index} is {found} and should be {expected}"
            );
        }
    }
    Ok(())
}

/// Holds all of `c` to cuBLAS's result, and a sample to the CPU's.
fn check_close(inputs: &Inputs, c: &[bf16], cublas: &[bf16]) -> Result<()> {
    // One unit in bf16's last place, and the error of K additions in f32.
    let slack = f64::from(inputs.size[2]) / f64::from(1 << 20);
    let check = |index: usize, expected: f64, source: &str| {
        let found = f64::from(c[index].to_f32());
        let is_close = (found - expected).abs() <= expected.abs() / 128.0 + slack;
        ensure!(
            is_close,
            "element {index} is {found}, and {source} has {expected}"
        );
        Ok(())
    };
    (0..c.len()).try_for_each(|index| check(index, cublas[index].to_f32().into(), "cuBLAS"))?;
    let mut samples = (0..SAMPLES).map(|_| fastrand::usize(..c.len()));
    samples.try_for_each(|index| check(index, inputs.reference(index), "the CPU"))
}

fn compare(
    device: &Device,
    cublas: &Cublas,
    kernels: &[(String, Kernel)],
    size: [u32; 3],
) -> Result<()> {
    let inputs = Inputs::new(device, size, || fastrand::f32() * 2.0 - 1.0)?;
    let launches = kernels
        .iter()
        .map(|(_, kernel)| Launch::new(device, kernel, &inputs));
    let launches: Vec<Launch> = launches.collect::<Result<_>>()?;
    let ([a, b], c) = (&inputs.buffers, inputs.output(device)?);
    // Contender 0 is cuBLAS.
    let queue = |contender: usize| match contender.checked_sub(1) {
        // SAFETY: `inputs` sized all three buffers.
        None => unsafe { cublas.gemm(size, a, b, &c) },
        Some(ours) => launches[ours].queue(),
    };
    let names: Vec<&str> = ["cuBLAS"]
        .into_iter()
        .chain(kernels.iter().map(|(name, _)| &name[..]))
        .collect();
    let operations = 2.0 * size.map(f64::from).iter().product::<f64>();
    let repeats = (BURST / operations).clamp(1.0, 1000.0) as u32;

    // With pauses the card keeps its top clock. Without them it runs at its power limit.
    for (regime, pause, repeats) in [("bursts", 40, repeats), ("sustained", 0, 6 * repeats)] {
        let mut rates = vec![Vec::new(); names.len()];
        let mut order = Vec::from_iter(0..names.len());
        for _ in 0..ROUNDS {
            fastrand::shuffle(&mut order);
            for &contender in &order {
                std::thread::sleep(Duration::from_millis(pause));
                let seconds = device.time(repeats, &|| queue(contender))?;
                rates[contender].push(operations / seconds / 1e12);
            }
        }
        rates
            .iter_mut()
            .for_each(|rates| rates.sort_by(f64::total_cmp));
        println!("{size:?}, {regime}: median TFLOP/s (quartiles)");
        for (name, own) in names.iter().zip(&rates) {
            let [low, median, high] = [1, 2, 3].map(|quarter| own[ROUNDS * quarter / 4]);
            let percent = 100.0 * median / rates[0][ROUNDS / 2];
            println!("  {median:4.0} ({low:.0} to {high:.0}) {percent:5.1}%  {name}");
        }
    }

    let expected = c.download()?;
    for (launch, (name, _)) in launches.iter().zip(kernels) {
        check_close(&inputs, &launch.result()?, &expected).with_context(|| name.clone())?;
    }
    println!("{size:?}: the results agree with cuBLAS and the CPU");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_tma_cannot_address_are_refused() {
        for (size, matrix) in [([64, 64, 100], "matrix A"), ([64, 100, 64], "matrix C")] {
            let message = format!("{:#}", tensor_maps(size, [0; 3]).unwrap_err());
            assert!(
                message.contains(matrix) && message.contains("to 104"),
                "{message}"
            );
        }
    }

    #[test]
    fn the_schedule_visits_each_tile_once() {
        for [m, n, _] in RAGGED {
            let schedule = Schedule::new(m, n);
            let mut visited =
                Vec::from_iter((0..schedule.tiles()).map(|tile| schedule.origin(tile)));
            visited.sort();
            let rows = (0..m).step_by((CLUSTER * M) as usize);
            let all =
                rows.flat_map(|row| (0..n).step_by(N as usize).map(move |column| [row, column]));
            assert_eq!(visited, Vec::from_iter(all));
        }
    }
}
