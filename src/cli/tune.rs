//! `laufer tune`

use std::path::PathBuf;

use anyhow::ensure;
use clap::value_parser;

use super::context::{Context, thread_pool};
use super::interrupt;
use super::progress::Progress;
use crate::files::{note, say};
use crate::playout::{Pace, Shard};
use crate::search::{Params, TUNABLES};
use crate::tune::{Job, Run, Tuner, Values, openbench_inputs, read_shards};
use crate::wire::clock::TimeControl;

#[derive(clap::Args)]
#[command(
    after_help = "With no --out, files or --check, it lists the parameters and their ranges."
)]
pub(super) struct Args {
    /// The files of a run's shards, to give the mean of their values
    #[arg(value_name = "RUNS", conflicts_with = "out")]
    runs: Vec<PathBuf>,
    /// Tune, and record the run in this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The game [default: as in engine.ini, or courier]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Games to tune on, in all shards together
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(2..=100_000_000))]
    games: u32,
    /// The time control
    #[arg(long, value_name = "CONTROL", default_value = "2+0.02")]
    tc: TimeControl,
    /// The nodes that count as a second
    #[arg(long, value_name = "N", default_value_t = 500_000, value_parser = value_parser!(u64).range(1000..=1_000_000_000))]
    speed: u64,
    /// Tune only the parameters whose names start so, as in lmr,time
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "out")]
    only: Vec<String>,
    /// Start from this value instead of the built-in one
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = setting)]
    set: Vec<(String, f64)>,
    /// Afterwards, play so many games with the values against the built-in ones, on other openings
    #[arg(long, value_name = "GAMES", value_parser = value_parser!(u32).range(2..=100_000_000))]
    check: Option<u32>,
    /// Chooses the openings and the perturbations
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play only this share of the games, as on one of several machines
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Add the games that --out still lacks
    #[arg(long, requires = "out")]
    resume: bool,
    /// List the parameters as OpenBench's form for SPSA takes them
    #[arg(long, conflicts_with_all = ["out", "check"])]
    openbench: bool,
}

fn setting(text: &str) -> Result<(String, f64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    let value: i32 = value
        .trim()
        .parse()
        .or(Err("the value is no whole number"))?;
    Ok((name.trim().to_owned(), value.into()))
}

pub(super) fn run(context: &Context, args: &Args) -> anyhow::Result<()> {
    let set = Values(args.set.iter().cloned().collect());
    let mut runs = read_shards(&args.runs)?;
    for (run, path) in runs.iter().zip(&args.runs) {
        let (played, planned) = (2 * run.played.len(), 2 * run.plan.pairs as usize);
        if played < planned {
            note!(
                "{} has only {played} of its {planned} games",
                path.display()
            );
        }
    }
    let recorded = runs.first().map(|run| run.plan.game.as_str());
    let tuner = Tuner {
        rules: context.rules(args.variant.as_deref().or(recorded))?,
        pace: Pace {
            control: args.tc,
            nodes_per_second: args.speed,
        },
        seed: args.seed,
        pool: thread_pool(args.threads.unwrap_or(0).into())?,
        stop: interrupt::catch()?,
    };
    if let Some(out) = &args.out {
        let share = (args.games / 2, args.shard);
        let job = Job::open(&tuner, out, args.resume, share, (&args.only, &set))?;
        let progress = Progress::new(2 * job.pairs_left() as u64, "games")?;
        runs.push(tuner.tune(job, || progress.advance(2))?);
    }
    let mut values = Run::mean(&runs);
    if args.out.is_none() {
        values.0.extend(set.0);
    }
    if args.openbench {
        openbench_inputs(values.params(tuner.rules)?).for_each(|line| say!("{line}"));
    } else if let Some(run) = runs.first() {
        // A run of another release may name parameters that this one lacks, and can still be shown.
        for (name, value) in &values.0 {
            let start = run.plan.start.0.get(name).unwrap_or(value);
            say!("{name} = {value} (was {start})");
        }
    } else if args.check.is_none() {
        list(values.params(tuner.rules)?);
    }
    ensure!(
        !tuner.is_stopped(),
        "the run was interrupted; the same command with --resume goes on"
    );
    (args.check).map_or(Ok(()), |games| {
        check(&tuner, values.params(tuner.rules)?, games / 2)
    })
}

fn list(mut params: Params) {
    for tunable in TUNABLES {
        let (name, value) = (tunable.name, (tunable.field)(&mut params));
        say!("{name} = {value} in {}..={}", tunable.least, tunable.most);
    }
}

fn check(tuner: &Tuner, params: Params, pairs: u32) -> anyhow::Result<()> {
    let progress = Progress::new(2 * u64::from(pairs), "games")?;
    let counts = tuner.check(params, pairs, || progress.advance(2))?;
    drop(progress);
    let games = counts.total();
    if games > 0 {
        say!("against the built-in values, in {games} games: {counts}");
    }
    ensure!(games == 2 * u64::from(pairs), "the check was interrupted");
    Ok(())
}
