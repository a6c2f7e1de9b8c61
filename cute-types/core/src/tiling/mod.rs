//! Atoms, and the tiled MMAs and copies that are made of them.
