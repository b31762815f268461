//! Excel workbooks.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::field::is_prose;
use super::table::{Layout, Record, find_header};
use super::{FileError, MAX_UNZIPPED_BYTES, Row, number};

/// The header and the columns' contents are judged from this many filled rows.
const SAMPLE_ROWS: usize = 200;

/// The rows of every visible sheet of problems, in the sheets' order.
pub(super) fn rows(bytes: &[u8]) -> Result<Vec<Row>, FileError> {
    check_archive(bytes, MAX_UNZIPPED_BYTES)?;
    let sheets = read_sheets(bytes, MAX_UNZIPPED_BYTES)?;
    let mut tables: Vec<Vec<Row>> = Vec::new();
    for records in &sheets {
        let sample = sample(records);
        if let Some(at) = find_header(sample) {
            let layout = Layout::from_header(&sample[at], &sample[at + 1..])?
                .with_decimal_mark(sample, Some('.'));
            tables.push(records.iter().filter_map(|record| layout.row(record)).collect());
        }
    }
    if let ([], [first, ..]) = (&tables[..], &sheets[..]) {
        let (layout, records) = sheets
            .iter()
            .find_map(|records| Some((Layout::guess(sample(records)).ok()?, records)))
            .ok_or(FileError::NoProblemColumn { line: first[0].line })?;
        return Ok(records.iter().filter_map(|record| layout.row(record)).collect());
    }
    // An answer key's "Question" column holds only numbers.
    let has_problems =
        |rows: &Vec<Row>| rows.iter().any(|row| row.text.as_deref().is_ok_and(is_prose));
    if tables.iter().any(has_problems) {
        tables.retain(has_problems);
    }
    Ok(tables.concat())
}

fn sample(records: &[Record]) -> &[Record] {
    &records[..records.len().min(SAMPLE_ROWS)]
}

/// Unpacks everything once without keeping it, because the sizes that an archive declares can be false.
fn check_archive(bytes: &[u8], limit: usize) -> Result<(), FileError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let holds = |path: &str| archive.file_names().any(|name| name.eq_ignore_ascii_case(path));
    if !holds("xl/workbook.xml") {
        return Err(FileError::Unsupported(if holds("word/document.xml") {
            "a Word document"
        } else if holds("content.xml") {
            "an OpenDocument file"
        } else {
            "an archive that is no XLSX workbook"
        }));
    }
    let mut room = limit as u64;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut entry.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(FileError::WorkbookTooLarge)?;
    }
    Ok(())
}

/// The filled rows of each visible sheet that has any. Cells are read one by one and counted against `room`, since
/// one far corner cell, or one long string used by many cells, is small in the file and huge in a grid.
fn read_sheets(bytes: &[u8], mut room: usize) -> Result<Vec<Vec<Record>>, FileError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let mut rows: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let ((row, column), text) = (cell.get_position(), shown(cell.get_value()));
            if text.is_empty() {
                continue;
            }
            let (cells, column) = (rows.entry(row as usize).or_default(), column as usize);
            let added = column.saturating_add(1).saturating_sub(cells.len());
            let size = added.saturating_mul(size_of::<String>()).saturating_add(text.len());
            room = room.checked_sub(size).ok_or(FileError::WorkbookTooLarge)?;
            cells.resize(cells.len() + added, String::new());
            cells[column] = text;
        }
        if !rows.is_empty() {
            sheets.push(
                rows.into_iter()
                    .map(|(row, cells)| Record { line: row + 1, cells, fault: None })
                    .collect(),
            );
        }
    }
    Ok(sheets)
}

fn shown(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => text.trim().replace("\r\n", "\n"),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.trim().replace("\r\n", "\n")
        }
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number::from_float(*number),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        // Excel turns a typed "3/4" into a date, whose serial number must not pass for the answer.
        DataRef::DateTime(_) => "(a date or time)".to_owned(),
    }
}

fn damaged(error: impl ToString) -> FileError {
    FileError::DamagedWorkbook(error.to_string())
}

#[cfg(test)]
mod tests;
