//! A block's shared memory, with the record of accesses that shows a race.

use std::boxed::Box;
use std::string::String;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::vec::Vec;
use std::{format, vec};

use super::WARP;

/// What a descriptor's start address can reach.
const BYTES: usize = 1 << 18;
/// The period of the widest swizzle.
const ALIGNMENT: usize = 1024;

/// Copies between memory that lanes may be using at once. Each byte is atomic, so a race gives wrong
/// numbers and no undefined behaviour.
///
/// # Safety
/// `from` can be read and `to` written for `bytes`, and nothing else accesses them but through this.
pub unsafe fn copy_bytes(from: *const u8, to: *mut u8, bytes: usize) {
    for index in 0..bytes {
        // SAFETY: the caller's promise. A relaxed load of a byte is allowed on read-only memory.
        unsafe {
            let byte = AtomicU8::from_ptr(from.add(index).cast_mut()).load(Relaxed);
            AtomicU8::from_ptr(to.add(index)).store(byte, Relaxed);
        }
    }
}

/// Who made an access, and when.
#[derive(Clone, Copy, Default)]
pub struct Stamp {
    /// Counts on through the blocks of a cluster.
    pub thread: u32,
    /// Counts the block's barriers from 1, so that the default is before everything.
    pub barriers: u32,
    /// Counts the instructions that the thread has issued together with others.
    pub collectives: u32,
}

impl Stamp {
    /// A barrier orders the threads of a block, and a collective instruction those of a warp.
    fn races(self, other: Self) -> bool {
        self.barriers == other.barriers
            && self.thread != other.thread
            && (self.thread / WARP != other.thread / WARP || self.collectives == other.collectives)
    }
}

#[derive(Clone, Copy, Default)]
struct Accesses {
    write: Stamp,
    /// The last read, and one that it does not follow.
    reads: [Stamp; 2],
    /// Whether a `cp.async` to it has not been waited for.
    awaited: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
    /// A `cp.async` is issued.
    Request,
    /// Its thread has waited for it.
    Arrival,
}

/// The accesses to each byte of shared memory that has been handed out.
#[derive(Default)]
pub struct History(Vec<Accesses>);

impl History {
    pub fn extend_to(&mut self, bytes: usize) {
        self.0.resize(bytes.max(self.0.len()), Accesses::default());
    }

    /// Records an access, or says what is wrong with it.
    pub fn record(
        &mut self,
        access: Access,
        by: Stamp,
        address: usize,
        bytes: usize,
    ) -> Result<(), String> {
        let (thread, end) = (by.thread, self.0.len());
        let verb = if access == Access::Read {
            "reads"
        } else {
            "writes"
        };
        let fault = |cause: &str| {
            Err(format!(
                "thread {thread} {verb} shared memory at byte {address}{cause}"
            ))
        };
        let race = |other: Stamp, did| {
            fault(&format!(
                ", which thread {} {did}, with no `sync` between",
                other.thread
            ))
        };
        let Some(range) = self.0.get_mut(address..address + bytes) else {
            return fault(&format!(", and the block has {end} bytes"));
        };
        for past in range {
            if past.awaited && access != Access::Arrival {
                return fault(&format!(
                    " before thread {} has waited for its `cp.async` to there",
                    past.write.thread
                ));
            }
            if past.write.races(by) {
                return race(past.write, "writes");
            }
            if access == Access::Read {
                let [last, other] = past.reads;
                let keeps_other = other.races(by) && last.thread / WARP == thread / WARP;
                if last.races(by) && !keeps_other {
                    past.reads[1] = last;
                }
                past.reads[0] = by;
            } else if let Some(&read) = past.reads.iter().find(|read| read.races(by)) {
                return race(read, "reads");
            } else {
                (past.write, past.awaited) = (by, access == Access::Request);
            }
        }
        Ok(())
    }
}

/// The bytes of a block's shared memory. They begin as 0xff, which is a NaN in most formats.
pub struct SharedMemory(Box<[AtomicU8]>);

impl SharedMemory {
    pub fn new() -> Self {
        let bytes = Box::into_raw(vec![u8::MAX; BYTES + ALIGNMENT].into_boxed_slice());
        // SAFETY: an `AtomicU8` has the size, the alignment and the values of a `u8`.
        Self(unsafe { Box::from_raw(bytes as *mut [AtomicU8]) })
    }

    /// Where a buffer of `bytes` lies if `used` are taken.
    #[track_caller]
    pub fn place(used: usize, bytes: usize) -> usize {
        let address = used.next_multiple_of(ALIGNMENT.min(bytes.next_power_of_two()).max(16));
        let end = address + bytes;
        assert!(
            end <= BYTES,
            "the block needs {end} bytes of shared memory, and has {BYTES}"
        );
        address
    }

    pub fn pointer(&self, address: usize) -> *mut u8 {
        let start = self.0.as_ptr().cast::<u8>().cast_mut();
        start.wrapping_add(start.addr().wrapping_neg() % ALIGNMENT + address)
    }

    /// The address in shared memory, unless it points elsewhere.
    pub fn address(&self, pointer: *const u8) -> Option<usize> {
        let address = pointer.addr().wrapping_sub(self.pointer(0).addr());
        (address < BYTES).then_some(address)
    }
}
