//! Why a request was refused, and the status and body that say so.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use hotcast_storage::SaveError;
use hotcast_table::Refusal;
use serde::Serialize;
use ts_rs::TS;

const MOST_CHARS: usize = 2000;

#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error("{0}")]
    Invalid(String),
    #[error("the server needs its token, as `Authorization: Bearer TOKEN`")]
    NoToken,
    #[error("the server doesn't answer to that name; see --allow-host")]
    OtherHost,
    #[error("requests from other sites are refused")]
    OtherSite,
    #[error("{0}")]
    NotFound(String),
    #[error("the page can only be read")]
    ReadOnly,
    #[error("the request took too long to arrive")]
    TooSlow,
    /// Too late or too early.
    #[error("{0}")]
    Conflict(String),
    #[error("a request is at most {megabytes} MB")]
    TooLarge { megabytes: usize },
    #[error("a POST needs `Content-Type: application/json`")]
    NotJson,
    /// Past a limit on how much goes on at once.
    #[error("{0}")]
    TooMany(String),
    #[error("the server failed; its standard error says how")]
    Panicked,
    #[error("can't start a thread: {0}")]
    NoThread(std::io::Error),
}

/// What a route gives.
pub(crate) type Reply<T> = Result<Json<T>, ApiError>;

#[derive(Serialize, TS)]
pub(crate) struct ErrorReply {
    error: String,
}

impl ApiError {
    pub(crate) fn invalid(why: impl ToString) -> ApiError {
        ApiError::Invalid(why.to_string())
    }

    pub(crate) fn not_found(what: impl ToString) -> ApiError {
        ApiError::NotFound(what.to_string())
    }

    pub(crate) fn conflict(why: impl ToString) -> ApiError {
        ApiError::Conflict(why.to_string())
    }

    pub(crate) fn status(&self) -> StatusCode {
        match self {
            ApiError::Invalid(_) => StatusCode::BAD_REQUEST,
            ApiError::NoToken => StatusCode::UNAUTHORIZED,
            ApiError::OtherHost | ApiError::OtherSite => StatusCode::FORBIDDEN,
            ApiError::NotFound(_) => StatusCode::NOT_FOUND,
            ApiError::ReadOnly => StatusCode::METHOD_NOT_ALLOWED,
            ApiError::TooSlow => StatusCode::REQUEST_TIMEOUT,
            ApiError::Conflict(_) => StatusCode::CONFLICT,
            ApiError::TooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            ApiError::NotJson => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            ApiError::TooMany(_) => StatusCode::TOO_MANY_REQUESTS,
            ApiError::Panicked => StatusCode::INTERNAL_SERVER_ERROR,
            ApiError::NoThread(_) => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let error = self.to_string().chars().take(MOST_CHARS).collect();
        (self.status(), Json(ErrorReply { error })).into_response()
    }
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> ApiError {
        match refusal {
            Refusal::Invalid(_) => ApiError::invalid(refusal),
            Refusal::Stale => ApiError::conflict(refusal),
            Refusal::Closed => ApiError::not_found(refusal),
        }
    }
}

impl From<SaveError> for ApiError {
    fn from(error: SaveError) -> ApiError {
        match error {
            SaveError::Exists(_) | SaveError::Occupied(_) | SaveError::Changed(_) => {
                ApiError::conflict(error)
            }
            SaveError::NotAFile(_) | SaveError::Io { .. } => ApiError::invalid(error),
        }
    }
}
