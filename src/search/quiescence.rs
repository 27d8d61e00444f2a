//! Quiescence search: past the horizon, captures are followed until the position is quiet.

use multiversion::multiversion;

use super::history::Context;
use super::node::{Best, Window, sharpened};
use super::picker::MovePicker;
use super::pruning::is_near_sudden_end;
use super::score::{Bound, DRAW, INFINITE, PROVEN, is_proven};
use super::see;
use super::transposition::Entry;
use super::worker::Worker;
use crate::eval::Threats;
use crate::rules::{Move, Position};

/// The captures tried at a node. More seldom matter.
const MOST_CAPTURES: u32 = 2;
/// From so many plies past the horizon only the best capture is tried, or on a crowded board the
/// tree would never end.
const NARROW_PLIES: u32 = 8;

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn quiesce<const PV: bool>(
    worker: &mut Worker,
    position: &Position,
    window: Window,
    ply: usize,
    past: u32,
) -> i32 {
    worker.quiesce_node::<PV>(position, window, ply, past)
}

impl Worker<'_> {
    /// `past` counts the plies since the horizon.
    #[inline(always)]
    pub(super) fn quiesce<const PV: bool>(
        &mut self,
        position: &Position,
        window: Window,
        ply: usize,
        past: u32,
    ) -> i32 {
        quiesce::<PV>(self, position, window, ply, past)
    }

    #[inline(always)]
    fn quiesce_node<const PV: bool>(
        &mut self,
        position: &Position,
        window: Window,
        ply: usize,
        past: u32,
    ) -> i32 {
        // Stalemate and baring are seen here, before the evaluation is trusted.
        if let Some(score) = self.enter::<PV>(position, ply) {
            return score;
        }
        let entry = self.probe(ply);
        if !PV && let Some(score) = self.tt_cutoff(position, entry, ply, 0, window.beta) {
            return score;
        }
        // Stand pat: out of check, the mover need not capture.
        self.evaluate(position, ply, entry);
        if past == 0 {
            self.learn_from_evaluation(ply, entry.is_some());
        }
        let estimate = entry.filter(|entry| !is_proven(entry.score));
        let standing = (self.frames[ply].evaluation)
            .map_or(-INFINITE, |evaluation| sharpened(evaluation, estimate));
        let best = if standing < window.beta {
            self.search_captures::<PV>(position, window, ply, past, standing, entry)
        } else if entry.is_none() {
            Best::without_move(standing)
        } else {
            return standing;
        };
        if !self.aborted {
            let bound = if best.score >= window.beta {
                Bound::Lower
            } else {
                Bound::Upper
            };
            self.store(ply, best, bound, 0, entry.is_some_and(|entry| entry.tt_pv));
        }
        best.score
    }

    #[inline(always)]
    fn search_captures<const PV: bool>(
        &mut self,
        position: &Position,
        mut window: Window,
        ply: usize,
        past: u32,
        standing: i32,
        entry: Option<Entry>,
    ) -> Best {
        let wanted = |mv: &Move| position.in_check() || position.is_noisy(*mv);
        let tt_move = entry.map(|entry| entry.best).filter(wanted);
        let mut picker = MovePicker::new(self, tt_move.unwrap_or(Move::NONE), Move::NONE);
        let context = Context {
            // They are not worth a scan of their own.
            threats: self.frames[ply].threats.unwrap_or(Threats::UNKNOWN),
            earlier: self.earlier_moves(ply),
        };
        let near_sudden_end = is_near_sudden_end(position);
        let most = if past < NARROW_PLIES {
            MOST_CAPTURES
        } else {
            1
        };
        let (mut best, mut tried) = (Best::without_move(standing), 0);
        window.alpha = window.alpha.max(standing);

        loop {
            // In check, quiet moves are tried until one is found that does not lose.
            let has_fallback = best.score > -PROVEN;
            if has_fallback {
                picker.skip_quiet();
            }
            let may_prune = has_fallback && !near_sudden_end;
            if may_prune && tried >= most {
                return best;
            }
            let Some(mv) = picker.next(self, position, &context) else {
                return best;
            };
            if may_prune {
                if picker.is_at_losing_captures() {
                    return best;
                }
                // Delta pruning, but never of a recapture.
                let is_recapture = mv.to() == self.frames[ply - 1].mv.to();
                let hope = standing
                    + see::gain(self.model, position, mv)
                    + self.params.quiescence_futility;
                if !position.in_check() && !is_recapture && hope <= window.alpha {
                    best.score = best.score.max(hope);
                    continue;
                }
            }
            tried += 1;
            let score = self.descend(
                position,
                ply,
                mv,
                #[inline(always)]
                |worker, next| -worker.quiesce::<PV>(next, -window, ply + 1, past + 1),
            );
            if self.aborted {
                return Best::without_move(DRAW);
            }
            if self.raise_alpha::<PV>(ply, mv, score, &mut best, &mut window) {
                return best;
            }
        }
    }
}
