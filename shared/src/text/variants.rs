//! Questions that ask an earlier one again with other numbers: "How many if he gets 2? If he gets
//! 5?" The new numbers take the place of the old.

use std::ops::Range;

use super::sentences::around;
use super::tokens::{Class, Tokens, back};
use super::{Language, Question};

/// Words that add to the earlier condition, where they would otherwise replace it.
const FURTHER: &str = "then more another also further 再 又";

/// Whether a question is only a new condition or number, and leaves what it asks unsaid.
pub(super) fn is_elliptical(question: Tokens, language: Language) -> bool {
    let opens = language.begins_condition(question, 0)
        || question.starts(0, "and|what if|what about|how about")
        || question.any("呢");
    let asks = (0..question.len())
        .any(|at| question.starts(at, "how|what|who|多少|几") && !question.is(at + 1, "if about"));
    opens && !asks && question.any("?") && question.count(Class::Quantity) > 0
}

/// Tells each question which earlier words it replaces and which it borrows.
pub(super) fn link(words: Tokens, questions: &mut [Question], language: Language) {
    let conditions: Vec<_> =
        questions.iter().map(|question| condition(words, question, language)).collect();
    let mut full = 0;
    for index in 1..questions.len() {
        let borrows = is_elliptical(words.part(questions[index].words.clone()), language);
        let own = words.part(conditions[index].clone());
        let earlier = &conditions[if borrows { full } else { 0 }..index];
        let replaced =
            earlier.iter().filter(|old| old.end <= conditions[index].start).flat_map(|old| {
                let is_same = wording(words.part(old.clone())).eq(wording(own))
                    && language.begins_condition(own, 0);
                let adds = own.any(FURTHER) && !is_same;
                if is_same || borrows && !adds {
                    replaced(words, old, own, language)
                } else {
                    Vec::new()
                }
            });
        questions[index].replaces = replaced.collect();
        questions[index].borrows = borrows.then_some(full);
        full = if borrows { full } else { index };
    }
}

/// The condition in a question's sentence, or else the question itself.
fn condition(words: Tokens, question: &Question, language: Language) -> Range<usize> {
    let sentence = around(words, question.words.start);
    match (sentence.start..question.words.end).find(|&at| language.begins_condition(words, at)) {
        Some(start) if start < question.asking.start => start..question.asking.start,
        Some(start) => start..question.words.end,
        None => question.words.clone(),
    }
}

fn wording(words: Tokens<'_>) -> impl Iterator<Item = &str> {
    let is_word = move |&at: &usize| words.has(at, Class::Letters) || words.has(at, Class::Han);
    (0..words.len()).filter(is_word).map(move |at| words.key(at))
}

/// All of an old condition, or only those of its numbers that the new one gives again.
fn replaced(
    words: Tokens,
    old: &Range<usize>,
    new: Tokens,
    language: Language,
) -> Vec<Range<usize>> {
    let numbers: Vec<_> = old.clone().filter(|&at| words.has(at, Class::Quantity)).collect();
    let is_all = numbers.len() == new.count(Class::Quantity);
    if is_all && language.begins_condition(words, old.start) {
        return vec![old.clone()];
    }
    let is_given_again = |at| {
        (0..new.len()).any(|own| {
            new.has(own, Class::Quantity) && new.key(back(own, 1)) == words.key(back(at, 1))
        })
    };
    numbers.into_iter().filter(|&at| is_all || is_given_again(at)).map(|at| at..at + 1).collect()
}
