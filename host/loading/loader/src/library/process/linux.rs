//! Worker processes on Linux with glibc.
//!
//! A worker is a fork, so it has exactly the cards and libraries of its parent, and loads nothing. The parent may have
//! other threads, whose locks a fork would inherit for good. glibc resets its own, those that a worker is known to
//! take are held across the fork, and the supervisor replaces a worker that waits on any other.

use super::page::{MOST_FRAMES, Page, SLOT, Slot, own_page};
use super::{Code, STACK_BYTES, ledger};
use libc::{c_int, c_void};
use std::cell::Cell;
use std::ffi::{CStr, OsStr};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::{NonNull, null_mut};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub const CAN_FORK: bool = true;

pub type Socket = std::os::unix::net::UnixStream;

const FATAL_SIGNALS: [c_int; 7] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT, libc::SIGTRAP, libc::SIGSYS];
const SIGNAL_STACK_BYTES: usize = 64 << 10;
/// A fault this far below the start of a thread's stack is taken for its overflow.
const STACK_REACH: usize = STACK_BYTES + (1 << 20);
/// The handler, and the kernel's way back from it.
const HANDLER_FRAMES: usize = 2;
const PANICKED: c_int = 101;

/// What this worker may allocate.
static ALLOWANCE: AtomicU64 = AtomicU64::new(0);

/// It is killed when this is dropped, or when the thread that forked it ends.
pub struct Child {
    id: libc::pid_t,
    page: NonNull<Page>,
    is_reaped: bool,
}

pub struct Ended {
    pub code: Option<i32>,
    pub signal: Option<i32>,
}

/// Runs `work` in a copy of this process, which may allocate `more_bytes` on top of what it starts with. It has no
/// open file but its end of the socket and the standard three, and runs no destructor of the parent's.
pub fn fork(more_bytes: u64, work: &(dyn Fn(Socket) + Sync)) -> io::Result<(Child, Socket)> {
    let locks = (ledger::lock(), io::stderr().lock());
    let (ours, theirs) = Socket::pair()?;
    let (access, sharing) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
    // SAFETY: `backtrace` writes at most one entry. Its first call loads the unwinder, which a signal handler can't.
    // The mapping is new, and all zeros is a `Page`.
    let (parent, page) = unsafe {
        libc::backtrace([null_mut()].as_mut_ptr(), 1);
        (libc::getpid(), libc::mmap(null_mut(), size_of::<Page>(), access, sharing, -1, 0))
    };
    let page = NonNull::new(page.cast()).filter(|_| page != libc::MAP_FAILED);
    let mut child = Child { id: 0, page: page.ok_or_else(io::Error::last_os_error)?, is_reaped: true };
    // SAFETY: see the top of this file. The child never returns from here.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        0 => {
            drop(locks);
            // SAFETY: `child` is never dropped in this process, so the page stays mapped.
            let page: &'static Page = unsafe { child.page.as_ref() };
            let run = || {
                page.adopt();
                confine(parent, &theirs, more_bytes);
                // A new thread has a stack of known size, and none of the forking thread's locals.
                std::thread::scope(|scope| {
                    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
                    let work = || {
                        enrol_thread(page);
                        work(theirs);
                    };
                    thread.spawn_scoped(scope, work).is_ok_and(|thread| thread.join().is_ok())
                })
            };
            let went_well = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).unwrap_or(false);
            // SAFETY: it only ends the process.
            unsafe { libc::_exit(if went_well { 0 } else { PANICKED }) }
        }
        id => {
            // Before another thread can fork, or its child would hold this end open.
            drop(theirs);
            (child.id, child.is_reaped) = (id, false);
            Ok((child, ours))
        }
    }
}

