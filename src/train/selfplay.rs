//! Plays the games that evaluations learn from.

use std::sync::{Arc, Mutex, PoisonError};

use super::data::{Fate, Header, Record, Writer};
use super::thinning::thinned;
use crate::playout::{self, Adjudication, Adjudicator, DrawRule, RandomOpenings, ResignRule};
use crate::rules::{Game, Position, Rules};
use crate::search::{Limits, Network, SearchResult, Searcher};

const HASH_MEGABYTES: usize = 2;
/// The fewest moves that are searched past the first ply. Trying all at each depth would take
/// most of a small search's nodes.
const SHORTLIST: usize = 6;
const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 6..=17;
/// An opening that leaves one side further ahead than this is drawn again.
const LOPSIDED: u32 = 400;
const ADJUDICATION: Adjudication = Adjudication {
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
const MIDDLEGAME_WON: ResignRule = ResignRule {
    score: 450,
    moves: 2,
};
/// In one game of so many nobody resigns, so that won endings are seen too.
const PLAYED_OUT: u32 = 8;
/// One game in so many starts with few men.
const THINNED: u32 = 4;
/// After so many uneven starts of that kind, the game starts with all its men.
const THINNING_TRIES: usize = 20;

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
        let mut game = Game::new(self.opening(random));
        let mut record = Record::new(number, game.position());
        let played_out = random.u32(..PLAYED_OUT) == 0;
        let down_to = self.header.down_to;
        let mut adjudicator = Adjudicator::new(Adjudication {
            resign: match down_to {
                Some(_) => Some(MIDDLEGAME_WON),
                None => ADJUDICATION.resign.filter(|_| !played_out),
            },
            ..ADJUDICATION
        });

        let mut winner = game.outcome().map(|outcome| outcome.winner);
        while winner.is_none() && game.position().occupied().count() > down_to.unwrap_or(0) {
            let result = self.search(&game);
            let mv = result.best_move().expect("an unfinished game has a move");
            let score = result.score.centipawns();
            record.push(mv, score as i16);
            game.play(mv).expect("the search plays legal moves");
            winner = adjudicator.judge(&game, Some(score)).map(|end| end.winner);
        }
        // The few middlegames that reach a result are no fair sample, so none is given one.
        if let (Some(winner), None) = (winner, down_to) {
            record.fate = winner.map_or(Fate::Drawn, Fate::Won);
        }
        record
    }

    /// The position after some random moves, or the start of a game too short for them.
    fn opening(&mut self, random: &mut fastrand::Rng) -> Position<'a> {
        let openings = RandomOpenings {
            rules: self.rules,
            plies: RANDOM_PLIES,
            either_start: true,
            margin: LOPSIDED,
        };
        let opening = openings.make(random, |game| self.search(game).score.centipawns());
        let opening = opening.map_or(self.rules.start(), |game| game.position().clone());
        let tries = if random.u32(..THINNED) == 0 && self.header.down_to.is_none() {
            THINNING_TRIES
        } else {
            0
        };
        let mut endings = (0..tries).filter_map(|_| thinned(&opening, random));
        let is_open = |start: &Position| {
            self.search(&Game::new(start.clone()))
                .score
                .centipawns()
                .unsigned_abs()
                <= LOPSIDED
        };
        endings.find(is_open).unwrap_or_else(|| opening.clone())
    }

    fn search(&mut self, game: &Game) -> SearchResult {
        let limits = Limits {
            soft_nodes: Some(self.header.nodes),
            nodes: Some(self.header.nodes.saturating_mul(6)),
            shortlist: Some(SHORTLIST.max(self.header.nodes.isqrt() as usize / 2)),
            ..Limits::default()
        };
        self.searcher.search(game, &limits)
    }
}
