mod agreement;
mod harness;
mod hidden;
mod hint;
mod rules;
mod search;
