//! The accumulators: each side's hidden layer at each ply, updated move by move.

use bytemuck::Zeroable;
use multiversion::multiversion;

use super::feature_rows::FeatureRows;
use super::features::Features;
use super::network::{Block, Network, View};
use super::refresh::RefreshCache;
use super::simd::{REGISTER_BLOCKS, minus, plus};
use crate::board::{Color, Piece, Square};
use crate::eval::Threats;
use crate::rules::{Move, MoveKind, Position};

pub(in crate::eval) struct Accumulators {
    /// A copy: cores that read the same weights take them from each other's caches, which is slower.
    network: Network,
    /// For each ply, White's hidden layer and then Black's.
    hidden: Vec<Block>,
    features: Features,
    feature_rows: FeatureRows,
    /// The mover's hidden layer with the features added.
    featured: Vec<Block>,
    cache: RefreshCache,
}

impl Accumulators {
    pub(in crate::eval) fn new(network: &Network, plies: usize) -> Self {
        Self {
            hidden: vec![Block::zeroed(); plies * 2 * network.blocks],
            features: Features::default(),
            feature_rows: FeatureRows::new(network),
            featured: vec![Block::zeroed(); network.blocks],
            cache: RefreshCache::new(network),
            network: network.clone(),
        }
    }

    pub(in crate::eval) fn set_root(&mut self, root: &Position) {
        let layers = self.hidden.chunks_exact_mut(self.network.blocks);
        for (color, hidden) in Color::BOTH.into_iter().zip(layers) {
            let view = View::new(root.rules(), color, root.king(color));
            hidden.copy_from_slice(self.cache.hidden(&self.network, root, view));
        }
    }

    #[inline(always)]
    pub(in crate::eval) fn pass(&mut self, ply: usize) {
        let length = 2 * self.network.blocks;
        let (start, end) = (ply * length, (ply + 1) * length);
        self.hidden.copy_within(start..end, end);
    }

    /// Doing this at once beats putting it off: it fills the wait for the transposition table.
    #[inline(always)]
    pub(in crate::eval) fn play(
        &mut self,
        ply: usize,
        before: &Position,
        mv: Move,
        after: &Position,
    ) {
        play(self, ply, before, mv, after);
    }

    #[inline(always)]
    fn play_inline(&mut self, ply: usize, before: &Position, mv: Move, after: &Position) {
        // The same either way, but a width that is known unrolls the loops.
        match self.network.blocks {
            REGISTER_BLOCKS => self.update_both(REGISTER_BLOCKS, ply, before, mv, after),
            blocks => self.update_both(blocks, ply, before, mv, after),
        }
    }

    #[inline(always)]
    fn update_both(
        &mut self,
        blocks: usize,
        ply: usize,
        before: &Position,
        mv: Move,
        after: &Position,
    ) {
        self.update(blocks, ply, before, mv, after, Color::White);
        self.update(blocks, ply, before, mv, after, Color::Black);
    }

    #[inline(always)]
    fn update(
        &mut self,
        blocks: usize,
        ply: usize,
        before: &Position,
        mv: Move,
        after: &Position,
        color: Color,
    ) {
        let (network, rules) = (&self.network, before.rules());
        let layers = &mut self.hidden[(2 * ply + color as usize) * blocks..][..3 * blocks];
        let (old, new) = layers.split_at_mut(2 * blocks);
        let (old, new) = (&old[..blocks], &mut new[..blocks]);

        let view = View::new(rules, color, after.king(color));
        let has_crossed = view != View::new(rules, color, before.king(color));
        if has_crossed || matches!(mv.kind(), MoveKind::Castling | MoveKind::EnPassant) {
            return new.copy_from_slice(self.cache.hidden(network, after, view));
        }
        let row = |piece: Piece, square: Square| {
            &network.input_weights[view.input(rules, piece, square) * blocks..][..blocks]
        };
        let from = row(
            Piece::new(before.turn(), before.role_on(mv.from())),
            mv.from(),
        );
        let to = row(Piece::new(before.turn(), after.role_on(mv.to())), mv.to());
        if let Some(victim) = before.piece_at(mv.to()) {
            let victim = row(victim, mv.to());
            for i in 0..blocks {
                new[i] = plus(minus(minus(old[i], &from[i]), &victim[i]), &to[i]);
            }
        } else {
            for i in 0..blocks {
                new[i] = plus(minus(old[i], &from[i]), &to[i]);
            }
        }
    }

    #[inline(always)]
    pub(in crate::eval) fn evaluate(
        &mut self,
        ply: usize,
        position: &Position,
        threats: &mut Option<Threats>,
    ) -> i32 {
        evaluate(self, ply, position, threats)
    }

    #[inline(always)]
    fn evaluate_inline(
        &mut self,
        ply: usize,
        position: &Position,
        threats: &mut Option<Threats>,
    ) -> i32 {
        match self.network.blocks {
            REGISTER_BLOCKS => self.output(REGISTER_BLOCKS, ply, position, threats),
            blocks => self.output(blocks, ply, position, threats),
        }
    }

