//! Runs a search for Python, and hands back what it found however it ended.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use minruler::{Error, Format, Notation, Options, Report};
use pyo3::exceptions::{PyBaseException, PyValueError};
use pyo3::prelude::*;

use crate::arguments::{each, whole};
use crate::bridge::{Bridge, PythonCluster};
use crate::errors::{about, raise};
use crate::style::Style;

const COLUMNS: usize = 80;

/// A result as JSON and as text, and its undrawn picture.
pub type Rendered = (String, String, String);
/// A search that an exception ended may have a result too.
pub type Ending = (Option<Rendered>, Option<Py<PyBaseException>>);

#[derive(Clone, Copy, Default)]
pub struct Renderer {
    pub prints_stats: bool,
    pub compares: bool,
    pub notation: Notation,
}

impl Renderer {
    pub fn render(self, report: &dyn Report) -> Rendered {
        let render = |format: Format| report.render(format.compare(self.compares).notation(self.notation));
        let mut picture = report.picture_in(self.notation);
        if self.compares {
            picture = picture.compare();
        }
        let text = render(Format::text(COLUMNS).stats(self.prints_stats));
        (render(Format::json().stats(true)), text, picture.to_json())
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SearchArguments<'py> {
    all: bool,
    count: bool,
    distinct: bool,
    #[pyo3(default)]
    marks_only: bool,
    start: Option<Bound<'py, PyAny>>,
    threads: Option<Bound<'py, PyAny>>,
    time_limit: Option<f64>,
    checkpoint: Option<PathBuf>,
    stats: bool,
    #[pyo3(default)]
    compare: bool,
    progress: Option<Py<PyAny>>,
    cluster: Option<Py<PyAny>>,
}

impl SearchArguments<'_> {
    /// Runs `search` without the interpreter lock.
    pub fn run<R: Report + 'static>(
        self,
        py: Python,
        style: &Style,
        search: impl Send + FnOnce(&Options) -> Result<R, Error>,
    ) -> PyResult<Ending> {
        let bridge = Arc::new(Bridge::default());
        let prints_stats = self.stats;
        let compares = self.compare;
        let options = self.options(&bridge, style)?;
        let renderer = Renderer { prints_stats, compares, notation: style.notation() };
        let (rendered, error) = py.detach(|| match search(&options) {
            Ok(result) => (Some(renderer.render(&result)), None),
            Err(error) => (error.result::<R>().map(|result| renderer.render(result)), Some(error)),
        });
        // A Ctrl-C since the last report would otherwise be raised without the result.
        let interrupt = py.check_signals().err();
        let exception = bridge.take_exception().or(interrupt).or(error.map(raise));
        Ok((rendered, exception.map(|exception| exception.into_value(py))))
    }

    fn options(self, bridge: &Arc<Bridge>, style: &Style) -> PyResult<Options> {
        if self.distinct && !self.all && !self.count {
            return Err(PyValueError::new_err("`distinct` needs `all` or `count`"));
        }
        let mut options = Options::new()
            .all(self.all)
            .count(self.count)
            .distinct(self.distinct)
            .marks_only(self.marks_only);
        if let Some(marks) = &self.start {
            options = options.start(about("start", each(marks, |mark| style.size(mark)))?);
        }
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
            options = options.cluster(Arc::new(PythonCluster { cluster, bridge: Arc::clone(bridge) }));
        }
        let reporter = Arc::clone(bridge);
        let callback = self.progress;
        Ok(options
            .cancel(&bridge.cancel)
            .progress(move |progress| reporter.report(callback.as_ref(), progress)))
    }
}
