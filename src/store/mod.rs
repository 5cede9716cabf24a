//! Files that outlive a process. `docs/formats.md` describes them.
//!
//! `v1` and `v3` hold the stored types; those of version 3 read version 2 as well. `v1` has the migration to
//! them. The other modules convert between `v3` and the search's own types, which are free to change.

pub mod checkpoint;
mod circle;
mod envelope;
pub mod file;
pub mod hints;
mod line;
pub mod parts;
mod problem;
mod record;
mod ring;
mod stage;
pub mod subject;
pub mod task;
mod tolerant;
mod v1;
mod v3;
