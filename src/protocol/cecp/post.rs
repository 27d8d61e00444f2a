//! Thinking output.

use crate::engine::{Bound, Report, Score};
use crate::notation::coordinate;
use crate::rules::Rules;

/// A mate in N moves is written as this plus N.
const MATE: i32 = 100_000;

fn score(score: Score) -> i32 {
    match score.mate() {
        Some(moves @ 1..) => MATE + moves,
        Some(moves) => score.centipawns().signum() * MATE + moves,
        None => score.centipawns(),
    }
}

fn centiseconds(report: &Report) -> u128 {
    report.elapsed.as_millis() / 10
}

pub(super) fn thought(rules: &Rules, report: &Report) -> String {
    let bound = match report.bound {
        Bound::Lower => " !",
        Bound::Upper => " ?",
        Bound::Exact => "",
    };
    format!(
        "{} {} {} {} {} {} {}\t{}{bound}",
        report.depth,
        score(report.score),
        centiseconds(report),
        report.nodes,
        report.selective_depth,
        report.nodes_per_second(),
        report.table_hits,
        coordinate::write_line(rules, &report.line),
    )
}

/// The answer to `.`, with the figures of the latest line.
pub(super) fn status(latest: Option<&Report>, root_moves: usize) -> String {
    let (time, nodes, depth) = latest.map_or((0, 0, 0), |report| {
        (centiseconds(report), report.nodes, report.depth)
    });
    format!("stat01: {time} {nodes} {depth} 0 {root_moves}")
}
