//! Who may use the server.

use crate::exchange::{Failure, JSON, Request};
use axum::http::HeaderMap;
use axum::http::uri::Authority;
use std::net::IpAddr;

const SHORTEST_TOKEN: usize = 16;

pub(crate) struct Guard {
    is_loopback: bool,
    token: Option<String>,
    host_names: Vec<String>,
}

impl Guard {
    /// Whenever others can reach the server, by its address or through a named proxy, it has a token.
    pub fn new(address: IpAddr, token: Option<String>, host_names: &[String]) -> Result<Guard, String> {
        let is_plain = |token: &String| {
            token.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte))
        };
        if token.as_ref().is_some_and(|token| token.len() < SHORTEST_TOKEN || !is_plain(token)) {
            return Err(format!(
                "a token has at least {SHORTEST_TOKEN} characters: letters, digits and `-_.~`"
            ));
        }
        let is_loopback = address.is_loopback();
        let token = token.or_else(|| (!is_loopback || !host_names.is_empty()).then(crate::secret));
        Ok(Guard { is_loopback, token, host_names: host_names.to_vec() })
    }

    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    pub fn check(&self, request: &Request, headers: &HeaderMap) -> Result<(), Failure> {
        let header = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        // Another site can point a name of its own at this address, but it can't make the name ours.
        let host =
            header("host").filter(|host| self.is_ours(host) && headers.get_all("host").iter().count() == 1);
        let host = host
            .ok_or_else(|| Failure::new(403, "the server doesn't answer to that name; see --allow-host"))?;
        let is_same_origin = |origin: &str| {
            let authority = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host))
        };
        let is_api = request.path.first().is_some_and(|first| first == "api");
        // A link on another site may lead to the page, and to nothing else.
        let is_visit = !is_api && header("sec-fetch-mode") == Some("navigate");
        let is_foreign = header("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
        if !header("origin").is_none_or(is_same_origin) || (is_foreign && !is_visit) {
            return Err(Failure::new(403, "requests from other sites are refused"));
        }
        if let Some(token) = self.token().filter(|_| is_api) {
            let in_query = request.parameter::<String>("token")?.filter(|_| request.method == "GET");
            let given = header("authorization")
                .and_then(|value| value.strip_prefix("Bearer "))
                .or(in_query.as_deref());
            if !given.is_some_and(|given| are_equal(given, token)) {
                return Err(Failure::new(
                    401,
                    "the server needs its token, as `Authorization: Bearer TOKEN`",
                ));
            }
        }
        // No form can send this type, and a script on another site has to ask first.
        let media_type = header("content-type").and_then(|value| value.split(';').next()).unwrap_or_default();
        if request.method == "POST" && !media_type.trim().eq_ignore_ascii_case(JSON) {
            return Err(Failure::new(415, format!("a POST needs `Content-Type: {JSON}`")));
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
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let headers =
            headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        guard
            .check(&Request::new("GET", path, query), &headers)
            .map_or_else(|failure| failure.status, |()| 200)
    }

    #[test]
    fn any_address_but_loopback_needs_a_token() {
        for address in ["0.0.0.0", "::", "192.0.2.7", "2001:db8::7"] {
            let guard = Guard::new(address.parse().unwrap(), None, &[]).unwrap();
            let (token, host) = (guard.token().unwrap(), ("host", "192.0.2.7:8000"));
            assert_eq!(token.len(), 32);
            assert_eq!(status(&guard, "/api/status", &[host]), 401);
            assert_eq!(status(&guard, "/%61pi/status", &[("host", "localhost")]), 401);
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
