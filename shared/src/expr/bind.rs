//! Ties an equation's literal numbers to the quantities of its problem.

use super::{Exact, Expr};

/// Rewrites an equation over literal numbers as one over `quantities` and `constants`, with the same value.
pub fn bind(equation: &Expr, quantities: &[Exact], constants: &[Exact]) -> Option<Expr> {
    let value = equation.evaluate(quantities).ok()?;
    let position = quantities.iter().position(|quantity| *quantity == value);
    match equation {
        Expr::Apply(..) if position.is_some() && !value.is_integer() => {
            position.map(Expr::Quantity)
        }
        Expr::Apply(operator, operands) => {
            let operands = operands.iter().map(|operand| bind(operand, quantities, constants));
            Some(Expr::Apply(*operator, operands.collect::<Option<_>>()?))
        }
        _ => position
            .map(Expr::Quantity)
            .or(constants.contains(&value).then_some(Expr::Number(value))),
    }
}
