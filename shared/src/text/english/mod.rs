//! Everything that is particular to English.

mod lexicon;
mod lookalikes;
mod numerals;
mod quantities;
mod questions;
mod words;

pub(super) use lexicon::is_common;
pub(super) use lookalikes::identifier;
pub(super) use quantities::{quantity, unit};
pub(super) use questions::{asks, begins_condition, ends_at_line_break, is_aside, is_dangling};
pub(super) use words::{split, word};

use super::arithmetic::{Symbol, Wording};
use super::tokens::{Class, Tokens};
use crate::expr::Operator;

pub(super) const ARITHMETIC: Wording = Wording {
    openers: "what is|what's|whats|what are|what does|what do|how much is|how many is|calculate|\
        compute|evaluate|simplify|solve|find|work out|tell me|the value of|the result of|\
        the answer to|please|can you|hi|hey",
    closers: "is equal to|equal to|equals|equal|is|makes|make|what|how much|how many|please|,",
    symbols: &[
        ("plus|added to", Symbol::Infix(Operator::Add)),
        ("minus|take away|subtract", Symbol::Infix(Operator::Subtract)),
        ("times|multiplied by|multiply by", Symbol::Infix(Operator::Multiply)),
        ("divided by|divide by|over", Symbol::Infix(Operator::Divide)),
        ("modulo|mod", Symbol::Infix(Operator::Remainder)),
        (
            "to the power of|to the power|raised to the power of|raised to",
            Symbol::Infix(Operator::Power),
        ),
        ("squared", Symbol::Raised(2)),
        ("cubed", Symbol::Raised(3)),
        ("of", Symbol::Of),
    ],
};

/// Whether mathematics beyond school arithmetic is named here. A story may well mention a calculus
/// class, so the names of subjects do not count.
pub(super) fn is_advanced(t: Tokens, at: usize) -> bool {
    const TERMS: &str = "derivative of|derivatives of|antiderivative|differentiate|integral of|\
        integrate|differential equation|limit as|logarithm|log base|sine of|cosine|tangent of|\
        eigenvalue|eigenvalues|eigenvector|determinant of|polynomial|quadratic|prove that|\
        prove the|by induction|standard deviation|variance of|complex number|imaginary number|\
        asymptote|parabola|factorise|factorize|taylor series|radians";
    let is_function = t.is(at, "sin cos tan ln") && t.is(at + 1, "x θ")
        || t.is(at, "sin cos ln") && t.has(at + 1, Class::Digits);
    t.has(at, Class::Letters)
        && (is_function || t.starts(at, TERMS) || at == 0 && t.starts(at, "prove|show that"))
}
