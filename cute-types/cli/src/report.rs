//! What a command answers.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::picture::Picture;
use crate::refusal::Refusal;

/// A command's answer, as text, JSON or SVG. It displays as plain text.
pub struct Report {
    content: Box<dyn Content>,
    passes: bool,
    refusal: Option<Refusal>,
}

/// Displays with a terminal's colours.
trait Content: Display + Send + Sync {
    fn to_json(&self) -> serde_json::Result<String>;

    fn picture(&self) -> Option<&Picture> {
        None
    }
}

impl<T: Serialize + Display + Send + Sync> Content for T {
    fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }
}

struct Drawing {
    picture: Picture,
    width: usize,
}

impl Content for Drawing {
    fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(&self.picture)
    }

    fn picture(&self) -> Option<&Picture> {
        Some(&self.picture)
    }
}

impl Display for Drawing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture.write_text(out, self.width)
    }
}

impl Report {
    pub(crate) fn new(content: impl Serialize + Display + Send + Sync + 'static) -> Self {
        Self::of(Box::new(content))
    }

    /// As text, the picture takes at most `width` columns.
    pub(crate) fn drawn(picture: Picture, width: usize) -> Self {
        Self::of(Box::new(Drawing { picture, width }))
    }

    fn of(content: Box<dyn Content>) -> Self {
        Self {
            content,
            passes: true,
            refusal: None,
        }
    }

    pub(crate) fn passing(self, passes: bool) -> Self {
        Self { passes, ..self }
    }

    pub(crate) fn ending_in(self, refusal: Option<Refusal>) -> Self {
        Self {
            passes: refusal.is_none(),
            refusal,
            ..self
        }
    }

    /// Whether `cute` exits with 0. It does not for an explained refusal, nor for a descriptor that
    /// is not legal or not the intended one.
    pub fn passes(&self) -> bool {
        self.passes
    }

    /// The refusal that an explanation ends in. The JSON holds it, and the text does not.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }

    /// The text with a terminal's colours.
    pub fn to_ansi(&self) -> String {
        self.content.to_string()
    }

    /// One object on one line, as `--json` prints it.
    pub fn to_json(&self) -> String {
        self.content.to_json().expect("every key is a string")
    }

    #[doc(hidden)]
    pub fn picture(&self) -> Option<&Picture> {
        self.content.picture()
    }

    /// The picture, if the command draws one.
    pub fn to_svg(&self) -> Option<String> {
        Some(self.picture()?.to_svg().to_string())
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&self.to_ansi()).fmt(out)
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.to_json())
    }
}
