//! The AdamW update, in one pass over memory on the CPU.

use burn::tensor::Tensor;

use super::{Matrix, is_cpu, math};

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.98;
const EPSILON: f32 = 1e-8;

/// The running means of one parameter's gradient and of its square.
#[derive(Clone, Debug)]
pub struct Moments {
    pub first: Tensor<2>,
    pub second: Tensor<2>,
}

/// The settings of one update.
#[derive(Clone, Copy, Debug)]
pub struct AdamStep {
    /// Counted from 1.
    pub number: usize,
    pub learning_rate: f32,
    pub weight_decay: f32,
    /// Multiplies the gradient first, for clipping.
    pub gradient_scale: f32,
}

impl AdamStep {
    pub fn update(
        self,
        value: Tensor<2>,
        moments: Moments,
        gradient: Tensor<2>,
    ) -> (Tensor<2>, Moments) {
        if !is_cpu(&value.device()) {
            return self.portable(value, moments, gradient);
        }
        let mut state = [value, moments.first, moments.second].map(Matrix::from);
        let [value, first, second] = state.each_mut().map(Matrix::values_mut);
        update(self, value, first, second, Matrix::from(gradient).values());
        let [value, first, second] = state.map(Tensor::from);
        (value, Moments { first, second })
    }

    pub(super) fn portable(
        self,
        value: Tensor<2>,
        moments: Moments,
        gradient: Tensor<2>,
    ) -> (Tensor<2>, Moments) {
        let (shrink, stride, unbias) = self.factors();
        let gradient = gradient * self.gradient_scale;
        let first = moments.first * BETA_1 + gradient.clone() * (1.0 - BETA_1);
        let second = moments.second * BETA_2 + gradient.square() * (1.0 - BETA_2);
        let change = first.clone() * stride / ((second.clone() * unbias).sqrt() + EPSILON);
        (value * shrink - change, Moments { first, second })
    }

    /// The decay's factor, the step size, and the second moment's bias correction.
    fn factors(self) -> (f32, f32, f32) {
        let unbias = |beta: f32| 1.0 / (1.0 - beta.powi(self.number as i32));
        let shrink = 1.0 - self.learning_rate * self.weight_decay;
        (shrink, self.learning_rate * unbias(BETA_1), unbias(BETA_2))
    }
}

vectorised! {
    fn update(step: AdamStep, value: &mut [f32], first: &mut [f32], second: &mut [f32], gradient: &[f32]) {
        let (shrink, stride, unbias) = step.factors();
        // Moments that get no gradient would decay into subnormal numbers, which are slow.
        let flush = |x: f32| if x.abs() < 1e-30 { 0.0 } else { x };
        for (((value, first), second), gradient) in value.iter_mut().zip(first).zip(second).zip(gradient) {
            let gradient = gradient * step.gradient_scale;
            *first = flush(*first * BETA_1 + gradient * (1.0 - BETA_1));
            *second = flush(*second * BETA_2 + gradient * gradient * (1.0 - BETA_2));
            *value = *value * shrink - *first * stride / ((*second * unbias).sqrt() + EPSILON);
        }
    }
}

/// The sum of one parameter's gradients from several shards, and its squared length, `[1, 1]`.
pub fn sum_gradients(gradients: Vec<Tensor<2>>) -> Option<(Tensor<2>, Tensor<2>)> {
    let total = gradients.into_iter().reduce(|sum, gradient| sum + gradient)?;
    let square = if is_cpu(&total.device()) {
        Matrix::new(vec![squared_length(Matrix::from(total.clone()).values())], [1, 1]).into()
    } else {
        total.clone().square().sum().reshape([1, 1])
    };
    Some((total, square))
}

vectorised! {
    fn squared_length(values: &[f32]) -> f32 {
        math::dot(values, values)
    }
}
