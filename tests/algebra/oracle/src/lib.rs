//! Judges the algebra by brute force. It depends on no crate of the product: it has its own parser,
//! its own layouts in 128-bit arithmetic, and each operation's post-condition as a loop over every
//! coordinate.

pub mod basis;
mod calls;
mod common;
mod laws;
mod layout;
mod parse;
mod parts;
mod random;
mod rearranged;
mod term;
mod tiling;

pub use calls::{Evaluate, OPERATIONS};
pub use laws::judge;
pub use layout::{Layout, is_layout};
pub use parse::parse;
pub use random::{Dice, Scale};
pub use term::{Term, Tree};

/// `Err` says which law is broken.
pub type Verdict = Result<(), String>;

fn require(holds: bool, law: &str) -> Verdict {
    if holds { Ok(()) } else { Err(law.to_owned()) }
}
