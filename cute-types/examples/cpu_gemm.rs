//! A tiled GEMM that runs on the CPU thread by thread, partitioned as a GPU kernel would be.
//!
//! M, N and K are run-time numbers that the tile does not divide. Coordinate tensors mask the edges.

use cute_types::Cause;
use cute_types::prelude::*;
use cute_types::tensor::Coordinates;

/// A row-major matrix with a leading dimension.
type Matrix = layout!((?,?):(?,1));

/// What a kernel author chooses.
trait Config {
    /// `(M,K)`, `(N,K)` and `(M,N)` of one block.
    type TileA: Static + Tiles<Identity<2>>;
    type TileB: Static + Tiles<Identity<2>>;
    type TileC: Static + Tiles<Identity<2>>;
    /// The tiles of A and B in shared memory.
    type SharedA: Storable;
    type SharedB: Storable;
    type Load: IsTiledCopy;
    type Mma: HasFragment<role::C, Self::TileC>;
}

/// One block's tile of `c += a·bᵀ`.
fn block<C: Config>(
    a: View<f32, Matrix>,
    b: View<f32, Matrix>,
    c: &mut ViewMut<f32, Matrix>,
    [row, column]: [i64; 2],
) -> Result<(), Cause> {
    let mut shared_a = Fragment::<f32, C::SharedA>::default();
    let mut shared_b = Fragment::<f32, C::SharedB>::default();
    let registers = Fragment::<f32, FragmentLayout<C::Mma, role::C, C::TileC>>::default;
    let mut accumulators: Vec<_> = C::Mma::threads().map(|_| registers()).collect();

    let ([m, k], [n, _], [_, depth]) = (a.extents(), b.extents(), shared_a.extents());
    for step in 0..(k + depth - 1) / depth {
        let in_a = Tensor::identity([m, k])?.local_tile(C::TileA::value(), (row, step))?;
        let in_b = Tensor::identity([n, k])?.local_tile(C::TileB::value(), (column, step))?;
        for thread in C::Load::threads() {
            load(
                a,
                thread.partition_source(in_a),
                thread.partition_destination(shared_a.view_mut()),
            );
            load(
                b,
                thread.partition_source(in_b),
                thread.partition_destination(shared_b.view_mut()),
            );
        }
        multiply::<C::Mma, _, _, _>(shared_a.view(), shared_b.view(), &mut accumulators);
    }

    let in_c = Tensor::identity([m, n])?.local_tile(C::TileC::value(), (row, column))?;
    for (thread, sums) in C::Mma::threads().zip(&accumulators) {
        for (at, sum) in thread.partition_c(in_c).iter().zip(sums.iter()) {
            if let Some(element) = c.get_mut(at) {
                *element += sum;
            }
        }
    }
    Ok(())
}

/// One thread's copy. What lies past the edge of the matrix becomes 0.
fn load(
    matrix: View<f32, Matrix>,
    from: Tensor<Coordinates<2>, impl IsLayout>,
    mut to: ViewMut<f32, impl IsLayout>,
) {
    for (at, element) in from.iter().zip(to.iter_mut()) {
        *element = matrix.get(at).unwrap_or(0.0);
    }
}

/// Plays the tensor core: each warp pools its lanes' values of A and B, and each lane gets its values
/// of their product.
fn multiply<Mma: IsTiledMma, A: IsLayout, B: IsLayout, C: Storable>(
    a: View<f32, A>,
    b: View<f32, B>,
    accumulators: &mut [Fragment<f32, C>],
) {
    let of_a = <Mma::Atom as MmaAtom>::LayoutA::default();
    let of_b = <Mma::Atom as MmaAtom>::LayoutB::default();
    let of_c = <Mma::Atom as MmaAtom>::LayoutC::default();
    let [atom_m, atom_n, atom_k] = Mma::Atom::SHAPE;
    let (ids, [lanes, _]) = (Mma::ThreadLayout::default(), of_c.extents());

    for first in (0..ids.size()).step_by(lanes as usize) {
        let warp: Vec<_> = (first..first + lanes)
            .filter_map(|position| Mma::thread(ids.at(position) as u32))
            .collect();
        let (parts_a, parts_b): (Vec<_>, Vec<_>) = warp
            .iter()
            .map(|thread| (thread.partition_a(a), thread.partition_b(b)))
            .unzip();
        let ([values, rows, columns], [_, _, steps]) =
            (accumulators[0].extents(), parts_a[0].extents());
        for (m, n, k) in (0..rows)
            .flat_map(|m| (0..columns).flat_map(move |n| (0..steps).map(move |k| (m, n, k))))
        {
            let (tile_a, tile_b) = (pool(of_a, &parts_a, [m, k]), pool(of_b, &parts_b, [n, k]));
            for (lane, thread) in warp.iter().enumerate() {
                for value in 0..values {
                    let index = of_c.at([lane as i64, value]);
                    let term = |k| {
                        tile_a[(index % atom_m + k * atom_m) as usize]
                            * tile_b[(index / atom_m + k * atom_n) as usize]
                    };
                    if let Some(sum) = accumulators[thread.index() as usize].get_mut([value, m, n])
                    {
                        *sum += (0..atom_k).map(term).sum::<f32>();
                    }
                }
            }
        }
    }
}

