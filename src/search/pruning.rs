//! Forward pruning: the guesses by which whole nodes and single moves are skipped.
//!
//! They all assume that passing is safe and that material is a guide. Neither holds where baring
//! or stalemate is near, and nothing is pruned there.

use super::history::{Context, PieceTo};
use super::node::{Best, Node, NodeType, Window};
use super::params::PLY;
use super::picker::MovePicker;
use super::score::{Bound, PROVEN, is_proven};
use super::see;
use super::transposition::Entry;
use super::worker::Worker;
use crate::board::{Color, Role};
use crate::rules::{Baring, Move, Position, Stalemate};

// Each guess is made up to a depth, or from one.
const RFP_DEPTH: i32 = 9;
const RAZOR_DEPTH: i32 = 3;
const NMP_DEPTH: i32 = 3;
const NMP_VERIFICATION_DEPTH: i32 = 12;
const PROBCUT_DEPTH: i32 = 5;
const FUTILITY_DEPTH: i32 = 8;
const HISTORY_PRUNING_DEPTH: i32 = 4;

/// Whether one capture or quiet move could end the game by baring or stalemate.
#[inline(always)]
pub(super) fn is_near_sudden_end(position: &Position) -> bool {
    let rules = position.rules();
    let has_one_man_at_most =
        |color: Color| !(position.side(color) & !position.by_role(Role::KING)).several();
    (rules.baring() != Baring::Off || rules.stalemate() != Stalemate::Draws)
        && (has_one_man_at_most(Color::White) || has_one_man_at_most(Color::Black))
}

/// Whether the mover has pieces enough that some move is likely to be as good as a pass.
#[inline(always)]
fn has_spare_moves(position: &Position) -> bool {
    let fixed =
        position.by_role(Role::PAWN) | position.by_role(Role::KING) | position.waits().squares();
    let pieces = position.side(position.turn()) & !fixed;
    // Against a lone king, a pass would hide the waiting moves that mate him.
    pieces.any() && !position.is_bare(!position.turn())
}

/// What to leave unsearched.
pub(super) enum Skip {
    Nothing,
    Move,
    /// This move, and all the quiet ones after it.
    QuietMoves,
}

