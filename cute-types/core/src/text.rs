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

    /// Appends `sentence`, with each `{name}` replaced by the number of that name.
    pub(crate) const fn push_filled(&mut self, sentence: &str, numbers: &[(&str, i64)]) {
        let mut rest = sentence.as_bytes();
        while !rest.is_empty() {
            let (plain, marked) = split_before(rest, b'{');
            self.push(plain);
            let [_, marked @ ..] = marked else { return };
            let (name, closed) = split_before(marked, b'}');
            each!(i in 0, numbers.len() => {
                if is_same(numbers[i].0.as_bytes(), name) {
                    Piece(numbers[i].1).write(self);
                }
            });
            rest = closed.split_at(1).1;
        }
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

const fn split_before(bytes: &[u8], mark: u8) -> (&[u8], &[u8]) {
    let mut end = 0;
    while end < bytes.len() && bytes[end] != mark {
        end += 1;
    }
    bytes.split_at(end)
}

const fn is_same(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([first, a @ ..], [other, b @ ..]) => *first == *other && is_same(a, b),
        _ => a.len() == b.len(),
    }
}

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
