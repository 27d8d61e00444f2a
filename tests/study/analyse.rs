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
    let last_depth = output.trim_end().rsplit("\n\n").next().unwrap().lines();
    let rows: Vec<Vec<&str>> = last_depth
        .map(|line| line.split_whitespace().collect())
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

fn game(white: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Variant \"shatranj\"]\n\n{moves} *\n\n")
}

fn run(sandbox: &Sandbox, line: &str) -> String {
    sandbox.stdout(&line.split(' ').collect::<Vec<_>>())
}

fn refusal(sandbox: &Sandbox, line: &str) -> String {
    sandbox.refusal(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn an_output_is_replaced_only_if_nothing_in_it_is_lost() {
    let (sandbox, command) = (Sandbox::new(), "analyse in.pgn --nodes 20");
    let games = [game("A", "1. e3 {a}"), game("B", "1. d3")];
    sandbox.write("in.pgn", games.concat());
    run(&sandbox, &format!("{command} --pgn out --html page"));
    let (own, page) = (read(&sandbox, "out"), read(&sandbox, "page"));
    for (flag, theirs) in [
        ("--pgn", game("C", "1. c3")),
        ("--pgn", "My notes".to_owned()),
        ("--pgn", "[Event \"Club\"]\n".to_owned()),
        ("--pgn", own.replace(" a}", " a, I see now}")),
        ("--pgn", own.replace("[Site \"?\"]", "[Site \"Ströbeck\"]")),
        ("--pgn", own.repeat(2)),
        (
            "--pgn",
            own.clone() + "[Event \"Club\"]\n\n{Unfinished} 1. e4",
        ),
        ("--html", "<html>My page</html>".to_owned()),
        ("--html", page.replace(r#""white":"B""#, r#""white":"C""#)),
    ] {
        sandbox.write("theirs", &theirs);
        for more in ["", " --resume"] {
            let message = refusal(&sandbox, &format!("{command} {flag} theirs{more}"));
            assert_says(&message, &["theirs exists", "--overwrite"]);
            assert_eq!(read(&sandbox, "theirs"), theirs);
        }
        run(&sandbox, &format!("{command} {flag} theirs --overwrite"));
        assert!([&own, &page].contains(&&read(&sandbox, "theirs")));
    }

    // A game has gone on, and another has come between.
    let later = [
        game("A", "1. e3 {a b} e6"),
        game("C", "1. c3"),
        game("B", "1. d3"),
    ];
    sandbox.write("in.pgn", later.concat());
    let both = format!("{command} --pgn out --html page --resume");
    assert_says(
        &run(&sandbox, &both),
        &["Game 1", "Game 2", "earlier run: 1 game"],
    );
    run(&sandbox, &format!("{command} --pgn new --html new-page"));
    assert_eq!(read(&sandbox, "out"), read(&sandbox, "new"));
    assert_eq!(read(&sandbox, "page"), read(&sandbox, "new-page"));
}

#[test]
fn an_analysis_goes_on_from_wherever_it_was_cut_off() {
    let (sandbox, command) = (
        Sandbox::new(),
        "analyse in.pgn --nodes 20 --pgn out --resume",
    );
    sandbox.write("in.pgn", game("A", "1. e3 e6") + &game("B", "1. d3 d6"));
    run(&sandbox, command);
    let whole = read(&sandbox, "out");
    let second = whole.rfind("[Event").unwrap();
    for length in [
        second - 9,
        second - 1,
        second + 3,
        second + 40,
        whole.len() - 9,
    ] {
        sandbox.write("out", &whole[..length]);
        let printed = run(&sandbox, command);
        assert_eq!(printed.contains("Game 1"), length == second - 9, "{length}");
        assert_eq!(read(&sandbox, "out"), whole);
    }
}

#[cfg(unix)]
#[test]
fn a_second_analysis_that_is_stopped_leaves_every_game_of_the_first() {
    let sandbox = Sandbox::new();
    let mate = "[FEN \"7k/8/6K1/8/8/8/8/R7 w\"]\n\n1. Ra8# 1-0\n\n";
    sandbox.write("in.pgn", mate.to_owned() + &game("B", "1. d3 d6"));
    run(&sandbox, "analyse in.pgn --nodes 20 --pgn out");
    let again = ["analyse", "in.pgn", "--movetime", "1000", "--pgn", "out"];
    sandbox.interrupt(&again, "Game 1");
    assert_eq!(read(&sandbox, "out").matches("[%eval").count(), 3);
}

#[test]
fn a_comment_in_laufer_s_own_line_outlives_the_next_review() {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", MISSED_MATE);
    sandbox.stdout(&analyse(&["in.pgn", "--pgn", "out.pgn"]));
    let mine = read(&sandbox, "out.pgn").replace("{[%eval #1]})", "{[%eval #1] Ouch})");
    sandbox.write("out.pgn", mine);
    sandbox.stdout(&analyse(&["out.pgn", "--pgn", "again.pgn"]));
    assert_says(&read(&sandbox, "again.pgn"), &["Ouch"]);
}

fn json(sandbox: &Sandbox, line: &str) -> serde_json::Value {
    serde_json::from_str(&run(sandbox, &format!("analyse --json {line}"))).unwrap()
}

#[test]
fn a_position_is_reached_by_moves_and_its_lines_are_written() {
    let sandbox = Sandbox::new();
    let asked = "--variant chess --moves 1.f3 e7e5 2. g4 --depth 3";
    let found = json(&sandbox, &format!("{asked} --multipv 2 --pgn out"));
    assert_eq!(
        (&found["depth"], &found["lines"][0]["mate"]),
        (&3.into(), &(-1).into())
    );
    assert_eq!(found["lines"][0]["text"], "2... Qh4#");
    assert_eq!(found["lines"].as_array().unwrap().len(), 2);
    let written = read(&sandbox, "out");
    assert_says(&written, &["1. f3 e5 2. g4 Qh4# {[%eval #-1,3]} (2... "]);

    run(
        &sandbox,
        &format!("analyse {} --pgn out", asked.replace("h 3", "h 2")),
    );
    assert_eq!(read(&sandbox, "out"), written);
    let only = json(&sandbox, &format!("{asked} --only a6,h5"));
    let mut firsts = [0, 1].map(|rank| only["lines"][rank]["moves"][0].as_str().unwrap());
    firsts.sort_unstable();
    assert_eq!(firsts, ["a7a6", "h7h5"]);

    sandbox.write("mine", written.replace(",3]}", ",3] Send this}"));
    for (line, cause) in [
        (&*format!("{asked} --pgn mine"), "--overwrite"),
        ("--fen startpos --pgn out", "--overwrite"),
        ("--moves e3 d3", "give --only"),
        ("--fen startpos --only e4", "illegal move 'e4'"),
        ("--fen startpos --checkpoint mine", "another kind of file"),
        ("--checkpoint missing", "give --fen"),
        ("--fen startpos --option EvalFile=typo.net", "typo.net"),
    ] {
        assert_says(&refusal(&sandbox, &format!("analyse {line}")), &[cause]);
    }
    let repeated = json(&sandbox, "--moves Nc3 Nc6 Nb1 Nb8 Nc3 Nc6 Nb1 Nb8");
    assert_eq!(repeated["result"], "1/2-1/2");
}

#[cfg(unix)]
#[test]
fn an_analysis_is_stopped_and_goes_on_with_what_it_knew() {
    let sandbox = Sandbox::with_ini("[engine]\nHash = 2");
    let line = "analyse --fen startpos --infinite --checkpoint night";
    let (code, printed) = sandbox.interrupt(&line.split(' ').collect::<Vec<_>>(), "    5  1. ");
    assert_eq!(code, Some(0));
    assert_says(&printed, &["    1  1. ", "    4  1. "]);
    assert!(json(&sandbox, "--checkpoint night --depth 1")["depth"].as_u64() >= Some(5));

    // One search may change its mind the second time, and cost nearly as much again.
    let (mut first, mut both) = (0, 0);
    for (start, file) in [
        ("--fen startpos", "day"),
        ("--moves e3", "e3"),
        ("--moves d3", "d3"),
        ("--moves Nc3", "Nc3"),
    ] {
        let nodes = |line: &str| json(&sandbox, line)["nodes"].as_u64().unwrap();
        first += nodes(&format!("{start} --depth 12 --checkpoint {file}"));
        both += nodes(&format!("--depth 12 --checkpoint {file}"));
    }
    assert!(2 * (both - first) < first, "{first} nodes, then {both}");

    let saved = fs::read(sandbox.path().join("day")).unwrap();
    for other in ["--moves e3", "--variant chess", "--multipv 2", "--only e3"] {
        let message = refusal(&sandbox, &format!("analyse --checkpoint day {other}"));
        assert_says(&message, &["was begun with another"]);
    }
    sandbox.write("torn", &saved[..saved.len() / 2]);
    assert_says(
        &refusal(&sandbox, "analyse --checkpoint torn"),
        &["checksum"],
    );
    let other = "analyse --checkpoint day --depth 1 --option UseNetwork=no";
    assert_says(&run(&sandbox, other), &["   12  1. "]);
}

#[test]
fn the_move_that_wins_cute_chess_s_courier_is_no_blunder() {
    let sandbox = Sandbox::new();
    let game = "[Variant \"courier\"][FEN \"12/12/3k8/4p7/12/5R6/12/5K4F1 b\"]\n\
        1... Kd5 2. Rf5 Kd4 3. Rxe5 1-0";
    sandbox.write("full", format!("[GameDuration \"00:00:01\"]{game}"));
    sandbox.write("least", game);
    for file in ["full", "least --variant bare-courier"] {
        let table = run(&sandbox, &format!("analyse {file} --nodes 200"));
        let last = table.split_whitespace().rev().take(2);
        assert!(last.eq(["1-0", "Rxe5"]), "{table}");
    }
}
