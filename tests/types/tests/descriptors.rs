//! Descriptors through the macros, and the bounds `UmmaTile` and `GmmaTile` against the value engine.

use std::any::{TypeId, type_name};

use cute_types::element;
use cute_types::prelude::*;
use cute_types_core::notation::evaluate;

/// Whether the verdict is `Valid`, and its name.
type Verdict = fn() -> (bool, &'static str);

fn verdict<V: 'static>() -> (bool, &'static str) {
    (
        TypeId::of::<V>() == TypeId::of::<cute_types::Valid>(),
        type_name::<V>(),
    )
}

#[allow(clippy::extra_unused_type_parameters, reason = "the bound gives `V`")]
fn umma_desc_verdict<T: UmmaTile<E, M, V>, E: Element, M: IsMajor, V: 'static>()
-> (bool, &'static str) {
    verdict::<V>()
}

#[allow(clippy::extra_unused_type_parameters, reason = "the bound gives `V`")]
fn gmma_desc_verdict<T: GmmaTile<E, M, V>, E: Element, M: IsMajor, V: 'static>()
-> (bool, &'static str) {
    verdict::<V>()
}

#[test]
fn macros_give_the_reference_bits() {
    #[allow(clippy::unnecessary_cast)]
    const CASES: &[(&str, u64, u64)] = &include!(concat!(env!("OUT_DIR"), "/descriptors.rs"));
    for (call, found, expected) in CASES {
        assert_eq!(found, expected, "{call}");
    }
}

#[test]
fn a_bound_holds_exactly_where_there_is_a_descriptor() {
    const CASES: &[(&str, Verdict)] = &include!(concat!(env!("OUT_DIR"), "/bounds.rs"));
    for (call, verdict) in CASES {
        let ((holds, name), expected) = (verdict(), evaluate(call));
        assert_eq!(holds, expected.is_ok(), "{call}\n{name}\n{expected:?}");
    }
    assert!(CASES.iter().filter(|(_, verdict)| !verdict().0).count() > CASES.len() / 5);
}

#[test]
fn elements_majors_and_extents_may_be_types_and_consts() {
    type Input = half::bf16;
    type Order = MnMajor;
    assert_layout_eq!(Layout_K_INTER_Atom(Input), (8,8):(8,1));
    const N: usize = 96;
    type Tile = layout!(tile_to_shape(Layout_MN_SW64_Atom(Input), ({ N }, 16)));
    let expected =
        evaluate("umma_desc(tile_to_shape(Layout_MN_SW64_Atom(bf16), (96,16)), bf16, MN)").unwrap();
    assert_eq!(
        umma_desc!(Tile, Input, Order).to_string(),
        expected.to_string()
    );
    assert_eq!(
        <Tile as UmmaTile<Input, Order>>::DESCRIPTOR,
        umma_desc!(Tile, bf16, MN)
    );
    assert_eq!(
        umma_instr_desc!(Input, Input, f32, { N + 32 }, size(get(Tile, 0)), K, Order),
        umma_instr_desc!(bf16, bf16, f32, 128, 96, K, MN)
    );
}

#[test]
fn a_buffer_has_the_size_and_alignment_of_its_tile() {
    type Tile = layout!(tile_to_shape(Layout_K_SW64_Atom(f16), (16, 32)));
    let mut buffer = <buffer!(Tile, u16)>::zeroed();
    assert_eq!((size_of_val(&buffer), align_of_val(&buffer)), (1024, 512));
    buffer
        .view_mut()
        .iter_mut()
        .zip(0..)
        .for_each(|(element, index)| *element = index);
    assert!(buffer.view().iter().eq(0..512));
    assert_eq!(size_of::<buffer!(Layout_K_SW128_Atom(e2m1), e2m1)>(), 1024);
}
