//! Problems, rulers and results, and the audit that judges a ruler. Nothing here knows of a search.

pub mod array;
pub mod audit;
pub mod cast;
pub mod check;
pub mod circle;
pub mod conclusion;
pub mod cover;
pub mod decimal;
pub mod error;
pub mod message;
pub mod notation;
pub mod outcome;
pub mod problem;
pub mod ruler;
pub mod rules;
pub mod stats;
pub mod tolerance;
pub mod unit;
