//! Rounds of self-play, training and a match, each taught by the best network so far.
//!
//! A folder holds it all: `learn.json` for the rounds that are done, each round's games and
//! network, and `best.net`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use serde::{Deserialize, Serialize};

use super::curriculum::{Part, Stage};
use super::data::{Header, Record, Writer};
use super::dataset::Dataset;
use super::job::Job;
use super::recipe::Recipe;
use super::run::Run;
use super::selfplay::play_games;
use crate::engine::load_network;
use crate::files::{Output, check_folder, explain, write_atomically};
use crate::playout::share_out;
use crate::playout::{Duel, Pace};
use crate::rules::{Catalog, Rules};
use crate::search::Network;
use crate::stats::{Counts, Model, Sprt};
use crate::wire::clock::TimeControl;

const FORMAT: u32 = 1;
/// The shares of a round's time for self-play and, at most, for the match.
const SELF_PLAY: f64 = 0.7;
const MATCH: f64 = 0.25;
/// However short the round, so many games are learnt from, and so many pairs judge the network.
const FEWEST_GAMES: u32 = 8;
const FEWEST_PAIRS: u32 = 4;
/// The rounds whose games are learnt from.
const RECENT_ROUNDS: usize = 3;
/// A round that gains nothing makes the next search twice as far, up to this.
const MOST_NODES: u64 = 5000;
/// The match ends as soon as it shows a gain of the second Elo rather than the first, or the reverse.
const GAIN: [f64; 2] = [0.0, 25.0];
/// About 2,000 nodes a move.
const PACE: Pace = Pace {
    control: TimeControl {
        moves: None,
        base: Duration::from_secs(1),
        increment: Duration::from_millis(20),
    },
    nodes_per_second: 60_000,
};

#[derive(Serialize, Deserialize)]
struct State {
    format: u32,
    job: Job,
    /// For each move of the next round.
    nodes: u64,
    rounds: usize,
    /// The round whose network is the best, or 0 for the start's. Without one the hand-written
    /// evaluation is.
    best: Option<usize>,
}

pub(crate) struct Round {
    pub(crate) number: usize,
    pub(crate) games: usize,
    pub(crate) nodes: u64,
    /// The new network's results against the best one.
    pub(crate) counts: Counts,
    pub(crate) verdict: Verdict,
}

/// What a round's match has shown of its network.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Better,
    NoBetter,
    /// The time ran out first.
    Open,
}

impl Verdict {
    fn of(counts: &Counts) -> anyhow::Result<Self> {
        let sprt = Sprt::new(GAIN, Model::Logistic, [0.05; 2])?.state(counts);
        Ok(match sprt.llr {
            llr if llr >= sprt.bounds[1] => Self::Better,
            llr if llr <= sprt.bounds[0] => Self::NoBetter,
            _ => Self::Open,
        })
    }
}

/// How a run begins.
pub(crate) struct Start {
    /// What the first round's training starts from.
    pub(crate) network: Option<Network>,
    /// Whether that is fit to teach the round, and is the one to beat.
    pub(crate) is_trained: bool,
    pub(crate) nodes: u64,
    pub(crate) seed: u64,
}

pub(crate) struct Learner<'r> {
    catalog: &'r Catalog,
    rules: &'r Rules,
    folder: &'r Path,
    seed: u64,
    state: State,
    /// Its lock keeps a second run out of the folder.
    record: Output,
}

impl<'r> Learner<'r> {
    pub(crate) fn open(
        catalog: &'r Catalog,
        rules: &'r Rules,
        folder: &'r Path,
        start: &Start,
        resume: bool,
    ) -> anyhow::Result<Self> {
        check_folder(folder)?;
        let path = folder.join("learn.json");
        let job = (Job::default().with("--variant", rules.name()))
            .with("rules of fingerprint", &rules.fingerprint())
            .with("--seed", &start.seed);
        let best = Some(0).filter(|_| start.is_trained);
        let state = State {
            format: FORMAT,
            job,
            nodes: start.nodes,
            rounds: 0,
            best,
        };
        let mut learner = Self {
            catalog,
            rules,
            folder,
            seed: start.seed,
            state,
            record: Output::claim(&path)?,
        };
        if learner.record.is_occupied() {
            ensure!(
                resume,
                "{} holds a run; give --resume to go on with it",
                folder.display()
            );
            let saved = read_state(&path, &learner.state.job);
            learner.state =
                saved.with_context(|| format!("cannot resume from {}", path.display()))?;
        } else {
            ensure_unused(folder)?;
            // From here on the folder is this run's, even if it is cut off at once.
            learner
                .record
                .draft(&serde_json::to_vec_pretty(&learner.state)?)?;
        }
        let first = learner.path(0, "net");
        if let Some(network) = start
            .network
            .as_ref()
            .filter(|_| learner.state.rounds == 0 && !first.exists())
        {
            write_atomically(&first, &network.to_bytes())?;
        }
        learner.save()?;
        Ok(learner)
    }

