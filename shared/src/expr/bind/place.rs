//! Gives each literal its position in the text, or leaves it as a constant.

use num_traits::One;

use super::Stock;
use crate::expr::chain::Chain;
use crate::expr::{Exact, Expr};

pub(super) fn place(expr: &Expr, stock: &Stock) -> Option<Expr> {
    Placer { stock, uses: vec![0; stock.quantities.len()], placed: Vec::new() }.place(expr, false)
}

struct Placer<'a> {
    stock: &'a Stock<'a>,
    uses: Vec<usize>,
    /// Each sub-expression met so far, and what it became.
    placed: Vec<(&'a Expr, Expr)>,
}

impl<'a> Placer<'a> {
    fn place(&mut self, expr: &'a Expr, is_factor: bool) -> Option<Expr> {
        let (operator, operands) = match expr {
            Expr::Number(value) => return self.place_literal(value),
            Expr::Quantity(_) => return self.stock.leaf_value(expr).cloned().map(Expr::Number),
            Expr::Apply(operator, operands) => (*operator, operands),
        };
        // A step that is used twice means the same both times, unless the text gives all its numbers again.
        if let Some((_, earlier)) = self.placed.iter().find(|(source, _)| *source == expr)
            && !expr
                .literals()
                .all(|value| self.position(value).is_some_and(|position| self.uses[position] == 0))
        {
            return Some(earlier.clone());
        }
        let chain = Chain::of(expr);
        let is_share = is_factor
            && chain == Some(Chain::Sum)
            && expr.literals().any(|value| !value.is_integer());
        let operands = operands.iter().map(|operand| match operand {
            // In `80 × (1 − 20%)` the 1 is the whole, even if the text speaks of one shirt.
            Expr::Number(one) if is_share && one.is_one() && self.stock.constants.contains(one) => {
                Some(operand.clone())
            }
            _ => self.place(operand, chain == Some(Chain::Product) || is_share),
        });
        let bound = Expr::Apply(operator, operands.collect::<Option<_>>()?);
        self.placed.push((expr, bound.clone()));
        Some(bound)
    }

    fn place_literal(&mut self, value: &Exact) -> Option<Expr> {
        let constant = self.stock.constants.contains(value).then(|| Expr::Number(value.clone()));
        match self.position(value) {
            // A second 1 is far more often a fence post than the text's 1 again.
            Some(position)
                if !(self.uses[position] > 0 && value.is_one() && constant.is_some()) =>
            {
                self.uses[position] += 1;
                Some(Expr::Quantity(position))
            }
            _ => constant,
        }
    }

    /// The first of the least used positions that hold `value`.
    fn position(&self, value: &Exact) -> Option<usize> {
        let positions =
            (0..self.uses.len()).filter(|&position| self.stock.quantities[position] == *value);
        positions.min_by_key(|&position| self.uses[position])
    }
}
