//! What the command and the web page share: from the flags that a user gives to the values of the library.
//!
//! Nothing here reads a file or prints. Errors and notes name flags, which the page shows as its controls.

pub mod check;
mod circle;
pub mod contest;
pub mod input;
mod printed;
pub mod progress_line;
pub mod rules;
pub mod search;
pub mod solve;
pub mod style;

use minruler::{Error, Wording};

pub use crate::read::headings;
pub use crate::read::text::load;

/// Takes a note for the user.
pub type Tell<'a> = &'a mut dyn FnMut(String);

/// An error behind its causes, with the flags of the command for the arguments of the library.
pub fn describe(error: &anyhow::Error) -> String {
    let mut causes = Vec::new();
    for cause in error.chain() {
        causes.push(match cause.downcast_ref::<Error>() {
            Some(cause) => cause.message(Wording::Command).to_owned(),
            None => cause.to_string(),
        });
    }
    causes.join(": ")
}
