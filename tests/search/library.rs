//! `laufer::search` as another program uses it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{fs, thread};

use laufer::notation::coordinate;
use laufer::search::{Limits, Network, Report, Searcher, StopHandle, Tablebase, Wdl};
use laufer::{Catalog, Game};

use crate::common::Sandbox;

fn game<'r>(catalog: &'r Catalog, name: &str, fen: &str) -> Game<'r> {
    Game::new(catalog.get(name).unwrap().position(fen).unwrap())
}

/// Any change to the search or the evaluation changes this, and must say so.
#[test]
fn bench_has_its_signature() {
    let report = Sandbox::new().stdout(&["bench"]);
    let nodes = report.lines().last().unwrap().split(' ').next();
    assert_eq!(nodes, Some("985878"));
}

#[test]
fn the_deepest_search_fits_the_smallest_usual_stack() {
    let search = || {
        let catalog =
            Catalog::from_ini("[game endless]\ninherit = chess\nmove rule = none").unwrap();
        let blocked = game(&catalog, "endless", "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w");
        let crowded = game(
            &catalog,
            "chess",
            "rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w",
        );
        let mut deepest = 0;
        // The nodes that a depth takes differ from network to network.
        for (game, nodes, enough) in [(blocked, 40_000_000, 40), (crowded, 300_000, 128)] {
            let stop = StopHandle::default();
            let note = |report: &Report| {
                deepest = deepest.max(report.selective_depth);
                if deepest >= enough {
                    stop.stop();
                }
            };
            Searcher::default().search_with(&game, &Limits::nodes(nodes), &stop, note);
        }
        deepest
    };
    let plies = search() as usize;
    assert!(plies >= 40, "{plies}");
    // No search goes deeper than 128 plies, and Windows and wasm give a megabyte.
    let thread = thread::Builder::new().stack_size(plies * (1 << 20) / 128);
    assert_eq!(
        thread.spawn(search).unwrap().join().unwrap() as usize,
        plies
    );
}

#[test]
fn time_is_read_from_the_timer_that_is_given() {
    let catalog = Catalog::default();
    let (mut searcher, milliseconds) = (Searcher::default(), Arc::new(AtomicU64::new(5000)));
    let ticking = Arc::clone(&milliseconds);
    searcher.set_timer(move || Duration::from_millis(ticking.fetch_add(1, Relaxed)));
    let game = Game::new(catalog.get("courier").unwrap().start());
    searcher.search(&game, &Limits::movetime(Duration::from_millis(60)));
    assert!((5060..5066).contains(&milliseconds.load(Relaxed)));
}

#[test]
fn several_lines_come_best_first_however_the_search_is_stopped() {
    let catalog = Catalog::default();
    let game = Game::new(catalog.get("joyleap-courier").unwrap().start());
    for nodes in (1..=30).map(|step| step * step * 41) {
        let (mut searcher, mut lines) = (Searcher::new(1).unwrap(), Vec::new());
        searcher.settings.lines = 5;
        let keep = |report: &Report| {
            lines.truncate(report.rank - 1);
            lines.push((report.score, report.line[0]));
        };
        let result =
            searcher.search_with(&game, &Limits::nodes(nodes), &StopHandle::default(), keep);
        assert!(
            lines.len() == 5 && lines.is_sorted_by(|a, b| a.0 >= b.0),
            "{nodes}: {lines:?}"
        );
        assert_eq!(result.best_move(), Some(lines[0].1));
    }
}

#[test]
fn a_crowded_board_is_searched_promptly() {
    let catalog = Catalog::default();
    let fen = "rncbfqkfbcnr/qqqqqqqqqqqq/12/12/12/12/QQQQQQQQQQQQ/RNCBFQKFBCNR w";
    let mut limits = Limits::depth(1);
    limits.nodes = Some(2_000_000);
    let result = Searcher::default().search(&game(&catalog, "modern-courier", fen), &limits);
    assert!(result.nodes < 200_000, "{result:?}");
}

#[test]
fn a_game_that_goes_on_past_the_move_rule_is_still_played_well() {
    let catalog = Catalog::default();
    for clock in [100, 101, 400] {
        let game = game(
            &catalog,
            "courier",
            &format!("5k6/7n4/12/2b9/12/12/12/1N2K1R5 w - - {clock} 290"),
        );
        let result = Searcher::default().search(&game, &Limits::depth(10));
        assert_eq!(result.best_move().unwrap().from().to_string(), "g1");
    }
}

#[test]
fn many_threads_neither_race_nor_stall() {
    let catalog = Catalog::default();
    for threads in [8, 64] {
        let mut searcher = Searcher::new(1).unwrap();
        searcher.set_threads(threads).unwrap();
        let mut game = Game::new(catalog.get("shatranj").unwrap().start());
        for ply in 0..12 {
            let limits = if ply % 2 == 0 {
                Limits::nodes(40_000)
            } else {
                Limits::depth(5)
            };
            let line = searcher.search(&game, &limits).line;
            let mut ahead = game.clone();
            assert!(line.iter().all(|&mv| ahead.play(mv).is_ok()), "{line:?}");
            game.play(line[0]).unwrap();
        }
    }
}

#[test]
fn networks_and_tables_load_from_bytes() {
    let catalog = Catalog::default();
    let [courier, shatranj] = ["courier", "shatranj"].map(|name| catalog.get(name).unwrap());
    let old = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/compat/0.1.0/courier-2.net"
    );
    let network = Network::from_bytes(&fs::read(old).unwrap()).unwrap();
    assert!(network.fits(courier) && !network.fits(shatranj));
    assert!(Network::from_bytes(b"LAUFERNN").is_err());
    let position = courier
        .position("1km3r5/ppp9/12/12/12/12/P9PP/4R5K1 w")
        .unwrap();
    let mut searcher = Searcher::default();
    let built_in = searcher.evaluate(&position);
    searcher.add_network(network);
    assert!(built_in < 0 && searcher.evaluate(&position) != built_in);

    let sandbox = Sandbox::new();
    sandbox.stdout(&["tables", "build", "KMvK"]);
    let bytes = fs::read(sandbox.path().join("tables/KMvK.courier.ltb")).unwrap();
    let mut tablebase = Tablebase::default();
    assert!(tablebase.add(shatranj, bytes.clone()).is_err());
    assert!(
        tablebase
            .add(courier, bytes[..bytes.len() - 1].to_vec())
            .is_err()
    );
    tablebase.add(courier, bytes).unwrap();
    let ending = game(&catalog, "courier", "11M/9k2/12/12/K11/12/12/12 w");
    assert_eq!(tablebase.probe(ending.position()), Some(Wdl::Win(Some(57))));
    assert_eq!(
        tablebase.probe(&shatranj.position("7R/5k2/8/8/K7/8/8/8 w").unwrap()),
        None
    );
    searcher.add_tablebase(tablebase);
    let result = searcher.search(&ending, &Limits::depth(1));
    assert_eq!((result.score.mate(), result.line.len()), (Some(29), 57));
    assert!(coordinate::write(courier, result.line[0]).starts_with("l8"));
}
