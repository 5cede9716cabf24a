//! What the command and the web page share: from the flags that a user gives to the values of the library.
//!
//! Nothing here reads a file or prints. Errors and notes name flags, which the page shows as its controls.

pub mod contest;
pub mod printed;
pub mod rules;
pub mod search;
pub mod style;
