//! Tests: tilings.
