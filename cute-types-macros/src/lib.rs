//! The macros of `cute-types`.
