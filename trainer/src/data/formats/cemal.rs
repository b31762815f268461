//! CEMAL's exercises: `seed|problem|Answer: expression`, over `N0`, `N1` and so on, which have no values.

use std::ops::RangeInclusive;

use storysum_shared::expr::{Exact, Expr, Operator, to_f64};

use super::Row;
use crate::data::detokenize::detokenize;

/// Placeholders run from `N0` to `N9`.
const SLOTS: usize = 10;
/// How many sets of values are tried before an exercise is given up.
const ATTEMPTS: usize = 3000;

pub(super) fn recognises(text: &str) -> bool {
    text.lines().next().is_some_and(|line| line.contains("|Answer:"))
}

/// The exercises that are well formed, with values that are the same on every run.
pub(super) fn rows(text: &str) -> Vec<Row> {
    text.lines().enumerate().filter_map(|(index, line)| row(index + 1, line)).collect()
}

fn row(number: usize, line: &str) -> Option<Row> {
    let (problem, expression) = line.split_once('|')?.1.rsplit_once("|Answer:")?;
    let mut text = detokenize(problem.trim_end_matches(['|', ' ']));
    let slot = |name: &str| {
        name.strip_prefix('N')?.parse().ok().filter(|&slot| slot < SLOTS).map(Expr::Quantity)
    };
    let expression =
        expression.trim().trim_end_matches('.').replace("modulo", "mod").replace("% N", "mod N");
    let equation = Expr::parse_with(&expression, &slot).ok()?;
    let in_text = |slot: usize| text.contains(&format!("N{slot}"));
    if !equation.quantities().all(in_text)
        || equation.quantities().next().is_none()
        || has_stray_symbols(&text)
    {
        return None;
    }
    let values = choose_values(&text, &equation, &mut fastrand::Rng::with_seed(number as u64))?;
    for (slot, value) in values.iter().enumerate() {
        text = text.replace(&format!("N{slot}"), &value.to_string());
    }
    let values: Vec<_> =
        values.into_iter().map(|value| Exact::from_integer(value.into())).collect();
    Some(Row {
        id: number.to_string(),
        text,
        equation: Some(equation.with_values(&values)),
        ..Row::default()
    })
}

/// Placeholders of another shape (`S0`, `N10`, `NUM`, `X`), algebra, or a broken character.
fn has_stray_symbols(text: &str) -> bool {
    let is_stray = |word: &str| match word.as_bytes() {
        [b'N', b'0'..=b'9'] => false,
        [b'N' | b'X' | b'Y' | b'Z' | b'M' | b'x' | b'y'] | b"NUM" => true,
        bytes => {
            bytes.windows(2).any(|pair| pair[0].is_ascii_uppercase() && pair[1].is_ascii_digit())
        }
    };
    text.contains(['|', '\u{fffd}', '+', '*', '/', '='])
        || text.split(|c: char| !c.is_alphanumeric()).any(is_stray)
}

/// Distinct values that make every step positive, and whole unless the expression itself brings in a fraction.
fn choose_values(text: &str, equation: &Expr, rng: &mut fastrand::Rng) -> Option<Vec<i64>> {
    let written = text.split(|c: char| !c.is_alphanumeric()).filter_map(|word| word.parse().ok());
    let taken: Vec<f64> = equation.literals().map(to_f64).chain(written).collect();
    let count = (0..SLOTS).rfind(|slot| text.contains(&format!("N{slot}")))? + 1;
    let ranges: Vec<_> = (0..count).map(|slot| ranges_for(text, slot)).collect();
    let may_be_fractional = taken.iter().any(|value| value.fract() != 0.0) || text.contains('%');
    let mut draw = |choices: &&[RangeInclusive<i64>]| {
        let range = choices[rng.usize(..choices.len())].clone();
        rng.i64(range)
    };
    let mut draws = (0..ATTEMPTS).map(|_| ranges.iter().map(&mut draw).collect::<Vec<_>>());
    let removals: Vec<_> = (1..count).filter(|&slot| is_removed(text, slot)).collect();
    draws.find(|values| {
        let is_new = |(slot, value): (usize, &i64)| {
            !values[..slot].contains(value) && !taken.contains(&(*value as f64))
        };
        removals.iter().all(|&slot| values[slot] < values[0])
            && values.iter().enumerate().all(is_new)
            && sensible_value(equation, values, may_be_fractional).is_some()
    })
}

/// Whether a slot is an amount taken away. It must stay below the first number even if the question ignores it.
fn is_removed(text: &str, slot: usize) -> bool {
    const VERBS: &[&str] =
        &["sold", "sells", "gave", "gives", "ate", "eats", "lost", "loses", "used", "took", "away"];
    let before = text.split(&format!("N{slot}")).next().unwrap_or_default();
    before.split_whitespace().next_back().is_some_and(|word| VERBS.contains(&word))
}

/// The ranges that a slot's value is drawn from, judged by the word after it.
fn ranges_for(text: &str, slot: usize) -> &'static [RangeInclusive<i64>] {
    let after = text.split_once(&format!("N{slot}")).map_or("", |(_, after)| after.trim_start());
    match after.split([' ', ',', '.', '?']).next() {
        Some("times" | "hours" | "cups" | "cup" | "days" | "weeks" | "friends" | "children") => {
            &[2..=12]
        }
        Some("%" | "percent") => &[5..=95],
        _ => &[2..=9, 2..=20, 10..=60, 10..=99, 20..=400],
    }
}

/// In floating point, because thousands of draws may be needed.
fn sensible_value(expr: &Expr, values: &[i64], may_be_fractional: bool) -> Option<f64> {
    let (operator, operands) = match expr {
        Expr::Number(value) => return Some(to_f64(value)),
        Expr::Quantity(slot) => return Some(values[*slot] as f64),
        Expr::Apply(operator, operands) => (operator, operands),
    };
    let operand = |index: usize| sensible_value(operands.get(index)?, values, may_be_fractional);
    let (a, b) = (operand(0)?, operand(1)?);
    let value = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide if a != b => a / b,
        Operator::Remainder if a > b => a % b,
        _ => return None,
    };
    (value > 0.0 && value < 1e6 && (may_be_fractional || value.fract() == 0.0)).then_some(value)
}
