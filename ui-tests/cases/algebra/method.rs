use cute_types::prelude::*;

fn length<L: IsLayout>(layout: L) -> i64 {
    layout.cosize()
    //~ a bound is missing ... `L: HasCosize`
    //~ fix: L: IsLayout => L: HasCosize
}

fn main() {
    constant!((3,4):(1,5)).composition(constant!(6:2));
    //~ the steps add up to Lit<4> within a mode of extent Lit<3> ... step by a multiple of the extent
    //~ fix: 6:2 => 6:3
}
