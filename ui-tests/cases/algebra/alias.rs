use cute_types::prelude::*;

type NotCongruent = shape!((4,(2,2)));
const _: Option<shape!(make_layout(NotCongruent, (1,4)))> = None;
//~ not congruent
//~ fix: (1,4) => (1,(4,8))

type ExtentBelowOne = shape!((4,0));
const _: Option<shape!(row_major(ExtentBelowOne))> = None;
//~ at least 1, and one is 0
//~ fix: row_major(ExtentBelowOne) => $help

type Overflow = shape!((4294967296,4294967296));
const _: Option<shape!(row_major(Overflow))> = None;
//~ overflows 64 bits
//~ fix: (4294967296, => (2,

type LongProduct = layout!(2:4611686018427387901);
const _: Option<layout!(composition(LongProduct, 2:4611686018427387902))> = None;
//~ cannot compose ... overflows 64 bits
//~ fix: 2:4611686018427387902 => 2:1

type LongSearch = layout!((200,200):(401,399));
const _: Option<shape!(is_injective(LongSearch))> = None;
//~ the search passed its limit
//~ fix: (LongSearch) => ((200,200):(401,399))

type TooManyLeaves = shape!((2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2):(0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0));
const _: Option<shape!(append(TooManyLeaves, (2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,3)))> = None;
//~ limit of 32 leaves
//~ fix: ,3) => )

type TooDeep = shape!(((((((((2)))))))):((((((((1)))))))));
const _: Option<shape!(group(TooDeep, 0, 1))> = None;
//~ limit of 8 levels
//~ fix: ((((((((2)))))))):((((((((1)))))))) => (2):(1)

type NoModeLeft = shape!((1,2));
const _: Option<shape!(slice(NoModeLeft, (4,8):(8,1)))> = None;
//~ keeps no mode
//~ fix: slice(NoModeLeft, (4,8):(8,1)) => $help

type WrongKind = shape!(8:1);
const _: Option<shape!(upcast(WrongKind, (2,2)))> = None;
//~ takes a layout, then an integer
//~ fix: (2,2) => 2

type Swizzled = shape!(Sw<3,3,3> o (8,64):(64,1));
const _: Option<shape!(complement(Swizzled))> = None;
//~ no result for a swizzled layout
//~ fix: complement(Swizzled) => $help

type TooManyModes = shape!((4,8):(8,1));
const _: Option<shape!(composition(TooManyModes, [2,2,2]))> = None;
//~ has 3 modes
//~ fix: composition(TooManyModes, [2,2,2]) => $help

type OutOfRange = shape!((4,8):(8,1));
const _: Option<shape!(get(OutOfRange, 7))> = None;
//~ no mode 7
//~ fix: get(OutOfRange, 7) => $help

type UnevenStep = shape!((64,3):(1,2048));
const _: Option<shape!(composition(UnevenStep, 96:1))> = None;
//~ 96 ends in the middle
//~ fix: composition(UnevenStep, 96:1) => $help

type Carry = shape!((3,4):(1,5));
const _: Option<shape!(composition(Carry, 6:2))> = None;
//~ 0, 2, 6, 10, 12, 16 are no layout
//~ fix: composition(Carry, 6:2) => $help

type NegativeStride = shape!(4:-1);
const _: Option<shape!(complement(NegativeStride, 8))> = None;
//~ stride -1 is negative
//~ fix: complement(NegativeStride, 8) => $help

type Interleaved = shape!((4,4):(1,2));
const _: Option<shape!(left_inverse(Interleaved))> = None;
//~ not injective
//~ fix: left_inverse(Interleaved) => $help

type Untiled = shape!(24:1);
const _: Option<shape!(logical_divide(Untiled, (2,2):(1,3)))> = None;
//~ element 2 of 24
//~ fix: logical_divide(Untiled, (2,2):(1,3)) => $help

type CopiesOverlap = shape!((2,2):(2,6));
const _: Option<shape!(logical_product(CopiesOverlap, 3:1))> = None;
//~ copies would overlap
//~ fix: logical_product(CopiesOverlap, 3:1) => $help

type Indivisible = shape!((6,2));
const _: Option<shape!(shape_div(Indivisible, 4))> = None;
//~ neither of 6 and 4
//~ fix: shape_div(Indivisible, 4) => $help

type PartialBlock = shape!((8,64):(64,1));
const _: Option<shape!(tile_to_shape(PartialBlock, (128,1184)))> = None;
//~ 1184 is not a multiple
//~ fix: tile_to_shape(PartialBlock, (128,1184)) => $help

type Misaligned = shape!((4,8):(10,1));
const _: Option<shape!(upcast(Misaligned, 4))> = None;
//~ 10 is not a multiple of 4
//~ fix: upcast(Misaligned, 4) => $help

type PartialVector = shape!((4,6):(8,1));
const _: Option<shape!(upcast(PartialVector, 4))> = None;
//~ runs of length 6
//~ fix: upcast(PartialVector, 4) => $help

type TornVector = shape!(Sw<3,3,3> o (8,48):(48,1));
const _: Option<shape!(upcast(TornVector, 3))> = None;
//~ tears a vector of 3
//~ fix: upcast(TornVector, 3) => $help

type UnitStrides = shape!((4,8):(16,2));
const _: Option<shape!(downcast(UnitStrides, 2))> = None;
//~ and 0 do
//~ fix: downcast(UnitStrides, 2) => $help

type RepeatedOrder = shape!((4,8));
const _: Option<shape!(make_ordered_layout(RepeatedOrder, (0,0)))> = None;
//~ the order 0
//~ fix: make_ordered_layout(RepeatedOrder, (0,0)) => $help

type Matrix = layout!((?,4):(1,?));
const _: Option<layout!(composition(Matrix, 8:1))> = None;
//~ depends on a run-time number ... to_dyn
//~ fix: 8:1 => [8,2]

const BITS: i32 = 4;
const _: Option<layout!(Sw<{BITS},3,3> o 64:1)> = None;
//~ |S| >= B
//~ fix: = 4 => = 3

type Shape = shape!((4,(2,2)));
const _: Option<layout!(Shape:(1,4))> = None;
//~ mode 1 is (2,2) in the shape and 4 in the stride
//~ fix: (1,4) => (1,(4,8))

type Tile = layout!((4,8):(8,1));
assert_layout_eq!(coalesce(Tile), 32:1);
//~ left: (4,8):(8,1) ... right: 32:1
//~ fix: 32:1 => Tile

fn main() {}
