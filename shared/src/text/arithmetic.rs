//! Text that is only a calculation, such as "what is 3/4 + 1/8", which needs no model.

use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

use super::digits::{CURRENCY_SIGNS, is_exponent, whole};
use super::tokens::{Class, Gap, Token, Tokens, key_of};
use super::{Language, QuantityKind, Reading, chinese, english};
use crate::expr::{Expr, Operator};

/// The most symbols in a calculation, which also bounds the depth of its brackets.
const MAX_SYMBOLS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Quantity(usize),
    Infix(Operator),
    /// "Of": a product that binds tighter than others, and only after a fraction or a percentage.
    Of,
    /// "Squared" or "cubed".
    Raised(i64),
    Open,
    Close,
}

/// How a language words a calculation. Each string holds phrases that `|` separates, longer ones
/// first.
pub(super) struct Wording {
    /// What may come before the calculation.
    pub openers: &'static str,
    /// What may come after it.
    pub closers: &'static str,
    pub symbols: &'static [(&'static str, Symbol)],
}

const SIGNS: Wording = Wording {
    openers: ":|,|\"",
    closers: "=|?|.|!|。|...|___|□|()|\"",
    symbols: &[
        ("^|**", Symbol::Infix(Operator::Power)),
        ("+", Symbol::Infix(Operator::Add)),
        ("-|—", Symbol::Infix(Operator::Subtract)),
        ("*|×|x|·", Symbol::Infix(Operator::Multiply)),
        ("/|÷", Symbol::Infix(Operator::Divide)),
        ("(|[|{", Symbol::Open),
        (")|]|}", Symbol::Close),
    ],
};

/// The calculation that the text consists of, if it is nothing more. Its leaves index
/// `reading.quantities`.
pub fn bare_arithmetic(reading: &Reading) -> Option<Expr> {
    calculation(reading, 0..reading.words.len())
}

/// The calculation that one question consists of, as in "What is 3 + 4? What is 5 + 6?"
pub fn question_arithmetic(reading: &Reading, question: usize) -> Option<Expr> {
    calculation(reading, reading.questions.get(question)?.words.clone())
}

fn calculation(reading: &Reading, words: Range<usize>) -> Option<Expr> {
    let symbols = symbols(reading, words).filter(|symbols| symbols.len() <= MAX_SYMBOLS)?;
    let mut symbols = symbols.into_iter().peekable();
    let expr = expression(&mut symbols, 0).filter(|_| symbols.peek().is_none())?;
    // A number alone is no calculation, but 12/4 is one although it reads as a fraction.
    let is_lone_number =
        matches!(expr, Expr::Quantity(only) if !reading.quantities[only].text.contains('/'));
    (!is_lone_number).then_some(expr)
}

fn symbols(reading: &Reading, words: Range<usize>) -> Option<Vec<Symbol>> {
    let wordings = match reading.language {
        Language::English => [english::ARITHMETIC, SIGNS],
        Language::Chinese => [chinese::ARITHMETIC, SIGNS],
    };
    let is_told = |index: &usize| !reading.asides.iter().any(|aside| aside.contains(index));
    let words: Vec<_> = words.filter(is_told).map(|index| &reading.words[index]).collect();
    let tokens: Vec<_> = words
        .iter()
        .map(|word| (key_of(&word.text), word.span))
        .map(|(key, span)| Token {
            text: String::new(),
            key,
            span,
            class: Class::Sign,
            gap: Gap::Space,
            wide: false,
        })
        .collect();
    let t = Tokens(&tokens);
    let skip = |mut at, phrases: fn(&Wording) -> &'static str| {
        while let Some(end) = wordings.iter().find_map(|wording| t.phrase(at, phrases(wording))) {
            at = end;
        }
        at
    };

    let mut symbols = Vec::new();
    let mut at = skip(0, |wording| wording.openers);
    while skip(at, |wording| wording.closers) < t.len() {
        if let Some(index) = words[at].quantity {
            symbols.extend(is_exponent(t.key(at)).then_some(Symbol::Infix(Operator::Power)));
            symbols.push(Symbol::Quantity(index));
            at += 1;
        } else if t.is(at, CURRENCY_SIGNS) {
            at += 1;
        } else {
            let mut known = wordings.iter().flat_map(|wording| wording.symbols);
            let (end, symbol) =
                known.find_map(|&(phrases, symbol)| Some((t.phrase(at, phrases)?, symbol)))?;
            let is_part = |at: usize| {
                let kind = words
                    .get(at)
                    .and_then(|word| word.quantity)
                    .map(|index| reading.quantities[index].kind);
                matches!(
                    kind,
                    Some(QuantityKind::Fraction | QuantityKind::Percent | QuantityKind::Decimal)
                )
            };
            // Chinese puts the part after the whole.
            let part = if reading.language == Language::Chinese {
                end
            } else {
                at.checked_sub(1).unwrap_or(at)
            };
            if symbol == Symbol::Of && !is_part(part) {
                return None;
            }
            symbols.push(symbol);
            at = end;
        }
    }
    Some(symbols)
}

type Symbols = Peekable<IntoIter<Symbol>>;

const SUM: u8 = 1;
const PRODUCT: u8 = 2;
const PART: u8 = 3;
const POWER: u8 = 4;

/// Parses operators that bind at least as tightly as `level`.
fn expression(symbols: &mut Symbols, level: u8) -> Option<Expr> {
    let mut left = operand(symbols)?;
    loop {
        let (operator, binding) = match symbols.peek() {
            Some(&Symbol::Infix(operator @ (Operator::Add | Operator::Subtract))) => {
                (operator, SUM)
            }
            Some(Symbol::Infix(Operator::Power) | Symbol::Raised(_)) => (Operator::Power, POWER),
            Some(&Symbol::Infix(operator)) => (operator, PRODUCT),
            Some(Symbol::Open) => (Operator::Multiply, PRODUCT),
            Some(Symbol::Of) => (Operator::Multiply, PART),
            _ => return Some(left),
        };
        if binding < level {
            return Some(left);
        }
        let right = match symbols.next_if(|&symbol| symbol != Symbol::Open) {
            Some(Symbol::Raised(exponent)) => Expr::Number(whole(exponent)),
            _ => expression(symbols, POWER.min(binding + 1))?,
        };
        left = Expr::Apply(operator, vec![left, right]);
    }
}

fn operand(symbols: &mut Symbols) -> Option<Expr> {
    match symbols.next()? {
        Symbol::Quantity(index) => Some(Expr::Quantity(index)),
        Symbol::Open => expression(symbols, SUM).filter(|_| symbols.next() == Some(Symbol::Close)),
        Symbol::Infix(Operator::Subtract) => Some(Expr::Apply(
            Operator::Subtract,
            vec![Expr::Number(whole(0)), expression(symbols, POWER)?],
        )),
        _ => None,
    }
}
