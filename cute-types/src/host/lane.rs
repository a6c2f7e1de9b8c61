//! The executor of one thread on the host.

use core::marker::PhantomData;
use std::string::ToString;
use std::vec::Vec;
use std::{format, mem, vec};

use cute_types_core::internal::least_offset;
use cute_types_core::tiling::{Access as Reach, DynCopyAtom, Side};

use super::cluster::{Block, Cluster, load, store};
use super::meeting::{Call, Reply, lock};
use super::memory::{Access, SharedMemory, copy_bytes};
use super::operand::{Given, Pointer, deliver};
use super::{WARP, copy, mma, tensor_memory};
use crate::executor::{
    Count, Grid, Input, IssuesCopy, IssuesMma, Output, Place, from_bits, instruction_descriptor,
    mentions, moves, to_bits,
};
use crate::tensor::SharedView;
use crate::tiling::{CopyAtom, MmaAtom, Thread, Tiling};
use crate::{DynLayout, Executor, IsLayout, Scalar, Static, accept};

/// One thread of a [`launch`](super::launch). It has the instruction of every atom.
#[derive(Clone, Copy)]
pub struct Lane<'a> {
    cluster: &'a Cluster,
    /// Counts on through the blocks.
    id: u32,
    /// It waits in the thread that it was given to.
    thread: PhantomData<*const ()>,
}

impl<'a> Lane<'a> {
    pub(super) fn new(cluster: &'a Cluster, id: u32) -> Self {
        Self {
            cluster,
            id,
            thread: PhantomData,
        }
    }

    /// The index of its block in the cluster.
    pub fn rank(self) -> u32 {
        self.id / self.cluster.threads
    }

