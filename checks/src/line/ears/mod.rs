mod agreement;
pub mod hidden;
mod hint;
mod search;
