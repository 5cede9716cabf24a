use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use minruler::internals::store::file::*;

#[test]
fn keeps_links_and_modes_and_appends_to_descriptors() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    replace(&link, b"one").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    replace(&link, b"two").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);

    let log = File::options().append(true).open(&target).unwrap();
    replace(Path::new(&format!("/dev/fd/{}", log.as_raw_fd())), b", three").unwrap();
    assert_eq!(fs::read_to_string(&target).unwrap(), "two, three");
    replace(Path::new("/dev/null"), b"nothing").unwrap();
}
