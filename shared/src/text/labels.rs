//! Drops the numbering that a worksheet adds: the exercise's number, the labels of its parts and
//! the marks that they earn.

use super::tokens::{Class, Gap, Token, Tokens, back};

const HEADINGS: &str =
    "q|qn|question|problem|word problem|exercise|ex|example|task|no|#|例题|例|题目|问题|练习|习题";
const SERIES: [&str; 4] =
    ["a b c d e f g h", "1 2 3 4 5 6 7 8 9", "i ii iii iv v vi", "① ② ③ ④ ⑤ ⑥ ⑦ ⑧ ⑨"];
const OPERATORS: &str = "+ - * × x / ÷ ^ =";

pub(super) fn strip(mut tokens: Vec<Token>) -> Vec<Token> {
    for at in (0..tokens.len()).rev() {
        if let Some(end) = marks(Tokens(&tokens), at) {
            let gap = tokens[at].gap.max(Gap::Space);
            tokens.drain(at..end);
            if let Some(next) = tokens.get_mut(at) {
                next.gap = next.gap.max(gap);
            }
        }
    }
    let number = exercise_number(Tokens(&tokens)).filter(|&end| end < tokens.len());
    tokens.drain(..number.unwrap_or(0));
    if let Some(first) = tokens.first_mut() {
        first.gap = Gap::Space;
    }
    for series in SERIES {
        for (start, end) in parts(Tokens(&tokens), series).into_iter().rev() {
            tokens[end].gap = Gap::Label;
            tokens.drain(start..end);
        }
    }
    tokens
}

/// The end of "(2 marks)" or "[3 points]", but not of the points in "a touchdown (6 points)".
fn marks(t: Tokens, at: usize) -> Option<usize> {
    const NOUNS: &str = "mark marks point points pt pts 分";
    if !t.is(at, "( [ 【") {
        return None;
    }
    let count = t.phrase(at + 1, "total:|total|worth|本题|本小题|满分|共").unwrap_or(at + 1);
    let noun = count + if t.links(count + 1, ".") { 3 } else { 1 };
    let is_count = t.has(count, Class::Digits) || t.is(count, "one two three four five six ten");
    if !(is_count && t.is(noun, NOUNS) && t.is(noun + 1, ") ] 】")) {
        return None;
    }
    let (before, end) = (back(at, 1), noun + 2);
    let stands_apart = at == 0
        || t.is(before, ". ? ! 。 = ) 、")
        || t.gap(at) == Gap::Line
        || at <= 3 && t.has(before, Class::Digits);
    let is_topic = t.part(0..at).any(NOUNS) || t.part(end..t.len()).any(NOUNS);
    (stands_apart || !is_topic && (end == t.len() || t.is(noun, "mark marks"))).then_some(end)
}

/// The end of "3.", "(3)", "Q3:", "Problem 2.4" or "第3题" at the start of the text.
fn exercise_number(t: Tokens) -> Option<usize> {
    let closed = |end: usize| {
        end + usize::from(t.is(end, ". : ) 、 -") && !(t.is(end, "-") && t.glued(end + 1)))
    };
    if t.is(0, "第") && t.is(2, "题") {
        return Some(closed(3));
    }
    if let Some(heading) = t.phrase(0, HEADINGS) {
        let number = heading + usize::from(t.is(heading, ". #"));
        if t.digits(number).is_none() {
            return t.is(heading, ":").then_some(heading + 1);
        }
        let mut end = number + 1;
        while t.links(end, ".") && t.has(end + 1, Class::Digits) {
            end += 2;
        }
        end += usize::from(t.glued(end) && t.is(end, "a b c d"));
        let stands_apart = closed(end) > end || t.capitalised(end) || t.gap(end) == Gap::Line;
        return (stands_apart || t.has(0, Class::Han) && !t.glued(end)).then(|| closed(end));
    }
    let number = usize::from(t.is(0, "( ["));
    t.digits(number).filter(|digits| digits.len() <= 3)?;
    let mark = number + 1 + usize::from(t.glued(number + 1) && t.is(number + 1, "a b c d"));
    let end = mark + 1 + usize::from(t.starts(mark, ".)|)."));
    let is_label = match t.key(mark) {
        ")" | "]" => !t.is(end, OPERATORS) && !t.is(end, "班"),
        "." => number == 0 && !(t.glued(end) && t.has(end, Class::Digits)),
        "、" => number == 0 && !(t.has(end, Class::Digits) && t.is(end + 1, "、 和 与 的 两")),
        ":" => number == 0 && t.capitalised(end),
        _ => false,
    };
    is_label.then_some(end)
}

/// Where the labels of one series start and end. One label alone is more likely a name or a number.
fn parts(t: Tokens, series: &str) -> Vec<(usize, usize)> {
    let mut found: Vec<(usize, usize)> = Vec::new();
    for name in series.split(' ') {
        let from = found.last().map_or(0, |&(_, end)| end + 1);
        let label = |at| label(t, at, name).filter(|&end| end < t.len()).map(|end| (at, end));
        let Some(next) = (from..t.len()).find_map(label) else { break };
        found.push(next);
    }
    if found.len() < 2 { Vec::new() } else { found }
}

fn label(t: Tokens, at: usize, name: &str) -> Option<usize> {
    let before = back(at, 1);
    if t.key(at) == "(" && t.key(at + 1) == name && t.key(at + 2) == ")" {
        return (!t.is(at + 3, OPERATORS) && !t.is(at + 3, "班") && !t.is(before, OPERATORS))
            .then_some(at + 3);
    }
    if t.key(at) != name {
        return None;
    }
    if t.has(at, Class::Sign) {
        return Some(at + 1);
    }
    let opens = at == 0
        || t.gap(at) == Gap::Line
        || t.is(before, "? 。")
        || t.is(before, ". :") && !t.glued(at);
    let inside_brackets =
        (0..at).rev().find(|&earlier| t.is(earlier, "( )")).is_some_and(|last| t.is(last, "("));
    let is_label = match t.key(at + 1) {
        ")" => !inside_brackets,
        "." | "、" => {
            opens && !(t.glued(at + 2) && (t.has(at + 2, Class::Digits) || t.is(at + 2, "m")))
        }
        _ => false,
    };
    is_label.then_some(at + 2)
}
