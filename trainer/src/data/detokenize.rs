//! Turns tokenised English back into text as a person would type it.

const CLITICS: &[&str] = &["s", "t", "d", "m", "ll", "re", "ve", "clock"];

/// Closes the gaps round punctuation, clitics, hyphens and fractions, and leaves untokenised text as it is.
pub(super) fn detokenize(text: &str) -> String {
    let tokens: Vec<_> = text.split_whitespace().collect();
    let at = |index: usize| tokens.get(index).copied().unwrap_or("");
    let mut output = String::new();
    let mut in_quotes = false;
    for (index, &token) in tokens.iter().enumerate() {
        let (second_last, last, next) =
            (at(index.wrapping_sub(2)), at(index.wrapping_sub(1)), at(index + 1));
        let closes =
            matches!(
                token,
                "." | "," | "?" | "!" | ";" | ":" | ")" | "%" | "n't" | "'" | "’" | "”"
            ) || token.strip_prefix(['\'', '’']).is_some_and(|rest| CLITICS.contains(&rest));
        let follows_opening = matches!(last, "" | "$" | "(" | "“")
            || matches!(last, "'" | "’") && CLITICS.contains(&token);
        let quoted = in_quotes && (token == "\"" || last == "\"");
        if !(closes
            || follows_opening
            || quoted
            || joins(last, token, next)
            || joins(second_last, last, token))
        {
            output.push(' ');
        }
        in_quotes ^= token == "\"";
        output.push_str(token);
    }
    output
}

/// Whether `sign` holds its neighbours together: `3 / 4`, `km / h`, `ball - point`, `8 : 30`, but not `9 - 4`.
fn joins(left: &str, sign: &str, right: &str) -> bool {
    let left_is_number = left.ends_with(|c: char| c.is_ascii_digit());
    let right_is_number = right.starts_with(|c: char| c.is_ascii_digit());
    match sign {
        "/" => true,
        "-" => left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphabetic),
        ":" => left_is_number && right_is_number,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_closed() {
        let cases = [
            (
                "Ana 's hat costs $ 4.50 , so she did n't pay .",
                "Ana's hat costs $4.50, so she didn't pay.",
            ),
            (
                "Li ’ s 6 - hour trip at 8 : 30 is 3 / 4 done ?",
                "Li’s 6-hour trip at 8:30 is 3/4 done?",
            ),
            ("the boys ' share ( 20 % ) of 9 - 4", "the boys' share (20%) of 9 - 4"),
            ("He said \" take 2 . \" Then left", "He said \"take 2.\" Then left"),
            (" Already fine,  isn't it? ", "Already fine, isn't it?"),
        ];
        crate::data::check_table(&cases, detokenize);
    }
}
