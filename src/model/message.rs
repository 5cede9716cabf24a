//! Sentences for people, which name an argument as their reader would write it.

/// Whose names a message uses for the arguments that it mentions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wording {
    /// The methods in Rust, which are the keywords in Python too: `max_length`.
    #[default]
    Library,
    /// The flags of the command: `--max-length`.
    Command,
}

/// What one [`Wording`] calls each argument.
#[derive(Clone, Copy)]
pub struct Names {
    pub wording: Wording,
    pub all: &'static str,
    pub avoid: &'static str,
    pub column: &'static str,
    pub count: &'static str,
    pub counted: &'static str,
    pub decimal_comma: &'static str,
    pub every_column: &'static str,
    pub gaps: &'static str,
    pub keep: &'static str,
    pub lengths: &'static str,
    pub longer: &'static str,
    pub marks_only: &'static str,
    pub max_length: &'static str,
    pub max_marks: &'static str,
    pub max_pairs: &'static str,
    pub min_gap: &'static str,
    pub modulo: &'static str,
    pub parts: &'static str,
    pub repeats: &'static str,
    pub robust: &'static str,
    pub signed: &'static str,
    pub start: &'static str,
    pub step: &'static str,
    pub thousands: &'static str,
    pub tolerance: &'static str,
    pub unit: &'static str,
}

pub const LIBRARY: Names = Names {
    wording: Wording::Library,
    all: "`all`",
    avoid: "`avoid`",
    column: "`column`",
    count: "`count`",
    counted: "`counted`",
    decimal_comma: "`decimal_comma`",
    every_column: "`column` set to `all`",
    gaps: "`gaps`",
    keep: "`keep`",
    lengths: "`lengths`",
    longer: "`longer`",
    marks_only: "`marks_only`",
    max_length: "`max_length`",
    max_marks: "`max_marks`",
    max_pairs: "`max_pairs`",
    min_gap: "`min_gap`",
    modulo: "`modulo`",
    parts: "`parts`",
    repeats: "`repeats`",
    robust: "`robust`",
    signed: "`signed`",
    start: "`start`",
    step: "`step`",
    thousands: "`thousands`",
    tolerance: "`tolerance`",
    unit: "`unit`",
};

const COMMAND: Names = Names {
    wording: Wording::Command,
    all: "--all",
    avoid: "--avoid",
    column: "--column",
    count: "--count",
    counted: "--counted",
    decimal_comma: "--decimal-comma",
    every_column: "--column all",
    gaps: "--gaps",
    keep: "--keep",
    lengths: "--lengths",
    longer: "--longer",
    marks_only: "--marks-only",
    max_length: "--max-length",
    max_marks: "--max-marks",
    max_pairs: "--max-pairs",
    min_gap: "--min-gap",
    modulo: "--modulo",
    parts: "--parts",
    repeats: "--repeats",
    robust: "--robust",
    signed: "--signed",
    start: "--start",
    step: "--step",
    thousands: "--thousands",
    tolerance: "--tolerance",
    unit: "--unit",
};

/// One sentence in each [`Wording`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    library: String,
    command: String,
}

impl Message {
    /// `write` is called once for each wording.
    pub fn naming(write: impl Fn(Names) -> String) -> Self {
        Self { library: write(LIBRARY), command: write(COMMAND) }
    }

    pub fn text(&self, wording: Wording) -> &str {
        match wording {
            Wording::Library => &self.library,
            Wording::Command => &self.command,
        }
    }

    /// This message after a colon, behind the name of the argument or the place that it is about.
    pub fn about(&self, subject: impl Fn(Names) -> String) -> Self {
        Self::naming(|names| format!("{}: {}", subject(names), self.text(names.wording)))
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self::naming(|_| text.to_owned())
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}
