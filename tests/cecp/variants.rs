//! What the GUI is told about each game.

use crate::common::Session;
use crate::{Cecp, start, start_with};

fn description(ini: &str, variant: &str) -> Vec<String> {
    Session::with_ini(ini).ask(&format!("xboard; new; variant {variant}"))
}

#[track_caller]
fn assert_has(lines: &[String], wanted: &[&str]) {
    for wanted in wanted {
        assert!(
            lines.iter().any(|line| line.starts_with(wanted)),
            "{wanted}: {lines:#?}"
        );
    }
}

#[test]
fn the_long_assize_has_its_leaps_and_hides_stalemate() {
    let expected = [
        "setup (PN.R.QBKpn.r.qbk) 8x8+0_shatranj rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1",
        "piece P& fmWfceFifmD",
        "piece K& KimDimNimAmpabK",
        "piece B& A",
        "piece N& N",
        "piece Q& FmDmA",
        "piece R& R",
    ];
    assert_eq!(description("", "long-assize"), expected);
}

#[test]
fn albers_castling_is_mirrored_and_waiting_pieces_give_no_check() {
    let wanted = ["piece K KirO4ilO3", "piece k KilO4irO3", "piece E& tFtA"];
    assert_has(&description("", "albers-courier"), &wanted);
}

#[test]
fn a_users_game_gets_a_picture_for_each_of_ten_pieces() {
    let pieces = ["ZG", "HG", "ZH", "G", "H", "WH", "WG", "FH", "FG", "FZ"];
    let keys = pieces
        .iter()
        .zip('A'..)
        .map(|(moves, letter)| format!("piece.{letter} = {moves}"));
    let keys = keys.collect::<Vec<String>>().join("\n");
    let ini = format!("[game zoo]\nboard = 5x6\nstart = k4/5/5/5/5/KA3 w\npromotion = A\n{keys}");
    let lines = description(&ini, "zoo");
    let (table, rest) = lines[0].split_once(") ").unwrap();
    assert!(rest.starts_with("5x6+0_"), "{rest}");
    assert!(
        ('A'..='K').all(|letter| table.matches(letter).count() == 1),
        "{table}"
    );
    assert_has(&lines, &["piece A& ZG", "piece P& fmWfcF"]);
}

#[test]
fn a_game_that_xboard_cannot_follow_comes_with_a_warning() {
    for setting in [
        "start = 4k3/p7/8/8/8/8/P7/4K3 b",
        "board = 8x6\nstart = 4k3/p7/8/8/P7/4K3 w",
        "castling = e1b1 a1d1, e1g1 h1f1",
        "castling = e1b1 a1c1\nleap.K = D\nstart = 4k3/p7/8/8/8/8/P7/R3K3 w Q",
    ] {
        let ini = format!("[game odd]\ninherit = chess\n{setting}");
        assert_has(
            &description(&ini, "odd"),
            &["telluser XBoard cannot follow"],
        );
    }
}

#[test]
fn a_name_that_xboard_would_mistake_is_offered_in_disguise() {
    let mut engine = Session::with_ini("[game old-shatranj]\ninherit = shatranj");
    assert!(
        engine
            .ask("xboard; protover 2")
            .concat()
            .contains(",old-s_hatranj\"")
    );
    assert_has(&engine.ask("new; variant old-s_hatranj"), &["setup "]);
}

#[test]
fn one_setting_gives_courier_the_rules_of_cute_chess() {
    let mut engine = start_with("[engine]\nBareCourier = yes", "courier");
    engine.check(
        "force; a4a5",
        &["Illegal move (the position has no such move): a4a5"],
    );
    engine.check("g3h4", &[]);
}

#[test]
fn setboard_reads_leap_rights_as_xboard_writes_them() {
    let mut engine = start("long-assize");
    let men = "3qk3/p7/8/8/8/8/P7/3QK3 w";
    engine.check(&format!("force; setboard {men} Ee 0 1; e1g1; e8c7"), &[]);
    engine.check(&format!("setboard {men} - 0 1; d1d3"), &[]);
    assert!(engine.ask("e8g8")[0].starts_with("Illegal move"));
}

#[test]
fn a_start_keeps_the_rights_that_xboard_cannot_write() {
    for (parent, men, rights, mv) in [
        ("long-assize", "8/p3k3/8/8/8/8/P3K3/8", "", "e2e4"),
        (
            "albers-courier",
            "Q10k/12/12/12/12/12/12/K11",
            "a8:2",
            "a1a2",
        ),
    ] {
        let fen = format!("{men} w - - 0 1");
        let ini = format!("[game odd]\ninherit = {parent}\nstart = {fen} {rights}");
        start_with(&ini, "odd").check(&format!("force; setboard {fen}; {mv}"), &[]);
    }
}

#[test]
fn a_lifted_piece_shows_its_legal_targets() {
    let mut engine = start("long-assize");
    // The rook bars the d-file and the squares behind it, and the knight may be taken.
    engine.ask("force; setboard 3r3k/8/8/8/8/8/P4n2/4K3 w E 0 1");
    engine.check("lift e1", &["highlight 8/8/8/8/8/4YYY1/4YRY1/5YY1"]);
    engine.check("put f2; hover f2; lift h8", &["highlight 8/8/8/8/8/8/8/8"]);
}

#[test]
fn the_list_of_games_fits_a_line_that_xboard_can_read() {
    let game = |number: u32| format!("[game {number:040}]\ninherit = shatranj");
    let ini = (0..200).map(game).collect::<Vec<String>>().join("\n");
    let features = Session::with_ini(&ini).ask("xboard; protover 2");
    let longest = features.iter().map(String::len).max().unwrap();
    assert!((7000..8000).contains(&longest), "{longest}");
}
