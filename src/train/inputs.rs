//! Positions as the network's inputs, packed for training.

use super::sigmoid::Sigmoid;
use crate::board::{Color, Piece, Square};
use crate::eval::Profiles;
use crate::eval::endgame::{self, WHOLE};
use crate::eval::nnue::features::Features;
use crate::eval::nnue::network::{SCALE, View, man_inputs, output_index};
use crate::rules::{Position, Rules};
use crate::search::faded;

/// The value of `Sample::kept` that leaves a lead whole.
const ALL_KEPT: i32 = 15 * WHOLE;
/// What a position of a kindred game counts for.
const KIN_WEIGHT: f32 = 0.6;

/// What all the samples of one set of games have in common.
pub(super) struct Encoding {
    /// Each input as the other side sees it, without and with `opposite_wings`.
    other_side: [Vec<u16>; 2],
    fingerprint: u32,
    profiles: Profiles,
    pub(super) sigmoid: Sigmoid,
}

impl Encoding {
    pub(super) fn new(rules: &Rules, sigmoid: Sigmoid) -> Self {
        let corners = [0, rules.files() - 1].map(|file| Square::new(file, 0));
        let own = View::new(rules, Color::White, corners[0]);
        let other_side = corners.map(|king| {
            let other = View::new(rules, Color::Black, king);
            let mut map = vec![0; man_inputs(rules)];
            let pieces = |role| Color::BOTH.map(|color| Piece::new(color, role));
            for piece in rules.roles().flat_map(pieces) {
                for square in rules.board() {
                    map[own.input(rules, piece, square)] = other.input(rules, piece, square) as u16;
                }
            }
            map
        });
        Self {
            other_side,
            fingerprint: rules.fingerprint(),
            profiles: Profiles::new(rules),
            sigmoid,
        }
    }

    /// Whether `position` is of another game than the network's.
    pub(super) fn is_kin(&self, position: &Position) -> bool {
        position.rules().fingerprint() != self.fingerprint
    }

    /// The other side's input for each of the mover's.
    #[inline(always)]
    pub(super) fn other_side(&self, sample: &Sample) -> &[u16] {
        &self.other_side[usize::from(sample.opposite_wings)]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// Where its inputs begin in `Samples::inputs`.
    first: usize,
    /// The least and the most that its expected result is known to be.
    pub(super) target: [f32; 2],
    pub(super) men: u8,
    /// Their inputs follow the men's.
    features: u16,
    pub(super) output: u8,
    /// The men of both sides that are attacked.
    attacked: u8,
    is_kin: bool,
    /// Whether one side's view is mirrored and the other's is not.
    opposite_wings: bool,
    /// What the ending and the move rule leave of the mover's lead in a search, and of the other
    /// side's. A network that learnt that too would have its leads shrunk again with each round.
    kept: [u8; 2],
}

impl Sample {
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        usize::from(self.men) + usize::from(self.features)
    }

    /// How much it counts, by `Recipe::calm`.
    #[inline(always)]
    pub(super) fn weight(self, calm: f32) -> f32 {
        let whole = if self.is_kin { KIN_WEIGHT } else { 1.0 };
        whole / (1.0 + calm * f32::from(self.attacked))
    }

    /// The centipawns that a search sees for each unit of this `output` of the network.
    #[inline(always)]
    pub(super) fn centipawns_per_unit(self, output: f32) -> f32 {
        f32::from(self.kept[usize::from(output <= 0.0)]) * (SCALE as f32 / ALL_KEPT as f32)
    }
}

pub(super) struct Samples<'a> {
    pub(super) encoding: &'a Encoding,
    pub(super) list: Vec<Sample>,
    /// As the side to move sees them.
    inputs: Vec<u16>,
    features: Features,
}

impl<'a> Samples<'a> {
    pub(super) fn new(encoding: &'a Encoding) -> Self {
        Self {
            encoding,
            list: Vec::new(),
            inputs: Vec::new(),
            features: Features::default(),
        }
    }

    pub(super) fn add(&mut self, position: &Position, target: [f32; 2]) {
        let (rules, us) = (position.rules(), position.turn());
        let (view, first) = (View::new(rules, us, position.king(us)), self.inputs.len());
        let input = |(square, piece)| view.input(rules, piece, square) as u16;
        self.inputs.extend(position.men().map(input));
        let (features, threats) = self.features.find(position);
        let attacked = threats.squares & position.side(us) | threats.victims & position.side(!us);
        let first_feature = man_inputs(rules) as u16;
        (self.inputs).extend(features.iter().map(|feature| first_feature + feature));

        let kept = |side| {
            let scale = endgame::scale(&self.encoding.profiles, position, side);
            faded(position, ALL_KEPT * scale / WHOLE) as u8
        };
        let men = position.occupied().count();
        self.list.push(Sample {
            first,
            target,
            men: men as u8,
            features: features.len() as u16,
            output: output_index(rules, men) as u8,
            attacked: attacked.count() as u8,
            is_kin: self.encoding.is_kin(position),
            opposite_wings: view != View::new(rules, us, position.king(!us)),
            kept: [us, !us].map(kept),
        });
    }

    pub(super) fn append(&mut self, other: &Self) {
        let moved = |&sample: &Sample| Sample {
            first: self.inputs.len() + sample.first,
            ..sample
        };
        self.list.extend(other.list.iter().map(moved));
        self.inputs.extend(&other.inputs);
    }

    #[inline(always)]
    pub(super) fn inputs(&self, sample: &Sample) -> &[u16] {
        &self.inputs[sample.first..][..sample.len()]
    }
}
