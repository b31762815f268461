//! Math23K in machine-translated English: repairs what can be repaired, and drops the rest.

use std::path::Path;

use anyhow::Result;
use storysum_shared::expr::{Exact, Expr, Operator, bind, format_number, parse_number};
use storysum_shared::text::Language;

use super::chinese::{Split, math23k_split};
use crate::data::answer::parse_answer;
use crate::data::detokenize::detokenize;
use crate::data::formats::Row;
use crate::data::records::read_json;
use crate::data::{Twins, held_out_sets, quantities_in};

/// The training ids. A `bilingual` model must also not see the translation of a Chinese test problem's twin.
pub fn math23k_en(data: &Path, bilingual: bool) -> Result<Vec<Row>> {
    let translations = read_json(&data.join("math23k-en/mwp.json"))?;
    let mut originals = math23k_split(data, Split::Train)?;
    if bilingual {
        let twins = Twins::of_sets(&held_out_sets(Language::Chinese), data)?;
        originals.retain(|row| !twins.contains(&row.text));
    }
    let rows = originals.into_iter().filter_map(|original| {
        let translation = translations.get(original.id.parse::<usize>().ok()? - 1)?.as_str()?;
        translate(original, translation)
    });
    Ok(rows.collect())
}

fn translate(original: Row, translation: &str) -> Option<Row> {
    let text = repair(translation, &original.text);
    let question = text
        .trim_end_matches(['.', '?', ' '])
        .rsplit(['.', '?'])
        .find(|part| part.contains(' '))?;
    let question = question.to_lowercase();
    let asks = ["how ", "what ", "find ", "calculate "].iter().any(|word| question.contains(word));
    // "A few" is a mistranslation of 几, "how many". 万 becomes "million" or extra zeros, and the label no longer fits.
    let damaged =
        question.contains("a few") || text.contains('=') || original.text.contains(['万', '亿']);
    let stray_symbols = text.contains(|c: char| !c.is_ascii() && !"’“”°℃".contains(c));
    let mut equation = original.equation?;
    let mut answer = parse_answer(original.answer.as_ref()?)?;
    if !asks || damaged || stray_symbols || lost_a_number(&equation, &text, &original.text) {
        return None;
    }
    // An answer is in the unit that the question asks for, as in the English sets: 20, not 20%.
    if question.contains("percent") && original.answer?.ends_with('%') {
        equation = Expr::binary(Operator::Multiply, equation, Expr::integer(100));
        answer *= Exact::from_integer(100.into());
    }
    Some(Row {
        id: original.id,
        text,
        equation: Some(equation),
        answer: Some(format_number(&answer)),
        ..Row::default()
    })
}

/// Math23K states every number but 1 and π, so any other that the English lacks was lost in translation.
fn lost_a_number(equation: &Expr, text: &str, original: &str) -> bool {
    let mut constants: Vec<_> = ["1", "3.14"].into_iter().filter_map(parse_number).collect();
    constants.extend(parse_number("2").filter(|_| !original.contains('2')));
    bind(equation, &quantities_in(text), &constants).is_none()
}

/// Unbrackets fractions, drops those that the translator wrote twice, and reads `= how many` as `is how many`.
fn repair(translation: &str, original: &str) -> String {
    let mut text = detokenize(
        &translation.replace('．', ".").replace("= how", "is how").replace("= what", "is what"),
    );
    let bracketed = original.split('(').filter_map(|rest| Some(rest.split_once(')')?.0));
    for fraction in bracketed.filter(|inner| inner.contains('/') && parse_number(inner).is_some()) {
        let in_brackets = format!("({fraction})");
        while text.matches(fraction).count() > original.matches(fraction).count()
            && let Some(start) = text.rfind(&in_brackets)
        {
            text.replace_range(start..start + in_brackets.len(), "");
        }
        text = text.replace(&in_brackets, fraction);
    }
    detokenize(&text)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each input is `original | translation | equation | answer`.
    #[test]
    fn translations_are_repaired_or_dropped() {
        let cases = [
            (
                "绳长40米，剪去(1/5)，剪去几米？|A 40 m rope loses 1 / 5 of it ( 1 / 5 ) . The loss = how many m ?|40*(1/5)|8",
                "A 40 m rope loses 1/5 of it. The loss is how many m? 8",
            ),
            (
                "40人中8人迟到，迟到率=？|Of 40 , 8 are late . What percent is that ?|8/40|20%",
                "Of 40, 8 are late. What percent is that? 20",
            ),
            ("40页，每天5页，几天？|40 pages at 5 a day take a few days .|40/5|8", "dropped"),
            ("40页，每天5页，几天？|How many days do 40 pages take ?|40/5|8", "dropped"),
        ];
        crate::data::check_table(&cases, |input| {
            let parts: Vec<_> = input.split('|').collect();
            let (equation, answer) = (Expr::parse(parts[2]).ok(), Some(parts[3].to_owned()));
            let row = translate(
                Row { text: parts[0].into(), equation, answer, ..Row::default() },
                parts[1],
            );
            row.map_or("dropped".into(), |row| format!("{} {}", row.text, row.answer.unwrap()))
        });
    }
}
