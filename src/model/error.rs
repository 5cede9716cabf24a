//! The library's one error type.

use std::any::Any;
use std::fmt::{self, Display};
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use super::message::{Message, Names, Wording};

/// Why a call could not give an outcome. The message names the place and the cause.
///
/// Being stopped and being infeasible are outcomes, not errors.
#[derive(Clone, thiserror::Error)]
#[error("{}", self.message(Wording::Library))]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    result: Option<Arc<dyn Any + Send + Sync + RefUnwindSafe>>,
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.message == other.message
    }
}

impl Eq for Error {}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Error").field("kind", &self.kind).field("message", &self.to_string()).finish()
    }
}

/// The broad class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value, a combination of options or the content of a file is not acceptable.
    Input,
    /// A file could not be read or written, or a cluster failed.
    Io,
    /// A ruler failed its audit. This is a bug in minruler.
    Internal,
}

impl Error {
    /// The broad class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message, with arguments named in this wording. `Display` uses [`Wording::Library`].
    pub fn message(&self, wording: Wording) -> &str {
        self.message.text(wording)
    }

    /// If a save or the cluster failed once the search had begun: what it had by then. `T` is the type that
    /// the call would have returned, such as [`Outcome`](crate::Outcome).
    pub fn result<T: Any>(&self) -> Option<&T> {
        let result: &dyn Any = self.result.as_deref()?;
        result.downcast_ref()
    }

    pub(crate) fn with_result(self, result: impl Any + Send + Sync + RefUnwindSafe) -> Self {
        Self { result: Some(Arc::new(result)), ..self }
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into(), result: None }
    }

    pub(crate) fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// Bad input, in a message that names arguments.
    pub(crate) fn naming(write: impl Fn(Names) -> String) -> Self {
        Self::input(Message::naming(write))
    }

    /// This error, behind the name of the argument or the place that it is about.
    pub(crate) fn about(self, subject: impl Fn(Names) -> String) -> Self {
        Self { message: self.message.about(subject), ..self }
    }

    pub(crate) fn io(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {verb} {}: {cause}", path.display()))
    }
}
