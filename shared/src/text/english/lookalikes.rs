//! English that looks like a number and is none: "the red one", "3rd", "Room 12", "a third box",
//! "half past".

use super::lexicon::{AUXILIARIES, DETERMINERS, MONEY, ends_in_s, is_content_word, is_measure};
use super::numerals::{is_number_word, ordinal, past_hyphen, spelled_ordinal};
use crate::text::digits::CURRENCY_SIGNS;
use crate::text::tokens::{Class, Tokens, back};

pub(super) const ORDINAL_ENDINGS: &str = "st nd rd th";
const ADJECTIVES: &str = "red blue green yellow black white brown pink purple orange gray grey \
    gold silver big small large little long short tall new old young cheap expensive heavy light \
    good bad bigger smaller larger longer shorter taller newer older younger cheaper heavier \
    lighter faster slower better other last next previous same middle final medium regular";

/// The end of an ordinal, a name such as 3D, or a number that only labels something.
pub(in crate::text) fn identifier(t: Tokens, at: usize) -> Option<usize> {
    if is_zero_of_scale(t, at) {
        return Some(at + 1);
    }
    if !t.has(at, Class::Digits) {
        let is_tens = t.key(at).ends_with("ty") && is_number_word(t.key(at));
        let next = past_hyphen(t, at + 1);
        // "A twenty second delay" lasts twenty seconds.
        let is_ordinal = || {
            ordinal(t.key(next))
                .is_some_and(|n| n < 10 && (n != 2 || t.is(back(at, 1), "the his her")))
        };
        let is_counted =
            || is_counted_rank(t, at, next + 1) || t.is(past_hyphen(t, next + 1), "graders");
        return (is_tens && is_ordinal() && !is_counted()).then_some(at + 1);
    }
    if t.glued(at + 1) && t.is(at + 1, ORDINAL_ENDINGS) {
        return (!is_counted_rank(t, at, at + 2)).then_some(at + 2);
    }
    if t.glued(at + 1)
        && (t.text(at + 1) == "D" && t.is(at, "2 3") || t.is(at + 1, "s") && t.key(at).len() == 4)
    {
        return Some(at + 2);
    }
    let has_letter = t.glued(at + 1) && t.is(at + 1, "a b c d e f");
    is_label(t, at).then_some(at + 1 + usize::from(has_letter))
}

/// The end of "degrees below zero" or "below zero", which makes the number before it negative.
pub(super) fn below_zero(t: Tokens, at: usize) -> Option<usize> {
    let unit = t.phrase(at, "degrees|degree|°|℃|℉").unwrap_or(at);
    t.phrase(
        unit + usize::from(t.is(unit, "c f celsius fahrenheit centigrade")),
        "below zero|below 0",
    )
}

/// Whether this is the zero of "5 below zero".
fn is_zero_of_scale(t: Tokens, at: usize) -> bool {
    let is_number = |at| t.has(at, Class::Digits) || is_number_word(t.key(at));
    t.is(at, "zero 0")
        && (3..=5)
            .map(|steps| back(at + 1, steps))
            .any(|number| is_number(number) && below_zero(t, number + 1) == Some(at + 1))
}

/// Whether an ordinal is one that sums are done with: "every third day", "5th from the front".
pub(super) fn is_counted_rank(t: Tokens, at: usize, end: usize) -> bool {
    const PLACES: &str = "from the front|from the back|from the left|from the right|from the top|\
        from the bottom|from the end|from the start|in line|in the line|in a line|in the queue|\
        in a queue|birthday";
    let in_sequence = t.has(at, Class::Digits) && t.is(end, "term row figure floor multiple number")
// "The first term is 3" only says which term is given.
|| t.is(end, "term") && spelled_ordinal(t, at).is_some_and(|(_, rank)| rank > 4);
    in_sequence
        || t.is(back(at, 1), "every") && t.key(at) != "second"
        || t.starts(end, PLACES) && !t.is(back(at, 1), "a -")
}

