//! Reads treebanks, and other parsers' output, in CoNLL-U.

use super::{Parse, Tag};

/// A sentence with its given tags and tree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence {
    pub words: Vec<String>,
    pub parse: Parse,
}

/// Why a text is not CoNLL-U.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ConlluError {
    line: usize,
    cause: String,
}

/// Reads every sentence. Multiword tokens (`3-4`) and empty nodes (`8.1`) are no words of the tree and are skipped.
pub fn read_conllu(text: &str) -> Result<Vec<Sentence>, ConlluError> {
    let lines: Vec<(usize, &str)> =
        (1..).zip(text.trim_start_matches('\u{feff}').lines()).collect();
    let mut sentences = Vec::new();
    for block in lines.split(|(_, line)| line.trim().is_empty()) {
        let mut sentence = Sentence::default();
        for &(line, text) in block.iter().filter(|(_, text)| !text.starts_with('#')) {
            add_word(&mut sentence, text).map_err(|cause| ConlluError { line, cause })?;
        }
        if !sentence.words.is_empty() {
            check_tree(&sentence.parse)
                .map_err(|cause| ConlluError { line: block[0].0, cause: cause.into() })?;
            sentences.push(sentence);
        }
    }
    Ok(sentences)
}

fn add_word(sentence: &mut Sentence, line: &str) -> Result<(), String> {
    let columns: Vec<&str> = line.split('\t').collect();
    let [id, word, _, tag, _, _, head, _, _, _] = columns[..] else {
        return Err(format!("expected 10 tab-separated columns, found {}", columns.len()));
    };
    if id.contains(['-', '.']) {
        return Ok(());
    }
    let expected = sentence.words.len() + 1;
    if id.parse() != Ok(expected) {
        return Err(format!("expected word number {expected}, found `{id}`"));
    }
    let head: usize =
        head.parse().map_err(|_| format!("the head `{head}` is not a word number"))?;
    sentence
        .parse
        .tags
        .push(Tag::from_name(tag).ok_or_else(|| format!("`{tag}` is not a universal tag"))?);
    sentence.parse.heads.push(head.checked_sub(1));
    sentence.words.push(word.to_owned());
    Ok(())
}

fn check_tree(parse: &Parse) -> Result<(), &'static str> {
    let length = parse.heads.len();
    if parse.heads.iter().flatten().any(|&head| head >= length) {
        return Err("a head lies outside this sentence");
    }
    if (0..length).any(|word| parse.ancestors(word).count() == length) {
        return Err("this sentence's heads form a cycle");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(id: &str, word: &str, tag: &str, head: &str) -> String {
        format!("{id}\t{word}\t_\t{tag}\t_\t_\t{head}\t_\t_\t_\r\n")
    }

    #[test]
    fn reads_words_and_skips_ranges_and_empty_nodes() {
        let text = [
            "\u{feff}# text = Kofi's hat\n".into(),
            line("1-2", "Kofi's", "_", "_"),
            line("1", "Kofi", "PROPN", "3"),
            line("2", "'s", "PART", "1"),
            line("2.1", "own", "ADJ", "_"),
            line("3", "hat", "NOUN", "0"),
            "\n\n".into(),
            line("1", "和", "CONJ", "0"),
        ];
        let sentences = read_conllu(&text.concat()).unwrap();
        assert_eq!(sentences.len(), 2);
        assert_eq!(sentences[0].words, ["Kofi", "'s", "hat"]);
        assert_eq!(sentences[0].parse.tags, [Tag::Propn, Tag::Part, Tag::Noun]);
        assert_eq!(sentences[0].parse.heads, [Some(2), Some(0), None]);
        assert_eq!(sentences[1].parse.tags, [Tag::Cconj]);
    }

    #[test]
    fn names_the_line_and_the_cause() {
        let texts = [
            "# a comment\n1 hat NOUN".into(),
            line("2", "hat", "NOUN", "0"),
            line("1", "hat", "NN", "0"),
            line("1", "hat", "NOUN", "_"),
            line("1", "hat", "NOUN", "2"),
            line("1", "a", "DET", "2") + &line("2", "hat", "NOUN", "1"),
        ];
        assert_eq!(
            texts.map(|text| read_conllu(&text).unwrap_err().to_string()),
            [
                "line 2: expected 10 tab-separated columns, found 1",
                "line 1: expected word number 1, found `2`",
                "line 1: `NN` is not a universal tag",
                "line 1: the head `_` is not a word number",
                "line 1: a head lies outside this sentence",
                "line 1: this sentence's heads form a cycle",
            ]
        );
    }
}
