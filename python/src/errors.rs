//! The library's errors as Python's.

use minruler::{Error, ErrorKind};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pub fn raise(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Input => PyValueError::new_err(error.to_string()),
        ErrorKind::Io => PyOSError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

/// Puts the keyword in front of a complaint about its value.
pub fn about<T>(keyword: &str, converted: PyResult<T>) -> PyResult<T> {
    converted.map_err(|error| {
        Python::attach(|py| {
            if !error.is_instance_of::<PyValueError>(py) {
                return error;
            }
            PyValueError::new_err(format!("{keyword}: {}", error.value(py)))
        })
    })
}
