//! The file from which a search resumes.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Format;
use crate::model::error::Error;

#[derive(Serialize, Deserialize)]
struct Content<Subject, State> {
    subject: Subject,
    state: State,
}

/// Does nothing if it has no path.
pub struct Checkpoint<'a, Subject> {
    path: Option<&'a Path>,
    subject: Subject,
}

impl<'a, Subject: Serialize> Checkpoint<'a, Subject> {
    pub fn new(path: Option<&'a Path>, subject: Subject) -> Self {
        Self { path, subject }
    }

    pub fn is_active(&self) -> bool {
        self.path.is_some()
    }

    /// The saved state, if there is one. A file for another subject is an error.
    pub fn load<State: DeserializeOwned>(&self) -> Result<Option<State>, Error> {
        let Some(path) = self.path else { return Ok(None) };
        let Some(content) = super::read::<Content<Value, Value>>(Format::Checkpoint, path)? else {
            return Ok(None);
        };
        if serde_json::to_value(&self.subject).ok() != Some(content.subject) {
            let cause =
                "it is the checkpoint of another problem; give the same lengths and rules, or another file";
            return Err(super::unusable(path, cause));
        }
        serde_json::from_value(content.state)
            .map_err(|cause| super::unusable(path, &format!("it is damaged ({cause})")))
    }

    pub fn save<State: Serialize>(&self, state: impl FnOnce() -> State) -> Result<(), Error> {
        let Some(path) = self.path else { return Ok(()) };
        super::write(Format::Checkpoint, path, &Content { subject: &self.subject, state: state() })
    }
}
