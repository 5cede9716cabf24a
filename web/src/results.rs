//! Posts results and progress.

use std::io::Cursor;
use std::sync::{Arc, Mutex};

use minruler::flags::progress_line;
use minruler::{Decimal, Format, Notation, Outline, Progress, Reading, Report, Unit, Wording};

use crate::news::{News, Rendered};

const TEXT_COLUMNS: usize = 80;
/// The page shows no more of a text report. A list of rulers can run to gigabytes.
const MAX_TEXT_BYTES: usize = 1 << 16;

/// How the results of one question are written.
#[derive(Clone, Default)]
pub struct Presentation {
    pub notation: Notation,
    pub unit: Option<Unit>,
    pub names: Vec<(Decimal, String)>,
    pub pairs: bool,
    pub compare: bool,
    /// The JSON of the last result. Most interim results are the same as the one before.
    pub posted: Arc<Mutex<String>>,
}

impl Presentation {
    /// Has the results written as this input was.
    pub fn follow(&mut self, input: &Reading) {
        self.notation = input.notation_over(self.notation);
        self.unit = input.unit().or(self.unit);
    }

    pub fn post(&self, report: &dyn Report, status: &str) {
        let json = report.render(self.applied_to(Format::json()));
        if !self.is_new(&json) {
            return;
        }
        let mut picture = report.picture_in(self.notation).names(self.names.clone());
        if self.compare {
            picture = picture.compare();
        }
        let rendered = Rendered {
            status,
            outline: Outline::of(report, self.applied_to(Format::json())),
            text: self.start_of_text(report),
            csv: report.render(self.applied_to(Format::csv())),
            json: &json,
            picture: picture.to_json(),
            unit: self.unit.map(|unit| unit.to_string()),
        };
        News::Result(Box::new(rendered)).post();
    }

    fn is_new(&self, json: &str) -> bool {
        let mut posted = self.posted.lock().expect("a panic ends the worker");
        std::mem::replace(&mut *posted, json.to_owned()) != json
    }

    fn applied_to(&self, format: Format) -> Format {
        format.notation(self.notation).pairs(self.pairs).compare(self.compare).wording(Wording::Command)
    }

    fn start_of_text(&self, report: &dyn Report) -> String {
        let mut buffer = Cursor::new(vec![0; MAX_TEXT_BYTES].into_boxed_slice());
        let is_whole = report.write(self.applied_to(Format::text(TEXT_COLUMNS)), &mut buffer).is_ok();
        let written = buffer.position() as usize;
        let text = String::from_utf8_lossy(&buffer.get_ref()[..written]);
        if is_whole { text.into_owned() } else { format!("{text}…") }
    }
}

pub fn post_progress(progress: &Progress) {
    News::Progress { line: &progress_line::describe(progress), share: progress.share_done() }.post();
}
