//! The figures of a match, as text and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::statistics::SprtState;
use super::tally::Pairing;
use super::{Sprt, Tally};

/// Raised when a field of the JSON changes its meaning or goes.
const JSON_VERSION: u32 = 1;

#[derive(Serialize)]
pub(crate) struct Summary<'t> {
    version: u32,
    games: u64,
    forfeits: u64,
    pairings: Vec<Figures<'t>>,
    standings: Vec<Standing<'t>>,
}

/// One pairing, from its first engine's side. JSON has `null` for an infinite Elo.
#[derive(Serialize)]
struct Figures<'t> {
    variant: &'t str,
    engines: &'t [String; 2],
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    pentanomial: [u64; 5],
    score: f64,
    elo: f64,
    elo_interval: [f64; 2],
    sprt: Option<SprtState>,
    endings: &'t BTreeMap<String, u64>,
    forfeits: &'t [BTreeMap<String, u64>; 2],
}

#[derive(Default, Serialize)]
struct Standing<'t> {
    engine: &'t str,
    games: u64,
    points: f64,
}

impl<'t> Figures<'t> {
    fn new(pairing: &'t Pairing, sprt: Option<Sprt>) -> Self {
        let counts = &pairing.counts;
        let [losses, draws, wins] = counts.games;
        Self {
            variant: &pairing.variant,
            engines: &pairing.names,
            games: counts.total(),
            wins,
            draws,
            losses,
            pentanomial: counts.pairs,
            score: counts.score(),
            elo: counts.elo(),
            elo_interval: counts.interval(),
            sprt: sprt.map(|sprt| sprt.state(counts)),
            endings: &pairing.endings,
            forfeits: &pairing.forfeits,
        }
    }
}

fn standings<'t>(pairings: &[Figures<'t>]) -> Vec<Standing<'t>> {
    let mut table: BTreeMap<&str, Standing> = BTreeMap::new();
    for figures in pairings {
        for (engine, wins) in figures.engines.iter().zip([figures.wins, figures.losses]) {
            let standing = table.entry(engine).or_default();
            standing.engine = engine;
            standing.games += figures.games;
            standing.points += wins as f64 + figures.draws as f64 / 2.0;
        }
    }
    let mut standings: Vec<Standing> = table.into_values().collect();
    standings.sort_by(|a, b| b.percent().total_cmp(&a.percent()));
    standings
}

impl Standing<'_> {
    fn percent(&self) -> f64 {
        100.0 * self.points / self.games as f64
    }
}

impl<'t> Summary<'t> {
    pub(crate) fn new(tally: &'t Tally, sprt: Option<Sprt>) -> Self {
        let mut pairings: Vec<Figures> = (tally.pairings.iter())
            .map(|p| Figures::new(p, sprt))
            .collect();
        pairings.sort_by_key(|figures| (figures.variant, figures.engines));
        let forfeits = pairings.iter().flat_map(|figures| figures.forfeits);
        Self {
            version: JSON_VERSION,
            games: pairings.iter().map(|figures| figures.games).sum(),
            forfeits: forfeits.flat_map(BTreeMap::values).sum(),
            standings: standings(&pairings),
            pairings,
        }
    }

    /// Whether a sequential test has accepted one of its hypotheses.
    pub(crate) fn is_decided(&self) -> bool {
        let mut tests = self.pairings.iter().filter_map(|figures| figures.sprt);
        tests.any(|state| state.accepted.is_some())
    }

    /// The state of the match in one line.
    pub(crate) fn brief(&self) -> String {
        let [figures] = &self.pairings[..] else {
            let entry = |s: &Standing| format!("{} {}/{}", s.engine, s.points, s.games);
            return self
                .standings
                .iter()
                .map(entry)
                .collect::<Vec<_>>()
                .join(", ");
        };
        let Figures {
            wins,
            draws,
            losses,
            elo,
            ..
        } = figures;
        let [low, high] = figures.elo_interval;
        let llr = figures.sprt.map(|state| format!(", LLR {:.2}", state.llr));
        let llr = llr.unwrap_or_default();
        format!("+{wins} ={draws} -{losses}, Elo {elo:+.0} ({low:+.0} to {high:+.0}){llr}")
    }
}

/// `checkmate 12, repetition 3`, the commonest first.
fn list(causes: &BTreeMap<String, u64>) -> String {
    let mut causes: Vec<_> = causes.iter().collect();
    causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let items: Vec<String> = causes
        .iter()
        .map(|(cause, n)| format!("{cause} {n}"))
        .collect();
    if items.is_empty() {
        "none".to_owned()
    } else {
        items.join(", ")
    }
}

impl fmt::Display for Figures<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            variant,
            games,
            wins,
            draws,
            losses,
            elo,
            ..
        } = self;
        let ([first, second], [low, high]) = (self.engines, self.elo_interval);
        writeln!(f, "{first} against {second}, {variant}")?;
        writeln!(
            f,
            "  Games     {games}: wins {wins}, draws {draws}, losses {losses}"
        )?;
        if self.pentanomial != [0; 5] {
            writeln!(
                f,
                "  Pairs     {:?} with 0, 0.5, 1, 1.5 and 2 points",
                self.pentanomial
            )?;
        }
        writeln!(f, "  Score     {:.1}%", 100.0 * self.score)?;
        writeln!(f, "  Elo       {elo:+.1} (95%: {low:+.1} to {high:+.1})")?;
        if let Some(SprtState {
            test,
            llr,
            bounds: [lower, upper],
            accepted,
        }) = self.sprt
        {
            let verdict = accepted.map_or("undecided".to_owned(), |h| format!("{h} accepted"));
            let Sprt { elo0, elo1 } = test;
            writeln!(
                f,
                "  SPRT      {elo0} to {elo1}: LLR {llr:.2} ({lower:.2} to {upper:.2}), {verdict}"
            )?;
        }
        writeln!(f, "  Endings   {}", list(self.endings))?;
        if self.forfeits.iter().all(BTreeMap::is_empty) {
            return writeln!(f, "  Forfeits  none");
        }
        let guilty = self.engines.iter().zip(self.forfeits);
        for (engine, causes) in guilty.filter(|(_, causes)| !causes.is_empty()) {
            writeln!(f, "  Forfeits  by {engine}: {}", list(causes))?;
        }
        Ok(())
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.pairings.is_empty() {
            return writeln!(f, "No finished games");
        }
        let blocks: Vec<String> = self.pairings.iter().map(Figures::to_string).collect();
        f.write_str(&blocks.join("\n"))?;
        if self.pairings.len() > 1 {
            writeln!(f, "\nPoints  Games   Score  Engine")?;
            for standing in &self.standings {
                let (
                    Standing {
                        engine,
                        games,
                        points,
                    },
                    percent,
                ) = (standing, standing.percent());
                writeln!(f, "{points:6.1} {games:6} {percent:6.1}%  {engine}")?;
            }
        }
        Ok(())
    }
}
