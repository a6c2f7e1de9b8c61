//! A thread's part of a tile. With the thread's number it is a layout and an offset. Without, it is
//! the layout that every thread has, in which a swizzle's offset is `?`.

use crate::tiling::{Operand, Sharer, Side};
use crate::{Error, ErrorKind};

calls! {
    partition_A(mma: Mma, tile: Pattern) -> Layout = Sharer::Mma(mma, Operand::A).any_part(&tile);
    partition_B(mma: Mma, tile: Pattern) -> Layout = Sharer::Mma(mma, Operand::B).any_part(&tile);
    partition_C(mma: Mma, tile: Pattern) -> Layout = Sharer::Mma(mma, Operand::C).any_part(&tile);
    partition_SFA(mma: Mma, tile: Pattern) -> Layout = Sharer::Mma(mma, Operand::Sfa).any_part(&tile);
    partition_SFB(mma: Mma, tile: Pattern) -> Layout = Sharer::Mma(mma, Operand::Sfb).any_part(&tile);
    partition_S(copy: Copy, tile: Pattern) -> Layout = Sharer::Copy(copy, Side::Source).any_part(&tile);
    partition_D(copy: Copy, tile: Pattern) -> Layout = Sharer::Copy(copy, Side::Destination).any_part(&tile);

    a_of_thread as partition_A(mma: Mma, tile: Layout, thread: Int) -> Part = mma.partition_any(Operand::A, &tile, tri!(index(thread)));
    b_of_thread as partition_B(mma: Mma, tile: Layout, thread: Int) -> Part = mma.partition_any(Operand::B, &tile, tri!(index(thread)));
    c_of_thread as partition_C(mma: Mma, tile: Layout, thread: Int) -> Part = mma.partition_any(Operand::C, &tile, tri!(index(thread)));
    source_of_thread as partition_S(copy: Copy, tile: Layout, thread: Int) -> Part = copy.partition_any(Side::Source, &tile, tri!(index(thread)));
    destination_of_thread as partition_D(copy: Copy, tile: Layout, thread: Int) -> Part
        = copy.partition_any(Side::Destination, &tile, tri!(index(thread)));

    partition_fragment_A(mma: Mma, tile: Pattern) -> Layout = mma.fragment(Operand::A, &tile);
    partition_fragment_B(mma: Mma, tile: Pattern) -> Layout = mma.fragment(Operand::B, &tile);
    partition_fragment_C(mma: Mma, tile: Pattern) -> Layout = mma.fragment(Operand::C, &tile);
    partition_fragment_SFA(mma: Mma, tile: Pattern) -> Layout = mma.fragment(Operand::Sfa, &tile);
    partition_fragment_SFB(mma: Mma, tile: Pattern) -> Layout = mma.fragment(Operand::Sfb, &tile);
    retile(copy: Copy, fragment: Layout) -> Layout = copy.retile(&fragment);
    access_S(copy: Copy, tile: Layout) -> Layout = copy.access(Side::Source, &tile);
    access_D(copy: Copy, tile: Layout) -> Layout = copy.access(Side::Destination, &tile);
}

const fn index(thread: i64) -> Result<u32, Error> {
    if thread as u32 as i64 == thread {
        return Ok(thread as u32);
    }
    Err(Error::new(
        ErrorKind::Range,
        &text!["there is no thread ", thread],
        &text!["threads count from 0, in 32 bits"],
    ))
}
