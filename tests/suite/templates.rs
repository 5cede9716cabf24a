//! A template is true to scale, fits on the page, and says which holes give which size.

use std::f64::consts::TAU;

use minruler::{CheckOptions, Decimal, Length, Picture, Report, Rules, Tolerance, Unit};
use roxmltree::{Document, Node};

use crate::common::run_in;
use crate::pictures::texts;

/// These, and all positions that are read from a template, are in millimetres.
const PAGE_WIDTH: f64 = 181.5;
const PAGE_HEIGHT: f64 = 254.0;
const PRECISION: f64 = 0.005;

/// What a template shows, by the size that it declares.
struct Sheet {
    /// The centres of the circles.
    centres: Vec<(f64, f64)>,
    /// Each dashed line: its place across the page, its top and its bottom.
    joints: Vec<[f64; 3]>,
    bar: Option<f64>,
    texts: Vec<(f64, f64, String)>,
}

impl Sheet {
    fn of(svg: &str) -> Self {
        let document = Document::parse(svg).unwrap();
        let root = document.root_element();
        assert_eq!(root.attribute("width"), Some("181.5mm"));
        let view: Vec<f64> = root.attribute("viewBox").unwrap().split(' ').map(number).collect();
        let scale = PAGE_WIDTH / view[2];
        assert_eq!(number(root.attribute("height").unwrap().strip_suffix("mm").unwrap()), scale * view[3]);
        // A browser would stretch it to whole pixels of its own.
        for size in [PAGE_WIDTH, scale * view[3]] {
            let pixels = size * 96.0 / 25.4;
            assert!((pixels - pixels.round()).abs() < 0.02);
        }
        let at = |node: Node, name| scale * number(node.attribute(name).unwrap());
        let ends = |node: Node| -> Vec<f64> {
            let path = node.attribute("d").unwrap();
            path[1..].split([' ', 'L']).map(|text| scale * number(text)).collect()
        };
        let mut sheet = Self { centres: Vec::new(), joints: Vec::new(), bar: None, texts: Vec::new() };
        for node in root.children() {
            if node.has_tag_name("circle") {
                sheet.centres.push((at(node, "cx"), at(node, "cy")));
            } else if node.has_tag_name("text") {
                sheet.texts.push((at(node, "x"), at(node, "y"), node.text().unwrap().to_owned()));
            } else if node.has_attribute("stroke-dasharray") {
                let ends = ends(node);
                sheet.joints.push([ends[0], ends[1], ends[3]]);
            } else if node.attribute("stroke-width") == Some("2") {
                let ends = ends(node);
                sheet.bar = Some(ends[2] - ends[0]);
            }
        }
        sheet
    }

    /// Where the holes lie once the strips of a ruler are joined. A hole in an overlap is there twice.
    fn joined(&self) -> Vec<f64> {
        let mut holes = Vec::new();
        for &(x, y) in &self.centres {
            let joints = self.joints.chunks(2).filter(|joint| joint[1][1] < y);
            let shift: f64 = joints.map(|joint| joint[0][0] - joint[1][0]).sum();
            holes.push(x + shift - self.centres[0].0);
        }
        holes
    }

    /// Whether these texts follow each other on one line.
    fn has_row(&self, cells: &[&str]) -> bool {
        let is_row = |texts: &[(f64, f64, String)]| {
            texts.iter().zip(cells).all(|((_, y, text), cell)| *y == texts[0].1 && text == cell)
        };
        self.texts.windows(cells.len()).any(is_row)
    }

    fn says(&self, words: &str) -> bool {
        Vec::from_iter(self.texts.iter().map(|(_, _, text)| text.as_str())).join(" ").contains(words)
    }

    /// The letters in the drawing, which ends at the legend.
    fn letters(&self) -> Vec<&(f64, f64, String)> {
        let drawing = self.texts.iter().take_while(|(_, _, text)| !text.starts_with("Which two holes"));
        drawing.filter(|(_, _, text)| text.chars().all(|letter| letter.is_ascii_uppercase())).collect()
    }
}

fn number(text: &str) -> f64 {
    text.parse().unwrap()
}

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

