//! Play that is weaker or more varied than the best: a cap on nodes, and a seeded liking or
//! dislike for each root move.

use crate::rules::{Game, Move};

pub(crate) const FULL_STRENGTH: u8 = 20;
/// The moves of each side that `variety` applies to.
const OPENING_MOVES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    /// From 0 to `FULL_STRENGTH`.
    pub(crate) level: u8,
    /// The most centipawns that an opening move may give up to be different.
    pub(crate) variety: i32,
    pub(crate) seed: u64,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            level: FULL_STRENGTH,
            variety: 0,
            seed: 0,
        }
    }
}

impl Style {
    pub(super) fn is_weakened(self) -> bool {
        self.level < FULL_STRENGTH
    }

    pub(super) fn node_cap(self) -> Option<u64> {
        self.is_weakened()
            .then(|| (40.0 * 1.4_f64.powi(self.level.into())) as u64)
    }

    /// The centipawns added to the score of `mv` at the root. The same seed gives the same.
    pub(super) fn bias(self, game: &Game, mv: Move) -> i32 {
        let opening = game.moves().len() < 2 * OPENING_MOVES;
        let whim = if self.is_weakened() {
            (1500.0 * 0.78_f64.powi(self.level.into())) as i32
        } else {
            0
        };
        let spread = whim + if opening { self.variety } else { 0 };
        let choice = u64::from(mv.bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        fastrand::Rng::with_seed(self.seed ^ game.position().key() ^ choice).i32(0..=spread)
    }
}
