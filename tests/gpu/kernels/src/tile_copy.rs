//! TMA copies of whole tiles. The map must come from the same `TmaTile`, and `buffer` must be the
//! address of that tile's buffer in shared memory.
#![allow(clippy::missing_safety_doc, unsafe_op_in_unsafe_fn)]

use cute_types::hardware::TmaTile;

use crate::TensorMap;
use crate::ptx::barrier::Barrier;

impl TensorMap {
    /// Loads the tile at `origin` into a stage, and counts its bytes on `done`.
    #[inline(always)]
    pub unsafe fn load_tile(
        self,
        tile: &TmaTile,
        origin: [i32; 2],
        buffer: u32,
        stage: u32,
        done: Barrier,
    ) {
        for i in 0..tile.boxes() {
            self.load(
                tile.box_coordinates(i, origin),
                buffer + tile.box_offset(i, stage),
                done,
            );
        }
    }

    /// As [`load_tile`](Self::load_tile), into each of a cluster's `BLOCKS`.
    #[inline(always)]
    pub unsafe fn multicast_tile<const BLOCKS: u32>(
        self,
        tile: &TmaTile,
        origin: [i32; 2],
        buffer: u32,
        stage: u32,
        done: Barrier,
    ) {
        for i in 0..tile.boxes() {
            let to = buffer + tile.box_offset(i, stage);
            self.multicast(tile.box_coordinates(i, origin), to, done, (1 << BLOCKS) - 1);
        }
    }

    /// Stores a stage as the tile at `origin`, if `when` holds.
    #[inline(always)]
    pub unsafe fn store_tile(
        self,
        tile: &TmaTile,
        origin: [i32; 2],
        buffer: u32,
        stage: u32,
        when: bool,
    ) {
        for i in 0..tile.boxes() {
            self.store(
                tile.box_coordinates(i, origin),
                buffer + tile.box_offset(i, stage),
                when,
            );
        }
    }
}
