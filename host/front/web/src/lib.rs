//! The browser table and workshop: a page, and the JSON API that it uses (`docs/api.md`).
//!
//! A request passes `transport` (limits) and `guard` (who may ask), and reaches a route listed in `api`. Routes take
//! and give Rust types, from which [`typescript`] makes the page's.
//!
//! This is a front end: it may depend on any crate of the host but the command line, and it holds no rule of the game.

mod api;
mod app;
mod assets;
mod error;
mod extract;
mod guard;
mod jobs;
mod replies;
mod routes;
mod seat_keys;
mod shelf;
mod tables;
mod transport;

pub use error::ApiError;
pub use guard::WeakToken;

use app::App;
use guard::Guard;
use hotcast_registry::{Reload, Watcher};
use hotcast_table::Replay;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub struct Options {
    /// Port 0 picks a free one.
    pub address: SocketAddr,
    /// If there is none and the address isn't loopback, one is made up.
    pub token: Option<String>,
    /// Names that the server may be reached by, besides `localhost` and addresses.
    pub host_names: Vec<String>,
    /// A folder to serve in place of the page that is compiled in.
    pub page: Option<PathBuf>,
    /// Case files and folders to look in for a card's cases.
    pub cases: Vec<PathBuf>,
    pub think_limit: Duration,
    pub max_tables: usize,
    /// Where pictures are looked up.
    pub scryfall: String,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Token(#[from] WeakToken),
    #[error("can't listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: std::io::Error },
}

/// Bound to its port, and ready to [run](Server::run).
pub struct Server {
    listener: TcpListener,
    app: Arc<App>,
}

impl Server {
    /// `on_reload` is called on the watcher's thread.
    pub fn bind(
        mut options: Options,
        watcher: Watcher,
        on_reload: impl Fn(&Reload) + Send + 'static,
    ) -> Result<Server, StartError> {
        let guard = Guard::new(options.address.ip(), options.token.take(), &options.host_names)?;
        let address = options.address;
        let cant_listen = |cause| StartError::Listen { address, cause };
        let listener = TcpListener::bind(options.address).map_err(cant_listen)?;
        options.address = listener.local_addr().map_err(cant_listen)?;
        Ok(Server { listener, app: App::start(options, guard, watcher, on_reload) })
    }

    pub fn port(&self) -> u16 {
        self.app.options.address.port()
    }

    pub fn token(&self) -> Option<&str> {
        self.app.guard.token()
    }

    /// The page's address on this machine, without the token.
    pub fn url(&self) -> String {
        let ip = self.app.options.address.ip();
        let ip = if ip.is_unspecified() { IpAddr::V4(Ipv4Addr::LOCALHOST) } else { ip };
        format!("http://{}/", SocketAddr::new(ip, self.port()))
    }

    /// Opens a table for a saved game, and returns its watcher's secret.
    pub fn show_replay(&self, replay: Replay) -> Result<String, ApiError> {
        self.app.tables.open_replay(self.app.house(), replay)
    }

    /// Serves until the process ends.
    pub fn run(self) -> std::io::Result<()> {
        transport::serve(self.listener, self.app)
    }
}

/// The declarations of every request and reply, which the page keeps as `js/types.d.ts`.
pub fn typescript() -> String {
    api::routes().typescript()
}

/// 128 random bits.
fn secret() -> String {
    let half = hotcast_table::random_seed;
    format!("{:016x}{:016x}", half(), half())
}

fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
