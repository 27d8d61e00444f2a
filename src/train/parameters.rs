//! The network in floating point, as one flat list of numbers.
//!
//! An input's row is the sum of its own and five that it shares. Four are of the same piece:
//! anywhere, and on the same colour, file and rank. The fifth is a convolution along the ranks:
//! the hidden values are a set of filters repeated for each file, so that a pattern learnt on one
//! file is known on all. Shared rows learn from far more positions, which counts for much when
//! games are few. They are folded in before the network is used.

use std::ops::Range;

use crate::eval::WdlModel;
use crate::eval::nnue::features::FEATURES;
use crate::eval::nnue::network::{
    Block, HIDDEN_ONE, LANES, MAX_OUTPUT_WEIGHT, Network, OUTPUT_ONES, OUTPUTS, man_inputs,
};
use crate::rules::Rules;

/// The rows that each man's input shares.
const SHARED: usize = 5;
/// A piece has a row for anywhere, and one for each colour.
const MATERIAL_ROWS: usize = 3;
const RESTORING_ROUNDS: usize = 10;

/// Where each part lies in the list: input rows, hidden biases, output rows, output biases, and
/// last the shared rows. All before those is a *folded* network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) width: usize,
    /// Those of the men. The features' rows follow theirs, and share nothing.
    inputs: usize,
    files: usize,
    ranks: usize,
}

impl Shape {
    pub(super) fn new(rules: &Rules, width: usize) -> Self {
        let (files, ranks) = (rules.files().into(), rules.ranks().into());
        Self {
            width,
            inputs: man_inputs(rules),
            files,
            ranks,
        }
    }

    #[inline(always)]
    pub(super) fn row(self, index: usize) -> Range<usize> {
        index * self.width..(index + 1) * self.width
    }

    pub(super) fn input_rows(self) -> Range<usize> {
        0..self.hidden_biases().start
    }

    pub(super) fn man_rows(self) -> Range<usize> {
        0..self.inputs * self.width
    }

    #[inline(always)]
    pub(super) fn hidden_biases(self) -> Range<usize> {
        self.row(self.inputs + FEATURES)
    }

