//! Files as people save them: each gives the right numbers, or a message with the line and the way out.

mod properties;
mod tolerances;

use minruler::{Kind, ReadOptions, Reading, Wording};

fn spell(reading: &Reading) -> String {
    Vec::from_iter(reading.positions().iter().map(ToString::to_string)).join(" ")
}

/// The numbers, or the error as the command words it.
fn read_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> String {
    match minruler::read(bytes.as_ref(), options) {
        Ok(reading) => spell(&reading),
        Err(error) => format!("error: {}", error.message(Wording::Command)),
    }
}

fn read(bytes: impl AsRef<[u8]>) -> String {
    read_with(bytes, &ReadOptions::new())
}

fn notes(text: &str, options: &ReadOptions) -> String {
    minruler::read(text.as_bytes(), options).unwrap().notes(Wording::Command).join("\n")
}

#[track_caller]
fn assert_all_read(numbers: &str, texts: &[&str]) {
    let results = texts.iter().map(|text| (text, read(text)));
    assert_eq!(Vec::from_iter(results.filter(|(_, result)| result != numbers)), []);
}

#[test]
fn lists() {
    assert_all_read(
        "5 15 20",
        &[
            "5 15 20",
            "5,15,20\n",
            "5; 15;\t20;",
            "５，15，20",
            "5\u{a0}15\u{a0}20",
            "\"5\",\"15\",'20'",
            "\"5, 15, 20\"",
            "\u{feff}5\r15\r20\r\u{1a}",
            "# in mm\r\n5 # short\r\n\r\n15\r\n,,\r\n2.0e1",
            "NAME list-3-20\n5\n15\n20",
            "Job 7\n5 15 20",
            "Gauges, 2024\n5, 15\n20",
            "n = 3\n5 15 20",
            "Gauges, 2024\nLength\n5\n15\n20",
            "Length\n(mm)\n5\n15\n20",
            "Lengths: 5 15\n20",
            "5,\n15,\n20,",
            "Length in mm\n5 15 20",
            "Length (mm)\n5 15 20",
            "Cut list\n5 15 20",
            "# length list\n5 15\n20",
        ],
    );
}

#[test]
fn pasted_lists() {
    assert_all_read(
        "5 15 20",
        &[
            "[5, 15,\n 20]",
            "d = 5, 15, 20",
            "n = 3\nx: list[int] = [  # in mm\n    5,\n    15,20,\n]",
            ">>> x\narray([ 5., 15.,\n       20.], dtype=float32)",
            "x = np.array([[5],\n [15],\n [20]]).T",
            "[np.int64(5), np.int64(15), np.int64(20)]",
            "> x\n[1]  5 15\n[3] 20",
            "x2 <- c(5L, 15L,\n  20L)",
            "% old = [1 2]\nx = [5 15 ... % 7\n 20]';",
            "x =\n\n     5    15    20\n",
            "x =\n\n  Columns 1 through 2\n\n  5  15\n\n  Column 3\n\n  20\n",
            "S = {5, 15, 20}.",
            "static const int x[3] = {\n  5u, /* 7,\n 8, */ 15u, // 9\n  20u\n};",
            "float x[] =\n{5.0f, 15.f, 2e1};",
        ],
    );
}

#[test]
fn tables() {
    assert_all_read(
        "5 15 20",
        &[
            "```\nGauges, workshop\npart,size\nbolt,5\nnut,15\npin,20\n```",
            "part,size\nbolt,5\n\"nut, wide\",15\n\"two\nlines\",20",
            "part, size\n\"bolt\", 5\n \"nut, wide\", 15 # new, long\npin, \"20\", # old",
            "bolt;5\nnut #2;15\npin;20",
            "length,unit\n5,mm\n15,mm # new\n20,",
            "part,size,grade\na,5,average\nb,15,length\nc,20,x",
            "unit,length\nkitchen,5\nhall,15\nhall,20",
            "bolt 5\nnut 15 # 16 once\npin 20",
            "螺栓，5\n螺母，15\n销，20",
            "Year,2024\nid,LENGTH\n1,5\n2,15\n3,20",
            "Sizes,Length,\npart,qty,length\n,,mm\na,1,5\nb,2,15\nc,3,20",
            "part,size\n,(mm)\na,5\nb,15\nc,20",
            "part,size\n,-\na,5\nb,15\nc,20",
            "sep=;\nid;Length (mm);note\n1;5\n2;15;x\n3;20;",
            "id\tlength\tunit\n1\t5\tin\n2\t15\tInches\n3\t20\t\"\"\"\"",
            "id length\n1 5\n2 15\n3 20",
            "| id | length |\n|---|---|\n| 1 | 5 |\n| 2 | 15 |\n| 3 | 20 |",
            ",length\n0,5.0\n1,15.0\n2,20.0",
            "#,length\n1,5\n#2,7\n3,15\n4,20",
            "# qty length\n4 5\n2 15\n1 20",
            "# qty,length\n4,5\n2,15\n1,20",
            "date,length\n#####,5\n#WERT!,15\n1/2/2024,20",
            "length,2024\n5,1\n15,1\n20,1",
            "part,length\n#N/A,5\n# it is 5\", \"or so\n#8,15\npin,\"=\"\"20\"\"\"\n#pin,7",
            "Total station,5\nb,15\nc,20",
            "date,size\n2024-01-05,5\n1/2/2024,15\n2x4,20",
        ],
    );
}

