//! Plays the games that evaluations learn from.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

use fastrand::Rng;

use super::data::{Fate, Header, Record, Writer};
use super::thinning::thinned;
use crate::playout::{self, Adjudication, Adjudicator, DrawRule, RandomOpenings, ResignRule};
use crate::rules::{Game, Move, Position, Rules};
use crate::search::{Limits, Network, SearchResult, Searcher};

const HASH_MEGABYTES: usize = 2;
/// The fewest moves that are searched past the first ply. Trying all at each depth would take
/// most of a small search's nodes.
const SHORTLIST: usize = 6;
const RANDOM_PLIES: RangeInclusive<usize> = 6..=17;
/// An opening that leaves one side further ahead than this is drawn again.
const LOPSIDED: u32 = 400;
const WHOLE_GAME: Adjudication = Adjudication {
    resign: Some(ResignRule {
        score: 750,
        moves: 3,
    }),
    draw: Some(DrawRule {
        score: 40,
        moves: 12,
        after: 0,
        quiet: true,
    }),
    max_moves: Some(350),
};
/// A middlegame has little more to teach once a side leads by so much.
const MIDDLEGAME: Adjudication = Adjudication {
    resign: Some(ResignRule {
        score: 450,
        moves: 2,
    }),
    ..WHOLE_GAME
};
/// For each move of the games that lead to endings, and are not kept.
const QUICK_NODES: u64 = 100;
/// The leads that endings start with. A smaller one is nearly always drawn, and a larger one won.
const IN_DOUBT: RangeInclusive<u32> = 40..=LOPSIDED;
/// In one game of so many nobody resigns, so that won endings are seen too.
const PLAYED_OUT: u32 = 8;
/// One game in so many starts with few men.
const THINNED: u32 = 4;
/// After so many unfit starts with few men, the game starts with all of them.
const TRIES: usize = 20;

/// Plays the games of these `numbers` on the current rayon pool, saves them, and tells `saved`.
pub(crate) fn play_games(
    rules: &Rules,
    header: &Header,
    network: Option<&Arc<Network>>,
    writer: Writer,
    numbers: impl Iterator<Item = u32> + Send,
    saved: impl FnMut(&Record) + Send,
) -> anyhow::Result<()> {
    let output = Mutex::new((writer, saved));
    let play = |player: &mut Player, number: u32| {
        let record = player.play(number);
        let (writer, saved) = &mut *output.lock().unwrap_or_else(PoisonError::into_inner);
        writer.append(&record)?;
        saved(&record);
        Ok(())
    };
    playout::share_out(
        numbers,
        || Player::new(rules, header, network.cloned()),
        play,
    )?;
    let (writer, _) = output.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(writer.finish()?)
}

/// One thread's player.
struct Player<'a> {
    rules: &'a Rules,
    header: &'a Header,
    searcher: Searcher,
}

impl<'a> Player<'a> {
    fn new(
        rules: &'a Rules,
        header: &'a Header,
        network: Option<Arc<Network>>,
    ) -> anyhow::Result<Self> {
        let mut searcher = Searcher::new(HASH_MEGABYTES)?;
        searcher.evaluate_by(network);
        searcher.settings.raw_scores = true;
        Ok(Self {
            rules,
            header,
            searcher,
        })
    }

    /// The game of this number. It depends only on the number, the header and the model.
    fn play(&mut self, number: u32) -> Record {
        let random = &mut playout::random(self.header.seed, number.into());
        self.searcher.clear();
        if let Some(men) = self.header.down_to {
            let opening = self.opening(self.header.nodes, random);
            let mut record = self.record(number, opening, MIDDLEGAME, men);
            // The few that reach a result are no fair sample, so none is given one.
            record.fate = Fate::BrokenOff;
            return record;
        }
        let start = match self.header.up_to {
            Some(men) => self.ending(men, random),
            None => self.varied_opening(random),
        };
        let resigns = random.u32(..PLAYED_OUT) != 0;
        let adjudication = Adjudication {
            resign: WHOLE_GAME.resign.filter(|_| resigns),
            ..WHOLE_GAME
        };
        self.record(number, start, adjudication, 0)
    }

