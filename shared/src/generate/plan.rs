//! Chooses which amount is asked, which are stated, and which are only hinted at.

use fastrand::Rng;

use super::algebra::{Derivation, Set, members};
use super::scene::Scene;
use super::{pick, pick_weighted, shuffle};
use crate::expr::Operator;

/// How often solutions of one, two, three and more steps are chosen, where a scene has them all.
const STEP_WEIGHTS: [f32; 4] = [10.0, 6.0, 3.0, 2.0];
/// Among problems with unused numbers, the share whose answer is simply one of the numbers.
const LOOK_UP_SHARE: f32 = 0.015;
/// How often a story says "some" of an amount that it could pass over in silence.
const IDLE_HINT_SHARE: f32 = 0.12;

pub(super) struct Plan {
    pub asked: usize,
    pub solution: Derivation,
    pub stated: Set,
    /// Mentioned without a number, where the scene has words for that.
    pub vague: Set,
    /// The needed amount that is held back, if any.
    pub withheld: Set,
    /// All that the story implies, which must therefore have sensible values.
    pub involved: Set,
    pub wants_aside: bool,
}

impl Plan {
    pub fn choose(
        scene: &Scene,
        distractors: f32,
        answerable: bool,
        rng: &mut Rng,
    ) -> Option<Self> {
        let asked = pick(&scene.questions, rng)?.0;
        let mut spare =
            if rng.f32() < distractors { *pick(&[1, 1, 1, 1, 2, 2, 3], rng)? } else { 0 };
        let solution = if spare > 0 && answerable && rng.f32() < LOOK_UP_SHARE {
            spare = 2;
            Derivation::stated(asked)
        } else {
            choose_solution(&scene.derivations[asked], rng)?.clone()
        };

        let mut stated = solution.leaves | scene.given;
        let mut wants_aside = spare > 0 && !scene.asides.is_empty() && rng.f32() < 0.15;
        spare -= usize::from(wants_aside);
        let statable = scene.facts.iter().fold(0, |set, line| set | line.exact);
        let mut others: Vec<_> = members(statable & !stated & !solution.via).collect();
        shuffle(&mut others, rng);
        for other in others {
            let wider = stated | 1 << other;
            let ways = |amount: usize| {
                scene.derivations[amount].iter().filter(|way| way.leaves & !wider == 0)
            };
            // An unused number must be news, and must not open a second road to the answer.
            if spare > 0
                && ways(other).count() == 0
                && ways(asked).all(|way| way.leaves == solution.leaves)
            {
                (stated, spare) = (wider, spare - 1);
            }
        }
        wants_aside |= spare > 0 && stated == solution.leaves;
        if solution.steps == 0 && stated == solution.leaves {
            return None;
        }

        let withheld = if answerable { 0 } else { withhold(scene, &solution, rng)? };
        let involved = scene.closure(stated | solution.via);
        stated &= !withheld;
        let unexplained = members(involved).filter(|&i| !scene.amounts[i].names_parts);
        let implied = scene.parts(unexplained.fold(0, |set, i| set | 1 << i));
        let hinted =
            if rng.f32() < IDLE_HINT_SHARE { involved } else { implied | withheld | solution.via };
        let vague = hinted & !stated;
        (stated != 0).then_some(Self {
            asked,
            solution,
            stated,
            vague,
            withheld,
            involved,
            wants_aside,
        })
    }
}

fn choose_solution<'a>(ways: &'a [Derivation], rng: &mut Rng) -> Option<&'a Derivation> {
    let class = |way: &Derivation| way.steps.clamp(1, STEP_WEIGHTS.len()) - 1;
    let ease = |way: &Derivation| 1.0 / (1 + way.inversions * way.inversions) as f32;
    // A class is as likely as its easiest member, however many members it has.
    let (mut sum, mut best) = ([0.0; STEP_WEIGHTS.len()], [0f32; STEP_WEIGHTS.len()]);
    for way in ways {
        sum[class(way)] += ease(way);
        best[class(way)] = best[class(way)].max(ease(way));
    }
    pick_weighted(ways, |w| STEP_WEIGHTS[class(w)] * best[class(w)] * ease(w) / sum[class(w)], rng)
}

/// A story that passes over a term of a sum, GCD or LCM still reads as complete, so it must be
/// able to hint at the term.
fn withhold(scene: &Scene, solution: &Derivation, rng: &mut Rng) -> Option<Set> {
    use Operator::{Add, Gcd, Lcm, Subtract};
    let joins_terms = |operator| matches!(operator, Add | Subtract | Gcd | Lcm);
    let candidates = match solution.expr.operators().any(joins_terms) {
        false => solution.leaves,
        true => solution.leaves & scene.facts.iter().fold(0, |set, line| set | line.vague),
    };
    pick(&members(candidates).collect::<Vec<_>>(), rng).map(|amount| 1 << amount)
}
