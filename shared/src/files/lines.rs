//! Cuts bytes into lines and decodes each, so that a file joined from several encodings still reads.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use encoding_rs::{GB18030, WINDOWS_1252};

use super::{FileError, MAX_FILE_BYTES};

/// A file's format and header are found within this many lines that are not blank.
const SAMPLE_LINES: usize = 200;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

pub(super) struct Lines<'a> {
    source: Box<dyn BufRead + 'a>,
    ahead: VecDeque<Line>,
    count: usize,
    after_return: bool,
    is_gbk: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl BufRead + 'a) -> Lines<'a> {
        Lines {
            source: Box::new(source),
            ahead: VecDeque::new(),
            count: 0,
            after_return: false,
            is_gbk: false,
        }
    }

    pub fn replay(lines: &[Line]) -> Lines<'a> {
        Lines { ahead: lines.iter().cloned().collect(), ..Lines::new(io::empty()) }
    }

    /// Returns lines to the front, to be read again.
    pub fn put_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.ahead.push_front(line));
    }

    /// The first lines, which stay unread.
    pub fn sample(&mut self) -> Result<Vec<Line>, FileError> {
        let sample = self.gather(SAMPLE_LINES)?;
        self.put_back(sample.clone());
        Ok(sample)
    }

    pub fn all(mut self) -> Result<Vec<Line>, FileError> {
        self.gather(usize::MAX)
    }

    fn gather(&mut self, mut wanted: usize) -> Result<Vec<Line>, FileError> {
        let (mut lines, mut bytes) = (Vec::new(), 0);
        while wanted > 0
            && let Some(line) = self.next().transpose()?
        {
            // A line's own bookkeeping counts, or a file of line ends would fill the memory.
            bytes += line.text.len().max(size_of::<Line>());
            if bytes > MAX_FILE_BYTES {
                return Err(FileError::TooLarge);
            }
            wanted -= usize::from(!line.text.trim().is_empty());
            lines.push(line);
        }
        Ok(lines)
    }

    /// The bytes up to the next LF, CRLF or CR.
    fn read_line(&mut self) -> Result<Option<Vec<u8>>, FileError> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let length = end.unwrap_or(buffer.len());
            if line.len() + length > MAX_FILE_BYTES {
                return Err(FileError::LineTooLong { line: self.count + 1 });
            }
            line.extend_from_slice(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }

    /// UTF-8, or else what Excel saves on a Chinese or a Western system.
    fn decode(&mut self, bytes: &[u8]) -> String {
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        if let Ok(text) = str::from_utf8(bytes) {
            // "×¼", "×½" and "×¾" in Windows-1252 happen to be UTF-8 for three unassigned characters.
            let is_accident = text.contains(['\u{5fc}', '\u{5fd}', '\u{5fe}']);
            return if is_accident { western(bytes) } else { text.to_owned() };
        }
        let (mut wide, mut broken) = (0, 0);
        for chunk in bytes.utf8_chunks() {
            wide += chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
            broken += chunk.invalid().len();
        }
        // Two Chinese characters in a row are four high bytes, which Western text does not have.
        let high_run = bytes.windows(4).any(|run| run.iter().all(|&byte| byte > 0xa0));
        if (self.is_gbk || high_run && wide <= 2 * broken)
            && let Some(text) = GB18030.decode_without_bom_handling_and_without_replacement(bytes)
        {
            self.is_gbk = true;
            return text.into_owned();
        }
        if wide > broken || self.is_gbk {
            return String::from_utf8_lossy(bytes).into_owned();
        }
        western(bytes)
    }
}

/// Text saved from a terminal holds codes such as `ESC[32m`, whose digits would read as quantities.
fn without_colours(text: String) -> String {
    let Some((start, codes)) = text.split_once("\x1b[") else { return text };
    let texts = codes.split("\x1b[").map(|part| {
        part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix('m')
            .unwrap_or(part)
    });
    [start].into_iter().chain(texts).collect()
}

fn western(bytes: &[u8]) -> String {
    WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
}

impl Iterator for Lines<'_> {
    type Item = Result<Line, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(line) = self.ahead.pop_front() {
            return Some(Ok(line));
        }
        let bytes = match self.read_line().transpose()? {
            Ok(bytes) => bytes,
            Err(error) => {
                self.source = Box::new(io::empty());
                return Some(Err(error));
            }
        };
        self.count += 1;
        let mut text = without_colours(self.decode(&bytes));
        // Old exports pad with NULs and end with Ctrl-Z; text copied from a chat keeps its code fence.
        text.retain(|letter| !matches!(letter, '\0' | '\x1a'));
        if text
            .trim()
            .strip_prefix("```")
            .is_some_and(|language| language.chars().all(char::is_alphanumeric))
        {
            text.clear();
        }
        Some(Ok(Line { number: self.count, text }))
    }
}
