//! Reads prefix and postfix expressions, whose symbols are separated by spaces.

use super::parse::Names;
use super::token::{MAX_TOKENS, Token, classify};
use super::{Expr, ParseError};

impl Expr {
    /// Reads a prefix expression such as `- * number0 2 number1`, where `names` says what a name stands for.
    pub fn parse_prefix(text: &str, names: Names) -> Result<Expr, ParseError> {
        reduce(text.split_whitespace().rev(), names, true)
    }

    /// Reads a postfix expression such as `N_0 2 * N_1 -`, where `names` says what a name stands for.
    pub fn parse_postfix(text: &str, names: Names) -> Result<Expr, ParseError> {
        reduce(text.split_whitespace(), names, false)
    }
}

/// A prefix expression read backwards is postfix with the operands reversed.
fn reduce<'a>(
    symbols: impl Iterator<Item = &'a str>,
    names: Names,
    reversed: bool,
) -> Result<Expr, ParseError> {
    let mut stack = Vec::new();
    for (count, symbol) in symbols.enumerate() {
        if count == MAX_TOKENS {
            return Err(ParseError::TooLong);
        }
        let expr = match classify(symbol) {
            Some(Token::Number(value)) => Some(Expr::Number(value)),
            Some(Token::Name(name)) => names(name),
            Some(Token::Operator(operator)) => {
                let start =
                    stack.len().checked_sub(operator.arity()).ok_or(ParseError::UnexpectedEnd)?;
                let mut operands = stack.split_off(start);
                if reversed {
                    operands.reverse();
                }
                Some(Expr::Apply(operator, operands))
            }
            _ => None,
        };
        stack.push(expr.ok_or_else(|| ParseError::unexpected(symbol))?);
    }
    stack.pop().filter(|_| stack.is_empty()).ok_or(ParseError::UnexpectedEnd)
}
