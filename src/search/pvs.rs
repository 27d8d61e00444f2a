//! Principal variation search (PVS) of one node below the root.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::abdada::Deferrals;
use super::extensions::Singularity;
use super::history::Context;
use super::node::{Best, Node, NodeType, Window, sharpened};
use super::picker::MovePicker;
use super::pruning::{Skip, is_near_sudden_end};
use super::report::Finding;
use super::score::{Bound, DRAW, INFINITE, MAX_PLY, PROVEN, win_in};
use super::worker::Worker;
use crate::eval::Threats;
use crate::rules::{Move, Position};

/// The whole of a node is inlined here, and so compiled for this CPU.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn search_except<const PV: bool>(
    worker: &mut Worker,
    position: &Position,
    window: Window,
    depth: i32,
    ply: usize,
    expected: NodeType,
    excluded: Move,
) -> i32 {
    worker.search_node::<PV>(position, window, depth, ply, expected, excluded)
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        position: &Position,
        window: Window,
        depth: i32,
        ply: usize,
        expected: NodeType,
    ) -> i32 {
        let score = if depth <= 0 {
            self.quiesce::<PV>(position, window, ply, 0)
        } else {
            let depth = depth.min(MAX_PLY as i32 - 2);
            search_except::<PV>(self, position, window, depth, ply, expected, Move::NONE)
        };
        if PV
            && score < self.contempt.repetition(ply)
            && let Some(mv) = self.upcoming_repetition(position, ply)
        {
            self.lines[ply] = ArrayVec::from_iter([mv]);
            return self.contempt.repetition(ply);
        }
        score
    }

    /// The zero-window score of `position` if `excluded` may not be played.
    #[inline(always)]
    pub(super) fn search_except(
        &mut self,
        position: &Position,
        window: Window,
        depth: i32,
        ply: usize,
        expected: NodeType,
        excluded: Move,
    ) -> i32 {
        search_except::<false>(self, position, window, depth, ply, expected, excluded)
    }

    /// After an abort its score means nothing.
    #[inline(always)]
    fn search_node<const PV: bool>(
        &mut self,
        position: &Position,
        window: Window,
        mut depth: i32,
        ply: usize,
        expected: NodeType,
        excluded: Move,
    ) -> i32 {
        if let Some(score) = self.enter::<PV>(position, ply) {
            return score;
        }
        // Mate distance pruning: no line from here can beat a quicker win that is already known.
        let window = Window {
            alpha: window.alpha.max(-win_in(ply)),
            beta: window.beta.min(win_in(ply + 1)),
        };
        if window.alpha >= window.beta {
            return window.alpha;
        }

        let whole = excluded == Move::NONE;
        let entry = self.probe(ply);
        if !PV && whole {
            let repetition = self.contempt.repetition(ply);
            if window.beta <= repetition && self.upcoming_repetition(position, ply).is_some() {
                return repetition;
            }
            if let Some(score) = self.tt_cutoff(position, entry, ply, depth, window.beta) {
                return score;
            }
        }
        if whole {
            depth += self.check_extension(position, ply);
            self.evaluate(position, ply, entry);
            self.learn_from_evaluation(ply, entry.is_some());
        }

        self.frames[ply + 1].killer = Move::NONE;
        self.frames[ply + 2].cutoffs = 0;
        let mut node = Node {
            position,
            depth: depth + self.hindsight(depth, ply),
            ply,
            expected,
            excluded,
            entry,
            tt_pv: PV || entry.is_some_and(|entry| entry.tt_pv),
            evaluation: self.frames[ply].evaluation,
            improving: self.is_improving(ply),
            near_sudden_end: is_near_sudden_end(position),
            context: Context {
                threats: Threats::UNKNOWN,
                earlier: self.earlier_moves(ply),
            },
        };
        if !PV
            && whole
            && let Some(evaluation) = node.evaluation
            && let Some(score) = self.prune_node(&node, sharpened(evaluation, entry), window.beta)
        {
            // What standing pat would store. It spares the next visit the network's work.
            if entry.is_none() {
                let standing = Best::without_move(evaluation);
                self.store(ply, standing, Bound::Lower, 0, false);
            }
            return score;
        }
        // Without a TT move the ordering is poor, and the next iteration will have one.
        if node.depth >= self.params.iir_depth
            && expected != NodeType::All
            && node.tt_move() == Move::NONE
        {
            node.depth -= 1;
        }
        node.context.threats = self.threats(position, ply);

        let best = self.search_moves::<PV>(&node, window);
        if whole && !self.aborted {
            let bound = window.bound(best.score);
            self.store(ply, best, bound, node.depth, node.tt_pv);
            self.learn_from_score(&node, bound, best);
            if let Some(observer) = self.shared.observer {
                let finding = Finding {
                    depth: node.depth,
                    score: best.score,
                    bound,
                    best: best.mv,
                };
                observer(position, finding);
            }
        }
        best.score
    }

    /// Opens a node, and gives its score if the game or the search ends there.
    #[inline(always)]
    pub(super) fn enter<const PV: bool>(&mut self, position: &Position, ply: usize) -> Option<i32> {
        if PV {
            self.lines[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if self.aborted {
            return Some(DRAW);
        }
        let ending = self.known_score(position, ply);
        if ending.is_none() && ply >= MAX_PLY - 1 {
            return Some(self.evaluator.evaluate(ply, position));
        }
        ending
    }

    #[inline(always)]
    fn is_improving(&self, ply: usize) -> bool {
        let back = |plies: usize| self.frames[ply.checked_sub(plies)?].evaluation;
        back(0).is_some_and(|now| {
            back(2)
                .or_else(|| back(4))
                .is_none_or(|before| now > before)
        })
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &Node, mut window: Window) -> Best {
        let Node {
            position,
            depth,
            ply,
            ..
        } = *node;
        let mut picker = MovePicker::new(self, node.tt_move(), self.frames[ply].killer);
        let (mut best, mut tried) = (Best::without_move(-INFINITE), 0);
        let mut failed = ArrayVec::<Move, 32>::new();
        let mut deferrals = Deferrals::new(self.shared.busy, depth);

        loop {
            let (mv, number, history) = match picker.next(self, position, &node.context) {
                Some(mv) if mv == node.excluded => continue,
                // The first move is neither pruned nor reduced, whatever its history.
                Some(mv) if tried == 0 => {
                    tried = 1;
                    (mv, tried, 0)
                }
                Some(mv) => {
                    tried += 1;
                    let history = self.history.of(position, &node.context, mv);
                    // Nothing is pruned until some move is known not to lose.
                    if best.score > -PROVEN && !node.near_sudden_end {
                        match self.prune_move(node, &picker, mv, tried, history, window.alpha) {
                            Skip::Nothing => {}
                            Skip::Move => continue,
                            Skip::QuietMoves => {
                                picker.skip_quiet();
                                continue;
                            }
                        }
                    }
                    if deferrals.defer(position, mv, tried) {
                        continue;
                    }
                    (mv, tried, history)
                }
                None => match deferrals.next() {
                    Some((mv, number)) => {
                        (mv, number, self.history.of(position, &node.context, mv))
                    }
                    None => break,
                },
            };
            let full_depth = match self.test_singularity(node, mv, window.beta) {
                Singularity::Extend(plies) => depth - 1 + plies,
                Singularity::MultiCut(score) => return Best::without_move(score),
            };
            let claim = deferrals.claim(position, mv, number);
            let score = self.descend(
                position,
                ply,
                mv,
                #[inline(always)]
                |worker, next| {
                    if number == 1 {
                        let expected = if PV {
                            NodeType::Pv
                        } else {
                            node.expected.opposite()
                        };
                        return -worker.search::<PV>(next, -window, full_depth, ply + 1, expected);
                    }
                    let reduction = worker.late_move_reduction(node, next, number, history);
                    worker.search_later_move::<PV>(
                        next,
                        window,
                        full_depth,
                        reduction,
                        ply + 1,
                        node.expected,
                    )
                },
            );
            drop(claim);
            if self.aborted {
                return Best::without_move(DRAW);
            }
            if self.raise_alpha::<PV>(ply, mv, score, &mut best, &mut window) {
                self.learn_from_cutoff(node, mv, &failed, window.beta);
                break;
            }
            if best.mv != mv {
                let _ = failed.try_push(mv);
            }
        }
        // Only the excluded move was legal.
        if tried == 0 {
            Best::without_move(window.alpha)
        } else {
            best
        }
    }

    /// Takes in the score of `mv`, and says whether it is a beta cutoff.
    #[inline(always)]
    pub(super) fn raise_alpha<const PV: bool>(
        &mut self,
        ply: usize,
        mv: Move,
        score: i32,
        best: &mut Best,
        window: &mut Window,
    ) -> bool {
        best.score = best.score.max(score);
        if score > window.alpha {
            (best.mv, window.alpha) = (mv, score);
            if PV {
                self.extend_line(ply, mv);
            }
        }
        window.bound(score) == Bound::Lower
    }

    /// The mover's score for a move after the first, which has led to `next` at `ply`. It must
    /// beat alpha at a reduced depth, and then at the full one, to earn an exact score.
    #[inline(always)]
    pub(super) fn search_later_move<const PV: bool>(
        &mut self,
        next: &Position,
        window: Window,
        mut depth: i32,
        reduction: i32,
        ply: usize,
        parent: NodeType,
    ) -> i32 {
        let probe = -Window::below(window.alpha + 1);
        let reduced = (depth - reduction).max(depth.min(1));
        let expected = if reduced < depth {
            NodeType::Cut
        } else {
            parent.opposite()
        };
        self.frames[ply - 1].reduction = depth - reduced;
        let mut score = -self.search::<false>(next, probe, reduced, ply, expected);
        self.frames[ply - 1].reduction = 0;
        if score > window.alpha && reduced < depth {
            depth += i32::from(score > window.alpha + self.params.deeper_margin + 2 * depth);
            score = -self.search::<false>(next, probe, depth, ply, parent.opposite());
            self.learn_from_research(ply, depth, score > window.alpha);
        }
        if PV && score > window.alpha {
            score = -self.search::<true>(next, -window, depth, ply, NodeType::Pv);
        }
        score
    }
}
