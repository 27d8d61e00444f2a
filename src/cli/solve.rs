//! `laufer solve`

use std::io::{self, Write};

use anyhow::bail;
use clap::value_parser;

use super::context::Context;
use crate::notation::{coordinate, san};
use crate::rules::{Ending, Position};
use crate::study::solver::{Goal, Key, Solver};
use crate::study::wording::{count, result, spell};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The position; the side to move is the one that must win
    #[arg(long)]
    fen: String,
    /// The most moves that it may take
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(Solver::MAX_MOVES)))]
    mate: u8,
    /// The game [default: as in engine.ini, or courier]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Do not count the wins by baring or stalemate that some games have
    #[arg(long)]
    checkmate_only: bool,
}

pub(super) fn run(context: &Context, args: &Args) -> anyhow::Result<()> {
    let rules = context.rules(args.variant.as_deref())?;
    let position = context.position(rules, Some(&args.fen))?;
    if let Some(outcome) = position.outcome() {
        bail!("the game is over in this position: {}", result(outcome));
    }
    let goal = if args.checkmate_only {
        Goal::Checkmate
    } else {
        Goal::AnyWin
    };
    let mut solver = Solver::new(&position, args.mate, goal);
    let mut out = io::stdout().lock();

    let mut tries = position.legal_moves();
    tries.sort_by_key(|mv| (mv.from(), mv.to()));
    let mut keys = 0;
    // The quickest keys come first, each as soon as it is proved.
    for moves in 1..=args.mate {
        for mv in std::mem::take(&mut tries) {
            match solver.try_key(mv, moves) {
                Some(key) => {
                    keys += 1;
                    writeln!(out, "{}", describe(&position, &key, moves))?;
                }
                None => tries.push(mv),
            }
        }
    }
    let (side, moves) = (position.turn(), args.mate);
    match keys {
        0 => writeln!(out, "No key move: {side} has no mate in {moves}.")?,
        _ => writeln!(
            out,
            "{} for mate in {moves}.",
            count(keys, "key move", "key moves")
        )?,
    }
    Ok(())
}

/// `Rb8# (b6b8) mates in 1: 1. Rb8#`
fn describe(position: &Position, key: &Key, moves: u8) -> String {
    let san = san::write(position, key.line[0]);
    let squares = coordinate::write(position.rules(), key.line[0]);
    let line = spell(position, &key.line).join(" ");
    match key.ending {
        Ending::Checkmate => format!("{san} ({squares}) mates in {moves}: {line}"),
        ending => format!("{san} ({squares}) wins in {moves}: {line} ({ending})"),
    }
}
