//! The `console` blocks, which need a Unix shell. `UPDATE_DOCS=1 cargo test docs` updates their output.

use std::path::{Path, PathBuf};

use super::ROOT;
use crate::common::BINARY;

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

fn output_of(command: &str, folder: &Path) -> String {
    let binaries = Path::new(BINARY).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("sh");
    shell.arg("-c").arg(format!("exec 2>&1; {command}")).env("PATH", path).current_dir(folder);
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

/// The page with what each `$` line of its `console` blocks prints, in a folder that has the examples.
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
