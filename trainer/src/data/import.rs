//! Cleans a source as section 3.1 of the Ape210K paper does, and accounts for every row.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use storysum_shared::expr::Expr;
use storysum_shared::text;

use super::answer::parse_answer;
use super::formats::Row;
use super::{Problem, load_rows};

/// Markup for a picture or a table, and wording that points at one.
#[rustfmt::skip]
const FIGURE_CUES: &[&str] = &[
    "<img", "<table", "![", "[asy]", "[image", "\\begin{tabular", "\\includegraphics", ".png", ".jpg", ".gif",
    "table below", "table above", "following table", "table shows", "picture below", "picture above", "picture shows",
    "figure below", "figure above", "figure shows", "graph below", "graph shows", "chart below", "chart shows",
    "diagram below", "diagram shows", "shown below", "shown above", "shown in the",
    "如图", "下图", "右图", "左图", "看图", "图中", "如表", "下表", "右表", "统计图",
];

/// Why a row was dropped. The first that applies, in this order, is the one counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    Unreadable,
    NoAnswer,
    AnswerNotANumber,
    NoNumbers,
    ImageOrTable,
    SeveralQuestions,
}

impl Filter {
    const ALL: [Filter; 6] = [
        Self::Unreadable,
        Self::NoAnswer,
        Self::AnswerNotANumber,
        Self::NoNumbers,
        Self::ImageOrTable,
        Self::SeveralQuestions,
    ];

    pub fn reason(self) -> &'static str {
        match self {
            Self::Unreadable => "the row cannot be read",
            Self::NoAnswer => "there is no answer",
            Self::AnswerNotANumber => "the answer is not one number",
            Self::NoNumbers => "the text has no numbers",
            Self::ImageOrTable => "it needs an image or a table",
            Self::SeveralQuestions => "it asks several questions",
        }
    }
}

/// What an import did.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub read: usize,
    pub kept: usize,
    /// The ids that each filter dropped.
    pub dropped: BTreeMap<Filter, Vec<String>>,
    /// Why each unreadable row is so.
    pub faults: Vec<String>,
    /// Kept problems whose own equation gives their answer.
    pub equations_given: usize,
    /// Kept problems whose worked solution yielded such an equation.
    pub equations_extracted: usize,
    /// Kept problems with only an answer.
    pub answers_only: usize,
}

/// Reads a set or a file, and keeps the problems that pass the filters, or with `keep_all` every readable one.
pub fn import(source: &str, data_dir: &Path, keep_all: bool) -> Result<(Vec<Problem>, Report)> {
    Ok(clean(load_rows(source, data_dir)?, keep_all))
}

fn clean(rows: Vec<Row>, keep_all: bool) -> (Vec<Problem>, Report) {
    // A list with no answers at all is a worksheet to be solved, not a data set with gaps.
    let is_labelled = rows.iter().any(has_answer);
    let dropped = Filter::ALL.into_iter().map(|filter| (filter, Vec::new())).collect();
    let mut report = Report { read: rows.len(), dropped, ..Report::default() };
    let mut problems = Vec::new();
    for row in rows {
        if let Some(filter) = first_filter(&row, is_labelled)
            .filter(|&filter| !keep_all || filter == Filter::Unreadable)
        {
            report.dropped.entry(filter).or_default().push(row.id);
            report.faults.extend(row.fault);
            continue;
        }
        let given = row.equation.clone();
        let mut problem = row.into_problem();
        match (&problem.equation, &problem.answer) {
            (Some(_), _) if problem.equation == given => report.equations_given += 1,
            (Some(_), _) => report.equations_extracted += 1,
            (None, Some(answer)) => {
                // The paper's last resort, "x = answer".
                problem.equation = Some(Expr::Number(answer.clone()));
                report.answers_only += 1;
            }
            (None, None) => {}
        }
        problems.push(problem);
    }
    report.kept = problems.len();
    (problems, report)
}

fn has_answer(row: &Row) -> bool {
    row.answer.is_some()
        || row.equation.as_ref().is_some_and(|equation| equation.evaluate(&[]).is_ok())
}

fn first_filter(row: &Row, is_labelled: bool) -> Option<Filter> {
    let reading = text::read(&row.text);
    let lower = row.text.to_lowercase();
    Filter::ALL.into_iter().find(|filter| match filter {
        Filter::Unreadable => row.text.is_empty(),
        _ if row.refusal.is_some() => false,
        Filter::NoAnswer => is_labelled && !has_answer(row),
        Filter::AnswerNotANumber => {
            row.answer.as_deref().is_some_and(|answer| parse_answer(answer).is_none())
        }
        Filter::NoNumbers => {
            reading.quantities.is_empty() && !row.text.contains(|c: char| c.is_ascii_digit())
        }
        Filter::ImageOrTable => {
            FIGURE_CUES.iter().any(|cue| lower.contains(cue)) || lower.matches('|').count() >= 6
        }
        Filter::SeveralQuestions => reading.questions.len() > 1,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(id: &str, text: &str, answer: Option<&str>) -> Row {
        Row { id: id.into(), text: text.into(), answer: answer.map(String::from), ..Row::default() }
    }

    #[test]
    fn each_filter_accounts_for_what_it_drops() {
        let text = "Uma has 7 pens and buys 2. How many has she now?";
        let rows = vec![
            row("a", "", Some("9")),
            row("b", text, None),
            row("c", text, Some("a+b")),
            row("d", "How many legs has a cat?", Some("4")),
            row("e", "The table below lists 5 towns. How many are large?", Some("2")),
            row("f", &format!("{text} How many had she before?"), Some("9")),
            Row { equation: Expr::parse("7+2").ok(), ..row("g", text, Some("9")) },
            Row { solution: Some("She has 7 + 2 = 9 pens.".into()), ..row("h", text, Some("9")) },
            Row { equation: Expr::parse("7-2").ok(), ..row("i", text, Some("9")) },
        ];
        let (problems, report) = clean(rows.clone(), false);
        let dropped: Vec<_> = report.dropped.values().map(|ids| ids.concat()).collect();
        assert_eq!(dropped, ["a", "b", "c", "d", "e", "f"]);
        let equations: Vec<_> =
            problems.iter().map(|problem| problem.equation.as_ref().unwrap().to_string()).collect();
        assert_eq!(equations, ["7 + 2", "7 + 2", "9"]);
        assert_eq!(
            (report.equations_given, report.equations_extracted, report.answers_only),
            (1, 1, 1)
        );
        assert_eq!(clean(rows, true).1.kept, 8);
    }

    #[test]
    fn a_worksheet_without_answers_is_kept() {
        assert_eq!(clean(vec![row("a", "What is 5 more than 8?", None)], false).1.kept, 1);
    }
}
