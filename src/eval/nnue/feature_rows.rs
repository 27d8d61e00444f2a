//! Adds the features' rows to a hidden layer.
//!
//! That is bound by loads from the second-level cache. So a row whose weights all fit in a byte, as
//! nearly all do, is kept at two weights to a lane. The sums are exact either way.

use std::array::from_fn;

use bytemuck::Zeroable;

use super::features::FEATURES;
use super::network::Network;
use super::simd::{Block, REGISTER_BLOCKS, minus, plus};

const HALF: usize = REGISTER_BLOCKS / 2;
/// A power of two lets a mask stand in for the bounds check.
const ROOM: usize = FEATURES.next_power_of_two();
/// Added to each low byte, so that it never borrows from the high one.
const OFFSET: i16 = 128;

type Half = [Block; HALF];

#[inline(always)]
fn map(mut block: Block, step: impl Fn(i16) -> i16) -> Block {
    for lane in &mut block.0 {
        *lane = step(*lane);
    }
    block
}

/// As many blocks of every feature's row as are summed at once. Each has a low half and a high.
#[derive(Zeroable)]
struct Strip {
    /// Low + 256 x high + `OFFSET`. For a wide row, just the offset.
    packed: [Half; ROOM],
    is_wide: [bool; ROOM],
    /// For a wide row: low + 256 x high, which may wrap, and the high half alone.
    wide: [[Half; 2]; ROOM],
}

impl Strip {
    fn new(network: &Network, first_block: usize) -> Box<Self> {
        let mut strip: Box<Self> = bytemuck::zeroed_box();
        for (feature, row) in network.feature_weights().chunks(network.blocks).enumerate() {
            let block = |at: usize| row.get(first_block + at).map_or(Block::zeroed(), |&at| at);
            let (low, high): (Half, Half) = (from_fn(block), from_fn(|at| block(HALF + at)));
            let mut both = from_fn(|at| plus(map(high[at], |weight| weight << 8), &low[at]));
            let mut weights = low.iter().chain(&high).flat_map(|block| block.0);
            if weights.any(|weight| i8::try_from(weight).is_err()) {
                strip.is_wide[feature] = true;
                strip.wide[feature] = [std::mem::replace(&mut both, Half::zeroed()), high];
            }
            strip.packed[feature] = both.map(|block| map(block, |lane| lane.wrapping_add(OFFSET)));
        }
        strip
    }

    #[inline(always)]
    fn sum(&self, features: &[u16]) -> [Block; REGISTER_BLOCKS] {
        let (mut both, mut high) = (Half::zeroed(), Half::zeroed());
        for features in features.chunks(u64::BITS as usize) {
            // A bit for each, the last one lowest: a branch here would often be mispredicted.
            let mut wide = 0_u64;
            for &feature in features {
                let feature = usize::from(feature) % ROOM;
                for (at, block) in self.packed[feature].iter().enumerate() {
                    both[at] = plus(both[at], block);
                    high[at] = plus(high[at], &map(*block, |lane| lane >> 8));
                }
                wide = wide << 1 | u64::from(self.is_wide[feature]);
            }
            while wide != 0 {
                let feature = features[features.len() - 1 - wide.trailing_zeros() as usize];
                let row = &self.wide[usize::from(feature) % ROOM];
                for at in 0..HALF {
                    both[at] = plus(both[at], &row[0][at]);
                    high[at] = plus(high[at], &row[1][at]);
                }
                wide &= wide - 1;
            }
        }
        let offsets = OFFSET.wrapping_mul(features.len() as i16);
        let mut sums = [Block::zeroed(); REGISTER_BLOCKS];
        for at in 0..HALF {
            let not_low = map(high[at], |sum| (sum << 8).wrapping_add(offsets));
            (sums[at], sums[HALF + at]) = (minus(both[at], &not_low), high[at]);
        }
        sums
    }
}

pub(super) struct FeatureRows(Vec<Box<Strip>>);

impl FeatureRows {
    pub(super) fn new(network: &Network) -> Self {
        let starts = (0..network.blocks).step_by(REGISTER_BLOCKS);
        Self(starts.map(|first| Strip::new(network, first)).collect())
    }

    /// Sets `sums` to `start` plus the rows of `features`.
    #[inline(always)]
    pub(super) fn add(&self, start: &[Block], features: &[u16], sums: &mut [Block]) {
        let parts = (start.chunks(REGISTER_BLOCKS)).zip(sums.chunks_mut(REGISTER_BLOCKS));
        for (index, (start, sums)) in parts.enumerate() {
            let rows = self.0[index].sum(features);
            for ((sum, start), rows) in sums.iter_mut().zip(start).zip(&rows) {
                *sum = plus(*start, rows);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Catalog;

    #[test]
    fn the_sums_are_exact_for_any_weights_width_and_number_of_features() {
        let (catalog, mut random) = (Catalog::default(), fastrand::Rng::with_seed(8));
        let rules = catalog.get("shatranj").unwrap();
        for blocks in [1, REGISTER_BLOCKS, 2 * REGISTER_BLOCKS + 1] {
            let mut network = Network::random(rules, blocks, &mut random);
            for row in network.input_weights.chunks_mut(blocks) {
                let most = random.choice([127, 127, 128, 400, i16::MAX]).unwrap();
                row.fill_with(|| Block(from_fn(|_| random.i16(-1 - most..=most))));
            }
            let (rows, start) = (FeatureRows::new(&network), &network.hidden_biases);
            for count in [0, 1, 30, 64, 65, 490] {
                let features: Vec<u16> =
                    (0..count).map(|_| random.u16(..FEATURES as u16)).collect();
                let mut sums = vec![Block::zeroed(); blocks];
                rows.add(start, &features, &mut sums);
                for (at, &sum) in sums.iter().enumerate() {
                    let block = |&row| &network.feature_weights()[usize::from(row) * blocks + at];
                    assert_eq!(sum, features.iter().map(block).fold(start[at], plus));
                }
            }
        }
    }
}
