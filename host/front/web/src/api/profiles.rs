//! Listing, previewing, saving and deleting profiles.

use crate::error::{ApiError, Reply};
use crate::extract::{Body, Query, Segment, Shared};
use crate::replies::{Done, owned};
use crate::routes::Routes;
use crate::shelf::{AtVersion, Item, Replaces, Saved, Shelf, tidy_title};
use axum::Json;
use axum::extract::State;
use hotcast_loader::Plugin;
use hotcast_registry::Registry;
use hotcast_storage::Version;
use hotcast_table::{ProfileInfo, Tweak};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

// In a profile's name, `+` and `@` already mean something.
const SHELF: Shelf = Shelf { noun: "profile", folder: "profiles", extension: "toml", marks: "", items };

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .get("profiles", list)
        .post("profiles", save)
        .post("profiles/preview", preview)
        .delete("profiles/{name}", delete)
        // A fixed path hides the profile of that name.
        .delete("profiles/preview", |app: Shared, at: Query<AtVersion>| {
            delete(app, Segment("preview".into()), at)
        })
}

fn items(registry: &Registry) -> Vec<Item> {
    let item = |name: &str| {
        let profile = registry.named_profile(name).ok();
        Item {
            name: name.to_owned(),
            title: profile.as_ref().map_or(name, |profile| profile.title()).to_owned(),
            file: profile.map(|profile| (profile.file().path.clone(), Version::of(&profile.file().bytes))),
        }
    };
    registry.profile_names().map(item).collect()
}

#[derive(Serialize, TS)]
struct Profiles {
    profiles: Vec<ProfileInfo>,
    strategies: Vec<String>,
    evaluators: Vec<String>,
}

async fn list(State(app): Shared) -> Reply<Profiles> {
    let registry = app.registry();
    // What is named after another game is for that game.
    let games: Vec<&str> = registry.plugins().iter().flat_map(Plugin::games).collect();
    let plays_magic = |name: &&str| !games.contains(name);
    let info = |name| {
        let tweak = Tweak::named(name);
        Some(tweak.describe(&*tweak.resolve(&registry).ok()?, &registry))
    };
    Ok(Json(Profiles {
        profiles: registry.profile_names().filter(plays_magic).filter_map(info).collect(),
        strategies: owned(registry.plugins().iter().flat_map(Plugin::strategies)),
        evaluators: owned(registry.plugins().iter().flat_map(Plugin::evaluators).filter(plays_magic)),
    }))
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
struct PreviewWanted {
    #[ts(type = "string | Tweak")]
    profile: Tweak,
}

async fn preview(
    State(app): Shared,
    Body(PreviewWanted { profile }): Body<PreviewWanted>,
) -> Reply<ProfileInfo> {
    let registry = app.registry();
    Ok(Json(profile.describe(&*profile.resolve(&registry).map_err(ApiError::invalid)?, &registry)))
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct ProfileToSave {
    name: String,
    #[ts(type = "string | Tweak")]
    profile: Tweak,
    description: Option<String>,
    replaces: Option<Replaces>,
}

async fn save(State(app): Shared, Body(wanted): Body<ProfileToSave>) -> Reply<Saved> {
    let (ProfileToSave { name, profile, description, replaces }, registry) = (wanted, app.registry());
    let title = tidy_title(&name)?;
    let is_edit = replaces.as_ref().is_some_and(|old| old.name == profile.base);
    let description = description.or_else(|| (!is_edit).then(|| format!("Based on `{}`.", profile.base)));
    let text = profile.to_toml(&registry, &title, description.as_deref()).map_err(ApiError::invalid)?;
    // A relative path in it must work from the folder that it goes to.
    let place = registry.sources().own(SHELF.folder).unwrap_or_default().join("new.toml");
    let read = registry.profile_from_text(&place.to_string_lossy(), &text);
    read.map_err(|fault| ApiError::Invalid(fault.message))?;
    SHELF.save(&app, &title, &text, replaces.as_ref(), true).map(Json)
}

async fn delete(
    State(app): Shared,
    Segment(name): Segment,
    Query(AtVersion { version }): Query<AtVersion>,
) -> Reply<Done> {
    SHELF.delete(&app, &Replaces { name, version }).map(|()| Json(Done {}))
}
