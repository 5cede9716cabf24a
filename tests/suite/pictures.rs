//! The SVG is well formed, complete and bounded in size.

use minruler::{CheckOptions, Picture, Report};

#[cfg(unix)]
use crate::checkpoints::run_where_writes_fail;
use crate::checkpoints::write_protect;
use crate::common::{Run, command, run_in};

pub fn texts(svg: &str) -> Vec<String> {
    let picture = roxmltree::Document::parse(svg).unwrap();
    let texts = picture.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(str::to_owned)).collect()
}

fn picture_of(marks: impl IntoIterator<Item = u64>) -> Picture {
    minruler::check_with(marks, &CheckOptions::new()).unwrap().picture()
}

#[test]
fn every_command_draws() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, labels) in [
        ("solve 5 15 20 25 35 40", &["0", "5", "25", "40", "15", "20", "35"][..]),
        ("solve 0.1 0.2 0.3", &["0.1", "0.2", "0.3"]),
        ("solve 1 2 --robust", &["Infeasible: no ruler obeys the rules"]),
        ("solve 1..100000 --time-limit 0", &["100000"]),
        ("longest 60 --time-limit 0", &["0", "1"]),
        ("cover 1", &["0"]),
        ("cover 13", &["Optimal: 4 marks modulo 13", "0", "6"]),
        ("check 0 1 --modulo 5", &["Pairs per length · red: missing"]),
        ("check 0 1 4 7", &["Pairs per length · 1 at lag 1, 0 at lag 2, 2 at lag 3 · red: missing"]),
    ] {
        run_in(folder.path(), &format!("{arguments} --svg ruler.svg"));
        let text = std::fs::read_to_string(folder.path().join("ruler.svg")).unwrap();
        // So that the next command cannot pass on this picture.
        std::fs::write(folder.path().join("ruler.svg"), "").unwrap();
        let texts = texts(&text);
        assert!(labels.iter().all(|label| texts.iter().any(|text| text == label)), "{arguments}: {texts:?}");
        assert!(text.len() < 500_000 && !text.contains("NaN"), "{arguments}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_title_replaces_the_verdict_and_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let title = "<b>R&D</b> \"é\" ]]>\u{1}x";
    Run::of(command("longest 5 --svg a.svg --title").arg(title).current_dir(&folder));
    let svg = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert_eq!(texts(&svg)[0], title.replace('\u{1}', " "));
    assert!(!svg.contains("Optimal") && !svg.contains("Proved"));
}

#[test]
fn spans_are_left_out_where_they_would_merge() {
    let has_spans = |length| picture_of(0..=length).to_svg().contains("between its two marks");
    assert!(has_spans(100) && !has_spans(200));
}

#[test]
fn an_undrawn_picture_can_be_stored() {
    let picture = picture_of([0, 1, 4, 7]);
    assert_eq!(Picture::from_json(&picture.to_json()).unwrap().to_svg(), picture.to_svg());
    assert!(Picture::from_json(&picture.to_json().replace("[0,1,4,7]", "[7,1]")).is_err());
    let first_form = r#"{"heading":"Gauge","caption":null,"unit":null,"figure":{"grid":"0.1","marks":[0,5],
        "origin":0,"lengths":[[5,1]],"avoid":[],"lag":null,"modulus":null}}"#;
    assert_eq!(texts(&Picture::from_json(first_form).unwrap().to_svg())[..3], ["Gauge", "0", "0.5"]);
}

#[test]
fn never_replaces_the_input_or_the_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("in.txt");
    std::fs::write(&input, "1 3\n").unwrap();
    assert_eq!(run_in(folder.path(), "split job --parts 2 1..9").code, 0);
    for arguments in [
        "solve --file in.txt --svg ./in.txt",
        "check --file in.txt --svg job/../in.txt",
        "solve 1 3 --checkpoint new.json --svg ./new.json",
        "longest 4 --checkpoint new.json --svg new.json",
        "merge job --svg job/plan.json",
    ] {
        run_in(folder.path(), arguments).assert_refused("would overwrite");
    }
    assert_eq!(std::fs::read_to_string(&input).unwrap(), "1 3\n");
    run_in(folder.path(), "solve 1 3 --svg job").assert_refused("it is a folder");
    let misnamed = run_in(folder.path(), "solve 1 3 --svg ruler.PNG");
    assert!(misnamed.code == 0 && misnamed.stderr.contains("will hold SVG"));
}

#[cfg(unix)]
#[test]
fn standard_output_gets_the_picture_after_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    std::fs::write(&log, "earlier\n").unwrap();
    let mut search = std::process::Command::new(crate::common::BINARY);
    search.args(["solve", "1", "3", "--svg", "/dev/stdout"]);
    let piped = Run::from(search.output().unwrap()).stdout;
    assert!(piped.starts_with("Optimal") && piped.ends_with("</svg>\n"));
    search.stdout(std::fs::File::options().append(true).open(&log).unwrap()).status().unwrap();
    assert_eq!(std::fs::read_to_string(&log).unwrap(), format!("earlier\n{piped}"));
}

#[test]
fn a_write_protected_picture_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.svg");
    std::fs::write(&file, "kept").unwrap();
    write_protect(&file);
    for arguments in ["solve 1 3", "longest 4", "cover 7", "check 0 1"] {
        let run = run_in(folder.path(), &format!("{arguments} --svg a.svg"));
        run.assert_refused("cannot write a.svg: it is write-protected");
        assert_eq!(run.stdout, "");
    }
    assert!(picture_of([0, 1]).save(&file).is_err());
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "kept");
}

/// The mode of a folder would not stop root.
#[cfg(unix)]
#[test]
fn a_folder_that_takes_no_picture_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let run = run_where_writes_fail(folder.path(), "solve 1 3 --svg a.svg", 0);
    run.assert_refused("cannot write a.svg");
    assert_eq!(run.stdout, "");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
