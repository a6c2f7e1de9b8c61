//! Checks attention, and times it beside cuDNN.

mod cudnn;
mod reference;

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use cute_types::hardware::ElementType::Bf16;
use gpu_kernels::attention::schedule::Schedule;
use gpu_kernels::attention::{Arguments, CONFIGS, Config};
use gpu_kernels::hopper::epilogue::STORE;

use crate::device::{Buffer, Device, Kernel, Module, stacked};
use crate::floats::{Floats, Output};
use crate::timing::{Method, Table};
use cudnn::Cudnn;
use reference::Reference;

/// A timed case has this many tokens in all, and this many dimensions in all its heads.
pub const TOKENS: u32 = 16384;
const HIDDEN: u32 = 2048;
const DIMENSIONS: [u32; 3] = [64, 128, 256];

/// The heads and tokens of the cases that are checked whole: less than a tile, whole ones, ragged ones,
/// an odd and an even count of them, and more than the GPU has blocks.
const RAGGED: [[u32; 2]; 7] = [
    [1, 1],
    [2, 63],
    [3, 128],
    [2, 193],
    [3, 384],
    [2, 777],
    [150, 200],
];
/// A timed case is checked on this many tokens of this many heads.
const SAMPLES: usize = 16;

#[derive(Clone, Copy)]
struct Case {
    batch: u32,
    heads: u32,
    tokens: u32,
    dimension: u32,
    causal: bool,
}

impl Case {
    fn all_heads(self) -> u32 {
        self.batch * self.heads
    }

    fn elements(self) -> usize {
        (self.all_heads() * self.tokens * self.dimension) as usize
    }

    fn scale(self) -> f32 {
        (self.dimension as f32).sqrt().recip()
    }

    /// Two products, of which a causal mask leaves half.
    fn operations(self) -> f64 {
        self.elements() as f64 * f64::from(self.tokens) * if self.causal { 2.0 } else { 4.0 }
    }

    fn configs(self) -> impl Iterator<Item = &'static (&'static str, Config)> {
        let fits = move |config: &Config| {
            (config.dimension, config.causal) == (self.dimension, self.causal)
        };
        CONFIGS.iter().filter(move |(_, config)| fits(config))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mask = if self.causal { "causal" } else { "full" };
        write!(formatter, "{}, {}, {mask}", self.dimension, self.tokens)
    }
}

/// Each head dimension, full and causal.
fn kinds() -> impl Iterator<Item = (u32, bool)> {
    DIMENSIONS
        .into_iter()
        .flat_map(|dimension| [(dimension, false), (dimension, true)])
}

/// Times sequences of each of these `lengths`.
pub fn run(device: &Device, ptx: &Path, lengths: &[u32], method: Method) -> Result<()> {
    let mut cudnn = Cudnn::start()?;
    let module = device.load(ptx)?;
    let most = RAGGED
        .iter()
        .map(|[heads, tokens]| heads * tokens * 256)
        .max()
        .unwrap_or(0);
    // Scores this far apart make the softmax change its reference again and again.
    let bench = Bench::new(device, &module, most as usize, 2.5)?;
    for ((dimension, causal), [heads, tokens]) in
        kinds().flat_map(|kind| RAGGED.map(|size| (kind, size)))
    {
        let case = Case {
            batch: 1,
            heads,
            tokens,
            dimension,
            causal,
        };
        bench
            .check_whole(case)
            .with_context(|| format!("at {case}"))?;
    }
    println!("every kernel agrees with the CPU on {} sizes", RAGGED.len());

    let bench = Bench::new(device, &module, (TOKENS * HIDDEN) as usize, 1.0)?;
    println!("{}", cudnn.answer()?);
    let mut table = Table::new("Dimension, tokens, mask", "cuDNN");
    for (dimension, causal) in kinds() {
        for &tokens in lengths {
            let (batch, heads) = (TOKENS / tokens, HIDDEN / dimension);
            let case = Case {
                batch,
                heads,
                tokens,
                dimension,
                causal,
            };
            let compared = bench.compare(&mut cudnn, case, method, &mut table);
            compared.with_context(|| format!("at {case}"))?;
        }
    }
    table.finish();
    Ok(())
}

/// Random queries, keys and values, of which a case takes the first.
struct Bench<'a> {
    device: &'a Device,
    module: &'a Module,
    inputs: [Floats; 3],
    buffers: [Buffer; 3],
}

/// A case that is ready to launch.
struct Launch {
    name: &'static str,
    kernel: Kernel,
    clusters: u32,
    arguments: Arguments,
    output: Output,
}

