//! What layout types promise beyond the algebra: identity, storage, index width and conversions.

use cute_types::prelude::*;
use cute_types::{Cause, ErrorKind};
use static_assertions::{assert_eq_size, assert_impl_all, assert_not_impl_any, assert_type_eq_all};

type A = layout!((10,2):(16,4));
type B = layout!((3,4):(1,5));
type Matrix = layout!((?,?):(?,1));

assert_type_eq_all!(Composition<A, B>, layout!(composition(A, B)), generic_layout!(composition(A, B)), layout!((3,(2,2)):(16,(80,4))));
assert_type_eq_all!(Composition<layout!((64,3):(1,2048)), layout!(2:96)>, layout!(2:2080));
assert_type_eq_all!(ShapeDiv<shape!((6,2)), shape!(2)>, shape!((3,2)));
assert_type_eq_all!(
    layout!(({2 * 576},{-1 + 3}):({-4608},{1_u64 << 40})),
    layout!((1152,2):(-4608,1099511627776))
);
assert_type_eq_all!(
    generic_layout!(Sw<1,0,1> o slice((_,1), B)),
    layout!(Sw<1,0,1> o (3):(1))
);
assert_type_eq_all!(
    layout!(make_layout(A, B, A, 2:1)),
    generic_layout!(make_layout(A, B, A, 2:1))
);
assert_type_eq_all!(
    layout!(get(zipped_divide(Matrix, [128, 64]), 0)),
    layout!((128,64):(?,1))
);
assert_not_impl_any!(B: Compose<layout!(6:2)>);
assert_not_impl_any!(shape!((2,3)): Congruent<shape!((2,(3,1)))>);
assert_impl_all!(A: Copy, Default, Send, Sync, std::fmt::Display, Injective, Static);
assert_eq_size!(A, layout!(Sw<3,3,3> o 64 o A), ());
assert_eq_size!(Matrix, [i64; 3]);

// The limits: 32 leaves, 8 levels, and strides of 62 bits.
type Wide = layout!((
    2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2
));
type Deep = layout!(((((((((2, 3),),),),),),),));
type Far = layout!((2,3):(2305843009213693951,3));
assert_layout_eq!(coalesce(Wide), 4294967296:1);
assert_layout_eq!(depth(composition(6:2, Deep)), 8);
type Tall = layout!((1152921504606846976,2):(2,1));
assert_layout_eq!(composition(Tall, 4:576460752303423488), (2,2):(1152921504606846976,1));
assert_layout_eq!(composition(Far, 2:3), 2:2305843009213693954);

#[test]
fn generic_code_needs_one_bound() {
    fn describe<A: Compose<B>, B>() -> (String, usize) {
        (
            Composition::<A, B>::default().to_string(),
            Composition::<A, B>::SIZE,
        )
    }
    fn apply<A: Compose<B>, B>(a: A, b: B) -> Result<Composition<A, B>, Cause> {
        a.composition(b).into_result()
    }
    assert_eq!(describe::<A, B>(), ("(3,(2,2)):(16,(80,4))".to_owned(), 12));
    let matrix = Matrix::new((100, 60), (64, 1)).unwrap();
    assert_eq!(
        apply(matrix, constant!([8, 4])).unwrap().to_string(),
        "(8,4):(64,1)"
    );
}

#[test]
fn either_kind_of_result_converts() {
    const FIXED: A = constant!((10,2):(16,4));
    let matrix = Matrix::new((4, 4), (4, 1)).unwrap();
    assert_eq!(FIXED.coalesce().into_result().unwrap().at(1), 16);
    assert_eq!(matrix.coalesce().into_result().unwrap().at(1), 4);
}

