//! When a search is to end.

use std::time::Duration;

use crate::rules::Move;

pub(crate) const MAX_DEPTH: u32 = 120;

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    pub(crate) remaining: Duration,
    /// Added after the move.
    pub(crate) increment: Duration,
    /// The moves until more time is added, this one included.
    pub(crate) moves_to_go: Option<u32>,
}

/// The search ends at the first limit that it meets. With none, it runs until it is stopped
/// or reaches `MAX_DEPTH`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    /// Start no new iteration after this many nodes.
    pub(crate) soft_nodes: Option<u64>,
    pub(crate) movetime: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    /// End on finding a win in this many moves.
    pub(crate) mate: Option<u32>,
    /// Choose among these legal moves; if there are none, among all.
    pub(crate) search_moves: Vec<Move>,
    /// Hold the verdict back until the search is stopped.
    pub(crate) infinite: bool,
    /// Ignore the time, and hold the verdict back, until a ponder hit or a stop.
    pub(crate) ponder: bool,
}

impl Limits {
    /// Whether the search ends in reasonable time without being told to.
    pub(crate) fn is_bounded(&self) -> bool {
        let counted = self.depth.is_some() || self.nodes.is_some() || self.mate.is_some();
        let timed = self.movetime.is_some() || self.clock.is_some();
        (counted || timed) && !self.infinite && !self.ponder
    }
}