    #[inline(always)]
    fn output(
        &mut self,
        blocks: usize,
        ply: usize,
        position: &Position,
        threats: &mut Option<Threats>,
    ) -> i32 {
        let layer = |color: Color| &self.hidden[(2 * ply + color as usize) * blocks..][..blocks];
        let (own, other) = (layer(position.turn()), layer(!position.turn()));
        let (features, found) = self.features.find(position);
        *threats = Some(found);
        let featured = &mut self.featured[..blocks];
        self.feature_rows.add(own, features, featured);
        self.network.output(position, featured, other)
    }
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn play(
    accumulators: &mut Accumulators,
    ply: usize,
    before: &Position,
    mv: Move,
    after: &Position,
) {
    accumulators.play_inline(ply, before, mv, after);
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn evaluate(
    accumulators: &mut Accumulators,
    ply: usize,
    position: &Position,
    threats: &mut Option<Threats>,
) -> i32 {
    accumulators.evaluate_inline(ply, position, threats)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::network::{OUTPUTS, man_inputs};
    use crate::rules::Catalog;

    #[test]
    fn updating_on_this_cpu_matches_starting_afresh_on_the_portable_path() {
        let mut random = fastrand::Rng::with_seed(3);
        let catalog = Catalog::default();
        let widths = |rules| [(rules, REGISTER_BLOCKS), (rules, REGISTER_BLOCKS + 1)];
        for (rules, blocks) in catalog.games().flat_map(widths) {
            let network = Network::random(rules, blocks, &mut random);
            let mut updated = Accumulators::new(&network, 401);
            let mut position = rules.start();
            updated.set_root(&position);
            for ply in 0..400 {
                let Some(mv) = random.choice(position.legal_moves()) else {
                    break;
                };
                let next = position.after(mv);
                updated.play(ply, &position, mv, &next);
                position = next;
                if random.bool() {
                    let mut fresh = Accumulators::new(&network, 1);
                    fresh.set_root(&position);
                    let fresh = fresh.evaluate_inline(0, &position, &mut None);
                    assert_eq!(
                        updated.evaluate(ply + 1, &position, &mut None),
                        fresh,
                        "{position:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_layer_in_registers_scores_as_a_wider_one_with_nothing_more_in_it() {
        let (catalog, mut random) = (Catalog::default(), fastrand::Rng::with_seed(5));
        let rules = catalog.get("courier").unwrap();
        let narrow = Network::random(rules, REGISTER_BLOCKS, &mut random);
        let widened = |rows: &[Block]| -> Vec<Block> {
            let padded = |row| [row, &[Block::zeroed()][..]].concat();
            rows.chunks(REGISTER_BLOCKS).flat_map(padded).collect()
        };
        let wide = Network {
            blocks: REGISTER_BLOCKS + 1,
            input_weights: widened(&narrow.input_weights),
            hidden_biases: widened(&narrow.hidden_biases),
            output_weights: widened(&narrow.output_weights),
            ..narrow
        };
        let mut both = [narrow, wide].map(|network| Accumulators::new(&network, 1));
        let mut position = rules.start();
        for _ in 0..200 {
            let [narrow, wide] = both.each_mut().map(|accumulators| {
                accumulators.set_root(&position);
                accumulators.evaluate(0, &position, &mut None)
            });
            assert_eq!(narrow, wide, "{position:?}");
            let mv = random.choice(position.legal_moves());
            position = mv.map_or(rules.start(), |mv| position.after(mv));
        }
    }

    #[test]
    fn a_file_of_version_1_reads_as_a_network_that_ignores_features() {
        let catalog = Catalog::default();
        let rules = catalog.get("shatranj").unwrap();
        let mut network = Network::random(rules, 2, &mut fastrand::Rng::with_seed(4));
        let rows = network.input_weights.len();
        network
            .input_weights
            .truncate(man_inputs(rules) * network.blocks);
        let mut bytes = network.to_bytes();
        bytes[8] = 1;
        bytes.truncate(bytes.len() - 4 * (2 * OUTPUTS + 2));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());

        network.input_weights.resize(rows, Block::zeroed());
        assert!(network.fits(rules) && Network::from_bytes(&bytes).unwrap() == network);
    }

    #[test]
    fn a_file_reads_back_whole_or_is_refused() {
        let catalog = Catalog::default();
        let network = Network::random(
            catalog.get("shatranj").unwrap(),
            2,
            &mut fastrand::Rng::with_seed(4),
        );
        let bytes = network.to_bytes();
        assert_eq!(Network::from_bytes(&bytes).unwrap(), network);
        for at in (0..40).chain([bytes.len() / 2, bytes.len() - 1]) {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x40;
            assert!(Network::from_bytes(&damaged).is_err(), "byte {at}");
            assert!(Network::from_bytes(&bytes[..at]).is_err(), "cut at {at}");
        }
    }
}
