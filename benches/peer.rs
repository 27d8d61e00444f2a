//! Laufer beside Fairy-Stockfish, in one run and through UCI: start-up, memory, perft, search,
//! and the gain from a second thread. Run it on a quiet machine.
//!
//! `cargo bench --bench peer -- search threads` runs only those parts. `LAUFER_PEER` names another
//! peer, such as an earlier build.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context as _, Result, ensure};

const LAUFER: &str = env!("CARGO_BIN_EXE_laufer");
const OPENED: &str =
    "rnebmk1wbenr/1ppppp1pppp1/6f5/p5p4p/P5P4P/6F5/1PPPPP1PPPP1/RNEBMK1WBENR w - - 0 1";
/// Twenty positions from Laufer's own games of Courier.
const POSITIONS: &str = include_str!("positions.fen");
const HASH_MEGABYTES: u64 = 64;
/// One count is too short to time, so the engines take turns for this long.
const PERFT_TIME: Duration = Duration::from_secs(15);
const SEARCH: &str = "go movetime 500";
const FIXED_DEPTH: &str = "go depth 18";
/// Parallel search is noisy, so each position is searched this often.
const REPEATS: usize = 2;

struct Engine {
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
}

/// Nodes, and the seconds that they took.
#[derive(Clone, Copy, Default)]
struct Work(f64, f64);

impl Work {
    fn rate(self) -> f64 {
        self.0 / self.1
    }
}

impl Engine {
    fn spawn(program: &Path) -> Result<Self> {
        let mut command = Command::new(program);
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(process.stdout.take().context("no output")?).lines();
        let mut engine = Self { process, output };
        engine.ask("uci", "uciok")?;
        Ok(engine)
    }

    fn for_courier(program: &Path, threads: u32) -> Result<Self> {
        let mut engine = Self::spawn(program)?;
        let options = format!(
            "setoption name UCI_Variant value courier\n\
             setoption name Hash value {HASH_MEGABYTES}\n\
             setoption name Threads value {threads}\nisready"
        );
        engine.ask(&options, "readyok")?;
        Ok(engine)
    }

    /// Sends `commands`, and returns the lines up to one that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> Result<Vec<String>> {
        writeln!(
            self.process.stdin.as_mut().context("no input")?,
            "{commands}"
        )?;
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            lines.push(self.output.next().context("the engine has exited")??);
        }
        Ok(lines)
    }

    /// Runs `go` from an empty hash table, and reads the last figure after `label`.
    fn work(&mut self, fen: &str, go: &str, last: &str, label: &str) -> Result<Work> {
        self.ask(
            &format!("ucinewgame\nposition fen {fen}\nisready"),
            "readyok",
        )?;
        let started = Instant::now();
        let lines = self.ask(go, last)?;
        let seconds = started.elapsed().as_secs_f64();
        let figure = |line: &String| {
            line.split_once(label)?
                .1
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        };
        Ok(Work(
            lines.iter().rev().find_map(figure).context("no count")?,
            seconds,
        ))
    }

    fn search(&mut self, fen: &str, go: &str) -> Result<Work> {
        self.work(fen, go, "bestmove", " nodes ")
    }

    /// The most memory that has been resident, where Linux's `/proc` tells.
    fn peak_megabytes(&self) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kilobytes: f64 = status
            .split_once("VmHWM:")?
            .1
            .split_whitespace()
            .next()?
            .parse()
            .ok()?;
        Some(kilobytes / 1024.0)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn total(works: &[Work]) -> Work {
    works.iter().fold(Work::default(), |sum, work| {
        Work(sum.0 + work.0, sum.1 + work.1)
    })
}

fn row(what: &str, [laufer, peer]: [f64; 2]) {
    println!("{what:<36}{laufer:>10.2}{peer:>10.2}{:>9.2}", laufer / peer);
}

fn start_up(programs: [&Path; 2]) -> Result<()> {
    let median = |program: &Path| -> Result<f64> {
        let once = |_| -> Result<f64> {
            let started = Instant::now();
            Engine::spawn(program).map(|_running| 1000.0 * started.elapsed().as_secs_f64())
        };
        let mut times = (0..21).map(once).collect::<Result<Vec<f64>>>()?;
        times.sort_by(f64::total_cmp);
        Ok(times[10])
    };
    row(
        "milliseconds to uciok",
        [median(programs[0])?, median(programs[1])?],
    );
    Ok(())
}

