//! The arc-hybrid transition system and its dynamic oracle.
//!
//! Words move from a buffer onto a stack, and leave the stack when they get a head. The last one left is the root.

use super::Tag;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// Push the buffer's first word.
    Shift,
    /// Pop a word and hang it from the buffer's first word.
    Left,
    /// Pop a word and hang it from the word below it.
    Right,
}

impl Move {
    pub const ALL: [Move; 3] = [Move::Shift, Move::Left, Move::Right];
}

/// A word's dependents on one side so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Side {
    pub outermost: Option<usize>,
    pub second: Option<usize>,
    pub count: u32,
    /// One bit for each tag among them.
    pub tags: u32,
}

pub(super) struct State {
    stack: Vec<usize>,
    /// The buffer is this word and all after it.
    next: usize,
    pub heads: Vec<Option<usize>>,
    pub left: Vec<Side>,
    pub right: Vec<Side>,
}

impl State {
    pub fn new(length: usize) -> State {
        let sides = vec![Side::default(); length];
        State {
            stack: Vec::new(),
            next: 0,
            heads: vec![None; length],
            left: sides.clone(),
            right: sides,
        }
    }

    /// The word `depth` places below the stack's top.
    pub fn stack(&self, depth: usize) -> Option<usize> {
        self.stack.iter().rev().nth(depth).copied()
    }

    pub fn buffer(&self, offset: usize) -> Option<usize> {
        Some(self.next + offset).filter(|&word| word < self.heads.len())
    }

    /// When no move is allowed, the tree is complete.
    pub fn allows(&self, step: Move) -> bool {
        match step {
            Move::Shift => self.buffer(0).is_some(),
            Move::Left => self.buffer(0).is_some() && !self.stack.is_empty(),
            Move::Right => self.stack.len() > 1,
        }
    }

    /// Makes an allowed move.
    pub fn apply(&mut self, step: Move, tags: &[Tag]) {
        if step == Move::Shift {
            self.stack.push(self.next);
            self.next += 1;
            return;
        }
        let word = self.stack.pop().expect("the move is allowed");
        let (head, sides) = match step {
            Move::Left => (self.next, &mut self.left),
            _ => (self.stack[self.stack.len() - 1], &mut self.right),
        };
        self.heads[word] = Some(head);
        let side = sides[head];
        sides[head] = Side {
            outermost: Some(word),
            second: side.outermost,
            count: side.count + 1,
            tags: side.tags | 1 << tags[word] as u32,
        };
    }

    /// How many arcs of `gold` that are still within reach an allowed move gives up.
    pub fn cost(&self, step: Move, gold: &[Option<usize>]) -> usize {
        if step == Move::Shift {
            let dependents =
                self.stack.iter().filter(|&&word| gold[word] == Some(self.next)).count();
            let loses_head = match gold[self.next] {
                Some(head) => Some(head) != self.stack(0) && self.stack.contains(&head),
                None => !self.stack.is_empty(),
            };
            return dependents + usize::from(loses_head);
        }
        let top = self.stack[self.stack.len() - 1];
        let dependents = gold[self.next..].iter().filter(|&&head| head == Some(top)).count();
        let loses_head = match (gold[top], step) {
            (None, _) => self.stack.len() == 1,
            (Some(head), Move::Left) => head > self.next || Some(head) == self.stack(1),
            (Some(head), _) => head >= self.next,
        };
        dependents + usize::from(loses_head)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(
        length: usize,
        rng: &mut fastrand::Rng,
        wanted: impl Fn(&State, Move) -> bool,
    ) -> Vec<Option<usize>> {
        let mut state = State::new(length);
        loop {
            let moves: Vec<_> =
                Move::ALL.into_iter().filter(|&m| state.allows(m) && wanted(&state, m)).collect();
            let Some(step) = rng.choice(moves) else { return state.heads };
            state.apply(step, &vec![Tag::X; length]);
        }
    }

    #[test]
    fn any_path_of_free_moves_rebuilds_the_tree() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let length = rng.usize(1..14);
            let gold = run(length, &mut rng, |_, _| true);
            assert_eq!(gold.iter().filter(|head| head.is_none()).count(), 1);
            assert_eq!(run(length, &mut rng, |state, step| state.cost(step, &gold) == 0), gold);
        }
    }
}
