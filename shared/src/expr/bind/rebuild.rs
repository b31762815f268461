//! Derives a number that a label worked out in its head, where there is only one likely way.

use super::Stock;
use crate::expr::Operator::{self, Add, Divide, Multiply, Subtract};
use crate::expr::{Exact, Expr};

/// What one unit is worth in another. They are tried before the weaker `MULTIPLES`.
const CONVERSIONS: &[i64] = &[7, 12, 24, 60, 100, 1000, 10_000, 1_000_000, 100_000_000];
const MULTIPLES: &[i64] = &[2, 10];
/// Wholes that a part is taken from: the rest of the week, of the year, of the day, of a circle.
const WHOLES: &[i64] = &[7, 12, 24, 60, 100, 180, 360];
/// Constants whose products are conversions too, such as the minutes in a day.
const LARGE_CONVERSIONS: &[(i64, i64)] =
    &[(24, 60), (24, 3600), (100, 100), (100, 1000), (1000, 1000)];

/// Replaces each literal that is neither a quantity nor a constant by one operation on those, where it can.
pub(super) fn rebuild_missing(expr: &Expr, stock: &mut Stock) -> Expr {
    let mut rebuilt: Vec<(Exact, Expr)> = Vec::new();
    expr.map_leaves(&mut |leaf| {
        let Some(value) = leaf.as_literal().filter(|value| stock.is_missing(value)) else {
            return leaf.clone();
        };
        let earlier =
            rebuilt.iter().find(|(known, _)| known == value).map(|(_, expr)| expr.clone());
        let expr = earlier.or_else(|| rebuild(value, stock)).unwrap_or_else(|| leaf.clone());
        stock.exchange(&[value], &expr);
        rebuilt.push((value.clone(), expr.clone()));
        expr
    })
}

/// The likeliest kind of derivation that gives `value` decides, and only if it does so in one way.
fn rebuild(value: &Exact, stock: &Stock) -> Option<Expr> {
    let kinds: [&dyn Fn() -> Vec<Expr>; 7] = [
        &|| from_two_quantities(stock, 2),
        &|| from_a_spare_quantity(stock, CONVERSIONS, &[Multiply, Divide]),
        &|| from_two_quantities(stock, 1),
        &|| [from_a_spare_quantity(stock, &[1], &[Add, Subtract]), rest_of_a_whole(stock)].concat(),
        &|| from_a_spare_quantity(stock, MULTIPLES, &[Multiply, Divide]),
        &|| large_conversions(stock),
        &|| from_two_quantities(stock, 0),
    ];
    let mut found = kinds.iter().map(|kind| {
        let mut candidates = kind();
        candidates.retain(|candidate| candidate.evaluate(stock.constants).as_ref() == Ok(value));
        candidates
    });
    let found = found.find(|candidates| !candidates.is_empty())?;
    found.iter().all(|candidate| *candidate == found[0]).then(|| found[0].clone())
}

/// Every operation on two of the text's quantities, of which `spare` are still unused.
fn from_two_quantities(stock: &Stock, spare: usize) -> Vec<Expr> {
    let quantities: Vec<_> =
        stock.quantities.iter().map(|value| (value, usize::from(stock.is_spare(value)))).collect();
    let mut candidates = Vec::new();
    for (index, &(a, a_spare)) in quantities.iter().enumerate() {
        for &(b, _) in quantities[..index].iter().filter(|(_, b_spare)| a_spare + b_spare == spare)
        {
            let (large, small) = (a.max(b), a.min(b));
            let operations =
                [Add, Subtract, Multiply, Divide].map(|operator| (operator, large, small));
            for (operator, left, right) in operations.into_iter().chain([(Divide, small, large)]) {
                candidates.push(Expr::binary(
                    operator,
                    Expr::Number(left.clone()),
                    Expr::Number(right.clone()),
                ));
            }
        }
    }
    candidates
}

fn spare_quantities(stock: &Stock) -> impl Iterator<Item = Expr> {
    stock.quantities.iter().filter(|value| stock.is_spare(value)).cloned().map(Expr::Number)
}

fn from_a_spare_quantity(stock: &Stock, constants: &[i64], operators: &[Operator]) -> Vec<Expr> {
    let mut candidates = Vec::new();
    for quantity in spare_quantities(stock) {
        for constant in constants.iter().filter_map(|&constant| stock.constant(constant)) {
            candidates.extend(
                operators.iter().map(|&how| Expr::binary(how, quantity.clone(), constant.clone())),
            );
        }
    }
    candidates
}

fn rest_of_a_whole(stock: &Stock) -> Vec<Expr> {
    let wholes = WHOLES.iter().filter_map(|&whole| stock.constant(whole));
    let rests = |whole: Expr| {
        spare_quantities(stock).map(move |part| Expr::binary(Subtract, whole.clone(), part))
    };
    wholes.flat_map(rests).collect()
}

fn large_conversions(stock: &Stock) -> Vec<Expr> {
    let product = |&(a, b)| Some(Expr::binary(Multiply, stock.constant(a)?, stock.constant(b)?));
    LARGE_CONVERSIONS.iter().filter_map(product).collect()
}
