//! MAWPS, ASDiv and GSM8K.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::Result;

use super::FOLDS;
use crate::data::formats::{self, Row};
use crate::data::records::read_text;

/// Every 24th training problem, until there are this many, is kept for validation.
const GSM8K_VALIDATION: usize = 300;
const GSM8K_STRIDE: usize = 24;

pub fn mawps_fold(data: &Path, fold: usize) -> Result<Vec<Row>> {
    formats::read(&data.join(format!("mawps/mawps_fold{fold}_test.orig.jsonl")))
}

/// The full list is tokenised, so each text is taken from the folds where they have it.
pub fn mawps(data: &Path) -> Result<Vec<Row>> {
    let squeeze = |text: &str| text.replace(char::is_whitespace, "");
    let mut untouched = HashMap::new();
    for fold in 0..FOLDS {
        untouched
            .extend(mawps_fold(data, fold)?.into_iter().map(|row| (squeeze(&row.text), row.text)));
    }
    let mut rows = formats::read(&data.join("mawps/MAWPS.json"))?;
    for row in &mut rows {
        if let Some(text) = untouched.get(&squeeze(&row.text)) {
            row.text.clone_from(text);
        }
    }
    Ok(rows)
}

/// The ASDiv problems that `wanted` picks by their id's number and their ASDiv-A fold, if they have one.
pub fn asdiv(data: &Path, wanted: impl Fn(usize, Option<usize>) -> bool) -> Result<Vec<Row>> {
    let mut folds = Vec::new();
    for fold in 0..FOLDS {
        let ids = read_text(&data.join(format!("asdiv/nfolds/asdiv-a/fold{fold}.txt")))?;
        folds.push(ids.split_whitespace().map(str::to_owned).collect::<HashSet<_>>());
    }
    let mut rows = formats::read(&data.join("asdiv/ASDiv.xml"))?;
    rows.retain(|row| {
        let number = row.id.rsplit('-').next().and_then(|number| number.parse().ok()).unwrap_or(0);
        wanted(number, folds.iter().position(|ids| ids.contains(&row.id)))
    });
    Ok(rows)
}

/// One side of the split of GSM8K's published training file.
pub fn gsm8k_training_file(data: &Path, validation: bool) -> Result<Vec<Row>> {
    let is_validation = |index: usize| {
        index.is_multiple_of(GSM8K_STRIDE) && index / GSM8K_STRIDE < GSM8K_VALIDATION
    };
    let rows = formats::read(&data.join("gsm8k/train.jsonl"))?.into_iter().enumerate();
    Ok(rows.filter(|&(index, _)| is_validation(index) == validation).map(|(_, row)| row).collect())
}
