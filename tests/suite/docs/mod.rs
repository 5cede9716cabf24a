//! The commands that the docs show.

#[cfg(unix)]
mod console;

use std::path::Path;

use crate::common::run_in;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Whole words, so that `--parts` does not stand for `--part`.
fn flags(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
    words.filter(|word| word.starts_with("--"))
}

#[test]
fn the_reference_names_every_flag() {
    let reference = std::fs::read_to_string(Path::new(ROOT).join("docs/commands.md")).unwrap();
    for command in ["solve", "longest", "cover", "check", "judge", "split", "work", "merge"] {
        let help = run_in(Path::new(ROOT), &format!("{command} --help")).stdout;
        assert!(flags(&help).any(|flag| flag == "--help"), "{command}: {help}");
        for flag in flags(&help) {
            assert!(flags(&reference).any(|named| named == flag), "{command} {flag}");
        }
    }
}
