//! Checks that the partitioned copy and its hand-indexed twin do the same, right thing.

use std::path::Path;

use anyhow::{Result, ensure};
use cute_types::prelude::*;
use gpu_kernels::Launch;
use gpu_kernels::copy::{Destination, Load, Source, Transfer};

use crate::device::Device;

pub fn run(device: &Device, ptx: &Path) -> Result<()> {
    let module = device.load(ptx)?;
    let source = Vec::from_iter((0..Source::COSIZE).map(|_| fastrand::u16(1..)));
    let blank = vec![0; Destination::COSIZE];
    let mut expected = blank.clone();
    ViewMut::new(&mut expected, Destination::default())?
        .copy_from(&View::new(&source, Source::default())?);
    for name in ["copy_partitioned", "copy_by_hand"] {
        let (from, to) = (device.upload(&source)?, device.upload(&blank)?);
        let transfer = Transfer {
            from: from.address(),
            to: to.address(),
        };
        let kernel = module.kernel(name, Launch::of_blocks(Load::THREADS, 0))?;
        // SAFETY: one block of the copy's threads, on two separate buffers of the tiles' sizes.
        unsafe { kernel.launch(1, &transfer)? };
        ensure!(
            to.download::<u16>()? == expected,
            "{name} misplaces elements"
        );
        println!("{name}: every element lands where the layouts say");
    }
    Ok(())
}
