//! Reads the wording files: word lists, phrases, settings and scenes.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::scene::Scene;

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../wording/en/", $name, ".txt")))),*]
    };
}

pub(super) const FILES: &[(&str, &str)] = files!(
    "names" "words" "phrases" "settings-owners" "settings-deeds" "settings-places" "settings-groups"
    "change" "combine" "compare" "groups" "rates" "money" "measures" "fractions" "geometry" "puzzles"
    "chains" "everyday" "remainders" "ratios" "series" "factors" "conversions" "riddles"
);

const HEADER: &str = "wording 1";

/// Templates by name. `<name>` in a template stands for one of them.
pub(super) type Lists = HashMap<&'static str, Vec<&'static str>>;

#[derive(Default)]
pub(super) struct Wording {
    pub lists: Lists,
    /// By family: lists that go together, and that hide the shared lists of the same names.
    pub settings: HashMap<&'static str, Vec<Lists>>,
    pub scenes: Vec<Scene>,
}

impl Wording {
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Wording> = LazyLock::new(|| {
            let mut wording = Wording::default();
            for (name, text) in FILES {
                // The files are compiled in, and every test of this module reads them.
                wording.add(text).unwrap_or_else(|error| panic!("{name}.txt: {error}"));
            }
            wording
        });
        &ENGLISH
    }

    pub fn list(&self, name: &str) -> &[&'static str] {
        self.lists.get(name).map_or(&[], Vec::as_slice)
    }

    /// Adds a file, whose blocks are separated by blank lines.
    pub fn add(&mut self, text: &'static str) -> Result<(), String> {
        let text = text.strip_prefix(HEADER).ok_or(format!("the first line is not `{HEADER}`"))?;
        let lines: Vec<_> = text.lines().map(str::trim).filter(|l| !l.starts_with('#')).collect();
        for block in lines.split(|line| line.is_empty()) {
            let Some((head, body)) = block.split_first() else { continue };
            self.add_block(head, body).map_err(|error| format!("{head}: {error}"))?;
        }
        Ok(())
    }

    fn add_block(&mut self, head: &'static str, body: &[&'static str]) -> Result<(), String> {
        match head.split_once(' ').unwrap_or((head, "")) {
            ("lists", _) => add_lists(&mut self.lists, body.iter().copied())?,
            ("phrase", name) => self.lists.entry(name).or_default().extend(body),
            ("settings", family) => {
                for line in body {
                    let mut lists = Lists::new();
                    add_lists(&mut lists, line.split(';'))?;
                    self.settings.entry(family).or_default().push(lists);
                }
            }
            ("scene", name) => self.scenes.extend(Scene::parse(name, body)?),
            _ => return Err("a block starts with lists, phrase, settings or scene".into()),
        }
        Ok(())
    }
}

fn add_lists(lists: &mut Lists, lines: impl Iterator<Item = &'static str>) -> Result<(), String> {
    for line in lines {
        let (name, entries) = line.split_once(':').ok_or(format!("no colon in `{line}`"))?;
        lists.entry(name.trim()).or_default().extend(entries.split(',').map(str::trim));
    }
    Ok(())
}
