//! A quantised network and its file.
//!
//! Each side sees the board from its own end, mirrored so that its king is on the left half.
//! A man is one input, and the side to move also sees the `features`. One hidden layer a side, through
//! a squared clipped ReLU, feeds one of several outputs, chosen by the number of men.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::features::FEATURES;
use super::simd::activated_dot;
use crate::board::{Color, Piece, Square};
use crate::eval::WdlModel;
use crate::rules::{Catalog, Position, Rules};

/// Hidden values are in units of 1/`HIDDEN_ONE`.
pub(crate) const HIDDEN_ONE: i32 = 255;
/// The range of `Network::output_one`. Past it, the sum for a large lead would overflow.
pub(crate) const OUTPUT_ONES: RangeInclusive<i32> = 64..=256;
/// The largest output weight whose product with a hidden value fits in 16 bits.
pub(crate) const MAX_OUTPUT_WEIGHT: i16 = 127;
/// The centipawns for an output of one, which is a 73% expectation.
pub(crate) const SCALE: i32 = 250;
pub(crate) const OUTPUTS: usize = 4;
pub(crate) const LANES: usize = 32;
pub(crate) const MAX_WIDTH: usize = 1024;

const MAGIC: &[u8; 8] = b"LAUFERNN";
/// Version 2 ends with the output biases, and version 1 has no rows for features either.
const VERSION: u32 = 3;
const HEADER_BYTES: usize = MAGIC.len() + 4 * size_of::<u32>();

/// The networks in the binary. Each serves the games whose rules it was trained under.
#[cfg(feature = "networks")]
pub(crate) static EMBEDDED: &[&[u8]] = &[
    include_bytes!("../networks/courier.net"),
    include_bytes!("../networks/bare-courier.net"),
    include_bytes!("../networks/albers-courier.net"),
    include_bytes!("../networks/modern-courier.net"),
    include_bytes!("../networks/reformed-courier.net"),
    include_bytes!("../networks/long-assize.net"),
    include_bytes!("../networks/shatranj.net"),
    include_bytes!("../networks/chess.net"),
];
#[cfg(not(feature = "networks"))]
pub(crate) static EMBEDDED: &[&[u8]] = &[];

/// One cache line of hidden values or weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [i16; LANES]);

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

