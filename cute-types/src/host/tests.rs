//! What needs no typed kernel: every atom of the catalog, and every code of each format.

use std::vec::Vec;
use std::{assert_eq, vec};

use cute_types_core::tiling::{Atom, DynCopyAtom, DynMmaAtom, Operand, families};

use super::number::decode;
use super::operand::{Given, indices};
use super::{copy, launch, mma};
use crate::executor::moves;
use crate::hardware::ElementType::*;

/// Every member of the families that are small, and one of each other.
fn atoms(mut visit: impl FnMut(&Atom)) {
    for family in families() {
        match family.is_generic() || family.instruction == "wgmma" {
            true => visit(&family.example().as_str().parse().unwrap()),
            false => family.for_each(&mut visit),
        }
    }
}

/// Each byte carries its own number, and must arrive where the destination's layout has that.
fn check_copy(atom: &DynCopyAtom) {
    let numbered = |layout| {
        indices(layout, 8)
            .into_iter()
            .map(|own| own.into_iter().map(|byte| byte as u128).collect())
    };
    let lanes: Vec<_> = numbered(&atom.source)
        .map(|own| vec![Given::Values(own), Given::Absent])
        .collect();
    // SAFETY: there are no pointers.
    let replies = unsafe { copy::exchange(atom, 8, 1, &lanes) };
    assert_eq!(
        replies,
        numbered(&atom.destination).collect::<Vec<Vec<_>>>(),
        "{}",
        atom.name
    );
}

fn check_mma(atom: &DynMmaAtom) {
    // One of a few codes that are small numbers in that format.
    let code = |operand: Operand, index: usize| {
        let format = atom.elements[operand as usize];
        let of_one = match format {
            F16 => 0x3c00,
            Bf16 => 0x3f80,
            Tf32 | F32 => 0x3f80_0000,
            F64 => 0x3ff << 52,
            E4m3 | E5m2 => 0x38,
            _ => 2,
        };
        [0, of_one, of_one | 1 << (format.bits() - 1)]
            [(index * index / 5 + index + operand as usize) % 3]
    };
    let [of_a, of_b, of_c] = atom.layouts.map(|layout| indices(&layout, 1));
    let values = |operand, own: &[usize]| {
        Given::Values(own.iter().map(|&index| code(operand, index)).collect())
    };
    let [m, n, k] = atom.shape.map(|extent| extent as usize);
    let number = |operand, index| decode(atom.elements[operand as usize], code(operand, index));
    launch(1, |lane| {
        let of_lane = |own: usize| {
            let c = Given::Values(vec![0; of_c[own].len()]);
            vec![
                values(Operand::A, &of_a[own]),
                values(Operand::B, &of_b[own]),
                c,
            ]
        };
        let lanes: Vec<_> = (0..of_c.len()).map(of_lane).collect();
        let replies = mma::in_registers(lane, atom, [1; 3], true, &lanes);
        for (&sum, &index) in replies.iter().flatten().zip(of_c.iter().flatten()) {
            let term = |step| {
                number(Operand::A, index % m + m * step) * number(Operand::B, index / m + n * step)
            };
            assert_eq!(
                decode(atom.elements[2], sum),
                (0..k).map(term).sum(),
                "{}",
                atom.name
            );
        }
    });
}

#[test]
fn each_atom_on_registers_runs() {
    let mut counts = [0; 2];
    atoms(|atom| match atom {
        Atom::Copy(atom) if atom.thread_ids.size() > 1 && atom.tensor_memory_side().is_none() => {
            check_copy(&moves(atom));
            counts[0] += 1;
        }
        Atom::Mma(atom) if atom.is_in_registers(Operand::B) && atom.scaling.is_none() => {
            check_mma(atom);
            counts[1] += 1;
        }
        _ => {}
    });
    assert!(counts.iter().all(|&count| count > 60), "{counts:?}");
}

/// The least and the greatest positive number of each, from the OCP's specifications of them.
#[test]
fn narrow_formats_have_their_ranges() {
    for (format, last, least, greatest) in [
        (E4m3, 0x7e, 1.0 / 512.0, 448.0),
        (E5m2, 0x7b, 1.0 / 65536.0, 57344.0),
        (E2m3, 0x1f, 0.125, 7.5),
        (E3m2, 0x1f, 0.0625, 28.0),
        (E2m1, 0x7, 0.5, 6.0),
    ] {
        let negative = 1 << (format.bits() - 1);
        assert_eq!(
            [1, last, last | negative].map(|code| decode(format, code)),
            [least, greatest, -greatest]
        );
    }
    assert_eq!(
        [decode(Ue8m0, 127), decode(I4, 0xf), decode(U4, 0xf)],
        [1.0, -1.0, 15.0]
    );
    assert!(decode(E4m3, 0x7f).is_nan() && decode(E5m2, 0x7c).is_infinite());
}

#[cfg(feature = "half")]
#[test]
fn sixteen_bit_floats_agree_with_the_crate_half() {
    use half::{bf16, f16};

    use super::number::encode;

    for code in 0..=u16::MAX {
        let numbers = [
            (F16, f16::from_bits(code).to_f64()),
            (Bf16, bf16::from_bits(code).to_f64()),
        ];
        for (format, number) in numbers {
            let decoded = decode(format, code.into());
            assert!(decoded == number || decoded.is_nan() && number.is_nan());
            // Halfway to the next code is a tie, or the way to infinity.
            let between = (number + decode(format, u128::from(code) + 1)) / 2.0;
            for number in [number, between, number * 3.0]
                .into_iter()
                .filter(|number| !number.is_nan())
            {
                let expected = if format == F16 {
                    f16::from_f64(number).to_bits()
                } else {
                    bf16::from_f64(number).to_bits()
                };
                assert_eq!(
                    encode(format, number, false),
                    expected.into(),
                    "{number} as {format}"
                );
            }
        }
    }
}
