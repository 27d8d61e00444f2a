//! Lazy SMP: every thread searches the same root, and they help each other through the
//! transposition table. Without the `host` feature there is only the caller's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::abdada::BusyTable;
use super::params::Params;
use super::relay::Relay;
use super::root_moves::RootMove;
use super::score::{Bound, is_proven};
use super::skill::Style;
use super::time::TimeManager;
use super::worker::{ThreadData, Worker};
use super::{Limits, Report, SearchResult, StopHandle, Tablebase, TranspositionTable};
use crate::eval::Model;
use crate::rules::Game;

pub(super) type Progress<'a> = &'a mut dyn FnMut(&Report);

/// One search, as all its threads see it.
#[repr(align(128))]
pub(super) struct Shared<'a> {
    pub(super) game: &'a Game<'a>,
    pub(super) limits: &'a Limits,
    pub(super) style: Style,
    pub(super) params: Params,
    pub(super) lines: usize,
    pub(super) model: &'a Arc<Model>,
    pub(super) tablebase: Option<&'a Tablebase>,
    pub(super) tt: &'a TranspositionTable,
    /// These two are `None` on one thread.
    pub(super) busy: Option<&'a BusyTable>,
    pub(super) relay: Option<&'a Relay>,
    pub(super) time: TimeManager<'a>,
    pub(super) stop: &'a StopHandle,
    /// Set when the main thread has finished, to end the helpers.
    pub(super) finished: AtomicBool,
    pub(super) nodes: AtomicU64,
    pub(super) tablebase_hits: AtomicU64,
}

/// The caller's thread, and any helpers.
#[derive(Default)]
pub(crate) struct Threads {
    pub(super) main: ThreadData,
    #[cfg(feature = "host")]
    helpers: Option<(rayon::ThreadPool, Vec<ThreadData>)>,
}

impl Threads {
    #[cfg(feature = "host")]
    pub(crate) fn new(count: usize) -> Result<Self, super::ResourceError> {
        let mut threads = Self::default();
        if count > 1 {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(count - 1)
                .build();
            let pool = pool.or(Err(super::ResourceError::Threads(count)))?;
            threads.helpers = Some((pool, (1..count).map(|_| ThreadData::default()).collect()));
        }
        Ok(threads)
    }

    pub(super) fn clear(&mut self) {
        self.main.clear();
        #[cfg(feature = "host")]
        if let Some((_, helpers)) = &mut self.helpers {
            helpers.iter_mut().for_each(ThreadData::clear);
        }
    }

    pub(super) fn search(
        &mut self,
        shared: Shared,
        mut progress: Option<Progress>,
    ) -> SearchResult {
        #[cfg(feature = "host")]
        if let Some((pool, helpers)) = self
            .helpers
            .as_mut()
            .filter(|_| !shared.style.is_weakened())
        {
            let (busy, relay) = (BusyTable::new(), Relay::default());
            let shared = &Shared {
                busy: Some(&busy),
                relay: Some(&relay),
                ..shared
            };
            let mut main = Worker::new(shared, &mut self.main, true);
            let mut ballots = vec![None; helpers.len()];
            let own = pool.in_place_scope(|scope| {
                for (data, ballot) in helpers.iter_mut().zip(&mut ballots) {
                    scope.spawn(move |_| {
                        let mut helper = Worker::new(shared, data, false);
                        *ballot = Some(helper.deepen(&mut None));
                        helper.publish_nodes();
                    });
                }
                let own = main.deepen(&mut progress);
                shared.finished.store(true, Relaxed);
                own
            });
            // A caller that set a depth, or wants several lines, gets what it has been shown.
            let is_open =
                shared.lines == 1 && shared.limits.depth.is_none() && own.proven.is_none();
            let ballots: Vec<RootMove> =
                ballots.into_iter().flatten().filter(|_| is_open).collect();
            let winner = elect(&own, &ballots);
            if winner.line.first() != own.line.first() {
                main.report(winner, 0, &mut progress);
                return main.conclude(winner);
            }
            return main.conclude(&own);
        }
        let mut main = Worker::new(&shared, &mut self.main, true);
        let best = main.deepen(&mut progress);
        main.conclude(&best)
    }
}

/// Thread voting: each thread backs its best move by its depth and score. The quickest proven win
/// needs no votes, and a proven loss is known best by the main thread.
fn elect<'a>(main: &'a RootMove, helpers: &'a [RootMove]) -> &'a RootMove {
    /// What the lowest score still counts for, in centipawns.
    const LEAST_WEIGHT: i64 = 12;
    if main.line.is_empty() || main.score < 0 && is_proven(main.score) {
        return main;
    }
    let all = || helpers.iter().chain([main]);
    let lowest = all().map(|root| root.score).min().unwrap_or(0);
    let weight =
        |root: &RootMove| (i64::from(root.score - lowest) + LEAST_WEIGHT) * i64::from(root.depth);
    let merit = |root: &&RootMove| {
        let backers = all().filter(|other| other.line[0] == root.line[0]);
        let proven = is_proven(root.score) && (root.score < 0 || root.bound != Bound::Upper);
        (
            if proven { root.score } else { 0 },
            backers.map(weight).sum::<i64>(),
            weight(root),
        )
    };
    all().max_by_key(merit).unwrap_or(main)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Catalog;
    use crate::search::score::win_in;

    #[test]
    fn threads_outvote_the_main_one_but_not_a_proven_win() {
        let catalog = Catalog::default();
        let moves = catalog.get("courier").unwrap().start().legal_moves();
        let ballot = |index: usize, score, depth| RootMove {
            depth,
            ..RootMove::new(vec![moves[index]], score, 0)
        };
        let winner = |main: RootMove, helpers: &[RootMove]| elect(&main, helpers).line[0];
        let two = [ballot(1, 20, 10), ballot(1, 20, 10)];
        assert_eq!(winner(ballot(0, 22, 10), &two), moves[1]);
        assert_eq!(winner(ballot(0, 60, 11), &two), moves[0]);
        assert_eq!(winner(ballot(0, win_in(9), 5), &two), moves[0]);
        assert_eq!(winner(ballot(0, 20, 10), &two[..1]), moves[0]);
        assert_eq!(
            winner(ballot(0, win_in(9), 12), &[ballot(1, win_in(7), 8)]),
            moves[1]
        );
    }
}
