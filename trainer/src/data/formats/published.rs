//! The record layouts of the published sets.

use storysum_shared::expr::{Expr, Operator, format_number, parse_number};

use super::Row;
use crate::data::answer::parse_answer;
use crate::data::detokenize::detokenize;
use crate::data::records::Record;

type Reader = fn(&Record) -> Vec<Row>;

/// Each layout is known by its fields; the first that fits wins.
const LAYOUTS: &[(&[&str], Reader)] = &[
    (&["Text", "Numbers", "Equation"], |record| vec![athena(record)]),
    (&["Question", "Numbers", "Equation"], |record| vec![masked(record)]),
    (&["Body", "Question", "Equation", "Answer"], |record| vec![svamp(record)]),
    (&["Body", "Question", "Formula"], |record| vec![asdiv(record)]),
    (&["sQuestion", "lEquations"], |record| vec![mawps(record)]),
    (&["original", "expr"], |record| vec![mawps(&Record(record.0["original"].clone()))]),
    (&["context", "equ_unbias"], unbiased),
    (&["original_text"], |record| vec![math23k(record)]),
];

pub(super) fn reader_for(record: &Record) -> Option<Reader> {
    if record.has(&["question"]) && record.text("answer").contains("####") {
        return Some(|record| vec![gsm8k(record)]);
    }
    LAYOUTS.iter().find(|(fields, _)| record.has(fields)).map(|&(_, reader)| reader)
}

fn equation(record: &Record, field: &str) -> Option<Expr> {
    Expr::parse_equation(&record.get(field)?).ok()
}

/// The value of a name such as `number2`, from a list of numbers separated by spaces.
fn numbered(name: &str, prefix: &str, numbers: &str) -> Option<Expr> {
    Expr::parse(numbers.split_whitespace().nth(name.strip_prefix(prefix)?.parse().ok()?)?).ok()
}

/// Math23K's layout, which Ape210K, MAWPS and ParaMAWPS share.
fn math23k(record: &Record) -> Row {
    let text = record.text("original_text");
    let is_english = text.chars().filter(|c| !c.is_ascii()).count() * 4 < text.chars().count();
    Row {
        id: record.text("id"),
        text: if is_english { detokenize(&text) } else { text },
        equation: equation(record, "equation"),
        answer: record.get("ans"),
        solution: record.get("rationale").or_else(|| record.get("solution")),
        ..Row::default()
    }
}

/// `n0` is the first number and `x3_14` the constant 3.14.
fn athena(record: &Record) -> Row {
    let numbers = record.text("Numbers");
    let constant =
        |name: &str| parse_number(&name.strip_prefix('x')?.replace('_', ".")).map(Expr::Number);
    let names = |name: &str| numbered(name, "n", &numbers).or_else(|| constant(name));
    let equation = Expr::parse_with(&record.text("Equation"), &names).ok();
    Row { text: record.text("Text"), equation, answer: record.get("Answer"), ..Row::default() }
}

/// Tokenised text and a prefix equation, both over `number0`, `number1` and so on.
fn masked(record: &Record) -> Row {
    let numbers = record.text("Numbers");
    let mut text = record.text("Question");
    let values: Vec<_> = numbers.split_whitespace().collect();
    // Backwards, so that `number1` does not match the start of `number10`.
    for (index, &value) in values.iter().enumerate().rev() {
        let written = parse_number(value)
            .map(|exact| format_number(&exact))
            .filter(|written| !written.contains('/'));
        text = text.replace(&format!("number{index}"), written.as_deref().unwrap_or(value));
    }
    let names = |name: &str| {
        parse_number(values.get(name.strip_prefix("number")?.parse::<usize>().ok()?)?)
            .map(Expr::Number)
    };
    Row {
        text: detokenize(&text),
        equation: Expr::parse_prefix(&record.text("Equation"), &names).ok(),
        answer: record.get("Answer"),
        kind: svamp_kind(record),
        ..Row::default()
    }
}

fn svamp_kind(record: &Record) -> Option<String> {
    record.get("Type").map(|kind| kind.replace("Divison", "Division"))
}

fn body_and_question(record: &Record) -> String {
    format!("{} {}", record.text("Body"), record.text("Question")).trim().to_owned()
}

fn svamp(record: &Record) -> Row {
    Row {
        id: record.text("ID"),
        text: body_and_question(record),
        equation: equation(record, "Equation"),
        answer: record.get("Answer"),
        kind: svamp_kind(record),
        ..Row::default()
    }
}

/// A formula of several parts, or with units, is read as a worked solution.
fn asdiv(record: &Record) -> Row {
    Row {
        id: record.text("ID"),
        text: body_and_question(record),
        equation: division_with_remainder(record).or_else(|| equation(record, "Formula")),
        answer: record.get("Answer"),
        solution: record.get("Formula"),
        kind: record.get("Solution-Type"),
        ..Row::default()
    }
}

/// `17/7=2 r3` leaves open whether the quotient, the remainder or the next whole number is wanted.
fn division_with_remainder(record: &Record) -> Option<Expr> {
    let formula = record.text("Formula");
    let (division, _) = formula.split_once('=').filter(|(_, result)| result.contains(" r"))?;
    let division = Expr::parse(division).ok()?;
    let Expr::Apply(Operator::Divide, operands) = &division else { return None };
    let rounded = |operator| Expr::Apply(operator, vec![division.clone()]);
    let mut readings = [
        rounded(Operator::Floor),
        rounded(Operator::Ceil),
        Expr::Apply(Operator::Remainder, operands.clone()),
    ];
    if record.text("Solution-Type") == "Surplus" {
        readings.reverse();
    }
    let answer = parse_answer(&record.text("Answer"))?;
    readings.into_iter().find(|reading| reading.evaluate(&[]).as_ref() == Ok(&answer))
}

fn mawps(record: &Record) -> Row {
    Row {
        id: record.text("iIndex"),
        text: detokenize(&record.text("sQuestion")),
        equation: equation(record, "lEquations"),
        answer: record.get("lSolutions"),
        ..Row::default()
    }
}

fn gsm8k(record: &Record) -> Row {
    let worked = record.text("answer");
    let (solution, answer) = worked.rsplit_once("####").unwrap_or((&worked, ""));
    let (solution, answer) = (Some(solution.to_owned()), Some(answer.trim().to_owned()));
    Row { text: record.text("question"), answer, solution, ..Row::default() }
}

/// One story, and a question for each of the expressions that have one.
fn unbiased(record: &Record) -> Vec<Row> {
    let numbers = record.text("nums");
    let pairs = record.0["equ_unbias"].as_object().into_iter().flatten().enumerate();
    let rows = pairs.filter_map(|(index, (expression, question))| {
        let question = question.as_str().map(str::trim).filter(|question| !question.is_empty())?;
        Some(Row {
            id: format!("{}-{index}", record.text("id")),
            text: record.text("context") + question,
            equation: Expr::parse_with(expression, &|name| numbered(name, "N", &numbers)).ok(),
            ..Row::default()
        })
    });
    rows.collect()
}
