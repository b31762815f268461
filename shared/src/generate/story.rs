//! Words a plan: finds clauses for its amounts, and arranges them into sentences.

use fastrand::Rng;

use super::algebra::{Set, members};
use super::numbers::{Format, Numbers};
use super::people::{Mentions, Person};
use super::plan::Plan;
use super::scene::{Line, Scene};
use super::template::Stage;
use super::wording::Wording;
use super::{below, grammar, pick, shuffle};

const COVER_TRIES: usize = 6;
const PAST_SHARE: f32 = 0.68;
/// How often two clauses share a sentence.
const JOIN_SHARE: f32 = 0.22;
/// Clauses longer than this keep a sentence to themselves.
const SHORT_CLAUSE_WORDS: usize = 13;
const COMMANDS: [&str; 5] = ["find", "work out", "calculate", "determine", "figure out"];

pub(super) fn tell(
    scene: &Scene,
    plan: &Plan,
    numbers: &Numbers,
    stage: &mut Stage,
) -> Option<String> {
    let (question, mut lines) = (0..COVER_TRIES).find_map(|_| cover(scene, plan, stage.rng))?;
    lines.splice(0..0, scene.openings.iter().copied());
    lines.sort_by_key(|line| line.stage);
    let mut templates: Vec<_> = lines.iter().map(|line| line.template).collect();
    if let Some(aside) = pick(&scene.asides, stage.rng).filter(|_| plan.wants_aside) {
        let first = templates.len().min(1);
        templates.insert(first + below(templates.len() + 1 - first, stage.rng), aside);
    }

    let mut word = |template: &str| {
        let clause = stage.expand(template);
        with_numbers(&clause, scene, plan, numbers, stage.rng)
    };
    let question = word(question.template)?;
    let mut clauses = templates.into_iter().map(word).collect::<Option<Vec<_>>>()?;
    clauses.retain(|clause| !clause.is_empty());

    let is_dated =
        |clause: &String| Wording::english().list("past-words").iter().any(|w| clause.contains(w));
    let past = stage.rng.f32() < PAST_SHARE || clauses.iter().chain([&question]).any(is_dated);
    let sentences = arrange(clauses, &question, stage);
    let mut mentions = Mentions::new(&stage.people, stage.rng);
    let sentences: Vec<_> = sentences.iter().flat_map(|s| s.split_inclusive(". ")).collect();
    let finish = |(at, sentence): (usize, &&str)| {
        mentions.asking = at + 1 == sentences.len();
        grammar::finish(sentence, past, &stage.people, &mut mentions, stage.rng)
    };
    let text = sentences.iter().enumerate().map(finish).collect::<Vec<_>>().join(" ");
    // A narrator comes last in a list of people, and is not one of "them".
    let clashes = ["I and ", "I, ", "hey ", "etween them"].iter().any(|words| text.contains(words));
    (!clashes || !stage.people.iter().any(Person::is_narrator)).then_some(text)
}

/// A question and facts that between them give each stated amount exactly once.
fn cover(scene: &Scene, plan: &Plan, rng: &mut Rng) -> Option<(Line, Vec<Line>)> {
    let usable = |line: &Line| {
        let is_silent = line.template.starts_with("{~") && !line.template.contains(' ');
        line.mentions & !(line.exact & plan.stated | line.vague & plan.vague) == 0
            && !(is_silent && line.mentions & plan.withheld != 0)
    };
    let questions =
        scene.questions.iter().filter(|(asked, line)| *asked == plan.asked && usable(line));
    let question = pick(&questions.collect::<Vec<_>>(), rng)?.1;
    let mut facts: Vec<_> = scene.facts.iter().copied().filter(usable).collect();
    let hintable = facts.iter().filter(|line| members(line.mentions).count() == 1);
    let required: Set = hintable.fold(plan.stated, |set, line| set | line.mentions);
    shuffle(&mut facts, rng);
    let mut told = question.mentions;
    facts.retain(|line| {
        let is_new = line.mentions & told == 0;
        told |= if is_new { line.mentions } else { 0 };
        is_new
    });
    (required & !told == 0).then_some((question, facts))
}

