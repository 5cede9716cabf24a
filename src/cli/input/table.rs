//! Finds where the data starts, whether it is a table, and which of its columns to take.

use anyhow::{Context, Result, bail};
use minruler::Decimal;

use super::Reading;
use super::lines::{Line, excerpt, is_bracket, starts_with_number};
use super::list;
use super::number::{NO_BREAK, Style, Values, bare, is_unit, may_be_one_number};

/// What programs and people write where a number is missing.
const PLACEHOLDERS: [&str; 11] =
    ["nan", "inf", "-inf", "infinity", "na", "n/a", "#n/a", "null", "none", "?", "-"];

struct Row {
    /// The index of its first line.
    line: usize,
    cells: Vec<String>,
}

pub struct Sheet<'a> {
    lines: &'a [Line<'a>],
    reading: Reading<'a>,
    /// `None` where spaces separate the cells.
    delimiter: Option<char>,
    rows: Vec<Row>,
    /// The index of the first row of data.
    start: usize,
}

fn is_numeric(cell: &str) -> bool {
    let cell = bare(cell).trim_start_matches('-');
    cell.splitn(2, "..").all(|end| end.parse::<Decimal>().is_ok()) || may_be_one_number(cell)
}

/// Whether a cell may be meant as a length, even if it cannot be read as one.
fn is_figure(cell: &str) -> bool {
    let mut tokens = list::tokens(cell, Style::default()).peekable();
    is_numeric(cell) || has_unit(cell) || tokens.peek().is_some() && tokens.all(is_numeric)
}

/// The last line is data, so it shows the delimiter; the one before it helps if that row is short.
fn delimiter(lines: &[Line], reading: Reading) -> Option<char> {
    let separates = |line: &Line, delimiter: char| {
        let unquoted: String = line.text.split('"').step_by(2).collect();
        let is_inner = |(at, _): (usize, &str)| {
            let is_digit = |character: char| character.is_ascii_digit();
            delimiter == ','
                && reading.style.has_inner_commas()
                && unquoted[..at].ends_with(is_digit)
                && unquoted[at + 1..].starts_with(is_digit)
        };
        !unquoted.match_indices(delimiter).all(is_inner)
    };
    let last = lines.last()?;
    let has_data = |line: &&Line| list::tokens(line.text, reading.style).any(is_numeric);
    let before = lines
        .iter()
        .rev()
        .skip(1)
        .find(has_data)
        .filter(|line| starts_with_number(line.text) || !starts_with_number(last.text));
    ['\t', ';', '|', ',']
        .into_iter()
        .find(|&delimiter| [Some(last), before].into_iter().flatten().any(|line| separates(line, delimiter)))
}

fn rows(lines: &[Line], delimiter: Option<char>) -> Result<Vec<Row>> {
    let Some(delimiter) = delimiter else {
        let is_space = |character: char| character.is_whitespace() && character != NO_BREAK;
        let cells = |line: &Line| {
            line.text.split(is_space).filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
        };
        return Ok(lines
            .iter()
            .enumerate()
            .map(|(index, line)| Row { line: index, cells: cells(line) })
            .collect());
    };
    // If the last line, which is added here, does not come back as a row, a quote has swallowed it.
    let text: String = lines.iter().flat_map(|line| [line.text, "\n"]).chain(["end"]).collect();
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record?;
        let line = record.position().map_or(0, |position| position.line() as usize - 1);
        rows.push(Row { line, cells: record.iter().map(|cell| cell.trim().to_owned()).collect() });
    }
    match rows.pop().and_then(|last| lines.get(last.line)) {
        Some(line) => bail!("line {}: a quote is never closed; add the closing quote", line.number),
        None => Ok(rows),
    }
}

