//! The table of atoms.

use std::collections::HashSet;

use cute_types_core::DynLayout;
use cute_types_core::tiling::{Access, Atom, Operand, families};
use serde_json::{Value, json};

fn described(atom: &Atom) -> Value {
    match atom {
        Atom::Mma(mma) => {
            let [m, n, k] = mma.shape;
            let mut facts = json!({
                "name": atom.name(),
                "shape_mnk": format!("({m},{n},{k})"),
                "thr_id": mma.thread_ids.to_string(),
            });
            for operand in Operand::ALL {
                if let Some(layout) = mma.layout(operand) {
                    facts[operand.name().to_lowercase()] = layout.to_string().into();
                }
            }
            facts
        }
        Atom::Copy(copy) => {
            let mut facts = json!({
                "name": atom.name(),
                "thr_id": copy.thread_ids.to_string(),
                "src": copy.source.to_string(),
                "dst": copy.destination.to_string(),
                "ref": copy.reference.to_string(),
                "unit": "bit",
            });
            if let Access::Block {
                shape: [rows, columns],
                element_bits,
            } = copy.access
            {
                facts["block_shape"] = format!("({rows},{columns})").into();
                facts["elem_bits"] = element_bits.into();
            }
            facts
        }
    }
}

#[test]
fn the_vectors_hold() {
    for mut expected in cute_types_vectors::read::<Value>("atoms") {
        expected.as_object_mut().unwrap().remove("source");
        let atom: Atom = expected["name"].as_str().unwrap().parse().unwrap();
        assert_eq!(described(&atom), expected);
    }
}

fn covers(layout: &DynLayout, size: i64) -> bool {
    let indices: HashSet<i64> = (0..layout.size()).map(|i| layout.get(i).unwrap()).collect();
    indices == (0..size).collect()
}

#[test]
fn each_mma_is_well_formed_and_gives_every_element_to_a_thread() {
    let mut seen = HashSet::new();
    // The F8F6F4 families have the layouts of S8, for 100,000 choices of types.
    for family in families().filter(|family| !family.example().as_str().contains("F8F6F4")) {
        family.for_each(|atom| {
            let Atom::Mma(mma) = atom else { return };
            if !seen.insert((
                mma.layouts,
                mma.scaling.and_then(|scaling| scaling.registers),
            )) {
                return;
            }
            mma.validate().unwrap();
            for operand in Operand::ALL {
                let [rows, columns] = mma.extents(operand);
                if let Some(layout) = mma.layout(operand).filter(|layout| layout.size() <= 4096) {
                    assert!(
                        covers(layout, rows * columns),
                        "{} {operand:?}",
                        atom.name()
                    );
                }
            }
        });
    }
    assert!(seen.len() > 500);
}

#[test]
fn each_copy_covers_its_bits_once() {
    for family in families() {
        if !matches!(family.example().as_str().parse(), Ok(Atom::Copy(_))) {
            continue;
        }
        family.for_each(|atom| {
            let Atom::Copy(copy) = atom else { return };
            copy.validate().unwrap();
            let (held, bits) = match copy.access {
                Access::Block {
                    shape: [rows, columns],
                    element_bits,
                } => (vec![copy.destination], rows * columns * element_bits),
                Access::TmemLoad { .. } => {
                    (vec![copy.destination], copy.value_ids().unwrap().size())
                }
                Access::TmemStore { .. } => (vec![copy.source], copy.value_ids().unwrap().size()),
                Access::TmemCopy { .. } => return,
                _ => (vec![copy.source, copy.destination], copy.reference.size()),
            };
            assert_eq!(copy.reference.size() % bits, 0, "{}", atom.name());
            assert!(
                bits > 1 << 14 || held.iter().all(|layout| covers(layout, bits)),
                "{}",
                atom.name()
            );
        });
    }
}

#[test]
fn each_example_is_a_member() {
    for family in families() {
        let example = family.example();
        assert_eq!(
            example.as_str().parse::<Atom>().unwrap().name(),
            example.as_str()
        );
    }
}

#[test]
fn names_work_as_pasted_from_cpp() {
    for (pasted, name) in [
        (
            " cute::SM80_16x8x16_F32F16F16F32_TN{}\n",
            "SM80_16x8x16_F32F16F16F32_TN",
        ),
        ("sm75_u32x4_ldsm_n", "SM75_U32x4_LDSM_N"),
        ("UniversalCopy<cute::uint128_t>", "UniversalCopy<u128>"),
        (
            "SM90_64x8x16_F16F16F16_SS<GMMA::Major::K, GMMA::Major::MN>",
            "SM90_64x8x16_F16F16F16_SS<K,MN>",
        ),
        (
            "SM100_MMA_F16BF16_SS<cutlass::half_t, half_t, float, 128, 256, UMMA::Major::K, UMMA::Major::K>",
            "SM100_MMA_F16BF16_SS<f16,f16,f32,128,256,K,K>",
        ),
    ] {
        assert_eq!(pasted.parse::<Atom>().unwrap().name(), name);
    }
}

#[test]
fn what_the_hardware_lacks_is_refused() {
    for (name, words) in [
        ("SM90_64x100x16_F32F16F16_SS", "SM90_64x{8..256/8}x16_"),
        ("SM90_64x40x32_S32S8S8_SS_TN", "32..256/16"),
        ("SM90_64x64x16_F32F16F16_RS<MN,K>", "K-major"),
        ("SM80_16x8x16_F32F16F16F16_TN", "same type"),
        ("SM100_MMA_F16BF16_SS<f16,f16,f32,256,64,K,K>", "64 or 128"),
        ("SM100_MMA_F16BF16_2x1SM_SS<f16,f16,f32,256,24,K,K>", "16"),
        ("SM100_MMA_F16BF16_SS<bf16,bf16,f16,128,64,K,K>", "f32"),
        ("SM100_MMA_F8F6F4_SS<e4m3,e4m3,f32,128,24,K,MN>", "16"),
        (
            "SM100_MMA_MXF4_SS<e2m1,e2m1,f32,ue8m0,128,32,32,MN,K>",
            "cannot be MN-major",
        ),
        (
            "SM100_MMA_MXF4_SS<e2m1_unpacksmem,e2m1,f32,ue8m0,128,32,32,K,K>",
            "only packed",
        ),
        ("SM100_MMA_F16BF16_TS<f16,f16,f32,128,64,MN,K>", "K-major"),
        ("SM120_16x8x64_TN_VS<e2m1,e2m1,f32,ue4m3,32>", "16 elements"),
        ("SM80_CP_ASYNC_CACHEALWAYS<u16>", "4, 8 or 16"),
        ("", "no atom"),
        ("é<,>", "no atom"),
        (&"x".repeat(10_000), "400 bytes"),
    ] {
        let error = name
            .parse::<Atom>()
            .err()
            .unwrap_or_else(|| panic!("{name}"));
        assert!(error.message().contains(words), "{error}");
        if let Some(fix) = error.fix() {
            fix.parse::<Atom>().unwrap();
        }
    }
}
