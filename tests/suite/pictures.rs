//! The SVG is well formed, complete and bounded in size.

use crate::common::run_in;

#[test]
fn every_command_draws() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, labels) in [
        ("solve 5 15 20 25 35 40", &["0", "5", "25", "40", "15", "20", "35"][..]),
        ("solve 0.1 0.2 0.3", &["0.1", "0.2", "0.3"]),
        ("solve 1 2 --robust", &["Infeasible: no ruler obeys the rules"]),
        ("solve 1..100000 --time-limit 0", &["100000"]),
        ("longest 60 --time-limit 0", &["0", "1"]),
        ("check 0 1 4 7", &["Pairs per length · red: missing"]),
    ] {
        run_in(folder.path(), &format!("{arguments} --svg ruler.svg"));
        let text = std::fs::read_to_string(folder.path().join("ruler.svg")).unwrap();
        let picture = roxmltree::Document::parse(&text).unwrap();
        let texts: Vec<&str> = picture
            .descendants()
            .filter(|node| node.has_tag_name("text"))
            .filter_map(|node| node.text())
            .collect();
        assert!(labels.iter().all(|label| texts.contains(label)), "{arguments}: {texts:?}");
        assert!(text.len() < 500_000 && !text.contains("NaN"), "{arguments}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
