//! The skill levels, through UCI. Seeds and node limits make every game repeatable.

use fastrand::Rng;
use laufer::{Catalog, Color, Game, Move, notation::coordinate};

use crate::common::Session;

enum Player {
    Random(Rng),
    Laufer(Session),
}

impl Player {
    fn at_level(level: u8) -> Self {
        let mut session = Session::start();
        session.send(&format!("uci; setoption name Skill Level value {level}"));
        Self::Laufer(session)
    }

    fn choose(&mut self, game: &Game) -> Move {
        let position = game.position();
        match self {
            Self::Random(random) => random.choice(position.legal_moves()).unwrap(),
            Self::Laufer(session) => {
                session.send(&format!("position fen {position}; go nodes 20000"));
                let answer = session.expect("bestmove");
                coordinate::read(position, answer.split(' ').next().unwrap()).unwrap()
            }
        }
    }
}

/// The first player's wins, draws and losses in games of Courier, with colours alternating.
fn contest(mut players: [Player; 2], games: u32) -> [u32; 3] {
    let catalog = Catalog::default();
    let mut tally = [0; 3];
    for round in 0..games {
        for (player, seed) in players.iter_mut().zip(2 * round + 1..) {
            if let Player::Laufer(session) = player {
                session.send(&format!("setoption name Seed value {seed}; ucinewgame"));
            }
        }
        let first = [Color::White, Color::Black][round as usize % 2];
        let mut game = Game::new(catalog.get("courier").unwrap().start());
        while game.outcome().is_none() {
            let mv = players[usize::from(game.position().turn() != first)].choose(&game);
            game.play(mv).unwrap();
        }
        let winner = game.outcome().unwrap().winner;
        tally[winner.map_or(1, |side| if side == first { 0 } else { 2 })] += 1;
    }
    tally
}

#[test]
fn level_0_barely_beats_random_moves() {
    let players = [Player::at_level(0), Player::Random(Rng::with_seed(1))];
    let [wins, draws, losses] = contest(players, 100);
    println!("level 0 against random moves: +{wins} ={draws} -{losses}");
    assert!(
        wins > losses && wins - losses < 60,
        "+{wins} ={draws} -{losses}"
    );
}

#[test]
fn five_levels_up_is_stronger() {
    for level in [0, 5] {
        let players = [level + 5, level].map(Player::at_level);
        let [wins, draws, losses] = contest(players, 8);
        assert!(
            wins >= losses + 4,
            "above {level}: +{wins} ={draws} -{losses}"
        );
    }
}
