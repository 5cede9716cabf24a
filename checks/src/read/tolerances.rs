//! Tolerances as people type and save them.

use minruler::{Kind, ReadOptions, Reading, Wording};

use super::{notes, read_with};

fn on() -> ReadOptions {
    ReadOptions::new().tolerances(true)
}

fn spell(reading: Result<Reading, minruler::Error>) -> String {
    match reading {
        Ok(reading) => Vec::from_iter(reading.lengths().iter().map(ToString::to_string)).join(" "),
        Err(error) => format!("error: {}", error.message(Wording::Command)),
    }
}

/// Each text must give just these lengths.
#[track_caller]
fn assert_read(options: &ReadOptions, lengths: &str, texts: &[&str]) {
    let results = texts.iter().map(|text| (text, spell(minruler::read(text.as_bytes(), options))));
    assert_eq!(Vec::from_iter(results.filter(|(_, result)| result != lengths)), []);
}

#[track_caller]
fn assert_refused(options: &ReadOptions, cases: &[(&str, &str)]) {
    let results = cases.iter().map(|(text, cause)| (text, cause, read_with(text, options)));
    assert_eq!(Vec::from_iter(results.filter(|(_, cause, result)| !result.contains(**cause))), []);
}

#[test]
fn each_spelling_is_read_in_each_place() {
    for (typed, length) in [
        ("12.7±0.1", "12.7±0.1"),
        ("12.7 ± 0.1", "12.7±0.1"),
        ("12.7 ±0.1", "12.7±0.1"),
        ("12.7± .1", "12.7±0.1"),
        ("12.7\u{202f}±\u{a0}0.1", "12.7±0.1"),
        ("12.7+-0.1", "12.7±0.1"),
        ("12.7 +/- 0.1", "12.7±0.1"),
        ("12.7 +/− 0.1", "12.7±0.1"),
        ("1.27e+01 ± 1e-1", "12.7±0.1"),
        ("12.7±0.5%", "12.7±0.5%"),
        ("12.7 ± 0.5 %", "12.7±0.5%"),
        ("12.7+0.2/-0.1", "12.7+0.2/-0.1"),
        ("12.7 +0.2/−0.1", "12.7+0.2/-0.1"),
        ("12.7 -0.1 / +0.2", "12.7+0.2/-0.1"),
        ("12.7 +0.2 -0.1", "12.7+0.2/-0.1"),
        ("12.7 + 2 % / - 1 %", "12.7+2%/-1%"),
        ("1-1/2 ± 1/64", "1.5±0.015625"),
        ("1-1/2 +1/32/-1/64", "1.5+0.03125/-0.015625"),
        ("4½ ± ¼", "4.5±0.25"),
    ] {
        let places = [
            format!("5 {typed} 20"),
            format!("5, {typed}, 20"),
            format!("5\n{typed}\n20"),
            format!("x = [5, '{typed}', 20]"),
            format!("part,size\na,5\nb,{typed}\nc,20"),
            format!("id\tlength\n1\t5\n2\t{typed}\n3\t20"),
            format!("part length\na 5\nb {typed}\nc 20"),
        ];
        let lengths = format!("5 {length} 20");
        assert_read(&on(), &lengths, &Vec::from_iter(places.iter().map(String::as_str)));
        let twice = [&format!("{typed}\n{typed}")[..], &format!("Length\n{typed}\n{typed}")];
        assert_read(&on(), &format!("{length} {length}"), &twice);
        assert_eq!(spell(minruler::read_arguments(&["5", typed, "20"], &on())), lengths);
        assert_eq!(spell(minruler::read_arguments(&Vec::from_iter(places[0].split(' ')), &on())), lengths);
    }
}

#[test]
fn mixed_numbers_ranges_commas_and_thousands() {
    assert_read(&on(), "1.5±0.25 3", &["1 1/2 ± 1/4\n3", "1 1/2 ± 1/4, 3", "part,size\na,1 1/2 ± 1/4\nb,3"]);
    assert_read(&on(), "2±1% 3±1%", &["2..3±1%", "2±1%,3±1%"]);
    let commas = ["12,7 ± 0,1\n5 +0,2/-0", "12,7±0,1 5+0,2/-0", "Maß;Toleranz\n12,7;0,1\n5;+0,2/-0"];
    assert_read(&on().decimal_comma(true), "12.7±0.1 5+0.2/-0", &commas);
    assert_refused(&on(), &commas.map(|text| (text, "--decimal-comma")));
    assert!(spell(minruler::read_arguments(&["12,7±0,1"], &on())).contains("--decimal-comma"));
    let thousands = ["12,500 ± 1,000\n900", "12 500 ± 1 000\n900", "size,tol\n\"12,500\",\"1,000\"\n900,"];
    assert_read(&on().thousands(true), "12500±1000 900", &thousands);
    assert_refused(&on(), &thousands.map(|text| (text, "--thousands")));
}

