//! Prints many small results in few writes, none of them more than a moment late.

use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::output;

const DELAY: Duration = Duration::from_millis(10);
/// Bounds the memory where the reader is slow.
const MAX_WAITING: usize = 4096;

pub struct Outbox(SyncSender<String>);

impl Outbox {
    /// Runs `job`, and returns once all that it sent is printed.
    pub fn with<T>(job: impl FnOnce(Self) -> Result<T>) -> Result<T> {
        let (sender, receiver) = mpsc::sync_channel::<String>(MAX_WAITING);
        let (job_runs, job_ends) = mpsc::channel::<()>();
        let printer = thread::Builder::new().spawn(move || {
            while let Ok(first) = receiver.recv() {
                // Nothing is ever sent, so this is a sleep that the end of the job cuts short.
                let _ = job_ends.recv_timeout(DELAY);
                let text: String =
                    std::iter::once(first).chain(receiver.try_iter().take(MAX_WAITING)).collect();
                if !output::print(&text)? {
                    break;
                }
            }
            anyhow::Ok(())
        })?;
        let result = job(Self(sender));
        drop(job_runs);
        printer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        result
    }

    /// False once nobody reads any more.
    pub fn send(&self, text: String) -> bool {
        self.0.send(text).is_ok()
    }
}
