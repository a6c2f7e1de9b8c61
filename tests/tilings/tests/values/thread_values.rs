//! Tiled copies that are given their thread-value layout.

use cute_types_core::Error;
use cute_types_core::tiling::{DynTiledCopy, Side};

use crate::spelled::{copy_atom, element, layout, offsets, refusal};

fn copy(atom: &str, thread_values: &str, tiler: &str) -> Result<DynTiledCopy, Error> {
    let tiler = tiler.parse().unwrap();
    DynTiledCopy::from_thread_values(
        &copy_atom(atom),
        element("f16"),
        &layout(thread_values),
        &tiler,
    )
}

#[test]
fn each_thread_gets_what_the_layout_gives_it() {
    // No pair of thread and value layouts has a thread's two vectors 32 columns apart.
    let thread_values = "((4,8),(8,2)):((64,1),(8,256))";
    let copy = copy("UniversalCopy<u128>", thread_values, "(8,64)").unwrap();
    let tile = layout("(8,64):(64,1)");
    copy.check(&tile, &tile).unwrap();
    for thread in 0..32 {
        let expected: Vec<_> = (0..16)
            .map(|value| layout(thread_values).get(thread + 32 * value).unwrap())
            .map(|index| tile.get(index).unwrap())
            .collect();
        assert_eq!(
            offsets(copy.partition(Side::Source, &tile, thread as u32).unwrap()),
            expected
        );
    }
}

#[test]
fn a_layout_that_does_not_cover_its_tile_once_is_refused() {
    for (thread_values, tiler, cause) in [
        ("(8,8):(8,1)", "(8,4)", "reaches index 63"),
        ("(8,8):(8,1)", "(8,16)", "covers 64 of the 128"),
        ("(8,8):(4,1)", "(8,8)", "to both"),
        ("64:1", "(8,8)", "two static modes"),
        ("(8,8):(8,1)", "((2,4),8)", "flat tuple"),
        ("(16,4):(4,1)", "(8,8)", "the thread-value layout gives 4"),
    ] {
        refusal(copy("UniversalCopy<u128>", thread_values, tiler), &[cause]);
    }
}
