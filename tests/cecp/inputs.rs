//! Input that has broken other engines, and its like.

use laufer::Catalog;

use crate::common::Session;
use crate::{Cecp, MATE_IN_ONE, ROOK_ENDING, Thought, assert_legal, start};

const NO_UNDO: &str = "Error (no move to take back): undo";

#[test]
fn undo_does_not_reach_behind_a_new_position() {
    for mode in ["force", "analyze"] {
        for (reset, first_move) in [
            (format!("setboard {ROOK_ENDING}"), "l1l7"),
            ("edit; #; Ka1; Rl1; c; Kk8; .".to_owned(), "k8k7"),
            ("variant courier".to_owned(), "b1a3"),
        ] {
            let mut engine = start("courier");
            let lines = engine.ask(&format!("{mode}; b1c3; {reset}; undo"));
            assert!(lines.iter().any(|line| line == NO_UNDO), "{lines:?}");
            let lines = engine.ask(first_move);
            assert!(
                lines.iter().all(|l| Thought::read(l).is_some()),
                "{lines:?}"
            );
        }
    }
}

#[test]
fn remove_takes_back_two_moves_or_none() {
    let mut engine = start("courier");
    engine.check(
        "force; b1c3; remove",
        &["Error (no move to take back): remove"],
    );
    engine.check("b8c6; remove; b1c3; undo; undo", &[NO_UNDO]);
}

#[test]
fn the_later_time_control_holds() {
    // The earlier control would outlast the test's patience.
    for controls in [
        "st 500; level 0 0:02 0.05; time 200; otim 200",
        "level 1 500 0; time 3000000; st 0.05",
        "level 1 500 0; level 0 0:01 0",
    ] {
        let mut engine = start("courier");
        engine.send(&format!("{controls}; go; ping 3"));
        let lines = engine.read_until("pong 3");
        assert!(lines[lines.len() - 2].starts_with("move "), "{lines:?}");
    }
}

#[test]
fn an_empty_or_absurd_clock_still_gets_a_legal_move() {
    let catalog = Catalog::default();
    for clock in [
        "time -3; otim -900",
        "time 0; otim 0",
        "level 0 0 0",
        "level 1 0:00 500; time 1",
        "st 0",
        "sd 0",
        "nps 1; st 0.001",
        "sd 1; level 99999999999 1e300 1e300; time 1e300",
        "sd 1; nps 18446744073709551615; st 1e300",
    ] {
        let mv = start("courier").ask_move(&format!("{clock}; go"));
        assert_legal(&catalog.get("courier").unwrap().start(), &mv);
    }
}

#[test]
fn illegal_moves_leave_the_board_alone() {
    let mut engine = start("courier");
    engine.ask("force; setboard 11k/P11/12/12/12/12/1P10/K11 w 0 1");
    for mv in [
        "a7a8r", "a7a8k", "b2b4", "b2b3f", "a1a1", "l8l7", "a7a9", "@@@@", "é2é4",
    ] {
        let lines = engine.ask(&format!("usermove {mv}"));
        let [line] = &lines[..] else {
            panic!("{lines:?}")
        };
        assert!(
            line.starts_with("Illegal move (") && line.ends_with(mv),
            "{line}"
        );
    }
    engine.check("a7a8f; l8l7", &[]);
}

#[test]
fn nothing_is_played_in_a_position_that_was_refused() {
    let mut engine = start("courier");
    for (position, cause) in [
        ("setboard R10k/12/12/12/12/2p9/12/K11 w 0 1", "in check"),
        ("setboard 11k/12/12/12/12/12/11/K11 w", "rank 2"),
        ("setboard 7k/8/8/8/8/8/8/K6Q w", "long-assize"),
        ("setboard 11k/12/12/12/12/12/12/K10X w", "'X'"),
        ("setboard", "empty"),
        ("edit; #; Ka1; .", "no king"),
        ("edit; Xa4; .", "'Xa4'"),
        ("variant curier", "'courier'"),
    ] {
        let lines = engine.ask(&format!("variant courier; force; {position}"));
        let refusal = lines.last().unwrap();
        assert!(
            refusal.starts_with("tellusererror ") && refusal.contains(cause),
            "{refusal}"
        );
        let refused = [
            "Illegal move (no position): b1c3",
            "Error (no position): go",
        ];
        engine.check("b1c3; go", &refused);
    }
    let mate = engine.ask_move(&format!(
        "variant courier; setboard {MATE_IN_ONE}; sd 3; go"
    ));
    assert_eq!(mate, "b6b8");
}

#[test]
fn bad_commands_are_named_and_the_engine_plays_on() {
    let mut engine = start("courier");
    engine.check("castle now", &["Error (unknown command): castle now"]);
    engine.check("level 40", &["Error (too few parameters): level 40"]);
    for command in [
        "sd x",
        "memory -1",
        "cores 1.5",
        "lift z9",
        "egtpath syzygy /x",
        "go go",
    ] {
        let lines = engine.ask(command);
        assert!(
            lines.len() == 1 && lines[0].starts_with("Error ("),
            "{lines:?}"
        );
    }
    for (setting, named) in [("Skil Level=3", "Skill Level"), ("MultiPV=many", "many")] {
        let lines = engine.ask(&format!("option {setting}"));
        assert!(
            lines[0].starts_with("tellusererror ") && lines[0].contains(named),
            "{lines:?}"
        );
    }
    engine.ask("memory 0; cores 0; memory 99999999999; memory 16");
    engine.ask_move("sd 2; go");
}

#[test]
fn stray_bytes_and_long_lines_cost_one_line_each() {
    let mut engine = Session::start();
    engine.send_bytes(b"\xEF\xBB\xBFxboard\r\nprotover\t2\r\nNEW\r\n  variant\tCourier \r\n");
    engine.ask("force");
    engine.send_bytes(b"\xFF\n\n");
    engine.send_bytes(format!("{}\n", "x".repeat(2_000_000)).as_bytes());
    let lines = engine.ask("usermove  L2L3");
    assert!(
        lines
            .iter()
            .all(|l| l.starts_with("Error (") && l.len() < 200),
        "{lines:?}"
    );
    assert_eq!(lines.len(), 2);
}

#[test]
fn a_very_long_game_is_played_on() {
    let mut engine = start("courier");
    let shuffle = "b1c3; b8c6; c3b1; c6b8; ".repeat(1500);
    engine.ask_move(&format!("force; {shuffle}sd 3; go"));
}

#[test]
fn quit_ends_any_search() {
    for state in ["force", "st 500; go; ping 1", "analyze", "hard; playother"] {
        let mut engine = start("courier");
        engine.send(&format!("{state}; quit"));
        assert!(!engine.finish().iter().any(|line| line.starts_with("move")));
    }
}

#[test]
fn the_end_of_input_waits_only_for_moves() {
    for (state, moves) in [("sd 6; hard; go", 1), ("sd 2; go; go", 2), ("analyze", 0)] {
        let mut engine = start("courier");
        engine.send(state);
        engine.close_input();
        let lines = engine.finish();
        assert_eq!(
            lines.iter().filter(|l| l.starts_with("move")).count(),
            moves
        );
    }
}
