//! Fits the weights of the hand-written evaluation to games of any mix of rules.

use std::fmt::Write;
use std::ops::Range;

use super::adam::{self, Adam};
use super::data::Record;
use super::recipe::Target;
use super::samples::{Split, is_held_out, quiet_positions};
use super::sigmoid::Sigmoid;
use super::trainer::Loss;
use crate::eval::Profiles;
use crate::eval::classical::count_terms;
use crate::eval::terms::{FULL_PHASE, GRAIN, TERMS, Tally, WEIGHTS};
use crate::rules::Rules;

const BATCH: usize = 4096;
/// The highest learning rate, in weight for a term whose usual count is one.
const RATE: f32 = 6.0;

/// How hard a weight is held to its starting value, as against all the games. It keeps rare
/// terms from fitting a few games' accidents.
const PRIOR: f32 = 0.4;

struct Sample {
    counts: Range<usize>,
    /// The middlegame's share.
    phase: f32,
    /// For White.
    target: f32,
}

impl Tally for Vec<i32> {
    fn add(&mut self, index: usize, count: i32) {
        self[index] += count;
    }
}

#[derive(Default)]
pub(crate) struct Fitter {
    sets: Split<Vec<Sample>>,
    /// The terms of each sample that are not zero, with their counts.
    counts: Vec<(u16, i16)>,
}

impl Fitter {
    pub(crate) fn add_games(
        &mut self,
        rules: &Rules,
        records: &[Record],
        target: Target,
    ) -> anyhow::Result<()> {
        let (profiles, mut tally) = (Profiles::new(rules), vec![0; WEIGHTS.len()]);
        for record in records {
            let set = self.sets.part(is_held_out(record));
            quiet_positions(rules, record, target, Sigmoid::USUAL, |position, target| {
                tally.fill(0);
                let phase = count_terms(&profiles, position, &mut tally) as f32 / FULL_PHASE as f32;
                let first = self.counts.len();
                let used = (0..).zip(&tally).filter(|&(_, &count)| count != 0);
                self.counts
                    .extend(used.map(|(term, &count)| (term, count as i16)));
                let target = position.turn().pick(target, 1.0 - target);
                set.push(Sample {
                    counts: first..self.counts.len(),
                    phase,
                    target,
                });
            })?;
        }
        Ok(())
    }

    pub(crate) fn positions(&self) -> usize {
        self.sets.training.len()
    }

    /// Improves on the built-in weights, telling `progress` of each epoch. Returns the new ones
    /// as the source declares them.
    pub(crate) fn fit(
        &mut self,
        epochs: u32,
        seed: u64,
        mut progress: impl FnMut(u32, Loss),
    ) -> String {
        // Each weight is learnt in units of its term's usual count, so that one rate suits all.
        let mut sizes = vec![(1.0, 1.0); WEIGHTS.len()];
        for &(term, count) in &self.counts {
            sizes[usize::from(term)].0 += f64::from(count).abs();
            sizes[usize::from(term)].1 += 1.0;
        }
        let units: Vec<f32> = sizes
            .iter()
            .map(|&(sum, uses)| (uses / sum) as f32)
            .collect();
        let start = WEIGHTS
            .iter()
            .zip(&units)
            .flat_map(|(w, unit)| [w.0 as f32 / unit, w.1 as f32 / unit]);
        let start: Vec<f32> = start.collect();
        let mut state = Adam::new(start.clone());
        let mut random = fastrand::Rng::with_seed(seed);
        let batches = self.positions().div_ceil(BATCH);

        for epoch in 0..epochs {
            random.shuffle(&mut self.sets.training);
            let mut total = 0.0;
            for (index, batch) in self.sets.training.chunks(BATCH).enumerate() {
                let (error, mut gradient) = self.error(&state.values, &units, batch);
                for ((slope, value), start) in gradient.iter_mut().zip(&state.values).zip(&start) {
                    *slope += PRIOR / batches as f32 * (value - start);
                }
                let step = epoch as usize * batches + index;
                let done = step as f32 / (epochs as usize * batches) as f32;
                state.step(
                    0..gradient.len(),
                    &gradient,
                    adam::rate(RATE, step as u32, done),
                );
                total += error;
            }
            let held_out = &self.sets.held_out;
            let held_out = (!held_out.is_empty())
                .then(|| self.error(&state.values, &units, held_out).0 / held_out.len() as f64);
            progress(
                epoch + 1,
                Loss {
                    training: total / self.positions() as f64,
                    held_out,
                },
            );
        }
        source(&state.values, &units)
    }

    /// The summed squared error, and its gradient up to a constant factor.
    fn error(&self, values: &[f32], units: &[f32], batch: &[Sample]) -> (f64, Vec<f32>) {
        let (mut total, mut gradient) = (0.0, vec![0.0; values.len()]);
        for sample in batch {
            let shares = self.counts[sample.counts.clone()]
                .iter()
                .map(|&(term, count)| {
                    let amount = f32::from(count) * units[usize::from(term)];
                    (
                        2 * usize::from(term),
                        amount * sample.phase,
                        amount * (1.0 - sample.phase),
                    )
                });
            let sum: f32 = shares
                .clone()
                .map(|(at, middle, end)| values[at] * middle + values[at + 1] * end)
                .sum();
            let expected = Sigmoid::USUAL.expectation(sum / GRAIN as f32);
            let miss = expected - sample.target;
            total += f64::from(miss * miss);
            let slope = miss * expected * (1.0 - expected);
            for (at, middle, end) in shares {
                gradient[at] += slope * middle;
                gradient[at + 1] += slope * end;
            }
        }
        (total, gradient)
    }
}

fn source(values: &[f32], units: &[f32]) -> String {
    let weight = |(pair, unit): (&[f32], &f32)| {
        format!(
            "({}, {})",
            (pair[0] * unit).round() as i32,
            (pair[1] * unit).round() as i32
        )
    };
    let mut weights = values.chunks(2).zip(units).map(weight);
    let mut text = String::new();
    for &(name, length) in TERMS {
        let own: Vec<String> = weights.by_ref().take(length).collect();
        let _ = writeln!(text, "{name} = [{}];", own.join(", "));
    }
    text
}
