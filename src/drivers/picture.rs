//! What the command asks about the file of a picture before it searches.

use std::path::Path;

use crate::model::error::Error;
use crate::report::picture::Picture;
use crate::store::file;

impl Picture {
    /// Fails if [`Picture::save`] could not write there. This serves the command, and may change in any release.
    #[doc(hidden)]
    pub fn verify_writable(path: &Path) -> Result<(), Error> {
        file::verify_writable(path)
    }
}
