//! Solves the contest's sample: `cargo run --example quickstart`.

use minruler::{Error, Options, Problem, Report, solve};

fn main() -> Result<(), Error> {
    let problem = Problem::new([5, 15, 20, 25, 35, 40])?;
    let outcome = solve(&problem, &Options::new())?;
    print!("{}", outcome.to_text(80));
    Ok(())
}
