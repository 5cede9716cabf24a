//! What the worker tells the page. `page/protocol.ts` has the same types.

use minruler::{Outline, flags};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);
}

/// Every job ends with `Done`, `Refused` or `Died`. The user's numbers come as text, since JavaScript would round them.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum News<'a> {
    /// The headings of the input, if it is a table.
    Columns {
        headings: &'a [String],
    },
    /// What was read.
    Read {
        summary: &'a str,
    },
    Note {
        text: &'a str,
    },
    /// The command that gives the same answer, and the file in which it expects the input.
    Command {
        line: &'a str,
        file: Option<&'a str>,
    },
    Progress {
        line: &'a str,
        share: Option<f64>,
    },
    /// It replaces any earlier one.
    Result(Box<Rendered<'a>>),
    /// More of the output of a contest file, and how many cases that makes.
    Cases {
        text: &'a str,
        solved: usize,
    },
    /// Why a case of a contest file has no answer.
    Unanswered {
        text: &'a str,
    },
    /// A decoded file, or a picture.
    Text {
        text: &'a str,
    },
    Done,
    Refused {
        message: &'a str,
        is_in_input: bool,
    },
    Died {
        cause: &'a str,
    },
}

#[derive(Serialize)]
pub struct Rendered<'a> {
    /// That of the JSON, or for a check `passed` or `failed`.
    pub status: &'a str,
    pub outline: Outline,
    pub text: String,
    pub csv: String,
    pub json: &'a str,
    /// Not yet drawn.
    pub picture: String,
    pub unit: Option<String>,
}

impl News<'_> {
    pub fn post(&self) {
        post_message(&serde_json::to_string(self).expect("news is plain data"));
    }
}

pub fn note(text: String) {
    News::Note { text: &text }.post();
}

/// An error that belongs at the input, whichever flags it names as the way out.
#[derive(Debug)]
struct InputError(String);

impl std::fmt::Display for InputError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(out)
    }
}

pub fn in_input(error: impl Into<anyhow::Error>) -> anyhow::Error {
    anyhow::Error::msg(InputError(flags::describe(&error.into())))
}

pub fn refuse(error: &anyhow::Error) {
    News::Refused { message: &flags::describe(error), is_in_input: error.is::<InputError>() }.post();
}
