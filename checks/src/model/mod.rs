//! Numbers, and the audit that every answer rests on.

mod audit;
mod cover;
mod grid;
mod pairs;
mod parse;
mod reach;
