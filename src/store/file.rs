//! Reads and writes whole files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::model::error::Error;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let contents = fs::metadata(path).and_then(|metadata| {
        // Reading a device or a pipe might never end.
        if metadata.is_file() { fs::read(path) } else { Err(io::Error::other("it is not a regular file")) }
    });
    match contents {
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::io("read", path, cause)),
    }
}

pub fn unusable(path: &Path, cause: &str) -> Error {
    Error::input(format!("cannot use {}: {cause}. The file was left as it is", path.display()))
}

/// Writes to a temporary name and renames, so that `path` is always whole: old or new. A link keeps
/// pointing to the file, and the file keeps its mode. Devices, pipes and open descriptors are appended to.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let attempt = || {
        let existing = fs::metadata(path).ok();
        let target = follow_links(path)?.filter(|_| existing.as_ref().is_none_or(fs::Metadata::is_file));
        let Some(target) = target else { return File::options().append(true).open(path)?.write_all(bytes) };
        let mut file = tempfile::Builder::new()
            .prefix(".minruler-")
            .make_in(folder(&target), |name| File::create_new(name))?;
        if let Some(existing) = existing {
            // Some file systems have no modes, which is no reason to lose the content.
            let _ = file.as_file().set_permissions(existing.permissions());
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(target).map(drop).map_err(io::Error::from)
    };
    attempt().map_err(|cause| Error::io("write", path, cause))
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where the links end, whether or not a file is there. `None` for an open descriptor, such as `/dev/stdout`.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = fs::canonicalize(folder(&path))?;
        if folder == Path::new("/dev/fd") || folder.starts_with("/proc") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its links run in a circle"))
}