/// Why some bytes are not a network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// They are some other kind of file.
    #[error("it is not a Laufer network")]
    Foreign,
    /// A later release wrote them, in this version of the format.
    #[error("it has format version {0}, and this Laufer reads up to version {VERSION}")]
    Version(u32),
    /// They are cut short or altered.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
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
    /// The built-in network for these rules, if there is one.
    pub(crate) fn embedded(rules: &Rules) -> Option<Arc<Self>> {
        let fingerprint = rules.fingerprint();
        let fits = |bytes: &&&[u8]| header(bytes).is_ok_and(|[_, own, ..]| own == fingerprint);
        let network = Self::from_bytes(EMBEDDED.iter().find(fits)?);
        Some(Arc::new(network.expect("the built-in networks are whole")))
    }

    /// The rules in `catalog` that it was trained under.
    pub(crate) fn home<'c>(&self, catalog: &'c Catalog) -> Option<&'c Rules> {
        catalog.games().find(|rules| self.fits(rules))
    }

    /// Whether it was trained under these rules, and so can evaluate their positions.
    pub fn fits(&self, rules: &Rules) -> bool {
        self.fingerprint == rules.fingerprint() && self.has_inputs_of(rules)
    }

    pub(crate) fn has_inputs_of(&self, rules: &Rules) -> bool {
        self.input_weights.len() == input_count(rules) * self.blocks
    }

    #[inline(always)]
    pub(crate) fn row(&self, input: usize) -> &[Block] {
        &self.input_weights[input * self.blocks..][..self.blocks]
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
        let sum = i64::from(sum / HIDDEN_ONE) + i64::from(self.output_biases[output]);
        (sum * i64::from(SCALE) / i64::from(HIDDEN_ONE * self.output_one)) as i32
    }

    /// Reads a file that `laufer train` wrote.
    ///
    /// # Errors
    /// If the bytes are not a whole network.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let [version, fingerprint, inputs, width] = header(bytes)?;
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        let (inputs, width) = (u64::from(inputs), u64::from(width));
        if width == 0 || width % LANES as u64 != 0 || width > MAX_WIDTH as u64 {
            return Err(NetworkError::Damaged("its width is impossible"));
        }
        let weight_bytes = 2 * width * (inputs + 1 + 2 * OUTPUTS as u64);
        let words = if version < 3 {
            OUTPUTS
        } else {
            3 * OUTPUTS + 1
        };
        if bytes.len() as u64 != (HEADER_BYTES + 4 * words + 4) as u64 + weight_bytes {
            return Err(NetworkError::Damaged("its length is wrong"));
        }
        let (body, checksum) = bytes.split_at(bytes.len() - 4);
        if crc32fast::hash(body).to_le_bytes() != checksum {
            return Err(NetworkError::Damaged("its checksum is wrong"));
        }

        let (weights, words) = body[HEADER_BYTES..].split_at(weight_bytes as usize);
        let mut words = words.as_chunks().0.iter().copied().map(i32::from_le_bytes);
        let block = |pairs: &[[u8; 2]; LANES]| Block(pairs.map(i16::from_le_bytes));
        let mut all = weights.as_chunks().0.as_chunks().0.iter().map(block);
        let blocks = width as usize / LANES;
        let mut network = Self {
            fingerprint,
            blocks,
            input_weights: all.by_ref().take(inputs as usize * blocks).collect(),
            hidden_biases: all.by_ref().take(blocks).collect(),
            output_weights: all.collect(),
            output_biases: std::array::from_fn(|_| words.next().unwrap_or(0)),
            output_one: words.next().unwrap_or(*OUTPUT_ONES.start()),
            wdl: std::array::from_fn(|_| {
                let pair = words.next().zip(words.next());
                pair.map_or(WdlModel::USUAL, |(margin, spread)| WdlModel {
                    margin,
                    spread,
                })
            }),
        };
        if !OUTPUT_ONES.contains(&network.output_one)
            || !network.wdl.iter().all(|wdl| wdl.is_sound())
        {
            return Err(NetworkError::Damaged("a scale is out of range"));
        }
        if version == 1 {
            let rows = (inputs as usize + FEATURES) * blocks;
            network.input_weights.resize(rows, Block::zeroed());
        }
        let mut outputs = network.output_weights.iter().flat_map(|block| block.0);
        if outputs.any(|weight| weight.saturating_abs() > MAX_OUTPUT_WEIGHT) {
            return Err(NetworkError::Damaged("an output weight is out of range"));
        }
        Ok(network)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let (inputs, width) = (self.input_weights.len() / self.blocks, self.blocks * LANES);
        let header = [VERSION, self.fingerprint, inputs as u32, width as u32];
        let rows = [
            &self.input_weights,
            &self.hidden_biases,
            &self.output_weights,
        ];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(
            rows.into_iter()
                .flatten()
                .flat_map(|b| b.0)
                .flat_map(i16::to_le_bytes),
        );
        let wdl = self
            .wdl
            .iter()
            .flat_map(|model| [model.margin, model.spread]);
        let words = (self.output_biases.into_iter().chain([self.output_one])).chain(wdl);
        bytes.extend(words.flat_map(i32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// The version, the fingerprint, the number of inputs and the width.
fn header(bytes: &[u8]) -> Result<[u32; 4], NetworkError> {
    let fields = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
    let fields = fields.as_chunks().0.first_chunk();
    let fields = fields.ok_or(NetworkError::Damaged("it is cut short"))?;
    Ok(fields.map(u32::from_le_bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It also guards `Rules::fingerprint`, by which every stored file is tied to its game.
    #[test]
    fn every_built_in_game_has_a_network_for_its_rules() {
        for rules in Catalog::default().games() {
            let network = Network::embedded(rules);
            assert!(
                network.is_some_and(|network| network.fits(rules)),
                "{}",
                rules.name()
            );
        }
    }

    #[test]
    fn the_built_in_networks_take_under_6_megabytes() {
        assert!(EMBEDDED.iter().map(|bytes| bytes.len()).sum::<usize>() < 6_000_000);
    }
}
