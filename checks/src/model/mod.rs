//! Numbers, and the audit that every answer rests on.

mod accessors;
mod audit;
mod cast;
mod counting;
mod cover;
mod grid;
mod parse;
mod reach;
mod tolerance;
