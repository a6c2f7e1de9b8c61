//! A probe for each atom that `build.rs` lists. `[0 1 2 3]` names an operand's registers.

use core::arch::asm;

use super::own;
use crate::ptx::{self, wgmma};

macro_rules! instruction_probe {
    // `d += a·b` on each lane's registers.
    ($name:literal mma $op:literal $word:ident $class:ident [$($d:tt)*] [$($a:tt)*] [$($b:tt)*]) => {
        probe!($name, |probe| {
            let a: [$word; [$($a),*].len()] = *own(probe.a);
            let b: [$word; [$($b),*].len()] = *own(probe.b);
            let c: [$word; [$($d),*].len()] = *own(probe.d);
            let mut d = c;
            asm!(
                concat!("mma.sync.aligned.", $op, " ", vector!($($d)*), ", ", vector!($($a)*), ", ",
                    vector!($($b)*), ", ", vector!($($d)*), ";"),
                $(out($class) d[$d],)* $(in($class) a[$a],)* $(in($class) b[$b],)* $(in($class) c[$d],)*
            );
            *own(probe.d) = d;
        });
    };

    // `d += a·b` once for each step, with that step's descriptors.
    ($name:literal wgmma $op:literal [$($d:tt)*] $a:tt $immediates:literal) => {
        probe!($name, |probe| for step in 0..probe.steps as usize {
            let mut d: [f32; [$($d),*].len()] = *own(probe.d);
            let b = *(probe.b as *const u64).add(step);
            instruction_probe!(@issue $a, probe, step, $op, d[$($d)*], b, $immediates);
            wgmma::commit();
            wgmma::finish(&mut d);
            *own(probe.d) = d;
        });
    };
    (@issue shared, $probe:ident, $step:ident, $op:literal, $d:ident $all:tt, $b:ident, $tail:literal) => {
        let a = *($probe.a as *const u64).add($step);
        wgmma::fence();
        wgmma!($op, $d $all, reg64 "{}", [a], $b, true, $tail);
    };
    (@issue [$($a:tt)*], $probe:ident, $step:ident, $op:literal, $d:ident $all:tt, $b:ident, $tail:literal) => {
        let a: [u32; [$($a),*].len()] = *own($probe.a);
        wgmma::fence();
        wgmma!($op, $d $all, reg32 vector!($($a)*), [$(a[$a]),*], $b, true, $tail);
    };

    // `a` holds each lane's row as a byte offset, and `d` its registers.
    ($name:literal ldmatrix $variant:literal [$($i:tt)*]) => {
        probe!($name, |probe| {
            let row = ptx::dynamic_shared() + *own::<u32>(probe.a);
            let mut d = [$($i),*];
            asm!(concat!("ldmatrix.sync.aligned.m8n8.", $variant, ".shared.b16 ", vector!($($i)*), ", [{}];"),
                $(out(reg32) d[$i],)* in(reg32) row);
            *own(probe.d) = d;
        });
    };
    ($name:literal stmatrix $variant:literal [$($i:tt)*]) => {
        probe!($name, |probe| {
            let row = ptx::dynamic_shared() + *own::<u32>(probe.a);
            let d: [u32; [$($i),*].len()] = *own(probe.d);
            asm!(concat!("stmatrix.sync.aligned.m8n8.", $variant, ".shared.b16 [{}], ", vector!($($i)*), ";"),
                in(reg32) row, $(in(reg32) d[$i],)*);
        });
    };
}

include!(concat!(env!("OUT_DIR"), "/kernels.rs"));
