//! Tests: compile-cost.
