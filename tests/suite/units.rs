//! Units, fractions and the names of parts in the input.

use minruler::{Decimal, Error, Notation, Problem, ReadOptions, Reading, Unit, read, read_arguments};

use crate::common::{Run, command, piped, run};

fn options(unit: Unit) -> ReadOptions {
    ReadOptions::new().tolerances(true).unit(unit)
}

fn spelled(reading: Result<Reading, Error>) -> String {
    match reading {
        Ok(reading) => Vec::from_iter(reading.lengths().iter().map(ToString::to_string)).join(" "),
        Err(error) => error.to_string(),
    }
}

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[test]
fn numbers_are_converted_in_arguments_lists_and_cells() {
    for (text, expected) in [
        ("6mm", "6"),
        ("6 MM", "6"),
        ("1/4\"", "6.35"),
        ("1/4″", "6.35"),
        ("2 in", "50.8"),
        ("1-1/2 inches", "38.1"),
        ("1½in", "38.1"),
        ("3 cm", "30"),
        ("0.5m", "500"),
        ("12.7 mm ± 0.1 mm", "12.7±0.1"),
        ("1/2\"±0.1mm", "12.7±0.1"),
        ("12.7±0.1mm", "12.7±0.1"),
        ("1in ± 1%", "25.4±1%"),
        ("1 in +0.01 in / -0", "25.4+0.254/-0"),
    ] {
        let options = options(Unit::Millimetre);
        let words = Vec::from_iter(text.split(' '));
        assert_eq!(spelled(read_arguments(&[text], &options)), expected);
        assert_eq!(spelled(read_arguments(&words, &options)), expected);
        for file in ["7\n@\n", "7, @", "part,length\nnut,7\nbolt,@\n", "nut\t7 mm\nbolt\t@\n"] {
            let file = file.replace('@', text);
            assert_eq!(spelled(read(file.as_bytes(), &options)), format!("7 {expected}"), "{file}");
        }
    }
}

#[test]
fn headings_and_columns_give_bare_numbers_their_unit() {
    for (file, expected) in [
        ("Length (in)\n1\n2\n", "25.4 50.8"),
        ("Part,Length (in)\na,1\nb,2 mm\n", "25.4 2"),
        ("part,size_cm\na,1\nb,2\n", "10 20"),
        ("Part,LengthCm\na,1\nb,2\n", "10 20"),
        ("Part,Length\"\na,1\nb,2\n", "25.4 50.8"),
        ("Part,Length in mm\na,1\nb,2\n", "1 2"),
        ("Part;Length (\")\na;1\nb;2\n", "25.4 50.8"),
        ("Part,Length\n,cm\na,1\nb,2\n", "10 20"),
        ("Unit,Length\nin,1\ncm,2\n", "25.4 20"),
        ("1,in\n2,cm\n", "25.4 20"),
        ("1 in\n2 cm\n", "25.4 20"),
        ("1 1/2 in\n2 1/2 in\n", "38.1 63.5"),
        ("Part Length\nbolt 1 in\nnut 2 cm\n", "25.4 20"),
        ("Length\n\"1/4\"\"\"\n2\n", "6.35 2"),
        ("Length (in),Tol (mm)\n1,0.1\n", "25.4±0.1"),
        ("Length (in),Tol\n1,0.1\n", "25.4±2.54"),
        ("Holes in steel\n1\n2\n", "1 2"),
    ] {
        assert_eq!(spelled(read(file.as_bytes(), &options(Unit::Millimetre))), expected, "{file}");
    }
}

#[test]
fn a_unit_is_never_guessed() {
    for (file, cause) in [
        ("2 ft", "is in ft"),
        ("5' 3\"", "is in ft"),
        ("Length (feet)\n3\n5\n", "is in ft"),
        ("Part,Length (µm)\na,1\n", "is in um"),
        ("Length,Unit\n1,mm\n2,furlong\n", "`furlong`"),
        ("Length,Unit\n1,in\n2,\n", "column 2 (`Unit`)"),
        ("Length (mm),Unit\n1,in\n", "the heading's"),
        ("Length,Size\n1,M\n2,M\n", "may hold other units"),
        ("Length,Note\n1,in\n2,rough\n3,spare\n", "may hold other units"),
        ("a;1;\"\"\"\"\nb;2;\"\"\"\"\n", "may hold other units"),
        ("Length,Tol\n1in,0.1\n", "ambiguous"),
        ("All sizes in inches\n3\n5\n", "names the unit `in`"),
        ("Part Length (in)\na 3\nb 5\n", "names the unit `in`"),
        ("3\n5 # cm\n", "names the unit `cm`"),
        ("sizes_in = [3, 5]", "names the unit `in`"),
        ("1±0.01 in", "ambiguous"),
        ("1in±0.01", "ambiguous"),
        ("1,5 cm\n3 cm\n", "ambiguous"),
        ("1,435mm", "ambiguous"),
        ("3 1 1/2in", "ambiguous"),
        ("1..4in", "range in another unit"),
    ] {
        let outcome = spelled(read(file.as_bytes(), &options(Unit::Millimetre)));
        assert!(outcome.contains(cause), "{file}: {outcome}");
    }
    run("solve 6mm").assert_refused("--unit");
    run("solve 90 --avoid 1..2in --unit mm").assert_refused("ambiguous");
    run("solve 6 --unit mm --true-scale in --svg unwritten.svg").assert_refused("use --true-scale mm");
}