#[test]
fn offsets_past_32_bits_do_not_wrap() {
    assert_eq!(
        constant!((2,2):(2147483647,2147483648)).at((1_u32, 1_u32)),
        (1 << 32) - 1
    );
    assert_eq!(
        constant!((2,2):(2147483648,2147483648)).at((1_u32, 1_u32)),
        1 << 32
    );
    assert_eq!(constant!((2,2):(-2147483648,-1)).at(3_u32), -(1 << 31) - 1);
    assert_eq!(constant!((2,2):(-1,2147483648)).at((0, 1)), 1 << 31);
    assert_eq!(constant!((3,4294967296):(1,0)).at(3 * (1_u64 << 32) - 1), 2);
    assert_eq!(constant!(Sw<1,0,-32> o 2:1).at(1_u32), (1 << 32) + 1);
    assert_eq!(
        constant!(Sw<1,0,1> o 4294967295 o 4:1).at(3_u32),
        (1 << 32) + 3
    );
    assert_eq!(
        Matrix::new((70_000, 70_000), (70_000, 1))
            .unwrap()
            .at((69_999_u32, 1_u32)),
        4_899_930_001
    );
}

#[test]
fn construction_refuses_what_could_not_be_indexed() {
    assert_eq!(
        Matrix::new((0, 4), (4, 1)),
        Err(Cause::ExtentBelowOne { extent: 0 })
    );
    assert_eq!(
        Matrix::new((4, 4), (4, 2)),
        Err(Cause::NotTheStaticLeaf { given: 2, fixed: 1 })
    );
    assert_eq!(
        Matrix::new((1_i64 << 32, 1_i64 << 31), (0, 1)),
        Err(Cause::Overflow)
    );
    assert_eq!(Matrix::new((3, 1), (1_i64 << 62, 1)), Err(Cause::Overflow));
    assert_eq!(Matrix::new((u64::MAX, 1), (1, 1)), Err(Cause::Overflow));
    assert_eq!(Layout::<u8, u8>::new(256, 1), Err(Cause::Overflow));
}

#[test]
fn run_time_conditions_are_checked_at_run_time() {
    let matrix = Matrix::new((100, 60), (62, 1)).unwrap();
    assert_eq!(
        matrix.upcast(constant!(4)),
        Err(Cause::Misaligned {
            stride: 62,
            unit: 4
        })
    );
    assert_eq!(
        matrix.upcast(constant!(2)).unwrap().to_string(),
        "(100,30):(31,1)"
    );
    assert_eq!(
        constant!((8, 8)).column_major().tile_to_shape((20, 8)),
        Err(Cause::PartialBlock {
            extent: 20,
            block: 8
        })
    );
    assert_eq!(
        (6, 2).shape_div(4),
        Err(Cause::Indivisible {
            extent: 6,
            divisor: 4
        })
    );
}

