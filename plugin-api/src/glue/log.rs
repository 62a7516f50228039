//! A loaded library has its own copy of `tracing`, whose events go nowhere unless sent on.

use super::guard::{guard, quieten_panics};
use crate::abi::HostBox;
use std::fmt::{Debug, Write};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::subscriber::Interest;
use tracing::{Event, Level, Metadata, Subscriber};

pub(crate) extern "C" fn connect(host: HostBox) {
    // If the author has set a subscriber of their own, it stays.
    let _ = guard(|| {
        quieten_panics();
        tracing::subscriber::set_global_default(Forward(host))
    });
}

struct Forward(HostBox);

fn level_number(metadata: &Metadata) -> u8 {
    match *metadata.level() {
        Level::ERROR => 1,
        Level::WARN => 2,
        Level::INFO => 3,
        Level::DEBUG => 4,
        Level::TRACE => 5,
    }
}

impl Subscriber for Forward {
    fn register_callsite(&self, metadata: &Metadata) -> Interest {
        // The host may change its filter at any time.
        if metadata.is_event() { Interest::sometimes() } else { Interest::never() }
    }

    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.is_event() && self.0.log_enabled(level_number(metadata))
    }

    fn event(&self, event: &Event) {
        let mut text = String::new();
        event.record(&mut |field: &Field, value: &dyn Debug| {
            let _ = match field.name() {
                "message" => write!(text, "{value:?} "),
                name => write!(text, "{name}={value:?} "),
            };
        });
        self.0.log(level_number(event.metadata()), text.trim_end().into());
    }

    // Spans are never enabled.
    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record) {}

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn enter(&self, _: &Id) {}

    fn exit(&self, _: &Id) {}
}
