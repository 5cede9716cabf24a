//! The `minruler` command.

mod cli;
mod input;

fn main() -> std::process::ExitCode {
    cli::run()
}
