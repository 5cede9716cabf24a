//! Notes on numbers that were taken, but may be meant otherwise.

use super::{Collector, Entry};
use crate::model::message::Message;
use crate::read::cell::is_grouped;
use crate::read::units;

impl Collector<'_> {
    /// Names the numbers of a file that may be no data, or may mean something else.
    pub fn note_doubts(&mut self, file: &str) {
        if let [.., above, last] = &self.entries[..]
            && self.ends_in_sum
            && above.line != last.line
        {
            let cause = format!("{} is the sum of the {}s above it", last.position, self.options.noun());
            self.notes.add(format!("line {} was taken, but may be a total: {cause}", last.line));
        }
        let with_point: Vec<&Entry> = self.entries.iter().filter(|entry| entry.text.contains('.')).collect();
        // Semicolons part the cells where the comma is the decimal point, and a point groups thousands.
        if let Some(Entry { text, line, .. }) = with_point.first()
            && (file.contains(';') || with_point.len() < self.entries.len())
            && with_point.iter().all(|entry| is_grouped(&entry.text, &['.']) && !entry.text.starts_with('0'))
            && !self.options.has_inner_commas()
        {
            let taken = format!("took the point in `{text}` on line {line} as a decimal point");
            self.notes.add(Message::naming(|names| {
                format!(
                    "{taken}; if it groups thousands, use {} and {}",
                    names.decimal_comma, names.thousands
                )
            }));
        }
    }

    /// `12.7 +0.2` is two lengths, but may be meant as one.
    pub(super) fn note_lone_plus(&mut self) {
        let has_plus = |entry: &Entry| entry.text.starts_with('+');
        if self.options.takes_tolerances()
            && let Some([_, entry]) =
                self.entries.windows(2).find(|pair| !has_plus(&pair[0]) && has_plus(&pair[1]))
        {
            let way_out = format!("for a tolerance write both sides, as in {}/-0", entry.text);
            self.notes.add(format!("took {} as a length; {way_out}", entry.text));
        }
    }

    /// `1 2 3in` may be meant as three lengths in inches.
    pub(super) fn note_lone_unit(&mut self) {
        if let (Some(unit), [others @ .., last]) = (self.options.unit, &self.entries[..])
            && self.assumes_unit
            && units::has_other_unit(&last.text, Some(unit))
            && others.iter().all(|entry| entry.text.ends_with(char::is_numeric))
        {
            self.notes
                .add(format!("took the numbers before {} in `{unit}`, since they have no unit", last.text));
        }
    }
}
