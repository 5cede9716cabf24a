//! What the user is told about the lines that were not used, or were used in doubt.

use super::text::{Line, excerpt};
use crate::model::message::Message;

/// Past so many, the lines are counted and not shown.
const MAX_SHOWN_LINES: usize = 10;

#[derive(Default)]
pub struct Notes {
    /// The number and the start of the first title.
    first_title: Option<(usize, String)>,
    last_title: usize,
    on_lines: Vec<String>,
    not_shown: usize,
    last_not_shown: usize,
    general: Vec<Message>,
}

impl Notes {
    pub fn add(&mut self, note: impl Into<Message>) {
        self.general.push(note.into());
    }

    /// Titles are named together, but each one that holds a number is shown.
    pub fn title(&mut self, line: Line) {
        self.last_title = line.number;
        if self.first_title.is_none() {
            self.first_title = Some((line.number, excerpt(line.text)));
        } else if line.text.contains(char::is_numeric) {
            self.on_line(line, "is among them");
        }
    }

    pub fn on_line(&mut self, line: Line, remark: &str) {
        if self.on_lines.len() < MAX_SHOWN_LINES {
            self.on_lines.push(format!("line {} {remark}: `{}`", line.number, excerpt(line.text)));
        } else {
            self.not_shown += 1;
            self.last_not_shown = line.number;
        }
    }

    pub fn into_messages(self) -> Vec<Message> {
        let mut sentences = self.on_lines;
        if let Some((first, text)) = self.first_title {
            let last = self.last_title;
            let place =
                if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
            sentences.insert(0, format!("skipped {place} as a title or header: `{text}`"));
        }
        if self.not_shown > 0 {
            sentences.push(format!("and {} more, up to line {}", self.not_shown, self.last_not_shown));
        }
        sentences.into_iter().map(Message::from).chain(self.general).collect()
    }
}
