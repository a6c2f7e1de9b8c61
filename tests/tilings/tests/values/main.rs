//! Atoms and tilings in the value engine.

mod atoms;
