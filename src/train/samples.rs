//! Which positions of the games are learnt from, and what is learnt of each.

use super::data::Record;
use crate::eval::network::SCALE;
use crate::rules::{Position, Rules};

/// One game in so many is held out whole: positions of one game are too alike to be split.
const HELD_OUT: u32 = 32;
/// Past this the search has found the end, or a rule of thumb has taken over.
const DECIDED: i16 = 3000;

/// What is learnt from, and what only measures the learning.
#[derive(Default)]
pub(crate) struct Split<T> {
    pub(crate) training: T,
    pub(crate) held_out: T,
}

impl<T> Split<T> {
    pub(super) fn part_for(&mut self, record: &Record) -> &mut T {
        // Shards take every Nth number, so the number is mixed first.
        let held_out = crc32fast::hash(&record.number.to_le_bytes()).is_multiple_of(HELD_OUT);
        if held_out {
            &mut self.held_out
        } else {
            &mut self.training
        }
    }
}

/// The expected result, from 0 to 1, of an evaluation in units of `SCALE`.
#[inline(always)]
pub(super) fn expectation(evaluation: f32) -> f32 {
    1.0 / (1.0 + (-evaluation).exp())
}

/// Shows `visit` the quiet positions of a game, each with its target for the side to move:
/// `score_weight` of the search's expectation, and the rest the game's result.
pub(super) fn quiet_positions(
    rules: &Rules,
    record: &Record,
    score_weight: f32,
    mut visit: impl FnMut(&Position, f32),
) -> anyhow::Result<()> {
    // Scores fade as the move rule nears, and no evaluation sees the clock.
    let stale = rules.move_rule_plies().map_or(u32::MAX, |plies| plies / 3);
    record.replay(rules, |position, mv, score| {
        let tactical = position.in_check() || position.is_noisy(mv);
        if !tactical && score.saturating_abs() < DECIDED && position.halfmove_clock() <= stale {
            let result = record
                .winner
                .map_or(0.5, |winner| f32::from(winner == position.turn()));
            let expected = expectation(f32::from(score) / SCALE as f32);
            visit(
                position,
                score_weight * expected + (1.0 - score_weight) * result,
            );
        }
    })
}
