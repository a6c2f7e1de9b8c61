//! Multiplies two matrices on the first GPU, and checks the product.

use anyhow::{Context, Result, ensure};
use cudarc::driver::{CudaContext, LaunchConfig, PushKernelArg, sys};
use cudarc::nvrtc::Ptx;
use cute_types::Argument;
use cute_types::element::F16;
use kernel::gemm;

const PTX: &str = include_str!(concat!(env!("OUT_DIR"), "/kernel.ptx"));

/// M, N and K. The tile need not divide them, but rows are read in vectors, so 8 must divide K.
const SIZE: [usize; 3] = [300, 200, 136];

fn main() -> Result<()> {
    // SAFETY: loading NVIDIA's driver library runs only its initialisers.
    ensure!(
        unsafe { sys::is_culib_present() },
        "no NVIDIA driver (libcuda) is installed"
    );
    let context = CudaContext::new(0).context("the driver offers no GPU")?;
    let module = context.load_module(Ptx::from_src(PTX));
    let function = module
        .context("the kernel needs an Ampere GPU or a later one")?
        .load_function("gemm")?;
    let stream = context.default_stream();

    // Sums of small integers are exact, so each element has one right value.
    let [m, n, k] = SIZE;
    let [a, b] = [(m, 7), (n, 5)].map(|(rows, period)| {
        Vec::from_iter((0..rows * k).map(|index| (index % period) as f32 - 2.0))
    });
    let upload = |values: &[f32]| {
        let halves = values
            .iter()
            .map(|&value| F16(half::f16::from_f32(value).to_bits()));
        stream.clone_htod(&Vec::from_iter(halves))
    };
    let (on_a, on_b, mut on_c) = (upload(&a)?, upload(&b)?, stream.alloc_zeros::<f32>(m * n)?);
    let row_major = |rows: usize, columns: usize| {
        gemm::Matrix::new((rows as i64, columns as i64), (columns as i64, 1)).map(Argument::new)
    };
    let (of_a, of_b, of_c) = (row_major(m, k)?, row_major(n, k)?, row_major(m, n)?);

    let config = LaunchConfig {
        grid_dim: (gemm::blocks(m as u32, n as u32), 1, 1),
        block_dim: (gemm::THREADS, 1, 1),
        shared_mem_bytes: size_of::<gemm::Shared>() as u32,
    };
    let mut launch = stream.launch_builder(&function);
    launch
        .arg(&on_a)
        .arg(&of_a)
        .arg(&on_b)
        .arg(&of_b)
        .arg(&mut on_c)
        .arg(&of_c);
    // SAFETY: these are the kernel's parameters, and each layout is that of its matrix.
    unsafe { launch.launch(config)? };

    for (index, found) in stream.clone_dtoh(&on_c)?.into_iter().enumerate() {
        let pairs = a[index / n * k..][..k].iter().zip(&b[index % n * k..]);
        let expected: f32 = pairs.map(|(a, b)| a * b).sum();
        ensure!(
            found == expected,
            "element {index} is {found} and should be {expected}"
        );
    }
    println!("{m}×{n}×{k} is exact on the {}", context.name()?);
    Ok(())
}
