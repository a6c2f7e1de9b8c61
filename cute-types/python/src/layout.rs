//! The class `Layout`.

use std::hash::{DefaultHasher, Hash, Hasher};

use cute_types_core::DynLayout;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::notation::Writer;
use crate::values::{self, of_expression, of_tuple};

/// A notebook keeps what it shows, so a larger layout is drawn only on request.
const MAX_DRAWN_UNASKED: i64 = 4096;

/// A map from coordinates to offsets: `Layout("(4,8):(8,1)")` or `Layout((4, 8), (8, 1))`.
///
/// A shape alone gives its column-major layout.
#[pyclass(frozen, eq, module = "cute_types")]
#[derive(PartialEq)]
pub struct Layout(pub DynLayout);

#[pymethods]
impl Layout {
    #[new]
    #[pyo3(signature = (shape, stride = None))]
    fn new(shape: &Bound<'_, PyAny>, stride: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let mut text = Writer::operand(shape)?;
        if let Some(stride) = stride {
            text = format!("{text}:{}", Writer::operand(stride)?);
        }
        let answer = values::evaluate(&text)?;
        match answer.to_value().map(|value| value.to_layout()) {
            Some(Ok(layout)) => Ok(Self(layout)),
            Some(Err(cause)) => Err(PyValueError::new_err(format!(
                "{answer} is not a layout\n{cause}"
            ))),
            None => Err(PyValueError::new_err(format!("{answer} is not a layout"))),
        }
    }

    /// The extents.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        of_tuple(py, self.0.shape())
    }

    /// The strides, in which a basis stride is a string such as "1@0".
    #[getter]
    fn stride<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        of_tuple(py, self.0.stride())
    }

    /// The (B, M, S) of its swizzle, or None.
    #[getter]
    fn swizzle(&self) -> Option<(i64, i64, i64)> {
        let swizzle = self.0.swizzle()?;
        Some((swizzle.bits(), swizzle.base(), swizzle.shift()))
    }

    /// What is added before the swizzle.
    #[getter]
    fn offset(&self) -> i64 {
        self.0.offset()
    }

    /// The offset of a coordinate. If None keeps some modes, the slice.
    #[pyo3(signature = (*coordinate))]
    fn __call__<'py>(&self, coordinate: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
        let py = coordinate.py();
        let at = match coordinate.len() {
            1 => coordinate.get_item(0)?,
            _ => coordinate.clone().into_any(),
        };
        if let Some(offset) = at.extract().ok().and_then(|index| self.0.get(index)) {
            return offset.into_bound_py_any(py);
        }
        let at = Writer::operand(&at)?;
        let keeps_modes = at
            .split(['(', ',', ')', '[', ']'])
            .any(|leaf| leaf.trim() == "_");
        let operation = if keeps_modes { "slice" } else { "crd2idx" };
        of_expression(py, &format!("{operation}({at}, {})", self.0))
    }

    /// The rank.
    fn __len__(&self) -> usize {
        self.0.rank()
    }

    /// A mode, as `get` gives it.
    fn __getitem__<'py>(&self, py: Python<'py>, index: i64) -> PyResult<Bound<'py, PyAny>> {
        let rank = self.0.rank() as i64;
        if !(-rank..rank).contains(&index) {
            return Err(PyIndexError::new_err(format!(
                "{} has no mode {index}",
                self.0
            )));
        }
        of_expression(py, &format!("get({}, {})", self.0, index.rem_euclid(rank)))
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.to_string().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Layout('{}')", self.0)
    }

    fn _repr_svg_(&self) -> Option<String> {
        let text = (self.0.size() <= MAX_DRAWN_UNASKED).then(|| self.0.to_string())?;
        cute_types_cli::run("show", &text, &[]).ok()?.to_svg()
    }
}
