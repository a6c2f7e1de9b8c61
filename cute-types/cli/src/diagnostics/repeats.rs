//! Shortens an error that comes again with other types or numbers.
//!
//! The compiler checks each configuration of a template apart, and merges only errors that read the same.
//! This is for the filter, which cannot run the compiler again as `configurations` needs.

use std::collections::HashMap;

use super::coloured::Coloured;
use super::is_source;

/// How an error about types begins.
pub const HEADING: &str = "error[E";

/// The first error of each kind and place, which is told by all the code that it quotes.
#[derive(Default)]
pub struct Repeats(HashMap<String, String>);

impl Repeats {
    /// One line in place of a diagnostic, if it differs from an earlier one only in its words.
    pub fn shortened(&mut self, diagnostic: &str) -> Option<String> {
        let plain = Coloured::new(diagnostic).plain;
        let mut lines = plain.lines();
        let (code, message) = lines.next()?.strip_prefix(HEADING)?.split_once("]: ")?;
        let place = lines.next()?.trim().strip_prefix("--> ")?;
        let quoted = lines
            .clone()
            .filter(|line| line.contains(" |") && is_source(line));
        let key = quoted.fold(format!("{code} {place}"), |key, line| key + line.trim());
        if *self.0.entry(key).or_insert_with(|| plain.clone()) == plain {
            return None;
        }
        let label = lines
            .find_map(|line| line.split_once("^ expected "))
            .map(|(_, types)| types);
        let types = label.map_or(String::new(), |types| format!(": expected {types}"));
        Some(format!("note: again at {place}: {message}{types}\n\n"))
    }
}
