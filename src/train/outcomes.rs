//! What came of each score in the games, and the models of that which fit best.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::data::Fate;
use super::samples::DECIDED;
use super::sigmoid::Sigmoid;
use crate::eval::WdlModel;
use crate::eval::nnue::network::{OUTPUTS, output_of};
use crate::rules::Position;

/// Scores are counted together within so many centipawns.
const BIN: i32 = 10;
/// The usual model counts as so many positions at each of a few scores, for when games are few.
const PRIOR: f64 = 20.0;
/// What a sigmoid's scale may be. A few lucky games would fit any.
const SCALES: RangeInclusive<u16> = 100..=400;

/// The wins, draws and losses that followed each score, for each of the network's outputs.
#[derive(Default)]
pub(super) struct Outcomes([BTreeMap<i32, [f64; 3]>; OUTPUTS]);

impl Outcomes {
    pub(super) fn add(&mut self, position: &Position, score: i16, fate: Fate) {
        if let Some(half_points) = fate.half_points(position.turn())
            && score.saturating_abs() < DECIDED
        {
            let result = usize::from(2 - half_points);
            let bin = BIN * (i32::from(score) + BIN / 2).div_euclid(BIN);
            self.0[output_of(position)].entry(bin).or_default()[result] += 1.0;
        }
    }

    pub(super) fn fit(&self) -> [WdlModel; OUTPUTS] {
        self.0.each_ref().map(most_likely)
    }

    /// The sigmoid by which a score is, on average, what came of it. By any other, a long horizon
    /// would teach the network little but to stretch its scores, and upset the search's margins.
    pub(super) fn sigmoid(&self) -> Sigmoid {
        let error = |sigmoid: Sigmoid| -> f64 {
            let of_bin = |(score, counts): (i32, [f64; 3])| {
                let expected = f64::from(sigmoid.expectation(score as f32));
                let squared = |(result, count): (f64, f64)| count * (result - expected).powi(2);
                [1.0, 0.5, 0.0]
                    .into_iter()
                    .zip(counts)
                    .map(squared)
                    .sum::<f64>()
            };
            self.0.iter().flat_map(with_prior).map(of_bin).sum()
        };
        let sigmoids = SCALES.step_by(5).map(|scale| Sigmoid {
            scale: scale.into(),
        });
        (sigmoids.min_by(|a, b| error(*a).total_cmp(&error(*b)))).unwrap_or(Sigmoid::USUAL)
    }
}

fn with_prior(counts: &BTreeMap<i32, [f64; 3]>) -> impl Iterator<Item = (i32, [f64; 3])> {
    let prior =
        [0, 200, 400].map(|score| (score, WdlModel::USUAL.chances(score).map(|p| PRIOR * p)));
    (counts.iter().map(|(&score, &counts)| (score, counts))).chain(prior)
}

/// Climbs to the model of the greatest likelihood, in ever smaller steps.
fn most_likely(counts: &BTreeMap<i32, [f64; 3]>) -> WdlModel {
    let likelihood = |model: WdlModel| -> f64 {
        let terms = with_prior(counts)
            .flat_map(|(score, counts)| model.chances(score).into_iter().zip(counts));
        terms
            .map(|(chance, count)| count * chance.max(1e-9).ln())
            .sum()
    };
    let (mut best, mut step) = (WdlModel::USUAL, 64);
    while step > 0 {
        let moved = |(margin, spread): (i32, i32)| WdlModel {
            margin: best.margin + margin,
            spread: best.spread + spread,
        };
        let mut nearby = [(step, 0), (-step, 0), (0, step), (0, -step)]
            .map(moved)
            .into_iter();
        match nearby.find(|&model| model.is_sound() && likelihood(model) > likelihood(best)) {
            Some(better) => best = better,
            None => step /= 2,
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_behind_the_results_is_found_and_no_results_leave_the_usual_one() {
        let truth = WdlModel {
            margin: 410,
            spread: 77,
        };
        let counts = (-80..80).map(|bin| (BIN * bin, truth.chances(BIN * bin).map(|p| 1e5 * p)));
        assert_eq!(most_likely(&counts.collect()), truth);
        assert_eq!(most_likely(&BTreeMap::new()), WdlModel::USUAL);
    }

    #[test]
    fn so_is_the_sigmoid() {
        let (truth, mut outcomes) = (Sigmoid { scale: 145.0 }, Outcomes::default());
        assert!((outcomes.sigmoid().scale - Sigmoid::USUAL.scale).abs() <= 25.0);
        for score in (-80..80).map(|bin| BIN * bin) {
            let won = f64::from(truth.expectation(score as f32));
            outcomes.0[1].insert(score, [1e5 * won, 0.0, 1e5 * (1.0 - won)]);
        }
        assert_eq!(outcomes.sigmoid(), truth);
    }
}
