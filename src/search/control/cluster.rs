//! What the search asks of a scheduler. Tasks and results are bytes, so no file system is shared.

use std::time::Duration;

/// Whatever a [`Cluster`] fails with.
pub type ClusterError = Box<dyn std::error::Error + Send + Sync>;

/// A scheduler that calls [`run_task`](crate::run_task) on other machines. See [`Options::cluster`](crate::Options::cluster).
///
/// The search decides what runs; the cluster only moves bytes, and reruns the tasks of a lost worker.
/// It serves one search at a time, and all methods are called on the thread that started that search.
pub trait Cluster: Send + Sync {
    /// How many tasks can run at once. It may change during a search, and may be 0.
    fn slots(&self) -> usize;

    /// Starts a task.
    ///
    /// # Errors
    /// An error ends the search.
    fn submit(&self, id: u64, task: Vec<u8>) -> Result<(), ClusterError>;

    /// Drops a task whose result is no longer needed.
    fn cancel(&self, id: u64);

    /// The results that have come in since the last call. Waits up to `timeout` if there is none.
    ///
    /// A second copy of a result is ignored, and so is an id that is not awaited. A result under the id of
    /// another task ends the search with an error.
    ///
    /// # Errors
    /// An error ends the search.
    fn results(&self, timeout: Duration) -> Result<Vec<(u64, Vec<u8>)>, ClusterError>;

    /// Hears roughly how long one slot would take for the work in sight, of which only two tasks a slot are
    /// submitted. A cluster that sizes itself can grow by it. It is zero once no task is left.
    fn forecast(&self, _work: Duration) {}
}
