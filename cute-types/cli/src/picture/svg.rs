//! A picture as SVG.

use anstyle::RgbColor;
use svg::node::element::path::Data;
use svg::node::element::{Group, Path, Rectangle, Text, Title};
use svg::{Document, Node};

use super::{Panel, Picture, shelves};

// Lengths in pixels.
const PAGE_WIDTH: usize = 1100;
const BORDER: usize = 16;
const GAP: usize = 28;
const LINE: usize = 20;
/// No common monospace font is wider at size 12, the size of the labels.
const CHARACTER: usize = 8;

const INK: &str = "#111";
const FAINT_INK: &str = "#555";

impl Picture {
    /// The grids on a white page, side by side where they fit.
    pub fn to_svg(&self) -> Document {
        let mut width = (title_width(&self.title)).max(self.legend.chars().count() * CHARACTER);
        let mut top = 2 * LINE + LINE / 2;
        let mut page = Group::new()
            .set("transform", translate(BORDER, BORDER))
            .add(title(&self.title))
            .add(text(&self.legend, 0, LINE + 13).set("fill", FAINT_INK));
        let frames = self.panels.iter().map(Frame::new).collect();
        for shelf in shelves(frames, Frame::width, GAP, PAGE_WIDTH) {
            let mut left = 0;
            for frame in &shelf {
                page.append(frame.draw().set("transform", translate(left, top)));
                width = width.max(left + frame.width());
                left += frame.width() + GAP;
            }
            top += shelf.iter().map(Frame::height).max().unwrap_or(0) + GAP;
        }
        let (width, height) = (width + 2 * BORDER, top - GAP + 2 * BORDER);
        Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set(
                "font-family",
                "DejaVu Sans Mono, Menlo, Consolas, monospace",
            )
            .set("font-size", 12)
            .set("fill", INK)
            .add(Title::new(&self.title))
            .add(rectangle([0, 0], [width, height]).set("fill", "#fff"))
            .add(page)
    }
}

/// A panel with its measurements.
struct Frame<'a> {
    panel: &'a Panel,
    /// The width and the height of a cell.
    cell: [usize; 2],
    /// Where the first cell begins, past the title and the numbers.
    corner: [usize; 2],
}

impl<'a> Frame<'a> {
    fn new(panel: &'a Panel) -> Self {
        let [label, remark] = panel.text_widths();
        let title_height = if panel.title.is_some() { LINE } else { 0 };
        Self {
            panel,
            cell: [
                label.max(remark).max(2) * CHARACTER + 8,
                if remark > 0 { 32 } else { 24 },
            ],
            corner: [panel.margin() * CHARACTER + 6, title_height + LINE],
        }
    }

    fn x(&self, column: usize) -> usize {
        self.corner[0] + column * self.cell[0]
    }

    fn y(&self, row: usize) -> usize {
        self.corner[1] + row * self.cell[1]
    }

    fn width(&self) -> usize {
        let title = self.panel.title.as_deref().map_or(0, title_width);
        self.x(self.panel.columns()).max(title)
    }

    fn height(&self) -> usize {
        self.y(self.panel.rows.len())
    }

    fn draw(&self) -> Group {
        let mut group = Group::new();
        if let Some(heading) = &self.panel.title {
            group.append(title(heading));
        }
        group
            .add(self.numbers())
            .add(self.cells())
            .add(
                self.lines([1, 1])
                    .set("stroke", "#999")
                    .set("stroke-width", 0.5),
            )
            .add(
                self.lines(self.panel.block)
                    .set("stroke", "#222")
                    .set("stroke-width", 1.5),
            )
    }

    fn numbers(&self) -> Group {
        let mut numbers = Group::new().set("font-size", 10).set("fill", FAINT_INK);
        for column in 0..self.panel.columns() {
            let (x, y) = (self.x(column) + self.cell[0] / 2, self.y(0) - 6);
            numbers.append(text(&column.to_string(), x, y).set("text-anchor", "middle"));
        }
        for row in 0..self.panel.rows.len() {
            let (x, y) = (self.x(0) - 6, self.y(row) + self.cell[1] / 2 + 4);
            numbers.append(text(&row.to_string(), x, y).set("text-anchor", "end"));
        }
        numbers
    }

    fn cells(&self) -> Group {
        let (mut fills, mut labels) = (Group::new(), Group::new());
        let mut remarks = Group::new().set("font-size", 10).set("fill", "#333");
        for (row, cells) in self.panel.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let (x, y, RgbColor(red, green, blue)) = (self.x(column), self.y(row), cell.colour);
                let fill = format!("#{red:02x}{green:02x}{blue:02x}");
                fills.append(rectangle([x, y], self.cell).set("fill", fill));
                let ([label, remark], middle) = (cell.content.texts(), x + self.cell[0] / 2);
                if remark.is_empty() {
                    labels.append(text(&label, middle, y + self.cell[1] / 2 + 4));
                } else {
                    labels.append(text(&label, middle, y + 14));
                    remarks.append(text(&remark, middle, y + 27));
                }
            }
        }
        let cells = Group::new().set("text-anchor", "middle");
        cells.add(fills).add(labels).add(remarks)
    }

    /// The border, and a line after every so many rows and columns.
    fn lines(&self, [row_step, column_step]: [usize; 2]) -> Path {
        let (rows, columns) = (self.panel.rows.len(), self.panel.columns());
        let mut data = Data::new();
        for row in (0..rows).step_by(row_step).chain([rows]) {
            data = data
                .move_to((self.x(0), self.y(row)))
                .horizontal_line_to(self.x(columns));
        }
        for column in (0..columns).step_by(column_step).chain([columns]) {
            data = data
                .move_to((self.x(column), self.y(0)))
                .vertical_line_to(self.y(rows));
        }
        Path::new().set("d", data).set("stroke-linecap", "square")
    }
}

fn text(content: &str, x: usize, y: usize) -> Text {
    Text::new(content).set("x", x).set("y", y)
}

fn title(content: &str) -> Text {
    text(content, 0, 13)
        .set("font-size", 13)
        .set("font-weight", "bold")
}

fn title_width(content: &str) -> usize {
    content.chars().count() * CHARACTER
}

fn rectangle([x, y]: [usize; 2], [width, height]: [usize; 2]) -> Rectangle {
    let corner = Rectangle::new().set("x", x).set("y", y);
    corner.set("width", width).set("height", height)
}

fn translate(x: usize, y: usize) -> String {
    format!("translate({x} {y})")
}