#[test]
fn fractions() {
    assert_all_read(
        "1.5 2.75",
        &[
            "1 1/2\n2 3/4",
            "Length (in)\n1 1/2\n2 ¾",
            "1 1/2, 11/4",
            "1-1/2 2¾",
            "\"1 1/2\",\"2 3/4\"",
            "part\tsize\nbolt\t1 1/2\nnut\t2.75",
        ],
    );
}

#[test]
fn encodings() {
    let text = "Länge\n5\n15\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert!(read(utf16(text, order)).starts_with("error: "));
        assert_eq!(read(utf16(&format!("\u{feff}{text}"), order)), "5 15");
    }
    assert_eq!(read(b"L\xe4nge\n5\xa015\n"), "5 15");
    assert_eq!(read(b"Hinge,\xbe\nLatch,2\nPin,3\xbd"), "0.75 2 3.5");
    let (cyrillic, _, _) = encoding_rs::WINDOWS_1251.encode("Деталь;Число;Длина\nпетля;4;5\nручка;2;15");
    assert_eq!(read_with(cyrillic, &ReadOptions::new().column("длина")), "5 15");
}

#[test]
fn what_is_skipped_is_named() {
    for (text, note) in [
        ("Gauges\nJob 7\n5\n15", "line 2 is among them: `Job 7`"),
        ("5\n# 7\n15", "line 2 has a comment"),
        ("part,length\n# pin,7\na,5\nb,15", "line 2 has a comment"),
        ("part,length\n\"a\nb\",5\n#pin,7\nb,15", "line 4 has a comment"),
        ("part,length\n#8 screw,5\nb,15", "line 2 was taken as data"),
        ("part,length\na,5\n\",7\n\",15", "line 3 has a quoted cell"),
        ("part,length\na,5\nb,15\n,20", "line 4 was taken, but may be a total"),
        ("int x[2] = {5, 15};", "`int x[2] =`"),
        ("2\n5\n15", "--counted"),
        ("5\n#####\n15", "line 2 gives no number"),
        ("#####\n5\n15", "line 1 gives no number"),
        ("length\n\"\"\n5\n15", "line 2 gives no number"),
        ("5\n---\n15", "line 2 gives no number"),
        ("5\n#NV\n15", "line 2 gives no number"),
        ("part,length\na,5\n# to do\nb,15", "line 3 gives no number"),
        ("x = [5,\n// the door\n15]", "line 2 gives no number"),
        ("5\n15\n\n20", "line 4 was taken, but may be a total"),
        ("part,length\na,0.1\nb,0.2\n総計,0.3", "line 4 was taken, but may be a total"),
        ("part,length\na,5\nTotalling,90\nb,7", "line 3 was taken, but may be a total"),
        ("4\n1\n2\n3\n4\n5\n6", "the 4 on line 1 as a length; if it counts the points"),
        ("a;length\nb;1.250\nc;2.000", "`1.250` on line 2"),
        ("445\n1.250", "`1.250` on line 2"),
        ("bolt 5\n#8 screw 20\nnut 15", "line 2 has a comment"),
        (&format!("5\n{}", "# 7\n".repeat(30)), "and 20 more, up to line 31"),
    ] {
        let notes = notes(text, &ReadOptions::new());
        assert!(notes.contains(note), "{text:?}: {notes}");
    }
}

