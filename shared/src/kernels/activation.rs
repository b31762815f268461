//! Element-wise operations.

use burn::tensor::{Distribution, Tensor, activation};

use super::{Kernel, Matrix, math};

/// The Gaussian error linear unit.
#[derive(Clone, Debug)]
pub(crate) struct Gelu;

impl Kernel<1> for Gelu {
    fn portable(&self, [input]: [Tensor<2>; 1]) -> Tensor<2> {
        activation::gelu(input)
    }

    fn forward(&self, [input]: &[Matrix; 1]) -> Matrix {
        Matrix::build(input.shape(), |output| gelu(input.values(), output))
    }

    fn backward(&self, [input]: &[Matrix; 1], gradient: &Matrix) -> [Matrix; 1] {
        [Matrix::build(input.shape(), |out| gelu_gradient(input.values(), gradient.values(), out))]
    }
}

vectorised! {
    fn gelu(input: &[f32], output: &mut [f32]) {
        for (output, &x) in output.iter_mut().zip(input) {
            *output = x * math::normal(x).0;
        }
    }
}

vectorised! {
    fn gelu_gradient(input: &[f32], gradient: &[f32], output: &mut [f32]) {
        for ((output, &x), gradient) in output.iter_mut().zip(input).zip(gradient) {
            let (probability, density) = math::normal(x);
            *output = gradient * (probability + x * density);
        }
    }
}

/// `sigmoid(a) × tanh(b)` for the two halves of each row: `[n, 2d]` to `[n, d]`.
#[derive(Clone, Debug)]
pub(crate) struct Gate;

impl Kernel<1> for Gate {
    fn portable(&self, [input]: [Tensor<2>; 1]) -> Tensor<2> {
        let half = input.dims()[1] / 2;
        // Some GPUs compute tanh by exponentials that overflow.
        let value = input.clone().narrow(1, half, half).clamp(-15.0, 15.0).tanh();
        activation::sigmoid(input.narrow(1, 0, half)) * value
    }

    fn forward(&self, [input]: &[Matrix; 1]) -> Matrix {
        Matrix::build([input.height(), input.width() / 2], |output| gate(input, output))
    }

    fn backward(&self, [input]: &[Matrix; 1], gradient: &Matrix) -> [Matrix; 1] {
        [Matrix::build(input.shape(), |output| gate_gradient(input, gradient, output))]
    }
}

vectorised! {
    fn gate(input: &Matrix, output: &mut [f32]) {
        let half = input.width() / 2;
        for (output, row) in output.chunks_exact_mut(half).zip(input.rows()) {
            for ((output, &a), &b) in output.iter_mut().zip(row).zip(&row[half..]) {
                *output = math::sigmoid(a) * math::tanh(b);
            }
        }
    }
}

vectorised! {
    fn gate_gradient(input: &Matrix, gradient: &Matrix, output: &mut [f32]) {
        let half = gradient.width();
        let rows = output.chunks_exact_mut(2 * half).zip(input.rows()).zip(gradient.rows());
        for ((output, row), gradient) in rows {
            let (for_a, for_b) = output.split_at_mut(half);
            let pairs = row.iter().zip(&row[half..]).zip(gradient);
            for ((for_a, for_b), ((&a, &b), gradient)) in for_a.iter_mut().zip(for_b).zip(pairs) {
                let (open, value) = (math::sigmoid(a), math::tanh(b));
                *for_a = gradient * value * open * (1.0 - open);
                *for_b = gradient * open * (1.0 - value * value);
            }
        }
    }
}

/// Zeroes each element with probability `rate` and scales the rest up to keep the mean.
///
/// On the CPU the mask is a hash of `seed` and the position, so it is never stored, and threads
/// share no generator. Other devices draw from their own.
#[derive(Clone, Debug)]
pub(crate) struct Dropout {
    pub rate: f32,
    pub seed: u32,
}

impl Kernel<1> for Dropout {
    fn portable(&self, [input]: [Tensor<2>; 1]) -> Tensor<2> {
        let keep = 1.0 - f64::from(self.rate);
        let mask = input.random_like(Distribution::Bernoulli(keep));
        input * mask / keep
    }

    fn forward(&self, [input]: &[Matrix; 1]) -> Matrix {
        Matrix::build(input.shape(), |output| mask(self, input.values(), output))
    }

    fn backward(&self, _: &[Matrix; 1], gradient: &Matrix) -> [Matrix; 1] {
        [self.forward(std::array::from_ref(gradient))]
    }
}

vectorised! {
    fn mask(dropout: &Dropout, input: &[f32], output: &mut [f32]) {
        let threshold = (f64::from(dropout.rate) * f64::from(u32::MAX)) as u32;
        let (scale, seed) = (1.0 / (1.0 - dropout.rate), dropout.seed);
        for (position, (output, x)) in output.iter_mut().zip(input).enumerate() {
            let mut hash = (position as u32).wrapping_mul(0x9e37_79b9) ^ seed;
            hash = (hash ^ (hash >> 16)).wrapping_mul(0x85eb_ca6b);
            hash = (hash ^ (hash >> 13)).wrapping_mul(0xc2b2_ae35);
            *output = x * if hash < threshold { 0.0 } else { scale };
        }
    }
}
