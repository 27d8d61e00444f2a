//! Listing and ordering the root's moves.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::endings::tablebase_score;
use super::root_move::RootMove;
use super::see;
use super::worker::Worker;
use crate::rules::Move;
use crate::tablebase::Wdl;

/// From this depth, a move's nodes say more than its first score.
const EFFORT_DEPTH: i32 = 4;

/// Orders the moves behind the best, after an iteration of `depth`. Their scores are only bounds,
/// but the harder a move was to refute, the likelier it is to be best next time.
pub(super) fn reorder(moves: &mut [RootMove], depth: i32) {
    if depth == 1 {
        moves.sort_by_key(|root| Reverse(root.first_score));
    } else if depth >= EFFORT_DEPTH {
        moves.sort_by_key(|root| Reverse(root.nodes));
    }
}

impl Worker<'_> {
    /// The moves to choose from, in a fair order should there be no time to search them.
    pub(super) fn root_moves(&mut self) -> Vec<RootMove> {
        let shared = self.shared;
        let (position, asked) = (shared.game.position(), &shared.limits.search_moves);
        let mut moves = position.legal_moves();
        if moves.iter().any(|mv| asked.contains(mv)) {
            moves.retain(|mv| asked.contains(mv));
        }
        shared.style.overlook(shared.game, &mut moves);
        self.arrive(position, 0);
        self.evaluate(position, 0, None);
        let threats = self.threats(position, 0).squares;
        let tt_move = self
            .tt
            .probe(self.frames[0].tt_key, 0)
            .map(|entry| entry.best);
        moves.sort_by_cached_key(|&mv| {
            let safe = see::wins_at_least(self.model, position, threats, mv, 0);
            Reverse((
                Some(mv) == tt_move,
                safe,
                see::gain(self.model, position, mv),
            ))
        });
        let evaluation = match self.frames[0].evaluation {
            Some(evaluation) => evaluation,
            None => self.evaluator.evaluate(0, position),
        };
        let root_move =
            |&mv: &Move| RootMove::new(vec![mv], evaluation, shared.style.bias(shared.game, mv));
        self.by_tablebase(&moves, root_move)
            .unwrap_or_else(|| moves.iter().map(root_move).collect())
    }

    /// If the tablebase has the root: as many of its best `moves` as lines are wanted, with any
    /// that draw as well as those.
    fn by_tablebase(
        &mut self,
        moves: &[Move],
        root_move: impl Fn(&Move) -> RootMove,
    ) -> Option<Vec<RootMove>> {
        let (shared, tablebase) = (self.shared, self.tablebase?);
        let ranked = tablebase.rank_moves(shared.game, moves, shared.lines)?;
        shared
            .tablebase_hits
            .fetch_add(ranked.len() as u64, Relaxed);
        // Among drawing moves, a search without the tablebase finds those that set problems.
        self.tablebase = None;
        let proven = |(mv, wdl): (Move, Wdl)| {
            let (mut root, score) = (root_move(&mv), tablebase_score(wdl, 0));
            root.proven = Some(score);
            if wdl != Wdl::Draw {
                root.score = score;
                tablebase.extend_line(shared.game, &mut root.line);
            }
            root
        };
        Some(ranked.into_iter().map(proven).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_go_by_their_first_scores_and_later_by_their_nodes() {
        let mut moves = [(-30, 900), (10, 40), (-5, 70)].map(|(score, nodes)| RootMove {
            first_score: Some(score),
            nodes,
            ..RootMove::new(Vec::new(), 0, 0)
        });
        for (depth, order) in [(1, [40, 70, 900]), (2, [40, 70, 900]), (4, [900, 70, 40])] {
            reorder(&mut moves, depth);
            assert_eq!(moves.each_ref().map(|root| root.nodes), order);
        }
    }
}
