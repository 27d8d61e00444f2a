//! Lessons from inside the tree (TreeStrap: Veness and others, 2009).
//!
//! A search finds a score or a bound for hundreds of nodes besides its root, and they are just
//! the kind of position that it asks the evaluation about.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::inputs::Samples;
use super::recipe::Trees;
use super::samples::is_instructive;
use super::sigmoid::Sigmoid;
use crate::rules::{Game, Position};
use crate::search::{Bound, Finding, Limits, Network, Searcher};

const HASH_MEGABYTES: usize = 2;

pub(super) struct TreeLessons {
    trees: Trees,
    searcher: Searcher,
    random: fastrand::Rng,
}

impl TreeLessons {
    pub(super) fn new(trees: Trees, teacher: &Arc<Network>, seed: u64) -> anyhow::Result<Self> {
        let mut searcher = Searcher::new(HASH_MEGABYTES)?;
        searcher.add_network(Arc::clone(teacher));
        Ok(Self {
            trees,
            searcher,
            random: fastrand::Rng::with_seed(seed),
        })
    }

    /// Now and then searches `root`, and adds its nodes to `samples`.
    pub(super) fn draw(&mut self, root: &Position, samples: &mut Samples) {
        if self.random.u32(..self.trees.every) != 0 {
            return;
        }
        let sigmoid = samples.encoding.sigmoid;
        // For each key, the depth and the place of its sample: later iterations know better.
        let lessons = Mutex::new((HashMap::<u64, (i32, usize)>::new(), samples));
        let observer = |position: &Position, found: Finding| {
            if found.depth < self.trees.depth.into() {
                return;
            }
            let (known, samples) = &mut *lessons.lock().unwrap_or_else(PoisonError::into_inner);
            match (
                known.get_mut(&position.key()),
                range(position, found, sigmoid),
            ) {
                (Some((depth, at)), range) if found.depth >= *depth => {
                    *depth = found.depth;
                    samples.list[*at].target = range.unwrap_or([0.0, 1.0]);
                }
                (None, Some(range)) => {
                    known.insert(position.key(), (found.depth, samples.list.len()));
                    samples.add(position, range);
                }
                _ => {}
            }
        };
        let (game, limits) = (Game::new(root.clone()), Limits::nodes(self.trees.nodes));
        self.searcher.search_observed(&game, &limits, &observer);
    }
}

/// The least and the most that the evaluation should expect of a node, if it could know.
fn range(position: &Position, found: Finding, sigmoid: Sigmoid) -> Option<[f32; 2]> {
    // A level score is mostly a repetition, which belongs to the path.
    let useful = found.score != 0 && is_instructive(position, found.best, found.score);
    let worth = sigmoid.expectation(found.score as f32);
    useful.then_some(match found.bound {
        Bound::Lower => [worth, 1.0],
        Bound::Upper => [0.0, worth],
        Bound::Exact => [worth; 2],
    })
}
