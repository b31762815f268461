//! The number in front of an exercise: "7.", "(7)", "Q7:", "Problem 7", "7、" or "第7题".

/// What may stand before the number. Longer ones come first.
const OPENERS: [&str; 13] =
    ["problem", "question", "exercise", "task", "no.", "q.", "q", "#", "(", "[", "（", "第", ""];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Marker<'a> {
    pub number: u32,
    /// Its opener. A problem's parts, "(1)" under "1.", have another.
    pub style: &'static str,
    /// A digit follows at once, so "2.5 kg" may as well be no marker.
    pub is_doubtful: bool,
    pub rest: &'a str,
}

impl Marker<'_> {
    pub fn read(line: &str) -> Option<Marker<'_>> {
        let line = line.trim_start().trim_start_matches("**");
        let opens = |opener: &&str| {
            line.get(..opener.len()).is_some_and(|start| start.eq_ignore_ascii_case(opener))
        };
        let style = OPENERS.into_iter().find(opens)?;
        let digits = line[style.len()..].trim_start_matches([' ', '\u{a0}', '#']);
        let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let number =
            digits[..digits.len() - after.len()].parse().ok().filter(|&number| number < 100_000)?;
        let is_named = style.starts_with(|c: char| c.is_ascii_alphabetic() || c == '#');
        let closed =
            after.trim_start_matches(['.', ')', ']', ':', '、', '．', '）', '：', '题', '\t', '*']);
        // "3 - Rosa has" is numbered, but "3 - 2" is a sum.
        let dashed = after.trim_start().strip_prefix(['-', '–', '—']).filter(|rest| {
            rest.starts_with(char::is_whitespace)
                && rest.trim_start().starts_with(char::is_uppercase)
        });
        let is_closed = closed.len() < after.len() && !after.starts_with('*');
        let rest = dashed
            .or((is_closed || is_named && !after.starts_with(char::is_alphabetic))
                .then_some(closed))?;
        let is_doubtful =
            after.starts_with(['.', ':']) && rest.starts_with(|c: char| c.is_ascii_digit());
        // "(3) + 4" is a sum too.
        (!rest.trim_start().starts_with(['+', '×', '÷', '/', '='])).then_some(Marker {
            number,
            style,
            is_doubtful,
            rest: rest.trim(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_style() {
        let lines = [
            "7. Go",
            "7.Go",
            "7) Go",
            "7.) Go",
            " (7) Go",
            "[7] Go",
            "7: Go",
            "7\tGo",
            "7 - Go",
            "#7 Go",
            "Q7. Go",
            "Problem 7: Go",
            "QUESTION #7 Go",
            "**7.** Go",
            "7、Go",
            "（7）Go",
            "第7题：Go",
        ];
        let is_read = |line: &str| {
            Marker::read(line)
                .is_some_and(|m| (m.number, m.rest, m.is_doubtful) == (7, "Go", false))
        };
        assert_eq!(lines.into_iter().filter(|line| !is_read(line)).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn a_problem_may_start_with_a_number() {
        let lines = [
            "7 birds sit",
            "7 - 2",
            "7*3",
            "(7 + 2) × 3",
            "(7) + 2",
            "7.5 kg of rice",
            "7:30 is late",
            "第7天",
            "Quinn has 7.",
        ];
        let is_read = |line: &&str| Marker::read(line).is_some_and(|marker| !marker.is_doubtful);
        assert_eq!(lines.into_iter().filter(is_read).collect::<Vec<_>>(), [""; 0]);
    }
}
