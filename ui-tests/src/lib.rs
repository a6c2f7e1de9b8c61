//! Pinned compile errors.
