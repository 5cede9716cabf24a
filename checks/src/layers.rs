//! The source refers to other modules in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const LAYERS: [&str; 8] = ["model", "read", "search", "store", "drivers", "report", "flags", "cli"];

/// The names from the root of the crate down.
type ModulePath = Vec<String>;

/// Each module with its code, less the comments.
fn sources() -> BTreeMap<ModulePath, String> {
    let mut all = BTreeMap::new();
    collect_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../src"), &[], &mut all);
    all
}

fn collect_sources(folder: &Path, module: &[String], all: &mut BTreeMap<ModulePath, String>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut inner = module.to_vec();
        if name != "mod" {
            inner.push(name.to_owned());
        }
        if path.is_dir() {
            collect_sources(&path, &inner, all);
        } else if name != "lib" && name != "main" {
            add_file(&std::fs::read_to_string(&path).unwrap(), &inner, all);
        }
    }
}

/// A module in braces is one of its own, since `super` means something else there.
fn add_file(text: &str, module: &[String], all: &mut BTreeMap<ModulePath, String>) {
    let mut current = module.to_vec();
    for line in text.lines() {
        if let Some(rest) = line.trim_start_matches("pub ").strip_prefix("mod ")
            && let Some(name) = rest.strip_suffix(" {")
        {
            current.push(name.to_owned());
        } else if line == "}" {
            current.truncate(module.len());
        } else if !line.trim_start().starts_with("//") {
            *all.entry(current.clone()).or_default() += &format!("{line}\n");
        }
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Reads a path such as `a::b::{c, d::e}` off the front of `text`, and adds each of its branches to `paths`.
fn read_paths<'a>(mut text: &'a str, mut path: ModulePath, paths: &mut Vec<ModulePath>) -> &'a str {
    loop {
        if let Some(mut list) = text.strip_prefix('{') {
            while !list.starts_with('}') {
                list = read_paths(list.trim_start(), path.clone(), paths);
                // What is left of a branch is a new name for it, or a star.
                list = list.trim_start_matches(|letter| letter != ',' && letter != '}');
                list = list.trim_start_matches(',').trim_start();
            }
            return &list[1..];
        }
        let rest = text.trim_start_matches(is_in_name);
        match &text[..text.len() - rest.len()] {
            "" | "self" => {}
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            name => path.push(name.to_owned()),
        }
        match rest.strip_prefix("::") {
            Some(next) => text = next,
            None => {
                paths.push(path);
                return rest;
            }
        }
    }
}

/// Every path in the code that starts at `crate` or `super`, whether in a `use` or elsewhere.
fn references(module: &[String], code: &str) -> Vec<ModulePath> {
    let mut paths = Vec::new();
    let mut rest = code;
    while let Some(start) = ["crate::", "super::"].iter().filter_map(|head| rest.find(head)).min() {
        rest = read_paths(&rest[start..], module.to_vec(), &mut paths);
    }
    paths
}

#[test]
fn references_are_found_wherever_they_stand() {
    let code =
        "pub use crate::a::{self, b::{C, D as E}, f::*};\nfn g() -> super::H { super::super::i::j(1) }";
    let module = ["x", "y", "z"].map(str::to_owned);
    let found: Vec<String> = references(&module, code).iter().map(|path| path.join("::")).collect();
    assert_eq!(found, ["a", "a::b::C", "a::b::D", "a::f", "x::y::H", "x::i::j"]);
}

#[test]
fn each_layer_refers_only_to_earlier_ones() {
    let rank = |path: &ModulePath| LAYERS.iter().position(|&layer| layer == path[0]);
    for (module, code) in sources() {
        for path in references(&module, &code) {
            assert!(rank(&path).is_some() && rank(&path) <= rank(&module), "{module:?} refers to {path:?}");
        }
        assert!(module[0] != "search" || !code.contains("serde"), "{module:?} mentions serde");
    }
}

/// The pairs of modules with one parent, of which the first refers to the second.
fn references_between_siblings() -> BTreeSet<(String, String)> {
    let sources = sources();
    let mut edges = BTreeSet::new();
    for (module, code) in &sources {
        for path in references(module, code) {
            let shared = module.iter().zip(&path).take_while(|(ours, theirs)| ours == theirs).count();
            if shared < module.len().min(path.len()) && sources.contains_key(&path[..=shared]) {
                edges.insert((module[..=shared].join("::"), path[..=shared].join("::")));
            }
        }
    }
    edges
}

#[test]
fn no_references_between_sibling_modules_run_in_a_circle() {
    let mut edges = references_between_siblings();
    assert!(edges.contains(&("search::stage".to_owned(), "search::frontier".to_owned())));
    // An edge on a circle has one before it and one after it, so it outlasts the removal of all others.
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| {
            before.iter().any(|(_, end)| end == from) && before.iter().any(|(start, _)| start == to)
        });
        if edges == before {
            break;
        }
    }
    assert!(edges.is_empty(), "{edges:?}");
}