/// Sets a new worker's signals, files and limits.
fn confine(parent: libc::pid_t, socket: &Socket, more_bytes: u64) {
    ALLOWANCE.store(more_bytes, Relaxed);
    let kept = socket.as_raw_fd() as u32;
    // SAFETY: the structures are plain data, and the handler is fit to be one. The owners of the files that are
    // closed are on other threads or further up this one's stack, so none of them runs again.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
        if libc::getppid() != parent {
            libc::_exit(0);
        }
        // Ctrl-C reaches the whole group, and is the parent's to answer.
        libc::signal(libc::SIGINT, libc::SIG_IGN);
        libc::signal(libc::SIGTERM, libc::SIG_DFL);
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = note_death as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigfillset(&mut action.sa_mask);
        FATAL_SIGNALS.into_iter().for_each(|signal| _ = libc::sigaction(signal, &action, null_mut()));
        for (first, last) in [(3, kept.saturating_sub(1)), (kept.max(2) + 1, u32::MAX)] {
            libc::syscall(libc::SYS_close_range, first, last, 0);
        }
        let mut limit: libc::rlimit = std::mem::zeroed();
        libc::getrlimit(libc::RLIMIT_DATA, &mut limit);
        let in_use = data_pages().unwrap_or(0) * libc::sysconf(libc::_SC_PAGESIZE) as u64;
        limit.rlim_cur = limit.rlim_cur.min(in_use.saturating_add(more_bytes) as libc::rlim_t);
        libc::setrlimit(libc::RLIMIT_DATA, &limit);
    }
    // If the whole machine runs short, a worker is what it can best spare.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
}

fn data_pages() -> Option<u64> {
    std::fs::read_to_string("/proc/self/statm").ok()?.split(' ').nth(5)?.parse().ok()
}

/// A thread's slot and signal stack, until it ends.
struct Enrolment {
    slot: &'static Slot,
    _signal_stack: Vec<u8>,
}

thread_local! {
    static ENROLMENT: Cell<Option<Enrolment>> = const { Cell::new(None) };
}

/// Gives this thread a slot, and a stack on which to handle the overflow of its own.
#[cold]
pub(super) fn enrol_thread(page: &'static Page) -> &'static Slot {
    // Threads past the last slot share the first, which can only misplace the blame.
    let slot = page.slots.iter().find(|slot| !slot.is_taken.swap(true, Relaxed)).unwrap_or(&page.slots[0]);
    SLOT.set(Some(slot));
    let _ = ENROLMENT.try_with(|enrolment| {
        let mut signal_stack = Vec::<u8>::with_capacity(SIGNAL_STACK_BYTES);
        let stack = libc::stack_t {
            ss_sp: signal_stack.as_mut_ptr().cast(),
            ss_flags: 0,
            ss_size: SIGNAL_STACK_BYTES,
        };
        slot.stack.store(std::ptr::from_ref(&stack).addr(), Relaxed);
        // SAFETY: the enrolment keeps the memory, and withdraws it before freeing it.
        unsafe {
            libc::sigaltstack(&stack, null_mut());
            slot.thread.store(libc::syscall(libc::SYS_gettid) as i32, Relaxed);
        }
        enrolment.set(Some(Enrolment { slot, _signal_stack: signal_stack }));
    });
    slot
}

impl Drop for Enrolment {
    // It leaves the call in the slot, since a plugin that calls `exit` comes here too.
    fn drop(&mut self) {
        let none = libc::stack_t { ss_sp: null_mut(), ss_flags: libc::SS_DISABLE, ss_size: 0 };
        // SAFETY: it only withdraws the stack.
        unsafe { libc::sigaltstack(&none, null_mut()) };
        self.slot.is_taken.store(false, Relaxed);
    }
}

/// The handler of fatal signals. It neither allocates nor locks.
extern "C" fn note_death(signal: c_int, details: *mut libc::siginfo_t, _: *mut c_void) {
    let was_refused = io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM);
    let Some(death) = own_page().map(|page| &page.death) else { return };
    while death.signal.compare_exchange(0, signal, Relaxed, Relaxed).is_err() {
        // SAFETY: it only waits, for the thread that came first to end the process.
        unsafe { libc::pause() };
    }
    // Printing a backtrace on the way to an abort may have wiped out the refusal.
    death.lacked_memory.store(was_refused || signal == libc::SIGABRT && is_half_full(), Relaxed);
    if let Some(slot) = SLOT.get() {
        // SAFETY: the kernel gives the details, as SA_SIGINFO asked.
        let address = unsafe { (*details).si_addr() }.addr();
        let is_in_stack = slot.stack.load(Relaxed).wrapping_sub(address) < STACK_REACH;
        death.overflowed.store(signal == libc::SIGSEGV && is_in_stack, Relaxed);
        death.call.store(slot.call.load(Relaxed), Relaxed);
    }
    let mut frames = [null_mut(); HANDLER_FRAMES + MOST_FRAMES];
    // SAFETY: it writes no more entries than there are. If a ruined stack makes it fault, the kernel ends the process.
    unsafe { libc::backtrace(frames.as_mut_ptr(), frames.len() as c_int) };
    death
        .frames
        .iter()
        .zip(&frames[HANDLER_FRAMES..])
        .for_each(|(to, frame)| to.store(frame.addr(), Relaxed));
    // SAFETY: it only ends the process, and with no core file.
    unsafe { libc::_exit(128 + signal) }
}

