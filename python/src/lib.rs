//! The native half of the Python package. It converts arguments and results, and decides nothing.

mod bridge;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bridge::{Bridge, PythonCluster};
use minruler::{Decimal, Error, ErrorKind, MAX_LENGTHS, Options, Problem, Report, Rules};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// A result as JSON, text and SVG.
type Rendered = (String, String, String);

fn render(report: &impl Report) -> Rendered {
    (report.to_json(), report.to_text(80), report.to_svg())
}

fn raise(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Input => PyValueError::new_err(error.to_string()),
        ErrorKind::Io => PyOSError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

/// A number by its text, so that `0.1` is exactly a tenth, whatever its type.
fn decimal(value: &Bound<PyAny>) -> PyResult<Decimal> {
    value.str()?.to_cow()?.parse().map_err(raise)
}

/// Stops past every limit, so that the library refuses an endless iterable.
fn decimals(values: &Bound<PyAny>) -> PyResult<Vec<Decimal>> {
    if values.is_instance_of::<pyo3::types::PyString>() || values.is_instance_of::<pyo3::types::PyBytes>() {
        return Err(PyValueError::new_err("give the numbers as a list, a range or an array, not as text"));
    }
    values.try_iter()?.take(2 * MAX_LENGTHS + 1).map(|value| decimal(&value?)).collect()
}

fn whole(name: &str, value: &Bound<PyAny>) -> PyResult<usize> {
    value.extract().map_err(|_| PyValueError::new_err(format!("{name} must be a whole number, not {value}")))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct RuleArguments<'py> {
    longer: bool,
    max_length: Option<Bound<'py, PyAny>>,
    max_marks: Option<Bound<'py, PyAny>>,
    repeats: bool,
    min_gap: Option<Bound<'py, PyAny>>,
    keep: Bound<'py, PyAny>,
    robust: bool,
}

impl RuleArguments<'_> {
    fn rules(&self) -> PyResult<Rules> {
        let mut rules = Rules::new().longer(self.longer).repeats(self.repeats).robust(self.robust);
        if let Some(length) = &self.max_length {
            rules = rules.max_length(decimal(length)?);
        }
        if let Some(marks) = &self.max_marks {
            rules = rules.max_marks(whole("max_marks", marks)?);
        }
        if let Some(gap) = &self.min_gap {
            rules = rules.min_gap(decimal(gap)?);
        }
        Ok(rules.keep(decimals(&self.keep)?))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct SearchArguments<'py> {
    threads: Option<Bound<'py, PyAny>>,
    time_limit: Option<f64>,
    checkpoint: Option<PathBuf>,
    progress: Option<Py<PyAny>>,
    cluster: Option<Py<PyAny>>,
}

impl SearchArguments<'_> {
    /// Runs `search` without the interpreter lock.
    fn run<R: Report>(
        self,
        py: Python,
        mut options: Options,
        search: impl Send + FnOnce(&Options) -> Result<R, Error>,
    ) -> PyResult<Rendered> {
        let bridge = Arc::new(Bridge::default());
        if let Some(threads) = &self.threads {
            options = options.threads(whole("threads", threads)?);
        }
        if let Some(seconds) = self.time_limit {
            if seconds.is_nan() || seconds < 0.0 {
                return Err(PyValueError::new_err("time_limit: give a number of seconds, such as 30 or 0.5"));
            }
            options = options.time_limit(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        if let Some(file) = self.checkpoint {
            options = options.checkpoint(file);
        }
        if let Some(cluster) = self.cluster {
            options = options.cluster(Arc::new(PythonCluster { cluster, bridge: Arc::clone(&bridge) }));
        }
        let (reporter, callback) = (Arc::clone(&bridge), self.progress);
        options = options
            .cancel(&bridge.cancel)
            .progress(move |progress| reporter.report(callback.as_ref(), progress));
        let result = py.detach(|| search(&options).map(|report| render(&report)));
        bridge.reraise()?;
        result.map_err(raise)
    }
}

#[pyfunction]
fn solve(
    lengths: &Bound<PyAny>,
    rules: RuleArguments,
    search: SearchArguments,
    all: bool,
    count: bool,
    marks_only: bool,
) -> PyResult<Rendered> {
    let problem = Problem::with_rules(decimals(lengths)?, &rules.rules()?).map_err(raise)?;
    let options = Options::new().all(all).count(count).marks_only(marks_only);
    search.run(lengths.py(), options, |options| minruler::solve(&problem, options))
}

#[pyfunction]
fn longest(marks: &Bound<PyAny>, longer: bool, robust: bool, search: SearchArguments) -> PyResult<Rendered> {
    let (count, rules) = (whole("the number of marks", marks)?, Rules::new().longer(longer).robust(robust));
    search.run(marks.py(), Options::new(), |options| minruler::longest(count, &rules, options))
}

#[pyfunction]
fn check(
    marks: &Bound<PyAny>,
    lengths: Option<&Bound<PyAny>>,
    gaps: bool,
    rules: RuleArguments,
) -> PyResult<Rendered> {
    let (values, lengths, rules) = (decimals(marks)?, lengths.map(decimals).transpose()?, rules.rules()?);
    let audit = if gaps { minruler::check_gaps } else { minruler::check };
    marks
        .py()
        .detach(|| audit(values, lengths.as_deref(), &rules).map(|report| render(&report)))
        .map_err(raise)
}

#[pyfunction]
fn run_task(py: Python, task: &[u8]) -> PyResult<Vec<u8>> {
    py.detach(|| minruler::run_task(task)).map_err(raise)
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(solve, module)?)?;
    module.add_function(wrap_pyfunction!(longest, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(run_task, module)?)
}
