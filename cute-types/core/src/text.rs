//! Formatting that works in `const fn`, so that consts, macros and programs share one wording.

/// Holds the longest layout that the limits allow.
const CAPACITY: usize = 2560;
const ELLIPSIS: &[u8] = b"...";

/// A string of bounded length. What does not fit is replaced by `...`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Text {
    bytes: [u8; CAPACITY],
    len: usize,
    full: bool,
}

impl Text {
    /// The empty text.
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self {
            bytes: [0; CAPACITY],
            len: 0,
            full: false,
        }
    }

    /// The length in bytes.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether nothing was written.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// What was written.
    pub const fn as_str(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        text.push(self.bytes.split_at(self.len).0);
    }

    /// Takes all of `bytes` or none, so that no character is cut in half.
    const fn push(&mut self, mut bytes: &[u8]) {
        if self.full {
            return;
        }
        if self.len + bytes.len() + ELLIPSIS.len() > CAPACITY {
            self.full = true;
            bytes = ELLIPSIS;
        }
        each!(i in 0, bytes.len() => { self.bytes[self.len + i] = bytes[i]; });
        self.len += bytes.len();
    }

    /// Appends `value` in `radix`, padded with zeros to `width` digits.
    pub const fn push_digits(&mut self, mut value: u64, radix: u64, width: usize) {
        let mut digits = [b'0'; 64];
        let mut start = digits.len();
        while value > 0 || digits.len() - start < width {
            start -= 1;
            digits[start] = b"0123456789abcdef"[(value % radix) as usize];
            value /= radix;
        }
        self.push(digits.split_at(start).1);
    }
}

printable!(Text);

/// One operand of `text!`. Inherent impls stand in for a trait, which `const fn` cannot call.
pub struct Piece<T>(pub T);

impl Piece<&str> {
    /// Appends the piece.
    pub const fn write(self, text: &mut Text) {
        text.push(self.0.as_bytes());
    }
}

impl Piece<i64> {
    /// Appends the piece.
    pub const fn write(self, text: &mut Text) {
        if self.0 < 0 {
            text.push(b"-");
        }
        text.push_digits(self.0.unsigned_abs(), 10, 1);
    }
}

impl Piece<usize> {
    /// Appends the piece.
    pub const fn write(self, text: &mut Text) {
        text.push_digits(self.0 as u64, 10, 1);
    }
}
