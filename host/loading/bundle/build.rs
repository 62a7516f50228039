//! Indexes the cards of `cards/`, and lists its other files and those of `profiles/`, for `lib.rs` to compile in.

use hotcast_index::{IndexBuilder, LEGALITIES};
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

/// The checkout, from this crate.
const ROOT: &str = "../../..";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    std::env::set_current_dir(ROOT)?;
    let (mut list, mut index) = (String::new(), IndexBuilder::default());
    for folder in ["cards", "profiles"] {
        println!("cargo::rerun-if-changed={ROOT}/{folder}");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if !entry.file_type().is_file() || entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            let path = entry.path().to_string_lossy().replace('\\', "/");
            if path == LEGALITIES {
                index.add_legalities(&fs::read_to_string(&path)?);
            } else if !(path.ends_with(".cards") && index.add_script(&path, &fs::read_to_string(&path)?)) {
                writeln!(
                    list,
                    "({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{ROOT}/\", {path:?}))),"
                )?;
            }
        }
    }
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    fs::write(out.join("cards.index"), index.finish())?;
    Ok(fs::write(out.join("bundled_files.rs"), format!("&[\n{list}]"))?)
}
