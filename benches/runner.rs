//! The match runner's own cost for each move: `cargo bench --bench runner`.
//!
//! This program is also both engines, and answers at once. All of a match's time is charged to
//! the runner, the engines' share and the writing of the PGN included, so the figure is a ceiling.

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use laufer::notation::{coordinate, pgn};
use laufer::{Catalog, Game, Rules};

const GAMES: &str = "100";
const BAR_MICROSECONDS: f64 = 1000.0;
/// As much as a real engine says in a quick search.
const REPORTS: u32 = 10;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// An engine for both protocols that plays random moves from the start position.
fn play_at_random(rules: &Rules) -> Outcome {
    let (mut game, mut random) = (Game::new(rules.start()), fastrand::Rng::with_seed(1));
    let mut out = io::stdout().lock();
    for line in io::stdin().lock().lines() {
        let line = line?;
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match command {
            "uci" => writeln!(out, "uciok")?,
            "isready" => writeln!(out, "readyok")?,
            "protover" => writeln!(out, "feature ping=1 setboard=1 usermove=1 done=1")?,
            "ping" => writeln!(out, "pong {rest}")?,
            "ucinewgame" | "new" => game = Game::new(rules.start()),
            "usermove" => game.play(coordinate::read(game.position(), rest)?)?,
            "position" => {
                let moves = rest.split_once(" moves ").map_or("", |(_, moves)| moves);
                for text in moves.split_whitespace().skip(game.moves().len()) {
                    game.play(coordinate::read(game.position(), text)?)?;
                }
            }
            "go" => {
                let mv = random
                    .choice(game.position().legal_moves())
                    .ok_or("no move")?;
                game.play(mv)?;
                answer(&mut out, &coordinate::write(rules, mv), rest.is_empty())?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn answer(out: &mut impl Write, mv: &str, cecp: bool) -> io::Result<()> {
    for depth in 1..=REPORTS {
        if cecp {
            writeln!(out, "{depth} 12 0 1000 {mv}")?;
        } else {
            writeln!(out, "info depth {depth} score cp 12 nodes 1000 pv {mv}")?;
        }
    }
    writeln!(out, "{} {mv}", if cecp { "move" } else { "bestmove" })
}

/// The plies of a match, and the microseconds that each took.
fn measure(catalog: &Catalog, protocol: &str) -> Outcome<(usize, f64)> {
    let folder = tempfile::tempdir()?;
    let program = env::current_exe()?;
    let engine = format!(
        "\"cmd={}\" arg=engine variant= proto={protocol}",
        program.display()
    );
    let started = Instant::now();
    let status = Command::new(env!("CARGO_BIN_EXE_laufer"))
        .args([
            "match",
            "--variant",
            "courier",
            "--engine",
            &engine,
            "--engine",
            &engine,
        ])
        .args([
            "--games",
            GAMES,
            "--opening-plies",
            "0",
            "--tc",
            "60+1",
            "--pgn",
            "out.pgn",
        ])
        .current_dir(&folder)
        .stdout(Stdio::null())
        .status()?;
    let seconds = started.elapsed().as_secs_f64();
    assert!(status.success());

    let mut plies = 0;
    for record in pgn::read(catalog, &fs::read_to_string(folder.path().join("out.pgn"))?) {
        let record = record?;
        assert_eq!(record.tag("Termination"), Some("normal"), "{record}");
        plies += record.line.moves.len();
    }
    Ok((plies, 1e6 * seconds / plies as f64))
}

fn main() -> Outcome {
    let catalog = Catalog::default();
    if env::args().nth(1).is_some_and(|word| word == "engine") {
        return play_at_random(catalog.get("courier")?);
    }
    for protocol in ["uci", "cecp"] {
        let (plies, each) = measure(&catalog, protocol)?;
        let verdict = if each < BAR_MICROSECONDS {
            "under"
        } else {
            "OVER"
        };
        println!("{protocol}: {each:.0} µs a move over {plies} moves, {verdict} the bar of 1 ms");
    }
    Ok(())
}
