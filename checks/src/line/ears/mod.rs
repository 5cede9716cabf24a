mod agreement;
mod harness;
mod hidden;
mod hint;
mod search;