impl<'a> Sheet<'a> {
    pub fn new(lines: &'a [Line<'a>], reading: Reading<'a>) -> Result<Self> {
        let delimiter = delimiter(lines, reading);
        let mut sheet = Self { lines, reading, delimiter, rows: rows(lines, delimiter)?, start: 0 };
        sheet.start = sheet.find_start();
        Ok(sheet)
    }

    fn find_start(&self) -> usize {
        let rows = &self.rows;
        let numbered =
            rows.iter().position(|row| starts_with_number(self.lines[row.line].text)).unwrap_or(rows.len());
        let after_header =
            rows[..numbered].iter().rposition(|row| self.is_named_header(row)).map_or(0, |header| header + 1);
        let Some(last) = rows.last() else { return 0 };

        // A row of data may start with a name. It then follows a header, or has a number and the width of a row.
        let may_have_names = self.delimiter.is_some() || !last.cells.iter().all(|cell| is_numeric(cell));
        let is_any_width = self.delimiter.is_some() && numbered == rows.len();
        let is_named_data = |row: &Row| {
            let width = row.cells.len();
            let follows_header = after_header > 0 && width > 1 && rows[after_header - 1].cells.len() == width;
            let has_figure =
                (is_any_width || last.cells.len() == width) && row.cells.iter().any(|cell| is_figure(cell));
            may_have_names && (follows_header || has_figure)
        };
        let mut start = rows[after_header..numbered]
            .iter()
            .position(is_named_data)
            .map_or(numbered, |first| after_header + first);
        while start > after_header && start < rows.len() && self.is_broken_data(start - 1) {
            start -= 1;
        }
        start
    }

    fn is_named_header(&self, row: &Row) -> bool {
        !row.cells.iter().any(|cell| is_numeric(cell)) && self.named_in(row).next().is_some()
    }

    /// Whether the row just above the data is data too, with a value that is missing or mistyped.
    /// Skipping it as a header would lose a length.
    fn is_broken_data(&self, index: usize) -> bool {
        let (row, width) = (&self.rows[index], self.rows[index + 1].cells.len());
        let is_placeholder = |cell: &String| PLACEHOLDERS.contains(&bare(cell).to_lowercase().as_str());
        // A comma with a space after it belongs to a sentence, and so to a title.
        let is_header = |above: &Row| {
            let is_full = above.cells.len() == width
                && above.cells.iter().all(|cell| !cell.is_empty() && !is_figure(cell));
            is_full && !self.lines[above.line].text.contains(", ")
        };
        let is_second_header =
            self.delimiter.is_some() && width > 1 && self.rows[..index].last().is_some_and(is_header);
        row.cells.len() == width && (row.cells.iter().any(is_placeholder) || is_second_header)
    }

    fn first_data_line(&self) -> usize {
        self.rows.get(self.start).map_or(self.lines.len(), |row| row.line)
    }

    pub fn titles(&self) -> &[Line<'a>] {
        &self.lines[..self.first_data_line()]
    }

    pub fn data_lines(&self) -> &[Line<'a>] {
        &self.lines[self.first_data_line()..]
    }

    fn data(&self) -> &[Row] {
        &self.rows[self.start..]
    }

    /// The row above the data, if it can be its header.
    fn header(&self) -> Option<&Row> {
        let (above, first) = (self.rows[..self.start].last()?, self.data().first()?);
        let is_named =
            self.delimiter.is_some() && above.cells.len() > 1 && self.named_in(above).next().is_some();
        (is_named || above.cells.len() == first.cells.len()).then_some(above)
    }

    /// The columns whose heading is the wanted one, alone or before a unit in brackets.
    fn named_in(&self, row: &Row) -> impl Iterator<Item = usize> {
        let wanted = self.reading.column.unwrap_or(self.reading.kind.heading()).trim().to_lowercase();
        let is_wanted = move |cell: &str| {
            let heading = bare(cell).to_lowercase();
            heading == wanted || heading.split(is_bracket).next().is_some_and(|name| name.trim() == wanted)
        };
        row.cells.iter().enumerate().filter(move |(_, cell)| is_wanted(cell)).map(|(column, _)| column)
    }

    pub fn is_table(&self) -> bool {
        let (data, Some(first)) = (self.data(), self.data().first()) else { return false };
        if let Some(column) = self.reading.column {
            return column != "all";
        }
        if self.lines[first.line].text.trim_start().starts_with(is_bracket) {
            return false;
        }
        let is_rectangle = data.len() > 1 && data.iter().all(|row| row.cells.len() == first.cells.len());
        let has_names = !starts_with_number(self.lines[first.line].text);
        // Over one row of numbers, a line of as many words is more likely a title.
        let has_header = self.header().is_some() && (self.delimiter.is_some() || data.len() > 1 || has_names);
        let is_grouped_column =
            self.reading.style.thousands && self.data_lines().iter().all(|line| is_numeric(line.text));
        let width = first.cells.len().max(self.header().map_or(0, |header| header.cells.len()));
        width > 1 && (is_rectangle || has_header) && !is_grouped_column
    }

    fn place(&self, row: &Row) -> String {
        format!("line {}", self.lines[row.line].number)
    }

    fn describe(&self, column: usize) -> String {
        let heading =
            self.header().and_then(|header| header.cells.get(column)).filter(|heading| !heading.is_empty());
        heading
            .map_or(format!("{}", column + 1), |heading| format!("{} (`{}`)", column + 1, excerpt(heading)))
    }

    fn choose_column(&self) -> Result<usize> {
        let (data, header) = (self.data(), self.header());
        let width = data.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let named: Vec<usize> = header.map(|header| self.named_in(header).collect()).unwrap_or_default();
        let listed = |columns: &[usize]| {
            columns.iter().take(8).map(|&column| self.describe(column)).collect::<Vec<_>>().join(", ")
        };
        let place = self.place(header.unwrap_or(&data[0]));
        match (&named[..], self.reading.column) {
            (&[column], _) => return Ok(column),
            ([], None) => {}
            ([], Some(wanted)) => match wanted.parse::<usize>() {
                Ok(number) if (1..=width).contains(&number) => return Ok(number - 1),
                _ => bail!(
                    "{place}: there is no column `{}`; the columns are {}",
                    excerpt(wanted),
                    listed(&Vec::from_iter(0..width))
                ),
            },
            _ => bail!(
                "{place}: columns {} have the same heading; choose one with --column NUMBER",
                listed(&named)
            ),
        }
        let mut has_number = vec![false; width];
        for (column, cell) in data.iter().flat_map(|row| row.cells.iter().enumerate()) {
            has_number[column] = has_number[column] || is_figure(cell);
        }
        match Vec::from_iter((0..width).filter(|&column| has_number[column]))[..] {
            [column] => Ok(column),
            [] => bail!("{place}: no column holds numbers"),
            ref several => {
                if header.is_none() {
                    list::refuse_ambiguous(self.data_lines(), self.reading.style)?;
                }
                bail!(
                    "{}: there are several numeric columns: {}; choose one with --column NAME or --column NUMBER, \
                     or take every number with --column all",
                    self.place(&data[0]),
                    listed(several)
                )
            }
        }
    }

    /// Reads the chosen column. Returns a note that says which it was.
    pub fn read_column(&self, values: &mut Values) -> Result<Option<String>> {
        let column = self.choose_column()?;
        for row in self.data() {
            self.cell(row, column).and_then(|cell| values.push(cell)).with_context(|| self.place(row))?;
        }
        Ok(self.reading.column.is_none().then(|| format!("took column {}", self.describe(column))))
    }

    /// The row's cell in this column, unless the row suggests that it means something else.
    fn cell<'r>(&self, row: &'r Row, column: usize) -> Result<&'r str> {
        let first = &self.data()[0];
        let width = self.header().unwrap_or(first).cells.len();
        let has_extra = row.cells.iter().skip(width).any(|cell| !cell.is_empty());
        if has_extra || self.delimiter.is_none() && row.cells.len() < width {
            bail!(
                "this row has {} cells, not {width}; quote cells that hold a separator, and fill empty ones",
                row.cells.len()
            );
        }
        if let Some(label) = row
            .cells
            .iter()
            .find(|cell| ["total", "sum"].contains(&cell.trim_end_matches(':').to_lowercase().as_str()))
        {
            bail!("`{label}` looks like a summary, not data; delete the row or put # before it");
        }
        if let Some(unit) = row.cells.get(column + 1).filter(|cell| is_unit(cell))
            && (self.delimiter.is_none() || first.cells.get(column + 1) != Some(unit))
        {
            bail!("`{unit}` is a unit; give bare numbers, all in the same unit");
        }
        let cell = row.cells.get(column).filter(|cell| !cell.is_empty());
        cell.map(String::as_str)
            .with_context(|| format!("column {} is empty; fill it or delete the row", self.describe(column)))
    }
}

fn has_unit(cell: &str) -> bool {
    let suffix =
        cell.trim_start_matches(|character: char| character.is_ascii_digit() || ".,".contains(character));
    suffix.len() < cell.len() && is_unit(suffix.trim())
}
