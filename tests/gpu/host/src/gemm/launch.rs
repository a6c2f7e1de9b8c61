//! From a plan to a launch.

use anyhow::{Context, Result};
use cute_types::hardware::TensorMapParameters;
use cute_types::{IsLayout, layout};
use gpu_kernels::Product;
use gpu_kernels::gemm::{Arguments, Config, Split};
use gpu_kernels::hopper::epilogue::STORE;

use super::choice::Plan;
use crate::device::{Buffer, Device, Kernel, stacked};

/// The tensor maps of row-major A, B and C at these addresses.
pub fn tensor_maps(
    config: &Config,
    [m, n, k]: [u32; 3],
    addresses: [u64; 3],
) -> Result<[TensorMapParameters; 3]> {
    let factor = |index: usize, rows: u32| -> Result<_> {
        let layout = <layout!((?,?):(?,1))>::new((rows, k), (k, 1))?;
        Ok(config.copies[index].tensor_map(addresses[index], &layout.to_dyn())?)
    };
    Ok([
        factor(0, m).context("matrix A")?,
        factor(1, n).context("matrix B")?,
        stacked(&STORE.tma_copy(), addresses[2], [m, n, 1]).context("matrix C")?,
    ])
}

/// A product that is ready to launch.
pub struct Launch<'a> {
    kernel: &'a Kernel,
    clusters: u32,
    arguments: Arguments,
    /// What the arguments point to.
    _buffers: [Buffer; 2],
}

impl<'a> Launch<'a> {
    /// `addresses` are those of A, B and C.
    pub fn new(
        device: &Device,
        kernel: &'a Kernel,
        plan: &Plan,
        addresses: [u64; 3],
    ) -> Result<Self> {
        let (config, schedule) = (&plan.config, plan.schedule());
        let [a, b, c] =
            tensor_maps(config, plan.size, addresses)?.map(|map| device.tensor_map(&map));
        let split_blocks = match plan.ways {
            1 => 0,
            _ => (schedule.jobs() * config.launch.cluster) as usize,
        };
        let [rows, columns, _] = config.tile.map(|extent| extent as usize);
        let sums = device.filled(split_blocks * rows * columns * size_of::<f32>(), 0)?;
        let arrivals = device.filled(split_blocks * rows * size_of::<u32>(), 0)?;
        let product = Product {
            maps: [a?, b?, c?],
            size: plan.size,
        };
        let split = Split {
            ways: plan.ways,
            sums: sums.address() as _,
            arrivals: arrivals.address() as _,
        };
        Ok(Self {
            kernel,
            clusters: kernel.clusters_for(schedule.jobs())?,
            arguments: Arguments { product, split },
            _buffers: [sums, arrivals],
        })
    }

    /// # Safety
    ///
    /// The kernel is the plan's, and the addresses are those of matrices of the plan's size.
    pub unsafe fn queue(&self) -> Result<()> {
        // SAFETY: the caller's promise. The rest comes from the kernel's configuration.
        unsafe { self.kernel.launch(self.clusters, &self.arguments) }
    }
}
