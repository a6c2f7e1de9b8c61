//! Standard input, whole or a line at a time.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use cute_types_core::notation::MAX_LENGTH;

/// One byte more than the parser takes, so that it refuses whatever was cut short.
const KEPT: usize = MAX_LENGTH + 1;

/// All of standard input, as one expression.
pub fn read_expression() -> io::Result<String> {
    let mut bytes = Vec::new();
    standard_input().take(KEPT as u64).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn standard_input() -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(io::stdin().lock())
}

/// Reads lines that end in LF, CRLF or CR, in constant memory.
pub struct Lines<R> {
    reader: BufReader<R>,
    line: Vec<u8>,
    number: usize,
    after_cr: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            reader: BufReader::new(source),
            line: Vec::new(),
            number: 0,
            after_cr: false,
        }
    }

    /// The next line and its number. Calls `before_waiting` whenever it has to ask for more input.
    pub fn next(
        &mut self,
        mut before_waiting: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<(usize, Cow<'_, str>)>> {
        self.line.clear();
        loop {
            if self.reader.buffer().is_empty() {
                before_waiting()?;
            }
            let chunk = self.reader.fill_buf()?;
            let Some(&first) = chunk.first() else {
                if self.line.is_empty() {
                    return Ok(None);
                }
                break;
            };
            if std::mem::take(&mut self.after_cr) && first == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = chunk.iter().position(|byte| b"\r\n".contains(byte));
            let length = end.unwrap_or(chunk.len());
            let kept = length.min(KEPT - self.line.len());
            self.line.extend_from_slice(&chunk[..kept]);
            self.after_cr = chunk.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        self.number += 1;
        Ok(Some((self.number, String::from_utf8_lossy(&self.line))))
    }
}
