//! Staged move generation: a node's moves, likeliest first, each kind made only if it is reached.

use std::ops::Range;

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::history::Context;
use super::move_stack::{NoisyScorer, QuietScorer};
use super::see;
use super::worker::Worker;
use crate::rules::{Move, Position, Selection};

/// The history that excuses a capture for losing a centipawn.
const HISTORY_PER_CENTIPAWN: i32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn generate_noisy(
    worker: &mut Worker,
    position: &Position,
    context: &Context,
    start: usize,
) -> Range<usize> {
    let (history, model) = (&*worker.history, worker.model);
    worker.moves.fill(
        start,
        #[inline(always)]
        |list| {
            position.generate_noisy(
                context.threats.victims,
                &mut NoisyScorer {
                    list,
                    position,
                    history,
                    model,
                },
            );
        },
    )
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn generate_quiet(
    worker: &mut Worker,
    position: &Position,
    context: &Context,
    start: usize,
) -> Range<usize> {
    let (history, model, params) = (&*worker.history, worker.model, &worker.params);
    worker.moves.fill(
        start,
        #[inline(always)]
        |list| {
            let mut scorer = QuietScorer {
                list,
                position,
                history,
                context: *context,
                pieces: &mut ArrayVec::new(),
            };
            position.generate_compactly(Selection::Quiet, &mut scorer);
            scorer.finish(model, params);
        },
    )
}

pub(super) struct MovePicker {
    stage: Stage,
    tt_move: Move,
    killer: Move,
    skip_quiet: bool,
    /// The present stage's moves, on the worker's stack.
    moves: Range<usize>,
    /// Captures that seem to lose material. Any more than fit are tried with the good ones.
    bad: ArrayVec<Move, 32>,
    next_bad: usize,
}

impl MovePicker {
    /// Either move may be `Move::NONE`, or illegal here.
    #[inline(always)]
    pub(super) fn new(worker: &Worker, tt_move: Move, killer: Move) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer,
            skip_quiet: false,
            moves: worker.moves.top..worker.moves.top,
            bad: ArrayVec::new(),
            next_bad: 0,
        }
    }

    /// From now on, hand out only captures and promotions.
    #[inline(always)]
    pub(super) fn skip_quiet(&mut self) {
        self.skip_quiet = true;
    }

    /// Whether the moves handed out now are captures that seem to lose material.
    #[inline(always)]
    pub(super) fn is_at_losing_captures(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    /// Each stage falls through to the next. A jump table would be mispredicted more often.
    #[inline(always)]
    pub(super) fn next(
        &mut self,
        worker: &mut Worker,
        position: &Position,
        context: &Context,
    ) -> Option<Move> {
        // Whatever the last move's subtree left on the stack is done with.
        worker.moves.top = self.moves.end;
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move != Move::NONE && position.is_legal(self.tt_move) {
                return Some(self.tt_move);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.moves = generate_noisy(worker, position, context, self.moves.start);
            worker.moves.top = self.moves.end;
            self.stage = Stage::GoodNoisy;
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = worker.moves.take_best(self.moves.clone()) {
                if mv == self.tt_move {
                    continue;
                }
                let excuse = worker.history.of_capture(position, mv) / HISTORY_PER_CENTIPAWN;
                let good = see::wins_at_least(
                    worker.model,
                    position,
                    context.threats.squares,
                    mv,
                    -excuse.max(0),
                );
                if good || self.bad.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.stage = Stage::Killer;
        }
        if !self.skip_quiet {
            if self.stage == Stage::Killer {
                self.stage = Stage::GenerateQuiet;
                let killer = std::mem::replace(&mut self.killer, Move::NONE);
                let fresh = killer != Move::NONE && killer != self.tt_move;
                if fresh && !position.is_noisy(killer) && position.is_legal(killer) {
                    self.killer = killer;
                    return Some(killer);
                }
            }
            if self.stage == Stage::GenerateQuiet {
                self.moves = generate_quiet(worker, position, context, self.moves.start);
                worker.moves.top = self.moves.end;
                self.stage = Stage::Quiet;
            }
            if self.stage == Stage::Quiet {
                while let Some(mv) = worker.moves.take_best(self.moves.clone()) {
                    if mv != self.tt_move && mv != self.killer {
                        return Some(mv);
                    }
                }
            }
        }
        self.stage = Stage::BadNoisy;
        let mv = *self.bad.get(self.next_bad)?;
        self.next_bad += 1;
        Some(mv)
    }
}