    /// The next tile of the block's shared memory, aligned for any swizzle. Threads that make the same
    /// calls in the same order get the same tiles. Every byte begins as `0xff`, so a float as NaN.
    ///
    /// # Panics
    /// If the tiles take more than the 256 KiB that a descriptor reaches.
    #[track_caller]
    pub fn shared<T: Scalar, L: IsLayout + Static>(self) -> SharedView<'a, T, L> {
        const {
            assert!(
                least_offset(&L::VALUE) >= 0,
                "a buffer has no offsets below 0"
            )
        };
        let bytes = L::COSIZE.saturating_mul(size_of::<T>());
        let address = {
            let mut progress = lock(&self.cluster.lanes[self.id as usize]);
            let address = SharedMemory::place(progress.shared_bytes, bytes);
            progress.shared_bytes = address + bytes;
            address
        };
        lock(&self.block().history).extend_to(address + bytes);
        // SAFETY: the tile lies in shared memory, which the launch owns and only accesses atomically.
        unsafe {
            SharedView::from_pointer(self.block().shared.pointer(address).cast(), L::default())
        }
    }

    /// Waits for every thread of the cluster.
    #[track_caller]
    pub fn sync_cluster(self) {
        self.barrier(
            "sync_cluster",
            (0..self.cluster.lanes.len() as u32).collect(),
        );
    }

    pub(super) fn block(self) -> &'a Block {
        self.cluster.block_of(self.id)
    }

    /// The blocks for which this thread issues a `tcgen05` instruction: its own, or its pair.
    pub(super) fn group(self, name: &str, blocks: i64) -> &'a [Block] {
        let (rank, count) = (self.rank() as usize, blocks as usize);
        match self.cluster.blocks.get(rank..rank + count) {
            Some(group) if rank % count == 0 => group,
            _ => panic!(
                "the first block of a pair issues {name}, and this is block {rank} of {}",
                self.cluster.blocks.len()
            ),
        }
    }

    pub(super) fn read_shared(self, block: &Block, address: usize, bytes: &mut [u8]) {
        self.cluster.read_shared(self.id, block, address, bytes);
    }

    #[track_caller]
    fn barrier(self, what: &str, members: Vec<u32>) {
        let call = Call {
            what: what.to_string(),
            members,
        };
        self.cluster
            .meetings
            .meet(self.id, call, Vec::new(), |lanes| {
                vec![Reply::new(); lanes.len()]
            });
        let mut progress = lock(&self.cluster.lanes[self.id as usize]);
        progress.stamp.barriers += 1;
        progress.stamp.collectives = 0;
    }

    /// Meets the lanes that issue an instruction with this one. `ids` are their indices from the first.
    #[track_caller]
    fn collective(
        self,
        what: &str,
        ids: &DynLayout,
        given: Vec<Given>,
        decide: impl FnOnce(Vec<Vec<Given>>) -> Vec<Reply>,
    ) -> Reply {
        let (index, mut first) = (i64::from(self.index()), i64::from(self.index()));
        for leaf in 0..ids.shape().leaf_count() {
            let stride = ids.stride().leaf(leaf);
            first -= index.checked_div(stride).unwrap_or(0) % ids.shape().leaf(leaf) * stride;
        }
        let indices =
            (0..ids.size()).filter_map(|position| Some((first + ids.get(position)?) as u32));
        let threads = self.cluster.threads;
        let members = indices.map(|index| {
            assert!(
                index < threads,
                "{what} needs thread {index}, and the block has {threads}"
            );
            self.rank() * threads + index
        });
        let call = Call {
            what: what.to_string(),
            members: members.collect(),
        };
        // What the instruction does comes after what its lanes did before, and before what they do next.
        let step = || {
            lock(&self.cluster.lanes[self.id as usize])
                .stamp
                .collectives += 1
        };
        step();
        let reply = self.cluster.meetings.meet(self.id, call, given, decide);
        step();
        reply
    }

    /// The pointers to the vectors of a side that `atom` addresses, once it is sure that the card would
    /// take them.
    #[track_caller]
    fn vectors<I: Input>(
        self,
        atom: &DynCopyAtom,
        side: Side,
        operand: I,
        count: usize,
    ) -> Vec<Pointer> {
        let pointers: Vec<_> = (0..count)
            .map(|i| operand.nth(i).pointer().cast_mut())
            .collect();
        let bits = I::ELEMENT.storage_bits() as usize;
        let (bytes, name, thread) = (I::VALUES * bits / 8, atom.name.as_str(), self.index());
        let needs_shared = match atom.access {
            _ if mentions(name, "CP_ASYNC") => Some(side == Side::Destination),
            _ if mentions(name, "_LDSM") || mentions(name, "_STSM") => Some(true),
            _ => None,
        };
        for (instruction, &pointer) in pointers.iter().enumerate() {
            let side = side.name();
            let last = operand.nth(instruction).pointer_to(I::VALUES - 1);
            assert!(
                !pointer.is_null()
                    && last.addr().wrapping_sub(pointer.addr()) == (I::VALUES - 1) * bits / 8,
                "{name} needs {bytes} adjacent bytes, and thread {thread}'s values of the {side} are not"
            );
            let excess = pointer.addr() % bytes.next_power_of_two().min(16);
            assert!(
                excess == 0,
                "{name} needs aligned vectors of {bytes} bytes, and thread {thread}'s in the {side} is \
                 {excess} bytes off"
            );
            let is_shared = self.block().shared.address(pointer).is_some();
            assert!(
                needs_shared.is_none_or(|needed| needed == is_shared),
                "the {side} of {name} must {}be in shared memory",
                if is_shared { "not " } else { "" }
            );
        }
        pointers.into_iter().map(Pointer).collect()
    }

    /// One thread's load and store, or its `cp.async`.
    ///
    /// # Safety
    /// Both lead to a vector of the atom.
    unsafe fn move_vector(self, atom: &DynCopyAtom, from: Pointer, to: Pointer) {
        let mut bytes = vec![0; atom.source.size() as usize / 8];
        // SAFETY: the caller's promise.
        unsafe { load(from.0, bytes.as_mut_ptr(), bytes.len()) };
        match self.block().shared.address(to.0) {
            Some(address) if mentions(atom.name.as_str(), "CP_ASYNC") => {
                self.cluster
                    .record(self.id, Access::Request, self.block(), address, bytes.len());
                let mut progress = lock(&self.cluster.lanes[self.id as usize]);
                progress.requests.push((address, bytes));
            }
            // SAFETY: the caller's promise.
            _ => unsafe { store(bytes.as_ptr(), to.0, bytes.len()) },
        }
    }

    /// # Safety
    /// As for [`IssuesCopy::issue_all`].
    #[track_caller]
    unsafe fn run_copy<From: Input, To: Output>(
        self,
        atom: &DynCopyAtom,
        count: usize,
        from: From,
        to: To,
    ) {
        if let Reach::TmemCopy { .. } = atom.access {
            for instruction in 0..count {
                tensor_memory::copy(
                    self,
                    atom,
                    from.nth(instruction).descriptor(),
                    to.nth(instruction).cell(),
                );
            }
            return;
        }
        let source = match atom.addresses(Side::Source) {
            true => Given::Pointers(self.vectors(atom, Side::Source, from, count)),
            false => Given::of(from, count),
        };
        let destination = match atom.addresses(Side::Destination) {
            true => {
                // Only the last pointer that a fragment gives may be written through.
                let vectors = self.vectors(atom, Side::Destination, to, count).into_iter();
                let writable = to.pointer_mut();
                Given::Pointers(
                    vectors
                        .map(|vector| Pointer(writable.with_addr(vector.0.addr())))
                        .collect(),
                )
            }
            false if To::PLACE == Place::TensorMemory => Given::of(to, count),
            false => Given::Absent,
        };
        if let (Reach::Vector, 1, Given::Pointers(from), Given::Pointers(to)) =
            (atom.access, atom.thread_ids.size(), &source, &destination)
        {
            for (&from, &to) in from.iter().zip(to) {
                // SAFETY: `vectors` has checked both.
                unsafe { self.move_vector(atom, from, to) };
            }
            return;
        }
        let bits = From::ELEMENT.storage_bits() as usize;
        let what = format!("{count} of {}", atom.name);
        let reply = self.collective(
            &what,
            &atom.thread_ids,
            vec![source, destination],
            |lanes| {
                if atom.tensor_memory_side().is_some() {
                    return tensor_memory::transfer(self, atom, bits, &lanes);
                }
                // SAFETY: `vectors` has checked each pointer, and its lane is waiting.
                unsafe { copy::exchange(atom, bits, count, &lanes) }
            },
        );
        deliver(&reply, to);
    }

    #[track_caller]
    fn run_mma<Atom: MmaAtom, A: Input, B: Input, C: Output>(
        self,
        grid: Grid,
        (a, b, c): (A, B, C),
        accumulate: bool,
    ) {
        let (atom, extents @ [m, n, k]) = (&const { accept(Atom::ATOM) }, grid.0);
        if C::PLACE == Place::TensorMemory {
            for index in 0..grid.count() {
                let ([in_a, in_b, in_c], is_first) = grid.instruction(index);
                let (a, b) = (a.nth(in_a), b.nth(in_b));
                let instruction = tensor_memory::Mma {
                    atom,
                    instruction: instruction_descriptor::<Atom, _, _>(a, b),
                    a: match A::PLACE {
                        Place::TensorMemory => tensor_memory::Home::TensorMemory(a.cell()),
                        _ => tensor_memory::Home::Shared(a.descriptor()),
                    },
                    b: b.descriptor(),
                    accumulator: c.nth(in_c).cell(),
                    scales: atom.scaling.map(|_| [a.scales().cell(), b.scales().cell()]),
                    accumulate: accumulate || !is_first,
                };
                instruction.run(self);
            }
            return;
        }
        let given = vec![
            Given::of(a, m * k),
            Given::of(b, n * k),
            Given::of(c, m * n),
            Given::of(a.scales(), m * k),
            Given::of(b.scales(), n * k),
        ];
        let verb = if accumulate { "" } else { ", overwriting" };
        let what = format!("{m}x{n}x{k} of {}{verb}", atom.name);
        let reply = self.collective(&what, &atom.thread_ids, given, |lanes| {
            mma::in_registers(self, atom, extents, accumulate, &lanes)
        });
        deliver(&reply, c);
    }
}

