//! The JSON object around all stored content: its format, its version and a checksum.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{file, v1};
use crate::model::error::Error;

pub const PLAIN_DATA: &str = "stored types are plain data";

/// Rewrites content as the next version has it.
type Migration = fn(&str) -> serde_json::Result<String>;

/// For a version that only adds to the one before.
fn unchanged(json: &str) -> serde_json::Result<String> {
    Ok(json.to_owned())
}

pub struct Format {
    name: &'static str,
    /// One for each earlier version, from 1 on. A change to a format needs a further one, and a sample.
    migrations: &'static [Migration],
}

pub const CHECKPOINT: Format =
    Format { name: "minruler checkpoint", migrations: &[v1::checkpoint, unchanged] };
pub const PLAN: Format = Format { name: "minruler plan", migrations: &[v1::plan, unchanged] };
pub const PART: Format = Format { name: "minruler part", migrations: &[v1::part, unchanged] };
/// Tasks and their results are not stored, and pass only between equal releases.
pub const TASK: Format = Format { name: "minruler task", migrations: &[] };
pub const TASK_RESULT: Format = Format { name: "minruler task result", migrations: &[] };

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: &'a str,
    version: usize,
    crc32: u32,
    #[serde(borrow)]
    content: &'a RawValue,
}

/// The JSON inside an envelope, in the current version of its format.
pub struct Content(String);

impl Content {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_str(&self.0).map_err(damaged)
    }
}

fn damaged(cause: serde_json::Error) -> String {
    format!("it is damaged ({cause})")
}

impl Format {
    fn version(&self) -> usize {
        self.migrations.len() + 1
    }

    pub fn seal(&self, content: &impl Serialize) -> Vec<u8> {
        let content = serde_json::value::to_raw_value(content).expect(PLAIN_DATA);
        let crc32 = crc32fast::hash(content.get().as_bytes());
        let envelope = Envelope { format: self.name, version: self.version(), crc32, content: &content };
        let mut bytes = serde_json::to_vec(&envelope).expect(PLAIN_DATA);
        bytes.push(b'\n');
        bytes
    }

    /// The content, or what is wrong with the bytes.
    pub fn unseal(&self, bytes: &[u8]) -> Result<Content, String> {
        let name = self.name;
        let newest = self.version();
        let Envelope { format, version, crc32, content } =
            serde_json::from_slice(bytes).map_err(|cause| format!("it is damaged or no {name} ({cause})"))?;
        if format != name {
            return Err(format!("it is no {name}"));
        }
        if !(1..=newest).contains(&version) {
            return Err(format!(
                "it has format version {version}, and this minruler reads up to {newest}; upgrade minruler"
            ));
        }
        if crc32 != crc32fast::hash(content.get().as_bytes()) {
            return Err("it is damaged (its checksum does not match)".to_owned());
        }
        let mut json = content.get().to_owned();
        for migrate in &self.migrations[version - 1..] {
            json = migrate(&json).map_err(damaged)?;
        }
        Ok(Content(json))
    }

    /// What `load` makes of the file; `None` if there is no such file.
    pub fn read<T>(
        &self,
        path: &Path,
        load: impl FnOnce(Content) -> Result<T, String>,
    ) -> Result<Option<T>, Error> {
        let Some(bytes) = file::read(path)? else { return Ok(None) };
        match self.unseal(&bytes).and_then(load) {
            Ok(loaded) => Ok(Some(loaded)),
            Err(cause) => Err(file::unusable(path, &cause)),
        }
    }

    pub fn write(&self, path: &Path, content: &impl Serialize) -> Result<(), Error> {
        file::replace(path, &self.seal(content))
    }
}
