//! The root: iterative deepening, aspiration windows and several lines at once (MultiPV).

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::draws::after_race;
use super::mate::MateProver;
use super::node::{NodeType, Window};
use super::params::PLY;
use super::root_move::{RootMove, biased};
use super::root_moves::reorder;
use super::score::{self, Bound, INFINITE, Score, WIN, is_proven};
use super::shared::Progress;
use super::time::Trend;
use super::worker::Worker;
use super::{MAX_DEPTH, Report, SearchResult};
use crate::eval::WdlModel;
use crate::rules::Move;

/// The depth from which an aspiration window is used.
const ASPIRATION_DEPTH: i32 = 4;
/// Failed aspiration windows are reported only once the user has waited this long.
const PATIENCE: Duration = Duration::from_secs(1);

impl Worker<'_> {
    /// Searches ever deeper until a limit is met, and returns the best move.
    pub(super) fn deepen(&mut self, progress: &mut Option<Progress>) -> RootMove {
        let shared = self.shared;
        let mut moves = self.root_moves();
        if moves.is_empty() {
            let position = shared.game.position();
            let score = score::of_outcome(position.outcome_without_moves(), position.turn(), 0);
            let none = RootMove {
                depth: 0,
                ..RootMove::new(Vec::new(), score, 0)
            };
            self.report(&none, 0, progress);
            return none;
        }
        let lines = shared.lines.clamp(1, moves.len());
        let last_depth = shared.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) as i32;
        let (mut trend, mut prover) = (Trend::default(), MateProver::default());

        while self.root_depth < last_depth {
            (self.root_depth, self.selective_depth) = (self.root_depth + 1, 0);
            self.iterate_with_others(&mut moves, lines, progress);
            let depth = self.root_depth;
            if self.is_main && !shared.style.is_weakened() && moves[0].proven.is_none() {
                self.prove_mate(&mut prover, &mut moves, depth == MAX_DEPTH as i32);
            }
            for (rank, root) in moves[..lines].iter().enumerate() {
                self.report(root, rank, progress);
            }
            trend.record(moves[0].line[0], moves[0].score);
            reorder(&mut moves[lines..], depth);
            if let Some(length) = shared.limits.shortlist.filter(|_| depth == 1) {
                moves.truncate(length);
            }
            self.poll();
            if self.aborted || self.is_main && self.has_seen_enough(&moves, &trend, &prover) {
                break;
            }
        }
        moves.swap_remove(0)
    }

    /// Iterates, unless another thread gets there first.
    fn iterate_with_others(
        &mut self,
        moves: &mut Vec<RootMove>,
        lines: usize,
        progress: &mut Option<Progress>,
    ) {
        // The others know nothing of a mate that this thread has proved.
        let is_open = moves.iter().all(|root| root.proven.is_none());
        self.relay = self.shared.relay.filter(|_| is_open);
        self.iterate(moves, lines, progress);
        let is_overtaken = self.aborted && self.is_overtaken();
        match self.relay.take() {
            Some(relay) if is_overtaken => {
                (self.root_depth, self.aborted) = (relay.take_up(moves), false);
                self.poll();
            }
            Some(relay) if !self.aborted => relay.hand_on(self.root_depth, moves),
            _ => {}
        }
    }

    /// Brings the best `lines` moves at the present depth to the front, in order.
    fn iterate(&mut self, moves: &mut [RootMove], lines: usize, progress: &mut Option<Progress>) {
        // Lines of different depths do not compare, so an unfinished round of several is dropped.
        let last_round = (lines > 1 && self.root_depth > 1).then(|| moves.to_vec());
        for rank in 0..lines {
            self.aspirate(&mut moves[rank..], rank, progress);
            if self.aborted {
                break;
            }
        }
        if let Some(last_round) = last_round.filter(|_| self.aborted) {
            moves.clone_from_slice(&last_round);
        }
        moves[..lines].sort_by_key(|root| Reverse((root.proven.unwrap_or(root.score), root.score)));
    }

    /// Lets `prover` work, and puts any mate that it finds first.
    fn prove_mate(&mut self, prover: &mut MateProver, moves: &mut [RootMove], to_the_end: bool) {
        let keys: Vec<Move> = moves.iter().map(|root| root.line[0]).collect();
        let Some((score, line)) = prover.advance(self, &keys, moves[0].score, to_the_end) else {
            return;
        };
        let place = keys.iter().position(|&key| key == line[0]);
        moves[..=place.unwrap_or(0)].rotate_right(1);
        moves[0] = RootMove {
            proven: Some(score),
            depth: self.root_depth,
            ..RootMove::new(line, score, 0)
        };
    }

    fn has_seen_enough(&self, moves: &[RootMove], trend: &Trend, prover: &MateProver) -> bool {
        let (shared, best) = (self.shared, &moves[0]);
        let mate = (self.score_of(best))
            .mate()
            .and_then(|moves| u32::try_from(moves).ok());
        let mate_settled = shared.limits.mate.is_some_and(|wanted| {
            let is_absent =
                best.proven.is_some() || prover.has_disproved(wanted) || shared.style.is_weakened();
            mate.is_some_and(|found| found <= wanted)
                || is_absent && self.root_depth as u32 / 2 > wanted.min(4)
        });
        if mate_settled
            || shared
                .limits
                .soft_nodes
                .is_some_and(|nodes| self.nodes >= nodes)
        {
            return true;
        }
        if shared.stop.is_pondering() || !shared.time.is_on_clock() {
            return false;
        }
        let forced = moves.len() == 1 && self.root_depth >= ASPIRATION_DEPTH;
        let decided =
            best.decided().is_some() || self.root_depth > 2 * (WIN - best.score.abs()) + 8;
        let node_share = best.nodes as f64 / self.nodes.max(1) as f64;
        forced || decided || shared.time.is_spent(self.nodes, trend, node_share)
    }

    /// Brings the best of `moves` to the front, trying narrow windows round its last score first.
    fn aspirate(&mut self, moves: &mut [RootMove], rank: usize, progress: &mut Option<Progress>) {
        let expected = moves[0].score;
        let mut width = if self.root_depth < ASPIRATION_DEPTH {
            2 * INFINITE
        } else {
            self.params.aspiration_width + expected.abs() / 32
        };
        let mut window = Window {
            alpha: (expected - width).max(-INFINITE),
            beta: (expected + width).min(INFINITE),
        };
        let mut depth = self.root_depth;
        loop {
            let score = self.search_root(moves, window, depth);
            moves.sort_by_key(|root| Reverse(root.rating));
            match window.bound(score) {
                _ if self.aborted => return,
                Bound::Exact => return,
                Bound::Upper => {
                    window = Window {
                        alpha: (score - width).max(-INFINITE),
                        beta: window.alpha.midpoint(window.beta) + 1,
                    };
                    depth = self.root_depth;
                }
                Bound::Lower => {
                    window.beta = (score + width).min(INFINITE);
                    // A move that is better than expected is confirmed more cheaply.
                    depth = (depth - i32::from(!is_proven(score)))
                        .max(self.root_depth - 3)
                        .max(1);
                }
            }
            width += width / 2;
            if self.shared.lines == 1 && self.shared.time.elapsed(self.nodes) > PATIENCE {
                self.report(&moves[0], rank, progress);
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut window: Window, depth: i32) -> i32 {
        let mut best_score = -INFINITE;
        for root in moves.iter_mut() {
            root.rating = -INFINITE;
        }
        for (number, root) in (1..).zip(moves) {
            let score = match root.decided() {
                Some(score) => score,
                None => self.search_root_move(root, number, window, depth),
            };
            if self.aborted {
                break;
            }
            best_score = best_score.max(score);
            root.first_score.get_or_insert(score);
            if number == 1 || score > window.alpha {
                (root.score, root.rating) = (score, score);
                (root.bound, root.depth) = (window.bound(score), self.root_depth);
            }
            window.alpha = window.alpha.max(score);
            if score >= window.beta {
                break;
            }
        }
        best_score
    }

    /// The score of the root's `number`th move, with its bias.
    fn search_root_move(
        &mut self,
        root: &mut RootMove,
        number: i32,
        window: Window,
        depth: i32,
    ) -> i32 {
        let (position, nodes_before) = (self.shared.game.position(), self.nodes);
        let alpha = biased(window.alpha, -root.bias);
        let own = Window {
            alpha,
            beta: biased(window.beta, -root.bias).max(alpha + 1),
        };
        self.moves.top = 0;
        let score = self.descend(position, 0, root.line[0], |worker, next| {
            if number == 1 {
                return -worker.search::<true>(next, -own, depth - 1, 1, NodeType::Pv);
            }
            let reducible = number > 3 && worker.frames[0].quiet && !next.in_check();
            let reduction = if reducible {
                (worker.base_reduction(depth, number) / PLY - 1).max(0)
            } else {
                0
            };
            worker.search_later_move::<true>(next, own, depth - 1, reduction, 1, NodeType::Pv)
        });
        root.nodes += self.nodes - nodes_before;
        if score > own.alpha && !self.aborted {
            root.line.truncate(1);
            root.line.extend(&self.lines[1]);
        }
        biased(score, root.bias)
    }

    fn score_of(&self, root: &RootMove) -> Score {
        let score = root.true_score();
        if self.is_race {
            Score(after_race(self.shared.game.position(), score.0, root.depth))
        } else {
            Score(self.contempt.shown(score.0))
        }
    }

    fn shown_score_of(&self, root: &RootMove) -> Score {
        let score = self.score_of(root);
        if self.shared.raw_scores {
            score
        } else {
            Score(self.wdl().normalise(score.0))
        }
    }

    fn wdl(&self) -> WdlModel {
        self.model.wdl(self.shared.game.position())
    }

    /// The line of `root`, carried on to the end if the tablebase knows the way.
    fn whole_line(&self, root: &RootMove) -> Vec<Move> {
        let mut line = root.line.clone();
        if let Some(tablebase) = self
            .tablebase
            .filter(|_| root.true_score().mate().is_some())
        {
            tablebase.extend_line(self.shared.game, &mut line);
        }
        line
    }

    pub(super) fn report(&mut self, root: &RootMove, rank: usize, progress: &mut Option<Progress>) {
        let Some(progress) = progress else { return };
        let (line, nodes) = (self.whole_line(root), self.publish_nodes());
        progress(&Report {
            depth: root.depth as u32,
            selective_depth: self.selective_depth.max(line.len()) as u32,
            rank: rank + 1,
            score: self.shown_score_of(root),
            bound: if root.proven.is_some() {
                Bound::Exact
            } else {
                root.bound
            },
            line,
            nodes,
            tablebase_hits: self.shared.tablebase_hits.load(Relaxed),
            hash_fill: self.tt.fill(),
            elapsed: self.shared.time.elapsed(nodes),
            wdl: self.wdl().normalised(),
        });
    }

    pub(super) fn conclude(&mut self, best: &RootMove) -> SearchResult {
        SearchResult {
            line: self.whole_line(best),
            score: self.shown_score_of(best),
            depth: best.depth as u32,
            nodes: self.publish_nodes(),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::{Catalog, Game};
    use crate::search::{Limits, Searcher};

    #[test]
    fn a_shortlist_saves_nodes_and_keeps_the_move_that_wins_a_piece() {
        let catalog = Catalog::default();
        let fen = "r1bkqb1r/pppppppp/2n5/8/4n3/2NP4/PPP1PPPP/R1BKQBNR w";
        let game = Game::new(catalog.get("shatranj").unwrap().position(fen).unwrap());
        let [whole, short] = [None, Some(3)].map(|shortlist| {
            let limits = Limits {
                shortlist,
                ..Limits::depth(4)
            };
            Searcher::new(1).unwrap().search(&game, &limits)
        });
        assert!(short.nodes < whole.nodes, "{short:?} {whole:?}");
        assert_eq!(short.best_move().unwrap().to().to_string(), "e4");
    }
}
