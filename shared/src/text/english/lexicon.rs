//! Word lists that more than one rule needs. Spaces separate the words.

use crate::text::tokens::{Class, Tokens, among};

pub(super) const DETERMINERS: &str =
    "the a an this that these those each every his her their its my your our 's";
pub(super) const PRONOUNS: &str = "i you he she it we they me him them us there";
pub(super) const PREPOSITIONS: &str = "of in on at to for from by with about after before into \
    over under per during between among through than as";
pub(super) const AUXILIARIES: &str = "is are was were am be been do does did has have had will \
    would can could should shall may might must";
const CONNECTIVES: &str =
    "and or but if so then when while because which who what how not also now plus minus times";
pub(super) const MEASURES: &str = "mm cm dm m km in inch inches ft foot feet yd yard yards mi \
    mile miles meter meters metre metres centimeter centimeters centimetre centimetres kilometer \
    kilometers kilometre kilometres mg g kg gram grams kilogram kilograms kilo kilos oz ounce \
    ounces lb lbs pound pounds ton tons tonne tonnes ml l liter liters litre litres cup cups pint \
    pints quart quarts gallon gallons teaspoon teaspoons tablespoon tablespoons acre acres second \
    seconds min minute minutes h hr hrs hour hours day days week weeks month months year years \
    degree degrees";
pub(super) const MONEY: &str = "dollar dollars buck bucks cent cents euro euros pence rupee \
    rupees yuan yen peso pesos usd eur gbp ¢ €";
pub(super) const MONTHS: &str = "january february march april may june july august september \
    october november december jan feb apr aug sep sept oct nov dec";

pub(super) fn is_function_word(key: &str) -> bool {
    [DETERMINERS, PRONOUNS, PREPOSITIONS, AUXILIARIES, CONNECTIVES]
        .iter()
        .any(|list| among(key, list))
}

/// Whether a word is evidence of English.
pub(in crate::text) fn is_common(key: &str) -> bool {
    const SUMS: &str =
        "many much left total all more less cost costs find sum area gets got buys gives gave eats";
    is_function_word(key) || among(key, SUMS) || key.len() > 3 && among(key, MEASURES)
}

/// Whether this may be a noun, verb or adjective.
pub(super) fn is_content_word(t: Tokens, at: usize) -> bool {
    t.has(at, Class::Letters) && !is_function_word(t.key(at))
}

/// Whether this is a unit of measure. "In" is more often not.
pub(super) fn is_measure(t: Tokens, at: usize) -> bool {
    t.is(at, MEASURES) && t.key(at) != "in"
}

/// Whether this has the ending of a plural noun, or of a verb such as "costs".
pub(super) fn ends_in_s(t: Tokens, at: usize) -> bool {
    t.key(at).len() > 2
        && t.key(at).ends_with('s')
        && !t.key(at).ends_with("ss")
        && t.key(at) != "bus"
}
