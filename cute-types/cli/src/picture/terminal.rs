//! A picture as lines of text.

use std::fmt::{self, Write};

use anstyle::{Ansi256Color, Style};

use super::{Cell, Panel, Picture, shelves};
use crate::text::{FAINT, HEADING};

const GAP: usize = 4;
/// The black of the fixed palette, which no theme changes.
const INK: Ansi256Color = Ansi256Color(16);

/// Styled text, and the characters that it takes on the screen.
#[derive(Default)]
struct Line {
    text: String,
    width: usize,
}

impl Line {
    fn with(mut self, style: Style, text: &str) -> Self {
        self.text += &format!("{style}{text}{style:#}");
        self.width += text.chars().count();
        self
    }
}

impl Picture {
    /// Writes the grids within `width` characters. One that is wider is cut into bands of columns.
    pub fn write_text(&self, out: &mut dyn Write, width: usize) -> fmt::Result {
        writeln!(out, "{HEADING}{}{HEADING:#}", self.title)?;
        writeln!(out, "{FAINT}{}{FAINT:#}", self.legend)?;
        let blocks = self.panels.iter().map(|panel| panel_lines(panel, width));
        for shelf in shelves(blocks.collect(), |lines| widest(lines), GAP, width) {
            writeln!(out)?;
            write_side_by_side(out, &shelf)?;
        }
        Ok(())
    }
}

fn widest(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.width).max().unwrap_or(0)
}

fn write_side_by_side(out: &mut dyn Write, blocks: &[Vec<Line>]) -> fmt::Result {
    let widths: Vec<usize> = blocks.iter().map(|lines| widest(lines) + GAP).collect();
    for index in 0..blocks.iter().map(Vec::len).max().unwrap_or(0) {
        let mut padding = 0;
        for (lines, width) in blocks.iter().zip(&widths) {
            match lines.get(index) {
                Some(line) => {
                    write!(out, "{}{}", " ".repeat(padding), line.text)?;
                    padding = width - line.width;
                }
                None => padding += width,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

fn panel_lines(panel: &Panel, width: usize) -> Vec<Line> {
    let margin = panel.margin();
    let [label, remark] = panel.text_widths();
    let pitch = 1 + label + if remark > 0 { remark + 1 } else { 0 };
    let room = (width.saturating_sub(margin + 2) / pitch).max(1);
    // Layouts repeat in powers of two, so bands of such a width line up.
    let band = if room >= panel.columns() {
        room
    } else {
        1 << room.ilog2()
    };

    let mut lines = Vec::new();
    lines.extend(
        panel
            .title
            .iter()
            .map(|title| Line::default().with(HEADING, title)),
    );
    for start in (0..panel.columns()).step_by(band) {
        let columns = start..panel.columns().min(start + band);
        if start > 0 {
            lines.push(Line::default());
        }
        let numbers = columns.clone().map(|column| format!("{column:>pitch$}"));
        let numbers = format!("{:margin$}  {}", "", numbers.collect::<String>());
        lines.push(Line::default().with(FAINT, &numbers));
        let rule = format!("{:margin$} ┌{}", "", "─".repeat(pitch * columns.len()));
        lines.push(Line::default().with(FAINT, &rule));
        for (row, cells) in panel.rows.iter().enumerate() {
            let line = Line::default().with(FAINT, &format!("{row:>margin$} │"));
            lines.push(cells[columns.clone()].iter().fold(line, |line, cell| {
                line.with(style(cell), &format!("{:>pitch$}", cell_text(cell)))
            }));
        }
    }
    lines
}

fn cell_text(cell: &Cell) -> String {
    match cell.content.texts() {
        [label, remark] if remark.is_empty() => label,
        texts => texts.join("/"),
    }
}

fn style(cell: &Cell) -> Style {
    INK.on(anstyle_lossy::rgb_to_xterm(cell.colour))
}
