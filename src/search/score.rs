//! Scores. Inside the search one is an `i32`: centipawns, or near `WIN` a distance to the end.

use std::fmt;

use crate::board::Color;
use crate::rules::Outcome;

pub(super) const MAX_PLY: usize = 128;
pub(super) const DRAW: i32 = 0;
/// A game won at the root, by any of its endings. Each ply to the end takes one off.
pub(super) const WIN: i32 = 32_000;
pub(super) const INFINITE: i32 = WIN + 1;
/// A win that the tables vouch for without a distance: the move rule may bar the shortest way.
pub(super) const TABLEBASE_WIN: i32 = 21_000;
/// Scores from here up are proven wins.
pub(super) const PROVEN: i32 = 20_000;

#[inline(always)]
pub(super) const fn win_in(plies: usize) -> i32 {
    WIN - plies as i32
}

#[inline(always)]
pub(super) const fn is_proven(score: i32) -> bool {
    score.abs() >= PROVEN
}

/// The score for `mover` of a game that has ended at `ply`.
#[inline]
pub(super) fn of_outcome(outcome: Outcome, mover: Color, ply: usize) -> i32 {
    match outcome.winner {
        None => DRAW,
        Some(winner) if winner == mover => win_in(ply),
        Some(_) => -win_in(ply),
    }
}

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is this or more.
    Lower = 1,
    /// The true score is this or less.
    Upper = 2,
    /// This is the true score.
    Exact = 3,
}

impl Bound {
    /// Whether `score`, so bounded, settles which side of `threshold` the true one is on.
    #[inline(always)]
    pub(super) fn settles(self, score: i32, threshold: i32) -> bool {
        self != if score >= threshold {
            Self::Upper
        } else {
            Self::Lower
        }
    }
}

/// What a position is worth to the side to move. It displays as UCI has it: `cp 25`, `mate -3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(super) i32);

impl Score {
    /// Centipawns, on a scale where 200 is a likely win. A proven result is beyond 20,000 either
    /// way, and further the sooner it comes.
    pub fn centipawns(self) -> i32 {
        self.0
    }

    pub(crate) fn from_centipawns(centipawns: i32) -> Self {
        Self(centipawns.clamp(-WIN, WIN))
    }

    /// What the move that led here is worth to its player.
    pub(crate) fn earlier(self) -> Self {
        Self(self.mate().map_or(0, |_| self.0.signum()) - self.0)
    }

    /// The mover's moves until he has won, or if negative lost, by any ending.
    pub fn mate(self) -> Option<i32> {
        let plies = WIN - self.0.abs();
        (self.0.abs() > TABLEBASE_WIN).then(|| (plies + 1) / 2 * self.0.signum())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mate() {
            Some(moves) => write!(f, "mate {moves}"),
            None => write!(f, "cp {}", self.0),
        }
    }
}
