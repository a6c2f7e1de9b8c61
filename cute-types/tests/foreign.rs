//! The optional features, with the crates that they are for. No GPU or driver is needed.

use cudarc::driver::{DeviceRepr, LaunchArgs, PushKernelArg, ValidAsZeroBits};
use cute_types::Argument;
use cute_types::element::{Bf16, E4m3};
use cute_types::prelude::*;
use float8::{F8E4M3, F8E5M2};

type Matrix = layout!((?,?):(?,1));

#[test]
fn bytemuck_casts_elements_and_reads_an_argument() {
    let words = [0x4000_3f80_u32.to_le()];
    let halves: &[Bf16] = bytemuck::cast_slice(&words);
    let view = View::new(halves, constant!(2:1)).unwrap();
    assert!(
        view.iter()
            .map(|half| u16::from_le(half.0))
            .eq([0x3f80, 0x4000])
    );

    let argument = Argument::new(Matrix::new((3, 4), (8, 1)).unwrap());
    assert_eq!(
        bytemuck::bytes_of(&argument),
        bytemuck::bytes_of(&[3_i64, 4, 8])
    );
}

#[test]
fn the_floats_of_float8_are_the_formats_that_they_name() {
    type Tile = layout!(Sw<3,4,3> o (64,32):(128,1));
    assert_eq!(gmma_desc!(Tile, F8E4M3, K), gmma_desc!(Tile, e4m3, K));
    assert_eq!(
        umma_instr_desc!(F8E4M3, F8E5M2, f32, 128, 128, K, K),
        umma_instr_desc!(e4m3, e5m2, f32, 128, 128, K, K)
    );

    let mut values = Fragment::<F8E4M3, layout!(4:1)>::filled(F8E4M3::from_f32(1.5));
    values.set(1, F8E4M3::from_f32(-2.0));
    let bits = values.view().recast::<E4m3, _>().unwrap();
    assert!(bits.iter().eq([0x3c, 0xc0, 0x3c, 0x3c].map(E4m3)));
}

/// cudarc hands the driver the address of an argument, so its bytes are what the kernel gets.
#[test]
fn cudarc_takes_an_argument_and_allocates_elements() {
    fn is_pushed<T>(value: &T) -> usize
    where
        for<'a> LaunchArgs<'a>: PushKernelArg<&'a T>,
    {
        size_of_val(value)
    }
    fn is_allocated<T: DeviceRepr + ValidAsZeroBits>() -> usize {
        size_of::<T>()
    }
    let argument = Argument::new(Matrix::new((3, 4), (8, 1)).unwrap());
    assert_eq!((is_pushed(&argument), is_allocated::<Bf16>()), (24, 2));
}