fn perft(programs: [&Path; 2]) -> Result<()> {
    let (started, mut works) = (Instant::now(), [Vec::new(), Vec::new()]);
    while started.elapsed() < PERFT_TIME {
        for (program, works) in programs.into_iter().zip(&mut works) {
            let mut engine = Engine::for_courier(program, 1)?;
            let work = engine.work(OPENED, "go perft 6", "Nodes searched", "searched:")?;
            ensure!(
                work.0 as u64 == 400_324_148,
                "{} counted {}",
                program.display(),
                work.0
            );
            works.push(work);
        }
    }
    row(
        "perft 6, million leaves a second",
        works.map(|works| total(&works).rate() / 1e6),
    );
    Ok(())
}

fn search(programs: [&Path; 2]) -> Result<()> {
    let mut engines = [
        Engine::for_courier(programs[0], 1)?,
        Engine::for_courier(programs[1], 1)?,
    ];
    let mut works = [Vec::new(), Vec::new()];
    // Taking turns shares any drift of the machine's speed between the two.
    for fen in POSITIONS.lines() {
        for (engine, works) in engines.iter_mut().zip(&mut works) {
            works.push(engine.search(fen, SEARCH)?);
        }
    }
    row(
        "search, million nodes a second",
        works.map(|works| total(&works).rate() / 1e6),
    );
    if let [Some(laufer), Some(peer)] = engines.each_ref().map(Engine::peak_megabytes) {
        row(
            "resident MB beyond the hash table",
            [laufer, peer].map(|peak| peak - HASH_MEGABYTES as f64),
        );
    }
    Ok(())
}

/// Two processes share nothing but the machine, so they show what two threads could reach.
fn sharing([laufer, _]: [&Path; 2]) -> Result<()> {
    let mut threaded = Engine::for_courier(laufer, 2)?;
    let mut apart = [
        Engine::for_courier(laufer, 1)?,
        Engine::for_courier(laufer, 1)?,
    ];
    let mut works = [Vec::new(), Vec::new(), Vec::new()];
    for fen in POSITIONS.lines() {
        works[0].push(threaded.search(fen, SEARCH)?);
        let [first, second] = &mut apart;
        thread::scope(|scope| -> Result<()> {
            let second = scope.spawn(|| second.search(fen, SEARCH));
            works[1].push(first.search(fen, SEARCH)?);
            works[2].push(second.join().expect("a search does not panic")?);
            Ok(())
        })?;
    }
    let [threaded, first, second] = works.map(|works| total(&works).rate());
    let share = 100.0 * threaded / (first + second);
    println!("Laufer on two threads: {share:.0}% of the nodes of two processes");
    Ok(())
}

fn threads([laufer, _]: [&Path; 2]) -> Result<()> {
    let mut engines = [
        Engine::for_courier(laufer, 1)?,
        Engine::for_courier(laufer, 2)?,
    ];
    let mut works = [Vec::new(), Vec::new()];
    for fen in POSITIONS.lines().flat_map(|fen| [fen; REPEATS]) {
        for (engine, works) in engines.iter_mut().zip(&mut works) {
            works.push(engine.search(fen, FIXED_DEPTH)?);
        }
    }
    let logarithms = works[0]
        .iter()
        .zip(&works[1])
        .map(|(one, two)| (one.1 / two.1).ln());
    let mean = (logarithms.sum::<f64>() / works[0].len() as f64).exp();
    let [one, two] = works.map(|works| total(&works));
    println!(
        "Laufer on two threads: {:.2} times the nodes a second; {FIXED_DEPTH} ends {:.2} times sooner \
         in all, {mean:.2} as a geometric mean",
        two.rate() / one.rate(),
        one.1 / two.1,
    );
    Ok(())
}

fn find_peer() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(["/usr/games".into()]);
    let name = format!("fairy-stockfish{}", env::consts::EXE_SUFFIX);
    folders
        .map(|folder| folder.join(&name))
        .find(|program| program.is_file())
}

fn main() -> Result<()> {
    type Part = fn([&Path; 2]) -> Result<()>;
    let parts: [(&str, Part); 5] = [
        ("start", start_up),
        ("perft", perft),
        ("search", search),
        ("sharing", sharing),
        ("threads", threads),
    ];
    let peer = env::var_os("LAUFER_PEER")
        .map(PathBuf::from)
        .or_else(find_peer);
    let peer = peer.context("this benchmark needs fairy-stockfish")?;
    let wanted: Vec<String> = env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    println!("{:<36}{:>10}{:>10}{:>9}", "", "Laufer", "peer", "ratio");
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            part([Path::new(LAUFER), &peer])?;
        }
    }
    Ok(())
}