fn gauge(marks: impl IntoIterator<Item = u64>, lengths: impl IntoIterator<Item = u64>) -> Picture {
    minruler::check_with(marks, &CheckOptions::new().lengths(lengths)).unwrap().picture()
}

fn in_millimetres(picture: Picture) -> Sheet {
    Sheet::of(&picture.true_scale(Unit::Millimetre).to_svg())
}

fn drawn_by(arguments: &str) -> Sheet {
    let folder = tempfile::tempdir().unwrap();
    let run = run_in(folder.path(), &format!("{arguments} --svg a.svg"));
    assert!(run.code < 2, "{}", run.stderr);
    let svg = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(svg.len() < 1_000_000);
    Sheet::of(&svg)
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    let is_close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < PRECISION);
    assert!(is_close && found.len() == expected.len(), "{found:?} for {expected:?}");
}

#[test]
fn holes_and_bar_are_true_to_scale() {
    for (unit, millimetres, bar, strips) in [
        (Unit::Millimetre, 1.0, 100.0, 1),
        (Unit::Centimetre, 10.0, 100.0, 1),
        (Unit::Inch, 25.4, 101.6, 2),
        (Unit::Metre, 1000.0, 100.0, 69),
    ] {
        let sheet = Sheet::of(&gauge([2, 3, 9, 13], [1]).true_scale(unit).to_svg());
        assert_close(&sheet.joined(), &[0.0, 1.0, 7.0, 11.0].map(|position| position * millimetres));
        assert_close(&[sheet.bar.unwrap()], &[bar]);
        assert_eq!(sheet.joints.len(), 2 * (strips - 1));
    }
}

#[test]
fn strips_overlap_and_stay_clear_of_the_edges_of_the_pages() {
    let sheet = in_millimetres(gauge([0, 158, 320, 483, 700, 2000], [158]));
    assert_close(&sheet.joined(), &[0.0, 158.0, 158.0, 320.0, 320.0, 483.0, 483.0, 700.0, 2000.0]);
    assert!(sheet.says("Strip 13 of 13") && sheet.says("joint 12") && sheet.says("Cut out the strips"));
    assert!(sheet.joints.last().unwrap()[1] > 2.0 * PAGE_HEIGHT);
    for &[x, top, bottom] in &sheet.joints {
        assert!((5.0..PAGE_WIDTH - 5.0).contains(&x));
        assert_eq!((top / PAGE_HEIGHT).floor(), (bottom / PAGE_HEIGHT).floor());
    }
    assert!(in_millimetres(gauge([0, 160], [160])).joints.is_empty());
}

#[test]
fn close_holes_have_letters_that_stand_apart() {
    let marks = Vec::from_iter((0..64).map(|hundredths| format!("0.{hundredths:02}"))).join(" ");
    let sheet = drawn_by(&format!("check {marks} --lengths 0.63 --true-scale mm"));
    let letters = sheet.letters();
    assert_eq!(letters.len(), 64);
    for (index, (x, y, _)) in letters.iter().enumerate() {
        assert!((10.0..170.0).contains(x));
        assert!(letters[..index].iter().all(|(left, top, _)| (x - left).hypot(y - top) > 3.0));
    }
    for row in [["A", "0"], ["Z", "0.25"], ["AA", "0.26"], ["BL", "0.63"], ["0.63", "A to BL"]] {
        assert!(sheet.has_row(&row), "{row:?}");
    }
    assert!(in_millimetres(gauge(0..=150, [1])).says("Only 90 of these 151 holes"));
}

#[test]
fn the_legend_has_the_holes_and_the_parts_of_each_size() {
    let names = [("30", "Bolt"), ("10", "Pin"), ("30.0", "Nut"), ("30", "Bolt"), ("10.2", "Other")];
    let picture = gauge([0, 10, 40, 60], [7, 10, 30, 50]).names(names.map(|(at, name)| (decimal(at), name)));
    let sheet = in_millimetres(Picture::from_json(&picture.to_json()).unwrap());
    assert!(sheet.has_row(&["10", "A to B", "Pin"]) && sheet.has_row(&["30", "B to C", "Bolt; Nut"]));
    assert!(sheet.has_row(&["50", "B to D"]) && sheet.has_row(&["7", "missing"]));
    assert!(sheet.has_row(&["size (mm)", "holes", "parts"]) && !sheet.says("Other"));
}

