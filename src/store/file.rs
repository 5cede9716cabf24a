//! Reads and writes whole files.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::model::error::Error;

/// The system's codes for an unsupported call to which the standard library gives no kind.
const UNSUPPORTED_CODES: &[i32] = if cfg!(target_vendor = "apple") {
    // ENOTTY and ENOTSUP.
    &[25, 45]
} else if cfg!(windows) {
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    &[1, 50]
} else {
    &[]
};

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
/// A write-protected file is refused.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write(path, bytes).map_err(|cause| Error::io("write", path, cause))
}

/// Fails now where [`replace`] would fail later, as far as that can be known, and changes nothing.
pub fn verify_writable(path: &Path) -> Result<(), Error> {
    try_writing(path).map_err(|cause| Error::io("write", path, cause))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some(target) = file_to_replace(path)? else {
        return File::options().append(true).open(path)?.write_all(bytes);
    };
    let file = write_beside(&target, bytes)?;
    if let Err(cause) = file.as_file().sync_all()
        && !is_unsupported(&cause)
    {
        return Err(cause);
    }
    file.persist(target)?;
    Ok(())
}

fn try_writing(path: &Path) -> io::Result<()> {
    // A pipe is left alone, since to open and close it would end its reader's input.
    if let Some(target) = file_to_replace(path)? {
        // A full disk may still take an empty file.
        write_beside(&target, b"\n")?;
    }
    Ok(())
}

/// `None` for a device, a pipe or an open descriptor.
fn file_to_replace(path: &Path) -> io::Result<Option<PathBuf>> {
    // This fails for links that run in a circle, so that `end_of_links` never meets any.
    let is_special = path.try_exists()? && !path.is_file();
    Ok(if is_special { None } else { end_of_links(path) })
}

/// A temporary file that is ready to take the place of `target`. It is removed when dropped.
fn write_beside(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let permissions = fs::metadata(target).ok().map(|existing| existing.permissions());
    // A rename asks only the folder for permission.
    if permissions.as_ref().is_some_and(Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is write-protected"));
    }
    // Made like any new file, since a temporary file would be for its owner alone.
    let mut file = tempfile::Builder::new()
        .prefix(".minruler-")
        .make_in(folder(target), |name| File::create_new(name))?;
    if let Some(permissions) = permissions {
        // Some file systems have no modes, which is no reason to lose the content.
        let _ = file.as_file().set_permissions(permissions);
    }
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}

/// Whether a flush failed only because the file system has none, as SMB on macOS.
pub fn is_unsupported(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || cause.raw_os_error().is_some_and(|code| UNSUPPORTED_CODES.contains(&code))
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
fn end_of_links(path: &Path) -> Option<PathBuf> {
    let folder = folder(path);
    // Some file systems, such as RAM disks on Windows, have no canonical names. Nor do they hold descriptors.
    let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    if folder == Path::new("/dev/fd") || folder.starts_with("/proc") {
        return None;
    }
    match fs::read_link(path) {
        Ok(target) => end_of_links(&folder.join(target)),
        Err(_) => Some(path.to_owned()),
    }
}
