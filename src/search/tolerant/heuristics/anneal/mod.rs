//! Simulated annealing of marks at real positions, for a soft fit that an exact step then makes a ruler.

mod layout;
mod matching;
mod moves;
mod repair;
mod rounds;
mod schedule;
mod squares;
mod state;
mod targets;
mod votes;

pub use rounds::{Task, anneal};
pub use state::{Annealing, MAX_MARKS, Phase};
