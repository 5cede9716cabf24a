//! The contest format.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::common::{BINARY, Run, command, data, piped};

const SAMPLE_OUTPUT: &str = "Case 1:\n4\n0 5 25 40\n";

#[test]
fn reproduces_the_contest_file() {
    let run = Run::of(command("judge").arg(data("contest.in")));
    assert_eq!((run.code, run.stdout), (0, std::fs::read_to_string(data("contest.out")).unwrap()));
}

#[test]
fn takes_any_whitespace_and_encoding() {
    let utf16 = "\u{feff}6 5 15 20 25 35 40 0".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = ["6\n5 15 20 25 35 40\n0\n", "\u{feff}6\r\n5\t15  20\r\n\r\n25\u{a0}35 40"];
    let western = b"6\r5\xa015 20 25 35 40\r0\r\x1a".to_vec();
    for input in texts.map(Vec::from).into_iter().chain([utf16, western]) {
        assert_eq!(piped("judge", input).stdout, SAMPLE_OUTPUT);
    }
}

#[test]
fn answers_a_case_while_the_pipe_is_open() {
    let mut judge =
        Command::new(BINARY).arg("judge").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = judge.stdin.take().unwrap();
    let mut output = judge.stdout.take().unwrap();
    input.write_all(b"6 5 15 20 25 35 40 ").unwrap();
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut answer = vec![0; SAMPLE_OUTPUT.len()];
        output.read_exact(&mut answer).unwrap();
        sender.send(answer)
    });
    let answer = receiver.recv_timeout(Duration::from_secs(120));
    drop(input);
    assert!(judge.wait().unwrap().success());
    assert_eq!(answer.unwrap(), SAMPLE_OUTPUT.as_bytes());
}

#[test]
fn goes_past_seven_marks() {
    assert!(piped("judge", "7 1 10 100 1000 10000 100000 1000000").stdout.starts_with("Case 1:\n8\n"));
}

#[test]
fn a_bad_case_keeps_the_earlier_ones() {
    for (case, message) in [
        ("2\n5 x", "line 4, case 2: `x` is not a number"),
        (&"9".repeat(200), "line 3, case 2: a word is too long"),
        ("2\n5 0", "length 2 of 2 is zero"),
        ("1\n-5", "`-5` is negative"),
        ("1\n2.5", "not a whole number"),
        ("1\n99999999999999999999999", "above the limit"),
        ("3\n5 6", "line 4, case 2: the input ends after 2 of the 3 lengths that line 3"),
        ("999999999999\n5", "above the limit of 100,000"),
    ] {
        let run = piped("judge", format!("6\n5 15 20 25 35 40\n{case}"));
        run.assert_refused(message);
        assert_eq!(run.stdout, SAMPLE_OUTPUT);
    }
    piped("judge", "").assert_refused("no lengths");
}

#[test]
fn an_unproved_case_stops_the_run() {
    let lengths: Vec<String> = (1..=300).map(|length| length.to_string()).collect();
    let run = piped("judge --time-limit 1", format!("6 5 15 20 25 35 40 300 {} 1 5 0", lengths.join(" ")));
    assert_eq!((run.code, run.stdout.as_str()), (3, SAMPLE_OUTPUT));
    assert!(run.stderr.contains("case 2"), "{}", run.stderr);
}
