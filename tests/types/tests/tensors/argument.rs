//! A layout as a kernel's argument has its run-time leaves in the notation's order.

use cute_types::prelude::*;
use cute_types::{Argument, Passable, Swizzle};

#[track_caller]
fn assert_passes<L: Passable, const COUNT: usize>(layout: L, leaves: [i64; COUNT]) {
    let argument = Argument::new(layout);
    assert_eq!(
        (size_of_val(&argument), align_of_val(&argument)),
        (8 * COUNT, 8)
    );
    // SAFETY: it has the size of the array, and no padding.
    let bytes: [i64; COUNT] = unsafe { std::mem::transmute_copy(&argument) };
    assert_eq!((bytes, argument.layout()), (leaves, layout));
}

#[test]
fn the_leaves_are_in_order_however_rust_lays_out_the_tuples() {
    // Rust 1.95 puts the inner pair of this shape first.
    type Heads = layout!((?,64,(?,?),?):(?,1,(0,?),?));
    let heads = Heads::new((10, 64, (2, 3), 4), (192, 1, (0, 64), 1920)).unwrap();
    assert_passes(heads, [10, 2, 3, 4, 192, 64, 1920]);

    type Narrow = Layout<(u8, i64), (i16, shape!(1))>;
    assert_passes(Narrow::new((200, 3), (-300, 1)).unwrap(), [200, 3, -300]);

    type Swizzled = SwizzledLayout<Swizzle<shape!(1), shape!(0), shape!(1)>, i64, layout!(?:1)>;
    assert_passes(
        Swizzled::new(5, Layout::new(8, 1).unwrap()).unwrap(),
        [5, 8],
    );
    assert_passes(constant!((4,2):(2,1)), []);
}
