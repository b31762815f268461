//! Tags a sentence from left to right.

use super::Tag;
use super::classifier::{Classifier, Learner, best};
use super::token::{Token, features};

pub(super) type TagLearner = Learner<{ Tag::COUNT }>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tagger(pub Classifier<{ Tag::COUNT }>);

impl Tagger {
    pub fn tag(&self, tokens: &[Token]) -> Vec<Tag> {
        walk(tokens, |_, features| best(&self.0.scores(features), |_| true))
    }

    /// Learns from one sentence. Each step sees the tagger's own earlier guesses, as it will in use.
    pub fn learn(learner: &mut TagLearner, tokens: &[Token], gold: &[Tag]) {
        walk(tokens, |word, features| {
            best(&learner.learn(features, |_| true, |tag| tag == gold[word] as usize), |_| true)
        });
    }
}

fn walk(tokens: &[Token], mut choose: impl FnMut(usize, &[u32]) -> Option<usize>) -> Vec<Tag> {
    let edge = Token::default();
    let mut tags: Vec<Tag> = Vec::with_capacity(tokens.len());
    // The nearest verb or auxiliary to the left tells "did the girls *walk*" from "took the long *walk*".
    let (mut verb, mut verb_tag) = (0, 0);
    for (word, this) in tokens.iter().enumerate() {
        let token =
            |offset| word.checked_add_signed(offset).and_then(|at| tokens.get(at)).unwrap_or(&edge);
        let tag_before = |distance| word.checked_sub(distance).map_or(0, |at| tags[at] as u32 + 1);
        let (before, after, t1, t2) = (token(-1), token(1), tag_before(1), tag_before(2));
        let cased = u32::from(this.cased);
        let features = features![
            [this.word],
            [this.word, this.shape, cased],
            [this.prefixes[0], this.shape],
            [this.prefixes[1]],
            [this.prefixes[2]],
            [this.prefixes[3]],
            [this.suffixes[0]],
            [this.suffixes[1]],
            [this.suffixes[2]],
            [this.suffixes[3]],
            [this.suffixes[4]],
            [this.shape, this.length, cased],
            [this.shape, t1, cased],
            [before.shape, this.shape, after.shape],
            [t1, t2],
            [t1, this.word],
            [t1, this.suffixes[0]],
            [t1, this.suffixes[1]],
            [t1, after.word],
            [before.word],
            [before.suffixes[2]],
            [before.word, this.word],
            [token(-2).word],
            [after.word],
            [after.suffixes[1]],
            [after.suffixes[2]],
            [this.word, after.word],
            [this.word, after.suffixes[1]],
            [this.suffixes[0], after.word],
            [token(2).word],
            [verb, t1],
            [verb_tag, t1, this.suffixes[0]],
            [verb_tag, this.word],
        ];
        let tag = choose(word, &features).map_or(Tag::X, |class| Tag::ALL[class]);
        if matches!(tag, Tag::Verb | Tag::Aux) {
            (verb, verb_tag) = (this.word, tag as u32);
        }
        tags.push(tag);
    }
    tags
}