#[test]
fn under_tolerances_the_legend_has_the_distance() {
    let lengths = [("9.5", "0.5"), ("29.9999999999999999", "2"), ("30", "3")];
    let lengths =
        lengths.map(|(at, size)| Length::new(decimal(at)).within(Tolerance::absolute(decimal(size))));
    let problem =
        minruler::Problem::with_rules(lengths, &Rules::new().keep([0, 10, 41]).longer(true)).unwrap();
    let picture = minruler::solve(&problem, &minruler::Options::new()).unwrap().picture();
    let sheet = in_millimetres(picture.names([(lengths[0].value(), "Pin"), (lengths[1].value(), "Bolt")]));
    assert!(sheet.has_row(&["9.5", "A to B", "10", "±0.5", "Pin"]));
    assert!(sheet.has_row(&["30", "B to C", "31", "±3", "Bolt"]));
    assert!(sheet.says("Take the row that has the part's tolerance."));
}

#[test]
fn names_stay_text_and_within_the_page() {
    let markup = "<b>R&D</b> ]]>";
    let names = [markup.to_owned(), "板".repeat(100), "W".repeat(100_000)];
    let picture = gauge([0, 1, 3], [1, 2, 3]).names((1..).map(Decimal::from).zip(names));
    let svg = picture.title("板".repeat(50)).true_scale(Unit::Centimetre).to_svg();
    assert!(texts(&svg).contains(&markup.to_owned()) && svg.len() < 10_000);
    assert_eq!(texts(&svg).concat().matches('板').count(), 150);
    for (x, y, text) in Sheet::of(&svg).texts {
        // Both letters are about as wide as the font is high.
        let size = if y < 20.0 { 4.25 } else { 2.75 };
        assert!(x + size * text.matches(['板', 'W']).count() as f64 <= PAGE_WIDTH, "{text}");
    }
}

#[test]
fn a_circle_is_flat_if_it_fits_and_unrolled_if_not() {
    let flat = drawn_by("check 0 1 3 9 --modulo 13 --true-scale cm");
    let (centre, holes) = flat.centres.split_first().unwrap();
    for (hole, mark) in holes.iter().zip([0.0, 1.0, 3.0, 9.0]) {
        let (sine, cosine) = (TAU * mark / 13.0).sin_cos();
        assert_close(&[hole.0 - centre.0, centre.1 - hole.1], &[130.0 / TAU * sine, 130.0 / TAU * cosine]);
    }
    assert!(holes.len() == 4 && flat.letters().len() == 4 && flat.has_row(&["4", "D to A"]));
    assert!(flat.has_row(&["C", "3", "83.077°", "2.054", "0.249"]));

    let mut unrolled = drawn_by("check 0 10 30 90 --modulo 130 --true-scale cm");
    let start = unrolled.joints.remove(0);
    let end = unrolled.joints.pop().unwrap();
    assert_close(&unrolled.joined(), &[0.0, 100.0, 300.0, 900.0]);
    assert_close(&[end[0] - start[0] + 80.0 * unrolled.joints.len() as f64], &[1300.0]);
    assert!(unrolled.says("diameter of 41.380 cm"));
}

#[test]
fn what_is_too_much_gives_way_to_a_sentence() {
    let long = drawn_by("solve 1000000000000 --true-scale mm");
    assert!(long.centres.is_empty() && long.says("1000000000000 mm would take more than 100 strips"));
    assert!(long.has_row(&["B", "1000000000000"]));
    let many = in_millimetres(gauge([0, 1, 3], 1..=100_000));
    assert!(many.says("the first 500 of 100000 sizes") && many.has_row(&["500", "missing"]));
    assert!(many.texts.iter().all(|(_, y, _)| (6.0..=PAGE_HEIGHT - 6.0).contains(&(y % PAGE_HEIGHT))));
    let crowded = in_millimetres(gauge(0..=2000, [1]));
    assert!(crowded.centres.is_empty() && crowded.says("these 2001 are left out"));
}
