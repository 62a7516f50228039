//! Finding and running the cases of one card.

use hotcast_cases::{CaseResult, Selection};
use hotcast_loader::{SourceFile, UnknownName, files_under};
use hotcast_registry::Registry;
use hotcast_text::fold_name;
use std::path::PathBuf;

/// Runs the cases that name a card, from every plugin's suite and from these files and folders.
pub fn cases_of_card(
    registry: &Registry,
    name: &str,
    paths: &[PathBuf],
) -> Result<Vec<CaseResult>, UnknownName> {
    let name = fold_name(registry.card(name)?.name());
    let mentions = |text: &str| text.lines().any(|line| fold_name(line).contains(&name));
    let is_relevant = |file: &&SourceFile| file.text().is_ok_and(|text| mentions(&text));
    let mut found = Vec::new();
    let mut run = |selection: Selection, files: Vec<&SourceFile>| -> Result<(), UnknownName> {
        if files.is_empty() {
            return Ok(());
        }
        let results = selection.run(registry)?.results;
        for (index, result) in results.iter().enumerate() {
            let Some(text) =
                files.iter().find(|file| file.path == result.path).and_then(|file| file.text().ok())
            else {
                continue;
            };
            let end = results
                .get(index + 1)
                .filter(|next| next.path == result.path)
                .map_or(u32::MAX, |next| next.line);
            // A file that can't be read at all has one result, which is about all of it.
            let start = if result.name == result.path.display().to_string() { 0 } else { result.line };
            let mut own_lines = (1..).zip(text.lines()).filter(|(line, _)| (start..end).contains(line));
            found.extend(own_lines.any(|(_, line)| mentions(line)).then(|| result.clone()));
        }
        Ok(())
    };
    for plugin in registry.plugins() {
        let selection = Selection { plugin: Some(plugin.name()), ..Selection::default() };
        run(selection, plugin.cases().filter(is_relevant).collect())?;
    }
    let files = paths.iter().flat_map(|path| files_under(path)).flatten();
    let files = files.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    let files: Vec<SourceFile> = files.filter_map(|path| SourceFile::read(&path).ok()).collect();
    let files: Vec<&SourceFile> = files.iter().filter(is_relevant).collect();
    let paths: Vec<PathBuf> = files.iter().map(|file| file.path.clone()).collect();
    run(Selection { paths: &paths, ..Selection::default() }, files)?;
    Ok(found)
}
