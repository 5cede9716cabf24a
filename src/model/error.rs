//! The library's one error type.

use std::fmt::Display;
use std::path::Path;

/// Why a call could not give an outcome. The message names the place and the cause.
///
/// Being stopped and being infeasible are outcomes, not errors.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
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

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn io(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {verb} {}: {cause}", path.display()))
    }
}
