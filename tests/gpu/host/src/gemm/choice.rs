//! Which configuration multiplies a shape, and in how many parts it sums K.
//!
//! Each possible plan gets an estimate of its time, and the least wins.

use std::fmt;

use gpu_kernels::gemm::schedule::Schedule;
use gpu_kernels::gemm::{CONFIGS, Config};

use super::Problem;

/// The parts into which K may be split.
const WAYS: [u32; 5] = [1, 2, 4, 8, 16];

// An H100 SXM. The times are nanoseconds, fitted to those of `gemm --all` in bf16 on 25 shapes. A slice of
// K is 128 bytes of each row in every format, and takes the tensor cores equally long.
const MULTIPROCESSORS: u32 = 132;
/// What stays in L2 from one launch to the next.
const L2_BYTES: f64 = 40e6;
const LAUNCH: f64 = 1400.0;
/// For each element of a tile, to add a slice to it.
const SUM: f64 = 0.018;
/// For a block to receive a row of a slice, and the further time if that lies past the edge.
const ROW: f64 = 1.2;
const ZERO_ROW: f64 = 2.0;
/// For L2 to send a row of a slice.
const L2_ROW: f64 = 0.017;
/// For memory to move a byte.
const BYTE: f64 = 0.00037;
/// For each column of a tile, to round and store it.
const COLUMN: f64 = 6.0;
/// For the parts of a split to meet, and for each element of each part.
const SPLIT: f64 = 2500.0;
const PARTIAL_SUM: f64 = 0.05;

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
    for &(name, config) in CONFIGS {
        let loads_all_rows = config.rows == config.tile[0] || size[0] <= config.rows;
        if config.elements[0] == element && loads_all_rows {
            let most = if config.splits {
                size[2].div_ceil(config.tile[2])
            } else {
                1
            };
            let ways = WAYS.into_iter().filter(|&ways| ways <= most);
            plans.extend(ways.map(|ways| Plan {
                name,
                config,
                size,
                ways,
            }));
        }
    }
    plans.sort_by(|a, b| a.seconds().total_cmp(&b.seconds()));
    plans
}

impl Plan {
    pub fn schedule(&self) -> Schedule {
        let ([m, n, k], [along_m, along_n]) = (self.config.tile, self.config.cluster);
        Schedule::new(self.size, [m * along_m, n * along_n, k], self.ways)
    }

    /// The estimate of its time.
    pub fn seconds(&self) -> f64 {
        let (config, ways) = (&self.config, f64::from(self.ways));
        let [m, n, _] = config.tile.map(f64::from);
        let blocks = self.schedule().jobs() * config.launch.cluster;
        let waves = blocks.div_ceil(MULTIPROCESSORS);
        let slices = self.size[2].div_ceil(config.tile[2]).div_ceil(self.ways);
        let multiplying =
            f64::from(waves) * (f64::from(slices) * self.slice(blocks / waves) + COLUMN * n);
        let combining = match self.ways {
            1 => 0.0,
            _ => f64::from(waves) * (SPLIT + PARTIAL_SUM * ways * m * n),
        };
        // Among plans that wait for memory, the one with the least else to do is still the best.
        (LAUNCH + multiplying.max(self.streaming() + multiplying / 100.0) + combining) / 1e9
    }

    /// A block's time for one slice, while `blocks` run: that of the tensor cores, of its loads, or of L2.
    fn slice(&self, blocks: u32) -> f64 {
        let [m, n, _] = self.config.tile.map(f64::from);
        let [along_m, along_n] = self.config.cluster.map(f64::from);
        let rows = f64::from(self.config.rows);
        let zeros = f64::from(self.config.rows.saturating_sub(self.size[0]));
        let loading = ROW * (rows + n) + ZERO_ROW * zeros;
        let reading = L2_ROW * f64::from(blocks) * (rows / along_n + n / along_m);
        (SUM * m * n).max(loading).max(reading)
    }

    /// The time that the matrices take through the GPU's memory, if L2 cannot hold them.
    fn streaming(&self) -> f64 {
        let [m, n, k] = self.size.map(f64::from);
        let [input, output] = self
            .config
            .elements
            .map(|element| element.bits() as f64 / 8.0);
        let bytes = input * (m + n) * k + output * m * n;
        if bytes > L2_BYTES { BYTE * bytes } else { 0.0 }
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

#[cfg(test)]
mod tests {
    use cute_types::hardware::ElementType::Bf16;

    use super::*;

    #[test]
    fn each_kind_of_shape_gets_its_plan() {
        for (size, name, is_split) in [
            ([8192, 8192, 8192], "gemm", false),
            ([3072, 3072, 3072], "gemm_medium", false),
            ([512, 4096, 4096], "gemm_square", false),
            ([1024, 1024, 1024], "gemm_narrow", false),
            ([128, 8192, 8192], "gemm_narrow", false),
            ([128, 1024, 16384], "gemm_narrow", true),
            ([512, 512, 512], "gemm_small", false),
            ([1, 8192, 8192], "gemm_thin", false),
        ] {
            let plan = plans(Problem {
                element: Bf16,
                size,
            })[0];
            assert_eq!((plan.name, plan.ways > 1), (name, is_split), "at {size:?}");
        }
    }
}
