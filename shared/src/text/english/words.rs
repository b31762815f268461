//! English words, cut as the Universal Dependencies treebank that trains the parser cuts them.

use super::{numerals, spelling};
use crate::text::Span;
use crate::text::tokens::{Class, Gap, Token, Tokens, among, back, key_of};

const TITLES: &str = "mr mrs ms dr prof mt vs approx";
/// These keep their full stop unless a new sentence follows.
const ABBREVIATIONS: &str = "ft oz lb lbs yd yds mi sq cu hr hrs min mins sec gal qt pt tsp tbsp \
    doz etc jr sr st ave inc co jan feb aug sept oct nov dec in no rs";

/// Splits "didn" + "'t" before its n, "cannot", and words that were run together: "twentyfive",
/// "howmany". A misspelt number word gets the key of the right one.
pub(in crate::text) fn split(tokens: Vec<Token>) -> Vec<Token> {
    let t = Tokens(&tokens);
    let mut pieces = Vec::with_capacity(tokens.len());
    for (at, token) in tokens.iter().enumerate() {
        let key = token.key.as_str();
        if let Some(word) = spelling::corrected(key) {
            pieces.push(Token { key: word.to_owned(), ..token.clone() });
            continue;
        }
        let lengths = match key {
            // Offsets in bytes are offsets into the text only for unbroken ASCII.
            _ if token.class != Class::Letters || !token.text.is_ascii() => None,
            _ if key.len() != token.span.end - token.span.start => None,
            "cannot" => Some(vec![3, 3]),
            "howmany" | "howmuch" => Some(vec![3, 4]),
            _ if key.len() > 2 && key.ends_with('n') && t.starts(at + 1, "'t") => {
                Some(vec![key.len() - 1, 1])
            }
            _ => numerals::run_together(key).or_else(|| spelling::number_and_noun(t, at)),
        };
        let Some(lengths) = lengths else {
            pieces.push(token.clone());
            continue;
        };
        let mut start = 0;
        for length in lengths {
            let text = token.text[start..start + length].to_owned();
            let span =
                Span { start: token.span.start + start, end: token.span.start + start + length };
            let gap = if start == 0 { token.gap } else { Gap::None };
            pieces.push(Token { key: key_of(&text), text, span, gap, ..*token });
            start += length;
        }
    }
    pieces
}

pub(in crate::text) fn word(t: Tokens, at: usize) -> (usize, String) {
    if t.key(at) == "¢" {
        return (at + 1, "cents".to_owned());
    }
    let end = clitic(t, at).or_else(|| abbreviation(t, at)).unwrap_or_else(|| {
        let has_apostrophe =
            t.links(at + 1, "'") && t.has(at + 2, Class::Letters) && clitic(t, at + 1).is_none();
        if t.has(at, Class::Letters) && has_apostrophe { at + 3 } else { at + 1 }
    });
    (end, t.joined(at..end))
}

fn clitic(t: Tokens, at: usize) -> Option<usize> {
    match t.key(at) {
        "n" | "o" => t.phrase(at, "n't|o'clock"),
        "'" if t.is(at + 1, "s re ve ll d m") => Some(at + 2),
        _ => None,
    }
}

fn abbreviation(t: Tokens, at: usize) -> Option<usize> {
    if !t.has(at, Class::Letters) || t.key(at + 1) != "." {
        return None;
    }
    if t.is(at, TITLES) {
        return Some(at + 2);
    }
    let is_letter = |at| t.has(at, Class::Letters) && t.key(at).len() == 1;
    let goes_on = |next: usize| {
        next < t.len() && !t.capitalised(next) && !t.is(next, "how what if find he she they")
    };
    if is_letter(at) && is_letter(at + 2) && t.links(at + 1, ".") {
        return Some(at + 3 + usize::from(t.key(at + 3) == "." && goes_on(at + 4)));
    }
    let fits = match t.key(at) {
        "in" => t.has(back(at, 1), Class::Digits) || t.is(back(at, 1), "½ ¼ ¾"),
        "no" | "rs" => t.has(at + 2, Class::Digits),
        key => among(key, ABBREVIATIONS),
    };
    (fits && goes_on(at + 2)).then_some(at + 2)
}
