//! Which positions of the games are learnt from, and what is learnt of each.

use super::data::Record;
use super::recipe::Target;
use super::sigmoid::Sigmoid;
use crate::rules::{Count, Move, Position, Rules};

/// One game in so many is held out whole: positions of one game are too alike to be split.
const HELD_OUT: u32 = 32;
/// Past this the search has found the end, or a rule of thumb has taken over.
pub(super) const DECIDED: i16 = 3000;

/// What is learnt from, and what only measures the learning.
#[derive(Default)]
pub(crate) struct Split<T> {
    pub(crate) training: T,
    pub(crate) held_out: T,
}

pub(super) fn is_held_out(record: &Record) -> bool {
    // Shards take every Nth number, so the number is mixed first.
    crc32fast::hash(&record.number.to_le_bytes()).is_multiple_of(HELD_OUT)
}

impl<T> Split<T> {
    pub(super) fn part(&mut self, is_held_out: bool) -> &mut T {
        if is_held_out {
            &mut self.held_out
        } else {
            &mut self.training
        }
    }
}

/// Whether an evaluation could be expected to know the `score` that `best` gives `position`.
pub(super) fn is_instructive(position: &Position, best: Move, score: i32) -> bool {
    let tactical = position.in_check() || best != Move::NONE && position.is_noisy(best);
    // Scores fade as a draw nears, and no evaluation sees the clock.
    let limit = (position.rules().move_rule_plies()).or(position.count().map(Count::limit));
    let is_stale = limit.is_some_and(|limit| position.plies_left() < limit - limit / 3);
    !tactical && score.abs() < DECIDED.into() && !is_stale
}

/// Shows `visit` the quiet positions of a game, each with its target for the side to move.
pub(super) fn quiet_positions(
    rules: &Rules,
    record: &Record,
    target: Target,
    sigmoid: Sigmoid,
    mut visit: impl FnMut(&Position, f32),
) -> anyhow::Result<()> {
    let mut plies = Vec::with_capacity(record.plies());
    record.replay(rules, |position, mv, score| {
        plies.push((position.clone(), mv, i32::from(score)));
    })?;
    let Some((last, _, last_score)) = plies.last() else {
        return Ok(());
    };
    // Going backwards: what the next ply showed the mover, and how much better he fared after it.
    let result = match record.fate.half_points(last.turn()) {
        Some(half_points) => f32::from(half_points) / 2.0,
        None => sigmoid.expectation(*last_score as f32),
    };
    let (mut next, mut later, mut clip) = (result, 0.0, 1.0);
    let mut targets = Vec::with_capacity(plies.len());
    for (position, mv, score) in plies.iter().rev() {
        let own = sigmoid.expectation(*score as f32);
        let surplus = (next - own).clamp(-clip, clip) + later;
        targets.push((own + (1.0 - target.score_weight) * surplus).clamp(0.0, 1.0));
        let length = if position.is_progress(*mv) {
            1.0
        } else {
            target.idle
        };
        let fade = length / target.horizon;
        (next, later, clip) = (1.0 - own, surplus * fade - surplus, target.clip);
    }
    for ((position, mv, score), &target) in plies.iter().zip(targets.iter().rev()) {
        if is_instructive(position, *mv, *score) {
            visit(position, target);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Color;
    use crate::notation::coordinate;
    use crate::rules::Catalog;
    use crate::train::data::Fate;

    #[test]
    fn a_win_reaches_back_to_the_winner_and_fades() {
        let catalog = Catalog::default();
        let rules = catalog.get("courier").unwrap();
        let won_by_black = |moves: [&str; 3]| {
            let mut position = rules.start();
            let mut record = Record::new(0, &position);
            for text in moves {
                let mv = coordinate::read(&position, text).unwrap();
                record.push(mv, 0);
                position.play(mv);
            }
            record.fate = Fate::Won(Color::Black);
            (record, position)
        };
        let (mut record, position) = won_by_black(["a2a3", "a7a6", "b2b3"]);
        let target = Target {
            score_weight: 0.0,
            horizon: 2.0,
            idle: 1.0,
            clip: 1.0,
        };
        let targets = |record: &Record, target| {
            let mut targets = Vec::new();
            quiet_positions(rules, record, target, Sigmoid::USUAL, |_, t| {
                targets.push(t);
            })
            .unwrap();
            targets
        };
        assert_eq!(targets(&record, target), [0.375, 0.75, 0.0]);

        // Knights' moves are idle, so the result reaches back further.
        let (shuffled, _) = won_by_black(["b1c3", "b8c6", "c3b1"]);
        let patient = Target {
            idle: 0.5,
            ..target
        };
        assert_eq!(targets(&record, patient), [0.375, 0.75, 0.0]);
        assert_eq!(targets(&shuffled, patient), [0.218_75, 0.875, 0.0]);

        // White's last move throws the game away, which the clip hides from the moves before.
        record.push(coordinate::read(&position, "b7b6").unwrap(), i16::MAX);
        assert_eq!(targets(&record, target), [0.375, 0.75, 0.0]);
        let clipped = Target {
            clip: 0.125,
            ..target
        };
        assert_eq!(targets(&record, clipped), [0.468_75, 0.5625, 0.375]);

        // Without a result, only Black's last score says that he is winning.
        record.fate = Fate::BrokenOff;
        assert_eq!(targets(&record, target), [0.375, 0.75, 0.0]);
        let (mut level, _) = won_by_black(["a2a3", "a7a6", "b2b3"]);
        level.fate = Fate::BrokenOff;
        assert_eq!(targets(&level, target), [0.5; 3]);
    }
}
