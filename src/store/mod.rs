//! Files that outlive a process. `docs/formats.md` describes them.
//!
//! Each is one JSON object that names its format and version and carries a checksum of its content.

mod checkpoint;
mod problem;

use std::io::{self, Write};
use std::path::Path;

pub use checkpoint::Checkpoint;
pub use problem::StoredProblem;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::model::error::Error;

/// Raise it only with a migration from each earlier version, and keep their samples as tests.
const VERSION: u32 = 1;

#[derive(Clone, Copy)]
pub enum Format {
    Checkpoint,
    Plan,
    Part,
    Task,
    TaskResult,
}

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Checkpoint => "minruler checkpoint",
            Self::Plan => "minruler plan",
            Self::Part => "minruler part",
            Self::Task => "minruler task",
            Self::TaskResult => "minruler task result",
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: &'a str,
    version: u32,
    crc32: u32,
    #[serde(borrow)]
    content: &'a RawValue,
}

const PLAIN_DATA: &str = "stored types are plain data";

pub fn fingerprint(content: &impl Serialize) -> u32 {
    crc32fast::hash(&serde_json::to_vec(content).expect(PLAIN_DATA))
}

pub fn seal(format: Format, content: &impl Serialize) -> Vec<u8> {
    let content = serde_json::value::to_raw_value(content).expect(PLAIN_DATA);
    let crc32 = crc32fast::hash(content.get().as_bytes());
    let envelope = Envelope { format: format.name(), version: VERSION, crc32, content: &content };
    let mut bytes = serde_json::to_vec(&envelope).expect(PLAIN_DATA);
    bytes.push(b'\n');
    bytes
}

/// The content, or what is wrong with the bytes.
pub fn unseal<T: DeserializeOwned>(format: Format, bytes: &[u8]) -> Result<T, String> {
    let name = format.name();
    let envelope: Envelope =
        serde_json::from_slice(bytes).map_err(|cause| format!("it is damaged or no {name} ({cause})"))?;
    if envelope.format != name {
        return Err(format!("it is no {name}"));
    }
    if envelope.version != VERSION {
        return Err(format!(
            "it has format version {}, and this minruler reads {VERSION}; upgrade minruler",
            envelope.version
        ));
    }
    if envelope.crc32 != crc32fast::hash(envelope.content.get().as_bytes()) {
        return Err("it is damaged (its checksum does not match)".to_owned());
    }
    serde_json::from_str(envelope.content.get()).map_err(|cause| format!("it is damaged ({cause})"))
}

/// `None` if there is no such file.
pub fn read<T: DeserializeOwned>(format: Format, path: &Path) -> Result<Option<T>, Error> {
    let contents = std::fs::metadata(path).and_then(|metadata| {
        // Reading a device or a pipe might never end, and saving would replace it.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        std::fs::read(path)
    });
    match contents {
        Ok(bytes) => unseal(format, &bytes).map(Some).map_err(|cause| unusable(path, &cause)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::io("read", path, cause)),
    }
}

fn unusable(path: &Path, cause: &str) -> Error {
    Error::input(format!("cannot use {}: {cause}. The file was left as it is", path.display()))
}

pub fn write(format: Format, path: &Path, content: &impl Serialize) -> Result<(), Error> {
    replace(path, &seal(format, content))
}

/// Writes to a temporary name and renames, so that `path` is always whole: old or new.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let attempt = || {
        if std::fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        // Through a link, the file that it points to is replaced.
        let path = &std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new()
            .prefix(".minruler-")
            .make_in(folder, |name| std::fs::File::create_new(name))?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(io::Error::from)
    };
    attempt().map_err(|cause| Error::io("write", path, cause))
}
