//! Reads infix expressions.

use num_traits::Zero;

use super::token::{MAX_TOKENS, Token, tokenize};
use super::{Exact, Expr, Operator};

/// The deepest nesting of brackets, signs and powers.
const MAX_NESTING: usize = 64;

/// Why a text is not an expression.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("unexpected `{0}`")]
    Unexpected(String),
    #[error("the expression ends too early")]
    UnexpectedEnd,
    #[error("the expression has more than {MAX_TOKENS} symbols")]
    TooLong,
    #[error("the expression is nested more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("the equation is not linear in one unknown, or has no single solution")]
    NotLinear,
}

impl ParseError {
    pub(super) fn unexpected(source: &str) -> ParseError {
        ParseError::Unexpected(source.chars().take(20).collect())
    }
}

/// Gives a name, such as `x` or `number0`, its meaning.
pub(super) type Names<'a> = &'a dyn Fn(&str) -> Option<Expr>;

impl Expr {
    /// Reads an infix expression, in ASCII or typographic signs.
    ///
    /// Besides `+ - * / ^` and brackets it knows `15%`, mixed numbers (`2 1/2`, `2(1/2)`), ratios (`3:4`),
    /// `a mod b`, `ceil`, `floor`, `gcd`, `lcm`, `min` and `max`.
    pub fn parse(text: &str) -> Result<Expr, ParseError> {
        Expr::parse_with(text, &|_| None)
    }

    /// Like [`Expr::parse`], where `names` says what a name such as `number0` stands for.
    pub fn parse_with(text: &str, names: Names) -> Result<Expr, ParseError> {
        let (tokens, sources): (Vec<_>, Vec<_>) = tokenize(text)?.into_iter().unzip();
        let mut parser =
            Parser { tokens: &tokens, sources: &sources, position: 0, nesting: 0, names };
        let expr = parser.ratio()?;
        if parser.rest().is_empty() { Ok(expr) } else { Err(parser.unexpected()) }
    }
}

/// Recursive descent, one method for each level of precedence.
struct Parser<'a> {
    tokens: &'a [Token<'a>],
    sources: &'a [&'a str],
    position: usize,
    nesting: usize,
    names: Names<'a>,
}

impl<'a> Parser<'a> {
    fn ratio(&mut self) -> Result<Expr, ParseError> {
        let left = self.sum()?;
        Ok(if self.take(&Token::Ratio) {
            Expr::binary(Operator::Divide, left, self.sum()?)
        } else {
            left
        })
    }

    fn sum(&mut self) -> Result<Expr, ParseError> {
        let mut left = self.product()?;
        while let Some(operator) = self.take_operator(&[Operator::Add, Operator::Subtract]) {
            left = Expr::binary(operator, left, self.product()?);
        }
        Ok(left)
    }

    fn product(&mut self) -> Result<Expr, ParseError> {
        let mut left = self.signed()?;
        loop {
            let implied = matches!(self.rest(), [Token::Open | Token::Name(_), ..])
                .then_some(Operator::Multiply);
            let written =
                self.take_operator(&[Operator::Multiply, Operator::Divide, Operator::Remainder]);
            let Some(operator) = written.or(implied) else { return Ok(left) };
            left = Expr::binary(operator, left, self.signed()?);
        }
    }

    /// Every recursion passes through here, so this is where nesting is limited.
    fn signed(&mut self) -> Result<Expr, ParseError> {
        if self.nesting == MAX_NESTING {
            return Err(ParseError::TooDeep);
        }
        self.nesting += 1;
        let expr = match self.take_operator(&[Operator::Add, Operator::Subtract]) {
            Some(Operator::Subtract) => match self.signed()? {
                Expr::Number(value) => Expr::Number(-value),
                other => Expr::binary(Operator::Subtract, Expr::integer(0), other),
            },
            Some(_) => self.signed()?,
            None => self.power()?,
        };
        self.nesting -= 1;
        Ok(expr)
    }

    fn power(&mut self) -> Result<Expr, ParseError> {
        let mut base = self.atom()?;
        if self.take(&Token::Percent) {
            base = match base {
                Expr::Number(value) => Expr::Number(value / Exact::from_integer(100.into())),
                other => Expr::binary(Operator::Divide, other, Expr::integer(100)),
            };
        }
        if let [Token::Exponent(exponent), ..] = self.rest() {
            self.position += 1;
            base = Expr::binary(Operator::Power, base, Expr::integer(*exponent));
        }
        Ok(match self.take_operator(&[Operator::Power]) {
            Some(power) => Expr::binary(power, base, self.signed()?),
            None => base,
        })
    }

    fn atom(&mut self) -> Result<Expr, ParseError> {
        if let Some(mixed) = self.mixed_number() {
            return Ok(mixed);
        }
        let leaf = match self.rest() {
            [Token::Number(value), ..] => Some(Expr::Number(value.clone())),
            [Token::Name(name), ..] => (self.names)(name),
            [Token::Operator(function), ..] if function.is_function() => {
                return self.call(*function);
            }
            _ => {
                self.expect(&Token::Open)?;
                let inner = self.ratio()?;
                self.expect(&Token::Close)?;
                return Ok(inner);
            }
        };
        let leaf = leaf.ok_or_else(|| self.unexpected())?;
        self.position += 1;
        Ok(leaf)
    }

    fn mixed_number(&mut self) -> Option<Expr> {
        use Token::{Close, Number, Open};
        const OVER: Token = Token::Operator(Operator::Divide);
        let (whole, top, bottom, length) = match self.rest() {
            [Number(whole), Number(top), OVER, Number(bottom), ..] => (whole, top, bottom, 4),
            [Number(whole), Open, Number(top), OVER, Number(bottom), Close, ..] => {
                (whole, top, bottom, 6)
            }
            _ => return None,
        };
        if bottom.is_zero() || ![whole, top, bottom].iter().all(|part| part.is_integer()) {
            return None;
        }
        self.position += length;
        let [whole, top, bottom] = [whole, top, bottom].map(|part| Expr::Number(part.clone()));
        Some(Expr::binary(Operator::Add, whole, Expr::binary(Operator::Divide, top, bottom)))
    }

    /// A function of two arguments also takes more: `gcd(a, b, c)` is `gcd(gcd(a, b), c)`.
    fn call(&mut self, function: Operator) -> Result<Expr, ParseError> {
        self.position += 1;
        self.expect(&Token::Open)?;
        let mut expr = self.ratio()?;
        if function.arity() == 1 {
            expr = Expr::Apply(function, vec![expr]);
        } else {
            self.expect(&Token::Comma)?;
            expr = Expr::binary(function, expr, self.ratio()?);
            while self.take(&Token::Comma) {
                expr = Expr::binary(function, expr, self.ratio()?);
            }
        }
        self.expect(&Token::Close)?;
        Ok(expr)
    }

    fn rest(&self) -> &'a [Token<'a>] {
        &self.tokens[self.position..]
    }

    fn take(&mut self, token: &Token) -> bool {
        let found = self.rest().first() == Some(token);
        self.position += usize::from(found);
        found
    }

    fn take_operator(&mut self, choices: &[Operator]) -> Option<Operator> {
        choices.iter().copied().find(|&operator| self.take(&Token::Operator(operator)))
    }

    fn expect(&mut self, token: &Token) -> Result<(), ParseError> {
        if self.take(token) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> ParseError {
        self.sources
            .get(self.position)
            .map_or(ParseError::UnexpectedEnd, |source| ParseError::unexpected(source))
    }
}
