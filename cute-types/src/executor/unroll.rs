//! Loops that leave no counter behind. A fragment stays in registers only if every index into it is a
//! constant, and an optimiser does not unroll a long loop of instructions by itself.

/// How often a loop runs, or 0 if only the run time knows.
pub trait Count {
    const COUNT: usize;
}

macro_rules! doublings {
    ($($name:ident = $half:ident * 2 + $count:literal;)*) => {$(
        #[inline(always)]
        fn $name(first: usize, body: &mut impl FnMut(usize)) {
            $half(first, body);
            $half(first + $count, body);
        }
    )*};
}

#[inline(always)]
fn times_1(index: usize, body: &mut impl FnMut(usize)) {
    body(index);
}

doublings! {
    times_2 = times_1 * 2 + 1;
    times_4 = times_2 * 2 + 2;
    times_8 = times_4 * 2 + 4;
    times_16 = times_8 * 2 + 8;
    times_32 = times_16 * 2 + 16;
    times_64 = times_32 * 2 + 32;
    times_128 = times_64 * 2 + 64;
    times_256 = times_128 * 2 + 128;
    times_512 = times_256 * 2 + 256;
}

/// Runs `body`, an `#[inline(always)]` closure, for each of `0..count`, which `C` agrees with. A debug
/// build keeps the loop, as does one of 1024 steps or more.
#[inline(always)]
pub fn each<C: Count>(count: usize, mut body: impl FnMut(usize)) {
    if const { cfg!(debug_assertions) || C::COUNT == 0 || C::COUNT >= 1024 } {
        for index in 0..count {
            body(index);
        }
        return;
    }
    macro_rules! digits {
        ($($times:ident $digit:literal)*) => {$(
            if const { C::COUNT & $digit != 0 } {
                $times(C::COUNT & !(2 * $digit - 1), &mut body);
            }
        )*};
    }
    digits!(times_512 512 times_256 256 times_128 128 times_64 64 times_32 32);
    digits!(times_16 16 times_8 8 times_4 4 times_2 2 times_1 1);
}
