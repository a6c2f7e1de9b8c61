//! Stand-ins for the syntax that `const fn` lacks on stable Rust.

/// The `?` operator, without conversion.
#[doc(hidden)]
#[macro_export]
macro_rules! tri {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// `for $index in $start..$end`. The body may `break` and `continue`.
#[doc(hidden)]
#[macro_export]
macro_rules! each {
    ($index:ident in $start:expr, $end:expr => $body:block) => {{
        let (mut next, end) = ($start, $end);
        while next < end {
            let $index = next;
            next += 1;
            $body
        }
    }};
}

/// Joins strings, integers and references to tuples, layouts and the like into a `Text`.
#[doc(hidden)]
#[macro_export]
macro_rules! text {
    ($($piece:expr),* $(,)?) => {{
        let mut text = $crate::internal::Text::new();
        $crate::put!(&mut text, $($piece),*);
        text
    }};
}

/// Appends pieces to a `&mut Text`.
#[doc(hidden)]
#[macro_export]
macro_rules! put {
    ($text:expr, $($piece:expr),* $(,)?) => {{
        $($crate::internal::Piece($piece).write($text);)*
    }};
}

/// Makes a type with `const fn write(&self, &mut Text)` a piece of `text!`, and gives it `Display`
/// and `Debug` in the same notation.
macro_rules! printable {
    ($type:ty) => {
        impl $crate::text::Piece<&$type> {
            /// Appends the piece.
            pub const fn write(self, text: &mut $crate::text::Text) {
                self.0.write(text);
            }
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                // `pad` would cut the notation short under a precision such as `{:.3}`.
                let text = text![self];
                match formatter.precision() {
                    Some(_) => formatter.write_str(text.as_str()),
                    None => formatter.pad(text.as_str()),
                }
            }
        }

        impl core::fmt::Debug for $type {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(self, formatter)
            }
        }
    };
}
