//! Equation normalisation: one form for expressions that differ only in order and brackets.

use super::Expr;
use super::chain::{Chain, Term};

impl Expr {
    /// The form to train on, for a bound expression. It has the same value.
    ///
    /// Sums and products lose their inner brackets. Their operands follow the order of the text, then come
    /// constants, and subtracted terms and divisors come last.
    pub fn canonical(&self) -> Expr {
        let Some(chain) = Chain::of(self) else {
            let mut expr = self.map_operands(Expr::canonical);
            if let Expr::Apply(operator, operands) = &mut expr
                && operator.is_commutative()
            {
                operands.sort_by_cached_key(text_order);
            }
            return expr;
        };
        let mut terms = chain.split(self);
        for term in &mut terms {
            term.expr = term.expr.canonical();
            if chain == Chain::Product {
                term.expr = lead_with_one(&term.expr);
            }
        }
        terms.sort_by_cached_key(|term| (term.inverse, text_order(&term.expr)));
        chain.join(terms)
    }
}

/// The text breaks ties, so that the order never depends on how the expression was written.
fn text_order(expr: &Expr) -> (bool, Vec<usize>, String) {
    let mut positions: Vec<_> = expr.quantities().collect();
    positions.sort_unstable();
    (positions.is_empty(), positions, expr.to_string())
}

/// People write a factor as `(1 + 20%)`, like `(1 − 20%)`.
fn lead_with_one(factor: &Expr) -> Expr {
    let one = Term::direct(Expr::integer(1));
    let mut terms = Chain::Sum.split(factor);
    terms.sort_by_key(|term| *term != one);
    Chain::Sum.join(terms)
}
