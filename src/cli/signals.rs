//! Ctrl-C and SIGTERM stop a search, which then prints what it has. At other times they end the program.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;
use minruler::{Cancel, Options};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::output::Exit;

pub struct Signals {
    cancel: Cancel,
    /// The exit code of the last signal, or 0.
    received: Arc<AtomicUsize>,
    is_idle: Arc<AtomicBool>,
}

impl Signals {
    pub fn install() -> Result<Self> {
        let stop = Arc::new(AtomicBool::new(false));
        let received = Arc::new(AtomicUsize::new(0));
        let is_idle = Arc::new(AtomicBool::new(true));
        for (signal, exit) in [(SIGINT, Exit::Interrupted), (SIGTERM, Exit::Terminated)] {
            if signal == SIGINT && is_ctrl_c_ignored() {
                continue;
            }
            flag::register_conditional_shutdown(signal, exit as i32, Arc::clone(&is_idle))?;
            flag::register_usize(signal, Arc::clone(&received), exit as usize)?;
            flag::register(signal, Arc::clone(&stop))?;
        }
        Ok(Self { cancel: stop.into(), received, is_idle })
    }

    /// Runs a search that a signal stops.
    pub fn guard<T>(&self, options: Options, search: impl FnOnce(&Options) -> T) -> T {
        self.is_idle.store(false, Ordering::SeqCst);
        let result = search(&options.cancel(&self.cancel));
        // Supervisors often signal twice, and the second must not cut off the result.
        self.is_idle.store(!self.cancel.is_cancelled(), Ordering::SeqCst);
        result
    }

    /// The exit code of a signal, if one came; else `otherwise`.
    pub fn exit(&self, otherwise: Exit) -> Exit {
        let received = self.received.load(Ordering::SeqCst);
        [Exit::Interrupted, Exit::Terminated]
            .into_iter()
            .find(|&exit| exit as usize == received)
            .unwrap_or(otherwise)
    }
}

/// A shell starts a background job with Ctrl-C ignored, so that it outlasts the one in the foreground.
///
/// Safe code can learn this only by offering a handler that gives way to any earlier setting.
#[cfg(unix)]
fn is_ctrl_c_ignored() -> bool {
    matches!(ctrlc::try_set_handler(|| {}), Err(ctrlc::Error::MultipleHandlers))
}

/// Windows itself keeps Ctrl-C from a process that ignores it.
#[cfg(not(unix))]
fn is_ctrl_c_ignored() -> bool {
    false
}
