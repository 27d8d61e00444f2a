//! How a searcher plays, from one search to the next.

use std::time::Duration;

use super::elo;
use super::skill::{FULL_STRENGTH, Style};

/// How a [`Searcher`](super::Searcher) plays. The default is one line at full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How many of the best moves get a line of their own (MultiPV).
    pub lines: usize,
    /// From 0, a beginner, to 20, full strength.
    pub level: u8,
    /// A rating to play at, from 100 to 2,700, in place of `level`. It is calibrated in chess.
    pub elo: Option<u32>,
    /// The most centipawns that an opening move may give up to be different.
    pub variety: u32,
    /// The centipawns, up to 100, that it gives up to avoid a repetition while the board is full.
    /// It counts only on a clock, with one line and at full strength.
    pub contempt: u32,
    /// Decides the choices of `variety` and of the levels below 20.
    pub seed: u64,
    /// The time that each move loses outside the search.
    pub overhead: Duration,
    /// Without a network, the hand-written evaluation judges.
    pub use_network: bool,
    /// Whether scores stay on the evaluation's own scale, and are not normalised.
    pub(crate) raw_scores: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lines: 1,
            level: FULL_STRENGTH,
            elo: None,
            variety: 0,
            contempt: 0,
            seed: 0,
            overhead: Duration::ZERO,
            use_network: true,
            raw_scores: false,
        }
    }
}

impl Settings {
    /// The same, but at `level` alone.
    pub(crate) fn at_level(self, level: u8) -> Self {
        Self {
            level,
            elo: None,
            ..self
        }
    }

    pub(super) fn style(&self) -> Style {
        let level = (self.level < FULL_STRENGTH).then_some(self.level.into());
        Style {
            level: self.elo.map(elo::level_at).or(level),
            variety: self.variety.min(i16::MAX as u32) as i32,
            seed: self.seed,
        }
    }
}
