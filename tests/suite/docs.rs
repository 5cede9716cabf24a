//! The commands that the docs show. `UPDATE_DOCS=1 cargo test docs` updates their output.

use std::path::{Path, PathBuf};

use crate::common::{BINARY, run_in};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![Path::new(ROOT).join("README.md")];
    for folder in ["docs", "docs/engines"] {
        for entry in Path::new(ROOT).join(folder).read_dir().unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "md") {
                pages.push(path);
            }
        }
    }
    pages
}

#[cfg(unix)]
fn output_of(command: &str, folder: &Path) -> String {
    let binaries = Path::new(BINARY).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("sh");
    shell.arg("-c").arg(format!("exec 2>&1; {command}")).env("PATH", path).current_dir(folder);
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

/// The page with what each `$` line of its `console` blocks prints, in a folder that has the examples.
#[cfg(unix)]
fn with_real_output(page: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path().join("examples")).unwrap();
    let mut actual = String::new();
    let mut in_console = false;
    for line in page.lines() {
        if line.starts_with("```") {
            in_console = line == "```console";
        } else if in_console {
            if let Some(command) = line.strip_prefix("$ ") {
                actual += &format!("{line}\n{}", output_of(command, folder.path()));
            }
            continue;
        }
        actual += &format!("{line}\n");
    }
    actual
}

#[cfg(unix)]
#[test]
fn console_blocks_show_what_their_commands_print() {
    let mut commands = 0;
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        commands += text.matches("\n$ minruler").count();
        let actual = with_real_output(&text);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&page, &actual).unwrap();
        } else {
            let difference = text.lines().zip(actual.lines()).find(|(shown, printed)| shown != printed);
            assert!(text == actual, "{}: {difference:?}", page.display());
        }
    }
    assert!(commands > 0, "no page shows a command");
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
        assert!(flags(&help).any(|flag| flag == "--help"), "{command}: {help}");
        for flag in flags(&help) {
            assert!(flags(&reference).any(|named| named == flag), "{command} {flag}");
        }
    }
}
