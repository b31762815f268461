//! Recognises a file's format by its contents, and reads its rows.

mod cemal;
pub(super) mod native;
mod published;
pub(super) mod stories;
mod teacher;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result};
use storysum_shared::expr::Expr;
use storysum_shared::text::Refusal;

use super::answer::{answer_matches, parse_answer};
use super::records::{Record, read_bytes};
use super::{Problem, quantities_in, worked};

/// How many records are looked at to tell a file's layout; the first may lack a field.
const SAMPLE: usize = 20;

/// A problem as its source gives it, with nothing checked yet.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub id: String,
    pub text: String,
    pub equation: Option<Expr>,
    pub answer: Option<String>,
    /// A worked solution in prose.
    pub solution: Option<String>,
    pub refusal: Option<Refusal>,
    pub kind: Option<String>,
    /// Why the row could not be read; its text is then empty.
    pub fault: Option<String>,
}

impl Row {
    /// Keeps the equation only if it gives the answer, and otherwise looks for one in the worked solution.
    pub fn into_problem(self) -> Problem {
        let value = self.equation.as_ref().and_then(|equation| equation.evaluate(&[]).ok());
        let answer = self.answer.as_deref().map_or(value.clone(), parse_answer);
        let verified = value
            .zip(answer.as_ref())
            .is_some_and(|(value, answer)| answer_matches(&value, answer));
        let extracted = || {
            worked::extract(self.solution.as_ref()?, &quantities_in(&self.text), answer.as_ref()?)
        };
        let equation = if verified { self.equation } else { extracted() };
        Problem {
            id: self.id,
            text: self.text,
            equation,
            answer,
            refusal: self.refusal,
            kind: self.kind,
        }
    }
}

/// Reads a file in any known format. A row without an id gets its position, counted from 1.
pub(super) fn read(path: &Path) -> Result<Vec<Row>> {
    let bytes = read_bytes(path)?;
    let mut rows =
        parse(&bytes, path).with_context(|| format!("cannot read {}", path.display()))?;
    for (index, row) in rows.iter_mut().enumerate().filter(|(_, row)| row.id.is_empty()) {
        row.id = (index + 1).to_string();
    }
    Ok(rows)
}

fn parse(bytes: &[u8], path: &Path) -> Result<Vec<Row>> {
    let text = String::from_utf8_lossy(bytes);
    if cemal::recognises(&text) {
        return Ok(cemal::rows(&text));
    }
    if stories::recognises(&text) {
        return stories::rows("line", &text);
    }
    // A person's file may be none of JSON, XML and plain CSV, and has a more forgiving reader of its own.
    let records = Record::all_in(&text).unwrap_or_default();
    let sample = &records[..records.len().min(SAMPLE)];
    let is_native = sample.iter().any(native::recognises);
    let published = sample.iter().find_map(published::reader_for);
    if !is_native && published.is_none() {
        return teacher::rows(bytes, path);
    }
    let mut rows = Vec::new();
    for (index, record) in records.iter().enumerate() {
        match published {
            _ if !record.0.is_object() => {
                rows.push(Row {
                    fault: Some(format!("row {} is not a JSON object", index + 1)),
                    ..Row::default()
                });
            }
            Some(reader) => rows.extend(reader(record)),
            None => rows.push(native::row(record)?),
        }
    }
    Ok(rows)
}
