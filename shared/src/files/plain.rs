//! Worksheets in plain text: numbered problems, or else one to a paragraph or a line.

use std::collections::HashMap;

use super::field::{Field, asks, is_whole_problem};
use super::lines::Line;
use super::marker::Marker;
use super::{Row, number};

/// Numbering may skip a few, where exercises were deleted.
const MAX_NUMBER_STEP: u32 = 3;

/// A problem while its lines are being gathered.
#[derive(Default)]
struct Draft {
    line: usize,
    number: Option<u32>,
    text: String,
    has_question: bool,
    answer: Option<String>,
}

impl Draft {
    fn new(line: &Line, number: Option<u32>, text: &str) -> Draft {
        let mut draft = Draft { line: line.number, number, ..Draft::default() };
        draft.add(text);
        draft
    }

    fn add(&mut self, text: &str) {
        if let Some(answer) = labelled_answer(text) {
            return self.set_answer(answer);
        }
        // A rule to write on is no text.
        if !text.chars().all(|c| c.is_whitespace() || "_-=*.…".contains(c)) {
            self.text += if self.text.is_empty() { "" } else { " " };
            self.text += text.trim();
            self.has_question |= asks(text);
        }
    }

    fn set_answer(&mut self, answer: &str) {
        let answer = answer.trim();
        self.answer = (answer.contains(char::is_alphanumeric) && !answer.contains("__"))
            .then(|| number::plain(answer, Some('.')));
    }

    fn into_row(self) -> Row {
        Row {
            id: self.number.map(|number| number.to_string()),
            answer: self.answer,
            ..Row::new(self.line, Ok(self.text))
        }
    }
}

pub(super) fn rows(lines: &[Line]) -> Vec<Row> {
    let drafts = if is_numbered(lines) { numbered(lines) } else { unnumbered(lines) };
    drafts.into_iter().map(Draft::into_row).collect()
}

/// Numbered, unless more whole problems stand above the first number than there are numbers.
pub(super) fn is_numbered(lines: &[Line]) -> bool {
    let has_number =
        |line: &&Line| Marker::read(&line.text).is_some_and(|marker| !marker.is_doubtful);
    let above = lines
        .iter()
        .take_while(|line| !has_number(line))
        .filter(|line| is_whole_problem(&line.text));
    lines.iter().filter(has_number).count() > above.count()
}

fn numbered(lines: &[Line]) -> Vec<Draft> {
    let first = lines
        .iter()
        .position(|line| Marker::read(&line.text).is_some_and(|m| !m.is_doubtful || m.number == 1));
    let (title, lines) = lines.split_at(first.unwrap_or_default());

    let key_start = lines.iter().rposition(|line| Field::named(&line.text) == Some(Field::Answer));
    let key_start = key_start.filter(|&at| restarts(&lines[at..]));
    let (lines, key) = lines.split_at(key_start.unwrap_or(lines.len()));

    let whole = title.iter().filter(|line| is_whole_problem(&line.text));
    let mut drafts: Vec<Draft> = whole.map(|line| Draft::new(line, None, &line.text)).collect();
    let markers = problem_markers(lines);
    for (at, line) in lines.iter().enumerate() {
        if let Some(marker) = markers[at] {
            drafts.push(Draft::new(line, Some(marker.number), marker.rest));
        } else if let Some(draft) = drafts.last_mut() {
            let stands_apart =
                draft.has_question && at > 0 && is_blank(&lines[at - 1]) && !is_part(&line.text);
            if stands_apart && is_whole_problem(&line.text) {
                drafts.push(Draft::new(line, None, &line.text));
            } else if !(stands_apart && is_heading(&line.text)) {
                draft.add(&line.text);
            }
        }
    }

    let answers: HashMap<u32, &str> = key
        .iter()
        .filter_map(|line| Marker::read(&line.text))
        .map(|m| (m.number, m.rest))
        .collect();
    for draft in &mut drafts {
        if let Some(answer) = draft.number.and_then(|number| answers.get(&number)) {
            draft.set_answer(answer);
        }
    }
    drafts
}

/// Whether the next number is 1, as in an answer key, and not the next problem's.
fn restarts(lines: &[Line]) -> bool {
    lines.iter().find_map(|line| Marker::read(&line.text)).is_some_and(|marker| marker.number == 1)
}