#[test]
fn what_is_ambiguous_is_refused() {
    for (text, line, way_out) in [
        ("1,435\n1,520", 1, "--decimal-comma"),
        ("length\n950\n1,435", 3, "--thousands"),
        ("1,435", 1, "--thousands"),
        ("1,5 2,5", 1, "--decimal-comma"),
        ("1\u{a0}435\n1\u{a0}520", 1, "--thousands"),
        ("950; 1 435", 1, "--thousands"),
        ("950\n1 435", 2, "--thousands"),
        ("part;length\nbolt;1,5", 2, "--decimal-comma"),
        ("part,length\nbolt,\"1,435\"", 2, "--thousands"),
        ("part,length\nbolt,1,435\nnut,1,520", 2, "quote"),
        ("a,b\n1,5\n2,15", 2, "--column"),
        ("1 5\n2 15", 1, "--column"),
        ("5\nfive\n15", 2, "put # before it"),
        ("5 five 15", 1, "not a number"),
        ("part,length\nbolt,n/a\nnut,5", 2, "not a number"),
        ("part,length\nbolt,5\nnut,", 3, "empty"),
        ("part,length\nbolt,5\nTotal,5", 3, "summary"),
        ("5\n#N/A\n15", 2, "spreadsheet"),
        ("5\n#¡VALOR!\n15", 2, "spreadsheet"),
        ("#ЗНАЧ!\n15", 1, "not a number"),
        ("length,part\n5,a\n#####,b", 3, "spreadsheet"),
        ("length\n1\t12\n2\t20", 2, "--column"),
        ("length\n7 12", 2, "heading"),
        ("size\n1\t12", 2, "heading"),
        ("  qty size\n3   4   12", 2, "heading"),
        ("\"qty\" \"size\"\n\"3\" 4 12", 2, "heading"),
        ("qty\tlength\n1\t4\t12\n2\t2\t20", 2, "heading"),
        ("part,size\nbolt,about 5\nnut,15", 2, "not a number"),
        ("part,size\nbolt,\nnut,15\npin,20", 2, "empty"),
        ("NaN\n15", 1, "not a number"),
        ("5mm\n15mm", 1, "unit"),
        ("5 mm\n2 cm", 2, "unit"),
        ("5,mm\n2,cm", 2, "unit"),
        ("6\n5 15 20 25 35 40\n0", 1, "minruler judge"),
        ("3\n5 15 20", 1, "minruler judge"),
        ("length,note\n5,\"open\n15,x", 2, "quote"),
        ("-5\n15", 1, "--signed"),
        ("3\n5 15\n20", 1, "--counted"),
        ("3\n5\n15\n20\n0", 1, "minruler judge"),
        ("about 12.5\n20\n30", 1, "not a number"),
        ("length\nfive\n20", 2, "not a number"),
        ("bolt,~12\nnut,15\npin,20", 1, "not a number"),
        ("bolt,1O\nnut,15\npin,20", 1, "not a number"),
        ("Total: 20\n5\n15", 1, "summary"),
        ("part,length\nSub-total (mm),20\nbolt,5", 2, "summary"),
        ("part,length\nbolt,5\nnut,15\nShelf total,20", 4, "summary"),
        ("unit,part,length\nmm,a,5\n,b,7\nin,c,2", 4, "unit"),
        ("part,qty,size\nbolt,4,5' 3\"\nnut,2,6'", 2, "--column"),
        ("part,qty,size\nbolt,4,long\nnut,2,short", 1, "quantities"),
        ("part,length\nbolt,5\npart,length\nnut,15", 3, "not a number"),
        ("Length, mm\n1,5\n2,5", 2, "--decimal-comma"),
        ("length,unit\n5,mm\n2,furlong", 3, "unit"),
        ("shelf,part,length\nA,Subtotal,20\nB,nut,15", 2, "summary"),
        ("size qty\n5 2", 2, "--column"),
        ("5 1 1/2", 1, "1-1/2"),
        ("qty length\n4 5/8\n2 3/4", 2, "4-5/8"),
        ("5\n2 1/3", 2, "`2 1/3` is a fraction with no finite decimal"),
        ("x = [5, 15]\ny = [20]", 2, "one list"),
        ("x = [5] * 3", 1, "one list"),
        ("x = [1, *range(3, 9)]", 1, "not a number"),
        ("[  1   2 ...\n 998 999]", 1, "left out"),
        ("[1] 5 15\n[1] 20", 2, "index"),
        ("5 2^3", 1, "--gaps"),
        ("5\n1...2e1", 2, "not a range"),
    ] {
        let message = read(text);
        assert!(
            message.starts_with(&format!("error: line {line}:")) && message.contains(way_out),
            "{text:?}: {message}"
        );
    }
    assert!(read(vec![b'1'; (16 << 20) + 1]).contains("16 MiB"));
    assert!(read("x\n".repeat(20_000)).contains("up to line 10000"));
    assert!(read("1\n".repeat(1 << 20)).starts_with("error: line 100001: more than the limit"));
}

