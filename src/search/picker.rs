//! Hands out a node's moves, likeliest first, generating each batch only if it is reached.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::history::{Context, History};
use super::see;
use crate::eval::Model;
use crate::rules::{MAX_MOVES, Move, MoveSink, Position, Selection};

/// Puts the size of the victim well ahead of a capture's history.
const VICTIM_WEIGHT: i32 = 24;
/// The history that excuses a capture for losing a centipawn.
const HISTORY_PER_CENTIPAWN: i32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    HashMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// A move below its score, so that the greatest is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i64);

impl Ranked {
    #[inline(always)]
    fn new(mv: Move, score: i32) -> Self {
        Self(i64::from(score) << 32 | i64::from(mv.bits()))
    }

    #[inline(always)]
    fn mv(self) -> Move {
        Move::from_bits(self.0 as u32)
    }
}

type Batch = ArrayVec<Ranked, MAX_MOVES>;

/// Scores moves as they are generated.
struct Ranker<'a, F> {
    batch: &'a mut Batch,
    score: F,
}

impl<F: Fn(Move) -> i32> MoveSink for Ranker<'_, F> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.batch.push(Ranked::new(mv, (self.score)(mv)));
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn rank_noisy(position: &Position, model: &Model, history: &History, batch: &mut Batch) {
    let score =
        |mv: Move| VICTIM_WEIGHT * see::gain(model, position, mv) + history.noisy(position, mv);
    position.generate(Selection::Noisy, &mut Ranker { batch, score });
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn rank_quiet(position: &Position, context: &Context, history: &History, batch: &mut Batch) {
    let first = batch.len();
    position.generate(
        Selection::Quiet,
        &mut Ranker {
            batch,
            score: |_| 0,
        },
    );
    for ranked in &mut batch[first..] {
        *ranked = Ranked::new(ranked.mv(), history.quiet(position, context, ranked.mv()));
    }
}

pub(super) struct Picker {
    stage: Stage,
    hash_move: Move,
    killer: Move,
    skip_quiet: bool,
    /// The losing captures that were set aside, and then the moves still to be picked.
    batch: Batch,
    set_aside: usize,
    next_bad: usize,
}

impl Picker {
    /// Either move may be `Move::NONE`, or illegal here.
    #[inline(always)]
    pub(super) fn new(hash_move: Move, killer: Move) -> Self {
        Self {
            stage: Stage::HashMove,
            hash_move,
            killer,
            skip_quiet: false,
            batch: Batch::new(),
            set_aside: 0,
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

    #[inline]
    pub(super) fn next(
        &mut self,
        position: &Position,
        model: &Model,
        history: &History,
        context: &Context,
    ) -> Option<Move> {
        loop {
            if self.skip_quiet && self.stage >= Stage::Killer {
                self.stage = Stage::BadNoisy;
            }
            match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::GenerateNoisy;
                    if self.hash_move != Move::NONE && position.is_legal(self.hash_move) {
                        return Some(self.hash_move);
                    }
                }
                Stage::GenerateNoisy => {
                    rank_noisy(position, model, history, &mut self.batch);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.take_best() {
                    None => self.stage = Stage::Killer,
                    Some(mv) if mv == self.hash_move => {}
                    Some(mv) => {
                        let excuse = history.noisy(position, mv) / HISTORY_PER_CENTIPAWN;
                        if see::wins_at_least(model, position, mv, -excuse.max(0)) {
                            return Some(mv);
                        }
                        self.put_aside(mv);
                    }
                },
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    let killer = std::mem::replace(&mut self.killer, Move::NONE);
                    let fresh = killer != Move::NONE && killer != self.hash_move;
                    if fresh && !position.is_noisy(killer) && position.is_legal(killer) {
                        self.killer = killer;
                        return Some(killer);
                    }
                }
                Stage::GenerateQuiet => {
                    rank_quiet(position, context, history, &mut self.batch);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.take_best() {
                    None => self.stage = Stage::BadNoisy,
                    Some(mv) if mv == self.hash_move || mv == self.killer => {}
                    found => return found,
                },
                Stage::BadNoisy => {
                    let ranked = self.batch[..self.set_aside].get(self.next_bad)?;
                    self.next_bad += 1;
                    return Some(ranked.mv());
                }
            }
        }
    }

    /// Most nodes end after a few moves, so picking beats sorting.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let waiting = &self.batch[self.set_aside..];
        let (mut at, mut best) = (0, *waiting.first()?);
        for (index, &ranked) in waiting.iter().enumerate().skip(1) {
            at = std::hint::select_unpredictable(ranked > best, index, at);
            best = Ranked(best.0.max(ranked.0));
        }
        Some(self.batch.swap_remove(self.set_aside + at).mv())
    }

    #[inline(always)]
    fn put_aside(&mut self, mv: Move) {
        self.batch.push(Ranked::new(mv, 0));
        let last = self.batch.len() - 1;
        self.batch.swap(self.set_aside, last);
        self.set_aside += 1;
    }
}
