//! The network in floating point, as one flat list of numbers.
//!
//! An input's row is the sum of its own and three that it shares: with the same piece anywhere,
//! on the same file, and on the same rank. Shared rows learn from far more positions, which
//! counts for much when games are few. They are folded in before the network is used.

use std::ops::Range;

use crate::eval::network::{
    Block, HIDDEN_ONE, LANES, MAX_OUTPUT_WEIGHT, Network, OUTPUT_ONE, OUTPUTS, input_count,
};
use crate::rules::Rules;

/// Where each part lies in the list: input rows, hidden biases, output rows, output biases, and
/// last the shared rows. All before those is a *folded* network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) width: usize,
    inputs: usize,
    files: usize,
    ranks: usize,
}

impl Shape {
    pub(super) fn new(rules: &Rules, width: usize) -> Self {
        let (files, ranks) = (rules.files().into(), rules.ranks().into());
        Self {
            width,
            inputs: input_count(rules),
            files,
            ranks,
        }
    }

    #[inline(always)]
    pub(super) fn row(self, index: usize) -> Range<usize> {
        index * self.width..(index + 1) * self.width
    }

    pub(super) fn input_rows(self) -> Range<usize> {
        0..self.inputs * self.width
    }

    #[inline(always)]
    pub(super) fn hidden_biases(self) -> Range<usize> {
        self.row(self.inputs)
    }

    /// `side` is 0 for the side to move.
    #[inline(always)]
    pub(super) fn output_row(self, output: usize, side: usize) -> Range<usize> {
        self.row(self.inputs + 1 + 2 * output + side)
    }

    pub(super) fn output_rows(self) -> Range<usize> {
        self.output_row(0, 0).start..self.output_bias(0)
    }

    #[inline(always)]
    pub(super) fn output_bias(self, output: usize) -> usize {
        self.output_row(OUTPUTS, 0).start + output
    }

    pub(super) fn folded_len(self) -> usize {
        self.output_bias(OUTPUTS)
    }

    pub(super) fn len(self) -> usize {
        self.shared_rows(self.inputs)[0].start
    }

    #[inline(always)]
    fn shared_rows(self, input: usize) -> [Range<usize>; 3] {
        let (plane, square) = (
            input / (self.files * self.ranks),
            input % (self.files * self.ranks),
        );
        let first = plane * (1 + self.files + self.ranks);
        [
            0,
            1 + square / self.ranks,
            1 + self.files + square % self.ranks,
        ]
        .map(|index| {
            let row = self.row(first + index);
            self.folded_len() + row.start..self.folded_len() + row.end
        })
    }

    pub(super) fn random(self, random: &mut fastrand::Rng) -> Vec<f32> {
        let mut values = vec![0.0; self.len()];
        let mut scatter = |range: Range<usize>, size: f32| {
            values[range].fill_with(|| size * (2.0 * random.f32() - 1.0));
        };
        scatter(self.input_rows(), 0.01);
        scatter(self.folded_len()..self.len(), 0.04);
        scatter(self.output_rows(), 0.1);
        values[self.hidden_biases()].fill(0.3);
        values
    }

    /// Writes `values` with their shared rows added in to `folded`.
    #[inline(always)]
    pub(super) fn fold(self, values: &[f32], folded: &mut [f32]) {
        folded.copy_from_slice(&values[..self.folded_len()]);
        for input in 0..self.inputs {
            for shared in self.shared_rows(input) {
                add(&mut folded[self.row(input)], &values[shared]);
            }
        }
    }

    /// Gives each shared row the sum of the input rows that share it.
    #[inline(always)]
    pub(super) fn share(self, values: &mut [f32]) {
        let (own, shared) = values.split_at_mut(self.folded_len());
        shared.fill(0.0);
        for input in 0..self.inputs {
            for row in self.shared_rows(input) {
                add(
                    &mut shared[row.start - own.len()..][..self.width],
                    &own[self.row(input)],
                );
            }
        }
    }

    pub(super) fn quantise(self, values: &[f32], fingerprint: u32) -> Network {
        let mut folded = vec![0.0; self.folded_len()];
        self.fold(values, &mut folded);
        let blocks = |range: Range<usize>, one: i32, most: i16| -> Vec<Block> {
            let round = |value: f32| ((value * one as f32).round() as i16).clamp(-most, most);
            let chunks = folded[range].as_chunks::<LANES>().0.iter();
            chunks.map(|chunk| Block(chunk.map(round))).collect()
        };
        let bias =
            |output: usize| folded[self.output_bias(output)] * (HIDDEN_ONE * OUTPUT_ONE) as f32;
        Network {
            fingerprint,
            blocks: self.width / LANES,
            input_weights: blocks(self.input_rows(), HIDDEN_ONE, i16::MAX),
            hidden_biases: blocks(self.hidden_biases(), HIDDEN_ONE, i16::MAX),
            output_weights: blocks(self.output_rows(), OUTPUT_ONE, MAX_OUTPUT_WEIGHT),
            output_biases: std::array::from_fn(|output| bias(output).round() as i32),
        }
    }

    /// The parameters of a network of this shape, with all that can be shared moved to the
    /// shared rows, where weight decay leaves it alone.
    pub(super) fn restore(self, network: &Network) -> Vec<f32> {
        let parts = [
            (&network.input_weights, HIDDEN_ONE),
            (&network.hidden_biases, HIDDEN_ONE),
            (&network.output_weights, OUTPUT_ONE),
        ];
        let mut values = Vec::with_capacity(self.len());
        for (blocks, one) in parts {
            values.extend(
                blocks
                    .iter()
                    .flat_map(|block| block.0)
                    .map(|w| f32::from(w) / one as f32),
            );
        }
        values.extend(
            network
                .output_biases
                .map(|bias| bias as f32 / (HIDDEN_ONE * OUTPUT_ONE) as f32),
        );
        values.resize(self.len(), 0.0);
        for (kind, sharers) in [self.files * self.ranks, self.ranks, self.files]
            .into_iter()
            .enumerate()
        {
            let mut sums = values.clone();
            self.share(&mut sums);
            for input in 0..self.inputs {
                for (own, shared) in self.row(input).zip(self.shared_rows(input)[kind].clone()) {
                    values[shared] = sums[shared] / sharers as f32;
                    values[own] -= values[shared];
                }
            }
        }
        values
    }
}

#[inline(always)]
pub(super) fn add(sum: &mut [f32], addend: &[f32]) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum += addend;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Catalog;

    #[test]
    fn a_network_comes_back_unchanged_from_floating_point() {
        let shape = Shape::new(Catalog::default().get("courier").unwrap(), 64);
        let network = shape.quantise(&shape.random(&mut fastrand::Rng::with_seed(1)), 7);
        assert!(shape.quantise(&shape.restore(&network), 7) == network);
    }
}
