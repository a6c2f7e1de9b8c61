//! Calls that are wide, long or deep in several ways at once stay within the compiler's recursion limit.

use cute_types::prelude::*;

/// Holds a call on aliases equal to the same call on literals.
macro_rules! agree {
    ($($test:ident: $operation:ident($($name:ident = [$($operand:tt)*]),*);)*) => {$(
        #[test]
        fn $test() {
            $(type $name = shape!($($operand)*);)*
            static_assertions::assert_type_eq_all!(
                shape!($operation($($name),*)),
                shape!($operation($($($operand)*),*))
            );
        }
    )*};
}

agree! {
    thirty_two_long_strides_sort: right_inverse(A = [
        (2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2):(
            36028797018963999, 36028797018963997, 36028797018963995, 36028797018963993,
            36028797018963991, 36028797018963989, 36028797018963987, 36028797018963985,
            36028797018963983, 36028797018963981, 36028797018963979, 36028797018963977,
            36028797018963975, 36028797018963973, 36028797018963971, 36028797018963969,
            36028797018963967, 36028797018963965, 36028797018963963, 36028797018963961,
            36028797018963959, 36028797018963957, 36028797018963955, 36028797018963953,
            36028797018963951, 36028797018963949, 36028797018963947, 36028797018963945,
            36028797018963943, 36028797018963941, 1, 36028797018963939,
        )
    ]);
    one_leaf_splits_over_thirty_one_modes: composition(
        A = [
            (2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2):(
                1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47,49,51,53,55,57,
                1152921504606846973, 1152921504606846975,
            )
        ],
        B = [2147483648:1]
    );
    a_flat_divide_passes_through_nine_levels: flat_divide(A = [64:1], B = [(4,(((((((4)))))))):(1,(((((((4))))))))]);
    a_flat_product_passes_through_nine_levels: flat_product(A = [(4,(((((((4)))))))):(1,(((((((4))))))))], B = [3:1]);
    a_swizzled_cosize_halves_sixty_bits: cosize(A = [Sw<3,3,3> o (1073741824,1073741823):(1073741824,1)]);
    interleaved_modes_take_many_steps: is_injective(A = [(2,2,2,2,2,2,2,2):(550,2331,3471,3286,3128,258,1044,482)]);
}

#[test]
fn thirty_calls_nest() {
    type A = layout!((4,8):(8,1));
    assert_layout_eq!(
        filter(filter(filter(filter(filter(filter(filter(filter(
            filter(filter(filter(filter(filter(filter(filter(filter(
                filter(filter(filter(filter(filter(filter(filter(filter(
                    filter(filter(filter(filter(filter(filter(A))))))
                ))))))))
            ))))))))
        )))))))),
        A
    );
    assert_layout_eq!(is_injective(A), true);
}
