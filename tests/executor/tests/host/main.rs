//! `copy` and `gemm`, by one thread and on the host executor.

mod copies;
mod failures;
mod one_thread;
mod products;
mod tensor_memory;
mod warpgroups;

/// Small integers, which keep every product exact in any format with three bits of precision.
fn integers(count: usize, seed: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| ((index * index / 3 + index * seed + seed) % 7) as f32 - 3.0)
}

/// `a·bᵀ`, where all three are row-major and a row of `a` or `b` has `k` elements.
fn product(a: &[f32], b: &[f32], k: usize) -> Vec<f32> {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum();
    a.chunks(k)
        .flat_map(|a| b.chunks(k).map(move |b| dot(a, b)))
        .collect()
}
