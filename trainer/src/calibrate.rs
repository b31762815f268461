//! Fits the confidence model, and the threshold for `solved`, to validation results.

use std::collections::BTreeMap;

use storysum_shared::search::{Calibration, Evidence};

use crate::evaluate::Attempt;

/// With fewer answers than this, a fit would be worse than the model's own probability.
const LEAST_ANSWERS: usize = 100;
const ROUNDS: usize = 200;
/// Pulls the weights of rare signals towards zero.
const RIDGE: f64 = 1.0;
/// However well the likelier answers make up for it, a coin toss is not `solved`.
const LOWEST_THRESHOLD: f64 = 0.75;

/// The threshold is the lowest at which the given share of `solved` answers is right.
pub fn calibrate(attempts: &[Attempt], precision: f64) -> Calibration {
    let sample = |attempt: &Attempt| Some((attempt.answer()?.evidence.clone()?, attempt.is_right));
    fit(&attempts.iter().filter_map(sample).collect::<Vec<_>>(), precision)
}

fn fit(samples: &[(Evidence, bool)], precision: f64) -> Calibration {
    if samples.len() < LEAST_ANSWERS {
        return Calibration::default();
    }
    let mut calibration = Calibration { weights: BTreeMap::new(), threshold: 1.0 };
    // Coordinate descent on the logistic loss, whose curvature is at most a quarter.
    for &name in samples[0].0.signals.keys().cycle().take(ROUNDS * samples[0].0.signals.len()) {
        let weight = calibration.weights.get(name).copied().unwrap_or(0.0);
        let (mut slope, mut curvature) = (RIDGE * weight, RIDGE);
        for (evidence, is_right) in samples {
            let signal = evidence.signals[name];
            slope += (calibration.confidence(evidence) - f64::from(*is_right)) * signal;
            curvature += signal * signal / 4.0;
        }
        calibration.weights.insert(name.to_owned(), weight - slope / curvature);
    }

    let plausible = samples.iter().filter(|(evidence, _)| evidence.is_plausible);
    let mut ranked: Vec<_> =
        plausible.map(|(evidence, right)| (calibration.confidence(evidence), *right)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut right = 0.0;
    for (count, (confidence, is_right)) in (1..).zip(ranked) {
        right += f64::from(is_right);
        if right >= precision * f64::from(count) {
            calibration.threshold = confidence.max(LOWEST_THRESHOLD);
        }
    }
    calibration
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overconfident_model_is_tempered() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut sample = |_| {
            let log_odds = rng.f64() * 14.0 - 4.0;
            let evidence = Evidence {
                signals: [("bias", 1.0), ("log_odds", log_odds)].into(),
                is_plausible: true,
            };
            (evidence, rng.f64() < 1.0 / (1.0 + (1.0 - 0.5 * log_odds).exp()))
        };
        let samples: Vec<_> = (0..4000).map(&mut sample).collect();
        let calibration = fit(&samples, 0.95);
        assert!((calibration.weights["log_odds"] - 0.5).abs() < 0.05, "{calibration:?}");
        assert!((calibration.weights["bias"] + 1.0).abs() < 0.2, "{calibration:?}");

        let fresh: Vec<_> = (0..4000).map(sample).filter(|(e, _)| calibration.is_sure(e)).collect();
        let right = fresh.iter().filter(|(_, is_right)| *is_right).count() as f64;
        assert!(fresh.len() > 500 && (right / fresh.len() as f64 - 0.95).abs() < 0.02);
    }
}
