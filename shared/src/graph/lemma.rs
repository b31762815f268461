//! Decides whether two nouns name the same thing.

/// Plurals that no rule covers. They match at a word's end, as in "firemen".
const IRREGULAR: [(&str, &str); 12] = [
    ("children", "child"),
    ("men", "man"),
    ("people", "person"),
    ("feet", "foot"),
    ("teeth", "tooth"),
    ("geese", "goose"),
    ("mice", "mouse"),
    ("oxen", "ox"),
    ("pence", "penny"),
    ("cacti", "cactus"),
    ("radii", "radius"),
    ("vertices", "vertex"),
];

/// Endings that differ between a singular and its plural once the `s` is gone, and what both become.
const ENDINGS: [(&str, &str); 11] = [
    ("ie", "y"),
    ("ve", "f"),
    ("fe", "f"),
    ("oe", "o"),
    ("xe", "x"),
    ("che", "ch"),
    ("she", "sh"),
    ("sse", ""),
    ("se", ""),
    ("zze", "z"),
    ("tre", "ter"),
];

/// A key that an English noun shares with its plural and possessive. It need not be a word: "horse" gives "hor".
/// Nouns in other scripts are their own keys.
pub(super) fn lemma(noun: &str) -> String {
    let lower = noun.to_lowercase().replace('’', "'");
    let stem = lower.trim_end_matches(['s', '\'']);
    if stem.len() < 2 {
        return lower;
    }
    let whole = lower.strip_suffix("'s").unwrap_or(&lower);
    match replace_ending(whole, &IRREGULAR) {
        Some(singular) => singular.trim_end_matches('s').trim_end_matches("se").to_owned(),
        None => replace_ending(stem, &ENDINGS).unwrap_or_else(|| stem.to_owned()),
    }
}

fn replace_ending(word: &str, endings: &[(&str, &str)]) -> Option<String> {
    endings.iter().find_map(|(old, new)| Some(word.strip_suffix(old)?.to_owned() + new))
}

#[cfg(test)]
mod tests {
    use super::lemma;

    fn pairs_where(pairs: &'static str, matching: bool) -> Vec<(&'static str, &'static str)> {
        let pairs = pairs.split_whitespace().map(|pair| pair.split_once('/').unwrap());
        pairs.filter(|(a, b)| (lemma(a) == lemma(b)) == matching).collect()
    }

    #[test]
    fn forms_of_one_noun_match() {
        let pairs = "shell/Shells box/boxes peach/peaches dish/dishes glass/glasses bus/buses horse/horses \
            cookie/cookies berry/berries toy/toys pie/pies leaf/leaves knife/knives glove/gloves potato/potatoes \
            shoe/shoes photo/photos quiz/quizzes prize/prizes child/children's fireman/firemen person/people \
            foot/feet mouse/mice goose/geese cactus/cacti penny/pence vertex/vertices Rosa/rosa’s girls'/girl \
            James/James's metre/meters sheep/sheep 苹果/苹果";
        assert_eq!(pairs_where(pairs, false), []);
    }

    #[test]
    fn different_nouns_do_not() {
        assert_eq!(
            pairs_where(
                "plan/planes can/canes cap/capes pin/pines car/cards m/ms Tim/time 苹果/水果",
                true
            ),
            []
        );
    }
}
