//! Words about the form of the answer, such as "to 2 decimal places". Their numbers are no
//! quantities.

use super::tokens::Tokens;
use super::{Language, Reading, Span, bare_arithmetic, question_arithmetic};
use crate::expr::{Exact, Operator};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Instruction {
    pub span: Span,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Rounded(Rounding),
    /// "Give your answer as a percent."
    Percent,
    /// "In 2 sentences", "to 3 significant figures".
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rounding {
    pub step: Exact,
    /// `Ceil` or `Floor`, where it is not to the nearest step.
    pub direction: Option<Operator>,
    /// False where it describes a fact, or asks to round the numbers before they are used.
    pub of_answer: bool,
}

impl Instruction {
    pub fn covers(&self, span: Span) -> bool {
        (self.span.start..self.span.end).contains(&span.start)
    }
}

pub(super) fn find(t: Tokens, language: Language) -> Vec<Instruction> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < t.len() {
        at = match language.instruction(t, at) {
            Some((end, form)) => {
                found.push(Instruction { span: t.span(at..end), form });
                end
            }
            None => at + 1,
        };
    }
    found
}

/// The step that every answer is to be rounded to: 10 for "to the nearest ten", 1/100 for "to 2
/// decimal places". It is in the unit asked for.
///
/// There is none where the rounding is part of a calculation ("Round 347 to the nearest ten"), is
/// up or down, or holds for only some of the questions.
pub fn rounding(reading: &Reading) -> Option<Exact> {
    let mut asked = reading.instructions.iter().filter_map(|instruction| match &instruction.form {
        Form::Rounded(rounding) if rounding.of_answer => Some((instruction, rounding)),
        _ => None,
    });
    let (instruction, rounding) = asked.next()?;
    let (first, last) = (reading.questions.first()?, reading.questions.last()?);
    let is_inside = (first.span.start..last.span.end).contains(&instruction.span.start);
    let is_computed = bare_arithmetic(reading).is_some()
        || is_inside && question_arithmetic(reading, 0).is_some();
    let is_for_all = !is_inside || reading.questions.len() == 1;
    let is_plain = rounding.direction.is_none() && asked.all(|(_, other)| other == rounding);
    (is_plain && is_for_all && !is_computed).then(|| rounding.step.clone())
}
