//! What the lanes of a launch share, and every access to memory that they make.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};
use std::thread_local;
use std::vec::Vec;

use super::meeting::{Meetings, lock};
use super::memory::{Access, History, SharedMemory, Stamp, copy_bytes};
use super::tensor_memory::TensorMemory;

pub struct Block {
    pub shared: SharedMemory,
    pub history: Mutex<History>,
    pub tensor_memory: Mutex<TensorMemory>,
}

/// A `cp.async` that has not been waited for: where in shared memory it goes, and its bytes.
type Request = (usize, Vec<u8>);

/// What only one lane changes.
pub struct Progress {
    pub stamp: Stamp,
    /// The bytes of shared memory that it has asked for.
    pub shared_bytes: usize,
    /// Its committed groups of `cp.async`, oldest first, and the requests since.
    pub groups: Vec<Vec<Request>>,
    pub requests: Vec<Request>,
}

pub struct Cluster {
    pub threads: u32,
    pub blocks: Vec<Block>,
    pub lanes: Vec<Mutex<Progress>>,
    pub meetings: Meetings,
}

impl Cluster {
    pub fn new(blocks: u32, threads: u32) -> Self {
        let block = |_| Block {
            shared: SharedMemory::new(),
            history: Mutex::default(),
            tensor_memory: Mutex::new(TensorMemory::new()),
        };
        let lane = |id| {
            Mutex::new(Progress {
                stamp: Stamp {
                    thread: id,
                    barriers: 1,
                    collectives: 0,
                },
                shared_bytes: 0,
                groups: Vec::new(),
                requests: Vec::new(),
            })
        };
        Self {
            threads,
            blocks: (0..blocks).map(block).collect(),
            lanes: (0..blocks * threads).map(lane).collect(),
            meetings: Meetings::new(blocks, threads),
        }
    }

    /// Records an access of the lane `id` to the shared memory of `block`, and panics if it is wrong.
    #[track_caller]
    pub fn record(&self, id: u32, access: Access, block: &Block, address: usize, bytes: usize) {
        let stamp = lock(&self.lanes[id as usize]).stamp;
        let recorded = lock(&block.history).record(access, stamp, address, bytes);
        if let Err(fault) = recorded {
            panic!("{fault}");
        }
    }

    /// The bytes at an address in the shared memory of `block`, as the lane `id` reads them.
    #[track_caller]
    pub fn read_shared(&self, id: u32, block: &Block, address: usize, bytes: &mut [u8]) {
        self.record(id, Access::Read, block, address, bytes.len());
        // SAFETY: `record` refuses bytes outside shared memory, which is only accessed this way.
        unsafe {
            copy_bytes(
                block.shared.pointer(address),
                bytes.as_mut_ptr(),
                bytes.len(),
            )
        };
    }

    pub fn block_of(&self, id: u32) -> &Block {
        &self.blocks[(id / self.threads) as usize]
    }
}

thread_local! {
    /// A `SharedView` is a bare pointer, so this is how its accesses find their lane.
    static LANE: RefCell<Option<(Arc<Cluster>, u32)>> = const { RefCell::new(None) };
}

/// Makes this thread the lane `id` for the rest of its life.
pub fn enter(cluster: &Arc<Cluster>, id: u32) {
    LANE.set(Some((Arc::clone(cluster), id)));
}

fn record(access: Access, pointer: *const u8, bytes: usize) {
    LANE.with_borrow(|lane| {
        let Some((cluster, id)) = lane else { return };
        let block = cluster.block_of(*id);
        if let Some(address) = block.shared.address(pointer) {
            cluster.record(*id, access, block, address, bytes);
        }
    });
}

/// Reads memory that other lanes may use.
///
/// # Safety
/// As for [`copy_bytes`].
pub unsafe fn load(from: *const u8, to: *mut u8, bytes: usize) {
    record(Access::Read, from, bytes);
    // SAFETY: the caller's promise.
    unsafe { copy_bytes(from, to, bytes) };
}

/// Writes memory that other lanes may use.
///
/// # Safety
/// As for [`copy_bytes`].
pub unsafe fn store(from: *const u8, to: *mut u8, bytes: usize) {
    record(Access::Write, to, bytes);
    // SAFETY: the caller's promise.
    unsafe { copy_bytes(from, to, bytes) };
}
