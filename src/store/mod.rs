//! Files that outlive a process. `docs/formats.md` describes them.
//!
//! `v1` and `v2` hold the stored types of each format version, and each but the last has the migration to
//! the next. The other modules convert between the last and the search's own types, which are free to change.

pub mod checkpoint;
mod envelope;
pub mod file;
mod hints;
mod line;
pub mod parts;
mod problem;
mod record;
mod ring;
mod stage;
pub mod subject;
pub mod task;
mod v1;
mod v3;
