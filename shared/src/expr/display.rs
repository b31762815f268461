//! Writes expressions with the fewest brackets that keep their value.

use std::fmt;

use super::{Expr, Operator, format_number};

/// How tightly a piece of text holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Sum,
    /// Readers disagree on how tightly `mod` binds, so next to a product it always gets brackets.
    Remainder,
    Product,
    Power,
    Atom,
}

impl Expr {
    /// The expression as a person would write it, such as `31 − 12`, with each quantity shown as its text.
    pub fn display(&self, quantity_texts: &[&str]) -> String {
        write(self, &|index| {
            quantity_texts.get(index).map_or_else(|| format!("n{index}"), |&text| text.into())
        })
        .0
    }

    /// The template of a bound expression as the Ape210K paper writes it, such as `d1*(1-d2)`.
    pub fn template(&self) -> String {
        let spaced = to_ascii(&write(self, &|index| format!("d{}", index + 1)).0);
        spaced.replace(' ', "").replace("mod", " mod ")
    }
}

/// ASCII, for files and logs. Quantities are `n0`, `n1` and so on.
impl fmt::Display for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&to_ascii(&self.display(&[])))
    }
}

fn to_ascii(text: &str) -> String {
    text.replace('−', "-").replace('×', "*").replace('÷', "/")
}

fn write(expr: &Expr, name: &dyn Fn(usize) -> String) -> (String, Level) {
    let (operator, operands) = match expr {
        Expr::Number(value) => return leaf(format_number(value).replace('-', "−")),
        Expr::Quantity(index) => return leaf(name(*index)),
        Expr::Apply(operator, operands) => (operator, operands),
    };
    let symbol = operator.symbol();
    let (Some((level, left_needs, right_needs)), [left, right]) =
        (infix_levels(*operator), &operands[..])
    else {
        let arguments: Vec<_> = operands.iter().map(|operand| write(operand, name).0).collect();
        return (format!("{symbol}({})", arguments.join(", ")), Level::Atom);
    };
    let (left, left_level) = write(left, name);
    let (right, right_level) = write(right, name);
    let bracket =
        |text: &str, needed: bool| if needed { format!("({text})") } else { text.to_owned() };
    let left = bracket(&left, left_level < left_needs);
    let right = bracket(&right, right_level < right_needs || is_negative(&right));
    let gap = if level == Level::Power { "" } else { " " };
    (format!("{left}{gap}{symbol}{gap}{right}"), level)
}

/// The level of an infix operator, and the least level of a left and of a right operand without brackets.
fn infix_levels(operator: Operator) -> Option<(Level, Level, Level)> {
    Some(match operator {
        Operator::Add => (Level::Sum, Level::Sum, Level::Sum),
        Operator::Subtract => (Level::Sum, Level::Sum, Level::Remainder),
        Operator::Multiply | Operator::Divide | Operator::Remainder => {
            let level =
                if operator == Operator::Remainder { Level::Remainder } else { Level::Product };
            (
                level,
                Level::Product,
                if operator == Operator::Multiply { Level::Product } else { Level::Power },
            )
        }
        Operator::Power => (Level::Power, Level::Atom, Level::Power),
        _ => return None,
    })
}

/// A ratio, a fraction or a negative number holds an operator of its own.
fn leaf(text: String) -> (String, Level) {
    let level = if text.contains([':', '：', '∶']) {
        Level::Sum
    } else if text.contains(['/', '⁄', '／']) || is_negative(&text) {
        Level::Product
    } else {
        Level::Atom
    };
    (text, level)
}

fn is_negative(text: &str) -> bool {
    text.starts_with(['-', '−'])
}
