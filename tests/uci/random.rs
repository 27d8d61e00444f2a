//! Seeded sequences of commands, valid and not: each `go` gets one answer, legal where it was asked.

use laufer::Position;
use laufer::notation::coordinate;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{Answer, CATALOG, engine};

/// Commands that neither change the position nor call for a move.
const OTHERS: &[&str] = &[
    "isready",
    "uci",
    "stop",
    "ponderhit",
    "d",
    "",
    "debug on",
    "xboard",
    "usermove e2e3",
    "\u{FEFF}é \u{7}",
    "setoption",
    "setoption name",
    "setoption name Hash value 1",
    "setoption name Hash value 4",
    "setoption name Hash value -3",
    "setoption name Clear Hash",
    "setoption name MultiPV value 1",
    "setoption name MultiPV value 4",
    "setoption name Skill Level value 2",
    "setoption name Skill Level value 20",
    "setoption name Move Overhead value 5000",
    "setoption name UCI_Variant value draughts",
    "go perft 2",
];

/// Each ends by itself, or is followed by what ends it.
const SEARCHES: &[&str] = &[
    "go depth 1",
    "go depth 4",
    "go nodes 2000",
    "go movetime 3",
    "go mate 1 depth 3",
    "go wtime 40 btime 40 winc 1 binc 1",
    "go wtime -1 btime -1 movestogo 1",
    "go depth 2 searchmoves a1a2 b1c3 z9",
    "go depth x nodes 9",
    "go infinite; stop",
    "go; isready; stop",
    "go infinite; setoption name Hash value 2; isready; stop",
    "go ponder wtime 30 btime 30; ponderhit",
    "go ponder depth 2; d; stop",
];

#[derive(Clone, Debug)]
enum Step {
    /// A game, and which of the legal moves is played at each ply.
    Position(Index, Vec<Index>),
    BadPosition(&'static str),
    Go(&'static str),
    Other(&'static str),
    /// Reads the answers that are due. Without it, commands pile up.
    Listen,
}

fn step() -> impl Strategy<Value = Step> {
    let line = prop::collection::vec(any::<Index>(), 0..200);
    let bad: &[&str] = &["", "fen 12/12 w", "startpos moves a1a1", "moves"];
    prop_oneof![
        3 => (any::<Index>(), line).prop_map(|(game, line)| Step::Position(game, line)),
        1 => select(bad).prop_map(Step::BadPosition),
        5 => select(SEARCHES).prop_map(Step::Go),
        5 => select(OTHERS).prop_map(Step::Other),
        2 => Just(Step::Listen),
    ]
}

/// The commands that set a position up, and that position.
fn set_up(game: Index, line: &[Index]) -> (String, Position<'static>) {
    let rules = *game.get(&CATALOG.games().collect::<Vec<_>>());
    let (name, mut position) = (rules.name(), rules.start());
    let mut commands = format!(
        "setoption name UCI_Variant value {name}; ucinewgame; position fen {position} moves"
    );
    for choice in line {
        let moves = position.legal_moves();
        if !moves.is_empty() {
            let mv = *choice.get(&moves);
            commands = format!("{commands} {}", coordinate::write(rules, mv));
            position = position.try_play(mv).unwrap();
        }
    }
    (commands, position)
}

fn converse(threads: usize, steps: &[Step]) {
    let mut engine = engine();
    engine.send(&format!("setoption name Threads value {threads}"));
    let mut position = Some(crate::courier(crate::OPENED));
    let mut due: Vec<Option<Position>> = Vec::new();
    for step in steps.iter().chain([&Step::Listen]) {
        match step {
            Step::Position(game, line) => {
                let (commands, reached) = set_up(*game, line);
                engine.send(&commands);
                position = Some(reached);
            }
            Step::BadPosition(text) => {
                engine.send(&format!("position {text}"));
                position = None;
            }
            Step::Go(commands) => {
                engine.send(commands);
                due.push(position.clone());
            }
            Step::Other(command) => engine.send(command),
            Step::Listen => {
                for asked in due.drain(..) {
                    let answer = Answer(engine.read_until("bestmove"));
                    match asked {
                        Some(position) => answer.assert_legal_in(&position),
                        None => assert_eq!(answer.best(), "0000"),
                    }
                }
            }
        }
    }
    engine.close_input();
    let rest = engine.finish();
    assert!(!rest.iter().any(|line| line.starts_with("bestmove")));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 25,
        rng_seed: RngSeed::Fixed(1202),
        failure_persistence: None,
        max_shrink_time: 20_000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn on_one_thread(steps in prop::collection::vec(step(), 1..80)) {
        converse(1, &steps);
    }

    #[test]
    fn on_four_threads(steps in prop::collection::vec(step(), 1..80)) {
        converse(4, &steps);
    }
}
