//! Sums and products as flat lists, in which terms can be reordered, merged and cancelled.

use super::{Expr, Operator};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chain {
    Sum,
    Product,
}

/// One operand of a chain.
#[derive(Clone, PartialEq)]
pub(super) struct Term {
    pub expr: Expr,
    /// Subtracted in a sum, a divisor in a product.
    pub inverse: bool,
}

impl Term {
    pub fn direct(expr: Expr) -> Term {
        Term { expr, inverse: false }
    }

    pub fn inverted(self) -> Term {
        Term { inverse: !self.inverse, ..self }
    }
}

impl Chain {
    /// The chain that the root of `expr` belongs to.
    pub fn of(expr: &Expr) -> Option<Chain> {
        match expr {
            Expr::Apply(Operator::Add | Operator::Subtract, _) => Some(Chain::Sum),
            Expr::Apply(Operator::Multiply | Operator::Divide, _) => Some(Chain::Product),
            _ => None,
        }
    }

    fn operator(self, inverse: bool) -> Operator {
        match (self, inverse) {
            (Chain::Sum, false) => Operator::Add,
            (Chain::Sum, true) => Operator::Subtract,
            (Chain::Product, false) => Operator::Multiply,
            (Chain::Product, true) => Operator::Divide,
        }
    }

    /// The terms from left to right, through any brackets: `a − (b − c)` has `a`, inverse `b`, and `c`.
    pub fn split(self, expr: &Expr) -> Vec<Term> {
        let mut terms = Vec::new();
        let mut pending = vec![(expr, false)];
        while let Some((expr, inverse)) = pending.pop() {
            match expr {
                Expr::Apply(operator, operands)
                    if Chain::of(expr) == Some(self) && operands.len() == 2 =>
                {
                    pending.push((&operands[1], inverse ^ (*operator == self.operator(true))));
                    pending.push((&operands[0], inverse));
                }
                _ => terms.push(Term { expr: expr.clone(), inverse }),
            }
        }
        terms
    }

    /// The terms in order, except that the first one that is not inverse leads.
    pub fn join(self, mut terms: Vec<Term>) -> Expr {
        let first = match terms.iter().position(|term| !term.inverse) {
            Some(position) => terms.remove(position).expr,
            None => Expr::integer(i64::from(self == Chain::Product)),
        };
        terms
            .into_iter()
            .fold(first, |left, term| Expr::binary(self.operator(term.inverse), left, term.expr))
    }
}
