//! Our BERT against Hugging Face's. bert_reference.py writes the reference.

use serde::Deserialize;
use storysum::backbone::Backbone;
use storysum_shared::model::{Dropout, Precision, Weights};

#[derive(Deserialize)]
struct Reference {
    name: String,
    texts: Vec<Vec<u32>>,
    column_step: usize,
    values: Vec<f32>,
}

#[test]
fn the_encoder_matches_transformers() {
    let reference: Reference = serde_json::from_str(include_str!("bert_reference.json")).unwrap();
    let backbone = Backbone::load(&reference.name, None).unwrap();
    let source = |name: &str, _, _| backbone.parameters.get(name).cloned();
    let texts: Vec<&[u32]> = reference.texts.iter().map(Vec::as_slice).collect();

    for (precision, tolerance) in
        [(Precision::F32, 1e-4), (Precision::Int16, 2e-2), (Precision::Bf16, 1e-1)]
    {
        let bert = backbone.config.init(Weights::new(&source, precision).at("backbone")).unwrap();
        let output: Vec<f32> =
            bert.forward(&texts, None, &mut Dropout::off()).into_data().try_into_vec().unwrap();
        let sample: Vec<f32> = output.into_iter().step_by(reference.column_step).collect();
        assert_eq!(sample.len(), reference.values.len());
        for (ours, theirs) in sample.iter().zip(&reference.values) {
            assert!((ours - theirs).abs() < tolerance, "{precision:?}: {ours}, not {theirs}");
        }
    }
}
