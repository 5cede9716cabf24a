//! Calls from a running search back into Python.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use minruler::{Cancel, Cluster, ClusterError, Progress};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// An exception in any call, Ctrl-C included, stops the search in good order and is raised afterwards.
#[derive(Default)]
pub struct Bridge {
    pub cancel: Cancel,
    exception: Mutex<Option<PyErr>>,
}

impl Bridge {
    fn call<T: Default>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> T {
        Python::attach(call).unwrap_or_else(|exception| {
            self.cancel.cancel();
            if let Ok(mut first) = self.exception.lock() {
                first.get_or_insert(exception);
            }
            T::default()
        })
    }

    pub fn take_exception(&self) -> Option<PyErr> {
        self.exception.lock().ok()?.take()
    }

    pub fn report(&self, callback: Option<&Py<PyAny>>, progress: &Progress) {
        self.call(|py| {
            py.check_signals()?;
            let Some(callback) = callback else { return Ok(()) };
            let spell = |&mark: &u64| progress.grid().value(mark).to_string();
            let fields = PyDict::new(py);
            fields.set_item(
                "marks",
                progress.best().map(|ruler| ruler.marks().iter().map(spell).collect::<Vec<_>>()),
            )?;
            fields.set_item("lower_bound", progress.lower_bound())?;
            fields.set_item("reach", progress.reach())?;
            fields.set_item("reach_upper_bound", progress.reach_upper_bound())?;
            fields.set_item("share_done", progress.share_done())?;
            fields.set_item("time_left", progress.time_left().map(|left| left.as_secs_f64()))?;
            fields.set_item("elapsed", progress.elapsed().as_secs_f64())?;
            callback.call(py, (), Some(&fields)).map(drop)
        });
    }
}

/// A Python object with the methods of [`Cluster`].
pub struct PythonCluster {
    pub cluster: Py<PyAny>,
    pub bridge: Arc<Bridge>,
}

impl Cluster for PythonCluster {
    fn slots(&self) -> usize {
        self.bridge.call(|py| self.cluster.call_method0(py, "slots")?.extract(py))
    }

    fn submit(&self, id: u64, task: Vec<u8>) -> Result<(), ClusterError> {
        self.bridge.call(|py| self.cluster.call_method1(py, "submit", (id, task)).map(drop));
        Ok(())
    }

    fn cancel(&self, id: u64) {
        self.bridge.call(|py| self.cluster.call_method1(py, "cancel", (id,)).map(drop));
    }

    fn forecast(&self, work: Duration) {
        self.bridge.call(|py| self.cluster.call_method1(py, "forecast", (work.as_secs_f64(),)).map(drop));
    }

    fn results(&self, timeout: Duration) -> Result<Vec<(u64, Vec<u8>)>, ClusterError> {
        Ok(self
            .bridge
            .call(|py| self.cluster.call_method1(py, "results", (timeout.as_secs_f64(),))?.extract(py)))
    }
}
