//! The result of `longest` beside the standard arrays with as many sensors.

use std::io::{self, Write};

use super::array::{coupling_model, leakage_in_words};
use super::figure::CLOSE_LAGS;
use super::words::labelled;
use crate::model::array::standard::Family;
use crate::model::array::{Metrics, essential_sensors};
use crate::model::ruler::Ruler;

/// The name of the result among the others.
pub const OWN_NAME: &str = "minruler";
const HEADINGS: [&str; 9] =
    ["array", "sensors", "aperture", "uDOF", "lag 1", "lag 2", "lag 3", "essential", "leakage"];

pub struct Comparison {
    sensors: usize,
    /// The result comes first, if there is one.
    pub rows: Vec<Row>,
    /// The families that have no member of this size.
    absent: Vec<String>,
}

pub struct Row {
    pub name: &'static str,
    /// The result has none.
    pub definition: Option<String>,
    pub array: Ruler,
    pub metrics: Metrics,
    pub close_pairs: Vec<usize>,
    pub essential: Vec<u64>,
}

impl Row {
    fn new(name: &'static str, definition: Option<String>, array: Ruler) -> Self {
        Self {
            name,
            definition,
            metrics: Metrics::of(&array),
            close_pairs: (1..=CLOSE_LAGS).map(|lag| array.pairs(lag).count()).collect(),
            essential: essential_sensors(&array),
            array,
        }
    }

    /// Those that text and CSV share.
    fn cells(&self) -> Vec<String> {
        let Metrics { sensors, aperture, uniform_dof, leakage, .. } = self.metrics;
        let mut cells =
            vec![self.name.to_owned(), sensors.to_string(), aperture.to_string(), uniform_dof.to_string()];
        cells.extend(self.close_pairs.iter().map(usize::to_string));
        cells.push(self.essential.len().to_string());
        cells.push(leakage.map(leakage_in_words).unwrap_or_default());
        cells
    }
}

impl Comparison {
    pub fn new(result: Option<&Ruler>, sensors: usize) -> Self {
        let mut rows = Vec::from_iter(result.map(|array| Row::new(OWN_NAME, None, array.clone())));
        let mut absent = Vec::new();
        for family in Family::ALL {
            match family.best(sensors) {
                Some(member) => rows.push(Row::new(family.name(), Some(member.definition), member.array)),
                None => absent.push(family.name().to_owned()),
            }
        }
        Self { sensors, rows, absent }
    }

    /// The headings, and a row for each array.
    pub fn table(&self) -> Vec<Vec<String>> {
        let mut table = vec![HEADINGS.map(str::to_owned).to_vec()];
        table.extend(self.rows.iter().map(Row::cells));
        table
    }

    /// The name of each standard array, with its definition.
    pub fn definitions(&self) -> Vec<(&'static str, String)> {
        self.rows.iter().filter_map(|row| Some((row.name, row.definition.clone()?))).collect()
    }

    /// How to read the table.
    pub fn legend(&self) -> String {
        let terms = "uDOF is the uniform degrees of freedom, and under each lag are its pairs.";
        format!("{terms} {}", self.notes().join(" "))
    }

    /// A blank line, the table, and what it takes to read it.
    pub fn to_text(&self, columns: usize) -> String {
        let mut text = format!("\n{}\n", aligned(&self.table()));
        for (name, definition) in self.definitions() {
            text += &labelled(&format!("{name:9}"), &definition, columns);
        }
        text += "\n";
        text + &labelled("", &self.legend(), columns)
    }

    /// The marks of an array share a cell, with spaces between them.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "array,sensors,aperture,uniform_dof,pairs_1,pairs_2,pairs_3,essential,leakage,marks")?;
        for row in &self.rows {
            let marks: Vec<String> = row.array.marks().iter().map(u64::to_string).collect();
            writeln!(out, "{},{}", row.cells().join(","), marks.join(" "))?;
        }
        Ok(())
    }

    /// Sentences to go with the table.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = vec![
            format!("Leakage is for {}.", coupling_model()),
            "The standard arrays are not held to any rules given.".to_owned(),
        ];
        if !self.absent.is_empty() {
            notes.push(format!(
                "There is no {} array of {} sensors.",
                self.absent.join(" or "),
                self.sensors
            ));
        }
        notes
    }
}

/// The names are aligned to the left, and the numbers to the right.
fn aligned(table: &[Vec<String>]) -> String {
    let width = |column: usize| table.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let mut text = String::new();
    for row in table {
        text += &format!("{:1$}", row[0], width(0));
        for (column, cell) in row.iter().enumerate().skip(1) {
            text += &format!("  {cell:>0$}", width(column));
        }
        text.push('\n');
    }
    text
}
