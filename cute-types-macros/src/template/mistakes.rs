//! Words one mistake alike in every copy that has it. The compiler prints equal errors once.

use std::cell::RefCell;

use crate::diagnostic::Diagnostic;

/// The mistakes of all copies of one template.
#[derive(Default)]
pub(super) struct Mistakes {
    /// How each copy is named in a message, and with what it sets.
    copies: Vec<(String, String)>,
    /// Each with the index of its copy.
    found: RefCell<Vec<(usize, Diagnostic)>>,
}

impl Mistakes {
    pub(super) fn new(copies: Vec<(String, String)>) -> Self {
        Self {
            copies,
            ..Self::default()
        }
    }

    pub(super) fn count(&self) -> usize {
        self.found.borrow().len()
    }

    /// Drops those that were found after there were `count`.
    pub(super) fn forget_since(&self, count: usize) {
        self.found.borrow_mut().truncate(count);
    }

    /// Notes a mistake of `copy`, and words it for all copies that have made one on the same tokens. That
    /// is final once every copy has been gone through.
    pub(super) fn report(&self, copy: usize, mistake: &Diagnostic) -> Diagnostic {
        let mut found = self.found.borrow_mut();
        let place = mistake.place();
        if !found
            .iter()
            .any(|(other, known)| *other == copy && known.place() == place)
        {
            found.push((copy, mistake.clone()));
        }
        let alike: Vec<_> = found
            .iter()
            .filter(|(_, known)| known.place() == place)
            .collect();
        let (first, worded) = alike[0];
        let name = |copy: usize| format!("`{}`", self.copies[copy].0);
        let subject = match &self.copies[*first].1 {
            choices if choices.is_empty() => name(*first),
            choices => format!("{}, where {choices}", name(*first)),
        };
        let others: Vec<_> = alike[1..].iter().map(|(copy, _)| name(*copy)).collect();
        match others.len() {
            0 if self.copies.len() == 1 && self.copies[0].1.is_empty() => worded.clone(),
            0 => worded.with_note(&format!("in {subject}")),
            count if count + 1 == self.copies.len() => {
                worded.with_note(&format!("in {subject}, and in every configuration"))
            }
            _ => worded.with_note(&format!("in {subject}, and also in {}", others.join(", "))),
        }
    }
}
