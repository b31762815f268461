//! Layer normalisation.

use burn::tensor::Tensor;

use super::{Kernel, Matrix, math};

/// Brings each row of `[n, d]` to mean 0 and variance 1, then applies a gain and a bias, `[1, d]`.
#[derive(Clone, Debug)]
pub(crate) struct Normalise {
    pub epsilon: f32,
}

impl Kernel<3> for Normalise {
    fn portable(&self, [input, gain, bias]: [Tensor<2>; 3]) -> Tensor<2> {
        let centred = input.clone() - input.mean_dim(1);
        let variance = centred.clone().square().mean_dim(1);
        centred / (variance + self.epsilon).sqrt() * gain + bias
    }

    fn forward(&self, inputs: &[Matrix; 3]) -> Matrix {
        Matrix::build(inputs[0].shape(), |output| normalise(inputs, self.epsilon, output))
    }

    fn backward(&self, inputs: &[Matrix; 3], gradient: &Matrix) -> [Matrix; 3] {
        gradients(inputs, self.epsilon, gradient)
    }
}

/// The row's mean and the reciprocal of its standard deviation.
#[inline(always)]
fn moments(row: &[f32], epsilon: f32) -> (f32, f32) {
    let mean = math::sum(row) / row.len() as f32;
    let variance = math::sum_pairs(row, row, |x, _| (x - mean) * (x - mean)) / row.len() as f32;
    (mean, 1.0 / (variance + epsilon).sqrt())
}

vectorised! {
    fn normalise(inputs: &[Matrix; 3], epsilon: f32, output: &mut [f32]) {
        let (input, gain, bias) = (&inputs[0], inputs[1].values(), inputs[2].values());
        for (output, row) in output.chunks_exact_mut(gain.len()).zip(input.rows()) {
            let (mean, scale) = moments(row, epsilon);
            for (((output, x), gain), bias) in output.iter_mut().zip(row).zip(gain).zip(bias) {
                *output = (x - mean) * scale * gain + bias;
            }
        }
    }
}

vectorised! {
    fn gradients(inputs: &[Matrix; 3], epsilon: f32, gradient: &Matrix) -> [Matrix; 3] {
        let (input, gain) = (&inputs[0], inputs[1].values());
        let width = gain.len();
        let mut for_input = vec![0.0; input.values().len()];
        let (mut for_gain, mut for_bias) = (vec![0.0; width], vec![0.0; width]);
        let rows = for_input.chunks_exact_mut(width).zip(input.rows()).zip(gradient.rows());
        for ((output, row), gradient) in rows {
            let (mean, scale) = moments(row, epsilon);
            math::add_scaled(&mut for_bias, 1.0, gradient);
            for ((for_gain, x), gradient) in for_gain.iter_mut().zip(row).zip(gradient) {
                *for_gain += gradient * (x - mean) * scale;
            }
            for ((output, gain), gradient) in output.iter_mut().zip(gain).zip(gradient) {
                *output = gradient * gain;
            }
            let shift = math::sum(output) / width as f32;
            let slope = math::sum_pairs(output, row, |g, x| g * (x - mean)) / width as f32;
            for (output, x) in output.iter_mut().zip(row) {
                *output = scale * (*output - shift - (x - mean) * slope * scale * scale);
            }
        }
        [
            Matrix::new(for_input, input.shape()),
            Matrix::new(for_gain, [1, width]),
            Matrix::new(for_bias, [1, width]),
        ]
    }
}
