//! A contest file: the output for every case, and the result of the first as the one to draw.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use minruler::flags::contest::{self, Cases};
use minruler::flags::search::SearchFlags;
use minruler::{Problem, Status};
use web_time::Instant;

use crate::news::{News, in_input};
use crate::question::Question;
use crate::results::{Presentation, post_progress};

/// A message for each of a million cases would keep the page from responding.
const POST_EVERY: Duration = Duration::from_millis(100);

/// The output that the page has not yet got.
struct Outbox {
    text: String,
    solved: usize,
    posted_at: Instant,
}

impl Outbox {
    fn is_due(&self) -> bool {
        self.posted_at.elapsed() >= POST_EVERY
    }

    fn post(&mut self) {
        News::Cases { text: &self.text, solved: self.solved }.post();
        self.text.clear();
        self.posted_at = Instant::now();
    }
}

pub fn judge(page: &Question, flags: &SearchFlags) -> Result<()> {
    page.post_command(&[&page.file], Some(&page.file))?;
    let outbox = Arc::new(Mutex::new(Outbox { text: String::new(), solved: 0, posted_at: Instant::now() }));
    let shared = Arc::clone(&outbox);
    let options = contest::options(flags).progress(move |progress| {
        let mut outbox = shared.lock().expect("a panic ends the worker");
        if outbox.is_due() {
            outbox.post();
            post_progress(progress);
        }
    });
    let mut cases = Cases::new(page.input.as_bytes());
    while let Some(lengths) = cases.next_case().map_err(in_input)? {
        let outcome = minruler::solve(&Problem::new(lengths)?, &options)?;
        if outcome.status() != Status::Optimal {
            News::Unanswered { text: &contest::why_unanswered(cases.number, &outcome) }.post();
            break;
        }
        if cases.number == 1 {
            Presentation::default().post(&outcome, &outcome.status().to_string());
        }
        let mut outbox = outbox.lock().expect("a panic ends the worker");
        outbox.text += &contest::answer(cases.number, &outcome);
        outbox.solved = cases.number;
        if outbox.is_due() {
            outbox.post();
        }
    }
    outbox.lock().expect("a panic ends the worker").post();
    Ok(())
}
