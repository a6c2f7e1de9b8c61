//! Python's values in the notation.

use cute_types_core::notation::{MAX_LENGTH, MAX_NESTING};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PySlice, PyString, PyTuple};

use crate::layout::Layout;
use crate::values::{DESCRIPTOR, OPAQUE};

/// Stops just past the notation's limits, so that the parser refuses a list that holds itself.
#[derive(Default)]
pub struct Writer {
    text: String,
    is_cut: bool,
}

impl Writer {
    pub fn operand(value: &Bound<'_, PyAny>) -> PyResult<String> {
        let mut writer = Self::default();
        writer.write(value, 0)?;
        Ok(writer.text)
    }

    /// The same for text that goes to no parser, which must not be cut short.
    pub fn whole(value: &Bound<'_, PyAny>) -> PyResult<String> {
        let mut writer = Self::default();
        writer.write(value, 0)?;
        if writer.is_cut {
            return Err(PyValueError::new_err(format!(
                "the notation has at most {MAX_LENGTH} bytes and {MAX_NESTING} levels"
            )));
        }
        Ok(writer.text)
    }

    pub fn call(
        name: &str,
        operands: &Bound<'_, PyTuple>,
        keywords: &Bound<'_, PyDict>,
    ) -> PyResult<String> {
        let mut writer = Self::default();
        writer.push(&format!("{name}("));
        let positional = operands.iter().map(|operand| (String::new(), operand));
        let named = keywords
            .iter()
            .map(|(keyword, operand)| (format!("{keyword}="), operand));
        for (index, (keyword, operand)) in positional.chain(named).enumerate() {
            writer.push(if index == 0 { "" } else { ", " });
            writer.push(&keyword);
            // The bits of an instruction descriptor do not say its kind, and its call does.
            match operand.is_instance(DESCRIPTOR.get(operand.py())?)? {
                true => writer.write(&operand.getattr("_expression")?, 0)?,
                false => writer.write(&operand, 0)?,
            }
        }
        writer.push(")");
        Ok(writer.text)
    }

    fn push(&mut self, text: &str) {
        if !self.is_cut {
            self.text += text;
            self.is_cut = self.text.len() > MAX_LENGTH;
        }
    }

    fn write(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> PyResult<()> {
        let py = value.py();
        if let Ok(layout) = value.cast::<Layout>() {
            self.push(&layout.get().0.to_string());
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            self.sequence(["(", ")"], tuple.iter(), depth)?;
        } else if let Ok(list) = value.cast::<PyList>() {
            self.sequence(["[", "]"], list.iter(), depth)?;
        } else if let Ok(text) = value.cast::<PyString>() {
            self.push(&text.to_string_lossy());
        } else if value.is_none()
            || value.is_instance_of::<PySlice>() && value.eq(PySlice::full(py))?
        {
            self.push("_");
        } else if value.is_instance_of::<PyInt>() {
            // A descriptor prints in hexadecimal, and the notation's booleans are in lower case.
            self.push(&value.str()?.to_string_lossy().to_lowercase());
        } else if value.hasattr(intern!(py, "__index__"))? {
            self.write(
                value
                    .call_method0(intern!(py, "__index__"))?
                    .cast::<PyInt>()?,
                depth,
            )?;
        } else if value.is_instance(OPAQUE.get(py)?)? {
            self.push(
                &value
                    .getattr(intern!(py, "expression"))?
                    .extract::<String>()?,
            );
        } else {
            return Err(PyTypeError::new_err(format!(
                "expected a Layout, an int, a tuple, a list, None or a str in the notation, found {}",
                value.get_type().name()?
            )));
        }
        Ok(())
    }

    fn sequence<'py>(
        &mut self,
        [open, close]: [&str; 2],
        items: impl Iterator<Item = Bound<'py, PyAny>>,
        depth: usize,
    ) -> PyResult<()> {
        self.push(open);
        self.is_cut |= depth > MAX_NESTING;
        for (index, item) in items.enumerate() {
            if self.is_cut {
                break;
            }
            self.push(if index == 0 { "" } else { "," });
            self.write(&item, depth + 1)?;
        }
        self.push(close);
        Ok(())
    }
}
