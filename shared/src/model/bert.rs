//! The pretrained backbone: a BERT encoder.

use std::ops::Range;
use std::sync::Arc;

use burn::tensor::Tensor;
use serde::{Deserialize, Serialize};

use super::layers::{Dropout, LayerNorm, Linear};
use super::weights::{Init, WeightError, Weights};
use crate::kernels::{Gelu, Kernel, Mix, SelfAttention};

/// The fields are those of a Hugging Face `config.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BertConfig {
    pub vocab_size: usize,
    pub hidden_size: usize,
    pub num_hidden_layers: usize,
    pub num_attention_heads: usize,
    pub intermediate_size: usize,
    pub max_position_embeddings: usize,
    pub layer_norm_eps: f32,
}

pub struct Bert {
    words: Tensor<2>,
    /// With the embedding of the only token type in use added in.
    positions: Tensor<2>,
    norm: LayerNorm,
    layers: Vec<Layer>,
    heads: usize,
}

struct Layer {
    /// Query, key and value in one product.
    projection: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    expand: Linear,
    contract: Linear,
    output_norm: LayerNorm,
}

impl BertConfig {
    pub fn init(&self, weights: Weights) -> Result<Bert, WeightError> {
        let (width, inner) = (self.hidden_size, self.intermediate_size);
        if width == 0 || inner == 0 || !width.is_multiple_of(self.num_attention_heads) {
            return Err(WeightError::Configuration("the heads must divide the backbone's width"));
        }
        let norm = |weights| LayerNorm::new(weights, width, self.layer_norm_eps, 1.0);
        let layer = |index| {
            let weights = weights.at("layers").at(index);
            Ok(Layer {
                projection: Linear::new(weights.at("projection"), width, 3 * width)?,
                attention_output: Linear::new(weights.at("attention_output"), width, width)?,
                attention_norm: norm(weights.at("attention_norm"))?,
                expand: Linear::new(weights.at("expand"), width, inner)?,
                contract: Linear::new(weights.at("contract"), inner, width)?,
                output_norm: norm(weights.at("output_norm"))?,
            })
        };
        let table = |name, rows| weights.get(name, [rows, width], Init::Uniform(0.05));
        Ok(Bert {
            words: table("words", self.vocab_size)?,
            positions: table("positions", self.max_position_embeddings)?,
            norm: norm(weights.at("norm"))?,
            layers: (0..self.num_hidden_layers).map(layer).collect::<Result<_, _>>()?,
            heads: self.num_attention_heads,
        })
    }
}

impl Bert {
    /// A vector for each token of the texts, end to end: `[tokens, hidden]`. `features`, of the
    /// same shape, are added to the input embeddings.
    pub fn forward(
        &self,
        texts: &[&[u32]],
        features: Option<Tensor<2>>,
        dropout: &mut Dropout,
    ) -> Tensor<2> {
        let tokens = texts.iter().flat_map(|text| text.iter().map(|&token| token as usize));
        let positions = texts.iter().flat_map(|text| 0..text.len());
        let embedded =
            Mix::gather(tokens).of(&self.words) + Mix::gather(positions).of(&self.positions);
        let embedded = features.into_iter().fold(embedded, Tensor::add);

        let texts: Arc<[_]> = end_to_end(texts.iter().map(|text| text.len())).into();
        let attention = SelfAttention { heads: self.heads, texts };
        let mut hidden = dropout.apply(self.norm.forward(embedded));
        for layer in &self.layers {
            let attended = attention.clone().apply([layer.projection.forward(hidden.clone())]);
            let attended = dropout.apply(layer.attention_output.forward(attended));
            hidden = layer.attention_norm.forward(attended + hidden);

            let expanded = Gelu.apply([layer.expand.forward(hidden.clone())]);
            let contracted = dropout.apply(layer.contract.forward(expanded));
            hidden = layer.output_norm.forward(contracted + hidden);
        }
        hidden
    }
}

/// The rows that blocks of the given lengths take when laid end to end.
pub(super) fn end_to_end(lengths: impl IntoIterator<Item = usize>) -> Vec<Range<usize>> {
    let place = |end: &mut usize, length| {
        *end += length;
        Some(*end - length..*end)
    };
    lengths.into_iter().scan(0, place).collect()
}
