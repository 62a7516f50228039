//! Whether a library's types are the host's, give or take what has been appended to either.

use super::LoadError;
use crate::Export;
use abi_stable::StableAbi;
use abi_stable::abi_stability::abi_checking::{
    AbiInstability, AbiInstabilityErrors, CheckingGlobals, check_layout_compatibility_with_globals,
};
use abi_stable::library::RootModule;
use abi_stable::type_layout::{TLFieldOrFunction, TypeLayout};
use hotcast_plugin_api::abi::RootRef;
use hotcast_plugin_api::{API_VERSION, Move};

pub(super) fn check(export: &Export) -> Result<(), LoadError> {
    let module = export.root_mod_consts().name();
    if module != RootRef::NAME {
        return Err(LoadError::ForeignModule { module: module.to_string() });
    }
    let version = export.version_strings().version;
    let refuse =
        |why: &str| Err(LoadError::Incompatible { why: why.to_owned(), version: version.to_string() });
    if version.as_str().split('.').next() != API_VERSION.split('.').next() {
        return refuse("the major version differs");
    }
    let Some(theirs) = export.layout() else { return refuse("it doesn't describe its types") };
    // One direction admits a later plugin and the other an earlier one. Shared globals would make
    // the verdict depend on what was loaded before.
    let fits = |interface, implementation| {
        check_layout_compatibility_with_globals(interface, implementation, &CheckingGlobals::new())
    };
    match fits(RootRef::LAYOUT, theirs).map_err(|forward| (forward, fits(theirs, RootRef::LAYOUT))) {
        Ok(()) | Err((_, Ok(()))) => Ok(()),
        // The direction that matches their ages complains only of real changes.
        Err((forward, Err(reversed))) => {
            refuse(&first_change(std::cmp::min_by_key(&forward, &reversed, |all| faults(all))))
        }
    }
}

fn faults(all: &AbiInstabilityErrors) -> usize {
    all.errors.iter().map(|error| error.errs.len()).sum()
}

/// The checker's report runs to hundreds of lines. This finds the innermost type of the API in it.
fn first_change(all: &AbiInstabilityErrors) -> String {
    let Some(error) = all.errors.iter().find(|error| !error.errs.is_empty()) else {
        return "its types differ from the host's".to_owned();
    };
    let is_ours = |layout: &TypeLayout| layout.package() == Move::LAYOUT.package();
    let (mut owner, mut member) = ("Root", None);
    for step in &error.stack_trace {
        let TLFieldOrFunction::Field(field) = &step.expected else { continue };
        if is_ours(field.layout()) && field.layout().name() == found_name(&step.found) {
            (owner, member) = (field.layout().name(), None);
        } else {
            member = member.or(Some(field.name()));
        }
    }
    let renamed = error.errs.iter().find_map(|fault| match fault {
        AbiInstability::UnexpectedField(fields) => Some(fields.expected.name()),
        _ => None,
    });
    match member.or(renamed) {
        Some(member) => format!("`{member}` in `{owner}` has changed"),
        None => format!("the type `{owner}` has changed"),
    }
}

fn found_name(step: &TLFieldOrFunction) -> &'static str {
    match step {
        TLFieldOrFunction::Field(field) => field.layout().name(),
        TLFieldOrFunction::Function(_) => "",
    }
}
