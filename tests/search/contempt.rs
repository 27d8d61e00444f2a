//! Contempt keeps a game going, and leaves analysis alone.

use std::time::Duration;

use laufer::notation::coordinate;
use laufer::search::{Limits, Searcher};
use laufer::{Catalog, Game};

use crate::common::Session;

/// After these, Black draws by going home with the knight.
const SHUFFLE: &str = "b1c3 b8a6 c3b1 a6b8 b1c3 b8a6 c3b1";
/// Black is a few moves behind.
const BEHIND: &str = "rnbkqbnr/pppppppp/8/8/8/3PPN2/PPP2PPP/RNBKQB1R w";
const ROOK_DOWN: &str = "rnbkqbn1/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w";

/// Whether Black takes the draw, and his score.
fn repeats(searcher: &mut Searcher, fen: &str, on_clock: bool) -> (bool, i32) {
    let catalog = Catalog::default();
    let rules = catalog.get("shatranj").unwrap();
    let mut game = Game::new(rules.position(fen).unwrap());
    for text in SHUFFLE.split(' ') {
        let mv = coordinate::read(game.position(), text).unwrap();
        game.play(mv).unwrap();
    }
    let mut limits = Limits::depth(8);
    if on_clock {
        limits.clock = Limits::clock(Duration::from_hours(10), Duration::ZERO).clock;
    }
    let result = searcher.search(&game, &limits);
    let mv = coordinate::write(rules, result.best_move().unwrap());
    (mv == "a6b8", result.score.centipawns())
}

#[test]
fn only_on_a_clock_is_a_slightly_worse_game_preferred_to_a_repetition() {
    let mut searcher = Searcher::new(1).unwrap();
    assert_eq!(repeats(&mut searcher, BEHIND, true), (true, 0));
    searcher.settings.contempt = 100;
    let (draws, score) = repeats(&mut searcher, BEHIND, true);
    assert!(!draws && score < 0, "{score}");
    assert_eq!(repeats(&mut searcher, BEHIND, false), (true, 0));
}

#[test]
fn a_draw_that_is_taken_all_the_same_is_shown_as_level() {
    let mut searcher = Searcher::new(1).unwrap();
    searcher.settings.contempt = 100;
    assert_eq!(repeats(&mut searcher, ROOK_DOWN, true), (true, 0));
}

#[test]
fn the_option_sets_it() {
    let mut engine = Session::start();
    engine.send("setoption name UCI_Variant value shatranj");
    for (contempt, draws) in [(0, true), (100, false)] {
        engine.send(&format!(
            "setoption name Contempt value {contempt}; position fen {BEHIND} moves {SHUFFLE}; \
             go wtime 36000000 btime 36000000 depth 8"
        ));
        let best = engine.read_until("bestmove").pop().unwrap();
        assert_eq!(best.starts_with("bestmove a6b8"), draws, "{best}");
    }
}
