//! Lists the files in `stories/`, so that the program embeds a new one without a change to its code.

use std::path::PathBuf;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=stories");
    let mut entries = Vec::new();
    for entry in fs::read_dir("stories")? {
        if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix(".txt") {
            entries.push(format!(r#"("{name}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/stories/{name}.txt")))"#));
        }
    }
    entries.sort();
    fs::write(
        PathBuf::from(env::var("OUT_DIR")?).join("stories.rs"),
        format!("&[{}]", entries.join(",\n")),
    )?;
    Ok(())
}
