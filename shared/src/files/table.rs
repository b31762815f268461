//! Finds which columns of a table hold what, and turns its records into rows.

use super::field::{Field, asks, is_prose, is_whole_problem, join};
use super::{FileError, Row, RowError, number, write};

const CELL_ERRORS: [&str; 7] = ["#REF!", "#VALUE!", "#N/A", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];
const TOTALS: [&str; 5] = ["total", "totals", "sum", "合计", "总计"];

/// One row of a table, with its cells trimmed.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub line: usize,
    pub cells: Vec<String>,
    pub fault: Option<RowError>,
}

impl Record {
    fn cell(&self, column: usize) -> Option<&str> {
        self.cells.get(column).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// Empty, or only a ruled line.
    pub fn is_blank(&self) -> bool {
        self.fault.is_none()
            && self.cells.iter().all(|cell| cell.chars().all(|c| "-:_=".contains(c)))
    }

    /// How much this looks like a header: its known names, then its filled cells.
    pub fn header_rank(&self) -> Option<(usize, usize)> {
        let fields: Vec<Field> = self.cells.iter().filter_map(|cell| Field::named(cell)).collect();
        // "Questions | 20" above a table, or "7 | Word problem" within it.
        let is_data = |cell: &String| {
            cell.parse::<f64>().is_ok() || is_prose(cell) && cell.contains(char::is_numeric)
        };
        let is_header =
            fields.contains(&Field::Text) && (fields.len() > 1 || !self.cells.iter().any(is_data));
        is_header.then(|| (fields.len(), self.cells.iter().filter(|cell| !cell.is_empty()).count()))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// Titles and the header lie above this line.
    first_line: usize,
    pub width: usize,
    pub text: usize,
    story: Option<usize>,
    id: Option<usize>,
    answer: Option<usize>,
    equation: Option<usize>,
    decimal_mark: Option<char>,
}

/// The first of the records that look most like a header.
pub(super) fn find_header(records: &[Record]) -> Option<usize> {
    // A title may ask a question, but a header does not follow two problems.
    let mut problems = (0..records.len())
        .filter(|&at| records[at].cells.iter().any(|cell| is_whole_problem(cell)));
    (0..problems.nth(1).unwrap_or(records.len()))
        .rev()
        .filter_map(|at| Some((records[at].header_rank()?, at)))
        .max_by_key(|&(rank, _)| rank)
        .map(|(_, at)| at)
}

impl Layout {
    pub fn from_header(header: &Record, body: &[Record]) -> Result<Layout, FileError> {
        let columns = |field| {
            (0..header.cells.len())
                .filter(move |&at| Field::named(&header.cells[at]) == Some(field))
        };
        // Beside "Question", a column "Problem" may hold only the problems' numbers.
        let (prose, labels): (Vec<usize>, Vec<usize>) =
            columns(Field::Text).partition(|&at| holds_prose(body, at));
        let text = match prose[..] {
            [text] => text,
            [] => *labels.last().ok_or(FileError::NoProblemColumn { line: header.line })?,
            [first, second, ..] => {
                let [first, second] = [first, second].map(|at| header.cells[at].clone());
                return Err(FileError::TwoProblemColumns { line: header.line, first, second });
            }
        };
        let is_numbering = |&at: &usize| at != text && holds_numbering(body, at);
        let unnamed_first = header.cell(0).is_none().then_some(0);
        Ok(Layout {
            first_line: header.line + 1,
            width: header.cells.len(),
            text,
            story: columns(Field::Story).find(|&at| holds_prose(body, at)),
            id: columns(Field::Id)
                .next()
                .or(labels.into_iter().chain(unnamed_first).find(is_numbering)),
            answer: columns(Field::Answer).next(),
            equation: columns(Field::Equation).next(),
            decimal_mark: None,
        })
    }

    /// Without a header, the problems are in the only column of sentences.
    pub fn guess(records: &[Record]) -> Result<Layout, FileError> {
        let unclear =
            FileError::NoProblemColumn { line: records.first().map_or(1, |record| record.line) };
        let width = records.iter().map(|record| record.cells.len()).max().unwrap_or(0);
        // A column with only the title in it does not count.
        let is_filled =
            |at| 3 * records.iter().filter_map(|record| record.cell(at)).count() >= records.len();
        let text = match (0..width)
            .filter(|&at| is_filled(at) && holds_prose(records, at))
            .collect::<Vec<_>>()[..]
        {
            [text] => text,
            [] if width == 1 => 0,
            _ => return Err(unclear),
        };
        // Titles and unknown column names have no numbers and ask nothing.
        let is_problem = |cell: &str| cell.contains(char::is_numeric) || asks(cell);
        let start = records
            .iter()
            .position(|record| record.cell(text).is_some_and(is_problem))
            .ok_or(unclear)?;
        let id = (text > 0 && holds_numbering(&records[start..], 0)).then_some(0);
        Ok(Layout {
            first_line: records[start].line,
            width: records[start].cells.len(),
            text,
            id,
            ..Layout::default()
        })
    }

    /// Takes the decimal mark from the first answer that proves one, or else `usual`.
    pub fn with_decimal_mark(self, records: &[Record], usual: Option<char>) -> Layout {
        let proven =
            records.iter().find_map(|record| number::decimal_mark(record.cell(self.answer?)?));
        Layout { decimal_mark: proven.or(usual), ..self }
    }

    /// `None` for titles, headers, blank rows and totals.
    pub fn row(&self, record: &Record) -> Option<Row> {
        let cell = |column: Option<usize>| record.cell(column?).map(write::unguard);
        let text = cell(Some(self.text)).unwrap_or_default();
        let is_total =
            |cell: &str| TOTALS.contains(&cell.trim_end_matches(':').to_lowercase().as_str());
        let is_header = Field::named(text) == Some(Field::Text) && !is_prose(text);
        let is_footer = if text.is_empty() {
            record.cells.iter().any(|cell| is_total(cell))
        } else {
            is_total(text)
        };
        if record.line < self.first_line || record.is_blank() || is_header || is_footer {
            return None;
        }
        let id = cell(self.id).map(|id| id.strip_suffix(".0").unwrap_or(id).to_owned());
        if let Some(fault) = &record.fault {
            return Some(Row { id, ..Row::new(record.line, Err(fault.clone())) });
        }
        let text = match CELL_ERRORS.contains(&text) {
            true => Err(RowError::CellError(text.to_owned())),
            false => Ok(join(cell(self.story), text)),
        };
        let answer = cell(self.answer).map(|answer| number::plain(answer, self.decimal_mark));
        Some(Row {
            id,
            answer,
            equation: cell(self.equation).map(String::from),
            ..Row::new(record.line, text)
        })
    }
}

fn holds_prose(records: &[Record], column: usize) -> bool {
    mostly(records, column, is_prose)
}

fn holds_numbering(records: &[Record], column: usize) -> bool {
    mostly(records, column, |cell| cell.contains(char::is_numeric) && cell.len() <= 8)
}

fn mostly(records: &[Record], column: usize, test: impl Fn(&str) -> bool) -> bool {
    let cells = || records.iter().filter_map(|record| record.cell(column));
    let passed = cells().filter(|cell| test(cell)).count();

    2 * passed >= cells().count() && passed > 0
}
