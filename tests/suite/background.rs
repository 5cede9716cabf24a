//! A search that runs until a test signals it, and cannot outlive a test that fails.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use signal_hook::consts::SIGINT;

use crate::common::{BINARY, PATIENCE, Run};

pub struct Background(Option<Child>);

impl Background {
    /// Returns once the search is under way, which its checkpoint shows.
    pub fn start(checkpoint: &Path, arguments: &str) -> Self {
        stop_ignoring_ctrl_c();
        Self::spawn(Command::new(BINARY), checkpoint, arguments)
    }

    pub fn start_ignoring_ctrl_c(checkpoint: &Path, arguments: &str) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", "trap '' INT; exec \"$0\" \"$@\"", BINARY]);
        Self::spawn(shell, checkpoint, arguments)
    }

    fn spawn(mut command: Command, checkpoint: &Path, arguments: &str) -> Self {
        command.args(arguments.split_whitespace()).arg("--checkpoint").arg(checkpoint);
        command.arg(format!("--time-limit={}", PATIENCE.as_secs()));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut search = Self(Some(child));
        search.wait_for(checkpoint);
        search
    }

    pub fn wait_for(&mut self, checkpoint: &Path) {
        while !checkpoint.exists() {
            assert_eq!(self.child().try_wait().unwrap(), None, "it ended without a checkpoint");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// `signal` is an option of `kill`, such as `-TERM`.
    pub fn send(&mut self, signal: &str) {
        let kill = format!("kill {signal} {}", self.child().id());
        assert!(Command::new("sh").arg("-c").arg(kill).status().unwrap().success());
    }

    pub fn stop(mut self, signal: &str) -> Run {
        self.send(signal);
        Run::from(self.0.take().unwrap().wait_with_output().unwrap())
    }

    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            _ = child.kill();
            _ = child.wait();
        }
    }
}

/// A shell starts a background job with Ctrl-C ignored, and children inherit that. A handler they do not.
fn stop_ignoring_ctrl_c() {
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true))).unwrap();
}
