//! Flags in the wrong place, and values that look like flags.

use std::collections::BTreeSet;

use serde_json::json;

use crate::common::{Run, command, run, run_in};
use crate::pictures::texts;

const COMMANDS: [&str; 9] =
    ["solve", "longest", "cover", "check", "judge", "split", "work", "merge", "completions"];

/// The long flags that the help of a command lists.
fn flags_of(name: &str) -> BTreeSet<String> {
    let mut flags = BTreeSet::new();
    for line in run(&format!("{name} --help")).stdout.lines() {
        // A flag stands in this column, behind its short form if it has one.
        if let Some(rest) = line.get("  -f, ".len()..)
            && rest.starts_with("--")
            && line.trim_start().starts_with('-')
        {
            flags.insert(rest.split(' ').next().unwrap().to_owned());
        }
    }
    flags
}

#[test]
fn a_flag_of_other_commands_is_named_with_them() {
    let hidden = [("longest", "--marks-only"), ("cover", "--marks-only"), ("check", "--signed")];
    let flags = COMMANDS.map(flags_of);
    let all_flags: BTreeSet<&String> = flags.iter().flatten().collect();
    assert!(all_flags.len() > 30, "{all_flags:?}");
    for (name, own) in COMMANDS.iter().zip(&flags) {
        for &flag in &all_flags {
            if hidden.contains(&(name, flag)) {
                assert!(!own.contains(flag), "{name} {flag}");
            } else if !own.contains(flag) {
                let run = run(&format!("{name} {flag}"));
                run.assert_refused(&format!("`{name}` does not take {flag}; it is for"));
                let takers = run.stderr.split_once(';').unwrap().1;
                for (other, theirs) in COMMANDS.iter().zip(&flags) {
                    assert_eq!(takers.contains(other), theirs.contains(flag), "{}", run.stderr);
                }
            }
        }
    }
    run("cover 20 --avoid=1,2").assert_refused("does not take --avoid;");
    run("cover 20 -f x").assert_refused("does not take -f;");
    run("--robust solve 1 3").assert_refused("--robust goes after the name of a command");
    run("cover 20 --cuont").assert_refused("--count");
}

#[test]
fn a_flag_without_effect_gets_a_note() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, flag) in [
        ("longest 5 --count", "--marks-only"),
        ("cover 7", "--marks-only"),
        ("split arrays --parts 2 --longest 5", "--marks-only"),
        ("split covers --parts 2 --cover 7", "--counted"),
    ] {
        let with_flag = run_in(folder.path(), &format!("{arguments} {flag}"));
        let plain = run_in(folder.path(), arguments);
        assert!(with_flag.stderr.starts_with(&format!("note: {flag} has no effect")), "{arguments}");
        assert_eq!((with_flag.code, with_flag.stdout), (0, plain.stdout));
        assert_eq!(plain.stderr, "");
    }
    assert_eq!(run("solve 1..6 --marks-only").stderr, "");
    assert_eq!(run_in(folder.path(), "split rulers --parts 2 1..6 --marks-only").stderr, "");
}

#[test]
fn a_flag_is_no_value_unless_an_equals_sign_says_so() {
    let folder = tempfile::tempdir().unwrap();
    for flag in ["--title", "--keep", "--avoid", "--max-pairs", "--start", "--checkpoint"] {
        for value in ["--count", "--format=json", "--gaps", "-h"] {
            run_in(folder.path(), &format!("solve 1 3 --svg a.svg {flag} {value}"))
                .assert_refused(&format!("{flag} needs a value, but {value} is a flag"));
        }
        run(&format!("solve 1 3 {flag}")).assert_refused("a value is required");
    }
    for (words, title) in [
        (&["--title=--count"][..], "--count"),
        (&["--title", "-3 dB"], "-3 dB"),
        (&["--title", "-- draft --"], "-- draft --"),
        (&["--title", "--"], "--"),
    ] {
        assert_eq!(Run::of(command("solve 1 3 --svg a.svg").args(words).current_dir(&folder)).code, 0);
        assert_eq!(texts(&std::fs::read_to_string(folder.path().join("a.svg")).unwrap())[0], title);
    }
}

#[test]
fn a_negative_number_in_any_spelling_is_no_flag() {
    for marks in ["-1/2 0", "0 -.5", "-0.5,0", "-½ 0", "-0,5 0 --decimal-comma", "0 -- -1/2"] {
        let run = run(&format!("check --step 1/2 --format json {marks}"));
        assert_eq!((run.code, &run.json()["marks"]), (0, &json!([-0.5, 0])), "{marks}");
    }
    assert_eq!(run("check -1..0 --format json 2").json()["marks"], json!([-1, 0, 2]));
    run("solve 1 -1/2").assert_refused("is negative");
    run("solve 1 --min-gap -1/2").assert_refused("is negative");
    run("longest -5").assert_refused("invalid value '-5'");
}

#[test]
fn a_cap_may_be_for_a_range() {
    let spelled_out = run("longest 6 --max-pairs 1:2,2:1,3:1,4:1,9:0 --format json").json();
    assert_eq!(run("longest 6 --max-pairs 1:2,2..4:1,9:0 --format json").json(), spelled_out);
    run("solve 5 --max-pairs 4..2:1").assert_refused("runs backwards");
    run("solve 5 --max-pairs 1..1001:1").assert_refused("limit of 1,000");
}

#[test]
fn the_help_of_a_command_speaks_only_of_it() {
    for (name, strangers) in [
        ("solve", &["judge", "for check"][..]),
        ("longest", &["judge", "circle", "longest length"]),
        ("cover", &["judge", "optimal ruler", "known ruler"]),
        ("check", &["judge", "save a mark", "its proof"]),
        ("judge", &["for judge"]),
        ("work", &["judge"]),
    ] {
        let help = run(&format!("{name} --help")).stdout;
        let help = Vec::from_iter(help.split_whitespace()).join(" ");
        assert!(help.contains("Usage:"), "{help}");
        assert!(!strangers.iter().any(|word| help.contains(word)), "{help}");
    }
}
