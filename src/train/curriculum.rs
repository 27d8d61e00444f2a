//! What a round of `learn` plays and how it trains, by how much the network knows already.
//!
//! `src/eval/networks/round.sh` does the same for the built-in networks, by counts of games.

use super::data::Header;
use super::recipe::{Recipe, Target};
use crate::rules::Rules;

/// Many shallow games teach more than a few deep ones, but with fewer nodes the scores are too noisy.
pub(crate) const YOUNG_NODES: u64 = 150;
/// With fewer nodes a move, the men that win games are not those that win deeper ones.
pub(crate) const MATURE_NODES: u64 = 300;
const ENDING_NODES: u64 = 2000;
/// A game of fewer men has no middlegame to speak of.
const FEWEST_MEN: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Of random weights.
    New,
    /// Another game's.
    Borrowed,
    Young,
    /// Shallow games have stopped teaching it, and the luck of a game outweighs its lesson.
    Mature,
}

/// The part of a game that one file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    Middlegame,
    Ending,
}

impl Stage {
    /// That of a trained network, whose games have so many `nodes` a move.
    pub(super) fn of_trained(nodes: u64) -> Self {
        if nodes < MATURE_NODES {
            Self::Young
        } else {
            Self::Mature
        }
    }

    /// The parts to play, each with its share of the time.
    pub(super) fn parts(self, rules: &Rules) -> &'static [(Part, f64)] {
        if self == Self::Mature && rules.start().occupied().count() >= FEWEST_MEN {
            &[
                (Part::Whole, 0.3),
                (Part::Middlegame, 0.5),
                (Part::Ending, 0.2),
            ]
        } else {
            &[(Part::Whole, 1.0)]
        }
    }

    /// For all the games. The fewer their `positions`, the less they may undo of what is known.
    pub(super) fn recipe(self, positions: usize) -> Recipe {
        let rate = (positions as f32 * 1e-10).clamp(0.0002, 0.002);
        let once = Recipe {
            epochs: 1,
            ..Recipe::USUAL
        };
        match self {
            Self::New => Recipe {
                rate: 0.003,
                decay: 10.0,
                neighbours: 1,
                ..once
            },
            Self::Borrowed => Recipe {
                rate: rate.max(0.001),
                decay: 0.0,
                neighbours: 1,
                ..once
            },
            Self::Young => Recipe {
                rate,
                decay: 5000.0 * (rate - 0.0002),
                // What lies further on is mostly luck.
                target: target(0.5, 3.0, 1.0),
                ..once
            },
            Self::Mature => Recipe {
                epochs: 3,
                rate: rate.min(0.001),
                feature_rate: 2.0,
                anchor: (4e7 / positions as f32).clamp(2.0, BY_RESULTS.anchor),
                target: target(0.3, 8.0, 0.03),
                ..BY_RESULTS
            },
        }
    }

    /// For a second run, on just the games that have results.
    pub(super) fn finish(self) -> Option<Recipe> {
        (self == Self::Mature).then_some(BY_RESULTS)
    }
}

/// Only results correct what a network thinks that men are worth.
const BY_RESULTS: Recipe = Recipe {
    epochs: 2,
    rate: 0.0002,
    decay: 0.0,
    anchor: 80.0,
    calm: 1.0,
    target: target(0.6, 120.0, 1.0),
    ..Recipe::USUAL
};

const fn target(score_weight: f32, horizon: f32, clip: f32) -> Target {
    Target {
        score_weight,
        horizon,
        clip,
        ..Recipe::USUAL.target
    }
}

impl Part {
    pub(super) const ALL: [Self; 3] = [Self::Whole, Self::Middlegame, Self::Ending];
    pub(super) const WITH_RESULTS: [Self; 2] = [Self::Whole, Self::Ending];

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Whole => "games",
            Self::Middlegame => "middle.games",
            Self::Ending => "ending.games",
        }
    }

    /// Its header, from that of the `whole` games. An ending has under half the men.
    pub(super) fn header(self, rules: &Rules, whole: Header) -> Header {
        let men = (rules.start().occupied().count() / 2).saturating_sub(1);
        let seed = whole.seed ^ (self as u64) << 30;
        match self {
            Self::Whole => whole,
            Self::Middlegame => Header {
                down_to: Some(men),
                seed,
                ..whole
            },
            Self::Ending => Header {
                up_to: Some(men - 1),
                nodes: whole.nodes.max(ENDING_NODES),
                seed,
                ..whole
            },
        }
    }
}