    /// `side` is 0 for the side to move.
    #[inline(always)]
    pub(super) fn output_row(self, output: usize, side: usize) -> Range<usize> {
        self.row(self.inputs + FEATURES + 1 + 2 * output + side)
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

    /// The hidden values that look at each file.
    #[inline(always)]
    fn filters(self) -> usize {
        self.width / self.files
    }

    /// The last is a window, which slides with the file, on a row of twice the width.
    #[inline(always)]
    fn shared_rows(self, input: usize) -> [Range<usize>; SHARED] {
        let squares = self.files * self.ranks;
        let (plane, file, rank) = (
            input / squares,
            input % squares / self.ranks,
            input % self.ranks,
        );
        let rows = MATERIAL_ROWS + self.files + self.ranks;
        let first = self.folded_len() + plane * (rows + 2 * self.ranks) * self.width;
        let row = |index: usize| first + index * self.width;
        let window = row(rows + 2 * rank) + (self.files - 1 - file) * self.filters();
        [
            row(0),
            row(1 + (file + rank) % 2),
            row(MATERIAL_ROWS + file),
            row(MATERIAL_ROWS + self.files + rank),
            window,
        ]
        .map(|start| start..start + self.width)
    }

    /// The filters start out alike on every file, and looking mostly at the files nearby.
    pub(super) fn random(self, random: &mut fastrand::Rng) -> Vec<f32> {
        let mut values = vec![0.0; self.len()];
        let mut scatter = |size: f32| size * (2.0 * random.f32() - 1.0);
        values[self.input_rows()].fill_with(|| scatter(0.01));
        for input in 0..self.inputs {
            let [anywhere, .., window] = self.shared_rows(input);
            values[anywhere].fill_with(|| scatter(0.02));
            let file = input / self.ranks % self.files;
            for (unit, value) in values[window].iter_mut().enumerate() {
                let distance = (unit / self.filters()).abs_diff(file);
                *value = scatter(0.1 / (1 + distance * distance) as f32);
            }
        }
        let weights: Vec<f32> = (0..2 * self.filters()).map(|_| scatter(0.1)).collect();
        for (index, value) in values[self.output_rows()].iter_mut().enumerate() {
            let (side, unit) = (index / self.width % 2, index % self.width);
            *value = weights[unit % self.filters()] * if side == 0 { 1.0 } else { -1.0 };
        }
        values[self.hidden_biases()].fill(0.3);
        values
    }

    /// Writes `values` with their shared rows added in to `folded`.
    #[inline(always)]
    pub(super) fn fold(self, values: &[f32], folded: &mut [f32]) {
        folded[..self.folded_len()].copy_from_slice(&values[..self.folded_len()]);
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
        let largest = (folded[self.output_rows()].iter()).fold(0.0, |most, w| w.abs().max(most));
        let output_one = (f32::from(MAX_OUTPUT_WEIGHT) / largest) as i32;
        let output_one = output_one.clamp(*OUTPUT_ONES.start(), *OUTPUT_ONES.end());
        let bias =
            |output: usize| folded[self.output_bias(output)] * (HIDDEN_ONE * output_one) as f32;
        Network {
            fingerprint,
            blocks: self.width / LANES,
            input_weights: blocks(self.input_rows(), HIDDEN_ONE, i16::MAX),
            hidden_biases: blocks(self.hidden_biases(), HIDDEN_ONE, i16::MAX),
            output_weights: blocks(self.output_rows(), output_one, MAX_OUTPUT_WEIGHT),
            output_biases: std::array::from_fn(|output| bias(output).round() as i32),
            output_one,
            wdl: [WdlModel::USUAL; OUTPUTS],
        }
    }

    /// The parameters of a network of this shape, with all that can be shared moved to the
    /// shared rows, where weight decay leaves it alone.
    pub(super) fn restore(self, network: &Network) -> Vec<f32> {
        let parts = [
            (&network.input_weights, HIDDEN_ONE),
            (&network.hidden_biases, HIDDEN_ONE),
            (&network.output_weights, network.output_one),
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
                .map(|bias| bias as f32 / (HIDDEN_ONE * network.output_one) as f32),
        );
        values.resize(self.len(), 0.0);
        let mut sharers = vec![1.0; self.len()];
        self.share(&mut sharers);
        // Each pass moves the mean of what is left; together they near the least squares.
        for kind in (0..SHARED).cycle().take(SHARED * RESTORING_ROUNDS) {
            let mut sums = values.clone();
            self.share(&mut sums);
            for input in 0..self.inputs {
                for (own, shared) in self.row(input).zip(self.shared_rows(input)[kind].clone()) {
                    let mean = sums[shared] / sharers[shared];
                    values[own] -= mean;
                    values[shared] += mean / sharers[shared];
                }
            }
        }
        values
    }
}

/// `network` with as many hidden values as `fresh`. The new ones are `fresh`'s, and as yet count
/// for nothing in the output.
pub(super) fn grown(network: &Network, fresh: &Network) -> Network {
    let widen = |own: &[Block], spare: &[Block]| -> Vec<Block> {
        let rows = own.chunks(network.blocks).zip(spare.chunks(fresh.blocks));
        let row = rows.flat_map(|(own, spare)| own.iter().chain(&spare[own.len()..]));
        row.copied().collect()
    };
    let silent = vec![Block([0; LANES]); fresh.output_weights.len()];
    Network {
        blocks: fresh.blocks,
        input_weights: widen(&network.input_weights, &fresh.input_weights),
        hidden_biases: widen(&network.hidden_biases, &fresh.hidden_biases),
        output_weights: widen(&network.output_weights, &silent),
        ..*network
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

    #[test]
    fn a_grown_network_judges_as_before() {
        let catalog = Catalog::default();
        let rules = catalog.get("shatranj").unwrap();
        let (shape, narrow) = (Shape::new(rules, 320), Network::embedded(rules).unwrap());
        let fresh = shape.quantise(&shape.random(&mut fastrand::Rng::with_seed(1)), 7);
        let position = rules.position("r2k4/ppp5/2n5/8/8/3P4/PP6/R1BK4 w").unwrap();
        let mut searcher = crate::search::Searcher::default();
        let before = searcher.evaluate(&position);
        searcher.add_network(grown(&narrow, &fresh));
        assert_eq!(searcher.model(rules).network().unwrap().blocks, 10);
        assert_eq!(searcher.evaluate(&position), before);
    }

    #[test]
    fn what_was_shared_is_shared_again_when_restored() {
        let shape = Shape::new(Catalog::default().get("courier").unwrap(), 96);
        let mut values = shape.random(&mut fastrand::Rng::with_seed(1));
        values[shape.man_rows()].fill(0.0);
        let restored = shape.restore(&shape.quantise(&values, 7));
        let own = &restored[shape.man_rows()];
        let mean = own.iter().map(|weight| weight.abs()).sum::<f32>() / own.len() as f32;
        assert!(mean < 0.5 / HIDDEN_ONE as f32, "{mean}");
    }
}
