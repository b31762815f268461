//! Spells a file's answers as plain decimals, whichever separators the spreadsheet's country uses.

/// The plain decimal for `cell`, or else `cell` as written.
///
/// "1,250" and "1.250" can each be read two ways, so they change only when the file's decimal `mark` is known.
pub(super) fn plain(cell: &str, mark: Option<char>) -> String {
    let readings = ['.', ','].map(|mark| read(cell, mark));
    match (readings, mark) {
        ([Some(point), Some(comma)], None) if point != comma => cell.to_owned(),
        ([_, Some(number)], Some(',')) | ([Some(number), _] | [_, Some(number)], _) => number,
        _ => cell.to_owned(),
    }
}

/// The decimal mark that `cell` proves, if it can be read only one way.
pub(super) fn decimal_mark(cell: &str) -> Option<char> {
    match (read(cell, '.'), read(cell, ',')) {
        (Some(_), None) => Some('.'),
        (None, Some(_)) => Some(','),
        _ => None,
    }
}

/// As a spreadsheet shows it: to 15 digits, so that 0.1 + 0.2 is 0.3.
pub(super) fn from_float(value: f64) -> String {
    format!("{value:.14e}").parse().unwrap_or(value).to_string()
}

fn read(cell: &str, mark: char) -> Option<String> {
    let cell: String = cell.chars().map(to_ascii).collect();
    let (sign, unsigned) = cell.strip_prefix('-').map_or(("", cell.as_str()), |rest| ("-", rest));
    if unsigned.contains(['e', 'E']) && unsigned.starts_with(|c: char| c.is_ascii_digit()) {
        return cell
            .replace(mark, ".")
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite())
            .map(from_float);
    }
    let (whole, fraction) = unsigned.split_once(mark).unwrap_or((unsigned, "0"));
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\'']).collect();
    let are_thousands =
        groups[0].len() <= 3 && !whole.starts_with('0') && groups[1..].iter().all(|g| g.len() == 3);
    let is_digits =
        |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if !(groups.len() == 1 || are_thousands) || !groups.iter().chain([&fraction]).all(is_digits) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    Some(format!(
        "{sign}{}{}{fraction}",
        groups.concat(),
        if fraction.is_empty() { "" } else { "." }
    ))
}

fn to_ascii(letter: char) -> char {
    match letter {
        '０'..='９' | '．' | '－' => char::from((u32::from(letter) - 0xfee0) as u8),
        '−' => '-',
        '’' => '\'',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_become_plain_and_the_rest_stays() {
        let cases = [
            ("19.0", None, "19"),
            ("100", None, "100"),
            ("−2,50", None, "-2.5"),
            ("1,250.5", None, "1250.5"),
            ("1.250,5", Some('.'), "1250.5"),
            ("1\u{a0}250", None, "1250"),
            ("0,125", Some('.'), "0.125"),
            ("1.9E+01", None, "19"),
            ("１９", None, "19"),
            ("1,250", Some('.'), "1250"),
            ("1,250", Some(','), "1.25"),
            ("1.250", Some(','), "1250"),
            ("1,250", None, "1,250"),
            ("2 1/2", None, "2 1/2"),
            ("3, 4", None, "3, 4"),
            ("1e999", None, "1e999"),
            ("12 eggs", None, "12 eggs"),
            ("n/a", None, "n/a"),
        ];
        let wrong: Vec<_> =
            cases.iter().filter(|(cell, mark, expected)| plain(cell, *mark) != *expected).collect();
        assert!(wrong.is_empty(), "{wrong:?}");
    }
}
