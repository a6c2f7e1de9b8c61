//! Runs a probe on a machine state.

use std::path::Path;

use anyhow::Result;
use cute_types_ptx::barrier::Barrier;
use gpu_kernels::Launch;
use gpu_kernels::probes::Probe;

use crate::device::{Device, Module};

/// The contents of the buffers that a [`Probe`] names.
#[derive(Clone, Default)]
pub struct State {
    pub a: Vec<u8>,
    pub b: Vec<u8>,
    pub d: Vec<u8>,
    pub shared: Vec<u8>,
    pub steps: u32,
}

pub struct Machine<'a> {
    pub device: &'a Device,
    module: Module,
    /// The address of byte 0 of `State::shared`.
    pub shared_base: u32,
}

impl<'a> Machine<'a> {
    pub fn new(device: &'a Device, ptx: &Path) -> Result<Self> {
        let mut machine = Self {
            device,
            module: device.load(ptx)?,
            shared_base: 0,
        };
        let state = machine.run(
            "shared_address",
            1,
            State {
                d: vec![0; 4],
                ..State::default()
            },
        )?;
        machine.shared_base = bytemuck::pod_read_unaligned(&state.d);
        Ok(machine)
    }

    /// The state after one block of `threads` has run the probe `name`.
    pub fn run(&self, name: &str, threads: u32, mut state: State) -> Result<State> {
        let length = state.shared.len();
        let shared_words = (length as u32).div_ceil(4 * threads);
        let bytes = shared_words * 4 * threads;
        state.shared.resize(bytes as usize, 0);
        let [a, b, d, shared] =
            [&state.a, &state.b, &state.d, &state.shared].map(|bytes| self.device.upload(bytes));
        let (a, b, d, shared) = (a?, b?, d?, shared?);
        let probe = Probe {
            a: a.address(),
            b: b.address(),
            d: d.address(),
            shared: shared.address(),
            shared_words,
            steps: state.steps,
        };
        let kernel = self.module.kernel(
            name,
            Launch::of_blocks(threads, bytes + size_of::<Barrier>() as u32),
        )?;
        // SAFETY: every probe takes a `Probe` and touches only the GPU's memory. A buffer too short
        // for it can spoil this case or fault the GPU, and either is reported.
        unsafe { kernel.launch(1, &probe)? };
        state.d = d.download()?;
        state.shared = shared.download()?;
        state.shared.truncate(length);
        Ok(state)
    }
}
