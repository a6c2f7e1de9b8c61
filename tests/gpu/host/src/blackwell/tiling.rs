//! The kernels' `multiply` and `drain` on the host executor, which reads their operands by the bits of
//! their descriptors. A loop fills the stages, with the layouts that the kernels give TMA.

use cute_types::element::Bf16;
use cute_types::hardware::{TmemAddress, UmmaDescriptor};
use cute_types::host::{self, Lane};
use cute_types::prelude::*;
use cute_types::tensor::{DescriptorView, TmemView};
use gpu_kernels::tcgen05::{accumulator, gemm_bf16, gemm_nvfp4};
use half::bf16;

use super::operands::Operand;

/// The stages that take the two slices of K.
const STAGES: [u32; 2] = [3, 1];

type Bytes = layout!(163840:1);

/// The part of a block's shared memory that is not yet taken.
struct Room<'a>(Lane<'a>, SharedView<'a, u8, Bytes>, usize);

impl Room<'_> {
    /// Lays out `(rows,K,stages)` of elements of `bits` each, and gives their address.
    fn fill<L: IsLayout>(&mut self, bits: usize, element: impl Fn(usize, usize) -> u16) -> u32 {
        let (layout, start) = (L::default(), self.2);
        let ([rows, depth, _], mut bytes) = (layout.extents(), vec![0; L::COSIZE * bits / 8]);
        for (slice, stage) in STAGES.into_iter().enumerate() {
            for index in 0..rows * depth {
                let (row, column) = (index % rows, index / rows);
                let bit = layout.at([row, column, stage.into()]) as usize * bits;
                let code =
                    element(row as usize, slice * depth as usize + column as usize) << (bit % 8);
                for (byte, part) in bytes[bit / 8..]
                    .iter_mut()
                    .zip(&code.to_le_bytes()[..bits.div_ceil(8)])
                {
                    *byte |= part;
                }
            }
        }
        for (index, &byte) in bytes.iter().enumerate() {
            assert!(self.1.set(start + index, byte));
        }
        self.2 += bytes.len().next_multiple_of(1024);
        self.0.shared_address(self.1.as_ptr()) + start as u32
    }
}

/// Whether one tile of a configuration is exact. `$multiply` gets the tiles of A and B, a step, and the
/// addresses of what `$scales` has filled.
macro_rules! is_exact {
    ($kernel:ident, $bits:literal, |$room:pat_param, $operands:pat_param, $first:pat_param| $scales:expr,
        |$lane:ident, $tiles:pat_param, $addresses:pat_param, $step:ident| $multiply:expr) => {{
        let ([m, n, k], mut random) = (
            $kernel::CONFIG.tile.map(|extent| extent as usize),
            fastrand::Rng::with_seed(1),
        );
        let [a, b] =
            [m, n].map(|rows| Operand::random(rows, STAGES.len() * k, $bits == 4, &mut random));
        let blocks = host::launch_cluster($kernel::CTAS, 128, |$lane| {
            let mut room = Room($lane, $lane.shared(), 0);
            let output = $lane.shared::<Bf16, $kernel::SmemC>();
            let [row, share] =
                [$kernel::ROWS, $kernel::SHARE].map(|rows| (rows * $lane.rank()) as usize);
            let filled = ($lane.index() == 0).then(|| {
                let of_a =
                    room.fill::<$kernel::SmemA>($bits, |m, k| a.codes[(row + m) * a.columns + k]);
                let of_b =
                    room.fill::<$kernel::SmemB>($bits, |n, k| b.codes[(share + n) * b.columns + k]);
                let ($room, $operands, $first) = (&mut room, [&a, &b], row);
                (of_a, of_b, $scales)
            });
            $lane.sync_cluster();
            if let (Some((of_a, of_b, $addresses)), 0) = (filled, $lane.rank()) {
                for (slice, stage) in STAGES.into_iter().enumerate() {
                    let $tiles = (
                        DescriptorView::at_address(of_a, $kernel::StepsA::default()),
                        DescriptorView::at_address(of_b, $kernel::StepsB::default()),
                    );
                    let $step = (TmemAddress::default(), stage, slice > 0);
                    $multiply.unwrap();
                }
            }
            $lane.sync_cluster();
            let sums = TmemView::at_cell(TmemAddress::default(), $kernel::Matrix::default());
            accumulator::drain($lane, sums, output, |sums| {
                sums.map(|sum| Bf16(bf16::from_f32(sum).to_bits()))
            })
            .unwrap();
            $lane.sync();
            let own = (0..n).filter_map(|column| output.get(($lane.index(), column)));
            Vec::from_iter(own.map(|sum| bf16::from_bits(sum.0).to_f32()))
        });
        blocks.concat() == a.product(&b)
    }};
}

macro_rules! dense {
    ($kernel:ident, |$b:ident| $changed:expr) => {
        is_exact!($kernel, 16, |_, _, _| (), |lane, (a, $b), (), step| {
            $kernel::multiply(lane, (a, $changed), step)
        })
    };
}

macro_rules! scaled {
    ($kernel:ident, |$sfb:ident| $changed:expr) => {
        is_exact!(
            $kernel,
            4,
            |room, [a, b], row| [
                room.fill::<$kernel::SmemSfa>(8, |m, k| a.factor(row + m, k).into()),
                room.fill::<$kernel::SmemSfb>(8, |n, k| b.factor(n, k).into()),
            ],
            |lane, tiles, [of_a, of_b], step| {
                let sfa = DescriptorView::at_address(of_a, $kernel::FromSfa::default());
                let $sfb = DescriptorView::at_address(of_b, $kernel::FromSfb::default());
                $kernel::multiply(lane, tiles, (sfa, $changed), step)
            }
        )
    };
}

#[test]
fn the_tilings_of_bf16_are_exact() {
    use gemm_bf16::single;
    assert!(dense!(gemm_bf16, |b| b));
    assert!(dense!(single, |b| b));
}

#[test]
fn the_tilings_of_nvfp4_are_exact() {
    use gemm_nvfp4::pair;
    assert!(scaled!(gemm_nvfp4, |sfb| sfb));
    assert!(scaled!(pair, |sfb| sfb));
}

/// Each pair is the right descriptor, written out, and the same with half its stride between rows.
#[test]
fn a_wrong_field_of_a_descriptor_is_caught() {
    let of_b = [0x4000404000010000, 0x4000402000010000].map(UmmaDescriptor::from_bits);
    assert_eq!(
        of_b.map(|own| dense!(gemm_bf16, |b| b.with_descriptor(own))),
        [true, false]
    );
    let of_sfb = [0x0000400800010000, 0x0000400400010000].map(UmmaDescriptor::from_bits);
    assert_eq!(
        of_sfb.map(|own| scaled!(gemm_nvfp4, |sfb| sfb.with_descriptor(own))),
        [true, false]
    );
}
