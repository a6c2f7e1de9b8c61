//! Standard output, as text for people or JSON for scripts.

use std::io::{self, BufWriter, StdoutLock, Write};

use anstream::AutoStream;
use serde::Serialize;

use crate::refusal::Refusal;

/// Buffered, and stripped of its styles unless it is a terminal.
pub struct Output {
    stream: BufWriter<AutoStream<StdoutLock<'static>>>,
    pub json: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        let stream = BufWriter::with_capacity(1 << 16, anstream::stdout().lock());
        Self { stream, json }
    }

    /// Writes `value` as one line.
    pub fn write_json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.stream, value)?;
        writeln!(self)
    }

    /// Writes to standard error, unless the JSON holds the note.
    pub fn note(&mut self, note: Option<String>) -> io::Result<()> {
        if let (Some(note), false) = (note, self.json) {
            self.flush()?;
            let _ = writeln!(anstream::stderr(), "note: {note}");
        }
        Ok(())
    }

    /// In JSON a refusal is the answer. As text it goes to standard error.
    pub fn refuse(&mut self, refusal: &Refusal) -> io::Result<()> {
        if self.json {
            return self.write_json(&serde_json::json!({ "error": refusal }));
        }
        self.flush()?;
        // The exit status still tells of the refusal if nobody reads this.
        let _ = write!(anstream::stderr(), "{}", refusal.to_ansi());
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
