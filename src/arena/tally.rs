//! Counting games as they come.

use std::collections::{BTreeMap, HashMap};

use super::Played;
use super::schedule::Round;
use super::statistics::Counts;
use crate::board::Color;

/// The games of two engines in one variant, from the first one's side.
pub(super) struct Pairing {
    pub(super) variant: String,
    pub(super) names: [String; 2],
    pub(super) counts: Counts,
    pub(super) endings: BTreeMap<String, u64>,
    /// Each engine's, by cause.
    pub(super) forfeits: [BTreeMap<String, u64>; 2],
    /// The half points of games whose partner has not come yet.
    waiting: HashMap<(String, Round), usize>,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(super) pairings: Vec<Pairing>,
    /// The place in `pairings` of each variant and its two names, in alphabetical order.
    index: HashMap<(String, [String; 2]), usize>,
}

impl Tally {
    pub(crate) fn add(&mut self, game: &Played) {
        let mut names = game.names.0.clone();
        if names[0] == names[1] {
            names = Color::BOTH.map(|side| format!("{} as {side}", game.names[side]));
        }
        let white = names[0].clone();
        // The first engine of a match has White in the first game of each pair.
        let swapped = game.place.as_ref().is_some_and(|(_, round)| round.swapped);
        names.rotate_left(swapped.into());
        let pairing = self.pairing(&game.variant, names);
        let first = if pairing.names[0] == white {
            Color::White
        } else {
            Color::Black
        };
        pairing.add(game, first);
    }

    fn pairing(&mut self, variant: &str, names: [String; 2]) -> &mut Pairing {
        let mut sorted = names.clone();
        sorted.sort();
        let place = self
            .index
            .entry((variant.to_owned(), sorted))
            .or_insert_with(|| {
                self.pairings.push(Pairing {
                    variant: variant.to_owned(),
                    names,
                    counts: Counts::default(),
                    endings: BTreeMap::new(),
                    forfeits: Default::default(),
                    waiting: HashMap::new(),
                });
                self.pairings.len() - 1
            });
        &mut self.pairings[*place]
    }
}

impl Pairing {
    /// Counts a game in which the first engine had the colour `first`.
    fn add(&mut self, game: &Played, first: Color) {
        let halves = game
            .winner
            .map_or(1, |winner| if winner == first { 2 } else { 0 });
        self.counts.games[halves] += 1;
        let causes = match game.winner {
            Some(winner) if game.is_forfeit() => &mut self.forfeits[usize::from(winner == first)],
            _ => &mut self.endings,
        };
        *causes.entry(game.ending.clone()).or_default() += 1;

        let partner = game.place.clone().and_then(|(id, mut round)| {
            round.swapped = !round.swapped;
            self.waiting.remove(&(id, round))
        });
        if let Some(other) = partner {
            self.counts.singles[other] -= 1;
            self.counts.pairs[halves + other] += 1;
        } else {
            self.counts.singles[halves] += 1;
            self.waiting
                .extend(game.place.clone().map(|place| (place, halves)));
        }
    }
}