fn is_label(t: Tokens, at: usize) -> bool {
    const ALWAYS: &str = "grade room route highway channel platform gate apartment flight";
    const IF_CAPITALISED: &str = "class year team group bus train car truck box bag jar tank \
        machine store shop school plan option table shelf section building farm factory pipe pump \
        player student test";
    let (noun, before) = (back(at, 1), back(at, 2));
    if t.links(at + 1, ". , / :") && t.has(at + 2, Class::Digits)
        || t.is(at + 1, "%")
        || is_measure(t, at + 1)
    {
        return false;
    }
    // "In the room 12 people wait" and "in third grade 25 pupils" count people.
    let is_described = t.is(before, DETERMINERS) && !t.capitalised(noun)
        || t.is(before, ORDINAL_ENDINGS)
        || ordinal(t.key(before)).is_some();
    let has_letter = t.glued(at + 1) && t.is(at + 1, "a b c d e f") && t.capitalised(at + 1);
    let is_class =
        t.is(noun, "class classes form section year grade seat") || t.is(at + 2, "has have had");
    if has_letter && is_class {
        return true;
    }
    if t.is(noun, ALWAYS) && is_counted_along(t, t.key(noun)) {
        return false;
    }
    let is_named_so = || {
        (0..t.len()).any(|other| {
            t.key(other) == t.key(noun) && t.capitalised(other) && t.has(other + 1, Class::Digits)
        })
    };
    match t.key(noun) {
        "#" => true,
        "." => t.is(before, "no"),
        "number" => t.is(before, ALWAYS) || t.is(before, "bus train house jersey locker seat"),
        "grade" => !is_described && t.key(at).parse().is_ok_and(|grade: u8| grade <= 12),
        _ if t.is(noun, ALWAYS) => {
            !is_described
                && (t.capitalised(noun) || !ends_in_s(t, at + 1) || t.is(at + 1, AUXILIARIES))
        }
        _ => {
            t.is(noun, IF_CAPITALISED)
                && (t.capitalised(noun) || t.is(at + 1, "has have had") && is_named_so())
                && t.key(at).len() == 1
                && !is_described
        }
    }
}

/// Whether sums are done with the numbers of rooms or gates: "5 rooms further", "Bo's room number".
fn is_counted_along(t: Tokens, noun: &str) -> bool {
    const ALONG: &str = "further farther along down up past beyond before after ahead higher lower";
    (0..t.len()).any(|at| {
        t.key(at).strip_suffix('s') == Some(noun)
            && t.is(at + 1, ALONG)
            && t.has(back(at, 1), Class::Digits)
            || t.key(at) == noun && t.is(at + 1, "number") && t.is(at + 2, "? is does")
    })
}

/// Whether the word "one" here stands for a noun, or belongs to an idiom.
pub(super) fn is_pronoun_one(t: Tokens, at: usize) -> bool {
    const OCCASIONS: &str = "day morning afternoon evening night weekend summer winter time \
        monday friday saturday sunday";
    const VERBS: &str = "cost weigh take took hold held get got need ate went ran made sold \
        bought broke contain measure";
    let (before, next) = (back(at, 1), at + 1);
    let opens_story =
        (at == 0 || t.is(before, ". ! ?")) && t.is(next, OCCASIONS) && !t.is(next + 1, AUXILIARIES);
    if opens_story
        || t.starts(at, "one another|one after another|one by one|one-way|one way|one-time")
        || t.follows(at, "one by")
    {
        return true;
    }
    if is_measure(t, past_hyphen(t, next))
        || t.is(past_hyphen(t, next), MONEY)
        || t.is(next, "more less fewer")
    {
        return false;
    }
    let is_subject = t.is(before, "another") && is_content_word(t, next) && ends_in_s(t, next);
    if is_subject
        || t.is(before, "each every no which any neither either")
        || is_adjective(t, before) && !t.is(next, "of")
    {
        return true;
    }
    // "One" counts a singular noun, so before anything else it may be the noun itself.
    let counts = is_content_word(t, next)
        && !ends_in_s(t, next)
        && !t.key(next).ends_with("ed")
        && !t.is(next, VERBS);
    let is_recipient =
        t.is(back(at, 3), "give gives gave giving hand hands handed lend lends lent");
    let is_described = t.is(before, "the this that")
        || t.follows(at, "'s") && !t.is(back(at, 3), "there that it here")
        || is_content_word(t, before)
            && !is_recipient
            && (t.is(back(at, 2), "the a an his her their my") || t.links(back(at, 2), "-"));
    is_described && !counts && !t.is(next, "of")
}

