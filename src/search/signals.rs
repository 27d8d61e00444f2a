//! What the front end can tell a running search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

/// Each search has its own, so a late signal cannot reach the next one.
#[derive(Debug, Default)]
pub(crate) struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Signals {
    pub(crate) fn new(pondering: bool) -> Self {
        let pondering = AtomicBool::new(pondering);
        Self {
            pondering,
            ..Self::default()
        }
    }

    pub(crate) fn stop(&self) {
        self.set(&self.stopped, true);
    }

    pub(crate) fn ponder_hit(&self) {
        self.set(&self.pondering, false);
    }

    fn set(&self, flag: &AtomicBool, value: bool) {
        let _held = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        flag.store(value, Relaxed);
        self.changed.notify_all();
    }

    /// The flag that `stop` sets.
    pub(crate) fn stop_flag(&self) -> &AtomicBool {
        &self.stopped
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub(super) fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }

    /// Blocks until a finished search may give its verdict.
    pub(super) fn await_release(&self, infinite: bool) {
        let held = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = |(): &mut ()| !self.is_stopped() && (infinite || self.is_pondering());
        drop(self.changed.wait_while(held, waiting));
    }
}
