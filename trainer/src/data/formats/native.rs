//! Storysum's own JSON Lines, which `data import` and `data generate` write.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use storysum_shared::expr::{Expr, format_number};
use storysum_shared::text::Refusal;

use super::Row;
use crate::data::Problem;
use crate::data::records::Record;

const VERSION: u64 = 1;

/// Every line carries the version, so files can be joined and cut with ordinary tools.
#[derive(Serialize, Deserialize)]
struct Line {
    storysum_problem: u64,
    #[serde(default)]
    id: String,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    equation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<Refusal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
}

pub(super) fn recognises(record: &Record) -> bool {
    record.has(&["storysum_problem"])
}

pub(super) fn row(record: &Record) -> Result<Row> {
    let read = || {
        let version = record.text("storysum_problem");
        ensure!(
            version == VERSION.to_string(),
            "its format is version {version}, and this program reads {VERSION}"
        );
        let Line { id, text, equation, answer, refusal, kind, .. } = Line::deserialize(&record.0)?;
        let equation = equation.as_deref().map(Expr::parse_equation).transpose()?;
        Ok(Row { id, text, equation, answer, refusal, kind, ..Row::default() })
    };
    read().with_context(|| format!("problem `{}`", record.text("id")))
}

/// Writes problems as JSON Lines that [`load`](crate::data::load) and `solve --batch` read.
pub fn write_problems(
    problems: impl IntoIterator<Item = Problem>,
    mut output: impl Write,
) -> std::io::Result<()> {
    for Problem { id, text, equation, answer, refusal, kind } in problems {
        let (equation, answer) =
            (equation.map(|equation| equation.to_string()), answer.as_ref().map(format_number));
        let line = Line { storysum_problem: VERSION, id, text, equation, answer, refusal, kind };
        writeln!(output, "{}", serde_json::to_string(&line)?)?;
    }
    output.flush()
}
