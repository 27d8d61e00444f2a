//! What a search has to tell.

use std::time::Duration;

use super::{Bound, Score};
use crate::rules::Move;

/// One line of play, as found so far.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub(crate) depth: u32,
    pub(crate) selective_depth: u32,
    /// The line's place among the best, from 1.
    pub(crate) rank: usize,
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    /// Legal moves from the root. Empty only if the root has none.
    pub(crate) line: Vec<Move>,
    pub(crate) nodes: u64,
    pub(crate) table_hits: u64,
    /// Thousandths of the hash table that this search has filled.
    pub(crate) hash_fill: u32,
    pub(crate) elapsed: Duration,
}

impl Report {
    pub(crate) fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// The result of a search.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    /// The best move and what should follow. Empty only if the root has no legal move.
    pub(crate) line: Vec<Move>,
    pub(crate) score: Score,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

impl Verdict {
    pub(crate) fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The reply to ponder on.
    pub(crate) fn expected_reply(&self) -> Option<Move> {
        self.line.get(1).copied()
    }
}
