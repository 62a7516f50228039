//! The README leads to every page of the manual, and no link on the way is broken.

use crate::support::checkout;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

fn links(prose: &str) -> Vec<&str> {
    prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)).collect()
}

fn has_anchor(page: &Path, anchor: &str) -> bool {
    prose(page).lines().filter(|line| line.starts_with('#')).any(|line| {
        let heading = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        heading.chars().filter(|c| c.is_alphanumeric() || "-_".contains(*c)).eq(anchor.chars())
    })
}

#[test]
fn a_dozen_links_lead_to_every_page() {
    let readme = fs::canonicalize(checkout("README.md")).unwrap();
    assert!(links(&prose(&readme)).len() <= 12);
    let mut reached = BTreeSet::from([readme.clone()]);
    let mut unread = vec![readme];
    while let Some(page) = unread.pop() {
        for link in links(&prose(&page)).into_iter().filter(|link| !link.contains("://")) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let broken = format!("{} has the broken link {link}", page.display());
            let target = target.canonicalize().expect(&broken);
            assert!(anchor.is_empty() || has_anchor(&target, anchor), "{broken}");
            if reached.insert(target.clone()) && path.ends_with(".md") {
                unread.push(target);
            }
        }
    }
    let files =
        fs::read_dir(checkout("docs")).unwrap().map(|file| file.unwrap().path().canonicalize().unwrap());
    let orphans: Vec<PathBuf> = files.filter(|file| !reached.contains(file)).collect();
    assert!(orphans.is_empty(), "nothing links to {orphans:?}");
}
