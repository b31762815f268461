//! What only a teacher's views need: reading and writing files, and practice problems.

use serde_json::json;
use storysum_shared::files::{self, CsvWriter};
use storysum_shared::generate::{Generator, Options, Topic};
use storysum_web::json;
use wasm_bindgen::prelude::*;

const GRADES: std::ops::RangeInclusive<u8> = 1..=6;

#[wasm_bindgen]
pub fn read_rows(bytes: &[u8], name: Option<String>) -> Result<String, JsError> {
    let rows = files::read_rows(bytes, name.as_deref())?.into_iter().map(|row| {
        let (text, error) = (row.text.as_ref().ok(), row.text.as_ref().err().map(ToString::to_string));
        json!({ "line": row.line, "id": row.id, "text": text, "answer": row.answer, "error": error })
    });
    json(&rows.collect::<Vec<_>>())
}

/// `rows` is a JSON array of arrays of strings.
#[wasm_bindgen]
pub fn write_csv(rows: &str) -> Result<String, JsError> {
    let mut writer = CsvWriter::new(Vec::new())?;
    for row in serde_json::from_str::<Vec<Vec<String>>>(rows)? {
        writer.write_row(row)?;
    }
    Ok(String::from_utf8(writer.finish()?)?)
}

/// Each topic, with the grades that it has problems for.
#[wasm_bindgen]
pub fn topics() -> Result<String, JsError> {
    let describe = |&topic: &Topic| {
        let has_problems = |&grade: &u8| generator(Some(topic), Some(grade), 0).next().is_some();
        let grades: Vec<u8> = GRADES.filter(has_problems).collect();
        json!({ "id": topic.name(), "name": topic.title(), "grades": grades })
    };
    json(&Topic::ALL.iter().map(describe).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn practice(
    topic: Option<String>,
    grade: Option<u8>,
    count: usize,
    seed: u32,
) -> Result<String, JsError> {
    let topic = topic.map(|topic| topic.parse()).transpose()?;
    let problems = generator(topic, grade, seed).filter_map(|problem| {
        let (equation, exact) = (problem.equation?.display(&[]), problem.answer?.to_string());
        Some(json!({ "text": problem.text, "equation": equation, "exact": exact }))
    });
    json(&problems.take(count).collect::<Vec<_>>())
}

fn generator(topic: Option<Topic>, grade: Option<u8>, seed: u32) -> Generator {
    Generator::new(seed.into(), Options { topic, grade, ..Options::default() })
}

fn main() {
    storysum_web::report_panics();
}
