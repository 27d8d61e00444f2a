//! A quantised network.
//!
//! Each side sees the board from its own end, mirrored so that its king is on the left half.
//! A man is one input, and the side to move also sees the `features`. One hidden layer a side, through
//! a squared clipped ReLU, feeds one of several outputs, chosen by the number of men.

use std::ops::RangeInclusive;

use super::features::FEATURES;
use super::simd::activated_dot;
pub(crate) use super::simd::{Block, HIDDEN_ONE, LANES};
use crate::board::{Color, Piece, Square};
use crate::eval::WdlModel;
#[cfg(feature = "host")]
use crate::rules::Catalog;
use crate::rules::{Position, Rules};

/// The range of `Network::output_one`. Past it, the sum for a large lead would overflow.
pub(crate) const OUTPUT_ONES: RangeInclusive<i32> = 64..=256;
/// The largest output weight whose product with a hidden value fits in 16 bits.
pub(crate) const MAX_OUTPUT_WEIGHT: i16 = 127;
/// The centipawns for an output of one, which is a 73% expectation.
pub(crate) const SCALE: i32 = 250;
pub(crate) const OUTPUTS: usize = 4;
pub(crate) const MAX_WIDTH: usize = 1024;

/// How one side sees the board: the map from men to inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    color: Color,
    mirrored: bool,
}

impl View {
    pub(super) const COUNT: usize = 4;

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        2 * self.color as usize + usize::from(self.mirrored)
    }

    #[inline(always)]
    pub(crate) fn new(rules: &Rules, color: Color, king: Square) -> Self {
        let mirrored = 2 * king.file() >= rules.files();
        Self { color, mirrored }
    }

    /// Inputs run by role, then own men before enemy men, then file, then rank.
    #[inline(always)]
    pub(crate) fn input(self, rules: &Rules, piece: Piece, square: Square) -> usize {
        let (files, ranks) = (rules.files(), rules.ranks());
        let file = if self.mirrored {
            files - 1 - square.file()
        } else {
            square.file()
        };
        let rank = rules.relative(self.color, square).rank();
        let plane = 2 * piece.role().index() + usize::from(piece.color() != self.color);
        (plane * usize::from(files) + usize::from(file)) * usize::from(ranks) + usize::from(rank)
    }
}

/// The inputs for men, which the features follow.
pub(crate) fn man_inputs(rules: &Rules) -> usize {
    2 * rules.roles().len() * rules.board().count() as usize
}

pub(crate) fn input_count(rules: &Rules) -> usize {
    man_inputs(rules) + FEATURES
}

/// The output for a position of so many men. A full board has four to a file.
#[inline(always)]
pub(crate) fn output_index(rules: &Rules, men: u32) -> usize {
    (1..OUTPUTS as u32)
        .filter(|full| men > full * u32::from(rules.files()))
        .count()
}

#[inline(always)]
pub(crate) fn output_of(position: &Position) -> usize {
    output_index(position.rules(), position.occupied().count())
}

/// A trained evaluation (NNUE) for one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// That of the rules it was trained under.
    pub(crate) fingerprint: u32,
    /// The width of the hidden layer, in blocks.
    pub(crate) blocks: usize,
    /// A row for each input.
    pub(crate) input_weights: Vec<Block>,
    pub(crate) hidden_biases: Vec<Block>,
    /// For each output, a row for the side to move and then one for the other.
    pub(crate) output_weights: Vec<Block>,
    /// In units of 1/(`HIDDEN_ONE` x `output_one`).
    pub(crate) output_biases: [i32; OUTPUTS],
    /// The output weight that stands for one. The smaller the weights, the finer their unit.
    pub(crate) output_one: i32,
    /// What came of each output's scores in the games that it learnt from.
    pub(crate) wdl: [WdlModel; OUTPUTS],
}

impl Network {
    /// The rules in `catalog` that it was trained under.
    #[cfg(feature = "host")]
    pub(crate) fn home<'c>(&self, catalog: &'c Catalog) -> Option<&'c Rules> {
        catalog.games().find(|rules| self.fits(rules))
    }

    /// Whether it was trained under these rules, and so can evaluate their positions.
    pub fn fits(&self, rules: &Rules) -> bool {
        self.fingerprint == rules.fingerprint() && self.has_inputs_of(rules)
    }

    #[cfg(feature = "host")]
    pub(crate) fn width(&self) -> usize {
        self.blocks * LANES
    }

    pub(crate) fn has_inputs_of(&self, rules: &Rules) -> bool {
        self.input_weights.len() == input_count(rules) * self.blocks
    }

    #[inline(always)]
    pub(crate) fn row(&self, input: usize) -> &[Block] {
        &self.input_weights[input * self.blocks..][..self.blocks]
    }

    /// Each output's model holds midway through its range of men, so no capture makes it leap.
    pub(crate) fn wdl_of(&self, position: &Position) -> WdlModel {
        let range = i32::from(position.rules().files());
        let past_first = (position.occupied().count() as i32 - range / 2).max(0);
        let model = |index: i32| self.wdl[(index as usize).min(OUTPUTS - 1)];
        let index = past_first / range;
        model(index).towards(model(index + 1), past_first % range, range)
    }

    /// A row for each feature.
    #[inline(always)]
    pub(super) fn feature_weights(&self) -> &[Block] {
        &self.input_weights[self.input_weights.len() - FEATURES * self.blocks..]
    }

    /// The centipawns that the mover's hidden layer and the other side's come to.
    #[inline(always)]
    pub(super) fn output(&self, position: &Position, own: &[Block], other: &[Block]) -> i32 {
        let (output, blocks) = (output_of(position), own.len());
        let weights = &self.output_weights[output * 2 * blocks..][..2 * blocks];
        let sum =
            activated_dot(own, weights).wrapping_add(activated_dot(other, &weights[blocks..]));
        let sum = (sum / HIDDEN_ONE).wrapping_add(self.output_biases[output]);
        // With the fraction reduced this fits in 32 bits. In 64, x86 branches on the sign.
        const { assert!(SCALE % 5 == 0 && HIDDEN_ONE % 5 == 0) };
        sum.wrapping_mul(SCALE / 5) / (HIDDEN_ONE / 5 * self.output_one)
    }
}

#[cfg(test)]
impl Network {
    pub(super) fn random(rules: &Rules, blocks: usize, random: &mut fastrand::Rng) -> Self {
        let mut rows = |count: usize| -> Vec<Block> {
            let block = |_| Block(std::array::from_fn(|_| random.i16(-60..=70)));
            (0..blocks * count).map(block).collect()
        };
        Self {
            fingerprint: rules.fingerprint(),
            blocks,
            input_weights: rows(input_count(rules)),
            hidden_biases: rows(1),
            output_weights: rows(2 * OUTPUTS),
            output_biases: [1000, -2000, 3000, -4000],
            output_one: 64,
            wdl: [WdlModel::USUAL; OUTPUTS],
        }
    }
}
