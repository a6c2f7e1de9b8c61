//! Which configuration multiplies a shape, and in how many parts it sums K.
//!
//! Each possible plan gets an estimate of its time, and the least wins.

use std::fmt;

use gpu_kernels::gemm::schedule::Schedule;
use gpu_kernels::gemm::{CONFIGS, Config};

use super::Problem;

const MULTIPROCESSORS: u32 = 132;

/// A way to run one product.
#[derive(Clone, Copy)]
pub struct Plan {
    pub name: &'static str,
    pub config: Config,
    pub size: [u32; 3],
    /// The parts of K.
    pub ways: u32,
}

/// Every plan for a problem, the fastest first.
pub fn plans(Problem { element, size }: Problem) -> Vec<Plan> {
    let mut plans = Vec::new();
    for &(name, config) in CONFIGS
        .iter()
        .filter(|(_, config)| config.elements[0] == element && size[0] <= config.most_rows)
    {
        let slices = size[2].div_ceil(config.tile[2]);
        let most = if config.splits { slices.min(16) } else { 1 };
        plans.extend((1..=most).map(|ways| Plan {
            name,
            config,
            size,
            ways,
        }));
    }
    plans.sort_by(|a, b| a.seconds().total_cmp(&b.seconds()));
    plans
}

impl Plan {
    pub fn schedule(&self) -> Schedule {
        let ([m, n, k], [along_m, along_n]) = (self.config.tile, self.config.cluster);
        Schedule::new(self.size, [m * along_m, n * along_n, k], self.ways)
    }

    pub fn seconds(&self) -> f64 {
        let [m, n, _] = self.config.tile.map(f64::from);
        let [cm, cn] = self.config.cluster.map(f64::from);
        let blocks = self.schedule().jobs() * self.config.launch.cluster;
        let waves = f64::from(blocks.div_ceil(MULTIPROCESSORS));
        let slices = f64::from(
            self.size[2]
                .div_ceil(self.config.tile[2])
                .div_ceil(self.ways),
        );
        let slice = (m * n / 32.0)
            .max((m + n) * 128.0 / 80.0)
            .max(f64::from(blocks) / waves * (m / cn + n / cm) * 128.0 / 4000.0);
        let split = if self.ways > 1 {
            2500.0 + f64::from(self.ways) * m * n / 16.0
        } else {
            0.0
        };
        let [x, y, z] = self.size.map(f64::from);
        let memory = 2.0 * (x * z + y * z + x * y) / 1800.0;
        ((waves * slices * slice).max(memory) + waves * split + 3000.0 + 6.0 * n) / 1.7e9
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ways {
            1 => write!(formatter, "`{}`", self.name),
            ways => write!(formatter, "`{}`, K in {ways}", self.name),
        }
    }
}
