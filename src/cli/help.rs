//! Commands share flags, but the help of each speaks only of that command.

use clap::{Arg, Command};

const FOR_EACH_SIZE: (&str, &str) = ("time_limit", "Stop each size after this many seconds [default: none]");

/// By command: the flags whose help differs from that of `solve`.
const OWN_HELP: [(&str, &[(&str, &str)]); 4] = [
    (
        "longest",
        &[
            ("longer", "Allow an array that is longer than its reach; it can then reach farther"),
            ("distinct", "With --all or --count, take an array and its mirror image as one"),
            FOR_EACH_SIZE,
        ],
    ),
    (
        "cover",
        &[
            ("all", "List every optimal cover that contains 0, or else the kept marks"),
            ("count", "Count the optimal covers that contain 0, or else the kept marks"),
            ("distinct", "With --all or --count, take the rotations and mirror images of a cover as one"),
            ("start", "A known cover, such as 0,1,3; it is audited, and may be the one printed"),
            ("pairs", "Give a pair of marks for every residue: `witnesses` in JSON, and one row each in CSV"),
            ("svg", "Also draw the cover as a ring in this file"),
            FOR_EACH_SIZE,
        ],
    ),
    (
        "check",
        &[
            ("longer", "The ruler may have any length, as it may here anyway"),
            ("keep", "The ruler has these marks, such as 0,185,250"),
            ("title", "The heading of the picture, in place of the verdict"),
        ],
    ),
    ("judge", &[("time_limit", "Stop if a case takes more than this many seconds [default: 10]")]),
];

pub fn tailored(program: Command) -> Command {
    program.mut_subcommands(|command| {
        match OWN_HELP.into_iter().find(|&(name, _)| name == command.get_name()) {
            Some((_, flags)) => command.mut_args(|flag| reworded(flag, flags)),
            None => command,
        }
    })
}

fn reworded(flag: Arg, flags: &[(&str, &'static str)]) -> Arg {
    match flags.iter().find(|&&(id, _)| flag.get_id() == id) {
        Some(&(_, help)) => flag.help(help),
        None => flag,
    }
}