    fn path(&self, round: usize, extension: &str) -> PathBuf {
        self.folder.join(format!("round-{round}.{extension}"))
    }

    /// The copy of the best network, once a round has made one.
    pub(crate) fn best_path(&self) -> Option<PathBuf> {
        (self.state.best > Some(0)).then(|| self.folder.join("best.net"))
    }

    fn save(&self) -> anyhow::Result<()> {
        self.record
            .draft(&serde_json::to_vec_pretty(&self.state)?)?;
        if let (Some(path), Some(best)) = (self.best_path(), self.best()?) {
            write_atomically(&path, &best.to_bytes())?;
        }
        Ok(())
    }

    fn best(&self) -> anyhow::Result<Option<Arc<Network>>> {
        let load = |round: usize| load_network(&self.path(round, "net")).map(Arc::new);
        Ok(self.state.best.map(load).transpose()?)
    }

    /// Does the next round in about so much `time`, on the current rayon pool. Each game is a `tick`.
    pub(crate) fn round(
        &mut self,
        time: Duration,
        tick: &(impl Fn() + Sync),
    ) -> anyhow::Result<Round> {
        let (number, nodes, best) = (self.state.rounds + 1, self.state.nodes, self.best()?);
        let mut games = 0;
        for &(part, share) in self.stage().parts(self.rules) {
            let time = time.mul_f64(SELF_PLAY * share);
            games += self.play(number, part, best.as_ref(), time, tick)?;
        }
        let network = Arc::new(self.train(number, tick)?);
        write_atomically(&self.path(number, "net"), &network.to_bytes())?;
        let counts = self.test(number, &[Some(network), best], time.mul_f64(MATCH), tick)?;

        let verdict = Verdict::of(&counts)?;
        self.state.rounds = number;
        if verdict == Verdict::Better {
            self.state.best = Some(number);
        } else if verdict == Verdict::NoBetter && self.state.best.is_some() {
            self.state.nodes = nodes.saturating_mul(2).min(MOST_NODES).max(nodes);
        }
        self.save()?;
        Ok(Round {
            number,
            games,
            nodes,
            counts,
            verdict,
        })
    }

    /// Each round of each run has its own openings.
    fn seed_of(&self, round: usize) -> u64 {
        self.seed.rotate_left(32) ^ round as u64
    }

    fn stage(&self) -> Stage {
        match self.state.best {
            Some(_) => Stage::of_trained(self.state.nodes),
            None if self.path(0, "net").exists() => Stage::Borrowed,
            None => Stage::New,
        }
    }

    fn play(
        &self,
        round: usize,
        part: Part,
        teacher: Option<&Arc<Network>>,
        time: Duration,
        tick: &(impl Fn() + Sync),
    ) -> anyhow::Result<usize> {
        let (seed, nodes) = (self.seed_of(round), self.state.nodes);
        let whole = Header::new(self.rules, seed, nodes, teacher.map(Arc::as_ref));
        let (header, path) = (
            part.header(self.rules, whole),
            self.path(round, part.extension()),
        );
        let (mut next, mut games) = (0, 0);
        let writer = Writer::open(&path, &header, true, |record| {
            (next, games) = (next.max(record.number.saturating_add(1)), games + 1);
        })?;
        let saved = |_: &Record| {
            games += 1;
            tick();
        };
        let numbers = numbers_for(time, next, FEWEST_GAMES);
        play_games(self.rules, &header, teacher, writer, numbers, saved)?;
        Ok(games)
    }

