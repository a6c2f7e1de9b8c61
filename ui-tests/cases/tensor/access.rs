use cute_types::prelude::*;

fn needs_registers<L: Storable>() {}

fn main() {
    let mut tile = Fragment::<f32, layout!((4,8))>::default();

    *tile.get_mut((Free, 1)).unwrap() = 1.0;
    //~ is not a coordinate ... belongs in `slice`
    //~ fix: Free => 0

    tile.get((1, 2, 3));
    //~ is not a coordinate in a shape that nests as `(i64, i64)`
    //~ fix: , 3) => )

    needs_registers::<layout!((4,?):(1,4))>();
    //~ FragmentHasRunTimeLeaf
    //~ fix: ? => 8
}
