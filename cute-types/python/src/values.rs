//! The engine's results as Python's values.

use cute_types_core::calls::Answer;
use cute_types_core::internal::{TilerView, Value};
use cute_types_core::notation;
use cute_types_core::{DynLayout, IntTuple, Tiler};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple, PyType};

use crate::layout::Layout;

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// A class of `cute_types._values`.
pub struct Class(&'static str, PyOnceLock<Py<PyType>>);

impl Class {
    pub fn get<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyType>> {
        self.1.import(py, "cute_types._values", self.0)
    }
}

pub static OPAQUE: Class = Class("Opaque", PyOnceLock::new());
pub static DESCRIPTOR: Class = Class("Descriptor", PyOnceLock::new());

pub fn evaluate(expression: &str) -> PyResult<Answer> {
    notation::evaluate(expression).map_err(|_| {
        let refusal =
            cute_types_cli::run("eval", expression, &[]).expect_err("it runs the same engine");
        crate::refused(refusal)
    })
}

pub fn of_expression<'py>(py: Python<'py>, expression: &str) -> Object<'py> {
    let answer = evaluate(expression)?;
    match (answer.to_value(), answer) {
        (Some(Value::Bool(answer)), _) => answer.into_bound_py_any(py),
        (Some(Value::Tuple(tuple)), _) => of_tuple(py, &tuple),
        (Some(Value::Layout(layout)), _) => of_layout(py, layout),
        (Some(Value::Tiler(tiler)), _) => of_tiler(py, &tiler),
        (Some(Value::Sliced(layout, offset)), _) => {
            (of_layout(py, layout)?, of_tuple(py, &offset)?).into_bound_py_any(py)
        }
        (_, Answer::Holds(())) => true.into_bound_py_any(py),
        (_, Answer::Gmma(_) | Answer::Umma(_) | Answer::Instruction(_)) => {
            DESCRIPTOR.get(py)?.call1((answer.to_string(), expression))
        }
        _ => OPAQUE.get(py)?.call1((expression, answer.to_string())),
    }
}

pub fn of_layout(py: Python<'_>, layout: DynLayout) -> Object<'_> {
    Layout(layout).into_bound_py_any(py)
}

/// `_` is `None`, and a basis stride is its text, such as `"1@0"`.
pub fn of_tuple<'py>(py: Python<'py>, tuple: &IntTuple) -> Object<'py> {
    if tuple.is_tuple() {
        let modes = (0..tuple.rank()).map(|mode| of_tuple(py, &tuple.mode(mode)));
        Ok(PyTuple::new(py, modes.collect::<PyResult<Vec<_>>>()?)?.into_any())
    } else if tuple.is_free(0) {
        Ok(py.None().into_bound(py))
    } else if tuple.has_basis() || tuple.is_run_time(0) {
        tuple.to_string().into_bound_py_any(py)
    } else {
        tuple.leaf(0).into_bound_py_any(py)
    }
}

fn of_tiler<'py>(py: Python<'py>, tiler: &Tiler) -> Object<'py> {
    match tiler.view() {
        TilerView::Keep => Ok(py.None().into_bound(py)),
        TilerView::Extent(extent) => extent.into_bound_py_any(py),
        TilerView::Layout(layout) => of_layout(py, layout),
        TilerView::ByMode(rank) => {
            let modes = (0..rank).map(|mode| of_tiler(py, &tiler.mode(mode)));
            Ok(PyList::new(py, modes.collect::<PyResult<Vec<_>>>()?)?.into_any())
        }
    }
}