#[test]
fn a_length_with_no_finite_decimal_needs_a_tolerance() {
    assert_eq!(run("solve 12.7mm --unit in --format json").json()["length"], 0.5);
    run("solve 6mm --unit in").assert_refused("give it a tolerance, or set --unit to mm");
    run("solve 6mm --unit in --tolerance 0").assert_refused("give it a tolerance");
    run("solve 1 --keep 6mm --tolerance 0.01 --unit in").assert_refused("no finite decimal");
    assert_eq!(run("solve 6mm --unit in --tolerance 0.1mm --format json").json()["rounded"], true);
}

#[test]
fn rounding_never_widens_an_interval() {
    // In tenths of a millimetre, of which an inch has 254.
    for (tolerance, below, above) in [("±0.1mm", 1, 1), ("+0.2mm/-0", 0, 2), ("+0/-0.3mm", 3, 0)] {
        for tenths in 10..600_u128 {
            let text = format!("{}.{}mm{tolerance}", tenths / 10, tenths % 10);
            let lengths = read_arguments(&[&text], &options(Unit::Inch)).unwrap().lengths();
            let length = Problem::new(lengths).unwrap().lengths_with_tolerances()[0];
            let sides = length.tolerance().unwrap().to_string().replace(['+', '-', '±'], "");
            let (up, down) = sides.split_once('/').unwrap_or((&sides, &sides));
            let scaled = |value: Decimal| 254 * value.digits() * 10_u128.pow(20 - value.places());
            let low = scaled(length.value()) - scaled(decimal(down));
            let high = scaled(length.value()) + scaled(decimal(up));
            let slack = 10_u128.pow(12);
            let true_low = (tenths - below) * 10_u128.pow(20);
            let true_high = (tenths + above) * 10_u128.pow(20);
            assert!((true_low..true_low + slack).contains(&low), "{text}: {length}");
            assert!((true_high - slack..=true_high).contains(&high), "{text}: {length}");
        }
    }
}

#[test]
fn flags_take_units() {
    let solved = run("solve 1in --keep 1cm --min-gap 0.2cm --avoid 1/8in..1/4in --unit mm --format json");
    assert_eq!(solved.json()["marks"], serde_json::json!([0, 10, 25.4]));
    assert_eq!(run("check 0 1in --lengths 25.5 --tolerance 0.01cm --unit mm").code, 0);
    assert_eq!(piped("check --as-solved --format json", solved.stdout.clone()).json()["unit"], "mm");
    piped("check --as-solved --unit in", solved.stdout).assert_refused("drop --unit");
}

#[test]
fn fractions_come_back_unless_they_were_converted() {
    assert!(run("solve 23/32 1/2").stdout.contains("length 23/32"));
    assert!(run("check 0 0.375 --lengths 3/8").stdout.contains("3/8"));
    let notation = |unit| read_arguments(&["3/8in", "0.5"], &options(unit)).unwrap().notation();
    assert_eq!(notation(Unit::Inch), Notation::new().unit(Unit::Inch).fraction(decimal("3/8")));
    assert_eq!(notation(Unit::Millimetre), Notation::new().unit(Unit::Millimetre));
}

#[test]
fn a_table_names_its_lengths() {
    let names = |file: &str| read(file.as_bytes(), &options(Unit::Millimetre)).unwrap().names();
    let bolt = [(decimal("25.4"), "bolt".to_owned())];
    assert_eq!(names("Item,Finish,Description,Length\n1,zinc,bolt,1in\n2,zinc,,5\n"), bolt);
    assert_eq!(names("Thing,Length,Unit\nbolt,1,in\n"), bolt);
    assert_eq!(names("Colour,Finish,Length\nred,zinc,5\n"), []);
    assert_eq!(names("5 6 7"), []);
}

#[test]
fn the_template_has_the_names_of_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let mut solve = command("solve --unit in --tolerance 0.001 --true-scale in --svg gauge.svg");
    let table = "Part,Length\nHinge,3/4\nLatch,30mm\n";
    assert_eq!(Run::of(solve.current_dir(folder.path()).write_stdin(table)).code, 0);
    let svg = std::fs::read_to_string(folder.path().join("gauge.svg")).unwrap();
    assert!(svg.contains("Hinge") && svg.contains("Latch"));
}

#[test]
fn beside_fractions_kept_marks_and_tolerances_are_fractions_too() {
    let text = run("solve 3/8 1/2 --tolerance 1/64 --keep 1/16").stdout;
    assert!(text.contains("marks  0 1/16 ") && text.contains("±1/64"), "{text}");
}
