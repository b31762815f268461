//! Trains the tagger and parser on a Universal Dependencies treebank.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::read::MultiGzDecoder;
use storysum_shared::syntax::{Parser, Scores, Sentence, read_conllu};

/// Fixed, so that every model trained from one treebank carries the same parser.
const SEED: u64 = 1;

/// Trains on the training split of UD English EWT under `data_dir`, and scores on its test split.
pub fn train_parser(data_dir: &Path) -> Result<(Parser, Scores)> {
    let read_split =
        |split| read_treebank(&data_dir.join(format!("ud-en-ewt/en_ewt-ud-{split}.conllu")));
    let (train, test) = (read_split("train")?, read_split("test")?);
    let parser = Parser::train(&train, SEED);
    let scores = parser.score(&test);
    Ok((parser, scores))
}

/// Reads the CoNLL-U file at `path`, or else at `path` plus `.gz`.
fn read_treebank(path: &Path) -> Result<Vec<Sentence>> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            File::open(path.with_added_extension("gz"))
                .map(MultiGzDecoder::new)
                .and_then(io::read_to_string)
        }
        plain => plain,
    };
    let text = text.with_context(|| format!("cannot read the treebank {}[.gz]", path.display()))?;
    let sentences =
        read_conllu(&text).with_context(|| format!("{} is not valid CoNLL-U", path.display()))?;
    ensure!(!sentences.is_empty(), "the treebank {} has no sentences", path.display());
    Ok(sentences)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    const SENTENCE: &str =
        "1\tRosa\t_\tPROPN\t_\t_\t2\t_\t_\t_\n2\tcounts\t_\tVERB\t_\t_\t0\t_\t_\t_\n\n";

    #[test]
    fn trains_on_plain_and_gzipped_splits() -> Result<()> {
        let data = tempfile::tempdir()?;
        let folder = data.path().join("ud-en-ewt");
        fs::create_dir(&folder)?;
        let train = File::create(folder.join("en_ewt-ud-train.conllu.gz"))?;
        flate2::write::GzEncoder::new(train, Default::default()).write_all(SENTENCE.as_bytes())?;

        let message = train_parser(data.path()).unwrap_err().to_string();
        assert!(
            message.contains("cannot read") && message.contains("en_ewt-ud-test.conllu"),
            "{message}"
        );

        fs::write(folder.join("en_ewt-ud-test.conllu"), SENTENCE)?;
        assert_eq!(train_parser(data.path())?.1, Scores { upos: 100.0, uas: 100.0 });
        Ok(())
    }
}
