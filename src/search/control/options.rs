//! How to search: what to report, and with what means.

use std::any::Any;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::cluster::Cluster;
use super::progress::Progress;
use super::tuning::Tuning;
use crate::model::decimal::Decimal;
use crate::model::error::Error;
use crate::model::message::Message;
use crate::model::problem::MAX_LENGTHS;

/// No useful ruler has more than four marks a length.
const MAX_START_MARKS: usize = 4 * MAX_LENGTHS;

type Callback = Arc<dyn Fn(&Progress) + Send + Sync>;
/// Takes an outcome of whichever type the search returns.
type InterimCallback = Arc<dyn Fn(&dyn Any) + Send + Sync>;

/// Settings for one search. The default finds one optimal ruler, on all cores, however long it takes.
///
/// ```
/// use std::time::Duration;
/// let options = minruler::Options::new().count(true).time_limit(Duration::from_secs(5));
/// let outcome = minruler::solve(&minruler::Problem::new(1..=13)?, &options)?;
/// assert_eq!(outcome.count(), Some(6));
/// # Ok::<(), minruler::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) all: bool,
    pub(crate) count: bool,
    pub(crate) distinct: bool,
    pub(crate) marks_only: bool,
    pub(crate) smallest_up_to: usize,
    pub(crate) start: Option<Arc<[Decimal]>>,
    pub(crate) threads: usize,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) work_limit: Option<u64>,
    pub(crate) cancel: Cancel,
    pub(crate) progress: Option<Callback>,
    pub(crate) interim: Option<InterimCallback>,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) cluster: Option<Arc<dyn Cluster>>,
    pub(crate) tuning: Tuning,
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lists every optimal ruler, mirror images included.
    ///
    /// Under tolerances it lists *maps*: so many optimal rulers that each other one lies within the greatest
    /// tolerance, mark by mark, of a map or its mirror image. A finished list of one proves the map unique.
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Counts the optimal rulers, mirror images included, without storing them. It does not go with tolerances.
    pub fn count(self, count: bool) -> Self {
        Self { count, ..self }
    }

    /// Makes [`Options::all`] and [`Options::count`] take one ruler from each class: under mirroring on a line,
    /// and under rotation and mirroring on a circle. Only rulers that both obey the rules are of one class.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Stops once the number of marks is proved, even if a shorter ruler may exist.
    pub fn marks_only(self, marks_only: bool) -> Self {
        Self { marks_only, ..self }
    }

    /// Where the optimum has at most this many marks, returns the lexicographically smallest optimal
    /// ruler. That takes longer than finding any one.
    pub fn smallest_up_to(self, marks: usize) -> Self {
        Self { smallest_up_to: marks, ..self }
    }

    /// Offers a known ruler, which can speed the search up. It is audited, and one that fails is an error.
    ///
    /// It does not change what is optimal, but it may be the ruler that is returned: by a stopped search
    /// that found none better, or by a finished one if it is optimal.
    pub fn start(self, marks: impl IntoIterator<Item = impl Into<Decimal>>) -> Self {
        // An endless list must not be stored. One mark too many shows that the list was too long.
        let start = marks.into_iter().take(MAX_START_MARKS + 1).map(Into::into).collect();
        Self { start: Some(start), ..self }
    }

    /// Uses up to this many threads, but no more than there are cores; 0 means all cores. The answer does
    /// not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops after this time, with the best ruler and bound so far.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops after about this many steps, of which a core does some 10^8 a second.
    ///
    /// The search then runs on one thread, so that it stops at the same point on every run.
    pub fn work_limit(self, steps: u64) -> Self {
        Self { work_limit: Some(steps), ..self }
    }

    /// Stops when this handle is cancelled.
    pub fn cancel(self, handle: &Cancel) -> Self {
        Self { cancel: handle.clone(), ..self }
    }

    /// Calls `callback` on the calling thread: with the first ruler, then about ten times a second.
    pub fn progress(self, callback: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    /// Calls `callback` at the start and then several times a second, with what the search would return if it were
    /// interrupted now. `R` is the type that it returns.
    ///
    /// This serves the web page, which can stop a search only by ending it, and may change in any release.
    #[doc(hidden)]
    pub fn interim<R: Any>(self, callback: impl Fn(&R) + Send + Sync + 'static) -> Self {
        let untyped = move |result: &dyn Any| {
            if let Some(result) = result.downcast_ref() {
                callback(result);
            }
        };
        Self { interim: Some(Arc::new(untyped)), ..self }
    }

    /// Saves the search to this file as it runs, and resumes from it if it exists.
    pub fn checkpoint(self, file: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(file.into()), ..self }
    }

    /// Runs the search on other machines, in place of local threads.
    pub fn cluster(self, cluster: Arc<dyn Cluster>) -> Self {
        Self { cluster: Some(cluster), ..self }
    }

    /// Overrides the choices that the search makes by itself.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }
}

/// Says why the ruler given to [`Options::start`] is not acceptable.
pub fn refuse_start(cause: impl Into<Message>) -> Error {
    about_start(Error::input(cause))
}

pub fn about_start(error: Error) -> Error {
    error.about(|names| names.start.to_owned())
}

impl fmt::Debug for Options {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Options")
            .field("all", &self.all)
            .field("count", &self.count)
            .field("distinct", &self.distinct)
            .field("marks_only", &self.marks_only)
            .field("threads", &self.threads)
            .field("time_limit", &self.time_limit)
            .field("work_limit", &self.work_limit)
            .field("checkpoint", &self.checkpoint)
            .finish_non_exhaustive()
    }
}

/// Stops a search from another thread, a callback or a signal handler. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that is not yet cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this handle to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    /// Uses an existing flag, such as one that a signal handler sets.
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
