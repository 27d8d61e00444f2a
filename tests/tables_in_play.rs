//! The engine's use of endgame tables.

mod common;

use std::fs;

use common::{Sandbox, Session};

/// An engine whose `engine.ini` names the folder in which these tables have been built.
fn with_tables(game: &str, endings: &[&str]) -> Sandbox {
    let sandbox = Sandbox::with_ini(format!("[engine]\nVariant = {game}\nTablePath = my tables"));
    sandbox.stdout(&[&["tables", "build"], endings].concat());
    sandbox
}

/// The last `info` line with a score, and the move.
#[track_caller]
fn search(engine: &mut Session, position: &str, depth: u32) -> (String, String) {
    engine.send(&format!("position fen {position}; go depth {depth}"));
    let lines = engine.read_until("bestmove");
    let info = lines.iter().rfind(|line| line.contains(" score ")).unwrap();
    let best = lines.last().unwrap().split(' ').nth(1).unwrap();
    (info.clone(), best.to_owned())
}

fn uci(sandbox: Sandbox) -> Session {
    let mut engine = Session::start_in(sandbox, &[]);
    engine.send("uci");
    engine.expect("uciok");
    engine
}

#[test]
fn the_engine_plays_out_al_sulis_problem() {
    let mut engine = uci(with_tables("shatranj", &["KQvKQ"]));
    let mut position = "8/8/8/3k4/8/1KQ5/8/q7 w - - 0 1 moves".to_owned();
    let (info, key) = search(&mut engine, &position, 1);
    assert!(info.contains("score mate 20 "), "{info}");
    assert_eq!(key, "b3b4");
    for _ in 0..39 {
        let (_, best) = search(&mut engine, &position, 1);
        position = format!("{position} {best}");
    }
    engine.send(&format!("position fen {position}; d"));
    assert_eq!(engine.expect("Result: "), "1-0 bare king");
}

#[test]
fn a_win_is_announced_only_if_it_fits_on_the_clock() {
    let mut engine = uci(with_tables("courier", &["KMvK"]));
    let mate_in_57 = |clock: u32| format!("11M/9k2/12/12/K11/12/12/12 w - - {clock} 90");
    let (info, _) = search(&mut engine, &mate_in_57(43), 2);
    assert!(info.contains("score mate 29 "), "{info}");
    let (info, _) = search(&mut engine, &mate_in_57(44), 2);
    assert!(info.contains("score cp 0 "), "{info}");
}

#[test]
fn the_search_probes_after_a_capture() {
    let mut engine = uci(with_tables("courier", &["KMvK"]));
    let (info, best) = search(&mut engine, "11k/12/12/12/3n8/3M8/12/K11 w", 3);
    assert_eq!(best, "d3d4");
    assert!(info.contains("score mate "), "{info}");
    assert!(
        info.contains("tbhits ") && !info.contains("tbhits 0 "),
        "{info}"
    );
}

#[test]
fn the_engine_names_a_damaged_table_and_plays_on() {
    let sandbox = with_tables("courier", &["KMvK"]);
    let file = sandbox.path().join("my tables/KMvK.courier.ltb");
    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..1000]).unwrap();
    let mut engine = Session::start_in(sandbox, &[]);
    engine.send("uci; isready; position fen 11M/9k2/12/12/K11/12/12/12 w; go depth 2");
    let output = engine.read_until("bestmove").join("\n");
    assert!(
        output.contains("KMvK.courier.ltb: it is damaged"),
        "{output}"
    );
    assert!(!output.ends_with("0000"), "{output}");
}

#[test]
fn egtpath_opens_tables_in_cecp() {
    let sandbox = Sandbox::new();
    sandbox.stdout(&["tables", "build", "KMvK", "--dir", "my tables"]);
    let mut engine = Session::start_in(sandbox, &[]);
    engine.send("xboard; protover 2; egtpath laufer my tables; new; variant courier; force");
    engine.send("setboard 11M/9k2/12/12/K11/12/12/12 w - - 0 1; post; sd 1; go");
    let thinking = engine.read_until("move ").join("\n");
    assert!(thinking.contains(" 100029 "), "{thinking}");
}