#[test]
fn each_way_out_works() {
    let styled = |comma, thousands| ReadOptions::new().decimal_comma(comma).thousands(thousands);
    let column = |name| ReadOptions::new().column(name);
    let counted = || ReadOptions::new().counted(true);
    let signed = || ReadOptions::new().signed(true);
    let of = |kind| ReadOptions::new().kind(kind);
    for (text, options, numbers) in [
        ("3\n5 15\n20", counted(), "5 15 20"),
        (
            "3 5 15",
            counted(),
            "error: the first number says that 3 follow, but 2 do; mend it, or drop --counted",
        ),
        ("-5 -5 0 0 5 5", signed(), "5 5"),
        ("-5 0 5 5", signed(), "error: --signed needs 5 exactly as often as -5"),
        ("-2..1 −3.5 -1/4", of(Kind::Position), "-2 -1 0 1 -3.5 -0.25"),
        ("1^2, 0.5^{2} 4² 3", of(Kind::Gap), "1 1 0.5 0.5 4 4 3"),
        ("Length, mm\n1,5\n2,5", styled(true, false), "1.5 2.5"),
        ("bolt 1,5\nnut 2,5", styled(true, false), "1.5 2.5"),
        ("Size (mm)\n5\n15", column("size"), "5 15"),
        ("2,5\n7,15", column("2"), "5 15"),
        ("```json\n{\"marks\": [-1, 0.5]}\n```\n", of(Kind::Position), "-1 0.5"),
        ("1,435\n1,520", styled(true, false), "1.435 1.52"),
        ("1,435\n1,520", styled(false, true), "1435 1520"),
        ("1,435\n1,520", column("all"), "1 435 1 520"),
        ("1,435\n1,520", column("2"), "435 520"),
        ("1\u{a0}435\n950", styled(false, true), "1435 950"),
        ("\"1 435\" \"950\"; 1 520", styled(false, true), "1435 950 1520"),
        ("1 435; 950;\n1 520", styled(false, true), "1435 950 1520"),
        ("1 435; 950;\n1 520;", styled(false, true), "1435 950 1520"),
        ("1 435\n1 520", styled(false, true), "1435 1520"),
        ("part;length\nbolt;1.234,5", styled(true, true), "1234.5"),
        ("part,length\nbolt,\"1,5\"", styled(true, false), "1.5"),
        ("length\n1\t12\n2\t20", column("2"), "12 20"),
        ("length\n1 12", column("2"), "12"),
        ("length\n1 12", column("all"), "1 12"),
        ("qty length\n1 4 12", column("3"), "12"),
        ("x =\n1 4 12", ReadOptions::new(), "1 4 12"),
        ("length\n1 1/2", ReadOptions::new(), "1.5"),
        ("#Pad east\nP0 5\nP1 15", column("east"), "5 15"),
        ("a;length\nb;1.250\nc;445", styled(true, true), "1250 445"),
        ("a,b\n1,5\n2,15", column("B"), "5 15"),
        ("3\n5 15 20", column("all"), "3 5 15 20"),
    ] {
        assert_eq!(read_with(text, &options), numbers, "{text:?}");
    }
}

#[test]
fn many_comments_change_no_value() {
    let comments = "# note\n".repeat(50_000);
    for data in ["5 15", "part,length\na,5\nb,15", "# qty length\n4 5\n2 15"] {
        assert_eq!(read(format!("{comments}{data}\n{comments}")), "5 15", "{data:?}");
    }
}

#[test]
fn a_clean_file_gets_no_note() {
    for text in
        ["5 15 20", "# in mm\n5\n\n15\n21\n", "```\n5\n15\n```", "x = [\n5,\n15,\n]", "1.250\n0.625\n2"]
    {
        assert_eq!(notes(text, &ReadOptions::new()), "", "{text:?}");
    }
}

#[test]
fn messages_name_the_options_of_the_library() {
    let error = minruler::read(&b"1,435"[..], &ReadOptions::new()).unwrap_err().to_string();
    assert!(error.contains("`decimal_comma`") && !error.contains("--"), "{error}");
    let reading = minruler::read(&b"2\n5\n15"[..], &ReadOptions::new()).unwrap();
    assert!(reading.notes(Wording::Library)[0].ends_with("use `counted`"));
}

#[test]
fn lines_are_counted_through_quoted_cells() {
    assert!(read("part,length\r\n\"a\r\nb\",5\r\n\r\nc,x").starts_with("error: line 5:"));
}
