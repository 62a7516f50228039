//! Which request does what.

mod decks;
mod jobs;
mod matches;
mod pictures;
mod profiles;
mod seats;
mod status;
mod workshop;

use crate::app::App;
use crate::error::ApiError;
use crate::routes::Routes;
use axum::Router;
use axum::routing::any;
use std::sync::Arc;

/// Each module lists its own.
pub(crate) fn routes() -> Routes {
    let modules = [
        status::routes,
        seats::routes,
        profiles::routes,
        matches::routes,
        jobs::routes,
        decks::routes,
        workshop::routes,
        pictures::routes,
    ];
    modules.into_iter().fold(Routes::default(), |routes, add| add(routes))
}

pub(crate) fn router() -> Router<Arc<App>> {
    let unknown = || async { ApiError::not_found("the API has no such request") };
    routes().router.method_not_allowed_fallback(unknown).route("/api/{*unknown}", any(unknown))
}
