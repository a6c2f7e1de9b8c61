//! A template that the tests configure from another crate.

/// What a template names through `crate`.
pub const WIDTH: u32 = 64;

/// Holds the template, so that it has a `super` of its own.
pub mod kernels {
    /// What it names through `super`.
    pub const STAGES: u32 = 3;

    /// A tile, and a function with a macro and an exported symbol.
    #[cute_types::template(short(ROWS = 8))]
    pub mod staged {
        use cute_types::prelude::*;

        /// The parameter.
        pub const ROWS: u32 = 128;
        /// What follows from it.
        pub type Tile = layout!(row_major(({ super::STAGES }, { ROWS }, { crate::WIDTH })));

        macro_rules! size {
            ($layout:ty) => {
                <$layout>::SIZE
            };
        }

        /// The size of the tile.
        #[unsafe(no_mangle)]
        pub extern "C" fn staged_size() -> usize {
            size!(Tile)
        }
    }
}
