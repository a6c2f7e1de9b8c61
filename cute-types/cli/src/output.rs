//! Standard output, as text for people or JSON for scripts.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, StdoutLock, Write};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::failure::Refusal;

pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const FAULT: Style = AnsiColor::Red.on_default().bold();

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

    pub fn report(&mut self, report: &(impl Serialize + Display)) -> io::Result<()> {
        if self.json {
            self.write_json(report)
        } else {
            write!(self, "{report}")
        }
    }

    /// Writes `value` as one line.
    pub fn write_json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.stream, value)?;
        writeln!(self)
    }

    /// In JSON a refusal is the answer. As text it goes to standard error.
    pub fn refuse(&mut self, refusal: &Refusal) -> io::Result<()> {
        if self.json {
            return self.write_json(&serde_json::json!({ "error": refusal }));
        }
        self.flush()?;
        // The exit status still tells of the refusal if nobody reads this.
        let _ = write!(anstream::stderr(), "{refusal}");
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

/// Writes `rows` under `headings`, in columns that line up.
pub fn write_table<const COLUMNS: usize>(
    out: &mut fmt::Formatter<'_>,
    headings: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> fmt::Result {
    let rows: Vec<_> = [headings.map(str::to_owned)]
        .into_iter()
        .chain(rows)
        .collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: [usize; COLUMNS] = std::array::from_fn(width);
    for (index, row) in rows.iter().enumerate() {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}  "));
        let style = if index == 0 { FAINT } else { Style::new() };
        writeln!(
            out,
            "{style}{}{style:#}",
            cells.collect::<String>().trim_end()
        )?;
    }
    Ok(())
}

/// `(128,64)`
pub fn tuple(modes: impl IntoIterator<Item = impl ToString>) -> String {
    let modes: Vec<String> = modes.into_iter().map(|mode| mode.to_string()).collect();
    format!("({})", modes.join(","))
}
