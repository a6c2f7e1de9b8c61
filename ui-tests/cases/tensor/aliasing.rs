use cute_types::prelude::*;

type Tile = layout!((4,8));

fn main() {
    let mut tile = Fragment::<f32, Tile>::default();
    let mut row = tile.view_mut().slice((0, Free)).unwrap();
    let mut column = tile.view_mut().slice((Free, 0)).unwrap();
    //~ cannot borrow `tile` as mutable more than once
    //~ fix: let mut column = tile.view_mut().slice((Free, 0)).unwrap(); => let mut column = row.view_mut();
    column.fill(1.0);
    row.fill(2.0);
}
