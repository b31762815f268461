//! Part-of-speech tags and unlabelled dependency trees.
//!
//! Both models are linear classifiers over hashed features. They know no language but what a treebank teaches them,
//! and they score in integers, so every platform gives the same parse.

mod classifier;
mod conllu;
mod dependency;
mod format;
mod parse;
mod tag;
mod tagger;
mod token;
mod train;
mod transition;

pub use conllu::{ConlluError, Sentence, read_conllu};
pub use format::FormatError;
pub use parse::Parse;
pub use tag::Tag;
pub use train::Scores;

use crate::text::Reading;
use dependency::Attacher;
use tagger::Tagger;
use token::Token;

/// What the parser sees for any quantity, so that "a dozen", "$1.50" and "2½" all parse as plain numerals.
const QUANTITY_WORD: &str = "2";

/// A trained tagger and dependency parser.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parser {
    tagger: Tagger,
    attacher: Attacher,
}

impl Parser {
    /// Tags one sentence and builds its tree, in linear time. The tree has exactly one root.
    pub fn parse(&self, sentence: &[&str]) -> Parse {
        let tokens = Token::all(sentence);
        let tags = self.tagger.tag(&tokens);
        let heads = self.attacher.heads(&tokens, &tags);
        Parse { tags, heads }
    }

    /// Parses all of `reading.words`, with one tree for each sentence.
    pub fn parse_reading(&self, reading: &Reading) -> Parse {
        let words: Vec<&str> = reading
            .words
            .iter()
            .map(|word| if word.quantity.is_some() { QUANTITY_WORD } else { word.text.as_str() })
            .collect();
        let mut whole = Parse { tags: vec![Tag::X; words.len()], heads: vec![None; words.len()] };
        for sentence in &reading.sentences {
            let part = self.parse(&words[sentence.clone()]);
            for (word, (tag, head)) in sentence.clone().zip(part.tags.into_iter().zip(part.heads)) {
                whole.tags[word] = tag;
                whole.heads[word] = head.map(|head| head + sentence.start);
            }
        }
        whole
    }
}

#[cfg(test)]
mod tests;
