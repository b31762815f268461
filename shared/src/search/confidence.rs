//! How likely an answer is to be right: a logistic regression over what the search found.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Candidate;
use crate::text::Reading;

/// Named measurements of one candidate answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    pub signals: BTreeMap<&'static str, f64>,
    /// An implausible answer is never `solved`, however sure the model is.
    pub is_plausible: bool,
}

const LOG_ODDS: &str = "log_odds";

impl Evidence {
    /// `share` is the candidate's part of the whole probability.
    pub(super) fn of(candidate: &Candidate, share: f64, reading: &Reading) -> Self {
        let share = share.clamp(1e-4, 1.0 - 1e-4);
        let mut used: Vec<usize> = candidate.expr.quantities().collect();
        let mentions = used.len();
        used.sort_unstable();
        used.dedup();
        let all_whole = reading.quantities.iter().all(|quantity| quantity.value.is_integer());
        let is_plausible = candidate.plausibility == 1.0;
        let flag = |holds: bool| f64::from(u8::from(holds));
        let signals = [
            ("bias", 1.0),
            (LOG_ODDS, (share / (1.0 - share)).ln()),
            ("implausible", flag(!is_plausible)),
            ("operations", candidate.expr.operators().count().min(5) as f64),
            ("unused_quantities", (reading.quantities.len() - used.len()).min(3) as f64),
            ("reuses_a_quantity", flag(mentions > used.len())),
            ("uses_a_constant", flag(candidate.expr.literals().next().is_some())),
            ("fraction_of_wholes", flag(all_whole && !candidate.value.is_integer())),
            ("log_length", (reading.words.len() as f64 / 40.0).ln()),
        ];
        Self { signals: signals.into(), is_plausible }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// By the name of the signal. A signal without a weight is ignored.
    pub weights: BTreeMap<String, f64>,
    /// The least confidence of a `solved` answer.
    pub threshold: f64,
}

/// Takes the model's own probability at its word.
impl Default for Calibration {
    fn default() -> Self {
        Self { weights: [(LOG_ODDS.to_owned(), 1.0)].into(), threshold: 0.95 }
    }
}

impl Calibration {
    pub fn confidence(&self, evidence: &Evidence) -> f64 {
        let term =
            |(&name, signal): (&&str, &f64)| self.weights.get(name).map_or(0.0, |w| w * signal);
        1.0 / (1.0 + (-evidence.signals.iter().map(term).sum::<f64>()).exp())
    }

    pub fn is_sure(&self, evidence: &Evidence) -> bool {
        evidence.is_plausible && self.confidence(evidence) >= self.threshold
    }
}
