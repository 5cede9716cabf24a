//! Reads and writes whole files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::model::error::Error;

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match read_regular(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::io("read", path, cause)),
    }
}

fn read_regular(path: &Path) -> io::Result<Vec<u8>> {
    // Reading a device or a pipe might never end.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    fs::read(path)
}

pub fn unusable(path: &Path, cause: &str) -> Error {
    Error::input(format!("cannot use {}: {cause}. The file was left as it is", path.display()))
}

/// Writes to a temporary name and renames, so that `path` is always whole: old or new. A link keeps
/// pointing to the file, and the file keeps its mode. Devices, pipes and open descriptors are appended to.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write(path, bytes).map_err(|cause| Error::io("write", path, cause))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // This fails for links that run in a circle, so that `end_of_links` never meets any.
    let is_special = path.try_exists()? && !path.is_file();
    match end_of_links(path)? {
        Some(target) if !is_special => write_and_rename(&target, bytes),
        _ => File::options().append(true).open(path)?.write_all(bytes),
    }
}

fn write_and_rename(target: &Path, bytes: &[u8]) -> io::Result<()> {
    // Made like any new file, since a temporary file would be for its owner alone.
    let mut file = tempfile::Builder::new()
        .prefix(".minruler-")
        .make_in(folder(target), |name| File::create_new(name))?;
    if let Ok(existing) = fs::metadata(target) {
        // Some file systems have no modes, which is no reason to lose the content.
        let _ = file.as_file().set_permissions(existing.permissions());
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(target)?;
    Ok(())
}

fn folder(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Where the links end, whether or not a file is there. `None` for an open descriptor, such as `/dev/stdout`.
///
/// [`fs::canonicalize`] alone fails where no file is there yet, and goes through a descriptor to its file.
fn end_of_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let folder = fs::canonicalize(folder(path))?;
    if folder == Path::new("/dev/fd") || folder.starts_with("/proc") {
        return Ok(None);
    }
    match fs::read_link(path) {
        Ok(target) => end_of_links(&folder.join(target)),
        Err(_) => Ok(Some(path.to_owned())),
    }
}
