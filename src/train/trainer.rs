//! Trains a network, a window of positions at a time.

use std::sync::Arc;

use rayon::prelude::*;

use super::adam::{self, Adam};
use super::aligned::Aligned;
use super::dataset::Dataset;
use super::gradient::{Gradient, error};
use super::inputs::{Sample, Samples};
use super::parameters::{Shape, add, grown};
use super::recipe::Recipe;
use crate::eval::nnue::network::{MAX_OUTPUT_WEIGHT, Network, OUTPUT_ONES};

pub(super) const BATCH: usize = 8192;

/// Mean squared errors of the expected result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loss {
    pub(crate) training: f64,
    /// `None` if the games are too few for any to be held out.
    pub(crate) held_out: Option<f64>,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    pub(super) epochs: u32,
    /// Of the present epoch.
    pub(super) games: u32,
    /// The optimiser's, in all.
    pub(super) steps: u32,
}

pub(super) struct Trainer<'a> {
    pub(super) data: &'a Dataset<'a>,
    pub(super) recipe: Recipe,
    shape: Shape,
    /// The values that the run began with.
    start: Vec<f32>,
    pub(super) state: Adam,
    pub(super) mark: Mark,
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn fold(shape: Shape, values: &[f32], folded: &mut [f32]) {
    shape.fold(values, folded);
}

/// The summed error of `batch`. Each thread has one of `gradients`, and the first gets their sum.
fn sum_gradients(
    shape: Shape,
    folded: &[f32],
    samples: &Samples,
    batch: &[Sample],
    calm: f32,
    gradients: &mut [Aligned],
) -> f64 {
    let parts: Vec<&[Sample]> = batch
        .chunks(batch.len().div_ceil(gradients.len()))
        .collect();
    let errors = parts.par_iter().zip(&mut *gradients).map(|(part, sums)| {
        sums.fill(0.0);
        error(shape, folded, samples, part, Some(Gradient { sums, calm }))
    });
    let errors: Vec<f64> = errors.collect();
    let (sum, others) = gradients[..parts.len()]
        .split_first_mut()
        .expect("a batch has a part");
    for other in others {
        add(sum, other);
    }
    shape.share(sum);
    errors.iter().sum()
}

impl<'a> Trainer<'a> {
    /// Begins with the mean of `starts`, which must have the inputs of the games' rules. Any that
    /// is narrower than the recipe grows.
    pub(super) fn new(data: &'a Dataset, recipe: Recipe, starts: &[Network]) -> Self {
        let shape = Shape::new(data.rules, recipe.width);
        let mut values = shape.random(&mut fastrand::Rng::with_seed(recipe.seed));
        if !starts.is_empty() {
            let fresh = shape.quantise(&values, data.rules.fingerprint());
            values.fill(0.0);
            for start in starts {
                add(&mut values, &shape.restore(&grown(start, &fresh)));
            }
            for value in &mut values {
                *value /= starts.len() as f32;
            }
        }
        Self {
            data,
            recipe,
            shape,
            start: values.clone(),
            state: Adam::new(values),
            mark: Mark::default(),
        }
    }

    pub(super) fn network(&self) -> Network {
        Network {
            wdl: self.data.outcomes.fit(),
            ..self.quantised()
        }
    }

    fn quantised(&self) -> Network {
        (self.shape).quantise(&self.state.values, self.data.rules.fingerprint())
    }

    /// The share of the run that is done, from 0 to 1.
    pub(super) fn share_done(&self) -> f32 {
        let of_epoch = self.mark.games as f32 / self.data.places.training.len() as f32;
        (self.mark.epochs as f32 + of_epoch) / self.recipe.epochs as f32
    }

    /// Learns from the next window, on the current rayon pool. `progress` hears of the share done
    /// before each batch, and of the batch's size and summed error.
    pub(super) fn advance(
        &mut self,
        mut progress: impl FnMut(f32, usize, f64),
    ) -> anyhow::Result<()> {
        let (data, shape, first_share) = (self.data, self.shape, self.share_done());
        let epoch_seed = self.recipe.seed ^ u64::from(self.mark.epochs + 1) << 32;
        let mut order = data.places.training.clone();
        fastrand::Rng::with_seed(epoch_seed).shuffle(&mut order);
        let mut random = fastrand::Rng::with_seed(!epoch_seed ^ u64::from(self.mark.games));

        let mut left = order.get(self.mark.games as usize..).unwrap_or_default();
        let teacher = Arc::new(self.quantised());
        let mut window = data.training_window(&mut left, &self.recipe, &teacher, random.u64(..))?;
        random.shuffle(&mut window.list);
        self.mark.games = (order.len() - left.len()) as u32;
        if left.is_empty() {
            (self.mark.epochs, self.mark.games) = (self.mark.epochs + 1, 0);
        }

        let mut folded = Aligned::zeros(shape.folded_len());
        let mut gradients = vec![Aligned::zeros(shape.len()); rayon::current_num_threads()];
        let batches = window.list.chunks(BATCH);
        let batch_share = (self.share_done() - first_share) / batches.len() as f32;
        for (index, batch) in batches.enumerate() {
            fold(shape, &self.state.values, &mut folded);
            let error = sum_gradients(
                shape,
                &folded,
                &window,
                batch,
                self.recipe.calm,
                &mut gradients,
            );
            let share = first_share + batch_share * index as f32;
            self.step(
                &gradients[0],
                adam::rate(self.recipe.rate, self.mark.steps, share),
            );
            progress(share, batch.len(), error);
        }
        Ok(())
    }

    pub(super) fn held_out_loss(&self) -> anyhow::Result<Option<f64>> {
        let mut folded = Aligned::zeros(self.shape.folded_len());
        fold(self.shape, &self.state.values, &mut folded);
        let (mut left, mut total) = (self.data.places.held_out.as_slice(), 0.0);
        while !left.is_empty() {
            let window = self.data.plain_window(&mut left, self.recipe.target)?;
            let error = |batch| error(self.shape, &folded, &window, batch, None);
            total += window.list.par_chunks(BATCH).map(error).sum::<f64>();
        }
        let positions = self.data.positions.held_out;
        Ok((positions > 0).then(|| total / positions as f64))
    }

    fn step(&mut self, gradient: &[f32], rate: f32) {
        let (men, folded) = (self.shape.man_rows(), self.shape.folded_len());
        (self.state).step(men.end..folded, gradient, rate * self.recipe.feature_rate);
        self.state.step(men.clone(), gradient, rate);
        self.state.step(folded..self.shape.len(), gradient, rate);
        self.mark.steps = self.mark.steps.saturating_add(1);

        let pull = (rate * self.recipe.anchor).min(1.0);
        if pull > 0.0 {
            for (value, start) in self.state.values.iter_mut().zip(&self.start) {
                *value += pull * (start - *value);
            }
        }
        let kept = (1.0 - rate * self.recipe.decay).max(0.0);
        for weight in &mut self.state.values[men] {
            // Rows that no position uses would decay into denormal numbers.
            *weight = if weight.abs() < 1e-20 {
                0.0
            } else {
                *weight * kept
            };
        }
        let most = f32::from(MAX_OUTPUT_WEIGHT) / *OUTPUT_ONES.start() as f32;
        for weight in &mut self.state.values[self.shape.output_rows()] {
            *weight = weight.clamp(-most, most);
        }
    }
}
