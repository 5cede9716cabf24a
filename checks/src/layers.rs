//! The imports of the source point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Module = Vec<String>;

/// Each module with its text, less its tests.
fn sources(folder: &Path, module: &[String], all: &mut BTreeMap<Module, String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner =
            if name == "mod" { module.to_vec() } else { [module, std::slice::from_ref(&name)].concat() };
        if ["tests", "lib", "main"].contains(&name.as_str()) {
            continue;
        } else if path.is_dir() {
            sources(&path, &inner, all);
        } else {
            let text = std::fs::read_to_string(path).unwrap();
            all.insert(inner, text.split("mod tests {").next().unwrap().to_owned());
        }
    }
}

fn all_sources() -> BTreeMap<Module, String> {
    let mut all = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../src"), &[], &mut all);
    all
}

/// The paths within the crate that a module imports.
fn imports(module: &[String], text: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    for statement in text.split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (head, items) = statement.split_once('{').unwrap_or(("", statement));
        for item in
            items.split(',').map(|item| item.trim().trim_end_matches('}')).filter(|item| !item.is_empty())
        {
            let path: Module = format!("{head}{item}").split("::").map(str::to_owned).collect();
            let ups = path.iter().take_while(|&name| name == "super").count();
            if path[0] == "crate" {
                paths.push(path[1..].to_vec());
            } else if ups > 0 {
                paths.push([&module[..module.len() - ups], &path[ups..]].concat());
            }
        }
    }
    paths
}

#[test]
fn each_layer_imports_only_from_earlier_ones() {
    let layers = ["model", "search", "store", "drivers", "report", "cli"];
    let rank = |path: &Module| layers.iter().position(|&layer| layer == path[0]);
    for (module, text) in all_sources() {
        for path in imports(&module, &text) {
            assert!(rank(&path).is_some() && rank(&path) <= rank(&module), "{module:?} imports {path:?}");
        }
        assert!(module[0] != "search" || !text.contains("serde"), "{module:?} mentions serde");
    }
}

#[test]
fn no_imports_between_sibling_modules_run_in_a_circle() {
    let (sources, mut edges) = (all_sources(), BTreeSet::new());
    for (module, text) in &sources {
        for path in imports(module, text) {
            let shared = module.iter().zip(&path).take_while(|(ours, theirs)| ours == theirs).count();
            if shared < module.len().min(path.len()) && sources.contains_key(&path[..=shared]) {
                edges.insert((module[..=shared].join("::"), path[..=shared].join("::")));
            }
        }
    }
    assert!(edges.contains(&("search::stage".to_owned(), "search::frontier".to_owned())));
    // An import on a circle has one before it and one after it.
    let is_between = |edges: &BTreeSet<(String, String)>, (first, second): &(String, String)| {
        edges.iter().any(|(_, to)| to == first) && edges.iter().any(|(from, _)| from == second)
    };
    while let Some(loose) = edges.iter().find(|edge| !is_between(&edges, edge)).cloned() {
        edges.remove(&loose);
    }
    assert!(edges.is_empty(), "{edges:?}");
}
