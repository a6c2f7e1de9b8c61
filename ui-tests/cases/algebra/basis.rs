use cute_types::prelude::*;

type Places = layout!(make_identity_layout((64,3)));
type Mixed = layout!((4,4):(1,1@1));
//~ cannot be added to a basis stride
//~ fix: (1,1@1) => (1@0,1@1)

type Diagonal = layout!(composition(Places, 2:96));
//~ one step of 96 moves along two bases
//~ fix: composition(Places, 2:96) => $help

type Inverse = layout!(right_inverse(Places));
//~ steps through coordinates, and this needs integers
//~ fix: right_inverse => coalesce

fn main() {
    let _ = (Mixed::default(), Diagonal::default(), Inverse::default());
}
