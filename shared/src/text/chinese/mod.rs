//! Everything that is particular to Chinese. A word is one character, apart from quantities and Latin runs.

mod numerals;
mod quantities;
mod questions;

pub(super) use quantities::{identifier, quantity, unit};
pub(super) use questions::{asks, begins_condition, ends_at_line_break, is_aside, is_dangling};

use super::arithmetic::{Symbol, Wording};
use super::tokens::{Token, Tokens};
use crate::expr::Operator;

pub(super) const ARITHMETIC: Wording = Wording {
    openers: "请问|请|帮我|计算|算一算|算出|口算|求|算",
    closers: "等于|的结果|的得数|的值|的和|的差|的积|的商|结果|是|得|为|多少|几|呢|,",
    symbols: &[
        ("加上|加", Symbol::Infix(Operator::Add)),
        ("减去|减", Symbol::Infix(Operator::Subtract)),
        ("乘以|乘上|乘", Symbol::Infix(Operator::Multiply)),
        // 除 alone divides the other way round, and is left to the model.
        ("除以", Symbol::Infix(Operator::Divide)),
        ("的平方", Symbol::Raised(2)),
        ("的立方", Symbol::Raised(3)),
        ("的", Symbol::Of),
    ],
};

/// The simplified form of the traditional and financial characters that the rules look for.
pub(super) fn simplified(c: char) -> char {
    const FROM: &str = "壹贰貳叁參肆伍陆陸柒捌玖拾佰仟兩倆萬億點負個幾隻條張輛塊歲時鐘週層顆頭臺噸張雙對種組隊頁間級號長遠寬問題誰嗎還於為減\
        計結請寫過數餘給買賣運統這節場裡圓徑價噸畝釐積導證極線";
    const TO: &str = "一二二三三四五六六七八九十百千两俩万亿点负个几只条张辆块岁时钟周层颗头台吨张双对种组队页间级号长远宽问题谁吗还于为减\
        计结请写过数余给买卖运统这节场里圆径价吨亩厘积导证极线";
    match c {
        // These are numerals only on cheques, and common in names and other words.
        '参' | '參' | '陆' | '陸' | '伍' | '拾' | '肆' => c,
        _ if c.is_ascii() => c,
        _ => FROM
            .chars()
            .zip(TO.chars())
            .find_map(|(from, to)| (from == c).then_some(to))
            .unwrap_or(c),
    }
}

pub(super) fn split(tokens: Vec<Token>) -> Vec<Token> {
    tokens
}

pub(super) fn word(t: Tokens, at: usize) -> (usize, String) {
    (at + 1, t.text(at).to_owned())
}

/// Whether mathematics beyond school arithmetic is named here.
pub(super) fn is_advanced(t: Tokens, at: usize) -> bool {
    const TERMS: &str = "的导数|求导|定积分|微分方程|求极限|正弦|余弦|正切|对数函数|二次函数|二次方程|行列式|特征值|抛物线|求证|证明:|\
        请证明|试证明|标准差|多项式|因式分解";
    !t.key(at).is_ascii() && (t.starts(at, TERMS) || at == 0 && t.starts(at, "证明"))
}
