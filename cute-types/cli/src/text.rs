//! Styles, tables and tuples, which the text of every command shares.

use std::fmt;

use anstyle::{AnsiColor, Style};

pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const FAULT: Style = AnsiColor::Red.on_default().bold();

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
