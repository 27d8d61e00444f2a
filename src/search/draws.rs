//! What the game so far means for draws in the search.

use std::collections::HashSet;

use super::params::Params;
use super::score::{DRAW, PROVEN, WIN};
use crate::board::{Bitboard, Role};
use crate::rules::{Game, Position};

/// Only a game that is played on past its draws has more, and each costs every node a look.
const MOST_SEEN_TWICE: usize = 64;

/// The plies of makruk's longest count, which sets the scale for all counts.
const LONGEST_COUNT: u32 = 128;

/// The move rule and the count, as the search sees them.
#[derive(Clone, Copy)]
pub(super) struct DrawClock {
    /// The plies left when it starts.
    full: u32,
    /// The half-move clock at which a game without a move rule stops fading.
    patience: u32,
    /// All ones in a race, or if a GUI has asked for a move past the draw: it does not enforce it,
    /// and still wants a good move.
    unlimited: u32,
    /// The 65,536ths of an evaluation that each ply takes off.
    fade: i32,
}

impl DrawClock {
    pub(super) fn new(root: &Position, params: &Params, is_race: bool) -> Self {
        let (full, patience, fade) = match root.rules().move_rule_plies() {
            Some(plies) => (plies, plies, params.move_rule_fade),
            // No pawn move or exchange starts a count again, so less of a lead survives it.
            None => (LONGEST_COUNT, LONGEST_COUNT / 2, params.count_fade),
        };
        Self {
            full,
            patience,
            unlimited: u32::MAX * u32::from(is_race || root.plies_left() == 0),
            fade: 64 * fade / full.max(1) as i32,
        }
    }

    #[inline(always)]
    pub(super) fn plies_left(self, position: &Position) -> u32 {
        position.plies_left() | self.unlimited
    }

    /// The plies that it plays as if it had. Where no rule ends a quiet game, the side that leads
    /// would otherwise never have a reason to push a pawn.
    #[inline(always)]
    pub(super) fn plies_felt(self, position: &Position) -> u32 {
        let by_patience = self.full - position.halfmove_clock().min(self.patience);
        position.plies_left().min(by_patience) | self.unlimited
    }

    /// What the transposition table adds to a position's key, so that no score outlives the clock
    /// that made it. Near the draw each ply counts; further off, like clocks share their entries.
    #[inline(always)]
    pub(super) fn key(self, plies_left: u32) -> u64 {
        const BUCKET_PLIES: u32 = 16;
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let bucket = if plies_left <= BUCKET_PLIES {
            !plies_left
        } else {
            self.full.saturating_sub(plies_left) / BUCKET_PLIES
        };
        u64::from(bucket).wrapping_mul(ODD)
    }

    /// `estimate` shrinks as the draw nears, so that progress pays, and so does holding out.
    #[inline(always)]
    pub(super) fn faded(self, estimate: i32, plies_felt: u32) -> i32 {
        let used = self.full.saturating_sub(plies_felt);
        estimate - estimate * (self.fade * used as i32) / (1 << 16)
    }
}

/// What a search leaves of an `estimate` of `position`.
#[cfg(feature = "host")]
pub(crate) fn faded(position: &Position, estimate: i32) -> i32 {
    let clock = DrawClock::new(position, &Params::built_in(position.rules()), false);
    clock.faded(estimate, clock.plies_felt(position))
}

/// Whether the mover hunts a lone king, and nothing can usefully start the clock again.
///
/// Then the quickest mate is the best under any clock, and a search that ignores the clock finds
/// it far sooner, since the lines that miss it do not all score the same.
pub(super) fn is_race(root: &Position) -> bool {
    let is_final = root.count().is_some() || root.occupied().count() == 3;
    is_final
        && root.is_bare(!root.turn())
        && root.by_role(Role::PAWN).is_empty()
        && root.plies_left() > 0
}

/// The `score` of a search of `depth` that has ignored the clock, as the clock leaves it.
pub(super) fn after_race(root: &Position, score: i32, depth: i32) -> i32 {
    let is_too_late = if score >= PROVEN {
        (WIN - score) as u32 > root.plies_left()
    } else {
        score > DRAW && depth as u32 >= root.plies_left()
    };
    if is_too_late { DRAW } else { score }
}

/// The occupancy and key of each position that has occurred twice, and could again.
pub(super) fn seen_twice(game: &Game) -> Vec<(Bitboard, u64)> {
    let reversible = game.position().halfmove_clock() as usize;
    let mut seen = HashSet::new();
    (game.positions().iter().rev().take(reversible + 1))
        .filter(|position| !seen.insert(position.key()))
        .map(|position| (position.occupied(), position.key()))
        .take(MOST_SEEN_TWICE)
        .collect()
}
