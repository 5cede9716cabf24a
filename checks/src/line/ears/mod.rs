mod agreement;
pub mod hidden;
mod search;
