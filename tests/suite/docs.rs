//! The commands that the docs show. `UPDATE_DOCS=1 cargo test docs` updates their output.

use std::path::Path;

use crate::common::{BINARY, run_in};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> impl Iterator<Item = std::path::PathBuf> {
    let docs = Path::new(ROOT).join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([Path::new(ROOT).join("README.md")])
}

/// Runs each `$` line of each `console` block in a shell, in a folder that has the examples.
#[cfg(unix)]
#[test]
fn console_blocks_show_what_their_commands_print() {
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    for page in pages() {
        let (text, folder) = (std::fs::read_to_string(&page).unwrap(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path().join("examples")).unwrap();
        let (mut actual, mut in_console) = (String::new(), false);
        for line in text.lines() {
            in_console = if line.starts_with("```") { line == "```console" } else { in_console };
            if !in_console || line == "```console" || line.starts_with("$ ") {
                actual += &format!("{line}\n");
            }
            if let Some(command) = line.strip_prefix("$ ").filter(|_| in_console) {
                let mut shell = std::process::Command::new("sh");
                shell.arg("-c").arg(format!("exec 2>&1; {command}")).env("PATH", &path).current_dir(&folder);
                actual += &String::from_utf8(shell.output().unwrap().stdout).unwrap();
            }
        }
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&page, &actual).unwrap();
        } else {
            let difference = text.lines().zip(actual.lines()).find(|(shown, printed)| shown != printed);
            assert!(text == actual, "{}: {difference:?}", page.display());
        }
    }
}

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
        for flag in flags(&help) {
            assert!(flags(&reference).any(|named| named == flag), "{command} {flag}");
        }
    }
}
