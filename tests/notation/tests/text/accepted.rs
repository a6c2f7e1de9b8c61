use cute_types_core::notation::evaluate;

#[track_caller]
pub fn all_mean(printed: &str, spellings: &[&str]) {
    for spelling in spellings {
        match evaluate(spelling) {
            Ok(result) => assert_eq!(result.to_string(), printed, "{spelling}"),
            Err(error) => panic!("{spelling}: {error}"),
        }
    }
}

#[test]
fn integers() {
    let spellings = [
        "1024",
        "_1024",
        "1_024",
        "1'024",
        "0x400",
        "0b100_0000_0000",
        "1024usize",
        "1024_i32",
        "1024ULL",
        "Int<1024>{}",
        "cute::Int<1024>",
        "cute::_1024{}",
        "C<1024>",
    ];
    all_mean("1024", &spellings);
    all_mean(
        "-1",
        &["-1", "_-1", "-_1", "- 1", "−1", "–1", "_−1", "Int<-1>{}"],
    );
    all_mean("9223372036854775807", &["9223372036854775807"]);
}

#[test]
fn basis_strides() {
    all_mean(
        "1@0",
        &[
            "_1@0",
            "1 @ 0",
            "E<0>{}",
            "cute.E(0)",
            "cute::ScaledBasis<cute::C<1>, 0>",
        ],
    );
    all_mean(
        "4@0@1",
        &[
            "_4@0@1",
            "ScaledBasis<_4,1,0>",
            "ScaledBasis<ScaledBasis<_4,0>,1>",
        ],
    );
    all_mean("0", &["0@1", "_0@0@2"]);
}

#[test]
fn tuples() {
    all_mean(
        "(4)",
        &["(4)", "(4,)", "( _4 , )", "make_shape(4)", "Shape<_4>{}"],
    );
    all_mean(
        "(3,(2,2))",
        &[
            "(_3,(_2,_2))",
            "(3, (2, 2,),)",
            "Shape<_3,Shape<_2,_2>>",
            "（3，（2，2））",
        ],
    );
    all_mean(
        "(_,1)",
        &[
            "(_,1)",
            "(None, 1)",
            "make_coord(cute::_, 1)",
            "Coord<Underscore,_1>{}",
        ],
    );
}

#[test]
fn layouts() {
    all_mean(
        "(8,4):(4,1)",
        &[
            "(_8,_4):(_4,_1)",
            "\u{feff}(8,\u{a0}4)\u{200b} : (4,\u{202f}1);\r\n",
            "“(8,4):(4,1)”",
            "`(8,4):(4,1)`",
            "(8,4):(4,1) # row-major",
            "(8,/* N */4):(4,1) // row-major",
            "Layout<Shape<_8,_4>,Stride<_4,_1>>{}",
            "cute::Layout<cute::tuple<cute::C<8>, cute::C<4>>, cute::tuple<cute::C<4>, cute::C<1>>>",
            "decltype(make_layout(make_shape(Int<8>{}, 4), make_stride(4, _1{})))",
            "make_layout(Shape<_8,_4>{}, LayoutRight{})",
            "cute.make_layout((8, 4), stride=(4, 1))",
            "cute.make_ordered_layout((8, 4), order=(1, 0))",
            "Layout((8, 4), (4, 1))",
        ],
    );
}

#[test]
fn tilers() {
    all_mean(
        "[3:4,8:2]",
        &[
            "[3:4,8:2]",
            "<3:4, 8:2>",
            "⟨3:4,8:2⟩",
            "(_3:_4,_8:_2)",
            "make_tile(Layout<_3,_4>{}, Layout<_8,_2>{})",
        ],
    );
    all_mean(
        "[[2,3],_]",
        &["<<2,3>,_>", "Tile<Tile<_2,_3>,Underscore>{}"],
    );
}

#[test]
fn swizzles() {
    all_mean(
        "Sw<3,3,3> o 0 o (8,64):(64,1)",
        &[
            "Sw<3,3,3> o _0 o (_8,_64):(_64,_1)",
            "S<3,3,3> o (8,64):(64,1)",
            "Sw<3,3,3>o0o(8,64):(64,1)",
            "cute::Swizzle<3, 3, 3>{} ∘ ((8,64):(64,1))",
            "Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)",
            "Sw<3,4,3> o smem_ptr[16b](unset) o (8,64):(64,1)",
            "Sw<3,4,3>_smem_ptr[16b](0x7f2c00000400) o (8,64):(64,1)",
            "Sw<3,2,3> o smem_ptr[4b] o (8,64):(64,1)",
            "composition(Swizzle<3,3,3>{}, Layout<Shape<_8,_64>, Stride<_64,_1>>{})",
            "ComposedLayout<Swizzle<3,4,3>, smem_ptr_flag_bits<16>, Layout<Shape<_8,_64>, Stride<_64,_1>>>",
            "cute.make_composed_layout(cute.make_swizzle(3,3,3), 0, cute.make_layout((8,64), stride=(64,1)))",
            "GMMA::Layout_K_SW128_Atom<half_t>{}",
        ],
    );
    all_mean("Sw<1,0,-2> o 24 o 8:1", &["Sw<1,0,-2> o 24 o 8"]);
    all_mean("8:2", &["smem_ptr[32b](0x7f00) o _8:_2"]);
}

#[test]
fn calls() {
    all_mean(
        "(3,(2,2)):(16,(80,4))",
        &[
            "(10,2):(16,4) ∘ (3,4):(1,5)",
            "((10,2):(16,4)) o ((3,4):(1,5))",
            "cute::composition((10,2):(16,4), (3,4):(1,5),)",
        ],
    );
    all_mean("2:8", &["32:2 o 8:2 o 2:2", "32:2 o (8:2 o 2:2)"]);
    all_mean(
        "8:1",
        &["upcast(16:1, 2)", "upcast<2>(16:1)", "upcast::<2>(16:1)"],
    );
    all_mean(
        "(5,2)",
        &[
            "select<2,0>((2,3,5))",
            "select((2,3,5), 2, 0)",
            "cute.select((2,3,5), mode=[2,0])",
            "dice(Step<_1,X,_1>{}, (5,3,2))",
            "cute.dice((5,3,2), (1,None,1))",
            "cute.slice_((5,3,2), (None,0,None))",
            "cute.append(5, 2, up_to_rank=2)",
            "take<0,2>(get<0>(zip((5,7), (2,9), (3,4))))",
        ],
    );
    all_mean(
        "6",
        &[
            "size<0>(((2,3),5))",
            "size<1,0>((2,(6,5)))",
            "cute.size((6,5), mode=[0])",
        ],
    );
}
