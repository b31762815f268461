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
        let leaf = |leaf: &Expr| match leaf {
            Expr::Quantity(index) => {
                quantity_texts.get(*index).map_or_else(|| format!("n{index}"), |&text| text.into())
            }
            Expr::Number(value) => format_number(value).replace('-', "−"),
            Expr::Apply(..) => String::new(),
        };
        write(self, &leaf).0
    }
}

/// ASCII, for files and logs. Quantities are `n0`, `n1` and so on.
impl fmt::Display for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .write_str(&self.display(&[]).replace('−', "-").replace('×', "*").replace('÷', "/"))
    }
}

fn write(expr: &Expr, leaf: &impl Fn(&Expr) -> String) -> (String, Level) {
    let Expr::Apply(operator, operands) = expr else {
        let text = leaf(expr);
        let level = level_of_leaf(&text);
        return (text, level);
    };
    let symbol = operator.symbol();
    let (Some((level, left_needs, right_needs)), [left, right]) =
        (infix_levels(*operator), &operands[..])
    else {
        let arguments: Vec<_> = operands.iter().map(|operand| write(operand, leaf).0).collect();
        return (format!("{symbol}({})", arguments.join(", ")), Level::Atom);
    };
    let (left, left_level) = write(left, leaf);
    let (right, right_level) = write(right, leaf);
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

fn level_of_leaf(text: &str) -> Level {
    if text.contains([':', '：', '∶']) {
        Level::Sum
    } else if text.contains(['/', '⁄', '／']) || is_negative(text) {
        Level::Product
    } else {
        Level::Atom
    }
}

fn is_negative(text: &str) -> bool {
    text.starts_with(['-', '−'])
}
