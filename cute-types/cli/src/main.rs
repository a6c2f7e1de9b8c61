//! The `cute` tool.

fn main() {}
