//! What a search has to tell.

use std::time::Duration;

use super::{Bound, Score};
use crate::eval::WdlModel;
use crate::rules::{Move, Position};

/// One line of play, as found so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The iteration that found it, in plies.
    pub depth: u32,
    /// The longest line that was followed.
    pub selective_depth: u32,
    /// The line's place among the best, from 1.
    pub rank: usize,
    /// What it is worth to the side to move.
    pub score: Score,
    /// Whether that is exact.
    pub bound: Bound,
    /// Legal moves from the root. Empty only if the root has none.
    pub line: Vec<Move>,
    /// The positions visited so far.
    pub nodes: u64,
    /// How many of those a tablebase held.
    pub tablebase_hits: u64,
    /// Thousandths of the transposition table that this search has filled.
    pub hash_fill: u32,
    /// The time so far.
    pub elapsed: Duration,
    pub(super) wdl: WdlModel,
}

impl Report {
    /// The side to move's chances of a win, a draw and a loss, in thousandths that add up.
    pub fn chances(&self) -> [u32; 3] {
        let [win, _, loss] = match self.score.mate() {
            Some(1..) => [1.0, 0.0, 0.0],
            Some(_) => [0.0, 0.0, 1.0],
            None => self.wdl.chances(self.score.centipawns()),
        };
        let [win, loss] = [win, loss].map(|chance| (1000.0 * chance).round() as u32);
        let loss = loss.min(1000 - win);
        [win, 1000 - win - loss, loss]
    }

    #[cfg(feature = "host")]
    pub(crate) fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// What a search has concluded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchResult {
    /// The best move and what should follow. Empty only if the root has no legal move.
    pub line: Vec<Move>,
    /// What it is worth to the side to move.
    pub score: Score,
    /// The iteration that found it, in plies.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
}

impl SearchResult {
    /// `None` only if there is no legal move.
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The reply to ponder on.
    #[cfg(feature = "host")]
    pub(crate) fn expected_reply(&self) -> Option<Move> {
        self.line.get(1).copied()
    }
}

/// What the search of one node inside the tree has found.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(
    not(feature = "host"),
    expect(dead_code, reason = "only the trainer reads it")
)]
pub(crate) struct Finding {
    pub(crate) depth: i32,
    /// For the side to move.
    pub(crate) score: i32,
    pub(crate) bound: Bound,
    /// `Move::NONE` if no move beat alpha.
    pub(crate) best: Move,
}

/// Hears of each node whose moves have been searched.
pub(super) type Observer<'a> = &'a (dyn Fn(&Position, Finding) + Sync);
