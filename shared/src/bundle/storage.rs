//! How a bundle stores a tensor's values.

use half::f16;
use serde::{Deserialize, Serialize};

/// One scale for a whole tensor would let a few large weights flatten the rest.
const BLOCK: usize = 32;
/// Biases, gains and other small tensors cost little and are sensitive, so they stay exact.
const SMALLEST_QUANTISED: usize = 16_384;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Storage {
    F32,
    /// An f16 scale for each block of 32 values, then the values as int8.
    Int8Blocks,
}

impl Storage {
    /// The bytes that a tensor of this shape takes, if it can be stored so.
    pub fn length(self, [rows, columns]: [usize; 2]) -> Option<usize> {
        let count = rows.checked_mul(columns).filter(|&count| count > 0)?;
        match self {
            Self::F32 => count.checked_mul(4),
            Self::Int8Blocks if count.is_multiple_of(BLOCK) => count.checked_add(count / BLOCK * 2),
            Self::Int8Blocks => None,
        }
    }

    pub fn encode(values: &[f32], bits: Option<u32>) -> (Self, Vec<u8>) {
        let suits = values.len() >= SMALLEST_QUANTISED && values.len().is_multiple_of(BLOCK);
        let Some(bits) = bits.filter(|_| suits) else {
            return (Self::F32, values.iter().flat_map(|value| value.to_le_bytes()).collect());
        };
        let levels = ((1 << (bits.clamp(2, 8) - 1)) - 1) as f32;
        let (mut scales, mut integers) = (Vec::new(), Vec::new());
        for block in values.chunks_exact(BLOCK) {
            let largest = block.iter().fold(0.0, |largest, value| value.abs().max(largest));
            let scale = f16::from_f32(largest / levels);
            scales.extend(scale.to_le_bytes());
            // An all-zero block divides to NaN, which casts to 0.
            integers.extend(block.iter().map(|value| (value / scale.to_f32()).round() as i8 as u8));
        }
        (Self::Int8Blocks, [scales, integers].concat())
    }

    pub fn decode(self, bytes: &[u8]) -> Vec<f32> {
        if self == Self::F32 {
            return bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        }
        let (scales, integers) = bytes.split_at(bytes.len() / (BLOCK + 2) * 2);
        let mut values = Vec::with_capacity(integers.len());
        for (scale, block) in scales.as_chunks().0.iter().zip(integers.chunks_exact(BLOCK)) {
            let scale = f16::from_le_bytes(*scale).to_f32();
            values.extend(block.iter().map(|&integer| f32::from(integer as i8) * scale));
        }
        values
    }
}
