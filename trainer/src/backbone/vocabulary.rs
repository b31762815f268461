//! Shrinks a WordPiece vocabulary. In a small BERT the embeddings weigh as much as all the layers,
//! and most of them are for words that no word problem uses. A dropped word is spelt in pieces.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use burn::tensor::{Int, Tensor, TensorData};
use serde_json::{Map, Value};

use super::{Backbone, WORDS};

/// Each sighting in the training texts is worth this many places in the original order, which runs
/// from common tokens to rare ones.
const PLACES_PER_SIGHTING: usize = 9_000;
/// Word endings are worth more than their order says, because they spell the dropped words.
const PLACES_FOR_AN_ENDING: usize = 3_000;

impl Backbone {
    /// Keeps the `size` tokens that are likeliest in problems like `texts`.
    pub fn prune<'a>(&mut self, size: usize, texts: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut tokenizer: Value = serde_json::from_slice(&self.tokenizer)?;
        ensure!(
            tokenizer["model"]["type"] == "WordPiece",
            "only WordPiece vocabularies can be pruned"
        );
        let vocabulary: HashMap<String, usize> =
            serde_json::from_value(tokenizer["model"]["vocab"].take())?;
        let sightings = count(&vocabulary, texts);

        let mut kept: Vec<(&String, usize)> =
            vocabulary.iter().map(|(token, &id)| (token, id)).collect();
        kept.retain(|(token, id)| {
            is_essential(token) || sightings.contains_key(id) || is_word(token)
        });
        kept.sort_by_key(|&(token, id)| {
            let merit = sightings.get(&id).unwrap_or(&0) * PLACES_PER_SIGHTING
                + usize::from(token.starts_with("##")) * PLACES_FOR_AN_ENDING;
            (!is_essential(token), id.saturating_sub(merit), id)
        });
        kept.truncate(size.max(kept.iter().filter(|(token, _)| is_essential(token)).count()));
        kept.sort_by_key(|&(_, id)| id);

        let renumbered =
            kept.iter().enumerate().map(|(id, (token, _))| ((*token).clone(), id.into()));
        tokenizer["model"]["vocab"] = Map::from_iter(renumbered).into();
        // These name tokens by their old ids, and the model frames its texts itself.
        tokenizer["added_tokens"] = Value::Array(Vec::new());
        for part in ["post_processor", "padding", "truncation"] {
            tokenizer[part] = Value::Null;
        }
        self.tokenizer = serde_json::to_vec(&tokenizer)?;

        let words = self.parameters.get_mut(WORDS).context("the backbone has no embeddings")?;
        let rows: Vec<i32> = kept.iter().map(|&(_, id)| id as i32).collect();
        let rows =
            Tensor::<1, Int>::from_data(TensorData::new(rows, [kept.len()]), &words.device());
        *words = words.clone().select(0, rows);
        self.config.vocab_size = kept.len();
        Ok(())
    }
}

/// What frames a text, stands for its quantities, or can spell anything in ASCII.
fn is_essential(token: &str) -> bool {
    let letters = token.strip_prefix("##").unwrap_or(token);
    letters.len() == 1
        || ["[UNK]", "[CLS]", "[SEP]", "10", "€", "£", "¥", "¢", "₹", "°"].contains(&token)
}

/// Numbers become placeholders, so their tokens are of no use.
fn is_word(token: &str) -> bool {
    token.trim_start_matches('#').bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// How often each token occurs, by WordPiece's rule of the longest match first.
fn count<'a>(
    vocabulary: &HashMap<String, usize>,
    texts: impl Iterator<Item = &'a str>,
) -> HashMap<usize, usize> {
    let mut words: HashMap<String, usize> = HashMap::new();
    for word in texts.flat_map(|text| text.split(|c: char| !c.is_alphabetic())) {
        *words.entry(word.to_lowercase()).or_default() += 1;
    }
    let mut sightings = HashMap::new();
    for (word, times) in words {
        let (mut rest, mut prefix) = (word.as_str(), "");
        while let Some((end, id)) = (1..=rest.len())
            .rev()
            .find_map(|end| Some((end, *vocabulary.get(&format!("{prefix}{}", rest.get(..end)?))?)))
        {
            *sightings.entry(id).or_default() += times;
            (rest, prefix) = (&rest[end..], "##");
        }
    }
    sightings
}
