//! A table's worker, which sets its game up and plays it until it is dismissed or dies.

use crate::error::TableError;
use crate::live::LiveGame;
use crate::message::{Order, Report};
use crate::replay::Replay;
use crate::request::{SeatPlan, TablePlan};
use crate::restore::{Restart, restored};
use crate::series::{House, Series};
use crate::uplink::Uplink;
use hotcast_workers::Reporter;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, PoisonError};

/// What a worker starts from.
#[derive(Clone)]
pub(crate) enum Opening {
    New(Box<TablePlan>),
    Saved(Box<([SeatPlan; 2], Replay)>),
    Again(Box<Restart>),
}

pub(crate) fn work(house: House, opening: Opening, orders: Receiver<Order>, report: Reporter<Report>) {
    let shared = Arc::new(Mutex::new(report));
    let report = move |report| shared.lock().unwrap_or_else(PoisonError::into_inner)(report);
    let uplink = Uplink::new(orders, Box::new(report.clone()));
    let played = hotcast_players::contain(|| play(house, opening, uplink).map_err(|why| why.to_string()));
    played.flatten().unwrap_or_else(|why| report(Report::Failed(why)));
}

fn play(house: House, opening: Opening, uplink: Uplink) -> Result<(), TableError> {
    let (mut series, first, mut progress) = match opening {
        Opening::New(plan) => {
            let (mut series, replay) = Series::seated(house, uplink, &plan)?;
            let game = series.start(replay)?;
            (series, game, None)
        }
        Opening::Saved(saved) => {
            let (seats, replay) = *saved;
            let mut series = Series::resuming(house, uplink, &seats, &replay)?;
            let game = series.start(Replay { seats: series.entrants(), ..replay })?;
            (series, game, None)
        }
        Opening::Again(restart) => {
            let (series, game, progress) = restored(house, uplink, *restart)?;
            (series, game, Some(progress))
        }
    };
    let mut next = Some(first);
    while let Some((replay, linked)) = next {
        next = std::thread::scope(|scope| {
            let mut live = LiveGame::new(&mut series, scope, &linked, replay);
            match progress.take() {
                Some(progress) => live.restore(progress),
                None => live.begin(),
            }
            .map(|()| live.run())
        })?;
    }
    Ok(())
}