impl<'a> Bench<'a> {
    /// With `count` elements of each, distributed normally with this `deviation`.
    fn new(device: &'a Device, module: &'a Module, count: usize, deviation: f32) -> Result<Self> {
        let mut random = fastrand::Rng::new();
        let mut normal = || {
            let radius = (-2.0 * (1.0 - random.f32()).ln()).sqrt();
            deviation * radius * (std::f32::consts::TAU * random.f32()).cos()
        };
        let inputs = [(); 3].map(|()| Floats::from_fn(Bf16, count, &mut normal));
        let [queries, keys, values] = inputs.each_ref().map(|input| input.upload(device));
        Ok(Self {
            device,
            module,
            inputs,
            buffers: [queries?, keys?, values?],
        })
    }

    fn launch(&self, case: Case, &(name, config): &(&'static str, Config)) -> Result<Launch> {
        let (heads, tokens, dimension) = (case.all_heads(), case.tokens, case.dimension);
        let output = Output::new(self.device, Bf16, case.elements())?;
        let map = |copy, address| {
            self.device
                .tensor_map(&stacked(&copy, address, [tokens, dimension, heads])?)
        };
        let [queries, keys, values] = self.buffers.each_ref().map(Buffer::address);
        let [of_queries, of_keys] = config.copies;
        let maps = [
            map(of_queries, queries)?,
            map(of_keys, keys)?,
            map(of_keys, values)?,
            map(STORE.tma_copy(), output.address())?,
        ];
        let kernel = self.module.kernel(name, config.launch)?.starting_early();
        let schedule = Schedule::new(heads, tokens.div_ceil(config.queries), case.causal);
        Ok(Launch {
            name,
            clusters: kernel.clusters_for(schedule.jobs())?,
            kernel,
            arguments: Arguments {
                maps,
                tokens,
                heads,
                scale: case.scale(),
            },
            output,
        })
    }

    fn check_whole(&self, case: Case) -> Result<()> {
        let [heads, tokens] = [case.heads, case.tokens].map(|count| Vec::from_iter(0..count));
        let reference = Reference::new(case, &self.inputs, &heads, &tokens);
        case.configs().try_for_each(|config| {
            let launch = self.launch(case, config)?;
            launch.queue()?;
            launch.check(&reference)
        })
    }

    fn compare(
        &self,
        cudnn: &mut Cudnn,
        case: Case,
        method: Method,
        table: &mut Table,
    ) -> Result<()> {
        let launches: Vec<Launch> = case
            .configs()
            .map(|config| self.launch(case, config))
            .collect::<Result<_>>()?;
        let repeats = method.repeats(case.operations() / 600e12);
        let mut timers = vec![cudnn.timer(case, repeats)?];
        for launch in &launches {
            timers.push(self.device.timer(repeats, || launch.queue())?);
        }
        let rates = method.race(&mut timers, case.operations())?;

        let [heads, tokens] = [case.all_heads(), case.tokens].map(|count| {
            let drawn = (2..SAMPLES).map(|_| fastrand::u32(..count));
            Vec::from_iter(drawn.chain([0, count - 1]))
        });
        let reference = Reference::new(case, &self.inputs, &heads, &tokens);
        for (launch, &ours) in launches.iter().zip(&rates[1..]) {
            launch.check(&reference)?;
            table.row(
                &case.to_string(),
                &format!("`{}`", launch.name),
                ours,
                rates[0],
            );
        }
        Ok(())
    }
}

impl Launch {
    fn queue(&self) -> Result<()> {
        // SAFETY: the maps and the launch come from the kernel's configuration, and the output has
        // the case's size. Buffers are freed in stream order.
        unsafe { self.kernel.launch(self.clusters, &self.arguments) }
    }

    fn check(&self, reference: &Reference) -> Result<()> {
        let checked = self
            .output
            .download()
            .and_then(|output| reference.check(&output));
        checked.context(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schedule_visits_each_tile_once() {
        for (causal, tiles, clusters) in [(false, 5, 4), (true, 1, 2), (true, 6, 4), (true, 7, 5)] {
            let schedule = Schedule::new(3, tiles, causal);
            let mut visited = Vec::from_iter(
                (0..clusters).flat_map(|cluster| schedule.tiles_of(cluster, clusters)),
            );
            visited.sort();
            let all = (0..3).flat_map(|head| (0..tiles).map(move |tile| [head, tile]));
            assert_eq!(visited, Vec::from_iter(all));
        }
    }
}
