//! Solves a scene's relations: every short way to work out each amount from others.

use num_traits::ToPrimitive;

use crate::expr::{Expr, Operator};

/// A set of amounts, one bit each.
pub(super) type Set = u64;

pub(super) fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..(Set::BITS - set.leading_zeros()) as usize).filter(move |index| set >> index & 1 == 1)
}

/// One way to work out an amount.
#[derive(Clone)]
pub(super) struct Derivation {
    pub expr: Expr,
    /// The amounts that must be stated.
    pub leaves: Set,
    /// The amounts worked out on the way, and the result.
    pub via: Set,
    pub steps: usize,
    /// How many relations it reads backwards. Real problems seldom do so twice.
    pub inversions: usize,
}

impl Derivation {
    pub fn stated(amount: usize) -> Self {
        Self { expr: Expr::Quantity(amount), leaves: 1 << amount, via: 0, steps: 0, inversions: 0 }
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        match self.leaves == other.leaves {
            true => (self.steps, self.inversions) <= (other.steps, other.inversions),
            false => self.leaves & !other.leaves == 0,
        }
    }
}

/// Reads a formula over names. `Expr::parse` knows only numbers, so each name stands in as one
/// that no formula needs.
pub(super) fn parse(text: &str, index: impl Fn(&str) -> Option<usize>) -> Result<Expr, String> {
    const FIRST: usize = 900_000_000;
    let letters: Vec<char> = text.chars().collect();
    let numeric: String = letters
        .chunk_by(|a, b| a.is_ascii_lowercase() == b.is_ascii_lowercase())
        .map(String::from_iter)
        .map(|word| index(&word).map_or(word, |index| (FIRST + index).to_string()))
        .collect();
    let expr = Expr::parse(&numeric).map_err(|error| format!("in `{text}`: {error}"))?;
    Ok(expr.map_leaves(&mut |leaf| {
        let number = leaf.literals().next().and_then(|number| number.to_integer().to_usize());
        number.and_then(|n| n.checked_sub(FIRST)).map_or_else(|| leaf.clone(), Expr::Quantity)
    }))
}

pub(super) fn uses(expr: &Expr, amount: usize) -> usize {
    expr.quantities().filter(|&index| index == amount).count()
}

pub(super) fn leaves(expr: &Expr) -> Set {
    expr.quantities().fold(0, |set, index| set | 1 << index)
}

/// Solves `side = value` for an amount that occurs once in `side`.
fn isolate(amount: usize, side: &Expr, value: Expr) -> Option<Expr> {
    use Operator::{Add, Divide, Multiply, Subtract};
    let Expr::Apply(operator, operands) = side else { return Some(value) };
    let [left, right] = operands.as_slice() else { return None };
    let on_left = uses(left, amount) > 0;
    let (inner, other) = if on_left { (left, right.clone()) } else { (right, left.clone()) };
    let value = match (operator, on_left) {
        (Add, _) => Expr::Apply(Subtract, vec![value, other]),
        (Multiply, _) => Expr::Apply(Divide, vec![value, other]),
        (Subtract, true) => Expr::Apply(Add, vec![value, other]),
        (Divide, true) => Expr::Apply(Multiply, vec![value, other]),
        (Subtract | Divide, false) => Expr::Apply(*operator, vec![other, value]),
        _ => return None,
    };
    isolate(amount, inner, value)
}

/// For each amount, its best derivation from each smallest set of `statable` amounts.
pub(super) fn derive(
    relations: &[(usize, Expr)],
    amounts: usize,
    statable: Set,
    most_steps: usize,
) -> Vec<Vec<Derivation>> {
    let mut rules = Vec::new();
    for (whole, formula) in relations {
        rules.push((*whole, formula.clone(), 0));
        for part in members(leaves(formula)).filter(|part| uses(formula, *part) == 1) {
            rules.extend(isolate(part, formula, Expr::Quantity(*whole)).map(|e| (part, e, 1)));
        }
    }
    let mut found = vec![Vec::<Derivation>::new(); amounts];
    for _ in 0..most_steps {
        for (target, formula, inversions) in &rules {
            let (expr, via, inversions) = (formula.clone(), 1 << target, *inversions);
            let start =
                Derivation { steps: formula.operators().count(), expr, leaves: 0, via, inversions };
            for new in complete(start, &found, statable, most_steps) {
                if !found[*target].iter().any(|old| old.is_as_good_as(&new)) {
                    found[*target].retain(|old| !new.is_as_good_as(old));
                    found[*target].push(new);
                }
            }
        }
    }
    found
}

/// Every way to state or work out the amounts in `start` without going round in a circle.
fn complete(
    start: Derivation,
    found: &[Vec<Derivation>],
    statable: Set,
    most: usize,
) -> Vec<Derivation> {
    let (target, parts) = (start.via, leaves(&start.expr));
    let mut partial = vec![start];
    for part in members(parts) {
        let stated = (statable >> part & 1 == 1).then(|| Derivation::stated(part));
        let ways = || stated.iter().chain(&found[part]);
        let extend = |outer: &Derivation, inner: &Derivation| {
            let steps = outer.steps + inner.steps * uses(&outer.expr, part);
            let (leaves, via) = (outer.leaves | inner.leaves, outer.via | inner.via);
            (steps <= most && leaves & via == 0 && inner.via & target == 0).then(|| Derivation {
                expr: outer.expr.map_leaves(&mut |leaf| {
                    if *leaf == Expr::Quantity(part) { &inner.expr } else { leaf }.clone()
                }),
                leaves,
                via,
                steps,
                inversions: outer.inversions + inner.inversions,
            })
        };
        partial = partial.iter().flat_map(|o| ways().filter_map(|i| extend(o, i))).collect();
    }
    partial
}
