//! Tells a file's format from its content, since names lie and standard input has none.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use serde::de::IgnoredAny;

use super::delimited::Dialect;
use super::lines::Line;
use super::{FileError, json, plain};

pub(super) enum Container {
    Zip,
    Utf16(&'static Encoding),
    /// Text in an encoding that extends ASCII.
    Bytes,
}

pub(super) enum Format {
    Json,
    JsonLines,
    Delimited(Dialect),
    Plain,
}

const UNSUPPORTED: [(&[u8], &str); 10] = [
    (b"\xd0\xcf\x11\xe0", "an old or password-protected Office file"),
    (b"%PDF", "a PDF file"),
    (b"{\\rtf", "a rich text file"),
    (b"<?xml", "an XML file"),
    (b"<!doctype", "a web page"),
    (b"<html", "a web page"),
    (b"\x1f\x8b", "a compressed file"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"\xff\xfe\0\0", "UTF-32 text"),
];

pub(super) fn container(head: &[u8]) -> Result<Container, FileError> {
    let starts_with = |magic: &[u8]| {
        head.get(..magic.len()).is_some_and(|start| start.eq_ignore_ascii_case(magic))
    };
    if let Some((_, kind)) = UNSUPPORTED.iter().find(|(magic, _)| starts_with(magic)) {
        return Err(FileError::Unsupported(kind));
    }
    // Without a byte-order mark, UTF-16 shows by the zero in each ASCII character.
    let zeros = |parity| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let zeros_only_at = |parity: usize| zeros(parity) > head.len() / 4 && zeros(1 - parity) == 0;
    match head {
        [b'P', b'K', 3 | 5, ..] => Ok(Container::Zip),
        [0xff, 0xfe, ..] => Ok(Container::Utf16(UTF_16LE)),
        [0xfe, 0xff, ..] => Ok(Container::Utf16(UTF_16BE)),
        _ if zeros_only_at(1) => Ok(Container::Utf16(UTF_16LE)),
        _ if zeros_only_at(0) => Ok(Container::Utf16(UTF_16BE)),
        _ if head.iter().filter(|&&byte| byte < b'\t').count() > 3 => {
            Err(FileError::Unsupported("a binary file"))
        }
        _ => Ok(Container::Bytes),
    }
}

pub(super) fn format(sample: &[Line], name: Option<&str>) -> Result<Format, FileError> {
    let extension =
        name.and_then(|name| name.rsplit_once('.')).map(|(_, extension)| extension.to_lowercase());
    let extension = extension.as_deref().unwrap_or_default();
    let lines: Vec<&str> = sample.iter().filter_map(json::content).collect();
    if is_json_document(&lines) {
        return Ok(Format::Json);
    }
    if lines.first().is_some_and(|line| line.starts_with('{'))
        || lines.iter().any(|line| is_json_object(line))
    {
        return Ok(Format::JsonLines);
    }
    let named_as_table = matches!(extension, "csv" | "tsv" | "tab");
    // A worksheet headed "Questions" is no table of one column.
    let is_numbered = plain::is_numbered(sample);
    Ok(match Dialect::with_header(sample)? {
        Some(dialect) if named_as_table || dialect.has_columns() || !is_numbered => {
            Format::Delimited(dialect)
        }
        None if named_as_table && !lines.is_empty() => {
            Format::Delimited(Dialect::without_header(sample)?)
        }
        None if matches!(extension, "jsonl" | "ndjson") => Format::JsonLines,
        _ => Format::Plain,
    })
}

/// Tells one JSON text from JSON Lines, whose first row may be broken.
fn is_json_document(lines: &[&str]) -> bool {
    let [first, rest @ ..] = lines else { return false };
    let opens_list = json::opens_list(first);
    let parsed = serde_json::from_str::<IgnoredAny>(&json::mend(first));
    if !opens_list && !first.starts_with('{') {
        false
    } else if rest.is_empty() {
        opens_list || parsed.is_ok()
    } else {
        let continues =
            opens_list || first.ends_with('[') || !rest.iter().any(|line| is_json_object(line));
        continues && parsed.is_err_and(|error| error.is_eof())
    }
}

fn is_json_object(line: &str) -> bool {
    line.starts_with('{')
        && line.contains(':')
        && serde_json::from_str::<IgnoredAny>(&json::mend(line.trim_end_matches(','))).is_ok()
}
