//! The affine map of a linear layer, in f32 or bf16.

use burn::tensor::Tensor;

#[cfg(target_arch = "x86_64")]
use super::bf16::Bf16;
use super::{Kernel, Matrix, math, padded};

/// `input × weightᵀ + bias`, for shapes `[n, in]`, `[out, in]` and `[1, out]`.
#[derive(Clone, Debug)]
pub(crate) struct Affine {
    /// Round the factors to bf16 where the CPU multiplies those natively. Sums stay in f32.
    pub bf16: bool,
}

impl Kernel<3> for Affine {
    fn portable(&self, [input, weight, bias]: [Tensor<2>; 3]) -> Tensor<2> {
        let [height, width] = input.dims();
        let canvas = Tensor::zeros([padded(height), width], &input.device());
        let input = canvas.slice_assign([0..height, 0..width], input);
        input.matmul(weight.transpose()).narrow(0, 0, height) + bias
    }

    fn forward(&self, [input, weight, bias]: &[Matrix; 3]) -> Matrix {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = Bf16::detect().filter(|_| self.bf16) {
            return cpu.product(&cpu.rows(input), &cpu.rows(weight), Some(bias.values()));
        }
        let mut output = input.view().multiply(weight.view().transposed());
        for row in output.values_mut().chunks_exact_mut(bias.width()) {
            math::add_scaled(row, 1.0, bias.values());
        }
        output
    }

    fn backward(&self, [input, weight, bias]: &[Matrix; 3], gradient: &Matrix) -> [Matrix; 3] {
        let for_bias = Matrix::build(bias.shape(), |sums| sum_rows(gradient, sums));
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = Bf16::detect().filter(|_| self.bf16) {
            let for_input = cpu.product(&cpu.rows(gradient), &cpu.columns(weight), None);
            let for_weight = cpu.product(&cpu.columns(gradient), &cpu.columns(input), None);
            return [for_input, for_weight, for_bias];
        }
        let gradient = gradient.view();
        [gradient.multiply(weight.view()), gradient.transposed().multiply(input.view()), for_bias]
    }
}

vectorised! {
    fn sum_rows(matrix: &Matrix, sums: &mut [f32]) {
        for row in matrix.rows() {
            math::add_scaled(sums, 1.0, row);
        }
    }
}
