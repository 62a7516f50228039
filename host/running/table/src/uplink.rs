//! A worker's line to its table's keeper, who has the journal.

use crate::journal::event::Event;
use crate::message::{Cue, Order, Report};
use hotcast_workers::{Reporter, resting};
use std::sync::mpsc::{self, Receiver, Sender};

pub(crate) struct Uplink {
    pub report: Reporter<Report>,
    pub cues: Receiver<Cue>,
    /// For a search to send its result to.
    pub sender: Sender<Cue>,
    receipts: Receiver<Option<String>>,
    /// For the journal's next line.
    pub events: Vec<Event>,
    /// The commands whose senders wait for the next state.
    pub obeyed: Vec<u64>,
    /// The keeper has stopped listening, so nothing more is kept.
    pub is_cut: bool,
}

impl Uplink {
    pub fn new(orders: Receiver<Order>, report: Reporter<Report>) -> Uplink {
        let ((sender, cues), (receipt, receipts)) = (mpsc::channel(), mpsc::channel());
        let cue = sender.clone();
        // The game may have ended by the time that any of these is sent.
        std::thread::spawn(move || {
            for order in orders {
                match order {
                    Order::Request(number, request) => drop(cue.send(Cue::Request(number, request))),
                    Order::Kept(failure) => drop(receipt.send(failure)),
                }
            }
            let _ = cue.send(Cue::Dismissed);
        });
        Uplink { report, cues, sender, receipts, events: Vec::new(), obeyed: Vec::new(), is_cut: false }
    }

    /// Has the events written as one line, and gives the cause if they couldn't be. They are then tried again later.
    pub fn commit(&mut self, is_promise: bool) -> Option<String> {
        let (events, obeyed) = (std::mem::take(&mut self.events), std::mem::take(&mut self.obeyed));
        let _resting = resting();
        (self.report)(Report::Keep { events, is_promise: is_promise || !obeyed.is_empty(), obeyed });
        self.receipts.recv().inspect_err(|_| self.is_cut = true).ok().flatten()
    }
}
