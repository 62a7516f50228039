//! `hotcast serve`

use crate::output::{Outcome, Report, Unusable, note, print_json, print_lines};
use crate::session::{self, Session, warn_of};
use clap::Args;
use hotcast_registry::Watcher;
use hotcast_table::Replay;
use hotcast_web::{Options, Server};
use serde::Serialize;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

const USUAL_PORT: u16 = 8173;
const USUAL_TABLES: u16 = 64;
pub const USUAL_THINK_LIMIT: u64 = 10_000;
const TOKEN_VARIABLE: &str = "HOTCAST_TOKEN";

#[derive(Args)]
pub struct Serve {
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT)]
    port: u16,
    /// The address to listen on. Any but loopback needs a token, which is made up unless HOTCAST_TOKEN has one
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Also answer to this host name, with a token; can repeat
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Tell an AI to move after this many milliseconds
    #[arg(long, value_name = "MS", default_value_t = USUAL_THINK_LIMIT, value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    think_limit: u64,
    /// The most games at once
    #[arg(long, value_name = "N", default_value_t = USUAL_TABLES, value_parser = clap::value_parser!(u16).range(1..=128))]
    max_tables: u16,
    /// Also look in this file or folder for a card's cases; can repeat
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// Serve the page from this folder, for working on it
    #[arg(long, value_name = "DIR")]
    page: Option<PathBuf>,
    /// The address of Scryfall's API, or of a mirror, for when pictures are asked for
    #[arg(long, value_name = "URL", default_value = hotcast_scryfall::fetch::SCRYFALL)]
    scryfall: String,
}

#[derive(Serialize)]
struct Listening<'a> {
    url: &'a str,
    port: u16,
    token: Option<&'a str>,
}

impl Serve {
    /// On loopback and a free port.
    pub fn private() -> Serve {
        let (allow_host, cases, page) = Default::default();
        let (host, scryfall) = (Ipv4Addr::LOCALHOST.into(), hotcast_scryfall::fetch::SCRYFALL.into());
        Serve {
            port: 0,
            host,
            allow_host,
            think_limit: USUAL_THINK_LIMIT,
            max_tables: USUAL_TABLES,
            cases,
            page,
            scryfall,
        }
    }

    /// With a replay, the address that it prints leads to that.
    pub fn run(self, session: &Session, replay: Option<Replay>) -> Outcome {
        session::require(self.cases.iter().chain(&self.page))?;
        let server = self.bind(session)?;
        let route = replay
            .map(|replay| server.show_replay(replay).map_err(|error| error.to_string()))
            .transpose()?
            .map(|secret| format!("/seat/{secret}"));
        let fragment = route.into_iter().chain(server.token().map(|token| format!("token={token}")));
        let fragment = fragment.collect::<Vec<_>>().join("&");
        let url = if fragment.is_empty() { server.url() } else { format!("{}#{fragment}", server.url()) };
        match session.globals.json {
            true => print_json(&Listening { url: &url, port: server.port(), token: server.token() }),
            false => print_lines(&[format!("Hotcast is at {url}")]),
        };
        note("Open that in a browser; Ctrl-C stops.");
        server.run().map_err(|error| format!("the server stopped: {error}"))?;
        Ok(Report::success(Vec::new(), ()))
    }

    fn bind(self, session: &Session) -> Result<Server, Unusable> {
        let mut sources = session.sources();
        // Last, so that a card saved in the workshop replaces one given with `--cards`.
        let own = sources.own("cards").filter(|folder| std::fs::create_dir_all(folder).is_ok());
        sources.cards.extend(own);
        let watcher = Watcher::new(session::load(sources)?, &[]);
        warn_of(watcher.registry().diagnostics());
        let options = Options {
            address: SocketAddr::new(self.host, self.port),
            token: std::env::var(TOKEN_VARIABLE).ok().filter(|token| !token.is_empty()),
            host_names: self.allow_host,
            page: self.page,
            cases: self.cases,
            think_limit: Duration::from_millis(self.think_limit),
            max_tables: self.max_tables.into(),
            scryfall: self.scryfall,
        };
        Ok(Server::bind(options, watcher, |reload| warn_of(reload.registry.diagnostics()))
            .map_err(|error| error.to_string())?)
    }
}