impl Worker<'_> {
    /// A score for a zero-window node whose moves need no full search.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node, estimate: i32, beta: i32) -> Option<i32> {
        let (depth, params) = (node.depth, &self.params);
        if is_proven(beta) || is_proven(estimate) || node.near_sudden_end {
            return None;
        }
        // Reverse futility pruning (RFP): the few plies left are unlikely to lose such a lead.
        // A position that has been met before may matter, and gets a wider margin.
        let each_ply = params.rfp_margin + params.rfp_known * i32::from(node.entry.is_some());
        let margin = each_ply * depth - params.rfp_improving * i32::from(node.improving);
        if depth <= RFP_DEPTH && estimate - margin.max(params.rfp_least) >= beta {
            return Some(beta.midpoint(estimate));
        }
        // Razoring: so far behind that only a capture could help.
        if depth <= RAZOR_DEPTH && estimate + params.razor_margin * depth < beta {
            let score = self.quiesce::<false>(node.position, Window::below(beta), node.ply, 0);
            if score < beta {
                return Some(score);
            }
        }
        if let Some(score) = self.null_move(node, estimate, beta) {
            return Some(score);
        }
        if depth >= PROBCUT_DEPTH {
            self.probcut(node, beta)
        } else {
            None
        }
    }

    /// Null move pruning (NMP): if even a pass beats beta, a move will, but for zugzwang.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, estimate: i32, beta: i32) -> Option<i32> {
        let Node {
            position,
            depth,
            ply,
            ..
        } = *node;
        let may_pass = ply >= self.nmp_from_ply && node.context.earlier[0] != PieceTo::NONE;
        let should_cut = node.expected == NodeType::Cut && estimate >= beta;
        if depth < NMP_DEPTH || !should_cut || !may_pass || !has_spare_moves(position) {
            return None;
        }
        let params = &self.params;
        let by_lead = (params.nmp_lead_reduction * (estimate - beta)).min(3 * PLY);
        let reduced =
            depth - (params.nmp_reduction + params.nmp_depth_reduction * depth + by_lead) / PLY;
        let window = Window::below(beta);
        let score = self.descend_by_pass(position, ply, |worker, next| {
            -worker.search::<false>(next, -window, reduced, ply + 1, NodeType::All)
        });
        if score < beta {
            return None;
        }
        // Much hangs on a deep node, so real moves must bear the pass out.
        if depth >= NMP_VERIFICATION_DEPTH && self.nmp_from_ply == 0 {
            self.nmp_from_ply = ply + (3 * reduced.max(2) / 4) as usize;
            let verified = self.search::<false>(position, window, reduced, ply, NodeType::All);
            self.nmp_from_ply = 0;
            if verified < beta {
                return None;
            }
        }
        Some(if is_proven(score) { beta } else { score })
    }

    /// `ProbCut`: a capture that beats beta by far in a shallow search would beat it in a deep one.
    #[inline(never)]
    fn probcut(&mut self, node: &Node, beta: i32) -> Option<i32> {
        let Node { position, ply, .. } = *node;
        let (bar, depth) = (beta + self.params.probcut_margin, node.depth - 4);
        let falls_short = |entry: Entry| entry.score < bar && entry.depth > 0;
        if is_proven(bar) || node.entry.is_some_and(falls_short) {
            return None;
        }
        let needed = bar - node.evaluation?;
        let context = Context {
            threats: self.threats(position, ply),
            ..node.context
        };
        let mut picker = MovePicker::new(self, Move::NONE, Move::NONE);
        picker.skip_quiet();
        while let Some(mv) = picker.next(self, position, &context) {
            if !see::wins_at_least(self.model, position, context.threats.squares, mv, needed) {
                continue;
            }
            let window = -Window::below(bar);
            let score = self.descend(position, ply, mv, |worker, next| {
                match -worker.quiesce::<false>(next, window, ply + 1, 0) {
                    score if score < bar => score,
                    _ => -worker.search::<false>(
                        next,
                        window,
                        depth,
                        ply + 1,
                        node.expected.opposite(),
                    ),
                }
            });
            if score >= bar && !self.aborted {
                self.store(ply, Best { score, mv }, Bound::Lower, depth + 1, node.tt_pv);
                return Some(if is_proven(score) {
                    score
                } else {
                    score - (bar - beta)
                });
            }
        }
        None
    }

    /// Whether `mv`, the node's `number`th, is too late, has failed too often or loses too much.
    #[inline(always)]
    pub(super) fn prune_move(
        &self,
        node: &Node,
        picker: &MovePicker,
        mv: Move,
        number: i32,
        history: i32,
        alpha: i32,
    ) -> Skip {
        let (position, depth, params) = (node.position, node.depth, &self.params);
        let lmr_depth = (depth - self.base_reduction(depth, number) / PLY).max(0);
        // Futility pruning. While a win is being shortened, every evaluation falls short of alpha.
        let is_futile = |gain: i32| {
            let best_case =
                |evaluation: i32| evaluation + gain + params.futility_margin * lmr_depth;
            lmr_depth <= FUTILITY_DEPTH
                && alpha < PROVEN
                && node
                    .evaluation
                    .is_some_and(|evaluation| best_case(evaluation) <= alpha)
        };
        let threshold = if position.is_noisy(mv) {
            if is_futile(params.capture_futility_base + see::gain(self.model, position, mv))
                && !position.gives_direct_check(mv)
            {
                return Skip::Move;
            }
            if !picker.is_at_losing_captures() {
                return Skip::Nothing;
            }
            -params.noisy_see_margin * depth
        } else {
            // Late move pruning (LMP).
            let patience = params.lmp_base + params.lmp_slope * depth * depth;
            let is_hopeful = node.improving
                || (node.evaluation).is_some_and(|evaluation| evaluation > alpha + params.lmp_lead);
            let is_late = number > (patience << u8::from(is_hopeful)) / 16;
            let by_history = history * params.futility_history >> 16;
            if (is_late || is_futile(params.futility_base + by_history))
                && !position.gives_direct_check(mv)
            {
                return Skip::QuietMoves;
            }
            if lmr_depth <= HISTORY_PRUNING_DEPTH
                && history < -params.history_pruning_margin * depth
            {
                return Skip::Move;
            }
            if !node.context.threats.squares.contains(mv.to()) {
                return Skip::Nothing;
            }
            -params.quiet_see_margin * lmr_depth * lmr_depth
        };
        if see::wins_at_least(
            self.model,
            position,
            node.context.threats.squares,
            mv,
            threshold,
        ) {
            Skip::Nothing
        } else {
            Skip::Move
        }
    }
}
