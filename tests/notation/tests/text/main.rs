//! The notation as text: what it accepts, what it refuses and where, and how it is stored.

mod accepted;
mod conversions;
mod fuzz;
mod pasted;
mod read_back;
mod refused;
