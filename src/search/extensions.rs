//! Extensions and reductions: which moves are searched deeper than the rest, and which less.

use super::node::{Node, NodeType, Window};
use super::params::PLY;
use super::score::{Bound, is_proven};
use super::worker::Worker;
use crate::rules::{Move, Position};

/// 32 x the natural logarithm, built up from ln(n) - ln(n - 1) = 2 artanh(1 / (2n - 1)).
const LOGARITHMS: [i32; 64] = {
    let (mut table, mut logarithm, mut n) = ([0; 64], 0.0, 2);
    while n < table.len() {
        let x = 1.0 / (2 * n - 1) as f64;
        logarithm += 2.0 * x * (1.0 + x * x * (1.0 / 3.0 + x * x / 5.0));
        table[n] = (32.0 * logarithm) as i32;
        n += 1;
    }
    table
};

/// What the test of a TT move against its alternatives found.
pub(super) enum Singularity {
    /// Search the TT move this much deeper, or if negative shallower.
    Extend(i32),
    /// Another move beats beta as well, so the node is done.
    MultiCut(i32),
}

impl Worker<'_> {
    /// Without a bound, a line of extended moves would never end.
    #[inline(always)]
    fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root_depth
    }

    /// Check extension: a node in check gains a ply, if it is near enough to the root.
    #[inline(always)]
    pub(super) fn check_extension(&self, position: &Position, ply: usize) -> i32 {
        let reach = self.params.check_extension_reach * self.root_depth;
        i32::from(position.in_check() && 16 * (ply as i32) < reach)
    }

    /// Singular extension: if all else is much worse than the TT move, much hangs on it.
    #[inline(always)]
    pub(super) fn test_singularity(&mut self, node: &Node, mv: Move, beta: i32) -> Singularity {
        let Node {
            position,
            depth,
            ply,
            ..
        } = *node;
        let is_cut_node = node.expected == NodeType::Cut;
        let trusted = node.entry.filter(|entry| {
            entry.best == mv
                && entry.depth >= depth - 3
                && entry.bound != Bound::Upper
                && !is_proven(entry.score)
                && node.excluded == Move::NONE
                && self.may_extend(ply)
        });
        let Some(entry) = trusted else {
            return Singularity::Extend(0);
        };
        // Too shallow for the test. A move that cuts where standing still would not may be alone.
        if depth < self.params.singular_depth {
            let bar = beta - self.params.shallow_singular_margin;
            let is_alone = is_cut_node
                && entry.bound == Bound::Lower
                && node.evaluation.is_some_and(|evaluation| evaluation <= bar);
            return Singularity::Extend(is_alone.into());
        }
        let bar = entry.score - self.params.singular_margin * depth / 16;
        let expected = if is_cut_node {
            NodeType::Cut
        } else {
            NodeType::All
        };
        let score = self.search_except(
            position,
            Window::below(bar),
            (depth - 1) / 2,
            ply,
            expected,
            mv,
        );
        if score < bar {
            let by_far =
                node.expected != NodeType::Pv && score < bar - self.params.double_extension_margin;
            Singularity::Extend(1 + i32::from(by_far))
        } else if score >= beta && !is_proven(score) {
            self.learn_correction(node, score, Bound::Lower, depth / 2);
            Singularity::MultiCut(score)
        } else if entry.score >= beta || is_cut_node {
            Singularity::Extend(-2)
        } else {
            Singularity::Extend(0)
        }
    }

    /// The usual reduction of a node's `number`th move, in 1/`PLY` of a ply.
    #[inline(always)]
    pub(super) fn base_reduction(&self, depth: i32, number: i32) -> i32 {
        let ln = |n: i32| LOGARITHMS[n.clamp(0, 63) as usize];
        self.params.lmr_base + (self.params.lmr_slope * ln(depth) * ln(number) >> 10)
    }

    /// Late move reduction (LMR): the plies to take off a move, which has led to `next`. The most
    /// promising moves gain a ply instead.
    #[inline(always)]
    pub(super) fn late_move_reduction(
        &self,
        node: &Node,
        next: &Position,
        number: i32,
        history: i32,
    ) -> i32 {
        if node.depth < 2 {
            return 0;
        }
        let (params, frame, tt_move) = (&self.params, &self.frames[node.ply], node.tt_move());
        let capture_is_best = tt_move != Move::NONE && node.position.is_noisy(tt_move);
        let escapes = frame.quiet && node.context.threats.squares.contains(frame.mv.from());
        let adjustments = [
            (!frame.quiet, -params.lmr_noisy),
            (frame.mv == frame.killer, -params.lmr_killer),
            (escapes, -params.lmr_escape),
            (node.tt_pv, -params.lmr_tt_pv),
            (next.in_check(), -params.lmr_check),
            (node.expected == NodeType::Cut, params.lmr_cut_node),
            (!node.improving, params.lmr_not_improving),
            (frame.quiet && capture_is_best, params.lmr_tt_capture),
            (self.frames[node.ply + 1].cutoffs > 2, params.lmr_cutoffs),
        ];
        let adjustment: i32 = (adjustments.iter())
            .map(|&(applies, amount)| i32::from(applies) * amount)
            .sum();
        let promise =
            (history * params.lmr_history >> 10) + frame.correction.abs() * params.lmr_correction;
        let reduction = (self.base_reduction(node.depth, number) + adjustment - promise) / PLY;
        reduction.max(-i32::from(self.may_extend(node.ply + 1)))
    }

    /// Hindsight: the change of depth due once the evaluation shows what a reduced move achieved.
    #[inline(always)]
    pub(super) fn hindsight(&mut self, depth: i32, ply: usize) -> i32 {
        // Taking it keeps a second search of this node from being adjusted again.
        let reduction = std::mem::take(&mut self.frames[ply - 1].reduction);
        match self.last_move_gain(ply) {
            Some(1..) if reduction >= 3 => 1,
            Some(gain @ ..=0) if reduction >= 1 => {
                (gain / self.params.hindsight_margin).max(-2).max(1 - depth)
            }
            _ => 0,
        }
    }
}
