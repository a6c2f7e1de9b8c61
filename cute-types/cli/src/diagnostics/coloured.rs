//! A line whose text can be edited under its terminal colours.

use super::spelling::Edit;

pub struct Coloured<'a> {
    pub plain: String,
    /// Each sequence that sets a style, after so many bytes of the plain text.
    styles: Vec<(usize, &'a str)>,
}

impl<'a> Coloured<'a> {
    pub fn new(mut line: &'a str) -> Self {
        let (mut plain, mut styles) = (String::new(), Vec::new());
        while let Some(start) = line.find("\x1b[") {
            let parameters = line[start + 2..]
                .trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == ';');
            let rest = parameters.strip_prefix(|mark: char| mark.is_ascii_alphabetic());
            let rest = rest.unwrap_or(parameters);
            plain += &line[..start];
            styles.push((plain.len(), &line[start..line.len() - rest.len()]));
            line = rest;
        }
        Self {
            plain: plain + line,
            styles,
        }
    }

    /// The line with `edits`, which are in order. A replacement takes the first highlight within what
    /// it replaces.
    pub fn edited(&self, edits: &[Edit]) -> String {
        let (mut line, mut done) = (String::new(), 0);
        let mut styles = self.styles.iter().peekable();
        let end = (self.plain.len()..self.plain.len(), String::new());
        for (range, replacement) in edits.iter().chain([&end]) {
            while let Some((at, style)) = styles.next_if(|(at, _)| *at <= range.start) {
                line.extend([&self.plain[done..*at], style]);
                done = *at;
            }
            line += &self.plain[done..range.start];
            let within = std::iter::from_fn(|| styles.next_if(|(at, _)| *at < range.end));
            let within: Vec<&str> = within.map(|(_, style)| *style).collect();
            let highlight = within.iter().take_while(|style| !is_reset(style)).count();
            let last_reset = within.iter().rposition(|style| is_reset(style));
            line.extend(within[..highlight].iter().copied());
            line += replacement;
            line.extend(within[last_reset.unwrap_or(highlight)..].iter().copied());
            done = range.end;
        }
        line
    }
}

fn is_reset(style: &str) -> bool {
    ["\x1b[0m", "\x1b[m"].contains(&style)
}
