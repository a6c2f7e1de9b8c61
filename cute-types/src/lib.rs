//! CuTe's layout algebra as Rust types.

#![no_std]
