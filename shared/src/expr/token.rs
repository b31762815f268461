//! Splits the text of an equation into tokens.

use super::{Exact, Operator, ParseError, parse_number};

/// The longest equation. It also bounds the depth of a chain such as `1 + 1 + 1 + …`.
pub(super) const MAX_TOKENS: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(Exact),
    Name(&'a str),
    Operator(Operator),
    /// The colon of a ratio: a division that binds less tightly than a sum.
    Ratio,
    Percent,
    /// A raised digit, as in `5²`.
    Exponent(i64),
    Open,
    Close,
    Comma,
}

/// The tokens, each with the text it was read from.
pub(super) fn tokenize(text: &str) -> Result<Vec<(Token<'_>, &str)>, ParseError> {
    let mut tokens = Vec::new();
    let mut rest = text.trim();
    while let Some(first) = rest.chars().next() {
        if tokens.len() == MAX_TOKENS {
            return Err(ParseError::TooLong);
        }
        let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let length = match first {
            '0'..='9' | '.' => run(|c| c.is_ascii_digit() || c == '.'),
            'a'..='z' | 'A'..='Z' => run(|c| c.is_ascii_alphanumeric() || c == '_'),
            '*' if rest.starts_with("**") => 2,
            _ => first.len_utf8(),
        };
        let (source, tail) = rest.split_at(length);
        tokens.push((classify(source).ok_or_else(|| ParseError::unexpected(source))?, source));
        rest = tail.trim_start();
    }
    Ok(tokens)
}

pub(super) fn classify(source: &str) -> Option<Token<'_>> {
    Some(match source {
        "+" | "＋" => Token::Operator(Operator::Add),
        "-" | "−" | "–" | "－" | "﹣" => Token::Operator(Operator::Subtract),
        "*" | "×" | "·" | "⋅" | "＊" => Token::Operator(Operator::Multiply),
        "/" | "÷" | "⁄" | "／" => Token::Operator(Operator::Divide),
        "^" | "**" => Token::Operator(Operator::Power),
        ":" | "：" | "∶" => Token::Ratio,
        "%" | "％" => Token::Percent,
        "²" => Token::Exponent(2),
        "³" => Token::Exponent(3),
        "(" | "[" | "{" | "（" => Token::Open,
        ")" | "]" | "}" | "）" => Token::Close,
        "," | "，" => Token::Comma,
        _ if source.starts_with(|c: char| c.is_ascii_alphabetic()) => Operator::ALL
            .iter()
            .find(|operator| operator.symbol().eq_ignore_ascii_case(source))
            .map_or(Token::Name(source), |&operator| Token::Operator(operator)),
        _ => Token::Number(parse_number(source)?),
    })
}
