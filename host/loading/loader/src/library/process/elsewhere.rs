//! Systems on which there are no worker processes, so that plugins run in the program's own.

use super::Code;
use super::page::{Page, Slot};
use std::io;

pub const CAN_FORK: bool = false;

/// None is ever made.
pub type Socket = std::net::TcpStream;

pub enum Child {}

pub struct Ended {
    pub code: Option<i32>,
    pub signal: Option<i32>,
}

impl Child {
    pub fn id(&self) -> i32 {
        match *self {}
    }

    pub fn page(&self) -> &Page {
        match *self {}
    }

    pub fn abort_thread(&self, _: i32) {}

    pub fn end(&mut self) -> Ended {
        match *self {}
    }
}

pub fn fork(_: u64, _: &(dyn Fn(Socket) + Sync)) -> io::Result<(Child, Socket)> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn code_at(_: usize) -> Option<Code> {
    None
}

pub(super) fn enrol_thread(page: &'static Page) -> &'static Slot {
    &page.slots[0]
}
