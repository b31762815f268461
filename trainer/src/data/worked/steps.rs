//! Finds the calculations in the prose of a worked solution.

use storysum_shared::expr::{Exact, Expr};

use crate::data::answer::{answer_matches, without_separators};

/// The most symbols on one side of `=` that are searched; the search is quadratic.
const MAX_SIDE: usize = 60;

/// One calculation.
pub(super) struct Step {
    pub expr: Expr,
    /// The result as later steps will write it, which may be rounded.
    pub result: Exact,
    /// It solves an equation in an unknown, so the steps after it may only repeat it.
    pub solves: bool,
    /// What stands after the `=`.
    restated: Option<Expr>,
}

pub(super) fn find_steps(solution: &str) -> Vec<Step> {
    let prose = without_separators(&inline_annotations(solution)).replace(". ", ";");
    let mut steps: Vec<Step> = Vec::new();
    for clause in prose.split(['\n', ';', '；', '，', '。']) {
        let symbols = symbols(clause);
        let sides: Vec<_> = symbols.split(|symbol| *symbol == "=").collect();
        for pair in sides.windows(2) {
            let (left, right) = (
                &pair[0][pair[0].len().saturating_sub(MAX_SIDE)..],
                &pair[1][..pair[1].len().min(MAX_SIDE)],
            );
            let Some(step) = calculation(left, right).or_else(|| equation(left, right)) else {
                continue;
            };
            match steps.last_mut() {
                // A chain such as `8 ÷ (1/4) = 8 × 4 = 32` is one step.
                Some(last) if last.restated.as_ref() == Some(&step.expr) => {
                    last.restated = step.restated
                }
                Some(last) if last.result == step.result && (last.solves || step.solves) => {}
                _ => steps.push(step),
            }
        }
    }
    steps
}

/// Gives each of GSM8K's `<<3*4=12>>` a clause of its own. One that only copies a number leaves the prose to speak.
fn inline_annotations(solution: &str) -> String {
    let mut parts = solution.split("<<");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (annotation, rest) = part.split_once(">>").unwrap_or(("", part));
        let left = annotation.split('=').next().and_then(|left| Expr::parse(left).ok());
        if left.is_some_and(|left| left.operators().next().is_some()) {
            text.push_str(&format!(";{annotation};"));
        }
        text.push_str(rest);
    }
    text
}

/// Numbers, signs and words. A sign inside a unit or a word (`km/h`, `half-day`) is part of it.
fn symbols(clause: &str) -> Vec<&str> {
    let mut symbols = Vec::new();
    let mut rest = clause.trim_start();
    while let Some(first) = rest.chars().next() {
        let starts_number = |text: &str| {
            text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit())
        };
        let starts_word =
            |text: &str| text.chars().take(2).filter(|c| c.is_ascii_alphabetic()).count() == 2;
        let run = |from: usize, belongs: fn(char) -> bool| {
            rest[from..].find(|c| !belongs(c)).map_or(rest.len(), |end| from + end)
        };
        let length = match first {
            _ if starts_number(rest) => {
                rest[..run(0, |c| c.is_ascii_digit() || c == '.')].trim_end_matches('.').len()
            }
            '/' | '-' if starts_word(&rest[1..]) => run(1, |c| c.is_ascii_alphabetic()),
            _ if first.is_ascii_alphabetic() => run(0, |c| c.is_ascii_alphabetic()),
            _ => first.len_utf8(),
        };
        let (symbol, tail) = rest.split_at(length);
        rest = tail.trim_start();
        let before_operand = starts_number(rest) || rest.starts_with(['(', '$']);
        match symbol {
            "$" | "€" | "£" => {}
            "x" | "X" | "of" | "times" if before_operand => symbols.push("*"),
            "plus" => symbols.push("+"),
            "minus" => symbols.push("-"),
            "divided" => symbols.push("/"),
            "＝" => symbols.push("="),
            _ => symbols.push(symbol),
        }
    }
    symbols
}

fn is_arithmetic(symbol: &str) -> bool {
    let is_function = ["gcd", "lcm"].iter().any(|name| name.eq_ignore_ascii_case(symbol));
    is_function
        || !symbol.contains(char::is_alphabetic) && !matches!(symbol, "'" | "’" | "." | "\"")
}

/// The side without its words, and without the brackets that only held a unit.
fn arithmetic(side: &[&str]) -> Vec<String> {
    let kept: Vec<_> = side.iter().copied().filter(|symbol| is_arithmetic(symbol)).collect();
    kept.join(" ").replace("( )", "").split_whitespace().map(str::to_owned).collect()
}

/// The longest ending of `left` that gives the value with which `right` starts.
fn calculation(left: &[&str], right: &[&str]) -> Option<Step> {
    let (left, right) = (arithmetic(left), arithmetic(right));
    let valued = |symbols: &[String]| {
        let expr = Expr::parse(&symbols.join(" ")).ok()?;
        Some((expr.evaluate(&[]).ok()?, expr))
    };
    let results: Vec<_> = (1..=right.len()).rev().filter_map(|end| valued(&right[..end])).collect();
    if results.is_empty() {
        return None;
    }
    // A colon before the sum ends a label and is no ratio.
    let start = left.iter().rposition(|symbol| symbol == ":").map_or(0, |colon| colon + 1);
    (start..left.len()).filter_map(|start| valued(&left[start..])).find_map(|(value, expr)| {
        let (result, restated) =
            results.iter().find(|(result, _)| answer_matches(&value, result))?.clone();
        let computes = expr.operators().next().is_some();
        computes.then_some(Step { expr, result, solves: false, restated: Some(restated) })
    })
}

/// A linear equation in a one-letter unknown. Words end it, since nothing checks it here.
fn equation(left: &[&str], right: &[&str]) -> Option<Step> {
    let is_letter = |symbol: &str| symbol.len() == 1 && symbol.contains(char::is_alphabetic);
    let ends = |symbol: &&str| {
        matches!(*symbol, "," | ":") || !is_arithmetic(symbol) && !is_letter(symbol)
    };
    let (left, right) = (left.rsplit(ends).next()?, right.split(ends).next()?);
    let expr = Expr::parse_equation(&format!("{}={}", left.join(" "), right.join(" "))).ok()?;
    let result = expr.evaluate(&[]).ok()?;
    let solves = left.iter().chain(right).any(|symbol| is_letter(symbol))
        && expr.operators().next().is_some();
    solves.then_some(Step { expr, result, solves, restated: None })
}
