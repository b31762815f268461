//! The text stage against the tables in `cases/`. A new case is a new line there.

use serde::Deserialize;
use storysum_shared::expr::{EvalError, Exact, parse_number};
use storysum_shared::text::{Reading, bare_arithmetic, read, rounding, screen};

/// Checks every `text => expected` line of a table, and reports all that fail. `⏎` is a line break.
fn check(table: &str, observe: impl Fn(&Reading) -> String) {
    let cases = table.lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    let failures: Vec<_> = cases
        .filter_map(|line| {
            let (text, expected) =
                line.rsplit_once(" =>").unwrap_or_else(|| panic!("no => in {line:?}"));
            let found = observe(&read(&text.replace('⏎', "\n"))).replace('\n', "⏎");
            (found != expected.trim()).then(|| format!("{line}\n    but found {found}"))
        })
        .collect();
    assert!(failures.is_empty(), "{} cases fail:\n{}", failures.len(), failures.join("\n"));
}

fn values(reading: &Reading) -> String {
    reading
        .quantities
        .iter()
        .map(|quantity| quantity.value.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

fn verdict(reading: &Reading) -> String {
    screen(reading).map_or_else(
        |refusal| serde_json::to_string(&refusal).unwrap().replace('"', ""),
        |()| "ok".into(),
    )
}

#[test]
fn whole_problems_have_their_quantities_and_one_question() {
    #[derive(Deserialize)]
    struct Case {
        id: String,
        text: String,
        has: Vec<String>,
        #[serde(default)]
        lacks: Vec<String>,
    }
    let fails = |case: &Case| {
        let reading = read(&case.text);
        let found: Vec<&Exact> =
            reading.quantities.iter().map(|quantity| &quantity.value).collect();
        let is_found = |value: &String| found.contains(&&parse_number(value).unwrap());
        let is_right = case.has.iter().all(is_found) && !case.lacks.iter().any(is_found);
        !(is_right && reading.questions.len() == 1 && screen(&reading).is_ok())
    };
    let cases = include_str!("cases/quantities.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    let failures: Vec<_> = cases.filter(fails).map(|case| case.id).collect();
    assert!(failures.is_empty(), "{failures:?}");
}

#[test]
fn english_quantities() {
    check(include_str!("cases/quantities-en.txt"), values);
}

#[test]
fn chinese_quantities() {
    check(include_str!("cases/quantities-zh.txt"), values);
}

#[test]
fn questions() {
    check(include_str!("cases/questions.txt"), |reading| {
        let shown = reading.questions.iter().map(|question| {
            format!(
                "{}{}",
                reading.slice(question.span),
                if question.asks_for_number { "" } else { " (no number)" }
            )
        });
        shown.collect::<Vec<_>>().join(" | ")
    });
}

#[test]
fn refusals() {
    check(include_str!("cases/refusals.txt"), verdict);
}

#[test]
fn arithmetic() {
    check(include_str!("cases/arithmetic.txt"), |reading| {
        let Some(expr) = bare_arithmetic(reading) else { return "none".into() };
        let values = reading.values();
        match expr.evaluate(&values) {
            Ok(value) if screen(reading).is_ok() => value.to_string(),
            Ok(_) => verdict(reading),
            Err(EvalError::DivisionByZero) => "division_by_zero".into(),
            Err(error) => error.to_string(),
        }
    });
}

#[test]
fn rounding_steps() {
    check(include_str!("cases/rounding.txt"), |reading| {
        rounding(reading).map_or("none".into(), |step| step.to_string())
    });
}

#[test]
fn everyday_quantities() {
    check(include_str!("cases/everyday.txt"), values);
}
