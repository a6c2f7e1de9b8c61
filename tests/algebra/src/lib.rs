//! Tests: algebra.
