#[cute_types::template(small(N = 64))]
//~ `small` sets `N` ... no const or plain alias ... it has M, Tile
//~ fix: N = 64 => M = 64
mod unknown {
    pub const M: u32 = 128;
    pub type Tile = cute_types::layout!(({M},8));
}

#[cute_types::template(small(m = 64))]
//~ `small` sets `m`
//~ fix: m = 64 => $help = 64
mod lower_case {
    pub const M: u32 = 128;
}

#[cute_types::template(small(M = 64), small(M = 32))]
//~ two configurations are named `small`
//~ fix: small(M = 32) => tiny(M = 32)
mod twice {
    pub const M: u32 = 128;
}

#[cute_types::template(small(M = 64, M = 32))]
//~ `small` sets `M` twice
//~ fix: , M = 32 =>
mod set_twice {
    pub const M: u32 = 128;
}

#[cute_types::template(M = 64)]
//~ a configuration is written `name(ITEM = value, …)`
//~ fix: M = 64 => small(M = 64)
mod unnamed {
    pub const M: u32 = 128;
}

#[cute_types::template]
fn kernel() {}
//~ `template` takes an inline module
//~ fix: fn kernel() {} => mod kernel { fn run() {} }

#[cute_types::template(small(M = 64))]
mod const_cycle {
    pub const M: u32 = 128;
    const ROWS: u32 = WARPS * 16;
    //~ `ROWS` is defined by itself: `ROWS` → `WARPS` → `ROWS`
    //~ fix: WARPS * 16 => M
    const WARPS: u32 = ROWS / 16;
    type Tile = cute_types::layout!(({ROWS},{WARPS}));
}

#[cute_types::template(other)]
mod alias_cycle {
    type Smem = cute_types::layout!(tile_to_shape(Atom, (128,64)));
    //~ `Smem` is defined by itself
    //~ fix: Atom => (8,64)
    type Atom = cute_types::layout!(composition(Smem, [8,64]));
}

#[cute_types::template(narrow(N = 8))]
mod overflow {
    pub const N: u32 = 64;
    const REST: u32 = N - 16;
    //~ `N - 16`, with N = 8 ... 8 - 16 overflows `u32` ... in `overflow::narrow`, where N = 8
    //~ fix: N = 8 => N = 32
    pub type Tile = cute_types::layout!((8,{REST}));
}

#[cute_types::template(small(M = 32))]
mod by_zero {
    pub const M: u32 = 128;
    const GROUPS: u32 = M / 64;
    pub type Tile = cute_types::layout!(({M / GROUPS},8));
    //~ 32 is divided by zero ... in `by_zero::small`
    //~ fix: M = 32 => M = 64
}

#[cute_types::template(deep(STAGES = 8))]
mod asserted {
    use cute_types::prelude::*;

    pub const STAGES: u32 = 4;
    type Smem = layout!((256,64,{STAGES}));
    const BYTES: usize = 2 * Smem::COSIZE;
    const _: () = assert!(BYTES <= 227 * 1024, "the stages overflow shared memory");
    //~ the stages overflow shared memory ... BYTES = 262144 ... in `asserted::deep`
    //~ fix: STAGES = 8 => STAGES = 7
}

fn main() {}
