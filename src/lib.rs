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
//! - [`longest`] starts from a number of marks, and [`check()`] from a ruler.
//! - [`Report`] renders any result as text, JSON, CSV or SVG.
//! - [`Options::checkpoint`], [`split`] and [`Cluster`] serve searches that run for days.
//!
//! The default feature `cli` builds the command. A library user can turn it off.

mod audit;
mod check;
mod decimal;
mod error;
mod options;
mod outcome;
mod problem;
mod progress;
mod report;
mod ruler;
mod rules;
mod search;
mod store;

pub use check::{Check, check, check_gaps};
pub use decimal::{Decimal, Grid};
pub use error::{Error, ErrorKind};
pub use options::{Cancel, Options};
pub use outcome::{Longest, Outcome, Status};
pub use problem::{MAX_LENGTH, MAX_LENGTHS, Problem};
pub use progress::Progress;
pub use report::Report;
pub use ruler::Ruler;
pub use rules::Rules;
pub use search::{Cluster, ClusterError, PartStatus, longest, merge, run_task, solve, split, work};
