//! CECP against the real binary.

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod endings;
mod inputs;
mod play;
mod random;
mod variants;

use laufer::Position;
use laufer::notation::coordinate;

use common::Session;

/// White mates by b6b8.
const MATE_IN_ONE: &str = "11k/R11/1R10/12/12/2p9/12/K11 w 0 1";
const ROOK_ENDING: &str = "r10k/11p/12/12/12/12/P11/K10R w 0 1";

/// An engine that has finished the handshake and been told the game.
fn start(variant: &str) -> Session {
    start_with("", variant)
}

fn start_with(ini: &str, variant: &str) -> Session {
    let mut engine = Session::with_ini(ini);
    engine.ask(&format!("xboard; protover 2; new; variant {variant}"));
    engine
}

trait Cecp {
    /// All that the engine prints in answer to these commands, any move included.
    fn ask(&mut self, commands: &str) -> Vec<String>;

    /// The one move that these commands must bring.
    fn ask_move(&mut self, commands: &str) -> String;

    /// Asserts that the commands bring exactly these lines.
    fn check(&mut self, commands: &str, expected: &[&str]);
}

impl Cecp for Session {
    #[track_caller]
    fn ask(&mut self, commands: &str) -> Vec<String> {
        self.send(&format!("{commands}; ping 999"));
        let mut lines = self.read_until("pong 999");
        lines.pop();
        lines.retain(|line| !line.starts_with('#'));
        lines
    }

    #[track_caller]
    fn ask_move(&mut self, commands: &str) -> String {
        let lines = self.ask(commands);
        let moves: Vec<&str> = lines
            .iter()
            .filter_map(|l| l.strip_prefix("move "))
            .collect();
        assert_eq!(moves.len(), 1, "{commands}: {lines:?}");
        moves[0].to_owned()
    }

    #[track_caller]
    fn check(&mut self, commands: &str, expected: &[&str]) {
        assert_eq!(self.ask(commands), expected, "{commands}");
    }
}

#[track_caller]
fn assert_legal(position: &Position, mv: &str) {
    assert!(coordinate::read(position, mv).is_ok(), "{mv} in {position}");
}

/// A line of thinking output.
#[derive(Debug)]
struct Thought {
    depth: u32,
    score: i32,
    nodes: u64,
    line: Vec<String>,
}

impl Thought {
    fn read(text: &str) -> Option<Self> {
        let [depth, score, _, nodes, line] = text.splitn(5, ' ').collect::<Vec<&str>>()[..] else {
            return None;
        };
        let moves = line.split(' ').filter(|word| !matches!(*word, "!" | "?"));
        Some(Self {
            depth: depth.parse().ok()?,
            score: score.parse().ok()?,
            nodes: nodes.parse().ok()?,
            line: moves.map(str::to_owned).collect(),
        })
    }

    fn last(lines: &[String]) -> Self {
        let last = lines.iter().rev().find_map(|line| Self::read(line));
        last.unwrap_or_else(|| panic!("no thinking in {lines:?}"))
    }

    /// The next one that the engine prints at this depth or more.
    fn await_depth(engine: &mut Session, depth: u32) -> Self {
        let deep = |line: &str| Self::read(line).is_some_and(|thought| thought.depth >= depth);
        Self::last(&engine.read_until_match(deep))
    }
}