#[test]
fn layouts_convert_to_values_and_back() {
    let matrix = Matrix::new((100, 60), (64, 1)).unwrap();
    assert_eq!(Matrix::try_from(DynLayout::from(matrix)), Ok(matrix));
    let refusal = |text: &str| Matrix::from_dyn(&text.parse().unwrap()).unwrap_err().kind();
    assert_eq!(
        refusal("(4,4):(4,2)"),
        ErrorKind::Algebra(Cause::NotTheStaticLeaf { given: 2, fixed: 1 })
    );
    assert_eq!(
        refusal("(4,(4)):(4,(1))"),
        ErrorKind::Algebra(Cause::NotCongruent)
    );
    assert_eq!(refusal("Sw<1,1,1> o (4,4):(4,1)"), ErrorKind::Mismatch);

    type Row = layout!(Sw<3,3,3> o ? o 64:1);
    let row = Row::from_dyn(&"Sw<3,3,3> o 192 o 64:1".parse().unwrap()).unwrap();
    let stored = serde_json::to_string(&row.to_dyn()).unwrap();
    assert_eq!(stored, r#""Sw<3,3,3> o 192 o 64:1""#);
    assert_eq!(
        Row::from_dyn(&serde_json::from_str(&stored).unwrap()),
        Ok(row)
    );
}

#[test]
fn long_tuples_keep_each_run_time_leaf_in_its_place() {
    macro_rules! check {
        ($layout:ty, $text:literal, $coalesced:literal) => {
            let value: DynLayout = $text.parse().unwrap();
            let layout = <$layout>::from_dyn(&value).unwrap();
            assert_eq!(layout.to_dyn(), value);
            assert_eq!(layout.coalesce().unwrap().to_string(), $coalesced);
            for index in 0..value.size() {
                assert_eq!(Some(layout.at(index)), value.get(index));
            }
        };
    }
    check!(
        layout!((?,2,1,1,1,1,1,1,?):(1,?,0,0,0,0,0,0,?)),
        "(3,2,1,1,1,1,1,1,5):(1,7,0,0,0,0,0,0,100)",
        "(3,2,5):(1,7,100)"
    );
    check!(
        layout!((2,(1,1,1,1,1,1,1,?,(?,2),?)):(?,(0,0,0,0,0,0,0,5,(?,?),?))),
        "(2,(1,1,1,1,1,1,1,3,(4,2),5)):(2,(0,0,0,0,0,0,0,5,(17,90),200))",
        "(2,3,4,2,5):(2,5,17,90,200)"
    );
    check!(
        layout!(
            (?,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,?,1,1,1,1,1,1,1,1,1,1,1,1,1,2,?):
            (?,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,9,0,0,0,0,0,0,0,0,0,0,0,0,0,?,?)
        ),
        "(3,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,4,1,1,1,1,1,1,1,1,1,1,1,1,1,2,5):\
         (2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,9,0,0,0,0,0,0,0,0,0,0,0,0,0,50,300)",
        "(3,4,2,5):(2,9,50,300)"
    );
}

mod leading_zeros {
    use cute_types::typenum::{B0, B1, NInt, UInt, UTerm};

    use super::*;

    type Zero = UInt<UTerm, B0>;
    type Two = UInt<UInt<Zero, B1>, B0>;

    assert_not_impl_any!(Zero: cute_types::Nat, Operand);
    assert_not_impl_any!(Two: cute_types::Nat, Operand, Coordinate<i64>);
    assert_not_impl_any!(Layout<Two, shape!(1)>: IsLayout);
    assert_not_impl_any!(Layout<(shape!(2), shape!(2)), (shape!(1), NInt<Two>)>: IsLayout);
    assert_not_impl_any!(SwizzledLayout<Swizzle<Two, Two, Two>, shape!(0), A>: IsLayout);
}

#[test]
fn an_unchecked_value_becomes_no_typed_layout() {
    use cute_types::{DynSwizzle, IntTuple};

    let unchecked = |extent, stride| DynLayout::from_parts(IntTuple::int(extent), stride);
    let pair = IntTuple::flat(&[1, 2]).unwrap();
    for forged in [
        unchecked(-3, IntTuple::int(1 << 30)),
        unchecked(0, IntTuple::int(1)),
        unchecked(5, IntTuple::int(1 << 62)),
        unchecked(2, IntTuple::FREE),
        unchecked(2, IntTuple::RUN_TIME),
        unchecked(2, pair),
    ] {
        assert!(<layout!(?:?)>::from_dyn(&forged).is_err(), "{forged}");
    }
    let swizzle = DynSwizzle::new(1, 0, 1).ok();
    for offset in [i64::MAX, i64::MIN] {
        let forged = unchecked(4, IntTuple::int(1)).with_swizzle_unchecked(swizzle, offset);
        assert!(<layout!(Sw<1,0,1> o ? o 4:1)>::from_dyn(&forged).is_err());
    }
}

/// An operation on a shape gives a shape, and only the outermost `layout!` lays it out.
mod shapes {
    use cute_types::prelude::*;
    use cute_types::{IntTuple, X};

    type Mnk = shape!((64, 32, 16));
    type Matrix = layout!((256,128):(128,1));
    type Tiles = layout!(((64,16),(4,8)):((128,1),(8192,16)));

    #[test]
    fn methods_keep_a_shape() {
        let tiler: shape!((64, 16)) = Mnk::value().select(constant!((0, 2)));
        let _: Tiles = Matrix::default().zipped_divide(tiler);
        let _: shape!((64, 16)) = Mnk::value().dice((constant!(1), X, constant!(1)));
        let _: shape!(32) = Mnk::value().mode(constant!(1));
        let _: shape!((64, (32, 16))) = Mnk::value().group(constant!(1), constant!(-1));
        let _: shape!([64, 32, 16, 2:8]) = Mnk::value().append(constant!(2:8));
        let problem = (1000, 500)
            .append_up_to(constant!(1), constant!(4))
            .unwrap();
        assert_eq!(problem.take(constant!(1), constant!(-1)).unwrap().0, 500);

        let shape: IntTuple = "(64,32,16)".parse().unwrap();
        assert_eq!(shape.take(0, 2).unwrap().to_string(), "(64,32)");
        assert_eq!(
            shape.zip_with(&shape).unwrap().to_string(),
            "((64,64),(32,32),(16,16))"
        );
    }

    #[test]
    fn a_path_leads_to_a_mode() {
        let tiles = <layout!((8,(?,3)):(1,(8,?)))>::new((8, (5, 3)), (1, (8, 64))).unwrap();
        assert_eq!(tiles.size_at(constant!((1, 0))), 5);
        assert_eq!(tiles.size_at(constant!(1)), 15);
        let mode = tiles.to_dyn().mode_at(&"(1,1)".parse().unwrap());
        assert_eq!(mode.unwrap().to_string(), "3:64");
        assert_layout_eq!(size < 1, 0 > (Tiles), 4);
    }

    #[test]
    fn an_array_keeps_its_own_reverse() {
        let mut extents = [1_i64, 2, 3];
        extents.reverse();
        assert_eq!((extents, extents.reversed()), ([3, 2, 1], Ok((1, 2, 3))));
    }

    #[test]
    fn the_outermost_macro_lays_a_shape_out() {
        type Mk = layout!((64,16):(1,64));
        let _: Mk = <layout!(select < 0, 2 > ((64, 32, 16)))>::default();
        let _: Mk = <layout!(select < 0, 2 > (Mnk))>::default();
        let _: Mk = <layout!(flatten(remove<1>(Mnk)))>::default();
        let _: Mk = <generic_layout!(select < 0, 2 > (Mnk))>::default();
        assert_layout_eq!(stride<1>(Mnk), 64);
        assert_layout_eq!(layout<1>((64,32,16)), 32:64);
    }

    #[test]
    fn macros_take_the_spellings_of_cpp() {
        assert_layout_eq!(Matrix.compose(64, 16), (64,16):(128,1));
        assert_layout_eq!(Matrix.with_shape(512, 64), ((256,2),64):((128,1),2));
        assert_layout_eq!(Matrix(_, 3), (256):(128));
        assert_layout_eq!(Tiles(_, (1, _))(0, 2), 32);
        let _: layout!((?,?):(?,1)) =
            <layout!((int,?{div=8}):(?{i64 div=8},1))>::new((4, 8), (8, 1)).unwrap();
    }

    #[test]
    fn a_by_mode_tiler_stays_one() {
        type Rows = shape!(32);
        type A = layout!((64,32):(1,100));
        type Generic = generic_layout!([Rows, 16]);
        assert_layout_eq!([32, 16], (32, 16));
        assert_layout_eq!(composition(A, Generic), (32,16):(1,100));
        assert_layout_eq!(composition(A, layout!([32, 16])), (32,16):(1,100));
        assert_layout_eq!(composition(A, layout!([Rows, 16])), (32,16):(1,100));
    }

    #[test]
    fn a_bound_for_layouts_still_gives_a_layout() {
        fn second<A, I>(a: A) -> (generic_layout!(select(A, I)), i64)
        where
            A: Static + HasSelect<I>,
            I: Static,
        {
            let selected: A::Output = a.select(I::value());
            let aliased: Select<A, I> = selected;
            (aliased, selected.at(1))
        }
        fn tiles<S>() -> generic_layout!(zipped_divide(Matrix, select(S, (0, 2))))
        where
            S: CanSelect<shape!((0, 2))>,
            Matrix: HasZippedDivide<Select<S, shape!((0, 2))>>,
        {
            Default::default()
        }
        assert_eq!(second::<Matrix, shape!((0,))>(Matrix::default()).1, 128);
        let _: Tiles = tiles::<Mnk>();
    }
}
