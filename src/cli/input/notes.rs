//! What standard error is told about the parts of a file that were not used.

use super::text::{Line, excerpt};

/// Past so many, the lines that were passed over are counted and not shown.
const MAX_SHOWN_LINES: usize = 10;

#[derive(Default)]
pub struct Notes {
    /// The first title, and the number of the line on which the titles end.
    titles: Option<(usize, String, usize)>,
    on_lines: Vec<String>,
    /// How many lines are not shown, and the last of them.
    not_shown: Option<(usize, usize)>,
    general: Vec<String>,
}

impl Notes {
    pub fn add(&mut self, note: String) {
        self.general.push(note);
    }

    /// Titles are named together, but each one that holds a number is shown.
    pub fn title(&mut self, line: Line) {
        let Some((_, _, last)) = &mut self.titles else {
            self.titles = Some((line.number, excerpt(line.text), line.number));
            return;
        };
        *last = line.number;
        if line.text.contains(char::is_numeric) {
            self.on_line(line, "is among them");
        }
    }

    pub fn comment(&mut self, line: Line) {
        self.on_line(line, "has a comment, whose numbers were skipped");
    }

    pub fn on_line(&mut self, line: Line, remark: &str) {
        if self.on_lines.len() < MAX_SHOWN_LINES {
            self.on_lines.push(format!("{} {remark}: `{}`", line.place(), excerpt(line.text)));
        } else {
            self.not_shown = Some((self.not_shown.map_or(1, |(count, _)| count + 1), line.number));
        }
    }

    pub fn into_sentences(self) -> Vec<String> {
        let titles = self.titles.map(|(first, text, last)| {
            let place =
                if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
            format!("skipped {place} as a title or header: `{text}`")
        });
        let not_shown = self.not_shown.map(|(count, last)| format!("and {count} more, up to line {last}"));
        titles.into_iter().chain(self.on_lines).chain(not_shown).chain(self.general).collect()
    }
}
