//! The lines that Laufer writes under UCI.

use std::io;

use super::command::{OPPONENT, STANDARD};
use super::tunables;
use crate::engine::{Engine, Value};
use crate::notation::{coordinate, diagram};
use crate::protocol::{Gui, NAME};
use crate::rules::{Game, Move, Position, Rules};
use crate::search::{Bound, Report, SearchResult};

pub(super) fn say(gui: &Gui, message: &str) -> io::Result<()> {
    gui.send(&format!("info string {message}"))
}

/// Options are announced with their present values, so that a GUI keeps those of `engine.ini`.
pub(super) fn identity(gui: &Gui, engine: &Engine) -> io::Result<()> {
    gui.send(&format!("id name {NAME}"))?;
    gui.send("id author the Laufer developers")?;
    for (name, value) in engine.options().list() {
        let kind = match value {
            Value::Game(game) => {
                let mut names: Vec<&str> = engine.catalog().games().map(Rules::name).collect();
                names.extend((!names.contains(&STANDARD)).then_some(STANDARD));
                format!("combo default {game} var {}", names.join(" var "))
            }
            Value::Check(value) => format!("check default {value}"),
            Value::Spin { value, least, most } => {
                format!("spin default {value} min {least} max {most}")
            }
            Value::Path(path) if path.is_empty() => "string default <empty>".to_owned(),
            Value::Path(path) => format!("string default {path}"),
            Value::Button => "button".to_owned(),
        };
        gui.send(&format!("option name {name} type {kind}"))?;
    }
    gui.send(&format!(
        "option name {OPPONENT} type string default <empty>"
    ))?;
    gui.send_all(&tunables::declarations(engine.default_rules()))?;
    gui.send("uciok")
}

/// The line by which Fairy-Stockfish tells a GUI of a game.
pub(super) fn variant(gui: &Gui, name: &str, start: &Position) -> io::Result<()> {
    let (files, ranks) = (start.rules().files(), start.rules().ranks());
    say(
        gui,
        &format!(
            "variant {name} files {files} ranks {ranks} pocket 0 template fairy startpos {start}"
        ),
    )
}

pub(super) fn report(gui: &Gui, rules: &Rules, report: &Report, show_wdl: bool) -> io::Result<()> {
    let Report {
        depth,
        selective_depth,
        rank,
        score,
        nodes,
        hash_fill,
        tablebase_hits,
        ..
    } = report;
    if report.line.is_empty() {
        return gui.send(&format!("info depth 0 score {score}"));
    }
    let bound = match report.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    let wdl = match report.chances() {
        [win, draw, loss] if show_wdl => format!(" wdl {win} {draw} {loss}"),
        _ => String::new(),
    };
    gui.send(&format!(
        "info depth {depth} seldepth {selective_depth} multipv {rank} score {score}{bound}{wdl} \
         nodes {nodes} nps {} hashfull {hash_fill} tbhits {tablebase_hits} time {} pv {}",
        report.nodes_per_second(),
        report.elapsed.as_millis(),
        coordinate::write_line(rules, &report.line),
    ))
}

pub(super) fn no_move(gui: &Gui) -> io::Result<()> {
    gui.send("bestmove 0000")
}

pub(super) fn best_move(gui: &Gui, rules: &Rules, result: &SearchResult) -> io::Result<()> {
    let write = |mv: Move| coordinate::write(rules, mv);
    match (
        result.best_move().map(write),
        result.expected_reply().map(write),
    ) {
        (None, _) => no_move(gui),
        (Some(best), None) => gui.send(&format!("bestmove {best}")),
        (Some(best), Some(reply)) => gui.send(&format!("bestmove {best} ponder {reply}")),
    }
}

pub(super) fn counts(gui: &Gui, rules: &Rules, counts: &[(Move, u64)]) -> io::Result<()> {
    for &(mv, count) in counts {
        gui.send(&format!("{}: {count}", coordinate::write(rules, mv)))?;
    }
    gui.send("")?;
    total(gui, counts.iter().map(|&(_, count)| count).sum())
}

pub(super) fn total(gui: &Gui, leaves: u64) -> io::Result<()> {
    gui.send(&format!("Nodes searched: {leaves}"))
}

pub(super) fn display(gui: &Gui, game: &Game) -> io::Result<()> {
    diagram::write(game.position())
        .lines()
        .try_for_each(|line| gui.send(line))?;
    gui.send("")?;
    gui.send(&format!("Fen: {}", game.position()))?;
    let outcome = game.outcome().map(|outcome| outcome.to_string());
    gui.send(&format!("Result: {}", outcome.as_deref().unwrap_or("*")))
}
