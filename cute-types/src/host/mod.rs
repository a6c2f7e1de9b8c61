//! Runs a kernel on the CPU, so that `cargo test` can check its tiling. It needs the feature `host`.
//!
//! Each thread of a block is a thread of the process, and a [`Lane`] is its
//! [`Executor`](crate::Executor). An instruction that a warp issues together does here what its
//! atom's layouts say that it does on the card.
//!
//! ```
//! use cute_types::host;
//! use cute_types::prelude::*;
//!
//! let sums = host::launch(32, |lane| {
//!     [16, 8, 4, 2, 1].iter().fold(lane.index(), |sum, &lanes| sum + lane.shuffle_xor(sum, lanes))
//! });
//! assert_eq!(sums, [496; 32]);
//! ```

#![allow(unsafe_code, reason = "lanes reach each other's memory")]

mod cluster;
mod copy;
mod descriptor;
mod lane;
mod meeting;
mod memory;
mod mma;
mod number;
mod operand;
mod tensor_memory;
#[cfg(test)]
mod tests;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::vec::Vec;
use std::{format, thread};

use cluster::Cluster;
pub(crate) use cluster::{load, store};
pub use lane::Lane;
use meeting::Failure;

const WARP: u32 = 32;
const MAX_THREADS: u32 = 1024;
const MAX_BLOCKS: u32 = 16;

/// Runs `kernel` in each of a block's `threads`, and gives their results in order.
///
/// # Panics
/// If there are not 1 to 1024 threads; if a thread panics; if threads wait for one that will not come;
/// if two race on shared memory; and where the card would fault, as on a misaligned vector.
#[track_caller]
pub fn launch<R: Send>(threads: u32, kernel: impl Fn(Lane) -> R + Sync) -> Vec<R> {
    launch_cluster(1, threads, kernel)
}

/// As [`launch`], for a cluster of 1 to 16 `blocks`. The results are in order of blocks, then threads.
#[track_caller]
pub fn launch_cluster<R: Send>(
    blocks: u32,
    threads: u32,
    kernel: impl Fn(Lane) -> R + Sync,
) -> Vec<R> {
    assert!(
        (1..=MAX_THREADS).contains(&threads) && (1..=MAX_BLOCKS).contains(&blocks),
        "cannot launch {blocks} blocks of {threads} threads: a block has 1 to {MAX_THREADS} threads, \
         and a cluster 1 to {MAX_BLOCKS} blocks"
    );
    let cluster = Arc::new(Cluster::new(blocks, threads));
    let run = |id| {
        cluster::enter(&cluster, id);
        let mut result = None;
        let body = AssertUnwindSafe(|| result = Some(kernel(Lane::new(&cluster, id))));
        cluster.meetings.end(panic::catch_unwind(body));
        result
    };
    let results = thread::scope(|scope| {
        let spawn = |id| {
            let name = format!("thread {} of block {}", id % threads, id / threads);
            let spawned = thread::Builder::new()
                .name(name)
                .spawn_scoped(scope, move || run(id));
            // The lanes that have begun must not wait for this one.
            spawned
                .map_err(|error| {
                    cluster
                        .meetings
                        .fail(format!("cannot start a thread: {error}"))
                })
                .ok()
        };
        let lanes: Vec<_> = (0..blocks * threads).map_while(spawn).collect();
        lanes
            .into_iter()
            .filter_map(|lane| lane.join().ok()?)
            .collect()
    });
    match cluster.meetings.take_failure() {
        None => results,
        Some(Failure::Panicked(payload)) => panic::resume_unwind(payload),
        Some(Failure::Stuck(report)) => panic!("{report}"),
    }
}
