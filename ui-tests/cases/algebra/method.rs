use cute_types::prelude::*;

fn length<L: IsLayout>(layout: L) -> i64 {
    layout.cosize()
    //~ a bound is missing ... `L: HasCosize`
    //~ fix: L: IsLayout => L: HasCosize
}

fn row<L: IsLayout>(layout: L, row: u32) {
    let _ = layout.slice((row, Free));
    //~ a bound is missing ... `L: HasSlice<At>`
    //~ fix: L: IsLayout => L: HasSlice<(u32, Free)>
}

fn main() {
    constant!((8,64):(64,1)).tile_to_shape(constant!((128, 1004)));
    //~ the extent 1004 is not a multiple of the block's 64
    //~ fix: 1004 => 1024
    constant!(4:-3).complement();
    //~ the stride -3 is negative
    //~ fix: -3 => 3
    <layout!(4:?)>::new(4, 2).unwrap().is_injective();
    //~ depends on a run-time number
    //~ fix: 4:? => 4:2
    constant!((3,4):(1,5)).composition(constant!(6:2));
    //~ the steps add up to 4 within a mode of extent 3 ... step by a multiple of the extent
    //~ fix: 6:2 => 6:3
}
