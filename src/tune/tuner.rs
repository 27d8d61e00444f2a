//! Playing the games of a tuning run, and keeping their results.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context as _, bail, ensure};
use rayon::ThreadPool;

use super::spsa::{Plan, Run, Step, Values};
use crate::files::{Journal, explain};
use crate::playout::{Duel, Pace, Shard, share_out};
use crate::rules::Rules;
use crate::search::{ParamSets, Params};
use crate::stats::Counts;

/// What plays the games.
pub(crate) struct Tuner<'r> {
    pub(crate) rules: &'r Rules,
    pub(crate) pace: Pace,
    pub(crate) seed: u64,
    pub(crate) pool: ThreadPool,
    /// Raising it ends the work early. The pairs that are finished still count.
    pub(crate) stop: &'r AtomicBool,
}

/// A run's file, and the pairs that it still lacks.
pub(crate) struct Job {
    run: Run,
    journal: Journal,
    pairs: Vec<u32>,
}

fn json_line(value: &impl serde::Serialize) -> anyhow::Result<Vec<u8>> {
    Ok((serde_json::to_string(value)? + "\n").into_bytes())
}

impl Job {
    /// Begins the run of this shard of `pairs` or, with `resume`, goes on with it.
    pub(crate) fn open(
        tuner: &Tuner,
        path: &Path,
        resume: bool,
        (pairs, shard): (u32, Shard),
        (only, set): (&[String], &Values),
    ) -> anyhow::Result<Self> {
        let is_ours = |&pair: &u32| shard.holds(pair.into());
        let mut pairs: Vec<u32> = (0..pairs).filter(is_ours).collect();
        ensure!(!pairs.is_empty(), "this shard has none of so few --games");
        let pace = format!("{} at {}", tuner.pace.control, tuner.pace.nodes_per_second);
        let plan = Plan::new(tuner.rules, pace, tuner.seed, pairs.len() as u32, only, set)?;
        let (mut journal, name) = (Journal::open(path)?, path.display());
        let run = if journal.len() == 0 {
            journal.append(&json_line(&plan)?)?;
            Run::new(plan)
        } else {
            ensure!(resume, "{name} exists; give --resume to add to it");
            let mut bytes = Vec::new();
            journal.reader()?.read_to_end(&mut bytes)?;
            let (run, whole) = Run::read(&bytes).with_context(|| name.to_string())?;
            if let Some(difference) = run.plan.difference(&plan.in_terms_of(&run.plan, set), 0) {
                bail!("{name} was begun with another {difference}");
            }
            ensure!(
                run.played.iter().all(is_ours),
                "{name} is of another --shard"
            );
            journal.keep(whole as u64);
            run
        };
        pairs.retain(|pair| !run.played.contains(pair));
        Ok(Self {
            run,
            journal,
            pairs,
        })
    }

    pub(crate) fn pairs_left(&self) -> usize {
        self.pairs.len()
    }
}

impl Tuner<'_> {
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Plays the rest of a run, and calls `played` after each pair.
    pub(crate) fn tune(&self, job: Job, played: impl Fn() + Sync) -> anyhow::Result<Run> {
        let state = Mutex::new((job.run, job.journal));
        let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
        let rivals = |pair| lock().0.rivals(self.rules, pair);
        self.play(&job.pairs, rivals, |pair, [first, second]| {
            let lead = (first + second) as i8 - 2;
            let (step, (run, journal)) = (Step { pair, lead }, &mut *lock());
            run.learn(step);
            played();
            Ok(journal.append(&json_line(&step)?)?)
        })?;
        let (run, journal) = state.into_inner().unwrap_or_else(PoisonError::into_inner);
        journal.sync()?;
        Ok(run)
    }

    /// The results of `params` against the built-in values.
    pub(crate) fn check(
        &self,
        params: Params,
        pairs: u32,
        played: impl Fn() + Sync,
    ) -> anyhow::Result<Counts> {
        let counts = Mutex::new(Counts::default());
        // Tuning numbers its openings from the other end.
        let numbers: Vec<u32> = (0..pairs).map(|pair| !pair).collect();
        let rivals = |_| Ok([params, Params::built_in(self.rules)]);
        self.play(&numbers, rivals, |_, halves| {
            (counts.lock().unwrap_or_else(PoisonError::into_inner)).add_pair(halves);
            played();
            Ok(())
        })?;
        Ok(counts.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn play(
        &self,
        pairs: &[u32],
        rivals: impl Fn(u32) -> anyhow::Result<[Params; 2]> + Sync,
        finished: impl Fn(u32, [usize; 2]) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<()> {
        let play = |duel: &mut Duel, &pair: &u32| {
            for (player, params) in duel.players.iter_mut().zip(rivals(pair)?) {
                player.params = ParamSets([params; 2]);
            }
            match duel.play_pair(self.seed, pair) {
                Err(_) if self.is_stopped() => Ok(()),
                halves => finished(pair, halves?),
            }
        };
        let duel = || {
            let mut duel = Duel::new(self.rules, self.pace)?;
            duel.stop = Some(self.stop);
            Ok(duel)
        };
        let pairs = pairs.iter().take_while(|_| !self.is_stopped());
        self.pool.install(|| share_out(pairs, duel, play))
    }
}

/// Reads files that must be different shards of one run.
pub(crate) fn read_shards(paths: &[PathBuf]) -> anyhow::Result<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    for path in paths {
        let bytes = fs::read(path).map_err(|error| explain("read", path, &error))?;
        let name = path.display();
        let (run, _) = Run::read(&bytes).with_context(|| name.to_string())?;
        for (other, other_name) in runs.iter().zip(paths.iter().map(|path| path.display())) {
            // The pairs of a run need not divide evenly among its shards.
            if let Some(difference) = other.plan.difference(&run.plan, 1) {
                bail!("{name} is no shard of the run in {other_name}: it has another {difference}");
            }
            ensure!(
                other.played.is_disjoint(&run.played),
                "{name} repeats games of {other_name}; give each shard once"
            );
        }
        runs.push(run);
    }
    Ok(runs)
}
