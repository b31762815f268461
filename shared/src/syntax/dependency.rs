//! Builds a tagged sentence's tree by choosing one transition after another.

use super::Tag;
use super::classifier::{Classifier, Learner, best};
use super::token::{Token, features};
use super::transition::{Move, Side, State};

pub(super) type MoveLearner = Learner<{ Move::ALL.len() }>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Attacher(pub Classifier<{ Move::ALL.len() }>);

impl Attacher {
    pub fn heads(&self, tokens: &[Token], tags: &[Tag]) -> Vec<Option<usize>> {
        walk(tokens, tags, |state, features| {
            best(&self.0.scores(features), |step| state.allows(Move::ALL[step]))
        })
    }

    /// Learns from one sentence. With `explore` it follows its own mistakes, and so learns to recover from them.
    pub fn learn(
        learner: &mut MoveLearner,
        tokens: &[Token],
        tags: &[Tag],
        gold: &[Option<usize>],
        explore: bool,
    ) {
        walk(tokens, tags, |state, features| {
            let costs = Move::ALL.map(|step| state.allows(step).then(|| state.cost(step, gold)));
            // Crossing arcs are out of reach, so the cheapest move may not be free.
            let least = costs.into_iter().flatten().min()?;
            let (is_allowed, is_right) =
                (|step: usize| costs[step].is_some(), |step: usize| costs[step] == Some(least));
            let scores = learner.learn(features, is_allowed, is_right);
            if explore { best(&scores, is_allowed) } else { best(&scores, is_right) }
        });
    }
}

fn walk(
    tokens: &[Token],
    tags: &[Tag],
    mut choose: impl FnMut(&State, &[u32]) -> Option<usize>,
) -> Vec<Option<usize>> {
    let mut state = State::new(tokens.len());
    while let Some(step) = choose(&state, describe(&state, tokens, tags).as_ref()) {
        state.apply(Move::ALL[step], tags);
    }
    state.heads
}

/// The state's features. Names start with a place: `s0` is the stack's top, `b0` the buffer's first word, and `s0l`
/// and `s0r` are the outermost left and right dependents of `s0`. They end in `w` for the word and `t` for its tag.
fn describe(state: &State, tokens: &[Token], tags: &[Tag]) -> impl AsRef<[u32]> + use<> {
    let word = |at: Option<usize>| at.map_or(0, |at| tokens[at].word);
    let tag = |at: Option<usize>| at.map_or(0, |at| tags[at] as u32 + 1);
    let ending = |at: Option<usize>| at.map_or(0, |at| tokens[at].suffixes[1]);
    let side = |sides: &[Side], at: Option<usize>| at.map_or(Side::default(), |at| sides[at]);
    let distance = |from: Option<usize>, to: Option<usize>| match from
        .zip(to)
        .map_or(0, |(from, to)| to - from)
    {
        near @ 0..=4 => near as u32,
        5..=9 => 5,
        _ => 6,
    };

    let [s0, s1, s2] = [0, 1, 2].map(|depth| state.stack(depth));
    let [b0, b1, b2, b3] = [0, 1, 2, 3].map(|offset| state.buffer(offset));
    let [s0w, s1w, b0w, b1w] = [s0, s1, b0, b1].map(word);
    let [s0t, s1t, s2t, b0t, b1t, b2t, b3t] = [s0, s1, s2, b0, b1, b2, b3].map(tag);
    let [s0l, s1l, b0l] = [s0, s1, b0].map(|at| side(&state.left, at));
    let [s0r, s1r] = [s0, s1].map(|at| side(&state.right, at));
    let [s0lt, s0rt, s1lt, s1rt, b0lt] = [s0l, s0r, s1l, s1r, b0l].map(|side| tag(side.outermost));
    let [s0lw, s0rw, s1lw, b0lw] = [s0l, s0r, s1l, b0l].map(|side| word(side.outermost));
    let (ahead, behind) = (distance(s0, b0), distance(s1, s0));

    features![
        // Single words.
        [s0w, s0t],
        [s1w, s1t],
        [b0w, b0t],
        [b1w, b1t],
        [word(b2)],
        // The pair that a left arc would join.
        [s0t, b0t, ahead],
        [s0w, b0w],
        [s0w, b0t],
        [s0t, b0w],
        [s0t, b0t, ending(b0)],
        [s0t, b0t, ending(s0)],
        // The pair that a right arc would join.
        [s1t, s0t, behind],
        [s1w, s0w],
        [s1w, s0t],
        [s1t, s0w],
        [s1t, s0t, ending(s0)],
        // What lies around them.
        [s0t, b0t, b1t],
        [s1t, s0t, b0t],
        [s2t, s1t, s0t],
        [s0t, b0t, b1t, b2t],
        [s1t, s0t, b0t, b1t],
        [s2t, s1t, s0t, b0t],
        [b0t, b1t, b2t, b3t],
        [s0t, b0w, b1t],
        [s1t, s0t, b0w],
        [s0w, b0t, b1t],
        [s0t, b0t, b1w],
        // Their dependents, which stand in for arc labels.
        [s0t, s0lt, b0t],
        [s0t, s0rt, b0t],
        [s0t, b0t, b0lt],
        [s1t, s0t, s0lt],
        [s1t, s0t, s1rt],
        [s1t, s1lt, s0t],
        [s0t, s0lw, s1t],
        [s0t, s0lw, b0t],
        [s0t, b0t, b0lw],
        [s1w, s0lw],
        [s0w, b0lw],
        [s0t, s0rw],
        [s1t, s1lw, s0t],
        [s0t, s0lt, word(s0l.second)],
        [b0t, b0lt, word(b0l.second)],
        [s0t, s0rt, tag(s0r.second)],
        [s0t, s0l.tags, b0t],
        [s0t, s0l.tags, s1t],
        [s0t, b0t, b0l.tags],
        [s1t, s1l.tags, s0t],
        [s1t, s1r.tags, s0t],
        [s0t, s0r.tags, b0t],
        [s0w, s0l.count, s0r.count],
        [s0t, s0lt, b0t, b0lt],
        [s1t, s1lt, s0t, s0lt],
    ]
}