/// For each line, its marker if that starts a problem. A wrapped sentence can also put "12." at a line's start.
fn problem_markers(lines: &[Line]) -> Vec<Option<Marker<'_>>> {
    let mut markers: Vec<Option<Marker>> =
        lines.iter().map(|line| Marker::read(&line.text)).collect();
    let Some(&Some(mut last)) = markers.first() else { return markers };
    // Only a sheet that writes "1.Rosa" can mean "2.5 cats" as problem 2.
    let mut is_tight = lines[0].text.contains(&format!(".{}", last.rest));
    for at in 1..lines.len() {
        let Some(marker) = markers[at] else { continue };
        let before = lines[at - 1].text.trim_end();
        let (after_gap, is_next) = (before.is_empty(), marker.number == last.number + 1);
        let after_end =
            after_gap || ends_sentence(before) || is_heading(before) && markers[at - 1].is_none();
        let starts_problem = if marker.style != last.style {
            is_next
                && after_end
                && is_whole_problem(marker.rest)
                && !is_part_of_list(&lines[..at], marker)
        } else if marker.is_doubtful {
            is_next && after_end && is_tight
        } else {
            let is_out_of_order = || {
                markers[at + 1..]
                    .iter()
                    .flatten()
                    .next()
                    .is_some_and(|next| next.number <= marker.number)
            };
            let is_soon =
                (1..=MAX_NUMBER_STEP).contains(&marker.number.saturating_sub(last.number));
            after_end || is_soon && !is_out_of_order()
        };
        if starts_problem {
            last = marker;
            is_tight |= lines[at].text.contains(&format!(".{}", marker.rest));
        } else {
            markers[at] = None;
        }
    }
    markers
}

/// Whether the marker before this one has its style, as "(1)" before "(2)".
fn is_part_of_list(before: &[Line], marker: Marker) -> bool {
    before
        .iter()
        .rev()
        .find_map(|line| Marker::read(&line.text))
        .is_some_and(|other| other.style == marker.style)
}

fn unnumbered(lines: &[Line]) -> Vec<Draft> {
    let mut drafts: Vec<Draft> = Vec::new();
    let asks_once =
        |paragraph: &[Line]| paragraph.iter().filter(|line| asks(&line.text)).count() == 1;
    let is_paragraph_each =
        lines.split(is_blank).filter(|paragraph| asks_once(paragraph)).count() > 1;
    for paragraph in lines.split(is_blank) {
        // A sentence that runs over a line's end shows that lines are not problems.
        let is_wrapped = paragraph.windows(2).any(|pair| {
            let (above, below) = (pair[0].text.trim(), pair[1].text.trim());
            !ends_sentence(above)
                && above.starts_with(char::is_uppercase)
                && below.starts_with(char::is_lowercase)
        });

        let is_one_problem = asks_once(paragraph)
            && (is_paragraph_each || !paragraph.iter().any(|line| is_whole_problem(&line.text)));
        for (at, line) in paragraph.iter().enumerate() {
            match drafts.last_mut() {
                Some(draft)
                    if at > 0
                        && (is_one_problem
                            || is_wrapped && !draft.has_question
                            || labelled_answer(&line.text).is_some()) =>
                {
                    draft.add(&line.text)
                }
                _ => drafts.push(Draft::new(
                    line,
                    None,
                    line.text.trim_start().trim_start_matches("- ").trim_start_matches('•'),
                )),
            }
        }
    }
    // A title stands alone above the problems.
    if drafts.len() > 1
        && is_heading(&drafts[0].text)
        && lines.get(drafts[0].line).is_some_and(is_blank)
    {
        drafts.remove(0);
    }
    drafts
}

/// What follows "Answer:".
fn labelled_answer(text: &str) -> Option<&str> {
    let (label, answer) = text.split_once([':', '：'])?;
    (Field::named(label) == Some(Field::Answer)).then_some(answer)
}

fn is_blank(line: &Line) -> bool {
    line.text.trim().is_empty()
}

fn ends_sentence(text: &str) -> bool {
    text.ends_with(['.', '?', '!', '=', '_', ')', '"', '”', '。', '？', '！', '）'])
}

/// "a) How many…" or "(2) How many…".
fn is_part(text: &str) -> bool {
    text.trim_start().chars().take(3).any(|letter| matches!(letter, ')' | '）' | '.'))
}

/// "Part B: Fractions" or "Page 2".
fn is_heading(text: &str) -> bool {
    let text = text.trim();

    let is_short = text.split_whitespace().count() <= 6 && !text.ends_with(['.', '。']);
    is_short
        && !asks(text)
        && labelled_answer(text).is_none()
        && text.starts_with(|c: char| c.is_uppercase() || c == '#')
}
