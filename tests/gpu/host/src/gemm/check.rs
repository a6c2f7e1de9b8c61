//! Inputs, and what their product must be.

use anyhow::{Result, ensure};
use cute_types::hardware::ElementType;

use super::Problem;
use crate::device::{Buffer, Device};
use crate::floats::{Floats, Output, dot};

/// Elements of a large product that are also computed on the CPU.
const SAMPLES: usize = 1000;

/// A and B, on the host and on the GPU.
pub struct Inputs {
    problem: Problem,
    values: [Floats; 2],
    buffers: [Buffer; 2],
}

impl Inputs {
    pub fn new(device: &Device, problem: Problem, mut draw: impl FnMut() -> f32) -> Result<Self> {
        let [m, n, k] = problem.size.map(|extent| extent as usize);
        let values = [m, n].map(|rows| Floats::from_fn(problem.element, rows * k, &mut draw));
        let buffers = [values[0].upload(device)?, values[1].upload(device)?];
        Ok(Self {
            problem,
            values,
            buffers,
        })
    }

    /// Room for C, and the addresses of A, B and C.
    pub fn output(&self, device: &Device) -> Result<(Output, [u64; 3])> {
        let c = Output::new(device, self.problem.output(), self.outputs())?;
        let addresses = [
            self.buffers[0].address(),
            self.buffers[1].address(),
            c.address(),
        ];
        Ok((c, addresses))
    }

    fn outputs(&self) -> usize {
        self.problem.size[0] as usize * self.problem.size[1] as usize
    }

    fn row(&self, operand: usize, row: usize) -> Vec<f32> {
        let k = self.problem.size[2] as usize;
        self.values[operand].run(row * k..(row + 1) * k)
    }

    /// All of C, rounded as the kernel rounds it.
    pub fn product(&self) -> Vec<f32> {
        let rows = |operand| {
            (0..self.problem.size[operand] as usize).map(move |row| self.row(operand, row))
        };
        let b = Vec::from_iter(rows(1));
        let mut sums = rows(0).flat_map(|a| b.iter().map(move |b| dot(&a, b) as f32));
        let next = || sums.next().expect("C has M·N elements");
        Floats::from_fn(self.problem.output(), self.outputs(), next).run(0..self.outputs())
    }

    /// Holds all of `c` to cuBLAS's result, and a sample to the CPU's. The inputs are at most 1.
    pub fn check_close(&self, c: &Floats, cublas: &Floats) -> Result<()> {
        // One unit in bf16's last place, and the error of K additions. For fp8 those keep about 14 bits.
        let sum_bits = if self.problem.element == ElementType::E4m3 {
            11
        } else {
            20
        };
        let slack = f64::from(self.problem.size[2]) / f64::from(1 << sum_bits);
        let check = |index: usize, expected: f64, source: &str| {
            let found = f64::from(c.get(index));
            let is_close = (found - expected).abs() <= expected.abs() / 128.0 + slack;
            ensure!(
                is_close,
                "element {index} is {found}, and {source} has {expected}"
            );
            Ok(())
        };
        (0..self.outputs())
            .try_for_each(|index| check(index, cublas.get(index).into(), "cuBLAS"))?;
        let n = self.problem.size[1] as usize;
        let mut samples = (0..SAMPLES).map(|_| fastrand::usize(..self.outputs()));
        samples.try_for_each(|index| {
            check(
                index,
                dot(&self.row(0, index / n), &self.row(1, index % n)),
                "the CPU",
            )
        })
    }
}
