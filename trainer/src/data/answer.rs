//! Reads gold answers and compares predictions with them.

use storysum_shared::expr::{Exact, Expr, format_number, parse_number, to_f64};

/// The tolerance that published results use.
const TOLERANCE: f64 = 1e-4;

/// Whether a prediction is right: within 0.0001 of `gold`, or a long decimal of which `gold` is a rounding.
pub fn answer_matches(predicted: &Exact, gold: &Exact) -> bool {
    let error = to_f64(&(predicted - gold)).abs();
    error <= TOLERANCE || is_rounding(predicted, gold, error)
}

/// `3.3` stands for 10/3, but `12.5` does not stand for 12.53, and `0.5` says too little to stand for anything.
fn is_rounding(predicted: &Exact, gold: &Exact, error: f64) -> bool {
    let written = format_number(gold);
    let Some((_, decimals)) = written.split_once('.') else { return false };
    let significant = written.trim_start_matches(['-', '0', '.']).replace('.', "").len();
    let is_long = !(predicted * Exact::from_integer(100.into())).is_integer();
    is_long && significant >= 2 && error <= 0.5000001 * 0.1_f64.powi(decimals.len() as i32)
}

/// The value of an answer that is one number, with or without a unit: `9 (apples)`, `$1,800`, `10%`, `3((1)/(3))`.
pub(super) fn parse_answer(text: &str) -> Option<Exact> {
    if let Some(value) = parse_number(text) {
        return Some(value);
    }
    if let Some(ratio) = parse_ratio(text) {
        return Some(ratio);
    }
    let text = text.trim().trim_start_matches(['$', '€', '£', '¥']);
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    // A letter that touches the number is algebra or an ordinal (`2a`, `6th`); a Chinese unit has no space.
    let joined = unit.starts_with(|c: char| c.is_ascii()) && !number.ends_with([' ', '(']);
    if joined
        || text.contains([';', ':', '：'])
        || unit.contains(|c: char| c.is_ascii_digit() || c == '+')
    {
        return None;
    }
    let number = without_separators(number.trim_end_matches([' ', '(', '（']));
    // Math23K brackets each part of a fraction, which would hide a mixed number.
    let number = match number.split_once("((") {
        Some((whole, fraction)) if parse_number(whole).is_some() => {
            format!("{whole}({})", fraction.replace(['(', ')'], ""))
        }
        _ => number,
    };
    Expr::parse(&number).ok()?.evaluate(&[]).ok()
}

/// `2:3` is 2/3, as the solver answers it. `4:30` could be a time, and is left alone.
fn parse_ratio(text: &str) -> Option<Exact> {
    let (first, second) = text.trim().split_once(':')?;
    let (first, second): (u32, u32) =
        (first.parse().ok()?, second.parse().ok().filter(|_| !second.starts_with('0'))?);
    let is_time = first <= 24 && (10..60).contains(&second) && second % 5 == 0;
    (!is_time).then(|| Exact::new(first.into(), second.into()))
}

/// Drops each comma that separates thousands.
pub(super) fn without_separators(text: &str) -> String {
    let separates = |at: usize| {
        text[..at].ends_with(|c: char| c.is_ascii_digit())
            && text[at + 1..].bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
    };
    text.char_indices().filter(|&(at, c)| c != ',' || !separates(at)).map(|(_, c)| c).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::check_table;

    #[test]
    fn an_answer_is_one_number_or_none() {
        let cases = [
            ("9 (apples)", "9"),
            ("$1,800", "1800"),
            ("2.5 km", "5/2"),
            ("80千米", "80"),
            ("12.5%", "1/8"),
            ("((4)/(7))", "4/7"),
            ("3((1)/(3))", "10/3"),
            ("1(5/6)", "11/6"),
            ("11+13", "24"),
            ("6 (cats); 9 (dogs)", "none"),
            ("3 cats and 4 dogs", "none"),
            ("2:3", "2/3"),
            ("4:30", "none"),
            ("4:07", "none"),
            ("1:2:3", "none"),
            ("2a", "none"),
            ("a+b", "none"),
            ("Yes", "none"),
            ("", "none"),
        ];
        check_table(&cases, |text| {
            parse_answer(text).map_or("none".into(), |value| value.to_string())
        });
    }

    #[test]
    fn only_a_near_miss_or_a_rounding_matches() {
        let cases = [
            ("7.00005 7", "true"),
            ("10/3 3.3", "true"),
            ("-1/6 -0.17", "true"),
            ("0.125 0.13", "true"),
            ("10/3 3", "false"),
            ("10/3 3.4", "false"),
            ("12.53 12.5", "false"),
            ("10/21 0.5", "false"),
        ];
        check_table(&cases, |pair| {
            let (predicted, gold) = pair.split_once(' ').unwrap();
            answer_matches(&parse_number(predicted).unwrap(), &parse_number(gold).unwrap())
                .to_string()
        });
    }
}
