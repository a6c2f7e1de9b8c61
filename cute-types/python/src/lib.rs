//! The native half of the Python package. Every question is written in the notation, so that Python
//! gets the answers and the refusals of `cute`.

mod layout;
mod notation;
mod values;

use std::ffi::OsString;

use cute_types_cli::Refusal;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use notation::Writer;

/// The `ValueError` with the text that `cute` prints.
fn refused(refusal: Refusal) -> PyErr {
    let text = refusal.to_string();
    let text = text.trim_start_matches("error: ").trim_end();
    PyValueError::new_err(text.replace("\n       ", "\n").replace("\n     | ", "\n  "))
}

/// Evaluates an expression in the notation.
#[pyfunction]
#[pyo3(signature = (text, /))]
fn eval<'py>(text: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
    values::of_expression(text.py(), &text.to_string_lossy())
}

/// Writes a value in the notation.
#[pyfunction]
#[pyo3(signature = (value, /))]
fn to_notation(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Writer::whole(value)
}

#[pyfunction]
fn call<'py>(
    name: &str,
    operands: &Bound<'py, PyTuple>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyAny>> {
    values::of_expression(operands.py(), &Writer::call(name, operands, keywords)?)
}

/// The text, the JSON and the SVG of a command's answer, and whether it passes.
#[pyfunction]
fn run(
    command: &str,
    operand: &Bound<'_, PyAny>,
    options: Vec<(String, Bound<'_, PyAny>)>,
) -> PyResult<(String, String, Option<String>, bool)> {
    let (py, operand) = (operand.py(), Writer::operand(operand)?);
    let values = options.iter().map(|(_, value)| Writer::operand(value));
    let values: Vec<String> = values.collect::<PyResult<_>>()?;
    let names = options.iter().map(|(name, _)| name.as_str());
    let options: Vec<(&str, &str)> = names.zip(values.iter().map(String::as_str)).collect();
    py.detach(|| {
        let report = cute_types_cli::run(command, &operand, &options).map_err(refused)?;
        let ending = report
            .refusal()
            .map(ToString::to_string)
            .unwrap_or_default();
        Ok((
            format!("{report}{ending}"),
            report.to_json(),
            report.to_svg(),
            report.passes(),
        ))
    })
}

/// Rewrites the types in the output of a C++ compiler or of rustc into the notation.
#[pyfunction]
#[pyo3(signature = (output, /))]
fn rewrite(output: &Bound<'_, PyString>) -> String {
    cute_types_cli::rewrite(&output.to_string_lossy())
}

#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cute_types_cli::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{call, eval, layout::Layout, main, rewrite, run, to_notation};
}
