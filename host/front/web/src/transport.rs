//! HTTP, and what happens to every request on its way to a route.

use crate::app::App;
use crate::error::ApiError;
use crate::{api, assets};
use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Uri};
use axum::middleware::{Next, from_fn_with_state, map_response};
use axum::response::Response;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Semaphore;

const MAX_BODY_BYTES: usize = 1 << 20;
const BODY_PATIENCE: Duration = Duration::from_secs(30);
/// Long polls count, so this is well above the number of seats.
const MOST_REQUESTS: usize = 400;
const STACK_BYTES: usize = 16 << 20;

const HEADERS: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub(crate) fn serve(listener: TcpListener, app: Arc<App>) -> std::io::Result<()> {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().max_blocking_threads(MOST_REQUESTS).thread_stack_size(STACK_BYTES);
    listener.set_nonblocking(true)?;
    runtime
        .build()?
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router(app)).await })
}

fn router(app: Arc<App>) -> Router {
    let routes = api::router().merge(assets::router()).with_state(app.clone());
    // Around the whole router, since a layer within it would come after the route is chosen.
    Router::new()
        .fallback_service(routes)
        .layer(from_fn_with_state((app, Arc::new(Semaphore::new(MOST_REQUESTS))), admit))
        .layer(map_response(with_headers))
}

async fn with_headers(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Checks a request and reads its body. Its route then runs on a thread of a bounded pool, where it may block.
async fn admit(
    State((app, slots)): State<(Arc<App>, Arc<Semaphore>)>,
    request: Request,
    route: Next,
) -> Result<Response, ApiError> {
    let (mut head, body) = request.into_parts();
    head.uri = without_empty_parts(&head.uri)?;
    app.guard.check(&head)?;
    let slot =
        slots.try_acquire_owned().map_err(|_| ApiError::TooMany("too many requests are under way".into()))?;
    let body = tokio::time::timeout(BODY_PATIENCE, to_bytes(body, MAX_BODY_BYTES)).await;
    let body = body.map_err(|_| ApiError::TooSlow)?;
    let body = body.map_err(|_| ApiError::TooLarge { megabytes: MAX_BODY_BYTES >> 20 })?;
    let answered = tokio::task::spawn_blocking(move || {
        // Held until the work is done, even if the client has gone.
        let _slot = slot;
        tokio::runtime::Handle::current().block_on(route.run(Request::from_parts(head, Body::from(body))))
    });
    answered.await.map_err(|_| ApiError::Panicked)
}

/// A doubled or final slash, and a parameter with no value, count as left out.
fn without_empty_parts(uri: &Uri) -> Result<Uri, ApiError> {
    let path: Vec<&str> = uri.path().split('/').filter(|part| !part.is_empty()).collect();
    let has_value = |pair: &&str| pair.split_once('=').is_some_and(|(_, value)| !value.is_empty());
    let query: Vec<&str> = uri.query().unwrap_or_default().split('&').filter(has_value).collect();
    format!("/{}?{}", path.join("/"), query.join("&")).parse().map_err(ApiError::invalid)
}
