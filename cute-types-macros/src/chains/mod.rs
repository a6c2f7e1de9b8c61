//! Tells where a chain of aliases has grown long enough for a relay.
//!
//! The compiler expands an alias of aliases as a tree, and works all of it out again wherever it is named.
//! Neither a macro's input nor a finished type tells how large that tree is. The caller's file often does.
//! For what a macro wrote, or another file, the order of the calls does: a name that no call has had before
//! is taken for the result of the last call. A wrong guess only chooses the slower spelling of one type.

mod file;

use std::cell::RefCell;
use std::collections::HashMap;

use proc_macro::TokenStream;

use crate::tokens::{list, spans};

/// The aliases in a tree, counted as often as they are expanded, from which a relay costs less.
const LONG: u32 = 16;

/// A chain branches through its latest names. One that stays in use for longer only adds to it.
const RECENT_NAMES: usize = 8;

#[derive(Default)]
struct Guesses {
    /// For each name, how many came before it, and its expansions.
    names: HashMap<String, (usize, u32)>,
    last_result: u32,
}

thread_local! {
    static GUESSES: RefCell<Guesses> = RefCell::default();
}

/// Whether the result of a call on `names` should be relayed.
pub(crate) fn is_long(names: &[&TokenStream]) -> bool {
    GUESSES.with_borrow_mut(|guesses| {
        let (mut expansions, mut extends_a_chain) = (0, false);
        let mut unnamed = guesses.last_result;
        for &name in names {
            let (text, count) = (name.to_string(), guesses.names.len());
            let measured = file::expansions(&text, spans(&list(name.clone()))[0]);
            expansions += match (measured, guesses.names.get(&text)) {
                (None, Some(&(place, guess))) if count - place <= RECENT_NAMES => guess,
                (None, Some(_)) => 0,
                (None, None) => {
                    extends_a_chain = true;
                    guesses.names.insert(text, (count, unnamed));
                    std::mem::take(&mut unnamed)
                }
                (Some(measured), _) => {
                    extends_a_chain |= measured > 1;
                    measured
                }
            };
        }
        let is_long = extends_a_chain && expansions >= LONG;
        guesses.last_result = if is_long { 1 } else { expansions + 1 };
        is_long
    })
}
