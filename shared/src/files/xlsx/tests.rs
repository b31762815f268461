use std::io::Write;

use super::*;
use crate::files::tests::summary;

fn archive(entries: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in entries {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each sheet is its state and its filled cells, as in `A1=text|B1=2`.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let (mut entries, mut list, mut links) = (Vec::new(), String::new(), String::new());
    for (n, (state, cells)) in sheets.iter().enumerate() {
        list += &format!(r#"<sheet name="S{n}" sheetId="{n}" state="{state}" r:id="r{n}"/>"#);
        links += &format!(r#"<Relationship Id="r{n}" Target="worksheets/s{n}.xml"/>"#);
        let cells =
            cells.split('|').filter_map(|cell| cell.split_once('=')).map(|(place, value)| {
                match value {
                    _ if value.parse::<f64>().is_ok() => {
                        format!(r#"<c r="{place}"><v>{value}</v></c>"#)
                    }
                    "#REF!" => format!(r#"<c r="{place}" t="e"><v>{value}</v></c>"#),
                    _ => format!(r#"<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>"#),
                }
            });
        let sheet = format!(
            "<worksheet><sheetData><row>{}</row></sheetData></worksheet>",
            cells.collect::<String>()
        );
        entries.push((format!("xl/worksheets/s{n}.xml"), sheet));
    }
    entries
        .push(("xl/workbook.xml".into(), format!("<workbook><sheets>{list}</sheets></workbook>")));
    entries.push((
        "xl/_rels/workbook.xml.rels".into(),
        format!("<Relationships>{links}</Relationships>"),
    ));
    archive(&entries)
}

#[test]
fn reads_the_visible_sheets_of_problems() {
    let bytes = workbook(&[
        ("visible", "A1=Read me first"),
        ("hidden", "A1=Problem|A2=An old draft with 3 cats?"),
        (
            "visible",
            "B1=Week 4|B3=No.|C3=PROBLEM|D3=Answer|B4=1|C4=What is 0.1 + 0.2?|D4=0.30000000000000004|B6=2|C6=#REF!",
        ),
        ("visible", "A1=Question|A2=What is 6 times 7?"),
        ("visible", "A1=Question|B1=Answer|A2=1|B2=0.3"),
    ]);
    assert_eq!(
        summary(&bytes, None),
        ["1|What is 0.1 + 0.2?|0.3", "2|CellError(\"#REF!\")|", "|What is 6 times 7?|"]
    );
    assert_eq!(rows(&bytes).unwrap().iter().map(|row| row.line).collect::<Vec<_>>(), [4, 6, 2]);
}

#[test]
fn reads_a_sheet_without_a_header() {
    let bytes = workbook(&[(
        "visible",
        "A1=1|B1=What is 6 times 7?|A2=2|B2=What is 9 less 4?|XFD1048576=x",
    )]);
    assert_eq!(summary(&bytes, None), ["1|What is 6 times 7?|", "2|What is 9 less 4?|", "|Empty|"]);
    assert_eq!(
        rows(&workbook(&[("visible", "A2=1|B2=2")])),
        Err(FileError::NoProblemColumn { line: 2 })
    );
    assert_eq!(rows(&workbook(&[("visible", "")])), Ok(Vec::new()));
}

#[test]
fn limits_what_is_unpacked() {
    let long = workbook(&[("visible", &format!("A1={}", "a".repeat(20_000)))]);
    assert_eq!(check_archive(&long, 10_000), Err(FileError::WorkbookTooLarge));
    let wide = workbook(&[("visible", "XFD1=a")]);
    assert_eq!(check_archive(&wide, 10_000), Ok(()));
    assert_eq!(read_sheets(&wide, 10_000).unwrap_err(), FileError::WorkbookTooLarge);
}

#[test]
fn names_other_archives_and_damage() {
    let document = archive(&[("word/document.xml".into(), String::new())]);
    assert_eq!(rows(&document), Err(FileError::Unsupported("a Word document")));
    let bytes = workbook(&[("visible", "A1=Problem")]);
    assert!(matches!(rows(&bytes[..bytes.len() / 2]), Err(FileError::DamagedWorkbook(_))));
}
