//! A refusal in full: what was asked, why it fails, and a fix.

use crate::Cause;
use crate::text::Text;

/// The family of an [`Error`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The layout algebra has no result.
    Algebra(Cause),
    /// The text is not in the notation.
    Syntax,
    /// A tile's modes do not split as the hardware reads them.
    Profile,
    /// A stride is not the one that the hardware uses.
    Stride,
    /// An extent is not one that the hardware takes.
    Extent,
    /// The hardware has no such swizzle.
    Swizzle,
    /// A number does not fit its field or limit.
    Range,
    /// The instruction does not take this element type.
    Element,
    /// Threads, atoms and tiles do not fit together.
    Tiling,
    /// Two layouts that must be equal are not.
    Mismatch,
}

/// A refusal. It prints as a headline with the operands, the cause, and where one was found a
/// `help:` line that ends in a fix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Text,
    fix_start: Option<usize>,
}

impl Error {
    #[doc(hidden)]
    pub const fn new(kind: ErrorKind, headline: &Text, cause: &Text) -> Self {
        let mut message = *headline;
        if !cause.is_empty() {
            put!(&mut message, "\n", cause);
        }
        Self {
            kind,
            message,
            fix_start: None,
        }
    }

    /// Adds a line of advice that names no replacement.
    #[doc(hidden)]
    pub const fn with_help(mut self, help: &Text) -> Self {
        put!(&mut self.message, "\nhelp: ", help);
        self
    }

    /// Adds the last line, `help: {lead}: {fix}`. The fix replaces the call or one operand, and must work.
    #[doc(hidden)]
    pub const fn with_fix(mut self, lead: &Text, fix: &Text) -> Self {
        put!(&mut self.message, "\nhelp: ", lead, ": ");
        let start = self.message.len();
        put!(&mut self.message, fix);
        if self.message.len() == start + fix.len() {
            self.fix_start = Some(start);
        }
        self
    }

    /// Puts a line above the message, for a step that failed inside a larger task.
    #[doc(hidden)]
    pub const fn within(self, headline: &Text) -> Self {
        let message = text![headline, "\n", &self.message];
        let shift = headline.len() + 1;
        let fix_start = match self.fix_start {
            Some(start) if message.len() == self.message.len() + shift => Some(start + shift),
            _ => None,
        };
        Self {
            kind: self.kind,
            message,
            fix_start,
        }
    }

    /// The family of the refusal.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The whole message, as `Display` prints it. The wording may improve between releases.
    pub const fn message(&self) -> &str {
        self.message.as_str()
    }

    /// The suggested replacement, in the notation: the whole call for the algebra, the tile for a
    /// descriptor.
    pub fn fix(&self) -> Option<&str> {
        self.message().get(self.fix_start?..)
    }

    pub(crate) const fn algebra(headline: &Text, cause: Cause) -> Self {
        Self::new(ErrorKind::Algebra(cause), headline, &text![cause])
    }

    const fn write(&self, text: &mut Text) {
        put!(text, &self.message);
    }
}

printable!(Error);

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self::new(ErrorKind::Algebra(cause), &text![cause], &Text::new())
    }
}

impl core::error::Error for Error {}
