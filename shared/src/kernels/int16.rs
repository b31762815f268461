//! The linear layer for inference on a CPU, in integers.
//!
//! WebAssembly SIMD's only dot product takes 16-bit integers, so the bundle's int8 weights are
//! widened once, at load, and their block scales folded in. Every weight row and input row is
//! scaled to the same length, [`LENGTH`]; by the Cauchy–Schwarz inequality no sum can then overflow
//! 32 bits. Integer sums are exact, so every instruction set gives the same result.

use burn::tensor::Tensor;
use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::{Matrix, math};

const LENGTH: f32 = 32_000.0;
/// Outputs computed together: one AVX-512 register, or four of WebAssembly's.
const PANEL: usize = 16;

/// Two neighbouring elements of a row.
type Pair = i32;
type Step = [Pair; PANEL];

#[derive(Debug)]
pub(crate) struct Int16Linear {
    /// For each panel of outputs, and each pair of inputs, the weights that join them.
    steps: Vec<Step>,
    scales: Vec<f32>,
    bias: Vec<f32>,
}

impl Int16Linear {
    /// From a weight `[out, in]` and a bias `[1, out]` on the CPU.
    pub fn new(weight: Tensor<2>, bias: Tensor<2>) -> Self {
        let weight = Matrix::from(weight);
        let depth = weight.width().div_ceil(2);
        let (pairs, scales) = quantise(&weight, weight.height());
        let mut steps = vec![[0; PANEL]; weight.height().div_ceil(PANEL) * depth];
        for (output, row) in pairs.chunks_exact(depth).enumerate() {
            for (step, &pair) in steps[output / PANEL * depth..].iter_mut().zip(row) {
                step[output % PANEL] = pair;
            }
        }
        Self { steps, scales, bias: Matrix::from(bias).values().to_vec() }
    }

    /// `[n, in]` to `[n, out]`.
    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512vnni") {
            // SAFETY: the CPU has the tile's target feature.
            return self.by_tiles(input, |rows, steps| unsafe { vnni_tile(rows, steps) });
        }
        self.portable(input)
    }

    pub(super) fn portable(&self, input: Tensor<2>) -> Tensor<2> {
        self.by_tiles(input, portable_tile)
    }

    fn by_tiles<const ROWS: usize>(
        &self,
        input: Tensor<2>,
        tile: impl Fn([&[Pair]; ROWS], &[Step]) -> [[i32; PANEL]; ROWS],
    ) -> Tensor<2> {
        let input = Matrix::from(input);
        let (height, depth, width) = (input.height(), input.width().div_ceil(2), self.bias.len());
        let (pairs, row_scales) = quantise(&input, height.next_multiple_of(ROWS));
        let fill = |output: &mut [f32]| {
            for (column, steps) in (0..).step_by(PANEL).zip(self.steps.chunks_exact(depth)) {
                let columns = column..width.min(column + PANEL);
                let (scales, bias) = (&self.scales[columns.clone()], &self.bias[columns.clone()]);
                for first in (0..height).step_by(ROWS) {
                    let rows = std::array::from_fn(|row| &pairs[(first + row) * depth..][..depth]);
                    for (row, sums) in (first..height).zip(tile(rows, steps)) {
                        let output = &mut output[row * width..][columns.clone()];
                        rescale(&sums, row_scales[row], scales, bias, output);
                    }
                }
            }
        };
        Matrix::build([height, width], fill).into()
    }
}

#[inline(always)]
fn rescale(sums: &[i32; PANEL], row_scale: f32, scales: &[f32], bias: &[f32], output: &mut [f32]) {
    for (((output, &sum), scale), bias) in output.iter_mut().zip(sums).zip(scales).zip(bias) {
        *output = sum as f32 * row_scale * scale + bias;
    }
}

vectorised! {
    /// The rows as integers, padded with zeros to `height` rows, and the scale that restores each.
    fn quantise(matrix: &Matrix, height: usize) -> (Vec<Pair>, Vec<f32>) {
        let depth = matrix.width().div_ceil(2);
        let mut pairs = vec![0; height * depth];
        let mut scales = Vec::with_capacity(height);
        for (pairs, row) in pairs.chunks_exact_mut(depth).zip(matrix.rows()) {
            let scale = math::dot(row, row).sqrt().max(1e-20) / LENGTH;
            let factor = 1.0 / scale;
            for (integer, x) in bytemuck::cast_slice_mut::<Pair, i16>(pairs).iter_mut().zip(row) {
                *integer = (x * factor + math::ROUNDER).to_bits() as i16;
            }
            scales.push(scale);
        }
        (pairs, scales)
    }
}

/// Two rows at a time: eight sums and their operands fit x86-64's sixteen vector registers.
#[inline(never)]
fn portable_tile([upper, lower]: [&[Pair]; 2], steps: &[Step]) -> [[i32; PANEL]; 2] {
    let mut sums = [[i32x4::ZERO; 4]; 2];
    for ((step, &upper), &lower) in steps.iter().zip(upper).zip(lower) {
        let inputs = [upper, lower].map(|pair| cast::<_, i16x8>(i32x4::splat(pair)));
        for (at, weights) in cast::<_, [i16x8; 4]>(*step).into_iter().enumerate() {
            sums[0][at] += weights.dot(inputs[0]);
            sums[1][at] += weights.dot(inputs[1]);
        }
    }
    cast(sums)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vnni")]
fn vnni_tile(rows: [&[Pair]; 8], steps: &[Step]) -> [[i32; PANEL]; 8] {
    use std::arch::x86_64::*;
    assert!(rows.iter().all(|row| row.len() == steps.len()));
    let mut sums = [_mm512_setzero_si512(); 8];
    for (at, step) in steps.iter().enumerate() {
        // SAFETY: a step is 512 bits, and the assertion puts `at` inside every row.
        unsafe {
            let weights = _mm512_loadu_si512(step.as_ptr().cast());
            for (sum, row) in sums.iter_mut().zip(rows) {
                let pair = _mm512_set1_epi32(*row.get_unchecked(at));
                *sum = _mm512_dpwssd_epi32(*sum, weights, pair);
            }
        }
    }
    // SAFETY: registers are plain bits, and the types have equal sizes.
    unsafe { std::mem::transmute(sums) }
}
