//! Who may use the server.

use crate::error::ApiError;
use axum::extract::Query;
use axum::http::Method;
use axum::http::request::Parts;
use axum::http::uri::Authority;
use serde::Deserialize;
use std::net::IpAddr;

const SHORTEST_TOKEN: usize = 16;

#[derive(Debug, thiserror::Error)]
#[error("a token has at least {SHORTEST_TOKEN} characters: letters, digits and `-_.~`")]
pub struct WeakToken;

#[derive(Deserialize)]
struct InQuery {
    token: String,
}

pub(crate) struct Guard {
    is_loopback: bool,
    token: Option<String>,
    host_names: Vec<String>,
}

impl Guard {
    /// Whenever others can reach the server, by its address or through a named proxy, it has a token.
    pub fn new(address: IpAddr, token: Option<String>, host_names: &[String]) -> Result<Guard, WeakToken> {
        let is_plain = |token: &String| {
            token.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte))
        };
        if token.as_ref().is_some_and(|token| token.len() < SHORTEST_TOKEN || !is_plain(token)) {
            return Err(WeakToken);
        }
        let is_loopback = address.is_loopback();
        let token = token.or_else(|| (!is_loopback || !host_names.is_empty()).then(crate::secret));
        Ok(Guard { is_loopback, token, host_names: host_names.to_vec() })
    }

    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    pub fn check(&self, request: &Parts) -> Result<(), ApiError> {
        let headers = &request.headers;
        let header = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        // Another site can point a name of its own at this address, but it can't make the name ours.
        let host =
            header("host").filter(|host| self.is_ours(host) && headers.get_all("host").iter().count() == 1);
        let host = host.ok_or(ApiError::OtherHost)?;
        let is_same_origin = |origin: &str| {
            let authority = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host))
        };
        let is_api = request.uri.path().split('/').nth(1) == Some("api");
        // A link on another site may lead to the page, and to nothing else.
        let is_visit = !is_api && header("sec-fetch-mode") == Some("navigate");
        let is_foreign = header("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
        if !header("origin").is_none_or(is_same_origin) || (is_foreign && !is_visit) {
            return Err(ApiError::OtherSite);
        }
        if let Some(token) = self.token().filter(|_| is_api) {
            let in_query = Query::<InQuery>::try_from_uri(&request.uri).ok().map(|query| query.0.token);
            let in_query = in_query.filter(|_| matches!(request.method, Method::GET | Method::HEAD));
            let given = header("authorization")
                .and_then(|value| value.strip_prefix("Bearer "))
                .or(in_query.as_deref());
            if !given.is_some_and(|given| are_equal(given, token)) {
                return Err(ApiError::NoToken);
            }
        }
        // No form can send this type, and a script on another site has to ask first.
        let media_type = header("content-type").and_then(|value| value.split(';').next()).unwrap_or_default();
        if request.method == Method::POST && !media_type.trim().eq_ignore_ascii_case("application/json") {
            return Err(ApiError::NotJson);
        }
        Ok(())
    }

    fn is_ours(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else {
            return false;
        };
        let name = authority.host();
        match name.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.is_loopback,
            Err(_) => self
                .host_names
                .iter()
                .map(String::as_str)
                .chain(["localhost"])
                .any(|ours| ours.eq_ignore_ascii_case(name)),
        }
    }
}

/// Takes as long wherever the two differ.
pub(crate) fn are_equal(given: &str, secret: &str) -> bool {
    let difference =
        given.bytes().zip(secret.bytes()).fold(0, |bits, (a, b)| std::hint::black_box(bits | a ^ b));
    given.len() == secret.len() && difference == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(guard: &Guard, target: &str, headers: &[(&'static str, &str)]) -> u16 {
        let request = axum::http::Request::get(target);
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let checked = guard.check(&request.body(()).unwrap().into_parts().0);
        checked.map_or_else(|error| error.status().as_u16(), |()| 200)
    }

    #[test]
    fn any_address_but_loopback_needs_a_token() {
        for address in ["0.0.0.0", "::", "192.0.2.7", "2001:db8::7"] {
            let guard = Guard::new(address.parse().unwrap(), None, &[]).unwrap();
            let (token, host) = (guard.token().unwrap(), ("host", "192.0.2.7:8000"));
            assert_eq!(token.len(), 32);
            assert_eq!(status(&guard, "/api/status", &[host]), 401);
            for wrong in ["Bearer ", &format!("Bearer {}", &token[..31]), &format!("Bearer {token}0"), token]
            {
                assert_eq!(status(&guard, "/api/status", &[host, ("authorization", wrong)]), 401);
            }
            assert_eq!(
                status(&guard, "/api/status", &[host, ("authorization", &format!("Bearer {token}"))]),
                200
            );
            assert_eq!(status(&guard, &format!("/api/pictures/x?token={token}"), &[host]), 200);
            assert_eq!(
                status(&guard, &format!("/api/status?token={token}"), &[("host", "other.example")]),
                403
            );
            assert_eq!(status(&guard, "/", &[host]), 200);
        }
    }

    #[test]
    fn loopback_needs_a_token_only_behind_a_name() {
        for address in ["127.0.0.1", "::1"] {
            let guard = Guard::new(address.parse().unwrap(), None, &[]).unwrap();
            assert_eq!(guard.token(), None);
            assert_eq!(status(&guard, "/api/status", &[("host", "[::1]:80")]), 200);
            assert_eq!(status(&guard, "/api/status", &[("host", "192.0.2.7")]), 403);
            let named = Guard::new(address.parse().unwrap(), None, &["table.example".into()]).unwrap();
            assert_eq!(status(&named, "/api/status", &[("host", "Table.example")]), 401);
        }
    }

    #[test]
    fn a_weak_token_is_refused() {
        for token in ["", "short", "sixteen letters!"] {
            assert!(Guard::new([0, 0, 0, 0].into(), Some(token.into()), &[]).is_err());
        }
    }
}
