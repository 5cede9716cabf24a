//! Writing to paths that are more than a plain file.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::net::UnixListener;

use minruler::internals::store::file::{is_unsupported, read, replace, verify_writable};

#[test]
fn keeps_links_and_modes() {
    let folder = tempfile::tempdir().unwrap();
    let [link, middle, target] = ["link", "middle", "target"].map(|name| folder.path().join(name));
    symlink("middle", &link).unwrap();
    symlink("target", &middle).unwrap();
    replace(&link, b"one").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    replace(&link, b"two").unwrap();
    assert!(link.is_symlink() && middle.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "two");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn refuses_links_that_run_in_a_circle() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    symlink("link", &link).unwrap();
    assert!(replace(&link, b"one").unwrap_err().to_string().contains("cannot write"));
    assert!(link.is_symlink());
}

#[test]
fn appends_to_an_open_descriptor_even_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let [link, log] = ["link", "log"].map(|name| folder.path().join(name));
    fs::write(&log, "one").unwrap();
    let open_log = File::options().append(true).open(&log).unwrap();
    let descriptor = format!("/dev/fd/{}", open_log.as_raw_fd());
    symlink(&descriptor, &link).unwrap();
    replace(descriptor.as_ref(), b", two").unwrap();
    replace(&link, b", three").unwrap();
    assert_eq!(fs::read_to_string(&log).unwrap(), "one, two, three");
}

/// A socket stands for the devices, which a test cannot make. It cannot be opened, so the write fails.
#[test]
fn neither_replaces_nor_reads_a_special_file() {
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("socket");
    let _listener = UnixListener::bind(&socket).unwrap();
    assert!(replace(&socket, b"one").is_err());
    assert!(fs::metadata(&socket).unwrap().file_type().is_socket());
    assert!(read(&socket).unwrap_err().to_string().contains("not a regular file"));
}

#[test]
fn only_a_flush_that_is_not_supported_is_forgiven() {
    const EIO: i32 = 5;
    const EINVAL: i32 = 22;
    const ENOSPC: i32 = 28;
    assert!(is_unsupported(&io::Error::from_raw_os_error(EINVAL)));
    assert!(is_unsupported(&ErrorKind::Unsupported.into()));
    assert!(!is_unsupported(&io::Error::from_raw_os_error(EIO)));
    assert!(!is_unsupported(&io::Error::from_raw_os_error(ENOSPC)));
    assert!(!is_unsupported(&ErrorKind::QuotaExceeded.into()));
}

/// Short links lead to a folder whose own name is longer than any that the system can return.
#[test]
fn writes_to_a_folder_without_a_canonical_name() {
    const DEPTH: usize = 20;
    let folder = tempfile::tempdir().unwrap();
    let long_name = "x".repeat(250);
    let mut deep = folder.path().to_owned();
    for _ in 0..DEPTH {
        fs::create_dir(deep.join(&long_name)).unwrap();
        symlink(&long_name, deep.join("link")).unwrap();
        deep.push("link");
    }
    assert!(fs::canonicalize(&deep).is_err());
    let file = deep.join("file");
    verify_writable(&file).unwrap();
    assert!(!file.exists());
    replace(&file, b"one").unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "one");
}
