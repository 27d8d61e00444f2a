//! Made-up positions near real ones, for when games are few.
//!
//! A search looks mostly at positions that no game would reach, and finds the ones that a network
//! misjudges. A neighbour is a few random moves from a real position. Its target is the real one's,
//! moved by the difference that the hand-written evaluation sees between the two.

use super::sigmoid::Sigmoid;
use crate::eval::{Evaluator, Model};
use crate::rules::{Position, Rules};

/// The most plies from one neighbour to the next.
const STRIDE: usize = 4;
/// One random move in so many is a capture, if there is one, so that material varies too.
const CAPTURE_ODDS: u32 = 5;

pub(super) struct Neighbours {
    each: u32,
    evaluator: Evaluator,
    sigmoid: Sigmoid,
    random: fastrand::Rng,
}

impl Neighbours {
    pub(super) fn new(rules: &Rules, sigmoid: Sigmoid, each: u32, seed: u64) -> Self {
        let evaluator = Evaluator::new(Model::new(rules, None), 1);
        Self {
            each,
            evaluator,
            sigmoid,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Shows `visit` the neighbours of `real`, each with its target for the side to move.
    pub(super) fn visit(
        &mut self,
        real: &Position,
        target: f32,
        mut visit: impl FnMut(&Position, f32),
    ) {
        if self.each == 0 {
            return;
        }
        let surplus = self.sigmoid.centipawns(target) - self.evaluate(real);
        let mut position = real.clone();
        for _ in 0..self.each {
            for _ in 0..self.random.usize(1..=STRIDE) {
                self.play_at_random(&mut position);
            }
            if position.outcome().is_some() {
                return;
            }
            if !position.in_check() {
                let surplus = if position.turn() == real.turn() {
                    surplus
                } else {
                    -surplus
                };
                let worth = self.evaluate(&position) + surplus;
                visit(&position, self.sigmoid.expectation(worth));
            }
        }
    }

    fn evaluate(&mut self, position: &Position) -> f32 {
        self.evaluator.evaluate(0, position) as f32
    }

    fn play_at_random(&mut self, position: &mut Position) {
        let mut moves = position.move_list();
        if self.random.u32(..CAPTURE_ODDS) == 0 && moves.iter().any(|&mv| position.is_noisy(mv)) {
            moves.retain(|mv| position.is_noisy(*mv));
        }
        if let Some(&mv) = self.random.choice(&moves) {
            position.play(mv);
        }
    }
}
