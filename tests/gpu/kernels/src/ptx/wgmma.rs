//! Hopper's asynchronous warpgroup MMA.

use core::arch::asm;

use cute_types::element::Bf16;
use cute_types::hardware::GmmaDescriptor;
use cute_types::shape;
use cute_types::tiling::Wgmma;

/// Issues `$op` on the listed registers of `$d`. A is a descriptor or four registers, and
/// `$tail` holds the immediates that follow the accumulate flag.
macro_rules! wgmma {
    ($op:expr, $d:ident[$($i:tt)*], $class:ident $a_template:expr, [$($a:expr),*],
        $b:expr, $accumulate:expr, $tail:expr) => {
        core::arch::asm!(
            "{{ .reg .pred p; setp.ne.u32 p, {accumulate}, 0;",
            concat!("wgmma.mma_async.sync.aligned.", $op, " ", vector!($($i)*), ", ", $a_template,
                ", {b}, p", $tail, "; }}"),
            $(inout(reg32) $d[$i],)* $(in($class) $a,)*
            b = in(reg64) $b, accumulate = in(reg32) u32::from($accumulate),
        )
    };
}

/// An atom of the library that can be issued.
pub trait Issue {
    /// Starts `D = A·Bᵀ`, or `D += A·Bᵀ`, on K-major tiles. `d` is this thread's fragment.
    unsafe fn issue(d: &mut [f32], a: GmmaDescriptor, b: GmmaDescriptor, accumulate: bool);
}

macro_rules! atoms {
    ($($n:tt: $registers:tt),*) => {$(
        impl Issue for Wgmma<shape!($n), Bf16, Bf16, f32> {
            #[inline(always)]
            unsafe fn issue(d: &mut [f32], a: GmmaDescriptor, b: GmmaDescriptor, accumulate: bool) {
                let d: &mut [f32; $registers] = d.try_into().unwrap();
                seq_macro::seq!(I in 0..$registers {
                    wgmma!(concat!("m64n", $n, "k16.f32.bf16.bf16"), d[#(I)*], reg64 "{}",
                        [a.bits()], b.bits(), accumulate, ", 1, 1, 0, 0")
                });
            }
        }
    )*};
}

atoms!(64: 32, 128: 64, 192: 96, 256: 128);

/// Orders earlier register accesses before the MMAs that follow.
#[inline(always)]
pub unsafe fn fence() {
    asm!("wgmma.fence.sync.aligned;");
}

/// Closes a group of MMAs.
#[inline(always)]
pub unsafe fn commit() {
    asm!("wgmma.commit_group.sync.aligned;");
}

/// Waits until at most `PENDING` groups are running.
#[inline(always)]
pub unsafe fn wait<const PENDING: u32>() {
    asm!("wgmma.wait_group.sync.aligned {};", const PENDING);
}

/// Waits for every group, and keeps the compiler from reading `accumulators` any earlier.
#[inline(always)]
pub unsafe fn finish(accumulators: &mut [f32]) {
    wait::<0>();
    for value in accumulators {
        asm!("// {}", inout(reg32) * value);
    }
}
