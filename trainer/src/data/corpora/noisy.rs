//! CEMAL and ParaMAWPS: model-written sets whose labels nobody checked.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::Result;
use storysum_shared::expr::{Expr, Operator, bind, parse_number};

use crate::data::answer::parse_answer;
use crate::data::formats::{self, Row};
use crate::data::{quantities_in, twin_key};

/// A ParaMAWPS id is its seed's id plus a multiple of this.
const VARIANT_STEP: u64 = 10_000;

/// Each file and the kind of its exercises.
const CEMAL_FILES: [(&str, &str); 3] = [
    ("additional_val_aug.csv", "analogy"),
    ("type_1_augmentation.csv", "new-story"),
    ("type_2_augmentation.csv", "new-question"),
];

pub fn cemal(data: &Path) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (file, kind) in CEMAL_FILES {
        let exercises = formats::read(&data.join("cemal-generated").join(file))?.into_iter();
        rows.extend(exercises.map(|row| Row {
            id: format!("{kind}-{}", row.id),
            kind: Some(kind.into()),
            ..row
        }));
    }
    let constants: Vec<_> =
        "1 2 7 12 24 60 100 0.5 0.25 0.1 0.05 0.01".split(' ').filter_map(parse_number).collect();
    let labelled = rows.into_iter().filter_map(|row| {
        let template =
            bind(row.equation.as_ref()?, &quantities_in(&row.text), &constants)?.canonical();
        (!looks_wrong(&row.text, &template)).then(|| (twin_key(&row.text), template, row))
    });
    let labelled: Vec<_> = labelled.collect();
    // One text with two labels has at least one wrong, and nothing tells which.
    let mut templates: HashMap<String, HashSet<Expr>> = HashMap::new();
    for (key, template, _) in &labelled {
        templates.entry(key.clone()).or_default().insert(template.clone());
    }
    let agreed = labelled
        .into_iter()
        .filter(|(key, ..)| templates.remove(key).is_some_and(|all| all.len() == 1));
    Ok(agreed.map(|(.., row)| row).collect())
}

/// The variants without their seeds, which are MAWPS.
pub fn paramawps(data: &Path) -> Result<Vec<Row>> {
    let files = ["paramawps-id-corrected.csv", "validset.json", "testset.json"];
    let rows = files.iter().map(|file| formats::read(&data.join("paramawps").join(file)));
    let rows = rows.collect::<Result<Vec<_>>>()?.concat();
    let id = |row: &Row| row.id.parse::<u64>().unwrap_or(0);
    let (seeds, mut variants): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|row| id(row) < VARIANT_STEP);
    let seeds: HashMap<_, _> = seeds.iter().map(|seed| (id(seed), seed)).collect();
    let mut seen = HashSet::new();
    variants.retain(|variant| {
        let seed = seeds.get(&(id(variant) % VARIANT_STEP));
        seed.is_some_and(|seed| !has_drifted(variant, &seed.text))
            && seen.insert(variant.text.clone())
    });
    Ok(variants)
}

/// Whether a paraphrase asks something new: it lost a number that the equation needs, or gives the answer away.
fn has_drifted(variant: &Row, seed: &str) -> bool {
    let (Some(equation), Some(answer)) =
        (&variant.equation, variant.answer.as_deref().and_then(parse_answer))
    else {
        return true;
    };
    let (before, after) = (quantities_in(seed), quantities_in(&variant.text));
    equation.literals().any(|value| before.contains(value) && !after.contains(value))
        || after.contains(&answer) && !before.contains(&answer)
        || contradicts(&question_of(&variant.text), equation)
            && !contradicts(&question_of(seed), equation)
}

/// From the last asking word on, in lower case; empty if nothing is asked.
fn question_of(text: &str) -> String {
    let text = text.to_lowercase();
    let start = ["how ", "what ", "find "].iter().filter_map(|word| text.rfind(word)).max();
    text[start.unwrap_or(text.len())..].to_owned()
}

/// Whether the question's wording calls for an operator that the equation lacks.
fn contradicts(question: &str, equation: &Expr) -> bool {
    let says = |cues: &[&str]| cues.iter().any(|cue| question.contains(cue));
    let lacks =
        |wanted: &[Operator]| !equation.operators().any(|operator| wanted.contains(&operator));
    says(&[" more ", " fewer ", " less ", "difference", " left", " remain"])
        && lacks(&[Operator::Subtract, Operator::Remainder])
        || says(&["average", "fraction", "ratio ", "percent"]) && lacks(&[Operator::Divide])
}

