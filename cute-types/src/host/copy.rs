//! What a copy atom does with the values of its lanes.

use std::vec;
use std::vec::Vec;

use cute_types_core::tiling::DynCopyAtom;

use super::cluster::{load, store};
use super::meeting::Reply;
use super::operand::{Given, indices};

/// The elements of `bits` each that lie in `bytes`, the first lowest.
pub fn unpack(bytes: &[u8], bits: usize) -> impl Iterator<Item = u128> {
    (0..bytes.len() * 8 / bits).map(move |index| {
        let (first, last) = (index * bits / 8, ((index + 1) * bits - 1) / 8);
        let word = bytes[first..=last]
            .iter()
            .rfold(0, |word, &byte| word << 8 | u128::from(byte));
        word >> (index * bits % 8) & u128::MAX >> (128 - bits)
    })
}

/// The inverse of [`unpack`].
pub fn pack(values: &[u128], bits: usize) -> Vec<u8> {
    let mut bytes = vec![0; values.len() * bits / 8];
    for (index, value) in values.iter().enumerate() {
        let shifted = (value << (index * bits % 8)).to_le_bytes();
        for (byte, part) in bytes[index * bits / 8..]
            .iter_mut()
            .zip(&shifted[..bits.div_ceil(8)])
        {
            *byte |= part;
        }
    }
    bytes
}

/// Runs `count` instructions on elements of `bits`. Each lane has given its source and destination.
///
/// # Safety
/// Each pointer leads to one instruction's values of a lane.
pub unsafe fn exchange(
    atom: &DynCopyAtom,
    bits: usize,
    count: usize,
    lanes: &[Vec<Given>],
) -> Vec<Reply> {
    let (sources, destinations) = (
        indices(&atom.source, bits),
        indices(&atom.destination, bits),
    );
    let (read, written) = (sources[0].len(), destinations[0].len());
    let size = sources.iter().flatten().max().map_or(0, |last| last + 1);
    let mut replies = vec![Reply::new(); lanes.len()];
    for instruction in 0..count {
        // Where lanes repeat an earlier one, as in a narrow `ldmatrix`, the card ignores their pointers.
        let mut pool = vec![None; size];
        for (given, indices) in lanes.iter().zip(&sources) {
            if pool[indices[0]].is_some() {
                continue;
            }
            let values = match &given[0] {
                Given::Pointers(pointers) => {
                    let mut bytes = vec![0; read * bits / 8];
                    // SAFETY: the caller's promise.
                    unsafe { load(pointers[instruction].0, bytes.as_mut_ptr(), bytes.len()) };
                    unpack(&bytes, bits).collect()
                }
                other => other.values()[instruction * read..][..read].to_vec(),
            };
            for (&index, value) in indices.iter().zip(values) {
                pool[index] = Some(value);
            }
        }
        for ((given, indices), reply) in lanes.iter().zip(&destinations).zip(&mut replies) {
            let Given::Pointers(pointers) = &given[1] else {
                reply.extend(indices.iter().map(|&index| pool[index].unwrap_or_default()));
                continue;
            };
            let values: Vec<_> = indices
                .iter()
                .filter_map(|&index| pool[index].take())
                .collect();
            if values.len() == written {
                let bytes = pack(&values, bits);
                // SAFETY: the caller's promise.
                unsafe { store(bytes.as_ptr(), pointers[instruction].0, bytes.len()) };
            }
        }
    }
    replies
}
