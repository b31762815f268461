//! A word as the classifiers see it: hashes of its spelling, its ends and its shape.
//!
//! Hashes have a fixed width and no random keys, because stored weights are found by them.

/// Folds `parts` into one hash.
#[inline]
pub(super) fn hash(parts: impl IntoIterator<Item = u32>) -> u32 {
    let mix = |state: u64, part| {
        (state.rotate_left(29) ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    (parts.into_iter().fold(0x243f_6a88_85a3_08d3, mix) >> 32) as u32
}

/// An array of features, each a conjunction of `u32` values. Its place in the list keeps a feature apart from others.
macro_rules! features {
    ($([$($part:expr),*]),* $(,)?) => {{
        let mut template = 0;
        [$({ template += 1; $crate::syntax::token::hash([template, $($part),*]) }),*]
    }};
}
pub(super) use features;

/// The default token stands for the space beyond a sentence's ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Token {
    /// In lower case, with every run of digits made the same.
    pub word: u32,
    /// The first 1 to 4 characters of `word`.
    pub prefixes: [u32; 4],
    /// The last 1 to 5 characters of `word`.
    pub suffixes: [u32; 5],
    /// Runs of character classes: "McCoy-2" is `XxXx-0`.
    pub shape: u32,
    /// Whether the sentence has any capital. If not, lower case is no evidence against a name.
    pub cased: bool,
    /// In characters, capped. It tells much about a Chinese word.
    pub length: u32,
}

impl Token {
    pub fn all(words: &[impl AsRef<str>]) -> Vec<Token> {
        let cased = words.iter().any(|word| word.as_ref().chars().any(char::is_uppercase));
        let mut buffer = Vec::new();
        words.iter().map(|word| Token::new(word.as_ref(), cased, &mut buffer)).collect()
    }

    fn new(word: &str, cased: bool, letters: &mut Vec<u32>) -> Token {
        letters.clear();
        letters.extend(word.chars().map(|letter| u32::from(class(letter))));
        letters.dedup();
        let shape = hash(letters.iter().copied().take(5));

        letters.clear();
        letters.extend(
            word.chars().flat_map(char::to_lowercase).map(|letter| u32::from(plain(letter))),
        );
        letters.dedup_by(|a, b| a == b && *a == u32::from('0'));
        Token {
            word: hash(letters.iter().copied()),
            prefixes: std::array::from_fn(|n| hash(letters.iter().copied().take(n + 1))),
            suffixes: std::array::from_fn(|n| hash(letters.iter().copied().rev().take(n + 1))),
            shape,
            cased,
            length: letters.len().min(8) as u32,
        }
    }

    /// The same token as a word that training never saw, so that the models learn to guess from ends and context.
    pub fn disguised(self) -> Token {
        let mut token = Token { word: 1, ..self };
        token.prefixes[2..].fill(1);
        token.suffixes[3..].fill(1);
        token
    }
}

/// One character for those that differ only by keyboard.
fn plain(letter: char) -> char {
    match letter {
        '0'..='9' => '0',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '。' => '.',
        '！'..='～' => plain(char::from((u32::from(letter) - 0xfee0) as u8)),
        _ => letter,
    }
}

fn class(letter: char) -> char {
    match plain(letter) {
        letter if letter.is_uppercase() => 'X',
        letter if letter.is_lowercase() => 'x',
        letter if letter.is_alphabetic() => '字',
        other => other,
    }
}
