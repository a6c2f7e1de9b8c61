use cute_types::prelude::*;

type NotCongruent = shape!(make_layout((4,(2,2)), (1,4)));
//~ not congruent
//~ fix: (1,4) => (1,(4,8))

type ExtentBelowOne = shape!(row_major((4,0)));
//~ at least 1, and one is 0
//~ fix: row_major((4,0)) => $help

type Overflow = shape!(row_major((4294967296,4294967296)));
//~ overflows 64 bits
//~ fix: (4294967296, => (2,

type LongProduct = layout!(composition(2:4611686018427387901, 2:4611686018427387902));
//~ cannot compose ... overflows 64 bits
//~ fix: 2:4611686018427387902 => 2:1

type LongSearch = shape!(is_injective((90000,90000):(180001,179999)));
//~ the search passed its limit
//~ fix: 179999 => 1

type TooManyLeaves = shape!(append((2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2):(0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0), (2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,3)));
//~ limit of 32 leaves
//~ fix: ,3) => )

type TooDeep = shape!(group(((((((((2)))))))):((((((((1)))))))), 0, 1));
//~ limit of 8 levels
//~ fix: ((((((((2)))))))):((((((((1)))))))) => (2):(1)

type NoModeLeft = shape!(slice((1,2), (4,8):(8,1)));
//~ keeps no mode
//~ fix: slice((1,2), (4,8):(8,1)) => $help

type WrongKind = shape!(upcast(8:1, (2,2)));
//~ takes a layout, then an integer
//~ fix: (2,2) => 2

type Swizzled = shape!(complement(Sw<3,3,3> o (8,64):(64,1)));
//~ no result for a swizzled layout
//~ fix: complement(Sw<3,3,3> o (8,64):(64,1)) => $help

type TooManyModes = shape!(composition((4,8):(8,1), [2,2,2]));
//~ has 3 modes
//~ fix: composition((4,8):(8,1), [2,2,2]) => $help

type OutOfRange = shape!(get((4,8):(8,1), 7));
//~ no mode 7
//~ fix: get((4,8):(8,1), 7) => $help

type UnevenStep = shape!(composition((64,3):(1,2048), 96:1));
//~ 96 ends in the middle
//~ fix: composition((64,3):(1,2048), 96:1) => $help

type Carry = shape!(composition((3,4):(1,5), 6:2));
//~ 0, 2, 6, 10, 12, 16 are no layout
//~ fix: composition((3,4):(1,5), 6:2) => $help

type NegativeStride = shape!(complement(4:-1, 8));
//~ stride -1 is negative
//~ fix: complement(4:-1, 8) => $help

type Interleaved = shape!(left_inverse((4,4):(1,2)));
//~ not injective
//~ fix: left_inverse((4,4):(1,2)) => $help

type Untiled = shape!(logical_divide(24:1, (2,2):(1,3)));
//~ element 2 of 24
//~ fix: logical_divide(24:1, (2,2):(1,3)) => $help

type CopiesOverlap = shape!(logical_product((2,2):(2,6), 3:1));
//~ copies would overlap
//~ fix: logical_product((2,2):(2,6), 3:1) => $help

type Indivisible = shape!(shape_div((6,2), 4));
//~ neither of 6 and 4
//~ fix: shape_div((6,2), 4) => $help

type PartialBlock = shape!(tile_to_shape((8,64):(64,1), (128,1184)));
//~ 1184 is not a multiple
//~ fix: tile_to_shape((8,64):(64,1), (128,1184)) => $help

type Misaligned = shape!(upcast((4,8):(10,1), 4));
//~ 10 is not a multiple of 4
//~ fix: upcast((4,8):(10,1), 4) => $help

type PartialVector = shape!(upcast((4,6):(8,1), 4));
//~ runs of length 6
//~ fix: upcast((4,6):(8,1), 4) => $help

type TornVector = shape!(upcast(Sw<3,3,3> o (8,48):(48,1), 3));
//~ tears a vector of 3
//~ fix: upcast(Sw<3,3,3> o (8,48):(48,1), 3) => $help

type UnitStrides = shape!(downcast((4,8):(16,2), 2));
//~ and 0 do
//~ fix: downcast((4,8):(16,2), 2) => $help

type RepeatedOrder = shape!(make_ordered_layout((4,8), (0,0)));
//~ the order 0
//~ fix: make_ordered_layout((4,8), (0,0)) => $help

const _: Option<layout!(composition((?,4):(1,?), 8:1))> = None;
//~ depends on a run-time number: extent 0 ... to_dyn
//~ fix: 8:1 => [8,2]

fn main() {}