impl Executor for Lane<'_> {
    fn index(self) -> u32 {
        self.id % self.cluster.threads
    }

    #[track_caller]
    fn thread<T: Tiling>(self) -> Thread<T> {
        let (threads, block) = (T::THREADS, self.cluster.threads);
        assert!(
            threads <= block,
            "this tiling has {threads} threads and the block only {block}, so part of each tile would be left out"
        );
        T::thread(self.index() % threads).expect("a remainder is one of the threads")
    }

    #[track_caller]
    fn sync(self) {
        let first = self.id - self.index();
        self.barrier("sync", (first..first + self.cluster.threads).collect());
    }

    #[track_caller]
    fn shuffle_xor<T: Scalar>(self, value: T, lanes: u32) -> T {
        let warp = const { accept(DynLayout::flat(&[WARP as i64], &[1])) };
        let given = vec![Given::Values(vec![to_bits(value), (lanes % WARP).into()])];
        let reply = self.collective("shuffle_xor", &warp, given, |lanes| {
            let other = |own: usize| own ^ lanes[own][0].values()[1] as usize;
            (0..lanes.len())
                .map(|own| vec![lanes[other(own)][0].values()[0]])
                .collect()
        });
        from_bits(reply[0])
    }

    fn commit_copies(self) {
        let mut progress = lock(&self.cluster.lanes[self.id as usize]);
        let group = mem::take(&mut progress.requests);
        progress.groups.push(group);
    }

    fn wait_for_copies<const PENDING: u32>(self) {
        let arrived: Vec<_> = {
            let groups = &mut lock(&self.cluster.lanes[self.id as usize]).groups;
            groups
                .drain(..groups.len().saturating_sub(PENDING as usize))
                .flatten()
                .collect()
        };
        for (address, bytes) in arrived {
            self.cluster
                .record(self.id, Access::Arrival, self.block(), address, bytes.len());
            // SAFETY: `record` refuses bytes outside shared memory.
            unsafe {
                copy_bytes(
                    bytes.as_ptr(),
                    self.block().shared.pointer(address),
                    bytes.len(),
                )
            };
        }
    }

    #[track_caller]
    fn shared_address(self, pointer: *const u8) -> u32 {
        let address = self.block().shared.address(pointer);
        address.expect("this tile is not in the block's shared memory") as u32
    }
}

impl<Atom: CopyAtom> IssuesCopy<Atom> for Lane<'_> {
    #[track_caller]
    unsafe fn issue<From: Input, To: Output>(self, from: From, to: To) {
        // SAFETY: the caller's promise.
        unsafe { self.run_copy(&const { moves(&Atom::ATOM) }, 1, from, to) };
    }

    #[track_caller]
    unsafe fn issue_all<N: Count, From: Input, To: Output>(self, count: usize, from: From, to: To) {
        // SAFETY: the caller's promise.
        unsafe { self.run_copy(&const { moves(&Atom::ATOM) }, count, from, to) };
    }
}

impl<Atom: MmaAtom> IssuesMma<Atom> for Lane<'_> {
    #[track_caller]
    unsafe fn issue<A: Input, B: Input, C: Output>(self, a: A, b: B, c: C, accumulate: bool) {
        self.run_mma::<Atom, _, _, _>(Grid([1; 3]), (a, b, c), accumulate);
    }

    #[track_caller]
    unsafe fn issue_all<N: Count, A: Input, B: Input, C: Output>(
        self,
        extents: Grid,
        operands: (A, B, C),
        accumulate: bool,
    ) {
        self.run_mma::<Atom, _, _, _>(extents, operands, accumulate);
    }
}