fn is_adjective(t: Tokens, at: usize) -> bool {
    t.is(at, ADJECTIVES)
        || ordinal(t.key(at)).is_some()
        || t.is(at, ORDINAL_ENDINGS)
        || t.key(at).ends_with("est") && t.is(back(at, 1), "the")
}

/// Whether "a third" or "three quarters", which ends at `end`, is a fraction and not a rank or
/// coins.
pub(super) fn is_fraction(t: Tokens, at: usize, end: usize) -> bool {
    let name = t.key(end - 1);
    let is_part = t.is(end, "of as full off")
        || is_measure(t, past_hyphen(t, end)) && !t.is(end, "day week month year")
        || t.starts(
            end,
            "the size|the amount|the price|the number|the length|an hour|an inch|a mile|a cup",
        );
    let is_hyphenated = t.key(back(end, 2)) == "-";
    if t.is(past_hyphen(t, end), "grade grader graders place past") {
        return false;
    }
    if name.starts_with("quarter") {
        let about_money = || {
            t.any("dime dimes nickel nickels penny pennies coin coins cent cents change")
                || t.any(CURRENCY_SIGNS)
        };
        // "Three quarters play chess": the subject of a verb, in a story without coins.
        let is_share = || {
            t.is(at, "three")
                && (at == 0 || t.is(at - 1, ". , and but that about only if"))
                && (is_content_word(t, end) || t.is(end, AUXILIARIES))
                && !about_money()
                && !t.any("money worth dollar dollars pocket game")
                && (0..t.len()).filter(|&word| t.is(word, "quarters")).count() == 1
        };
        return is_part
            || is_hyphenated
            || is_share()
            || name == "quarter" && !about_money() && !t.any("quarters");
    }
    match t.key(at) {
        "a" | "an" if name != "half" => {
            let is_compared = t.is(end, "more less fewer larger smaller longer shorter bigger");
            let is_rank = is_content_word(t, end)
                || t.has(end, Class::Digits)
                || t.is(end, "has had with -")
                || t.is(end, "for at") && t.is(end + 1, CURRENCY_SIGNS);
            is_part || is_compared || !is_rank
        }
        "a" | "one" => true,
        _ => {
            is_part
                || is_hyphenated
                || name.ends_with('s') && name != "halves" && !t.has(at, Class::Digits)
        }
    }
}

/// Whether "half", "double" or "pair" is part of a name or an idiom here.
pub(super) fn is_idiom(t: Tokens, at: usize) -> bool {
    const DOUBLE_THINGS: &str = "decker room rooms bed beds jump check checks chocolate scoop \
        cheeseburger cheeseburgers sided";
    const SINGLE_THINGS: &str = "jeans pants trousers shorts scissors glasses sunglasses pajamas \
        pyjamas leggings tights goggles binoculars headphones pliers overalls underwear";
    let next = past_hyphen(t, at + 1);
    match t.key(at) {
        "half" => {
            t.is(back(at, 1), "first second last")
                || t.is(next, "past time marathon brother sister")
        }
        "pair" | "pairs" => {
            t.is(next, "of")
                && (t.is(next + 1, SINGLE_THINGS)
                    || t.is(next + 2, SINGLE_THINGS) && is_content_word(t, next + 1))
        }
        "couple" => !t.is(back(at, 1), "a"),
        "double" | "triple" | "doubles" | "triples" => t.is(next, DOUBLE_THINGS),
        _ => false,
    }
}
