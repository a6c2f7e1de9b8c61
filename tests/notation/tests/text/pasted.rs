//! Text as C++ CuTe, its compilers and the Python DSL print it.

use cute_types_core::notation::{Dialect, Kind, Tree};

use crate::accepted::all_mean;
use crate::refused::refuses;

#[test]
fn a_tensor_means_its_layout() {
    all_mean(
        "(8,4):(4,1)",
        &[
            "gmem_ptr[16b]((nil)) o (8,_4):(4,_1)",
            "gmem_ptr[24b](000001D3A4F01230) o (8,_4):(4,_1)",
            "rmem_subptr[6b](0x7ffc0a.2) o (_8,_4):(_4,_1)",
            "tmem_[16b](0x0020.0100) o (_8,_4):(_4,_1)",
            "gmem_sparse<2>_ptr[16b](0x7f00) o (8,4):(4,_1)",
            "counting_iter(_7) o (_8,_4):(_4,_1)",
            "SM90::GMMA::DescriptorIterator o (_8,_4):(_4,_1)",
            "ptr[32b](0x7ffd10) o (_8,_4):(_4,_1):\r\n  1.00e+00  2.00e+00\r\n  nan  -inf\r\n",
            "  tAgA : gmem_ptr[32b](0x7f00) o (_8,_4):(4,_1)",
            "tensor<ptr<i32, gmem> o (8,4):(4,1)>",
            "tensor<Value(%7 = \"cute.get_iter\"(%6) : (!a<f16>) -> !b) o (8,4):(4,1)>",
            "Tensor<0x00007f5f81200400@generic o (8, 4):(4, 1)>",
            "raw_ptr(0x0000557d078abce0: f32, generic, align<4>) o (8,4):(4,1) = \n  ( 1.000000, [...] )",
            "tensor(raw_ptr(0x00007f00: f32, generic, align<4>) o (8,4):(4,1), data=\n [[ 1.5, -2.0, ],\n [ 3.0, ...]])",
            "!cute.memref<f32, gmem, align<16>, \"(8,4):(4,1)\">",
            "const cute::Tensor<cute::ViewEngine<cute::gmem_ptr<const float*> >, cute::Layout<cute::tuple<cute::C<8>, cute::C<4> >, cute::tuple<cute::C<4>, cute::C<1> > > >&",
            "Tensor<ArrayEngine<Pixel, 32>, Layout<Shape<_8,_4>, Stride<_4,_1>>>",
        ],
    );
    all_mean(
        "(8,4):(1@0,1@1)",
        &[
            "ArithTuple(_0,128) o (_8,_4):(_1@0,_1@1)",
            "tensor<(?{div=128},?) o (8,4):(1@0,1@1)>",
            "!cute.coord_tensor<\"(0,0)\", \"(8,4):(1@0,1@1)\">",
        ],
    );
}

#[test]
fn a_swizzle_acts_on_bytes_only_as_part_of_a_pointer() {
    all_mean(
        "Sw<3,3,3> o 0 o (8,64):(64,1)",
        &[
            "Sw<3,4,3>_ptr[16b](0x400) o (_8,_64):(_64,_1)",
            "Sw<3,4,3> o smem_sparse<2>_ptr[32b](unset) o (_8,_64):(_64,_1)",
            "Sw<3,4,3>_smem_sparse<2>_ptr[32b](0x800) o (_8,_64):(_64,_1)",
            "ptr<bf16, smem, S<3,4,3>, align<1024>> o (8,64):(64,1)",
            "raw_ptr(0x0000000000000400: f16, smem, align<1024>, S<3,4,3>) o (8,64):(64,1)",
            "tensor<ptr<f4E2M1FN, smem, S<3,2,3>> o (8,64):(64,1)>",
            "tensor<ptr<f6E3M2FN, smem, S<3,3,3>> o (8,64):(64,1)>",
            "!cute.memref<ui16, smem, align<1024>, S<3,4,3>, \"(8,64):(64,1)\">",
            "cute::Tensor<cute::ViewEngine<cute::swizzle_ptr<cute::Swizzle<3, 4, 3>, cute::smem_ptr<cutlass::half_t *>>>, cute::Layout<cute::tuple<cute::_8, cute::_64>, cute::tuple<cute::_64, cute::_1>>>",
            "const struct cute::ComposedLayout<struct cute::Swizzle<3,4,3>,struct cute::smem_ptr_flag_bits<16>,struct cute::Layout<struct cute::tuple<struct cute::C<8>,struct cute::C<64> >,struct cute::tuple<struct cute::C<64>,struct cute::C<1> > > > &",
            "tensor<ptr<f32, smem> o S<3,3,3> o 0 o (8,64):(64,1)>",
            "!cute.composed_layout<\"S<3,3,3> o 0 o (8,64):(64,1)\">",
            "Tensor<ViewEngine<smem_ptr<float*>>, ComposedLayout<Swizzle<3,3,3>, C<0>, Layout<Shape<_8,_64>, Stride<_64,_1>>>>",
            "SW_3_3_3 o 0 o (8, 64):(64, 1)",
        ],
    );
    refuses("«ptr<Pixel, smem, S<3,4,3>>» o 8:1", "width is known");
    refuses(
        "«raw_ptr(0x480: f16, smem, S<3,4,3>)» o 8:1",
        "128 bytes into",
    );
    refuses(
        "Sw<3,4,3>«_smem_subptr[4b](0x400.1)» o 8:1",
        "into the swizzle's pattern",
    );
    refuses("Sw<3,4,3> o ptr<f16, «S<3,4,3>»> o 8:1", "must come first");
}

