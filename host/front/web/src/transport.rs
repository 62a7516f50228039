//! HTTP. Handlers block, so each runs on a thread of a bounded pool.

use crate::app::App;
use crate::exchange::{Answer, Failure, Handled, Request};
use axum::body::{Body, to_bytes};
use axum::extract::{Request as HttpRequest, State};
use axum::http::{HeaderValue, StatusCode};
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
    runtime.build()?.block_on(async {
        let router =
            axum::Router::new().fallback(respond).with_state((app, Arc::new(Semaphore::new(MOST_REQUESTS))));
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
    })
}

async fn respond(State((app, slots)): State<(Arc<App>, Arc<Semaphore>)>, request: HttpRequest) -> Response {
    let answer = handle(app, slots, request).await.unwrap_or_else(Answer::from);
    let mut response = Response::new(Body::from(answer.body));
    *response.status_mut() = StatusCode::from_u16(answer.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let is_picture = answer.content_type == "image/jpeg";
    let own = [("content-type", answer.content_type)]
        .into_iter()
        .chain(is_picture.then_some(("cache-control", "private, max-age=600")));
    for (name, value) in HEADERS.into_iter().chain(own) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    if let Some(Ok(value)) = answer.file_name.map(|name| format!("attachment; filename=\"{name}\"").parse()) {
        response.headers_mut().insert("content-disposition", value);
    }
    response
}

async fn handle(app: Arc<App>, slots: Arc<Semaphore>, request: HttpRequest) -> Handled {
    let (head, body) = request.into_parts();
    let method = if head.method == "HEAD" { "GET" } else { head.method.as_str() };
    let mut request = Request::new(method, head.uri.path(), head.uri.query().unwrap_or_default());
    app.guard.check(&request, &head.headers)?;
    let slot = slots.try_acquire_owned().map_err(|_| Failure::new(429, "too many requests are under way"))?;
    let body = tokio::time::timeout(BODY_PATIENCE, to_bytes(body, MAX_BODY_BYTES)).await;
    let body = body.map_err(|_| Failure::new(408, "the request took too long to arrive"))?;
    request.body = body
        .map_err(|_| Failure::new(413, format!("a request is at most {} MB", MAX_BODY_BYTES >> 20)))?
        .into();
    let handled = tokio::task::spawn_blocking(move || {
        // Held until the work is done, even if the client has gone.
        let _slot = slot;
        crate::api::route(&app, &request)
    });
    handled.await.unwrap_or_else(|_| Err(Failure::new(500, "the server failed; its standard error says how")))
}
