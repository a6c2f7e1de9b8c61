//! Why a command has no answer, and how that is shown.

use std::fmt;
use std::ops::Range;

use cute_types_core::notation::SpannedError;
use cute_types_core::{Cause, Error, ErrorKind};
use serde::Serialize;

use crate::text::FAULT;

const USAGE: &str = "usage";

/// An error of the engine or of the tool, with the place in the user's text if it has one.
///
/// It displays as `cute` prints it, and serializes as the `error` of `cute --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    kind: &'static str,
    pub(crate) message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<String>,
    #[serde(flatten)]
    place: Option<Place>,
}

impl Refusal {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let kind = match kind {
            ErrorKind::Algebra(_) => "algebra",
            ErrorKind::Syntax => "syntax",
            ErrorKind::Profile => "profile",
            ErrorKind::Stride => "stride",
            ErrorKind::Extent => "extent",
            ErrorKind::Swizzle => "swizzle",
            ErrorKind::Range => "range",
            ErrorKind::Element => "element",
            ErrorKind::Tiling => "tiling",
            ErrorKind::Mismatch => "mismatch",
            _ => "other",
        };
        Self {
            kind,
            message: message.into(),
            fix: None,
            place: None,
        }
    }

    /// For options that do not go with what the operand turns out to be.
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self {
            kind: USAGE,
            ..Self::new(ErrorKind::Syntax, message)
        }
    }

    /// The operands, the cause and any help, a line each, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    #[cfg(feature = "binary")]
    pub(crate) fn is_usage(&self) -> bool {
        self.kind == USAGE
    }

    pub(crate) fn at(source: &str, spanned: &SpannedError) -> Self {
        Self {
            place: Some(Place::new(source, &spanned.span)),
            ..spanned.error.into()
        }
    }

    /// For a source that was this line of a longer input.
    #[cfg(feature = "binary")]
    pub(crate) fn on_line(mut self, line: usize) -> Self {
        if let Some(place) = &mut self.place {
            place.line = line;
        }
        self
    }

    /// Other refusals quote their operands, so only a syntax error needs its place.
    #[cfg(feature = "binary")]
    pub(crate) fn one_line(&self) -> String {
        let mut line = "error".to_owned();
        for (index, part) in self.message.lines().enumerate() {
            let is_cause = index == 1 && !part.starts_with("help:");
            line += if index == 0 || is_cause { ": " } else { "; " };
            line += part;
        }
        match &self.place {
            Some(place) if self.kind == "syntax" => {
                format!("{line} (line {}, column {})", place.line, place.column)
            }
            _ => line,
        }
    }

    /// The text with a terminal's colours.
    pub fn to_ansi(&self) -> String {
        let message = self.message.replace('\n', "\n       ");
        let place = self.place.as_ref().map(Place::to_string);
        format!(
            "{FAULT}error:{FAULT:#} {message}\n{}",
            place.unwrap_or_default()
        )
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self {
            fix: error.fix().map(str::to_owned),
            ..Self::new(error.kind(), error.message())
        }
    }
}

impl From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Error::from(cause).into()
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&self.to_ansi()).fmt(out)
    }
}

impl std::error::Error for Refusal {}

/// Lines and columns count from 1, in characters.
#[derive(Clone, Debug, Serialize)]
struct Place {
    line: usize,
    column: usize,
    /// The line before, in and after the span, each cut to what fits a screen.
    #[serde(skip)]
    excerpt: [String; 3],
}

impl Place {
    fn new(source: &str, span: &Range<usize>) -> Self {
        const CONTEXT: usize = 72;
        let line_start = source[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let line = source[line_start..].lines().next().unwrap_or_default();
        let (before, rest) = line.split_at(line.len().min(span.start - line_start));
        let (within, after) = rest.split_at(rest.len().min(span.len()));
        let column = before.chars().count() + 1;
        let shown = |text: &str, skipped: usize| {
            let printable = |character: char| {
                if character.is_control() {
                    ' '
                } else {
                    character
                }
            };
            let mut characters = text.chars().skip(skipped).map(printable);
            let kept: String = characters.by_ref().take(CONTEXT).collect();
            let dots = |is_cut: bool| if is_cut { "..." } else { "" };
            [dots(skipped > 0), &kept, dots(characters.next().is_some())].concat()
        };
        Self {
            line: source[..line_start].matches('\n').count() + 1,
            column,
            excerpt: [
                shown(before, column.saturating_sub(CONTEXT + 1)),
                shown(within, 0),
                shown(after, 0),
            ],
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, within, after] = &self.excerpt;
        let indent = " ".repeat(before.chars().count());
        let carets = "^".repeat(within.chars().count().max(1));
        writeln!(out, "     | {before}{within}{after}")?;
        write!(out, "     | {indent}{FAULT}{carets}{FAULT:#} ")?;
        if self.line > 1 {
            write!(out, "line {}, ", self.line)?;
        }
        writeln!(out, "column {}", self.column)
    }
}
