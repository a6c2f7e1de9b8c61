//! Bank conflicts in shared memory.

use super::ElementType;
use super::access::{Access, WARP};
use super::wording::counted;
use crate::arithmetic::max;
use crate::text::Text;
use crate::{DynLayout, Error};

pub(super) const BANKS: i64 = 32;
pub(super) const BANK_BYTES: i64 = 4;

/// The worst bank conflict of an access to shared memory.
///
/// The hardware serves a warp's instruction in phases of 128 bytes: 32 lanes at up to 4 bytes each,
/// 16 at 8 and 8 at 16. Lanes of one phase conflict if they ask one bank for different words; the
/// same word is broadcast.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct BankConflicts {
    lanes: u32,
    bank: u32,
    warp: i64,
    instruction: i64,
    vector_bytes: i64,
    wavefronts: u32,
    load_wavefronts: u32,
}

impl BankConflicts {
    /// Analyses `access`, which maps `(thread,values...)` to offsets of `element`s. A thread moves
    /// its values as the widest aligned vectors that they form.
    pub const fn of(access: &DynLayout, element: ElementType) -> Result<Self, Error> {
        match Access::new(access, element) {
            Ok(access) => Ok(Self::worst(&access, u32::MAX)),
            Err(flaw) => Err(flaw.within(&text!["cannot count the bank conflicts of ", access])),
        }
    }

    /// How many passes the worst phase takes: 1 without a conflict.
    pub const fn ways(&self) -> u32 {
        self.lanes.count_ones()
    }

    /// The passes of all phases of all instructions and warps together, for stores and `ldmatrix`.
    pub const fn wavefronts(&self) -> u32 {
        self.wavefronts
    }

    /// The same for `ld.shared`, which can take fewer. If every lane `i` reads the 8 or 16 bytes
    /// that lane `i ^ 1` reads, or every one those of lane `i ^ 2`, a phase has twice the lanes.
    pub const fn load_wavefronts(&self) -> u32 {
        self.load_wavefronts
    }

    /// A mask with one lane for each word that the worst bank is asked for.
    pub const fn lanes(&self) -> u32 {
        self.lanes
    }

    /// That bank.
    pub const fn bank(&self) -> u32 {
        self.bank
    }

    /// The bytes that a lane moves in one instruction.
    pub const fn vector_bytes(&self) -> u32 {
        self.vector_bytes as u32
    }

    /// Looks no further once a conflict has `enough` ways.
    pub(super) const fn worst(access: &Access, enough: u32) -> Self {
        let vector_bytes = access.vector_bytes();
        // Vectors are aligned, so two of them share either all their banks or none.
        let slot_bytes = max(vector_bytes, BANK_BYTES);
        let mut worst = Self {
            lanes: 0,
            bank: 0,
            warp: 0,
            instruction: 0,
            vector_bytes,
            wavefronts: 0,
            load_wavefronts: 0,
        };
        each!(index in 0, access.warp_count() => {
            let warp = access.warp(index);
            each!(instruction in 0, access.instruction_count => {
                let addresses = access.addresses(&warp, instruction);
                let addresses = addresses.split_at(warp.lanes).0;
                let served = Service::of(addresses, slot_bytes, 1);
                worst.wavefronts += served.passes;
                worst.load_wavefronts += if slot_bytes > BANK_BYTES && is_paired(addresses) {
                    Service::of(addresses, slot_bytes, 2).passes
                } else {
                    served.passes
                };
                if served.lanes.count_ones() > worst.ways() {
                    worst = Self { lanes: served.lanes, bank: served.bank, warp: index, instruction, ..worst };
                }
                if worst.ways() >= enough {
                    return worst;
                }
            });
        });
        worst
    }

    pub(super) const fn describe(&self, access: &Access) -> Text {
        let addresses = access.addresses(&access.warp(self.warp), self.instruction);
        let (mut lanes, mut bytes, mut listed) = (Text::new(), Text::new(), 0);
        each!(lane in 0, WARP => {
            if (self.lanes >> lane) & 1 == 1 {
                let separator = if listed == 0 { "" } else { ", " };
                put!(&mut lanes, separator, lane);
                match listed {
                    0..4 => put!(&mut bytes, separator, addresses[lane]),
                    4 => put!(&mut bytes, ", ..."),
                    _ => {}
                }
                listed += 1;
            }
        });
        text![
            "lanes ",
            &lanes,
            " of warp ",
            self.warp,
            " all start in bank ",
            self.bank as i64,
            ", at bytes ",
            &bytes,
            " (instruction ",
            self.instruction,
            ", ",
            &counted(self.vector_bytes, "byte"),
            " a lane)"
        ]
    }
}

/// How the banks serve one instruction of one warp.
struct Service {
    passes: u32,
    /// One lane for each word that the busiest bank is asked for in one phase.
    lanes: u32,
    bank: u32,
}

impl Service {
    /// Each lane asks for `slot_bytes` at its address, and a phase has `sharing` lanes per slot.
    const fn of(addresses: &[i64], slot_bytes: i64, sharing: usize) -> Self {
        let slots = (BANKS * BANK_BYTES / slot_bytes) as usize;
        let slot_bits = slot_bytes.trailing_zeros();
        let (mut askers, mut ways, mut passes) = ([0_u32; WARP], [0_u32; WARP], [0_u32; WARP]);
        let mut most = 0;
        let mut served = Self {
            passes: 0,
            lanes: 0,
            bank: 0,
        };
        each!(lane in 0, addresses.len() => {
            let word = addresses[lane] >> slot_bits;
            let slot = word as usize & (slots - 1);
            // Each phase has its own stretch of the arrays.
            let phase = lane / (slots * sharing);
            let entry = phase * slots + slot;
            let mut others = askers[entry];
            while others != 0 && addresses[others.trailing_zeros() as usize] >> slot_bits != word {
                others &= others - 1;
            }
            if others == 0 {
                askers[entry] |= 1 << lane;
                ways[entry] += 1;
                if ways[entry] > passes[phase] {
                    passes[phase] += 1;
                    served.passes += 1;
                }
                if ways[entry] > most {
                    most = ways[entry];
                    served.lanes = askers[entry];
                    served.bank = (slot as i64 * slot_bytes / BANK_BYTES) as u32;
                }
            }
        });
        served
    }
}

/// Whether all lanes share their address with the lane 1 away, or all with the lane 2 away.
const fn is_paired(addresses: &[i64]) -> bool {
    each!(distance in 1, 3 => {
        let mut lane = 0;
        while lane ^ distance >= addresses.len() || addresses[lane] == addresses[lane ^ distance] {
            lane += 1;
            if lane == addresses.len() {
                return true;
            }
        }
    });
    false
}