#[test]
fn a_column_gives_each_rows_tolerance() {
    assert_read(
        &on(),
        "12.7±0.1 20",
        &[
            "size,tolerance\n12.7,0.1\n20,",
            "Tol.,Size\n0.1,12.7\nNA,20",
            "part;qty;Length (mm);Tolerance (± mm)\na;1;12.7;±0.1\nb;2;20;-",
            "size\t+/-\n12.7\t0.1\n20",
            "size,±\nmm,mm\n12.7,0.1\n20,",
            "length,width,width tol,length tol\n12.7,3,1,0.1\n20,3,1,",
            "size,Tol. + / -\n12.7,0.1\n20,",
            "a,12.7,±0.1\nb,20,",
            "12.7\t±\t0.1\n20\t\t",
            "| size | допуск |\n|---|---|\n| 12.7 | +/- 0.1 |\n| 20 | |",
            "size,tolerance\n12.7±0.1,\n20,",
        ],
    );
    assert_read(&on(), "12.7±0.1", &["size tolerance\n12.7 0.1", "length ± tol\n12.7 ± 0.1"]);
    let percents = [
        "size,tol %\n5,1\n20,2%",
        "size,tol\nmm,%\n5,1\n20,2",
        "size,tol\n5,1%\n20,2 %",
        "# size tol(%)\n5 1\n20 2",
    ];
    assert_read(&on(), "5±1% 20±2%", &percents);
    let file = "size,tolerance\n12.7,0.1\n20,0.2";
    assert_read(&on().column("size"), "12.7±0.1 20±0.2", &[file, "size qty\n12.7 ± 0.1 4\n20 ± 0.2 4"]);
    assert_read(&on().column("1"), "12.7±0.1 20±0.2", &[file, "12.7 ± 0.1\n20 ± 0.2"]);
    assert_read(&on().column("tolerance"), "0.1 0.2", &[file]);
    assert!(notes(file, &on().column("size")).contains("took the tolerances in column 2 (`tolerance`)"));
}

#[test]
fn what_is_wrong_or_in_doubt_is_refused() {
    assert_refused(
        &on(),
        &[
            ("5\n12.7±-0.1", "negative"),
            ("size,tol\n5,-1", "negative"),
            ("9\n5±5", "line 2: the tolerance ±5 of length 5 reaches zero"),
            ("5 ±", "is not a tolerance"),
            ("5 (±1)", "does not follow a length"),
            ("5±1mm", "unit"),
            ("5+2/+1", "not a tolerance"),
            ("1..5±1", "reaches zero"),
            ("size,tol\n5,1\n7,±", "is not a tolerance"),
            ("size,tol\n5,+1", "one side"),
            ("size,tol\n5,tbd", "line 2: column 2 (`tol`)"),
            ("size,tol\n5±1,2", "keep one of the two"),
            ("length,upper tol,lower tol\n5,2,1", "several columns of tolerances"),
            ("size,tol +,tol -\n5,2,1", "several columns of tolerances"),
            ("length,tol,width,tol\n5,1,7,2", "several columns of tolerances"),
            ("length (mm),tol (µm)\n50,10", "same unit"),
            ("length,tol\nmm,µm\n50,10", "same unit"),
            ("size tol\n7\n5 1", "line 1: `size tol` heads tolerances"),
        ],
    );
    assert_refused(&on().column("all"), &[("size,tolerance\n5,1\n7,2", "heads tolerances")]);
}

#[test]
fn no_tolerance_is_dropped_in_silence() {
    for (text, options, numbers, note) in [
        ("length,tolerance\n5,1", ReadOptions::new(), "5", "skipped what may be tolerances in column 2"),
        ("position,tolerance\n5,1", on().kind(Kind::Position), "5", "skipped what may be tolerances"),
        ("length,tolerance (ppm)\n5,1", on(), "5", "head it `tolerance`"),
        ("length,offset\n5,±1", on(), "5", "head it `tolerance`"),
        ("length,tol ‰\n5,1", on(), "5", "head it `tolerance`"),
        ("length,remark\n5,keep to ±1", on(), "5", "skipped what may be tolerances"),
        ("5 # ±1\n7", on(), "5 7", "line 1 has a comment"),
        ("# size tolerance\n5 1", on(), "5 1", "line 1"),
        ("5 +1", on(), "5 1", "took +1 as a length"),
    ] {
        assert_read(&options, numbers, &[text]);
        assert!(notes(text, &options).contains(note), "{text}: {}", notes(text, &options));
    }
    for options in [ReadOptions::new(), on().signed(true), on().kind(Kind::Position), on().kind(Kind::Gap)] {
        let texts = ["5±1", "5 ± 1\n7 ± 1", "5 +2/-1", "part,size\na,5 +- 1"];
        assert_refused(&options, &texts.map(|text| (text, "has a tolerance")));
    }
}

#[test]
fn signed_numbers_are_no_tolerances() {
    assert_eq!(read_with("0 +2 -1", &on().kind(Kind::Position)), "0 2 -1");
    assert_read(&on().signed(true), "2", &["0 +2 -2"]);
    assert_read(&on(), "5 7", &["length dx dy\n5 +2 -1\n7 +2 -1"]);
    assert_read(&on().column("2"), "2 3", &["5 +2 -1 9\n7 +3 -1 9"]);
    assert_read(&on(), "1.5 3", &["1-1/2 +3"]);
}

#[test]
fn the_sign_is_read_in_windows_1252() {
    for sign in [&b"\xb1"[..], b" \xb1 "] {
        let list = [b"12.7", sign, b"0.1\r\n20", sign, b"1\r\n"].concat();
        let table = [b"length,", sign, b"\r\n12.7,0.1\r\n20,1\r\n"].concat();
        for file in [list, table] {
            assert_eq!(spell(minruler::read(&file[..], &on())), "12.7±0.1 20±1", "{}", file.escape_ascii());
        }
    }
}
