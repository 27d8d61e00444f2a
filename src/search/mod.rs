//! Principal variation search, on any number of threads that share a hash table (Lazy SMP).

mod batch;
mod budget;
mod endings;
mod history;
mod limits;
mod node;
mod pages;
mod params;
mod picker;
mod pruning;
mod pvs;
mod quiescence;
mod report;
mod root;
mod score;
mod see;
mod signals;
mod skill;
mod table;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::eval::Model;
use crate::rules::Game;
use crate::tables::Tables;
use budget::Budget;
pub(crate) use limits::{Clock, Limits, MAX_DEPTH};
pub(crate) use report::{Report, Verdict};
pub(crate) use score::{Bound, Score};
pub(crate) use signals::Signals;
pub(crate) use skill::{FULL_STRENGTH, Style};
pub(crate) use table::HashTable;
pub(crate) use worker::Memory;
use worker::Worker;

/// Enough for the deepest search. Windows would give a thread 1 MB.
pub(crate) const STACK_SIZE: usize = 16 << 20;

pub(crate) type Listener<'a> = &'a mut dyn FnMut(Report);

/// One search: what to look at, with what, and for how long.
pub(crate) struct Task<'a> {
    pub(crate) game: &'a Game<'a>,
    pub(crate) limits: &'a Limits,
    pub(crate) style: Style,
    /// How many of the best moves get a line of their own.
    pub(crate) lines: usize,
    /// The time that each move loses outside the search.
    pub(crate) overhead: Duration,
    pub(crate) started: Instant,
    pub(crate) model: &'a Arc<Model>,
    pub(crate) tables: &'a Tables,
    pub(crate) table: &'a HashTable,
    pub(crate) signals: &'a Signals,
}

/// What the threads of one search have in common.
struct Shared<'a> {
    task: &'a Task<'a>,
    budget: Budget,
    /// Set when the first thread has finished, to end the others.
    finished: AtomicBool,
    nodes: AtomicU64,
    table_hits: AtomicU64,
}

impl Task<'_> {
    /// Searches with one thread for each of `memories`: this one, and others of the current
    /// rayon pool. `listener` hears of each line as it is found.
    pub(crate) fn run(&self, memories: &mut [Memory], listener: Option<Listener>) -> Verdict {
        let (first, helpers) = memories.split_first_mut().expect("a search has a thread");
        let shared = &Shared {
            task: self,
            budget: Budget::new(self),
            finished: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            table_hits: AtomicU64::new(0),
        };
        self.table.start_search();
        let lead = || -> Verdict {
            let verdict = Worker::new(shared, first, true).deepen(listener);
            shared.finished.store(true, Relaxed);
            verdict
        };
        let mut verdict = if helpers.is_empty() || self.style.is_weakened() {
            lead()
        } else {
            rayon::in_place_scope(|scope| {
                for memory in helpers {
                    scope.spawn(|_| drop(Worker::new(shared, memory, false).deepen(None)));
                }
                lead()
            })
        };
        verdict.nodes = shared.nodes.load(Relaxed);
        self.signals.await_release(self.limits.infinite);
        verdict
    }
}