fn is_half_full() -> bool {
    let (half, access) = ((ALLOWANCE.load(Relaxed) / 2) as usize, libc::PROT_READ | libc::PROT_WRITE);
    let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
    // SAFETY: the mapping is new, and is never used.
    unsafe { libc::mmap(null_mut(), half, access, kind, -1, 0) == libc::MAP_FAILED }
}

impl Child {
    pub fn id(&self) -> i32 {
        self.id
    }

    pub fn page(&self) -> &Page {
        // SAFETY: it is mapped until this is dropped, and holds only atomics.
        unsafe { self.page.as_ref() }
    }

    /// Has one of its threads note where it is, and end the process.
    pub fn abort_thread(&self, thread: i32) {
        if !self.is_reaped {
            // SAFETY: it signals only a thread of this child, whose id can't be another's until it is reaped.
            unsafe { libc::syscall(libc::SYS_tgkill, self.id, thread, libc::SIGABRT) };
        }
    }

    /// Kills it if it still runs. One that has died keeps its own status.
    pub fn end(&mut self) -> Ended {
        if std::mem::replace(&mut self.is_reaped, true) {
            return Ended { code: None, signal: None };
        }
        // If the embedding program reaps children itself, this is what is taken to have happened.
        let mut status = libc::SIGKILL;
        // SAFETY: as above.
        unsafe {
            libc::kill(self.id, libc::SIGKILL);
            while libc::waitpid(self.id, &mut status, 0) == -1
                && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
            {}
        }
        Ended {
            code: libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status)),
            signal: libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status)),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.end();
        // SAFETY: no reference to the page outlives this.
        unsafe { libc::munmap(self.page.as_ptr().cast(), size_of::<Page>()) };
    }
}

/// What is at an address of a worker's, which has everything where its parent has.
pub fn code_at(address: usize) -> Option<Code> {
    let ledger = ledger::lock();
    // SAFETY: `dladdr` takes any address, and the name lasts while the ledger keeps libraries from being unloaded.
    let (path, start) = unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        if libc::dladdr(address as *const c_void, &mut found) == 0 || found.dli_fname.is_null() {
            return None;
        }
        (Path::new(OsStr::from_bytes(CStr::from_ptr(found.dli_fname).to_bytes())), found.dli_fbase.addr())
    };
    let (name, offset) = (path.file_name()?.to_string_lossy().into_owned(), (address - start) as u64);
    Some(match ledger.libraries.iter().find(|copy| copy.path == path) {
        Some(copy) => {
            let file = format!("/proc/self/fd/{}", copy.file.as_raw_fd()).into();
            Code { owner: copy.plugin.clone(), is_plugin: true, loaded_as: path.into(), file, offset }
        }
        None => {
            // The program goes by the name that it was called by, which may be no path.
            let file = if name.contains(".so") { path.to_owned() } else { PathBuf::from("/proc/self/exe") };
            Code { owner: name, is_plugin: false, loaded_as: path.into(), file, offset }
        }
    })
}
