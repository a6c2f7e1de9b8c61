// Questions to start from, as the fields of a view.

/** @type {Record<string, Record<string, string>>} */
export const LAYOUTS = {
  Composition: { sheet: "A = (10,2):(16,4)\nB = (3,4):(1,5)\ncomposition(A, B)" },
  "Divide into tiles": {
    sheet: "Matrix = (8,12):(12,1)\nzipped_divide(Matrix, [4,3])",
    line: "1",
    colour: "tile",
    tile: "[4,3]",
  },
  Products: {
    sheet:
      "Block = (2,2):(1,2)\nGrid = (3,4):(4,1)\nraked_product(Block, Grid)\nblocked_product(Block, Grid)",
  },
  "Bank conflicts": {
    sheet:
      "Column = (32,4):(32,1)\nbank_conflicts(Column, f32)\nfind_swizzle((32,32):(32,1), f32, (32,4):(1,32))",
    line: "1",
    colour: "bank",
  },
  "Who owns what": {
    sheet: "Threads = (4,8):(8,1)\nTile = (8,16):(16,1)",
    colour: "thread",
    threads: "Threads",
  },
  "Tiled MMA": {
    sheet:
      "Mma = tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2,1))\nTile = (32,32):(32,1)\npartition_C(Mma, Tile, 5)",
    line: "2",
    colour: "thread",
    threads: "Mma",
  },
  "Tile to descriptor": {
    sheet:
      "Atom = Layout_K_SW128_Atom(f16)\nSmem = tile_to_shape(Atom, (128,64))\nStep = composition(Smem, [128,16])\numma_desc(Step, f16, K)",
    element: "f16",
  },
  "Tensor memory": {
    sheet:
      "Mma = SM100_MMA_F16BF16_SS<f16,f16,f32,64,8,K,K>\nmake_fragment_C(Mma, partition_shape_C(Mma, (128,16)))",
    colour: "tmem",
  },
  Coordinates: { sheet: "Identity = make_identity_layout((4,6))\nlogical_divide(Identity, [2,3])" },
  "What C++ gets wrong": {
    sheet: "# C++ CuTe gives a wrong layout for this.\ncomposition((3,4):(1,5), 6:2)",
  },
};

/** @type {Record<string, Record<string, string>>} */
export const DESCRIPTORS = {
  "A wrong stride": { number: "0x4000402000010000", element: "f16", tile: "Sw<3,3,3> o (128,16):(64,1)" },
  Hopper: { number: "0x4000004000010000", element: "bf16", major: "K" },
  "Tensor-memory address": { number: "0x002500c8", as: "tmem", element: "f32", tile: "(128,256):(65536,1)" },
  Instruction: { number: "0x08400490" },
};
