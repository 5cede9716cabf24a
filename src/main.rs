//! The `minruler` command.

fn main() -> std::process::ExitCode {
    minruler::run_command(std::env::args_os().collect()).into()
}
