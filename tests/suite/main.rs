//! Tests through the public library and the command. They share one binary, which links once.

mod arrays;
#[cfg(unix)]
mod background;
mod check;
mod checkpoints;
mod circle_search;
mod circles;
mod cluster;
mod command;
mod common;
mod deprecated;
mod distinct;
mod docs;
mod exact;
mod flags;
mod input;
mod judge;
mod parts;
mod pictures;
mod progress;
mod reports;
mod samples;
mod sizes;
mod starts;
mod stopping;
mod surprises;
mod templates;
mod tolerance_input;
mod tolerances;
mod units;
mod witnesses;
