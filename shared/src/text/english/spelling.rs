//! Number words as they are mistyped.

use super::lexicon::{MEASURES, MONEY};
use super::numerals::{denominator, is_number_word, run_together};
use crate::text::tokens::{Tokens, among};

/// Each word with its common misspellings, none of which is a word or a usual name.
const MISSPELLINGS: [(&str, &str); 24] = [
    ("three", "thre threee trhee"),
    ("five", "fiev fvie"),
    ("seven", "sevn seveen"),
    ("eight", "eigt eihgt eght"),
    ("eleven", "elevan elevin"),
    ("twelve", "twelv twleve tweleve twelwe"),
    ("thirteen", "thirten thriteen therteen"),
    ("fourteen", "forteen fourten"),
    ("fifteen", "fiften fiveteen fivteen fithteen"),
    ("sixteen", "sixteeen"),
    ("seventeen", "seventen sevinteen"),
    ("eighteen", "eightteen eighten eigteen"),
    ("nineteen", "ninteen nineten"),
    ("twenty", "twenny tweny twnety twentey twety"),
    ("thirty", "thrity thirthy therty thirdy"),
    ("forty", "fourty fourtey"),
    ("fifty", "fivety fiffty fity fifthy"),
    ("seventy", "sevinty seventey"),
    ("eighty", "eightty eigty eigthy"),
    ("ninety", "ninty ninetey"),
    ("hundred", "hundered hundread hunderd hundrad hundrd hunred hudred hundret"),
    ("thousand", "thousend thousnd thousan thosand thousant thausand"),
    ("million", "milion millon"),
    ("dozen", "dozan dozin dozzen"),
];

pub(super) fn corrected(key: &str) -> Option<&'static str> {
    MISSPELLINGS.iter().find(|(_, slips)| among(key, slips)).map(|&(word, _)| word)
}

/// The lengths of the words in "fiveapples" or "twentyfivecents".
pub(super) fn number_and_noun(t: Tokens, at: usize) -> Option<Vec<usize>> {
    const LONGEST: usize = 40;
    /// As in "sixties", "foursomes" and "millionaires".
    const ENDINGS: &str = "ties ies ths teens somes folds aires ers eners pins pence";
    let key = t.key(at);
    if !(6..=LONGEST).contains(&key.len()) || denominator(key).is_some() {
        return None;
    }
    let is_numeral = |head| is_number_word(head) || run_together(head).is_some();
    let cut = (3..key.len() - 2).rfind(|&cut| is_numeral(&key[..cut]))?;
    let (head, noun) = key.split_at(cut);
    let is_known = among(noun, MEASURES)
        || among(noun, MONEY)
        || noun.len() > 3 && (0..t.len()).any(|other| t.key(other) == noun);
    // Many words begin as "tenants" and "oneness" do.
    let is_plural =
        noun.len() > 3 && noun.ends_with('s') && !among(head, "one ten") && !t.capitalised(at);
    ((is_known || is_plural) && !among(noun, ENDINGS))
        .then(|| [run_together(head).unwrap_or(vec![cut]), vec![noun.len()]].concat())
}
