//! What each node teaches the histories.

use super::node::{Best, Node};
use super::score::{Bound, is_proven};
use super::worker::Worker;
use crate::board::Bitboard;
use crate::rules::{Move, MoveKind};

/// The most centipawns of a change in the evaluation that a move is credited with.
const MOST_GAIN: i32 = 120;

impl Worker<'_> {
    #[inline(always)]
    fn bonus(&self, slope: i32, depth: i32) -> i32 {
        (slope * depth - slope / 2).min(self.params.history_most)
    }

    /// How much the move that led to `ply` has raised the evaluation, for its own side.
    #[inline(always)]
    pub(super) fn last_move_gain(&self, ply: usize) -> Option<i32> {
        Some(-(self.frames[ply].evaluation? + self.frames[ply - 1].evaluation?))
    }

    /// A quiet move that the evaluation likes here will often be good nearby.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, ply: usize, seen_before: bool) {
        let is_new_quiet = self.frames[ply - 1].quiet && !seen_before;
        if let Some(gain) = self.last_move_gain(ply).filter(|_| is_new_quiet) {
            let merit = (gain - self.params.history_usual_gain).clamp(-MOST_GAIN, MOST_GAIN);
            self.reward_last_move(ply, self.params.history_evaluation * merit);
        }
    }

    /// Updates the butterfly history of the quiet move that led to `ply`.
    #[inline(always)]
    fn reward_last_move(&mut self, ply: usize, bonus: i32) {
        let before = &self.frames[ply - 1];
        let threats = (before.threats).map_or(Bitboard::EMPTY, |threats| threats.squares);
        (self.history).update_butterfly(before.piece_to.color(), threats, before.mv, bonus);
    }

    /// Updates its continuation history.
    #[inline(always)]
    fn reward_last_continuation(&mut self, ply: usize, bonus: i32) {
        let (earlier, last) = (self.earlier_moves(ply - 1), self.frames[ply - 1].piece_to);
        self.history.update_continuation(earlier, last, bonus);
    }

    /// The move that led to `ply` beat alpha when reduced. Did that hold at the full `depth`?
    #[inline(always)]
    pub(super) fn learn_from_research(&mut self, ply: usize, depth: i32, has_held: bool) {
        if self.frames[ply - 1].quiet {
            let bonus = self.bonus(self.params.history_research_slope, depth);
            self.reward_last_continuation(ply, if has_held { bonus } else { -bonus });
        }
    }

    /// Rewards the move that caused a cutoff, and penalises those that `failed` before it.
    pub(super) fn learn_from_cutoff(
        &mut self,
        node: &Node,
        best: Move,
        failed: &[Move],
        beta: i32,
    ) {
        let Node {
            position,
            depth,
            ply,
            ref context,
            ..
        } = *node;
        // A cutoff that the evaluation did not foresee is the move's own doing.
        let depth = depth + i32::from(node.evaluation.is_some_and(|evaluation| evaluation < beta));
        let bonus = self.bonus(self.params.history_bonus_slope, depth);
        let malus = self.bonus(self.params.history_malus_slope, depth);
        let best_is_quiet = !position.is_noisy(best);
        self.frames[ply].cutoffs += 1;
        if best_is_quiet {
            self.frames[ply].killer = best;
            // If the way there is good, the way back is not.
            let back = Move::new(best.to(), best.from(), MoveKind::Plain);
            let threats = context.threats.squares;
            (self.history).update_butterfly(position.turn(), threats, back, -bonus / 2);
        }
        self.history.update(position, context, best, bonus);
        for &mv in failed {
            if best_is_quiet || position.is_noisy(mv) {
                self.history.update(position, context, mv, -malus);
            }
        }
    }

    #[inline(always)]
    pub(super) fn learn_from_score(&mut self, node: &Node, bound: Bound, best: Best) {
        let (position, depth, ply) = (node.position, node.depth, node.ply);
        // The quiet move that led here has held against every reply.
        if bound == Bound::Upper && self.frames[ply - 1].quiet {
            let bonus = self.bonus(self.params.history_bonus_slope, depth)
                * self.params.history_unrefuted
                / 16;
            self.reward_last_continuation(ply, bonus);
            self.reward_last_move(ply, bonus);
        }
        let positional = best.mv == Move::NONE || !position.is_noisy(best.mv);
        if positional {
            self.learn_correction(node, best.score, bound, depth);
        }
    }

    /// Corrects the evaluation of nodes like this one, if a search of `depth` has shown it wrong.
    #[inline(always)]
    pub(super) fn learn_correction(&mut self, node: &Node, score: i32, bound: Bound, depth: i32) {
        if let Some(evaluation) = node.evaluation
            && !is_proven(score)
            && bound.settles(score, evaluation)
        {
            let like = self.likeness(node.position, node.ply);
            (self.history.correction).update(like, score - evaluation, depth);
        }
    }
}
