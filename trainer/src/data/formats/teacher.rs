//! Teachers' spreadsheets and lists, through the same reader as `solve --batch`.

use std::path::Path;

use anyhow::Result;
use storysum_shared::expr::Expr;
use storysum_shared::files::read_rows;

use super::Row;

pub(super) fn rows(bytes: &[u8], path: &Path) -> Result<Vec<Row>> {
    let name = path.file_name().map(|name| name.to_string_lossy());
    let rows = read_rows(bytes, name.as_deref().map(|name| name.trim_end_matches(".gz")))?;
    let rows = rows.into_iter().map(|row| Row {
        id: row.id.unwrap_or_default(),
        fault: row.text.as_ref().err().map(|error| format!("row {}: {error}", row.line)),
        text: row.text.unwrap_or_default(),
        equation: row.equation.as_deref().and_then(|equation| Expr::parse_equation(equation).ok()),
        answer: row.answer,
        // What stands in that column is often several steps with units.
        solution: row.equation,
        ..Row::default()
    });
    Ok(rows.collect())
}
