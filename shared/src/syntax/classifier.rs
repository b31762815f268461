//! A linear classifier over hashed features, and its training.
//!
//! No feature names are stored. A feature's hash picks a place in one table, and the `N` cells from there on are its
//! weights for the `N` classes. Features may share cells; training works around that.

use std::ops::Range;

/// Added to a cell's count of updates, so that one sighting of a rare feature moves it little.
const DAMPING: f32 = 4.0;
/// Stored steps for each unit of weight. Coarse steps compress well and cost no accuracy.
const RESOLUTION: f32 = 3.0;

/// Trained weights for `N` classes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Classifier<const N: usize> {
    cells: Vec<i8>,
}

impl<const N: usize> Classifier<N> {
    /// `None` if there are too few cells for even one feature.
    pub fn new(cells: Vec<i8>) -> Option<Self> {
        (cells.len() >= N).then_some(Classifier { cells })
    }

    pub fn cells(&self) -> &[i8] {
        &self.cells
    }

    pub fn scores(&self, features: &[u32]) -> [i32; N] {
        let mut scores = [0; N];
        for &feature in features {
            for (score, &weight) in
                scores.iter_mut().zip(&self.cells[place::<N>(feature, self.cells.len())])
            {
                *score += i32::from(weight);
            }
        }
        scores
    }
}

fn place<const N: usize>(feature: u32, cells: usize) -> Range<usize> {
    let start = ((u64::from(feature) * (cells - N + 1) as u64) >> 32) as usize;
    start..start + N
}

/// The first allowed class with the highest score.
pub(super) fn best<T: PartialOrd>(scores: &[T], allowed: impl Fn(usize) -> bool) -> Option<usize> {
    (0..scores.len())
        .filter(|&class| allowed(class))
        .reduce(|a, b| if scores[b] > scores[a] { b } else { a })
}

/// An averaged perceptron with a margin and AdaGrad's step sizes.
///
/// It uses only the floating-point operations that IEEE 754 defines exactly, so training is repeatable.
pub(super) struct Learner<const N: usize> {
    weights: Vec<f32>,
    history: Vec<History>,
    steps: f64,
    margin: f32,
}

#[derive(Clone, Copy, Default)]
struct History {
    updates: f32,
    /// Each change times the step at which it came, which gives the mean weight without visiting every cell each step.
    timed_changes: f32,
}

impl<const N: usize> Learner<N> {
    pub fn new(cells: usize, margin: f32) -> Self {
        let cells = cells.max(N);
        Learner {
            weights: vec![0.0; cells],
            history: vec![History::default(); cells],
            steps: 1.0,
            margin,
        }
    }

    /// Learns that some class that `is_right` should beat every other allowed one, and returns the scores from before.
    pub fn learn(
        &mut self,
        features: &[u32],
        is_allowed: impl Fn(usize) -> bool,
        is_right: impl Fn(usize) -> bool,
    ) -> [f32; N] {
        let mut scores = [0.0; N];
        for &feature in features {
            for (score, weight) in
                scores.iter_mut().zip(&self.weights[place::<N>(feature, self.weights.len())])
            {
                *score += weight;
            }
        }
        if let Some(right) = best(&scores, &is_right)
            && let Some(wrong) = best(&scores, |class| is_allowed(class) && !is_right(class))
            && scores[right] < scores[wrong] + self.margin
        {
            for &feature in features {
                let start = place::<N>(feature, self.weights.len()).start;
                self.nudge(start + right, 1.0);
                self.nudge(start + wrong, -1.0);
            }
        }
        self.steps += 1.0;
        scores
    }

    fn nudge(&mut self, cell: usize, direction: f32) {
        let history = &mut self.history[cell];
        history.updates += 1.0;
        let change = direction / (history.updates + DAMPING).sqrt();
        history.timed_changes += change * self.steps as f32;
        self.weights[cell] += change;
    }

    /// Averages each weight over all steps and rounds it to a byte.
    pub fn finish(self) -> Classifier<N> {
        let cells = self.weights.iter().zip(&self.history).map(|(weight, history)| {
            let mean = weight - history.timed_changes / self.steps as f32;
            (mean * RESOLUTION).round() as i8
        });
        Classifier { cells: cells.collect() }
    }
}
