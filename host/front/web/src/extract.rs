//! The parts of a request that a route can take. Each refuses with an [`ApiError`].

use crate::app::App;
use crate::error::ApiError;
use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request, State};
use axum::http::request::Parts;
use base64::Engine;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;

pub(crate) type Shared = State<Arc<App>>;

/// The JSON body.
pub(crate) struct Body<T>(pub T);

/// The `{part}` of the route's path, decoded.
pub(crate) struct Segment(pub String);

pub(crate) struct Query<T>(pub T);

/// The query of a long poll.
#[derive(Deserialize)]
pub(crate) struct After {
    #[serde(default)]
    pub after: u64,
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Self, ApiError> {
        let bytes = Bytes::from_request(request, state).await.map_err(ApiError::invalid)?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let unreadable = |error| ApiError::Invalid(format!("can't read the request: {error}"));
        serde_json::from_slice(json).map(Body).map_err(unreadable)
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Segment {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        let segment = axum::extract::Path::from_request_parts(parts, state).await;
        segment.map(|path| Segment(path.0)).map_err(|_| ApiError::not_found("nothing has that name"))
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        axum::extract::Query::try_from_uri(&parts.uri).map(|query| Query(query.0)).map_err(ApiError::invalid)
    }
}

/// A file that a request brings as `text`, or as `base64` in whichever encoding it was saved.
pub(crate) fn uploaded(text: Option<String>, base64: Option<String>) -> Result<String, ApiError> {
    let bytes = match (text, base64) {
        (Some(text), None) => text.into_bytes(),
        (None, Some(coded)) => base64::prelude::BASE64_STANDARD
            .decode(coded)
            .map_err(|_| ApiError::invalid("that is not base64"))?,
        _ => return Err(ApiError::invalid("send either `text` or `base64`")),
    };
    Ok(hotcast_text::decode(&bytes).map_err(ApiError::invalid)?.into_owned())
}
