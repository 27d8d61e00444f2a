//! `laufer selfplay`

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use clap::value_parser;

use super::context::{Context, thread_pool};
use super::progress::Progress;
use super::train::load_for;
use crate::board::Color;
use crate::files::say;
use crate::playout::Shard;
use crate::train::data::{Header, Record, Writer};
use crate::train::selfplay::play_games;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The file for the games
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The game [default: as in engine.ini, or courier]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Games to play, in all shards together
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=100_000_000))]
    games: u32,
    /// Nodes for each move, roughly
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Play only middlegames: break each off, with no result, once so few men are left
    #[arg(long, value_name = "MEN", value_parser = value_parser!(u32).range(3..))]
    down_to: Option<u32>,
    /// Play only endings: start each with at most so many men, where a quick game has left it open
    #[arg(long, value_name = "MEN", conflicts_with = "down_to", value_parser = value_parser!(u32).range(4..))]
    up_to: Option<u32>,
    /// Chooses the openings. Give each run its own
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The network that plays [default: the built-in evaluation]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play only this share of the games, as on one of several machines
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Add the games that --out still lacks
    #[arg(long)]
    resume: bool,
}

#[derive(Default)]
struct Totals {
    games: usize,
    positions: usize,
    /// White's losses, draws and wins.
    results: [usize; 3],
}

impl Totals {
    fn add(&mut self, record: &Record) {
        if let Some(half_points) = record.fate.half_points(Color::White) {
            self.results[usize::from(half_points)] += 1;
        }
        self.games += 1;
        self.positions += record.plies();
    }
}

pub(super) fn run(context: &Context, args: &Args) -> anyhow::Result<()> {
    let rules = context.rules(args.variant.as_deref())?;
    let network = if let Some(path) = &args.network {
        Some(Arc::new(load_for(context, path, rules)?))
    } else {
        let mut engine = context.engine(context.options.clone(), rules)?;
        engine.searcher(rules).model(rules).network().cloned()
    };
    let men = rules.start().occupied().count();
    for (flag, limit) in [("--down-to", args.down_to), ("--up-to", args.up_to)] {
        ensure!(
            limit.is_none_or(|limit| limit < men),
            "{flag} must be under the {men} men that {} starts with",
            rules.name()
        );
    }
    let header = Header {
        down_to: args.down_to,
        up_to: args.up_to,
        ..Header::new(rules, args.seed, args.nodes, network.as_deref())
    };
    let (mut totals, mut played) = (Totals::default(), HashSet::new());
    let writer = Writer::open(&args.out, &header, args.resume, |record| {
        totals.add(record);
        played.insert(record.number);
    })?;
    let wanted: Vec<u32> = (0..args.games)
        .filter(|&number| args.shard.holds(number.into()) && !played.contains(&number))
        .collect();

    let progress = Progress::new(wanted.len() as u64, "games")?;
    let saved = |record: &Record| {
        totals.add(record);
        progress.advance(1);
    };
    let pool = thread_pool(args.threads.unwrap_or(0).into())?;
    pool.install(|| {
        play_games(
            rules,
            &header,
            network.as_ref(),
            writer,
            wanted.into_iter(),
            saved,
        )
    })?;
    drop(progress);

    let (out, games, positions) = (args.out.display(), totals.games, totals.positions);
    let [losses, draws, wins] = totals.results;
    if args.down_to.is_some() {
        say!("{out}: {games} middlegames, {positions} positions");
    } else {
        say!("{out}: {games} games, {positions} positions; White +{wins} ={draws} -{losses}");
    }
    Ok(())
}
