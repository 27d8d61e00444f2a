//! The statistics, from PGN files with known results.

use serde_json::{Value, json};

use crate::Arena;

/// Unpaired games of A against B.
fn games([wins, losses, draws]: [usize; 3]) -> String {
    let game = |result| format!("[White \"A\"]\n[Black \"B\"]\n\n{result}\n\n");
    game("1-0").repeat(wins) + &game("0-1").repeat(losses) + &game("1/2-1/2").repeat(draws)
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, tolerance: f64) {
    assert!(
        (value.as_f64().unwrap() - expected).abs() <= tolerance,
        "{value}"
    );
}

#[test]
fn elo_and_llr_agree_with_cute_chess() {
    let arena = Arena::new();
    arena.write("a.pgn", games([880, 759, 1863]));
    let figures = &arena.json("report a.pgn --sprt 0 5")["pairings"][0];
    assert_near(&figures["elo"], 12.0, 0.05);
    assert_near(&figures["sprt"]["llr"], 2.95, 0.005);
    let text = arena.text("report a.pgn --sprt 0 5");
    for expected in [
        "+12.0 (95%: +4.1 to +19.9)",
        "LLR 2.95 (-2.94 to 2.94), H1 accepted",
    ] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn results_that_are_all_alike_give_no_nan() {
    let arena = Arena::new();
    for (results, elo, verdict) in [
        ([40, 0, 0], "+inf (95%: +436.4 to +inf)", "H1 accepted"),
        ([0, 40, 0], "-inf (95%: -inf to -436.4)", "H0 accepted"),
        ([0, 0, 40], "+0.0 (95%: -52.5 to +52.5)", "undecided"),
    ] {
        arena.write("a.pgn", games(results));
        let text = arena.text("report a.pgn --sprt 0 5");
        assert!(
            text.contains(elo) && text.contains(verdict) && !text.contains("NaN"),
            "{text}"
        );
        assert!(arena.json("report a.pgn --sprt 0 5")["pairings"][0]["sprt"]["llr"].is_f64());
    }
}

#[test]
fn the_interval_of_paired_games_is_pentanomial() {
    let arena = Arena::new();
    let kinds = [
        ["0-1", "1-0"],
        ["0-1", "1/2-1/2"],
        ["1-0", "1-0"],
        ["1-0", "1/2-1/2"],
        ["1-0", "0-1"],
    ];
    let counts = [5, 20, 40, 25, 10];
    let pairs = kinds
        .iter()
        .zip(counts)
        .flat_map(|(kind, count)| vec![kind; count]);
    let pair = |(number, [first, second]): (u32, &[&str; 2])| {
        format!(
            "[Round \"{number}.2\"][White \"B\"][Black \"A\"][MatchId \"x\"] {second}\n\
            [Round \"{number}.1\"][White \"A\"][Black \"B\"][MatchId \"x\"] {first}\n"
        )
    };
    arena.write("a.pgn", (1..).zip(pairs).map(pair).collect::<String>());
    let figures = &arena.json("report a.pgn")["pairings"][0];
    assert_eq!(figures["pentanomial"], json!(counts));
    // The pairs' mean is 0.5375 and their variance 0.06421875, so the score is within 0.04967.
    assert_near(&figures["elo_interval"][0], -8.46, 0.01);
    assert_near(&figures["elo_interval"][1], 61.20, 0.01);
}

#[test]
fn other_programs_games_are_counted_and_bad_ones_named() {
    let arena = Arena::new();
    let tags = "[White \"A\"][Black \"B\"]";
    let moves = [
        "1. f3 e5 2. g4 Qh4# 0-1",
        "1. e4 {White wins on time} 1-0",
        "1. e4 *",
        "1. e5 1-0",
    ];
    arena.write(
        "a.pgn",
        moves.map(|moves| format!("{tags} {moves}\n")).concat(),
    );
    let output = arena
        .run(&["report", "a.pgn", "--json"])
        .code(1)
        .get_output()
        .clone();
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(summary["pairings"][0]["endings"], json!({ "checkmate": 1 }));
    assert_eq!(
        summary["pairings"][0]["forfeits"],
        json!([{}, { "time": 1 }])
    );
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        message.contains("a.pgn: game 4, line 4: at 1. illegal move 'e5'"),
        "{message}"
    );
    assert!(message.contains("without a result: 1"));
    arena.refuses("report missing.pgn", "cannot read missing.pgn");
}
