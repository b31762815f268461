//! Rearranges an equation in one unknown into an expression, keeping its numbers apart.

use num_traits::Signed;

use super::chain::{Chain, Term};
use super::token::{Token, tokenize};
use super::{Expr, Operator, ParseError};

/// An equation holds only literals, so the first quantity is free to stand for the unknown.
const UNKNOWN: Expr = Expr::Quantity(0);

impl Expr {
    /// Reads an expression, or an equation as the expression that solves it.
    ///
    /// `x = 7 + 2`, `7 + 2 = x`, `7 + 2 = 9` and `x − 2 = 7` all give `7 + 2`. Any name can be the unknown.
    pub fn parse_equation(text: &str) -> Result<Expr, ParseError> {
        let Some((left, right)) = text.split_once(['=', '＝']) else { return Expr::parse(text) };
        let unknown =
            [tokenize(left)?, tokenize(right)?].concat().into_iter().find_map(|(token, _)| {
                match token {
                    Token::Name(name) => Some(name),
                    _ => None,
                }
            });
        let names = |name: &str| name.eq_ignore_ascii_case(unknown?).then_some(UNKNOWN);
        let (left, right) = (Expr::parse_with(left, &names)?, Expr::parse_with(right, &names)?);
        if unknown.is_none() {
            return Ok(if right.nodes().count() > left.nodes().count() { right } else { left });
        }
        let solution = match (left.quantities().count(), right.quantities().count()) {
            (1, 0) => isolate(&left, right.clone()),
            (0, 1) => isolate(&right, left.clone()),
            _ => collect(&left, &right).or_else(|| cross_multiply(&left, &right)),
        };
        let solves = |solution: &Expr| {
            let value = [solution.evaluate(&[]).ok()?];
            Some(left.evaluate(&value).ok()? == right.evaluate(&value).ok()?)
        };
        solution.filter(|solution| solves(solution) == Some(true)).ok_or(ParseError::NotLinear)
    }
}

fn is_known(expr: &Expr) -> bool {
    expr.quantities().next().is_none()
}

/// Undoes the operations round an unknown that occurs once, from the outside in.
fn isolate(side: &Expr, other: Expr) -> Option<Expr> {
    use Operator::{Add, Divide, Multiply, Subtract};
    let Expr::Apply(operator, operands) = side else { return Some(other) };
    let [left, right] = &operands[..] else { return None };
    let (inner, known) = if is_known(left) { (right, left.clone()) } else { (left, right.clone()) };
    let other = match operator {
        Add => Expr::binary(Subtract, other, known),
        Multiply => Expr::binary(Divide, other, known),
        Subtract | Divide if is_known(left) => Expr::binary(*operator, known, other),
        Subtract => Expr::binary(Add, other, known),
        Divide => Expr::binary(Multiply, other, known),
        _ => return None,
    };
    isolate(inner, other)
}

/// `a ÷ b = c ÷ d` is linear as `a × d = c × b` even with the unknown in a divisor.
fn cross_multiply(left: &Expr, right: &Expr) -> Option<Expr> {
    let (Expr::Apply(Operator::Divide, left), Expr::Apply(Operator::Divide, right)) = (left, right)
    else {
        return None;
    };
    let times = |a: &Expr, b: &Expr| Expr::binary(Operator::Multiply, a.clone(), b.clone());
    collect(&times(&left[0], &right[1]), &times(&right[0], &left[1]))
}

/// Moves the unknown's terms to one side and the rest to the other, and divides.
fn collect(left: &Expr, right: &Expr) -> Option<Expr> {
    let Linear { slope, offset } =
        Linear::of(&Expr::binary(Operator::Subtract, left.clone(), right.clone()))?;
    let negated = |terms: Vec<Term>| terms.into_iter().map(Term::inverted).collect();
    let falling = Chain::Sum.join(slope.clone()).evaluate(&[]).ok()?.is_negative();
    let (top, bottom) = if falling { (offset, negated(slope)) } else { (negated(offset), slope) };
    Some(Expr::binary(Operator::Divide, Chain::Sum.join(top), Chain::Sum.join(bottom)))
}

/// `slope × unknown + offset`, where each is a sum.
struct Linear {
    slope: Vec<Term>,
    offset: Vec<Term>,
}

impl Linear {
    fn of(expr: &Expr) -> Option<Linear> {
        if is_known(expr) {
            return Some(Linear { slope: Vec::new(), offset: vec![Term::direct(expr.clone())] });
        }
        let Expr::Apply(operator, operands) = expr else {
            return Some(Linear {
                slope: vec![Term::direct(Expr::integer(1))],
                offset: Vec::new(),
            });
        };
        match (operator, &operands[..]) {
            (Operator::Add, [a, b]) => Some(Linear::of(a)?.plus(Linear::of(b)?)),
            (Operator::Subtract, [a, b]) => {
                Some(Linear::of(a)?.plus(Linear::of(b)?.map(Term::inverted)))
            }
            (Operator::Multiply | Operator::Divide, [a, b]) if is_known(b) => {
                Some(Linear::of(a)?.scale(*operator, b))
            }
            (Operator::Multiply, [a, b]) if is_known(a) => Some(Linear::of(b)?.scale(*operator, a)),
            _ => None,
        }
    }

    fn plus(mut self, other: Linear) -> Linear {
        self.slope.extend(other.slope);
        self.offset.extend(other.offset);
        self
    }

    fn scale(self, operator: Operator, by: &Expr) -> Linear {
        self.map(|Term { expr, inverse }| {
            let plain = operator == Operator::Multiply && expr == Expr::integer(1);
            Term {
                expr: if plain { by.clone() } else { Expr::binary(operator, expr, by.clone()) },
                inverse,
            }
        })
    }

    fn map(self, change: impl Fn(Term) -> Term) -> Linear {
        let all = |terms: Vec<Term>| terms.into_iter().map(&change).collect();
        Linear { slope: all(self.slope), offset: all(self.offset) }
    }
}