/// The column-major operand of one instruction, from the values that its lanes hold.
fn pool<Tv: IsLayout>(
    tv: Tv,
    parts: &[View<f32, impl IsLayout>],
    [row, step]: [i64; 2],
) -> Vec<f32> {
    let (mut operand, [_, values]) = (vec![0.0; Tv::COSIZE], tv.extents());
    for (lane, part) in parts.iter().enumerate() {
        for value in 0..values {
            operand[tv.at([lane as i64, value]) as usize] =
                part.get([value, row, step]).unwrap_or(f32::NAN);
        }
    }
    operand
}

/// Ampere's tensor cores over swizzled tiles.
enum TensorCores {}

impl Config for TensorCores {
    type TileA = shape!([64, 32]);
    type TileB = shape!([32, 32]);
    type TileC = shape!([64, 32]);
    type SharedA = layout!(tile_to_shape(Layout_K_SW128_Atom(tf32), (64, 32)));
    type SharedB = layout!(tile_to_shape(Layout_K_SW128_Atom(tf32), (32, 32)));
    type Load = tiled_copy!(UniversalCopy<u32>, f32, (16,8):(8,1), (1,4));
    type Mma = tiled_mma!(SM80_16x8x8_F32TF32TF32F32_TN, (2, 2, 1));
}

/// One multiply-add for each thread, over padded tiles.
enum Scalar {}

impl Config for Scalar {
    type TileA = shape!([32, 8]);
    type TileB = shape!([48, 8]);
    type TileC = shape!([32, 48]);
    type SharedA = layout!((32,8):(1,33));
    type SharedB = layout!((48,8):(1,49));
    type Load = tiled_copy!(UniversalCopy<u32>, f32, (8,8):(8,1), (1,1));
    type Mma = tiled_mma!(UniversalFMA<f32>, (8, 8, 1));
}

fn check<C: Config>(name: &str, [m, n, k]: [i64; 3]) -> Result<(), Cause> {
    // Small integers keep every sum exact.
    let numbers = |count: i64, seed: i64| {
        (0..count)
            .map(|i| ((i * i + seed) % 7 - 3) as f32)
            .collect::<Vec<_>>()
    };
    let (a, b, mut c) = (
        numbers(m * k, 1),
        numbers(n * k, 4),
        vec![0.0; (m * n) as usize],
    );
    let view_a = View::new(&a, Matrix::new((m, k), (k, 1))?)?;
    let view_b = View::new(&b, Matrix::new((n, k), (k, 1))?)?;
    let mut view_c = ViewMut::new(&mut c, Matrix::new((m, n), (n, 1))?)?;

    let ([tile_m, _], [tile_n, _]) = (
        C::SharedA::default().extents(),
        C::SharedB::default().extents(),
    );
    for row in 0..(m + tile_m - 1) / tile_m {
        for column in 0..(n + tile_n - 1) / tile_n {
            block::<C>(view_a, view_b, &mut view_c, [row, column])?;
        }
    }

    for (index, &found) in (0..).zip(&c) {
        let expected =
            (0..k).map(|i| a[(index / n * k + i) as usize] * b[(index % n * k + i) as usize]);
        assert_eq!(found, expected.sum::<f32>(), "element {index}");
    }
    println!("{name}: {m}x{n}x{k} matches the naive product");
    Ok(())
}

fn main() -> Result<(), Cause> {
    check::<TensorCores>("tensor cores", [100, 75, 45])?;
    check::<Scalar>("scalar", [100, 75, 45])
}

#[test]
fn matches_the_naive_product() {
    assert_eq!(main(), Ok(()));
}
