//! Launches the GEMMs for Blackwell, and holds their results to the exact products.

mod operands;
#[cfg(test)]
mod tiling;

use std::path::Path;

use anyhow::{Context, Result, bail};
use cute_types::DynLayout;
use cute_types::hardware::ElementType;
use cute_types_core::tiling::global_scales;
use cute_types_ptx::tma::TensorMap;
use gpu_kernels::tcgen05::{Arguments, Config, DENSE, SCALED};

use crate::device::{Device, Kernel};
use crate::floats::Output;
use operands::{BLOCK, Operand};

/// One tile, more slices of K than there are stages, and edges that no tile divides.
const SIZES: [[usize; 3]; 3] = [[256, 256, 256], [512, 768, 2048], [300, 392, 1408]];

/// A tensor as the card gets it.
type Stored = (DynLayout, Vec<u8>);

fn row_major(rows: usize, columns: usize) -> Result<DynLayout> {
    Ok(DynLayout::flat(
        &[rows as i64, columns as i64],
        &[columns as i64, 1],
    )?)
}

fn elements(operand: &Operand) -> Result<Stored> {
    let bytes = match operand.factors.is_empty() {
        true => bytemuck::cast_slice(&operand.codes).to_vec(),
        false => operand
            .codes
            .chunks(2)
            .map(|pair| (pair[0] | pair[1] << 4) as u8)
            .collect(),
    };
    Ok((
        row_major(operand.codes.len() / operand.columns, operand.columns)?,
        bytes,
    ))
}

/// The factors in whole chunks, padded with zeros.
fn factors(operand: &Operand) -> Result<Stored> {
    let (rows, columns) = (operand.codes.len() / operand.columns, operand.columns);
    let layout = global_scales(BLOCK as i64, rows as i64, columns as i64)?;
    let (mut bytes, padded_rows) = (
        vec![0; layout.cosize()? as usize],
        layout.mode(0).size() as usize,
    );
    for row in 0..rows {
        for column in (0..columns).step_by(BLOCK) {
            let offset = layout
                .get((row + padded_rows * column) as i64)
                .context("the chunks cover the operand")?;
            bytes[offset as usize] = operand.factor(row, column);
        }
    }
    Ok((layout, bytes))
}

/// `MAPS` is 3, or 5 with the factors.
fn check<const MAPS: usize>(
    device: &Device,
    kernel: &Kernel,
    config: &Config,
    size: [usize; 3],
) -> Result<()> {
    let ([m, n, k], mut random) = (size, fastrand::Rng::with_seed(1));
    let [a, b] = [m, n].map(|rows| Operand::random(rows, k, MAPS == 5, &mut random));
    let mut inputs = vec![elements(&a)?, elements(&b)?];
    if MAPS == 5 {
        inputs.extend([factors(&a)?, factors(&b)?]);
    }
    let buffers = inputs
        .iter()
        .map(|(_, bytes)| device.upload(bytes))
        .collect::<Result<Vec<_>>>()?;
    let c = Output::new(device, ElementType::Bf16, m * n)?;
    let mut tensors = Vec::from_iter(
        buffers
            .iter()
            .zip(&inputs)
            .map(|(buffer, input)| (buffer.address(), input.0)),
    );
    tensors.insert(2, (c.address(), row_major(m, n)?));

    let mut maps = [TensorMap([0; 16]); MAPS];
    for ((map, copy), (address, layout)) in maps.iter_mut().zip(config.copies).zip(&tensors) {
        *map = device.tensor_map(&copy.tensor_map(*address, layout)?)?;
    }
    let size = size.map(|extent| extent as u32);
    let clusters = size[0].div_ceil(config.tile[0]) * size[1].div_ceil(config.tile[1]);
    // SAFETY: the maps come from the kernel's own copies, and there is a cluster for each tile.
    unsafe { kernel.launch(clusters, &Arguments { maps, size })? };

    let found = c.download()?;
    match a
        .product(&b)
        .into_iter()
        .enumerate()
        .find(|&(index, expected)| found.get(index) != expected)
    {
        Some((index, expected)) => bail!(
            "C({},{}) is {}, not {expected}",
            index / n,
            index % n,
            found.get(index)
        ),
        None => Ok(()),
    }
}

pub fn run(device: &Device, ptx: &Path) -> Result<()> {
    let module = device.load(ptx)?;
    for (name, config) in DENSE.iter().chain(SCALED) {
        let kernel = module.kernel(name, config.launch)?;
        let check = if config.copies.len() == 5 {
            check::<5>
        } else {
            check::<3>
        };
        for size @ [m, n, k] in SIZES {
            check(device, &kernel, config, size)
                .with_context(|| format!("{name} at {m}x{n}x{k}"))?;
            println!("{name}: {m}x{n}x{k} is exact");
        }
    }
    Ok(())
}

#[test]
fn each_size_has_its_tensor_maps() -> Result<()> {
    for (_, config) in DENSE.iter().chain(SCALED) {
        for [m, n, k] in SIZES {
            let scales = |rows: usize| global_scales(BLOCK as i64, rows as i64, k as i64);
            let layouts = [
                row_major(m, k)?,
                row_major(n, k)?,
                row_major(m, n)?,
                scales(m)?,
                scales(n)?,
            ];
            for (copy, layout) in config.copies.iter().zip(&layouts) {
                assert_eq!(copy.tensor_map(1 << 20, layout)?.box_dim(), copy.box_dim());
            }
        }
    }
    Ok(())
}
