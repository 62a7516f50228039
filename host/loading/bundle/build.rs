//! Lists the files of `cards/` and `profiles/` for `lib.rs` to compile in.

use std::fmt::Write;
use std::path::Path;

/// The checkout, from this crate.
const ROOT: &str = "../../..";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    std::env::set_current_dir(ROOT)?;
    let mut list = String::new();
    for folder in ["cards", "profiles"] {
        println!("cargo::rerun-if-changed={ROOT}/{folder}");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
                let path = entry.path().to_string_lossy().replace('\\', "/");
                writeln!(
                    list,
                    "({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{ROOT}/\", {path:?}))),"
                )?;
            }
        }
    }
    Ok(std::fs::write(
        Path::new(&std::env::var("OUT_DIR")?).join("bundled_files.rs"),
        format!("&[\n{list}]"),
    )?)
}
