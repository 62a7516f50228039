//! Why a download failed.

use std::path::PathBuf;
use ureq::http::StatusCode;

#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error("there is no data folder; set HOTCAST_DATA to one")]
    NoDataFolder,
    #[error("{0} is not a web address")]
    NotAnAddress(String),
    #[error("{variable} names no certificate that can be read: {cause}")]
    NoCertificates { variable: &'static str, cause: String },
    #[error(
        "the certificate of {address} isn't trusted ({cause}); if your network has its own authority, \
         add it to the system's certificates or set SSL_CERT_FILE to its file"
    )]
    Untrusted { address: String, cause: String },
    #[error("can't reach {address}: {cause}")]
    Unreachable { address: String, cause: Box<ureq::Error> },
    #[error("{address} stalled: nothing came for {seconds} s")]
    Stalled { address: String, seconds: u64 },
    #[error("{address} answered {status}")]
    Refused { address: String, status: StatusCode },
    #[error("{address} answered {status}, {tries} times over; try again later")]
    Busy { address: String, status: StatusCode, tries: u32 },
    #[error("{address} answered {status}, and asks for a wait of {seconds} seconds; try again then")]
    LongWait { address: String, status: StatusCode, seconds: u64 },
    #[error("{address} is on another server than {api}")]
    OtherServer { address: String, api: String },
    #[error("the download is damaged: {address}: {cause}")]
    Damaged { address: String, cause: String },
    #[error("can't write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: std::io::Error },
    #[error("the download was stopped")]
    Stopped,
}

impl FetchError {
    pub(crate) fn damaged(address: &str, cause: impl ToString) -> FetchError {
        FetchError::Damaged { address: address.to_owned(), cause: cause.to_string() }
    }
}
