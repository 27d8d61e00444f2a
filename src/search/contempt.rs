//! Contempt: in a game on a clock, a repetition is worth less than a level position with play in it.

use super::score::DRAW;
use super::{Limits, Settings};
use crate::rules::Position;

#[derive(Clone, Copy, Default)]
pub(super) struct Contempt {
    /// What the root's side would give up to play on.
    centipawns: i32,
    /// Added to each key in the transposition table, so that neither an analysis nor the other side
    /// takes these scores for its own.
    pub(super) key: u64,
}

impl Contempt {
    pub(super) fn new(root: &Position, settings: &Settings, limits: &Limits) -> Self {
        let is_playing = limits.clock.is_some() && !limits.infinite && settings.lines == 1;
        if !is_playing || settings.contempt == 0 || settings.style().is_weakened() {
            return Self::default();
        }
        // A full board has four men to a file. With a quarter of them, a level game is dead.
        let (men, files) = (root.occupied().count(), u32::from(root.rules().files()));
        let play_left = men.saturating_sub(files).min(2 * files);
        Self {
            centipawns: (settings.contempt.min(100) * play_left / (2 * files)) as i32,
            key: (root.turn()).pick(0x6A09_E667_F3BC_C908, 0xBB67_AE85_84CA_A73B),
        }
    }

    /// The score of a repetition for the side to move at `ply`.
    #[inline(always)]
    pub(super) fn repetition(self, ply: usize) -> i32 {
        if ply.is_multiple_of(2) {
            DRAW - self.centipawns
        } else {
            DRAW + self.centipawns
        }
    }

    /// The root's `score` as users see it: a draw is level, however unwelcome.
    pub(super) fn shown(self, score: i32) -> i32 {
        if score == self.repetition(0) {
            DRAW
        } else {
            score
        }
    }
}
