//! Tests: hardware.
