"""What the stubs tell a type checker. Only mypy reads this."""

from typing_extensions import assert_type

import cute_types as cute

tile = cute.tile_to_shape("Sw<3,3,3> o (8,64):(64,1)", (128, 64))
assert_type(cute.composition(tile, [128, 16]), cute.Layout)
assert_type(cute.flatten(tile), cute.Layout)
assert_type(cute.size(tile), int)
assert_type(cute.is_injective(tile), bool)
assert_type(cute.slice_and_offset((0, None), tile)[0], cute.Layout)
assert_type(cute.umma_desc(tile, "f16", "K"), cute.Descriptor)
assert_type(cute.tiled_mma("SM80_16x8x16_F32F16F16F32_TN"), cute.Opaque)
cute.composition(tile)  # type: ignore[call-arg]
cute.upcast(tile, 0.5)  # type: ignore[arg-type]
assert_type(cute.tmem_alloc_columns(128, 16), int)
assert_type(cute.umma_instr_desc("f16", "f16", "f32", 128, 256, "K", "K"), cute.Descriptor)