    /// Plays from `start` to a result, or until only `down_to` men are left.
    fn record(
        &mut self,
        number: u32,
        start: Position,
        adjudication: Adjudication,
        down_to: u32,
    ) -> Record {
        let (mut record, mut game) = (Record::new(number, &start), Game::new(start));
        let mut adjudicator = Adjudicator::new(adjudication);
        let mut winner = game.outcome().map(|outcome| outcome.winner);
        while winner.is_none() && game.position().occupied().count() > down_to {
            let (mv, score) = self.advance(&mut game, self.header.nodes);
            record.push(mv, score as i16);
            winner = adjudicator.judge(&game, Some(score)).map(|end| end.winner);
        }
        if let Some(winner) = winner {
            record.fate = winner.map_or(Fate::Drawn, Fate::Won);
        }
        record
    }

    /// The position after some random moves, or the start of a game too short for them.
    fn opening(&mut self, nodes: u64, random: &mut Rng) -> Position<'a> {
        let openings = RandomOpenings {
            rules: self.rules,
            plies: RANDOM_PLIES,
            either_start: true,
            margin: LOPSIDED,
        };
        let opening = openings.make(random, |game| self.search(game, nodes).score.centipawns());
        opening.map_or(self.rules.start(), |game| game.position().clone())
    }

    /// An opening, now and then with few of its men.
    fn varied_opening(&mut self, random: &mut Rng) -> Position<'a> {
        let opening = self.opening(self.header.nodes, random);
        let tries = if random.u32(..THINNED) == 0 { TRIES } else { 0 };
        let mut endings = (0..tries).filter_map(|_| thinned(&opening, random));
        let ending = endings.find(|start| self.lead(start) <= LOPSIDED);
        ending.unwrap_or_else(|| opening.clone())
    }

    /// Where a quick game has come down to `up_to` men or somewhat fewer, with its result in doubt.
    fn ending(&mut self, up_to: u32, random: &mut Rng) -> Position<'a> {
        let nodes = self.header.nodes.min(QUICK_NODES);
        for _ in 0..TRIES {
            let mut most = random.u32(up_to - up_to / 3..=up_to);
            let mut game = Game::new(self.opening(nodes, random));
            let mut adjudicator = Adjudicator::new(MIDDLEGAME);
            let mut is_over = game.outcome().is_some();
            while !is_over {
                let men = game.position().occupied().count();
                if men <= most {
                    if IN_DOUBT.contains(&self.lead(game.position())) {
                        return game.position().clone();
                    }
                    most = men - 1;
                }
                let (_, score) = self.advance(&mut game, nodes);
                is_over = adjudicator.judge(&game, Some(score)).is_some();
            }
        }
        self.opening(nodes, random)
    }

    /// By how much either side leads.
    fn lead(&mut self, position: &Position) -> u32 {
        let result = self.search(&Game::new(position.clone()), self.header.nodes);
        result.score.centipawns().unsigned_abs()
    }

    /// Plays a move, and gives it with the mover's score.
    fn advance(&mut self, game: &mut Game, nodes: u64) -> (Move, i32) {
        let result = self.search(game, nodes);
        let mv = result.best_move().expect("an unfinished game has a move");
        game.play(mv).expect("the search plays legal moves");
        (mv, result.score.centipawns())
    }

    fn search(&mut self, game: &Game, nodes: u64) -> SearchResult {
        let limits = Limits {
            soft_nodes: Some(nodes),
            nodes: Some(nodes.saturating_mul(6)),
            shortlist: Some(SHORTLIST.max(nodes.isqrt() as usize / 2)),
            ..Limits::default()
        };
        self.searcher.search(game, &limits)
    }
}
