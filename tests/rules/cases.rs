//! The worked cases in `tests/data`.

use laufer::{Catalog, Game, Outcome, PlayError, perft};

use crate::model::{Board, Spec};
use crate::{moves, played, verdict};

const PERFT: &str = include_str!("../data/perft.txt");
const RULES: &str = include_str!("../data/rules.txt");

fn rows<const N: usize>(text: &str) -> Vec<[&str; N]> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let fields = lines.map(|line| line.split(" | ").collect::<Vec<&str>>());
    fields.map(|row| row.try_into().unwrap()).collect()
}

fn depths(counts: &str) -> impl Iterator<Item = (u32, u64)> {
    (1..).zip(counts.split(' ').map(|count| count.parse().unwrap()))
}

#[test]
fn every_perft_count_is_met() {
    let catalog = Catalog::default();
    for [name, fen, counts] in rows(PERFT) {
        let position = catalog.get(name).unwrap().position(fen).unwrap();
        for (depth, count) in depths(counts) {
            assert_eq!(perft(&position, depth), count, "{position:?} at {depth}");
        }
    }
}

/// The model judges the generator, so it must first meet outside figures itself.
#[test]
fn the_model_meets_the_shallow_counts() {
    let specs = Spec::built_in();
    for [name, fen, counts] in rows(PERFT) {
        let spec = specs.iter().find(|spec| spec.name == name).unwrap();
        let board = Board::from_fen(spec, fen);
        for (depth, count) in depths(counts).filter(|&(_, count)| count < 10_000) {
            assert_eq!(board.perft(depth), count, "{name} {fen} at {depth}");
        }
    }
}

#[test]
fn every_worked_rule_holds() {
    let catalog = Catalog::default();
    for [name, fen, line, reached, result, legal, rule] in rows(RULES) {
        let game = played(catalog.get(name).unwrap(), fen, line.trim_matches('-'));
        let position = game.position();
        assert_eq!(position.to_string(), reached, "{rule}");
        let outcome = game.outcome().map_or("*", Outcome::result);
        assert_eq!(outcome, result, "{rule}");
        assert_eq!(moves(position).join(" "), legal.trim_matches('-'), "{rule}");
    }
}

#[test]
fn a_lost_right_makes_a_position_new() {
    let catalog = Catalog::default();
    let rules = catalog.get("long-assize").unwrap();
    let after = |rights: &str, rounds: usize| {
        let fen = format!("4k3/p7/8/8/8/8/P7/4K3 w - - 0 1 {rights}");
        verdict(&played(rules, &fen, &"e1e2 e8e7 e2e1 e7e8 ".repeat(rounds)))
    };
    assert_eq!(after("-", 1), "*");
    assert_eq!(after("-", 2), "1/2-1/2 repetition");
    assert_eq!(after("e1", 2), "*");
    assert_eq!(after("e1", 3), "1/2-1/2 repetition");
}

#[test]
fn a_game_refuses_foreign_moves_and_stops_at_its_limit() {
    let catalog = Catalog::default();
    let rules = catalog.get("courier").unwrap();
    let round = played(rules, &rules.start().to_string(), "b1c3 b8c6 c3b1 c6b8");
    let mut game = Game::new(rules.start());
    assert_eq!(game.play(round.moves()[1]), Err(PlayError::Illegal));
    assert_eq!(game.undo(), None);
    for &mv in round.moves().iter().cycle().take(Game::MAX_PLIES) {
        game.play(mv).unwrap();
    }
    assert_eq!(game.play(round.moves()[0]), Err(PlayError::TooLong));
    assert_eq!(game.undo(), Some(round.moves()[3]));
}