/// The faults that are common in CEMAL, judged on the bound equation.
fn looks_wrong(text: &str, equation: &Expr) -> bool {
    let question = question_of(text);
    let story = &text.to_lowercase()[..text.to_lowercase().len() - question.len()];
    let says = |part: &str, cues: &[&str]| cues.iter().any(|cue| part.contains(cue));
    let computes = equation.operators().next().is_some();
    let asks_for_start =
        says(&question, &["initially", "originally", "start with", "begin with", "at first"]);
    let hides_start = says(story, &["some ", " now", " left", "total"]);
    let asks_for_total = says(&question, &["in total", "altogether", "in all", "total number"]);
    let only_subtracts = equation.operators().all(|operator| operator == Operator::Subtract);
    question.is_empty()
        || text.matches('?').count() > 1
        || says(&question, &["percent", "probability", "ratio ", "fraction"])
        || contradicts(&question, equation)
        || asks_for_start && computes && !hides_start
        || asks_for_total && only_subtracts && !says(&question, &[" left", " remain"])
        || equation.nodes().any(is_implausible)
}

/// `a + b − a`, `a × b ÷ a` and `a ÷ b + b` undo or mix up their own numbers, and `a − b ÷ c` has lost its brackets.
fn is_implausible(node: &Expr) -> bool {
    let Expr::Apply(operator, operands) = node else { return false };
    let shares_a_number =
        |a: &Expr, b: &Expr| a.quantities().any(|index| b.quantities().any(|other| other == index));
    let is_plain = |expr: &Expr| {
        expr.operators().all(|inner| matches!(inner, Operator::Add | Operator::Subtract))
    };
    match (operator, &operands[..]) {
        (
            Operator::Add | Operator::Subtract,
            [Expr::Quantity(_), Expr::Apply(Operator::Divide, parts)],
        ) => parts.iter().all(|part| matches!(part, Expr::Quantity(_))),
        (Operator::Add, [Expr::Apply(Operator::Divide, parts), other]) => {
            parts.get(1) == Some(other)
        }
        (Operator::Subtract, [a, b]) => is_plain(a) && is_plain(b) && shares_a_number(a, b),
        (Operator::Divide, [a, b]) => shares_a_number(a, b),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::check_table;

    #[test]
    fn labels_that_contradict_their_text_are_noticed() {
        let cases = [
            ("Mo has 9 figs and eats 4. How many are left?|n0-n1", "false"),
            ("Mo has 9 figs and eats 4. How many are left?|n0+n1", "true"),
            ("Mo has 9 figs and eats 4. How many did he have at first?|n0+n1", "true"),
            ("Mo eats 4 figs and now has 9. How many did he have at first?|n0+n1", "false"),
            ("Mo has 9 figs, eats 3 and fills bags of 2. How many bags?|n0-n1/n2", "true"),
            ("Mo has 9 figs and gets 4. How many has he now?|n0+n1-n0", "true"),
            ("Mo has 9 figs and gets 4.|n0+n1", "true"),
        ];
        check_table(&cases, |input| {
            let (text, equation) = input.split_once('|').unwrap();
            let equation =
                Expr::parse_with(equation, &|name| name[1..].parse().ok().map(Expr::Quantity))
                    .unwrap();
            looks_wrong(text, &equation).to_string()
        });
    }

    #[test]
    fn a_paraphrase_with_a_new_question_has_drifted() {
        let cases = [
            ("With 7 eggs in each of 6 nests, how many eggs are there?", "false"),
            ("With 7 eggs in each nest, how many nests hold 42 eggs?", "true"),
            ("With 7 eggs in each of 6 nests, how many more eggs are there than nests?", "true"),
        ];
        check_table(&cases, |text| {
            let variant = Row {
                text: text.into(),
                equation: Expr::parse("7*6").ok(),
                answer: Some("42".into()),
                ..Row::default()
            };
            has_drifted(&variant, "6 nests hold 7 eggs each. How many eggs is that?").to_string()
        });
    }
}
