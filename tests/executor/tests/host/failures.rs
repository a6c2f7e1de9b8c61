//! A kernel that would hang, race or fault on the card fails its launch.

use std::panic::{self, AssertUnwindSafe};

use cute_types::host::{self, Lane};
use cute_types::prelude::*;

#[track_caller]
pub fn assert_fails(threads: u32, kernel: impl Fn(Lane) + Sync, words: &[&str]) {
    let payload =
        panic::catch_unwind(AssertUnwindSafe(|| host::launch(threads, kernel))).unwrap_err();
    let message = payload.downcast_ref::<String>().unwrap();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

type Words = layout!(64:1);
type Load = tiled_copy!(SM75_U32x1_LDSM_N, u32, 32:1, 1:1);
type Fetch = tiled_copy!(SM80_CP_ASYNC_CACHEALWAYS<u64>, u32, 1:1, 2:1);

#[test]
fn a_panic_in_one_lane_is_the_launchs() {
    let kernel = |lane: Lane| {
        assert!(lane.index() != 37, "lane {} gives up", lane.index());
        lane.sync();
    };
    assert_fails(64, kernel, &["lane 37 gives up"]);
}

#[test]
fn a_tiling_needs_all_its_threads() {
    let kernel = |lane: Lane| _ = lane.thread::<Load>();
    assert_fails(16, kernel, &["has 32 threads and the block only 16"]);
}

#[test]
fn a_lane_that_misses_a_collective_is_named() {
    let returns = |lane: Lane| {
        if lane.index() != 5 {
            lane.shuffle_xor(0u32, 1);
        }
    };
    assert_fails(
        64,
        returns,
        &[
            "at shuffle_xor",
            "failures.rs",
            "threads 0-4, 6-31,",
            "returned: thread 5",
        ],
    );
    let diverges = |lane: Lane| match lane.index() {
        0..16 => lane.sync(),
        _ => _ = lane.shuffle_xor(0u32, 1),
    };
    assert_fails(
        32,
        diverges,
        &[
            "at sync",
            "threads 0-15, waiting for threads 16-31",
            "at shuffle_xor",
        ],
    );
    assert_fails(
        8,
        |lane| _ = lane.shuffle_xor(0u32, 1),
        &["needs thread 8, and the block has 8"],
    );
}

#[test]
fn a_missing_barrier_is_a_race() {
    let kernel = |lane: Lane, barriers: [bool; 2]| {
        let mut words = lane.shared::<u32, Words>();
        for round in 0..2 {
            words.set(lane.index(), round);
            barriers[0].then(|| lane.sync());
            words.get(63 - lane.index());
            barriers[1].then(|| lane.sync());
        }
    };
    host::launch(64, |lane| kernel(lane, [true, true]));
    for barriers in [[false, true], [true, false]] {
        assert_fails(
            64,
            |lane| kernel(lane, barriers),
            &["with no `sync` between"],
        );
    }
}

#[test]
fn cp_async_must_be_waited_for() {
    let kernel = |lane: Lane| {
        let mut words = lane.shared::<u32, layout!(2:1)>();
        lane.copy(
            lane.thread::<Fetch>(),
            &Fragment::<u32, layout!(2:1)>::default(),
            &mut words,
        );
        lane.commit_copies();
        lane.wait_for_copies::<1>();
        words.get(0);
    };
    assert_fails(
        1,
        kernel,
        &["before thread 0 has waited for its `cp.async`"],
    );
}

#[test]
fn vectors_must_be_aligned_and_in_the_right_memory() {
    let data = Fragment::<u32, layout!(8:1)>::default();
    let misaligned = |lane: Lane| {
        let from = View::new(&data.as_slice()[1..], constant!(2:1)).unwrap();
        lane.copy(
            lane.thread::<Fetch>(),
            &from,
            &mut lane.shared::<u32, layout!(2:1)>(),
        );
    };
    assert_fails(1, misaligned, &["vectors of 8 bytes", "4 bytes off"]);
    let global = |lane: Lane| {
        let from = View::new(data.as_slice(), constant!(4:1)).unwrap();
        lane.copy(
            lane.thread::<Load>(),
            &from,
            &mut Fragment::<u32, layout!(1:1)>::default(),
        );
    };
    assert_fails(
        32,
        global,
        &["the source of SM75_U32x1_LDSM_N must be in shared memory"],
    );
}

#[test]
fn limits_are_refused() {
    assert_fails(0, |_| (), &["1 to 1024 threads"]);
    assert_fails(1025, |_| (), &["1 to 1024 threads"]);
    assert_fails(
        1,
        |lane| _ = lane.shared::<u32, layout!(65537:1)>(),
        &["needs 262148 bytes"],
    );
}
