use cute_types::prelude::*;

fn not_congruent<A: HasMakeLayout<B>, B>() {}
fn extent_below_one<A: HasRowMajor>() {}
fn overflow<A: HasRowMajor>() {}
fn long_product<A: Compose<B>, B>() {}
fn long_search<A: Injective>() {}
fn too_many_leaves<A: HasAppend<B>, B>() {}
fn too_deep<A: HasGroup<B, C>, B, C>() {}
fn no_mode_left<A: HasSlice<B>, B>() {}
fn wrong_kind<A: HasUpcast<B>, B>() {}
fn swizzled<A: HasComplement>() {}
fn too_many_modes<A: Compose<B>, B>() {}
fn out_of_range<A: HasGet<B>, B>() {}
fn uneven_step<A: Compose<B>, B>() {}
fn carry<A: Compose<B>, B>() {}
fn negative_stride<A: HasComplement<B>, B>() {}
fn interleaved<A: HasLeftInverse>() {}
fn untiled<A: HasLogicalDivide<B>, B>() {}
fn copies_overlap<A: HasLogicalProduct<B>, B>() {}
fn indivisible<A: HasShapeDiv<B>, B>() {}
fn partial_block<A: HasTileToShape<B>, B>() {}
fn misaligned<A: HasUpcast<B>, B>() {}
fn partial_vector<A: HasUpcast<B>, B>() {}
fn torn_vector<A: HasUpcast<B>, B>() {}
fn unit_strides<A: HasDowncast<B>, B>() {}
fn repeated_order<A: HasMakeOrderedLayout<B>, B>() {}
fn run_time<A: Compose<B>, B>() {}
fn congruent<A: Congruent<B>, B>() {}

fn main() {
    not_congruent::<shape!((4,(2,2))), shape!((1,4))>();
    //~ NotCongruent
    //~ fix: (1,4) => (1,(4,8))
    extent_below_one::<shape!((4,0))>();
    //~ ExtentBelowOne<Lit<0>>
    //~ fix: (4,0) => (4,1)
    overflow::<shape!((4294967296,4294967296))>();
    //~ Overflow
    //~ fix: (4294967296, => (2,
    long_product::<layout!(2:4611686018427387901), layout!(2:4611686018427387902)>();
    //~ Overflow
    //~ fix: 2:4611686018427387902 => 2:1
    long_search::<layout!((200,200):(401,399))>();
    //~ SearchRunsTooLong
    //~ fix: 399 => 1
    too_many_leaves::<shape!((2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2):(0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0)), shape!((2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,3))>();
    //~ TooManyLeaves
    //~ fix: ,3) => )
    too_deep::<shape!(((((((((2)))))))):((((((((1))))))))), shape!(0), shape!(1)>();
    //~ TooDeep
    //~ fix: ((((((((2)))))))):((((((((1)))))))) => (2):(1)
    no_mode_left::<shape!((4,8):(8,1)), shape!((1,2))>();
    //~ NoModeLeft
    //~ fix: (1,2) => (1,_)
    wrong_kind::<shape!(8:1), shape!((2,2))>();
    //~ WrongKindOfOperand
    //~ fix: (2,2) => 2
    swizzled::<shape!(Sw<3,3,3> o (8,64):(64,1))>();
    //~ OperandIsSwizzled
    //~ fix: Sw<3,3,3> o  => 
    too_many_modes::<shape!((4,8):(8,1)), shape!([2,2,2])>();
    //~ MoreModesThanRank<Lit<3>, Lit<2>>
    //~ fix: [2,2,2] => [2,2]
    out_of_range::<shape!((4,8):(8,1)), shape!(7)>();
    //~ IndexOutOfRange<Lit<7>, Lit<2>>
    //~ fix: 7 => 1
    uneven_step::<shape!((64,3):(1,2048)), shape!(96:1)>();
    //~ StepWrapsExtentUnevenly<Lit<1>, Lit<64>>
    //~ fix: 96:1 => 128:1
    carry::<shape!((3,4):(1,5)), shape!(6:2)>();
    //~ StepsCarryOutOfExtent<Lit<4>, Lit<3>>
    //~ fix: 6:2 => 6:3
    negative_stride::<shape!(4:-1), shape!(8)>();
    //~ NegativeStride<Minus<Lit<1>>>
    //~ fix: 4:-1 => 4:1
    interleaved::<shape!((4,4):(1,2))>();
    //~ StrideInsideSpanOfFinerModes<Lit<2>, Lit<4>>
    //~ fix: (1,2) => (1,4)
    untiled::<shape!(24:1), shape!((2,2):(1,3))>();
    //~ ElementInNoTile<Lit<2>, Lit<24>>
    //~ fix: (1,3) => (1,4)
    copies_overlap::<shape!((2,2):(2,6)), shape!(3:1)>();
    //~ CopiesExceedRoom
    //~ fix: 3:1) => 1:1)
    indivisible::<shape!((6,2)), shape!(4)>();
    //~ NeitherDividesTheOther<Lit<6>, Lit<4>>
    //~ fix: shape!(4) => shape!(3)
    partial_block::<shape!((8,64):(64,1)), shape!((128,1184))>();
    //~ ExtentNotMultipleOfBlock ... <Digits<1, 1, 8, 4>, Lit<64>>
    //~ fix: 1184 => 1216
    misaligned::<shape!((4,8):(10,1)), shape!(4)>();
    //~ StrideNotMultipleOfUnit<Lit<10>, Lit<4>>
    //~ fix: (10,1) => (12,1)
    partial_vector::<shape!((4,6):(8,1)), shape!(4)>();
    //~ RunDoesNotFillVector<Lit<6>, Lit<4>>
    //~ fix: (4,6) => (4,8)
    torn_vector::<shape!(Sw<3,3,3> o (8,48):(48,1)), shape!(3)>();
    //~ SwizzleRunTearsVector<Lit<8>, Lit<3>>
    //~ fix: shape!(3) => shape!(4)
    unit_strides::<shape!((4,8):(16,2)), shape!(2)>();
    //~ CountOfUnitStrides<Lit<0>>
    //~ fix: (16,2) => (16,1)
    repeated_order::<shape!((4,8)), shape!((0,0))>();
    //~ RepeatedOrder<Lit<0>>
    //~ fix: (0,0) => (0,1)
    run_time::<layout!((?,4):(1,?)), layout!(8:1)>();
    //~ RunTimeStructure ... TileByModeOrCallToDyn
    //~ fix: layout!(8:1) => shape!([8,2])
    congruent::<shape!((2,3)), shape!(6)>();
    //~ PredicateIsFalse
    //~ fix: shape!(6) => shape!((1,2))
}
