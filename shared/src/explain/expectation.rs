//! What a problem leads one to expect of its answer. Search weighs candidates by it.

use num_traits::Signed;

use super::english::{self, Asked};
use crate::text::{Quantity, QuantityKind, Reading};

/// Whether a question counts things that only come whole, such as people.
pub(crate) fn asks_for_count(reading: &Reading, question: usize) -> bool {
    let Some(question) = reading.questions.get(question) else { return false };
    let Asked::Named(name) = english::asked(reading, question) else { return false };
    let is_cut_up = |quantity: &Quantity| {
        !quantity.value.is_integer()
            && !matches!(quantity.kind, QuantityKind::Percent | QuantityKind::Money)
            && english::is_amount_of(reading, quantity, &name)
    };
    english::is_indivisible(&name)
        && !english::asks_for_average(reading, question)
        && !reading.quantities.iter().any(is_cut_up)
}

/// Whether an answer below zero would be no surprise.
pub(crate) fn allows_negative(reading: &Reading) -> bool {
    reading.quantities.iter().any(|quantity| quantity.value.is_negative())
        || english::has_signed_setting(reading)
}