    /// These `parts` of the games that `round` learns from.
    fn dataset(&self, round: usize, parts: &[Part]) -> anyhow::Result<Dataset<'r>> {
        // Until a network is worth keeping, all the games are of one teacher.
        let recent = self.state.best.map_or(round, |_| RECENT_ROUNDS);
        let mut paths = Vec::new();
        for round in (1..=round).rev().take(recent) {
            for &part in parts {
                let path = self.path(round, part.extension());
                // Only a mature network's rounds have the other parts.
                if part == Part::Whole || path.exists() {
                    paths.push(path);
                }
            }
        }
        Dataset::survey(&paths, self.catalog, false)
    }

    fn train(&self, round: usize, tick: impl Fn()) -> anyhow::Result<Network> {
        let run = |data: &Dataset, recipe: Recipe, start: Option<Network>, picture| {
            let recipe = Recipe {
                width: start.as_ref().map_or(recipe.width, Network::width),
                seed: self.seed_of(round),
                ..recipe
            };
            let run = Run {
                data,
                recipe,
                starts: start.as_slice(),
                checkpoint: None,
                picture,
            };
            run.train(|_| tick())
        };
        let (stage, data) = (self.stage(), self.dataset(round, &Part::ALL)?);
        let start = self.path(self.state.best.unwrap_or(0), "net");
        let start = (stage != Stage::New).then(|| load_network(&start));
        let picture = Output::claim(&self.path(round, "svg"))?;
        let recipe = stage.recipe(data.positions.training);
        let network = run(&data, recipe, start.transpose()?, Some(picture))?;
        let Some(recipe) = stage.finish() else {
            return Ok(network);
        };
        let data = self.dataset(round, &Part::WITH_RESULTS)?;
        run(&data, recipe, Some(network), None)
    }

    fn test(
        &self,
        round: usize,
        rivals: &[Option<Arc<Network>>; 2],
        time: Duration,
        tick: &(impl Fn() + Sync),
    ) -> anyhow::Result<Counts> {
        let duel = || {
            let mut duel = Duel::new(self.rules, PACE)?;
            for (player, network) in duel.players.iter_mut().zip(rivals) {
                player.evaluate_by(network.clone());
            }
            Ok(duel)
        };
        let (counts, is_over) = (Mutex::new(Counts::default()), AtomicBool::new(false));
        let pairs = numbers_for(time, 0, FEWEST_PAIRS).take_while(|_| !is_over.load(Relaxed));
        share_out(pairs, duel, |duel, pair| {
            let halves = duel.play_pair(!self.seed_of(round), pair)?;
            let mut counts = counts.lock().unwrap_or_else(PoisonError::into_inner);
            // Pairs that were under way must not reopen a test that has ended.
            if !is_over.load(Relaxed) {
                counts.add_pair(halves);
                is_over.store(Verdict::of(&counts)? != Verdict::Open, Relaxed);
            }
            tick();
            Ok(())
        })?;
        Ok(counts.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Refuses a folder with files of the names that a run writes.
fn ensure_unused(folder: &Path) -> anyhow::Result<()> {
    for entry in fs::read_dir(folder).map_err(|error| explain("read", folder, &error))? {
        let name = entry?.file_name().to_string_lossy().to_lowercase();
        ensure!(
            name != "best.net" && !name.starts_with("round-"),
            "{} holds {name}, which a new run could overwrite; choose another --out",
            folder.display()
        );
    }
    Ok(())
}

/// The numbers from `first`, until `time` has passed and `fewest` is reached.
fn numbers_for(time: Duration, first: u32, fewest: u32) -> impl Iterator<Item = u32> {
    let started = Instant::now();
    (first..u32::MAX).take_while(move |&number| number < fewest || started.elapsed() < time)
}

fn read_state(path: &Path, job: &Job) -> anyhow::Result<State> {
    let bytes = fs::read(path).map_err(|error| explain("read", path, &error))?;
    let state: serde_json::Value = serde_json::from_str(&crate::text::decode(&bytes))?;
    let format = &state["format"];
    ensure!(
        format == FORMAT,
        "it has format version {format}, and this Laufer reads version {FORMAT}"
    );
    let state: State = serde_json::from_value(state)?;
    ensure!(
        state.nodes > 0 && state.rounds < 1 << 30,
        "a number is out of range"
    );
    state.job.ensure_same(job)?;
    Ok(state)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_is_better_only_on_evidence() {
        let verdict = |times: usize, pairs: [[usize; 2]; 4]| {
            let mut counts = Counts::default();
            for pair in pairs.repeat(times) {
                counts.add_pair(pair);
            }
            Verdict::of(&counts).unwrap()
        };
        let slight_lead = [[2, 1], [2, 1], [1, 1], [1, 0]];
        assert!(verdict(1, slight_lead) == Verdict::Open);
        assert!(verdict(50, slight_lead) == Verdict::Better);
        assert!(verdict(50, [[2, 1], [1, 0], [1, 1], [1, 0]]) == Verdict::NoBetter);
    }
}