/// Fills `{amount}`, `{amount~}`, `{~amount}` and an aside's `{2..9}`.
fn with_numbers(
    clause: &str,
    scene: &Scene,
    plan: &Plan,
    numbers: &Numbers,
    rng: &mut Rng,
) -> Option<String> {
    let mut pieces = clause.split('{');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let (slot, rest) = piece.split_once('}')?;
        let index = scene.amounts.iter().position(|amount| amount.name == slot.trim_matches('~'));
        text += &match index.map(|index| (index, scene.amounts[index].format)) {
            _ if slot.starts_with('~') || slot.ends_with('?') => String::new(),
            Some((i, format)) if plan.stated >> i & 1 == 1 => {
                numbers.write(&numbers.values[i], format)
            }
            Some((_, Format::Money)) => "some money".into(),
            Some(_) => "some".into(),
            None if slot.contains("..") => {
                let (range, format) = Format::split(slot);
                let value =
                    numbers.draw_from(range, format, rng).filter(|v| numbers.is_free(v, plan))?;
                numbers.write(&value, format)
            }
            None => format!("{{{slot}}}"),
        };
        text += rest;
    }
    Some(text.trim().to_owned())
}

/// Joins some clauses, and sometimes moves the last ones into the question.
fn arrange(mut clauses: Vec<String>, question: &str, stage: &mut Stage) -> Vec<String> {
    let is_simple = |clause: &str| {
        [",", ":", ". ", "if ", "but ", "after ", "when "].iter().all(|mark| !clause.contains(mark))
    };
    let is_short =
        |clause: &str| is_simple(clause) && clause.split(' ').count() <= SHORT_CLAUSE_WORDS;
    let last_sentence = question.rsplit([',', '.']).next().unwrap_or(question).trim();
    let mark = if COMMANDS.iter().any(|verb| last_sentence.starts_with(verb)) { '.' } else { '?' };
    if let Some(first) = clauses.first_mut() {
        *first = first.trim_start_matches("then ").replace(" also ", " ");
    }

    let is_condition = |clause: &str| {
        is_short(clause) && ["that ", "now ", "some "].iter().all(|word| !clause.contains(word))
    };
    let movable = clauses.iter().rev().take(2).take_while(|clause| is_condition(clause)).count();
    let moved = if is_simple(question) {
        movable.min([0, 0, 0, 0, 0, 0, 0, 1, 1, 2][below(10, stage.rng)])
    } else {
        0
    };
    let stands_alone = !question
        .split(' ')
        .any(|word| ["it", "its", "they", "their", "them", "that"].contains(&word));
    let conditions = clauses.split_off(clauses.len() - moved);
    let condition = conditions.into_iter().reduce(|first, second| join(&first, &second, stage.rng));
    let question = match condition.as_deref().map(|clause| clause.trim_start_matches("then ")) {
        None => format!("{question}{mark}"),
        Some(condition) if stands_alone && stage.rng.f32() < 0.3 => {
            format!("{question} if {condition}{mark}")
        }
        Some(condition) => format!("if {condition}, {question}{mark}"),
    };

    let mut sentences = Vec::new();
    let mut clauses = clauses.into_iter().peekable();
    while let Some(mut clause) = clauses.next() {
        let may_join =
            is_short(&clause) && !clause.contains(" and ") && stage.rng.f32() < JOIN_SHARE;
        if let Some(next) = clauses.next_if(|next| may_join && is_short(next)) {
            clause = join(&clause, &next, stage.rng);
        }
        if let Some(rest) = clause.strip_prefix("then ") {
            clause = format!("{} {rest}", stage.expand("<then>"));
        }
        sentences.push(clause + ".");
    }
    sentences.push(question);
    sentences
}

fn join(first: &str, second: &str, rng: &mut Rng) -> String {
    let rest = second.trim_start_matches("then ");
    let then = if rest != second && rng.bool() { "then" } else { "" };
    let is_new_verb =
        |rest: &str| rest.split_whitespace().next().is_some_and(|verb| !first.contains(verb));
    let subject =
        first.trim_start_matches("then ").split(' ').next().filter(|word| word.ends_with('_'));
    match subject
        .and_then(|subject| Some((subject, rest.strip_prefix(subject)?.strip_prefix(' ')?)))
    {
        Some((subject, rest)) if is_new_verb(rest) && rng.f32() < 0.7 => {
            format!("{first} and {then} {subject}silent {rest}")
        }
        _ => format!("{first}{} and {then} {rest}", if rng.bool() { "," } else { "" }),
    }
}
