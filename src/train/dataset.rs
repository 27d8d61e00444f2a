//! The positions that a network learns from, streamed from the games' files a window at a time.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, ensure};
use rayon::prelude::*;

use super::corpus::{Corpus, Place};
use super::data::Record;
use super::inputs::{Encoding, Samples};
use super::neighbours::Neighbours;
use super::outcomes::Outcomes;
use super::recipe::{Recipe, Target};
use super::samples::{Split, is_held_out, is_instructive, quiet_positions};
use super::tree_lessons::TreeLessons;
use crate::rules::{Catalog, Position, Rules};
use crate::search::Network;

/// The positions that are in memory, and shuffled together. Each takes about 150 bytes.
const WINDOW: usize = 1 << 21;
/// The games that are read at once, and those of them that one thread turns into inputs.
const GAMES: (usize, usize) = (512, 64);

type Played<'r> = (&'r Rules, Record);

pub(crate) struct Dataset<'r> {
    pub(crate) rules: &'r Rules,
    pub(crate) corpus: Corpus<'r>,
    pub(super) places: Split<Vec<Place>>,
    /// Those of the games themselves.
    pub(crate) positions: Split<usize>,
    pub(super) outcomes: Outcomes,
    encoding: Encoding,
}

/// Fails unless a network for `own` may learn from games of `other` rules.
fn ensure_kin(own: &Rules, other: &Rules, with_kin: bool) -> anyhow::Result<()> {
    let moves_alike = |role| own.movement(role) == other.movement(role);
    let is_kin = own.board() == other.board()
        && own.roles().len() == other.roles().len()
        && own.roles().all(moves_alike)
        && own.promotions() == other.promotions()
        && own.baring() == other.baring();
    let remedy = if is_kin {
        "; give --kin to learn from both"
    } else {
        ", whose board, men, promotions or baring differ"
    };
    ensure!(
        is_kin && with_kin,
        "its games are of {}, and the first file's of {}{remedy}",
        other.name(),
        own.name()
    );
    Ok(())
}

impl<'r> Dataset<'r> {
    /// Checks and counts the games of `paths`, for a network of the first file's rules. `with_kin`
    /// admits games of kindred rules, which teach it but do not measure it.
    pub(crate) fn survey(
        paths: &[PathBuf],
        catalog: &'r Catalog,
        with_kin: bool,
    ) -> anyhow::Result<Self> {
        let (mut places, mut positions) =
            (Split::<Vec<Place>>::default(), Split::<usize>::default());
        let (mut first, mut outcomes) = (None, Outcomes::default());
        let mut instructive = Outcomes::default();
        let corpus = Corpus::read(paths, catalog, |rules, records, found| {
            let first: &Rules = first.get_or_insert(rules);
            let is_own = first.fingerprint() == rules.fingerprint();
            if !is_own {
                ensure_kin(first, rules, with_kin)?;
            }
            for (record, &place) in records.iter().zip(found) {
                let is_held_out = is_own && is_held_out(record);
                places.part(is_held_out).push(place);
                record.replay(rules, |position, mv, score| {
                    let teaches = is_instructive(position, mv, score.into());
                    *positions.part(is_held_out) += usize::from(teaches);
                    if is_own {
                        outcomes.add(position, score, record.fate);
                    }
                    if is_own && teaches {
                        instructive.add(position, score, record.fate);
                    }
                })?;
            }
            Ok(())
        })?;
        let rules = first.filter(|_| positions.training > 0);
        let rules = rules.context("the games hold no position to learn from")?;
        Ok(Self {
            rules,
            corpus,
            places,
            positions,
            encoding: Encoding::new(rules, instructive.sigmoid()),
            outcomes,
        })
    }

    /// Takes a window's worth of games off `places`, and gives their own positions.
    pub(super) fn plain_window(
        &self,
        places: &mut &[Place],
        target: Target,
    ) -> anyhow::Result<Samples<'_>> {
        self.window(places, |games, _, samples| {
            games.iter().try_for_each(|game| {
                self.quiet_positions(game, target, |position, worth| {
                    samples.add(position, [worth; 2]);
                })
            })
        })
    }

    /// The same, with the made-up positions that `recipe` asks for, and `teacher`'s trees.
    pub(super) fn training_window(
        &self,
        places: &mut &[Place],
        recipe: &Recipe,
        teacher: &Arc<Network>,
        seed: u64,
    ) -> anyhow::Result<Samples<'_>> {
        self.window(places, |games, number, samples| {
            let sigmoid = self.encoding.sigmoid;
            let mut neighbours =
                Neighbours::new(self.rules, sigmoid, recipe.neighbours, seed ^ number);
            let trees = (recipe.trees.nodes > 0)
                .then(|| TreeLessons::new(recipe.trees, teacher, !seed ^ number));
            let mut trees = trees.transpose()?;
            games.iter().try_for_each(|game| {
                self.quiet_positions(game, recipe.target, |position, worth| {
                    samples.add(position, [worth; 2]);
                    if self.encoding.is_kin(position) {
                        return;
                    }
                    neighbours.visit(position, worth, |near, worth| samples.add(near, [worth; 2]));
                    if let Some(trees) = &mut trees {
                        trees.draw(position, samples);
                    }
                })
            })
        })
    }

    fn quiet_positions(
        &self,
        (rules, record): &Played,
        target: Target,
        visit: impl FnMut(&Position, f32),
    ) -> anyhow::Result<()> {
        quiet_positions(rules, record, target, self.encoding.sigmoid, visit)
    }

    /// Has `encode` turn games into samples, a few at a time, each lot with a number of its own.
    fn window(
        &self,
        places: &mut &[Place],
        encode: impl Fn(&[Played], u64, &mut Samples) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<Samples<'_>> {
        let mut window = Samples::new(&self.encoding);
        while window.list.len() < WINDOW && !places.is_empty() {
            let (next, left) = places.split_at(places.len().min(GAMES.0));
            *places = left;
            let games = next.iter().map(|&place| self.corpus.game(place));
            let games: Vec<Played> = games.collect::<anyhow::Result<_>>()?;
            let part = |(index, games): (usize, &[Played])| {
                let mut samples = Samples::new(&self.encoding);
                encode(games, (left.len() + index) as u64, &mut samples).map(|()| samples)
            };
            let parts: anyhow::Result<Vec<Samples>> =
                games.par_chunks(GAMES.1).enumerate().map(part).collect();
            parts?.iter().for_each(|part| window.append(part));
        }
        Ok(window)
    }
}
