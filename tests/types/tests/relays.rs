//! A result on a long chain of aliases passes through consts, and must come out as the same type.

use cute_types::prelude::*;
use static_assertions::assert_type_eq_all;

type A0 = layout!(64:1);
type A1 = layout!(coalesce(A0));
type A2 = layout!(composition(A1, A0));
type A3 = layout!(composition(A2, A1));
type A4 = layout!(composition(A3, A2));
/// Any call on it is relayed.
type Long = layout!(composition(A4, A3));

macro_rules! assert_kept {
    ($($name:ident = ($($notation:tt)*);)*) => {$(
        type $name = shape!($($notation)*);
        assert_type_eq_all!(shape!(get<0>(($name, size(Long)))), shape!(get<0>(($name, 64))));
    )*};
}

assert_kept! {
    Zero = (0);
    Largest = (9223372036854775807);
    Negative = (-4097);
    Nested = (((3,),(64,(1,65)),4096));
    Coordinate = ((_,?,(2,?{i32})));
    Tiler = ([4:2,_,(2,?):(?{i32},-3)]);
    Coordinates = ([(4,(2,?)):(1@0,(-2@0@1,?@1@1))]);
    Longest = ((1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31));
}

type Mixed = layout!((?{i32},8):(8,1));
type Swizzled = layout!(Sw<2,3,-4> o 96 o (8,64):(1,8));
type Sliced = layout!(Sw<3,3,3> o ? o 512:2);

assert_type_eq_all!(
    layout!(composition(Swizzled, Long)),
    layout!(Sw<2,3,-4> o 96 o 64:1)
);
assert_type_eq_all!(
    layout!(composition(Sliced, Long)),
    layout!(Sw<3,3,3> o ? o 64:2)
);
assert_type_eq_all!(layout!(append(Mixed, Long)), layout!((?{i32},8,64):(8,1,1)));
assert_type_eq_all!(shape!(congruent(Long, 3)), shape!(congruent(4, 3)));
assert_type_eq_all!(
    shape!(congruent(Long, (3, 4))),
    shape!(congruent(4, (3, 4)))
);

#[test]
fn a_relayed_layout_has_its_offsets() {
    let tiled = <layout!(logical_divide(Long, 8:2))>::default();
    assert_eq!(tiled.to_string(), "(8,(2,4)):(2,(1,16))");
}
