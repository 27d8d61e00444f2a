//! The engine as an opponent and as a judge of positions.

use std::fmt;
use std::time::Duration;

use anyhow::{Context as _, anyhow};

use super::verdict::Verdict;
use crate::engine::{Engine, Limits, Report, Score};
use crate::rules::{Game, Move, Outcome};

/// How much one search may do.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    Milliseconds(u32),
    Nodes(u64),
}

impl Effort {
    fn limits(self) -> Limits {
        let mut limits = Limits::default();
        match self {
            Self::Milliseconds(time) => limits.movetime = Some(Duration::from_millis(time.into())),
            Self::Nodes(nodes) => limits.nodes = Some(nodes),
        }
        limits
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Milliseconds(time) => write!(f, "{time} ms"),
            Self::Nodes(nodes) => write!(f, "{nodes} nodes"),
        }
    }
}

/// A line of play and its worth.
pub(crate) struct Advice {
    pub(crate) verdict: Verdict,
    pub(crate) line: Vec<Move>,
    pub(crate) depth: u32,
}

impl Advice {
    pub(super) fn over(outcome: Outcome) -> Self {
        Self {
            verdict: Verdict::Over(outcome),
            line: Vec::new(),
            depth: 0,
        }
    }

    fn new(game: &Game, score: Score, line: Vec<Move>, depth: u32) -> Self {
        let us = game.position().turn();
        let verdict = match score.mate() {
            Some(moves @ 1..) => Verdict::WinIn(us, moves.unsigned_abs()),
            Some(moves) => Verdict::WinIn(!us, moves.unsigned_abs()),
            None => Verdict::Centipawns(score.centipawns() * us.pick(1, -1)),
        };
        Self {
            verdict,
            line,
            depth,
        }
    }
}

pub(crate) struct Adviser {
    engine: Engine,
    effort: Effort,
}

impl Adviser {
    pub(crate) fn new(engine: Engine, effort: Effort) -> Self {
        Self { engine, effort }
    }

    /// Makes what follows independent of earlier searches.
    pub(super) fn forget(&mut self) {
        self.engine.new_game();
    }

    pub(super) fn best(&mut self, game: &Game<'static>) -> Advice {
        let found = self.engine.think(game, self.effort.limits());
        Advice::new(game, found.score, found.line, found.depth)
    }

    /// As many lines as the engine's options ask for, the best first.
    pub(crate) fn lines(&mut self, game: &Game<'static>) -> Vec<Advice> {
        let mut lines = Vec::new();
        let keep = |report: Report| {
            // Each round of reports starts again from the best line.
            lines.truncate(report.rank - 1);
            lines.push(Advice::new(game, report.score, report.line, report.depth));
        };
        self.engine.think_aloud(game, self.effort.limits(), keep);
        lines
    }

    /// The move that Laufer plays at `level`.
    pub(super) fn choose(&mut self, game: &Game<'static>, level: u8) -> anyhow::Result<Move> {
        if u32::from(level) != self.engine.options().skill_level {
            // What a hint has left in the hash table would strengthen the next reply.
            for (option, value) in [("Skill Level", &*level.to_string()), ("Clear Hash", "")] {
                (self.engine.set_option(option, value)).map_err(|cause| anyhow!(cause))?;
            }
        }
        let found = self.engine.think(game, self.effort.limits());
        found.best_move().context("there is no legal move")
    }
}
