//! Annotated games and single positions.

use std::fs;

use laufer::{Catalog, notation::pgn};

use crate::assert_says;
use crate::common::Sandbox;

/// White overlooks a mate, and Black allows the same one again.
pub const MISSED_MATE: &str = r#"[White "A"]
[Black "B"]
[Result "1-0"]
[Variant "courier"]
[FEN "r10k/10pp/12/12/12/12/PP10/K3R7 b - - 0 1"]

1... Ra6 {risky} (1... Ra7) 2. Rd1 Rc6 3. Rd8# 1-0
"#;

const QUICK: [&str; 3] = ["analyse", "--nodes", "3000"];

fn analyse<'a>(args: &[&'a str]) -> Vec<&'a str> {
    [&QUICK, args].concat()
}

fn read(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path().join(name)).unwrap()
}

#[test]
fn every_move_is_scored_and_blunders_get_a_better_line() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", MISSED_MATE);
    let summary = sandbox.stdout(&analyse(&["in.pgn", "--pgn", "out.pgn"]));
    assert_says(
        &summary,
        &[
            "Game 1: A - B, 1-0",
            "White: 0 inaccuracies, 0 mistakes, 1 blunder",
            "2 blunders",
        ],
    );

    let (catalog, text) = (Catalog::default(), read(&sandbox, "out.pgn"));
    assert_says(
        &text,
        &[
            "1... Ra6 $4 {[%eval #1] risky} (1... Ra7) ({Laufer: blunder; better is}",
            "2. Rd1 $4",
            "2. Re8# {[%eval #1]})",
            "3. Rd8# {[%eval #0]} 1-0",
        ],
    );
    let record = pgn::read(&catalog, &text).next().unwrap().unwrap();
    assert_eq!(record.line.moves.len(), 4);
    assert!(
        record
            .line
            .moves
            .iter()
            .all(|node| node.comment.starts_with("[%eval"))
    );

    sandbox.stdout(&analyse(&["out.pgn", "--pgn", "again.pgn"]));
    assert_eq!(read(&sandbox, "again.pgn"), text);
    let table = sandbox.stdout(&analyse(&["in.pgn"]));
    assert_says(
        &table,
        &["2. Rd1??", "blunder; better is 2. Re8# (#1)", "3. Rd8# 1-0"],
    );
}

#[test]
fn a_bad_game_is_named_and_the_rest_are_analysed() {
    let sandbox = Sandbox::new();
    let bad = "[Variant \"courier\"]\n\n1. e3 e6 2. Ra5 *\n";
    sandbox.write("in.pgn", [MISSED_MATE, bad, MISSED_MATE].join("\n"));
    let message = sandbox.refusal(&analyse(&[
        "in.pgn", "--pgn", "out.pgn", "--html", "out.html",
    ]));
    assert_says(
        &message,
        &[
            "in.pgn: game 2, line 11",
            "Ra5",
            "1 of 3 games could not be read",
        ],
    );
    assert_eq!(read(&sandbox, "out.pgn").matches("[Result").count(), 2);
    assert_eq!(
        read(&sandbox, "out.html").matches(r#""white":"A""#).count(),
        2
    );
}

#[test]
fn outputs_are_checked_first_and_the_input_is_safe() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", MISSED_MATE);
    sandbox.write("empty.pgn", "");
    for (args, cause) in [
        (&["in.pgn", "--pgn", "./in.pgn"][..], "named twice"),
        (&["in.pgn", "--pgn", "out", "--html", "out"], "named twice"),
        (&["in.pgn", "--html", "no/out.html"], "cannot write no"),
        (&["in.pgn", "--html", "."], "it is a folder"),
        (&["in.pgn", "--multipv", "2"], "cannot be used with"),
        (&["missing.pgn"], "cannot read missing.pgn"),
        (&["empty.pgn"], "holds no game"),
        (&[], "required"),
    ] {
        assert_says(&sandbox.refusal(&analyse(args)), &[cause]);
    }
    assert_eq!(read(&sandbox, "in.pgn"), MISSED_MATE);
}

#[test]
fn a_position_gets_its_best_lines_at_full_strength() {
    let sandbox = Sandbox::with_ini("[engine]\nSkill Level = 0");
    let fen = "k3r7/pp10/12/12/12/12/10PP/11K b";
    let output = sandbox.stdout(&analyse(&["--fen", fen, "--multipv", "3"]));
    let rows: Vec<Vec<&str>> = (output
        .lines()
        .skip(2)
        .map(|line| line.split_whitespace().collect()))
    .collect();
    assert_eq!(rows.len(), 3, "{output}");
    assert_eq!((rows[0][0], rows[0][3]), ("#-1", "Re1#"));
    assert!(
        rows[1][0].contains('-') && rows[1][3] != rows[2][3],
        "{output}"
    );

    let mated = analyse(&["--fen", "1R9k/R11/12/12/12/2p9/12/K11 b"]);
    assert_eq!(
        sandbox.stdout(&mated),
        "The game is over. White wins by checkmate.\n"
    );
}
