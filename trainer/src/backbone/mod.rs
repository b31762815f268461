//! Loads a pretrained BERT encoder from Hugging Face's files.

mod vocabulary;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use burn::tensor::{DType, Device, Tensor, TensorData};
use safetensors::{Dtype, SafeTensors};
use storysum_shared::model::{BertConfig, Parameters};

/// Our name for each part of a layer, and the checkpoint's names for what is stacked into it.
const LAYER_PARTS: [(&str, &[&str]); 6] = [
    ("projection", &["attention.self.query", "attention.self.key", "attention.self.value"]),
    ("attention_output", &["attention.output.dense"]),
    ("attention_norm", &["attention.output.LayerNorm"]),
    ("expand", &["intermediate.dense"]),
    ("contract", &["output.dense"]),
    ("output_norm", &["output.LayerNorm"]),
];

pub const WORDS: &str = "backbone.words";

pub struct Backbone {
    pub config: BertConfig,
    /// The contents of `tokenizer.json`.
    pub tokenizer: Vec<u8>,
    /// On the CPU, under the names that the whole model uses.
    pub parameters: Parameters,
}

impl Backbone {
    /// From a folder or a name on the hub, keeping at most the first `layers`.
    pub fn load(name: &str, layers: Option<usize>) -> Result<Self> {
        let load = || {
            let config: serde_json::Value = serde_json::from_slice(&fetch(name, "config.json")?)?;
            let (kind, activation) = (&config["model_type"], &config["hidden_act"]);
            ensure!(
                kind == "bert" && activation == "gelu",
                "it is {kind} with {activation}, not BERT with GELU"
            );
            let mut config: BertConfig = serde_json::from_value(config)?;
            config.num_hidden_layers = config.num_hidden_layers.min(layers.unwrap_or(usize::MAX));
            let weights = fetch(name, "model.safetensors")?;
            let parameters = rename(&SafeTensors::deserialize(&weights)?, &config)?;
            Ok(Self { config, tokenizer: fetch(name, "tokenizer.json")?, parameters })
        };
        load().with_context(|| format!("cannot load the backbone {name}"))
    }
}

fn fetch(name: &str, file: &str) -> Result<Vec<u8>> {
    let path = if Path::new(name).is_dir() {
        Path::new(name).join(file)
    } else {
        let hub = hf_hub::api::sync::ApiBuilder::from_env().with_progress(false).build()?;
        hub.model(name.to_owned()).get(file).with_context(|| {
            format!(
                "cannot download {file}; when offline, set model.backbone to a folder that has it"
            )
        })?
    };
    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
}

fn rename(checkpoint: &SafeTensors, config: &BertConfig) -> Result<Parameters> {
    let embedding = |name| read(checkpoint, &format!("embeddings.{name}"));
    let first_type = embedding("token_type_embeddings.weight")?.narrow(0, 0, 1);
    let mut parameters = Parameters::from([
        (WORDS.to_owned(), embedding("word_embeddings.weight")?),
        ("backbone.positions".to_owned(), embedding("position_embeddings.weight")? + first_type),
        ("backbone.norm.weight".to_owned(), embedding("LayerNorm.weight")?),
        ("backbone.norm.bias".to_owned(), embedding("LayerNorm.bias")?),
    ]);
    for layer in 0..config.num_hidden_layers {
        for (ours, theirs) in LAYER_PARTS {
            for (field, axis) in [("weight", 0), ("bias", 1)] {
                let part =
                    |part| read(checkpoint, &format!("encoder.layer.{layer}.{part}.{field}"));
                let stacked = Tensor::cat(theirs.iter().map(part).collect::<Result<_>>()?, axis);
                parameters.insert(format!("backbone.layers.{layer}.{ours}.{field}"), stacked);
            }
        }
    }
    Ok(parameters)
}

/// Checkpoints with a task head have a prefix, and older ones other names for a norm's parameters.
fn read(checkpoint: &SafeTensors, name: &str) -> Result<Tensor<2>> {
    let older = name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta");
    let names = [name.to_owned(), format!("bert.{name}"), format!("bert.{older}"), older];
    let view = names.iter().find_map(|name| checkpoint.tensor(name).ok());
    tensor_of(&view.with_context(|| format!("it has no weight {name}"))?, &Device::flex())
}

/// A stored vector or matrix, as an f32 matrix.
pub(crate) fn tensor_of(
    view: &safetensors::tensor::TensorView,
    device: &Device,
) -> Result<Tensor<2>> {
    let shape = match *view.shape() {
        [columns] => [1, columns],
        [rows, columns] => [rows, columns],
        ref other => bail!("a weight has the shape {other:?}"),
    };
    let stored = match view.dtype() {
        Dtype::F32 => DType::F32,
        Dtype::F16 => DType::F16,
        Dtype::BF16 => DType::BF16,
        other => bail!("weights of type {other:?} are not supported"),
    };
    let data = TensorData::from_bytes_vec(view.data().to_vec(), shape, stored);
    Ok(Tensor::from_data(data.convert::<f32>(), device))
}
