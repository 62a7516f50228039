//! Requests and answers, apart from how they travel.

use hotcast_table::Refusal;
use hotcast_text::Diagnostic;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::borrow::Cow;
use std::str::FromStr;

pub(crate) struct Request {
    pub method: String,
    /// Decoded.
    pub path: Vec<String>,
    query: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn new(method: &str, path: &str, query: &str) -> Request {
        let decoded =
            |text: &str| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
        let pair = |pair: &str| {
            let pair = pair.replace('+', " ");
            pair.split_once('=').map(|(key, value)| (decoded(key), decoded(value)))
        };
        Request {
            method: method.to_owned(),
            path: path.split('/').filter(|part| !part.is_empty()).map(decoded).collect(),
            query: query.split('&').filter_map(pair).collect(),
            body: Vec::new(),
        }
    }

    /// A part of the query. An empty one counts as left out.
    pub fn parameter<T: FromStr>(&self, name: &str) -> Result<Option<T>, Failure> {
        let text = self.query.iter().find(|(key, value)| key == name && !value.is_empty());
        text.map(|(_, text)| text.parse().map_err(|_| format!("`{text}` is not a value for `{name}`").into()))
            .transpose()
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        let body = self.body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.body);
        serde_json::from_slice(body).map_err(|error| format!("can't read the request: {error}").into())
    }
}

pub(crate) struct Answer {
    pub status: u16,
    pub content_type: &'static str,
    pub body: Cow<'static, [u8]>,
    /// The name to save it under, if it is a download.
    pub file_name: Option<String>,
}

pub(crate) const JSON: &str = "application/json";

impl Answer {
    pub fn bytes(content_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Answer {
        Answer { status: 200, content_type, body: body.into(), file_name: None }
    }

    pub fn json(document: &impl Serialize) -> Handled {
        let body = serde_json::to_vec(document).map_err(|error| Failure::new(500, error.to_string()))?;
        Ok(Answer::bytes(JSON, body))
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Failure {
    pub status: u16,
    pub message: String,
}

pub(crate) type Handled = Result<Answer, Failure>;

impl Failure {
    pub fn new(status: u16, message: impl Into<String>) -> Failure {
        Failure { status, message: message.into() }
    }

    pub fn not_found(what: impl ToString) -> Failure {
        Failure::new(404, what.to_string())
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::new(400, message)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Failure {
        Failure::new(400, message)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        let status = match refusal {
            Refusal::Invalid(_) => 400,
            Refusal::Stale => 409,
            Refusal::Closed => 404,
        };
        Failure::new(status, refusal.to_string())
    }
}

impl From<Failure> for Answer {
    fn from(Failure { status, message }: Failure) -> Answer {
        const MOST_CHARS: usize = 2000;
        let message: String = message.chars().take(MOST_CHARS).collect();
        Answer { status, ..Answer::bytes(JSON, json!({ "error": message }).to_string().into_bytes()) }
    }
}

/// A file that a request brings as `text`, or as `base64` in whichever encoding it was saved.
pub(crate) fn uploaded(text: Option<String>, base64: Option<String>) -> Result<String, Failure> {
    use base64::Engine;
    let bytes = match (text, base64) {
        (Some(text), None) => text.into_bytes(),
        (None, Some(coded)) => {
            base64::prelude::BASE64_STANDARD.decode(coded).map_err(|_| "that is not base64")?
        }
        _ => return Err("send either `text` or `base64`".into()),
    };
    Ok(hotcast_text::decode(&bytes).map_err(|error| error.to_string())?.into_owned())
}

pub(crate) fn diagnostics(faults: &[Diagnostic]) -> Value {
    const MOST_FAULTS: usize = 200;
    faults.iter().take(MOST_FAULTS).map(Diagnostic::to_json).collect()
}
