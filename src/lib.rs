//! Finds the ruler with the fewest marks, then the shortest, on which every given length is the
//! distance between two marks, and proves that none is better.
//!
//! ```
//! use minruler::{Options, Problem, Status, solve};
//!
//! let problem = Problem::new([5, 15, 20, 25, 35, 40])?;
//! let outcome = solve(&problem, &Options::new())?;
//! assert_eq!(outcome.status(), Status::Optimal);
//! assert_eq!(outcome.ruler().unwrap().marks(), [0, 5, 25, 40]);
//! # Ok::<(), minruler::Error>(())
//! ```
//!
//! - [`solve`] takes a [`Problem`], with its [`Rules`], and [`Options`], and returns an [`Outcome`].
//! - [`longest`] starts from a number of marks, and [`cover()`] from a modulus.
//! - [`check_with`] audits any ruler.
//! - [`Report`] renders any result as text, JSON or CSV, or as a [`Picture`].
//! - [`Options::checkpoint`], [`split`] and [`Cluster`] serve searches that run for days.
//!
//! The default feature `cli` builds the command. A library user can turn it off. It includes the feature
//! `read`, whose function `read` takes numbers from files as people save them.

// The private modules are documented for their readers, not item by item.
#![cfg_attr(
    feature = "internals",
    allow(missing_docs, clippy::new_without_default, clippy::len_without_is_empty)
)]

// The command uses the public interface by the name that any other program would.
#[cfg(feature = "flags")]
extern crate self as minruler;

#[cfg(feature = "cli")]
mod cli;
mod drivers;
/// This serves the command and the web page, and may change in any release.
#[cfg(feature = "flags")]
#[doc(hidden)]
pub mod flags;
// Narrowing casts go through `model::cast`, which is right on 32 bits too.
#[deny(clippy::cast_possible_truncation)]
mod model;
#[cfg(feature = "read")]
mod read;
mod report;
#[deny(clippy::cast_possible_truncation)]
mod search;
#[deny(clippy::cast_possible_truncation)]
mod store;

/// This serves the executable and the Python package, and may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command;
pub use drivers::cover::{cover, split_cover};
pub use drivers::longest::{longest, split_longest};
pub use drivers::parts::PartStatus;
#[allow(deprecated)]
pub use drivers::parts::merge::merge;
pub use drivers::parts::merge::{Merged, merge_any};
pub use drivers::parts::work::work;
pub use drivers::solve::{solve, split};
pub use drivers::task::run_task;
pub use model::check::options::CheckOptions;
pub use model::check::position::Position;
pub use model::check::{Check, check_with};
#[allow(deprecated)]
pub use model::check::{check, check_gaps};
pub use model::conclusion::{SearchResult, Status};
pub use model::cover::{Cover, MAX_MODULUS};
pub use model::decimal::{Decimal, Grid};
pub use model::error::{Error, ErrorKind};
pub use model::message::Wording;
pub use model::notation::Notation;
pub use model::outcome::{Longest, Outcome};
pub use model::problem::{MAX_LENGTH, MAX_LENGTHS, Problem};
pub use model::ruler::Ruler;
pub use model::rules::Rules;
pub use model::stats::Stats;
pub use model::tolerance::length::{Length, Tolerance};
pub use model::tolerance::measurement::Measurement;
pub use model::unit::Unit;
#[cfg(feature = "read")]
pub use read::{
    options::{Kind, ReadOptions},
    read, read_arguments,
    reading::Reading,
};
#[doc(hidden)]
pub use report::outline::Outline;
pub use report::picture::Picture;
pub use report::{Format, Report};
pub use search::control::cluster::{Cluster, ClusterError};
pub use search::control::options::{Cancel, Options};
pub use search::control::progress::Progress;

/// The private modules, for this project's own tests. They may change in any release.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub mod drivers {
        pub use crate::drivers::*;
    }
    pub mod model {
        pub use crate::model::*;
    }
    pub mod report {
        pub use crate::report::*;
    }
    pub mod search {
        pub use crate::search::*;
    }
    pub mod store {
        pub use crate::store::*;
    }

    /// A ruler that no audit has passed.
    pub fn ruler(marks: Vec<u64>) -> crate::Ruler {
        crate::Ruler::new(marks)
    }
}
