use cute_types::prelude::*;

type NoStride = layout!((4,8):);
//~ expected
//~ fix: (4,8): => (4,8):(1,4)

type NoComma = layout!((4 8):(1,4));
//~ expected
//~ fix: 4 8 => 4,8

type Misspelled = layout!(compositon(8:1, 4:2));
//~ compositon
//~ fix: compositon => $help

type Arity = layout!(composition(8:1));
//~ composition
//~ fix: (8:1) => (8:1, 4:2)

type Quoted = layout!("(4,8):(1,4)");
//~ remove the quotes
//~ fix: "(4,8):(1,4)" => (4,8):(1,4)

type Empty = layout!((4,0):(1,4));
//~ at least 1, and one is 0
//~ fix: (4,0) => (4,1)

type Uneven = layout!((4,(2,2)):(1,4));
//~ not congruent ... mode 1
//~ fix: (1,4) => (1,(4,8))

type Overlapping = layout!(Sw<4,3,3> o 64:1);
//~ |S| >= B
//~ fix: Sw<4 => Sw<3

type Huge = layout!(99999999999999999999:1);
//~ 99999999999999999999
//~ fix: 99999999999999999999 => 9

type Far = layout!((4,4):(1,4611686018427387904));
//~ overflows 64 bits
//~ fix: 4611686018427387904 => 4

type Deep = layout!((((((((((2))))))))));
//~ 8
//~ fix: (((((((((2))))))))) => 2

type Wide = layout!((1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,2));
//~ 32
//~ fix: ,2) => )

const HALF: f32 = 2.5;
const _: Option<layout!({HALF}:1)> = None;
//~ f32
//~ fix: f32 = 2.5 => u8 = 2

const _: layout!(4:1) = constant!(?:1);
//~ a constant has no run-time leaf
//~ fix: ?:1 => 4:1

fn a_type_for_a_value() {
    let _ = layout!((4,8):(8,1));
    //~ expected value
    //~ fix: layout! => constant!
}

// A refused layout causes no further error where it is used.
fn main() {
    let _: i64 = Uneven::default().at((1, 2));
    let _ = <layout!(coalesce(Empty))>::default();
}
