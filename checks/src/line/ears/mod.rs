mod agreement;
mod harness;
pub mod hidden;
mod hint;
mod rules;
mod search;
