//! Seeded sequences of commands, valid and not, held against a model of the board.

use fastrand::Rng;
use laufer::notation::coordinate;
use laufer::{Catalog, Game};

use crate::common::Session;
use crate::{Cecp, assert_legal, start};

/// Commands that leave the board as it is, if the engine is not on move.
const NOISE: &str = "?|.|hint|bk|hard|easy|post|nopost|random|computer|draw|ping 7|exit|force|\
    analyze|playother|exclude all|include all|exclude a2a3|lift e1|put e2|time -5|time 3|otim x|\
    st 0.01|level 2 0:00.1 0|level 0|sd 1|sd 3|sd -1|nps 5000|memory 1|memory 2|memory x|\
    option MultiPV=3|option MultiPV=0|option Skill Level=3|option Skill Level=20|option Clear Hash|\
    option|option =|egtpath|usermove|usermove a1a1|z9z9|result * {}|protover 2|xboard|\u{1}|   |é";
/// Commands that may change anything.
const CHAOS: &str = "go|go|new|undo|remove|white|black|edit|#|c|Ka1|Ke8|.|.|a2a3|a7a6|b1c3|\
    setboard|setboard 7k/8/8/8/8/8/8/KR6 w|setboard 11k/R11/1R10/12/12/12/12/K11 b|variant x|\
    variant courier|variant long-assize|option Variant=shatranj|cores 2";

fn some_of(commands: &str, most: usize, rng: &mut Rng) -> String {
    let commands: Vec<&str> = commands.split('|').collect();
    let chosen = (0..rng.usize(1..=most)).map(|_| commands[rng.usize(..commands.len())]);
    chosen.collect::<Vec<&str>>().join("; ")
}

/// Plays a game with noise between the moves. Each `go` must get one legal move.
fn play_noisily(engine: &mut Session, mut game: Game, rng: &mut Rng) {
    for _ in 0..15 {
        if game.outcome().is_some() {
            return;
        }
        engine.send(&some_of(NOISE, 5, rng));
        let rules = game.position().rules();
        match rng.u8(..5) {
            0 if game.undo().is_some() => engine.send("undo"),
            0..=2 => {
                let mv = rng.choice(game.position().legal_moves()).unwrap();
                engine.send(&format!("exit; force; {}", coordinate::write(rules, mv)));
                game.play(mv).unwrap();
            }
            _ => {
                let mv = engine.ask_move("st 0.01; go");
                assert_legal(game.position(), &mv);
                game.play(coordinate::read(game.position(), &mv).unwrap())
                    .unwrap();
            }
        }
    }
}

fn survive(threads: u32) {
    let catalog = Catalog::default();
    let everything = format!("{NOISE}|{CHAOS}|{CHAOS}");
    for (seed, rules) in (0..).zip(catalog.games()) {
        let mut rng = Rng::with_seed(100 * u64::from(threads) + seed);
        let mut engine = start(rules.name());
        for _ in 0..3 {
            let chaos = some_of(&everything, 60, &mut rng);
            engine.send(&format!("st 0.01; cores {threads}; {chaos}; ."));
            engine.ask(&format!(
                "exit; new; variant {}; force; cores {threads}",
                rules.name()
            ));
            play_noisily(&mut engine, Game::new(rules.start()), &mut rng);
        }
        engine.send("quit");
        engine.finish();
    }
}

#[test]
fn random_commands_on_one_thread() {
    survive(1);
}

#[test]
fn random_commands_on_four_threads() {
    survive(4);
}
