//! A worker that is kept, to take orders and make reports in its own time.

use crate::worker::{Worker, orders, send};
use crate::{Crash, STACK_BYTES, limits};
use hotcast_loader::process::Socket;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::Builder;

/// The parent's end. Dropping it kills the worker, or for a thread ends its orders.
pub struct Resident<O> {
    orders: Orders<O>,
    is_dismissed: Arc<AtomicBool>,
}

enum Orders<O> {
    Process(Socket),
    Thread(Sender<O>),
}

/// Where a resident's work sends its reports.
pub type Reporter<R> = Box<dyn Fn(R) + Send>;

impl<O: Serialize + DeserializeOwned + Send + 'static> Resident<O> {
    /// `hear` gets each report, and then the crash if it dies. `work` should go on until its orders end, and be
    /// [`resting`](crate::resting) while it waits for one.
    pub fn start<R: Serialize + DeserializeOwned + 'static>(
        work: impl FnOnce(Receiver<O>, Reporter<R>) + Send + 'static,
        hear: impl Fn(Result<R, Box<Crash>>) + Send + 'static,
    ) -> io::Result<Resident<O>> {
        let is_dismissed = Arc::new(AtomicBool::new(false));
        let Some(limits) = limits::in_force() else {
            let (sender, orders) = mpsc::channel();
            let run = move || work(orders, Box::new(move |report| hear(Ok(report))));
            Builder::new().stack_size(STACK_BYTES).spawn(run)?;
            return Ok(Resident { orders: Orders::Thread(sender), is_dismissed });
        };
        let ((started, start), stop) = (mpsc::channel(), is_dismissed.clone());
        Builder::new().spawn(move || {
            // Each fork takes it from its own copy.
            let work = Mutex::new(Some(work));
            let worker = Worker::start(limits, &|socket| {
                let work = work.lock().unwrap_or_else(PoisonError::into_inner).take();
                work.into_iter().for_each(|work| reside(&socket, work));
            });
            let (socket, mut worker) = match worker {
                Ok(worker) => (worker.socket().try_clone(), worker),
                Err(error) => return drop(started.send(Err(error))),
            };
            let _ = started.send(socket);
            while let Some(heard) = worker.receive(Some(&stop)) {
                let has_died = heard.is_err();
                hear(heard);
                if has_died {
                    break;
                }
            }
        })?;
        let socket = start.recv().map_err(io::Error::other)??;
        Ok(Resident { orders: Orders::Process(socket), is_dismissed })
    }

    /// An order to a worker that has died is lost.
    pub fn send(&self, order: O) {
        match &self.orders {
            Orders::Process(socket) => send(socket, &order),
            Orders::Thread(sender) => drop(sender.send(order)),
        }
    }
}

impl<O> Drop for Resident<O> {
    fn drop(&mut self) {
        self.is_dismissed.store(true, Ordering::Relaxed);
        if let Orders::Process(socket) = &self.orders {
            // This wakes its supervisor.
            let _ = socket.shutdown(std::net::Shutdown::Both);
        }
    }
}

/// Orders are read on a thread of their own, so that the parent is never kept waiting to write one.
fn reside<O: DeserializeOwned + Send + 'static, R: Serialize>(
    socket: &Socket,
    work: impl FnOnce(Receiver<O>, Reporter<R>),
) {
    let [incoming, outgoing] = [(); 2].map(|()| socket.try_clone().expect("a worker has files to spare"));
    let (sender, received) = mpsc::channel();
    std::thread::spawn(move || orders(&incoming).try_for_each(|order| sender.send(order)));
    work(received, Box::new(move |report| send(&outgoing, &report)));
}
