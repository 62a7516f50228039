//! Following and stopping background work.

use crate::error::Reply;
use crate::extract::{Segment, Shared};
use crate::jobs::Progress;
use crate::routes::Routes;
use axum::Json;
use axum::extract::State;
use serde_json::Value;

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("jobs/{id}", show).delete("jobs/{id}", stop)
}

async fn show(State(app): Shared, Segment(id): Segment) -> Reply<Progress<Value>> {
    Ok(Json(app.jobs.find(&id)?.progress()))
}

async fn stop(State(app): Shared, Segment(id): Segment) -> Reply<Progress<Value>> {
    let job = app.jobs.find(&id)?;
    job.halt();
    Ok(Json(job.progress()))
}
