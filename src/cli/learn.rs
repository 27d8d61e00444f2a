//! `laufer learn`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::value_parser;

use super::context::{Context, thread_pool};
use super::progress::Progress;
use super::train::load_for;
use crate::files::say;
use crate::search::Network;
use crate::train::curriculum::{MATURE_NODES, YOUNG_NODES};
use crate::train::learn::{Learner, Round, Start, Verdict};
use crate::train::start::nearest;

const MOST_HOURS: f64 = 10_000.0;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game [default: as in engine.ini, or courier]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// How long to go on, roughly
    #[arg(long, value_name = "H", value_parser = hours)]
    hours: Duration,
    /// The rounds into which that time is split
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=10_000))]
    rounds: u32,
    /// The folder for the games and networks [default: NAME.learn]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The network to start from, of any game [default: the built-in one, or that of the likest game]
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    from: Option<PathBuf>,
    /// Nodes for each move of the first round [default: 300 for a built-in network, or else 150]
    #[arg(long, value_name = "N", conflicts_with = "resume", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Go on with the run in the folder, for --hours more
    #[arg(long)]
    resume: bool,
}

fn hours(text: &str) -> Result<Duration, String> {
    let hours = text
        .parse()
        .ok()
        .filter(|&hours: &f64| hours > 0.0 && hours <= MOST_HOURS);
    let hours = hours.ok_or(format!("expected a number such as 0.5, up to {MOST_HOURS}"))?;
    Ok(Duration::from_secs_f64(3600.0 * hours))
}

pub(super) fn run(context: &Context, args: &Args) -> anyhow::Result<()> {
    let rules = context.rules(args.variant.as_deref())?;
    let (network, is_trained) = match (&args.from, Network::built_in(rules, &[])) {
        (Some(path), _) => (
            Some(load_for(context, path, rules)?),
            crate::engine::load_network(path)?.fits(rules),
        ),
        (None, Some(own)) => (Some(Network::clone(&own)), true),
        (None, None) => (nearest(rules), false),
    };
    let is_built_in = is_trained && args.from.is_none();
    let usual_nodes = if is_built_in {
        MATURE_NODES
    } else {
        YOUNG_NODES
    };
    let start = Start {
        network,
        is_trained,
        nodes: args.nodes.unwrap_or(usual_nodes),
        seed: args.seed,
    };
    let folder = (args.out.clone()).unwrap_or_else(|| format!("{}.learn", rules.name()).into());
    let mut learner = Learner::open(&context.catalog, rules, &folder, &start, args.resume)?;

    let pool = thread_pool(args.threads.unwrap_or(0).into())?;
    let (progress, started) = (
        Progress::new(args.hours.as_secs(), "seconds")?,
        Instant::now(),
    );
    let tick = || progress.reach(started.elapsed().as_secs());
    for left in (1..=args.rounds).rev() {
        let time = args.hours.saturating_sub(started.elapsed()) / left;
        let Round {
            number,
            games,
            nodes,
            counts,
            verdict,
        } = pool.install(|| learner.round(time, &tick))?;
        let verdict = match verdict {
            Verdict::Better => "kept",
            Verdict::NoBetter => "dropped",
            Verdict::Open => "too few games to tell, so not kept",
        };
        let played = format!("round {number}: {games} games at {nodes} nodes");
        progress.suspend(|| say!("{played}; the new network scores {counts}: {verdict}"));
    }
    drop(progress);
    if let Some(path) = learner.best_path() {
        say!("the best network is {}; EvalFile loads it", path.display());
    } else {
        say!("no network is shown to be better yet; --resume goes on");
    }
    Ok(())
}