#[test]
fn types_as_compilers_print_them() {
    all_mean(
        "(4,-2)",
        &[
            "cute::tuple<cute::C<(int)4>, cute::C<(long int)-2>>",
            "cute::tuple<cute::constant<int, 4>, std::integral_constant<int, -2>>",
            "cute::tuple<cute::C<4ul> const&, const cute::_m2&> &&",
            "!cute.stride<\"(4,-2)\">",
        ],
    );
    all_mean("[4:1,_]", &["!cute.tile<\"[4:1;_]\">"]);
}

#[test]
fn prompts_labels_and_tables() {
    all_mean(
        "(2,2):(2,1)",
        &[
            "\u{feff}>>> cute.make_layout((2, 2),\r\n... stride=(2, 1))\r\n",
            ">?? (2,2):(2,1)",
            "In [12]: cute.row_major((2,2))",
            "Out[3]: Layout((2, 2),(2, 1))",
            "$1 = (2,2):(2,1)",
            "LayoutA_TV:\u{a0}(_2,_2):(_2,_1)",
            "smem layout: (2,2):(2,1)",
            "(_2,_2):(_2,_1)\n      0   1\n    +---+---+\n 0  | 0 | 1 |\n    +---+---+\n",
        ],
    );
    refuses("«M»:(2,1)", "unknown name `M`");
    refuses("ptr[32b](0x10) o 4:1«:»2", "expected the end");
    refuses("4:1\n«8»", "expected the end");
}

#[test]
fn a_tiling_has_its_name_in_cpp_too() {
    let part = |call: &str| {
        let text = format!(
            "partition_C({call}(SM80_16x8x16_F32F16F16F32_TN{{}}, Layout<Shape<_2,_2,_1>>{{}}), (32,32))"
        );
        cute_types_core::notation::evaluate(&text)
            .unwrap()
            .to_string()
    };
    assert_eq!(part("make_tiled_mma"), part("tiled_mma"));
}

#[test]
fn run_time_leaves() {
    for leaf in [
        "?{div=8}",
        "?{i64}",
        "?{i64 div=8}",
        "int",
        "long unsigned int",
    ] {
        refuses(&format!("(«{leaf}»,4):(4,1)"), "help: write the number");
        let text = format!("Shape<{leaf},_4>");
        let tree = Tree::parse(&text, Dialect::Rust).unwrap();
        assert_eq!(tree.root().child(0).kind(), Kind::RunTime, "{leaf}");
    }
    refuses("tuple<_4, «std::int64_t»>", "help: write the number");
    refuses("?«{M}»", "a width or a divisor");
}

#[test]
fn methods() {
    all_mean(
        "(2,4):(8,1)",
        &[
            "((4,8):(8,1)).compose(2, 4)",
            "((4,8):(8,1)).compose(make_tile(2, 4))",
            "row_major((4,8)).layout().compose((2,4):(1,4))",
            "((2,(2,2)):(8,(1,2))).with_shape(2, 4)",
            "((2,(2,2)):(8,(1,2))).with_shape(make_shape(2, 4))",
            "((2,3,4):(8,100,1))(_,2,_)",
            "((2,3,4):(8,100,1))(make_coord(_,2,_))",
        ],
    );
    all_mean(
        "(4,8)",
        &[
            "row_major((4,8)).shape()",
            "(Sw<1,0,1> o (4,8):(1,4)).shape()",
        ],
    );
    all_mean(
        "72",
        &["(Sw<3,3,3> o (8,64):(64,1))(1,0)", "row_major((8,72))(1)"],
    );
    all_mean(
        "Sw<3,3,3> o 64 o (64):(1)",
        &["(Sw<3,3,3> o (8,64):(64,1))(1,_)"],
    );
    refuses("(4,8):(8,1).«compose»(2:1)", "in parentheses");
    refuses("(4,8)«(»8,1)", "expected the end");
}
