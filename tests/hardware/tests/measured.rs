//! What `tests/gpu` measured on an H100, held without a GPU.

use cute_types_core::DynLayout;
use cute_types_core::hardware::BankConflicts;
use cute_types_core::hardware::ElementType::{U32, U64, U128};

/// The element that each lane accesses, and the cycles of an `st.shared` and of an `ld.shared` of
/// 4, 8 and 16 bytes, rounded. The two differ where lanes 1 or 2 apart share a wide element.
#[rustfmt::skip]
const CYCLES: &[(&str, [u32; 3], [u32; 3])] = &[
    ("32:1",                        [1, 2, 4],     [1, 2, 4]),
    ("32:0",                        [1, 2, 4],     [1, 1, 2]),
    ("32:2",                        [2, 4, 8],     [2, 4, 8]),
    ("32:32",                       [32, 32, 32],  [32, 32, 32]),
    ("(8,4):(8,1)",                 [2, 8, 32],    [2, 8, 32]),
    ("(2,16):(0,1)",                [1, 2, 4],     [1, 1, 2]),
    ("(2,2,8):(1,0,2)",             [1, 2, 4],     [1, 1, 2]),
    ("(4,2,4):(1,0,4)",             [1, 2, 4],     [1, 2, 4]),
    ("(2,4,4):(0,1,8)",             [1, 2, 4],     [1, 2, 4]),
    ("Sw<5,0,5> o 32:32",           [1, 2, 4],     [1, 2, 4]),
    ("Sw<3,0,3> o (8,4):(8,1)",     [1, 2, 4],     [1, 2, 4]),
];

#[test]
fn wavefronts_are_the_measured_cycles() {
    for &(text, stores, loads) in CYCLES {
        let lanes: DynLayout = text.parse().unwrap();
        let mut access = DynLayout::from_modes(&[lanes.unswizzled()]).unwrap();
        if let Some(swizzle) = lanes.swizzle() {
            access = access.swizzled(swizzle, 0).unwrap();
        }
        let predicted = [U32, U64, U128].map(|width| BankConflicts::of(&access, width).unwrap());
        assert_eq!(predicted.map(|it| it.wavefronts()), stores, "{text}");
        assert_eq!(predicted.map(|it| it.load_wavefronts()), loads, "{text}");
    }
}
