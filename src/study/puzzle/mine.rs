//! Finds puzzles in games: scores point at a moment, a glance sifts, and a deep search decides.

use super::{LONGEST_WIN, Puzzle, forced_win, themes};
use crate::board::{Color, Role};
use crate::eval::MAX_EVALUATION;
use crate::notation::coordinate;
use crate::rules::{Game, Move, Position};
use crate::search::{Limits, Searcher};
use crate::study::Judgement;
use crate::study::advice::Advice;
use crate::study::material::Values;

/// The nodes for each position of a game that brings no scores.
const SCAN_NODES: u64 = 600;
/// A candidate must hold up in a search of this share of the nodes before it gets them all.
const GLANCE: u64 = 16;
/// What a search of this many nodes overlooks is hard to see.
const OBVIOUS_NODES: u64 = 150;

/// The share of the point that the solution must reach.
const WINNING: f64 = 0.68;
/// The most that the next best move may reach, and the least by which it must fall short.
const NOT_WINNING: f64 = 0.66;
const CLEAR_GAP: f64 = 0.2;
/// The rise in a side's share from one of its moves to the next that hints at a tactic.
const SWING: f64 = 0.14;
/// The share that a defence keeps, and the most that any other move may.
const HOLDING: std::ops::Range<f64> = 0.42..WINNING;
const LOSING: f64 = 0.24;
/// The most plies of a solution that wins material.
const LONGEST_LINE: usize = 7;

pub(crate) struct Miner {
    /// For each search that checks a puzzle.
    nodes: u64,
    /// A puzzle must have one of these, if there are any.
    themes: Vec<String>,
}

/// The one clearly best line, and whether it only holds the game.
type Solution = (Vec<Move>, bool);

/// The searches that look into one candidate.
struct Assay<'a> {
    searcher: &'a mut Searcher,
    values: Values,
    /// The opponent's move that sets the puzzle, and the position before it.
    last: Move,
    before: &'a Position<'a>,
}

/// Winning a piece makes a puzzle even where it does not win the game, so scores are left raw.
fn prepare(searcher: &mut Searcher) {
    searcher.clear();
    searcher.settings.raw_scores = true;
}

impl Miner {
    pub(crate) fn new(nodes: u64, themes: Vec<String>) -> Self {
        Self { nodes, themes }
    }

    /// Rough scores for a game that brings none.
    pub(crate) fn scan(searcher: &mut Searcher, game: &Game) -> Vec<i32> {
        prepare(searcher);
        let limits = Limits::nodes(SCAN_NODES);
        let score = |position: &Position| {
            let found = searcher.search(&Game::new(position.clone()), &limits);
            found.score.centipawns()
        };
        game.positions()[..game.moves().len()]
            .iter()
            .map(score)
            .collect()
    }

    /// The puzzles in `game`, given the mover's rough score, in centipawns, before each move.
    pub(crate) fn mine(&self, searcher: &mut Searcher, game: &Game, scores: &[i32]) -> Vec<Puzzle> {
        let (mut puzzles, mut free_from) = (Vec::new(), 1);
        for index in 2..scores.len().min(game.moves().len()) {
            if !is_turning_point(scores[index - 2], scores[index]) {
                continue;
            }
            // A shallow search sees a combination only once it has begun. Between lies the
            // other side's last chance.
            for ply in index - 2..=index {
                let Some(last) = ply.checked_sub(1).filter(|_| ply >= free_from) else {
                    continue;
                };
                let (before, mv) = (&game.positions()[last], game.moves()[last]);
                if let Some(puzzle) = self.examine(searcher, before, mv) {
                    // What comes of missing a defence would give that defence away.
                    free_from = ply + puzzle.line.len() + 2;
                    puzzles.push(puzzle);
                }
            }
        }
        puzzles
    }

    /// The puzzle that arises when `last` is played in `before`, if one does.
    pub(super) fn examine(
        &self,
        searcher: &mut Searcher,
        before: &Position,
        last: Move,
    ) -> Option<Puzzle> {
        let start = before.after(last);
        if start.outcome().is_some() || start.move_list().len() <= 2 {
            return None;
        }
        prepare(searcher);
        let mut assay = Assay {
            searcher,
            values: Values::new(start.rules()),
            last,
            before,
        };
        let obvious = assay.best(&start, OBVIOUS_NODES).line;
        let mut wanted_solution = |nodes| {
            let (line, defends) = assay.solution(nodes)?;
            let themes = themes::find(&assay.values, &start, &line, defends);
            let is_wanted = |theme: &String| themes.contains(&theme.as_str());
            (self.themes.is_empty() || self.themes.iter().any(is_wanted)).then_some((line, themes))
        };
        wanted_solution(self.nodes.div_ceil(GLANCE))?;
        let (line, themes) = wanted_solution(self.nodes)?;

        let wins = themes::end_of(&start, &line).is_some();
        let write = |&mv: &Move| coordinate::write(start.rules(), mv);
        let mut puzzle = Puzzle {
            id: id(&start),
            game: start.rules().name().to_owned(),
            fen: before.to_string(),
            last: Some(write(&last)),
            line: line.iter().map(write).collect(),
            wins_in: wins.then_some(line.len().div_ceil(2) as u8),
            grade: themes::grade(&line, &themes, obvious.first() == line.first()),
            themes: themes.into_iter().map(str::to_owned).collect(),
            rating: None,
        };
        puzzle.rating = Some(puzzle.rate(searcher, &puzzle.start(start.rules()).ok()?));
        Some(puzzle)
    }

    /// A puzzle from a file, with a rating, if each of its moves is still the one that a search finds.
    pub(crate) fn reexamine(
        &self,
        searcher: &mut Searcher,
        puzzle: &Puzzle,
        start: &Game,
    ) -> Option<Puzzle> {
        let is_wanted =
            self.themes.is_empty() || self.themes.iter().any(|theme| puzzle.has_theme(theme));
        (is_wanted && puzzle.is_best(searcher, start, self.nodes)).then(|| Puzzle {
            rating: puzzle.rating.or_else(|| Some(puzzle.rate(searcher, start))),
            ..puzzle.clone()
        })
    }
}

impl Puzzle {
    /// Whether a search of so many nodes chooses each move of the line. A win is proved instead.
    pub(super) fn is_best(&self, searcher: &mut Searcher, start: &Game, nodes: u64) -> bool {
        let mut game = start.clone();
        if let Some(moves) = self.wins_in {
            return (self.hint(start))
                .is_some_and(|key| forced_win(start.position(), key, moves).is_some());
        }
        searcher.clear();
        while let Some(mv) = self.hint(&game) {
            let is_own = game.position().turn() == start.position().turn();
            let mut best = || Advice::search(searcher, &game, &Limits::nodes(nodes)).line;
            if is_own && best().first() != Some(&mv) || game.play(mv).is_err() {
                return false;
            }
        }
        true
    }
}

impl Assay<'_> {
    fn best(&mut self, position: &Position, nodes: u64) -> Advice {
        let game = Game::new(position.clone());
        Advice::search(self.searcher, &game, &Limits::nodes(nodes))
    }

    /// The worth of the best move but `mv`, if there is another.
    fn next_best(&mut self, position: &Position, mv: Move, nodes: u64) -> Option<Judgement> {
        let (game, limits) = (Game::new(position.clone()), Limits::nodes(nodes));
        Advice::without(self.searcher, &game, &limits, mv).map(|other| other.judgement)
    }

    /// Whether `best` wins, and no other move comes near it.
    fn stands_alone(&mut self, position: &Position, best: &Advice, nodes: u64) -> bool {
        let (side, share) = (position.turn(), best.judgement.share(position.turn()));
        let falls_short =
            |other: Judgement| other.share(side) <= NOT_WINNING.min(share - CLEAR_GAP);
        share >= WINNING && (self.next_best(position, best.line[0], nodes)).is_none_or(falls_short)
    }

    /// As searches of so many nodes find it.
    fn solution(&mut self, nodes: u64) -> Option<Solution> {
        let start = self.before.after(self.last);
        let best = self.best(&start, nodes);
        if HOLDING.contains(&best.judgement.share(start.turn())) {
            return self
                .only_defence(&start, &best, nodes)
                .map(|mv| (vec![mv], true));
        }
        self.winning_line(start, &best, nodes)
            .map(|line| (line, false))
    }

    /// The first move of `best`, if all others lose. Taking a man, or one of a few ways out of
    /// check, is too plain to be a puzzle.
    fn only_defence(&mut self, start: &Position, best: &Advice, nodes: u64) -> Option<Move> {
        let mv = *best
            .line
            .first()
            .filter(|&&mv| !start.is_noisy(mv) && start.move_list().len() > 4)?;
        (self.next_best(start, mv, nodes)?.share(start.turn()) <= LOSING).then_some(mv)
    }

    fn winning_line(&mut self, start: Position, best: &Advice, nodes: u64) -> Option<Vec<Move>> {
        let side = start.turn();
        if let Judgement::WinIn(winner, moves) = best.judgement {
            let moves = u8::try_from(moves).ok().filter(|_| winner == side)?;
            return self.quickest_win(&start, best.line[0], moves, nodes);
        }
        // What `last` took is counted, so that taking back is no puzzle.
        let line = [&[self.last], &best.line[..]].concat();
        let haul = self.values.gain(self.before, &line, side)?;
        if 2 * haul.worth < 3 * self.values.of(Role::PAWN) {
            return None;
        }
        // The solution ends with the solver's last capture or promotion.
        let mut positions = vec![start];
        for &mv in &best.line[..haul.plies - 1] {
            positions.push(positions.last()?.after(mv));
        }
        let mut own_plies = (0..haul.plies - 1).step_by(2);
        let end = own_plies.rfind(|&ply| positions[ply].is_noisy(best.line[ply]))?;
        if end >= LONGEST_LINE || !self.stands_alone(&positions[0], best, nodes) {
            return None;
        }
        for ply in (2..=end).step_by(2) {
            // These searches start from what the earlier ones have left in the hash table.
            let (position, nodes) = (&positions[ply], nodes.div_ceil(2));
            let next = self.best(position, nodes);
            if next.line.first() != best.line.get(ply) || !self.stands_alone(position, &next, nodes)
            {
                return None;
            }
        }
        Some(best.line[..=end].to_vec())
    }

    /// The proved line of a win in `moves` that starts with `key`, unless another move wins
    /// nearly as fast.
    fn quickest_win(
        &mut self,
        start: &Position,
        key: Move,
        moves: u8,
        nodes: u64,
    ) -> Option<Vec<Move>> {
        let rivals = |other: Judgement| {
            matches!(other, Judgement::WinIn(winner, slower)
                if winner == start.turn() && slower <= u32::from(moves) + 2)
        };
        if moves > LONGEST_WIN || self.next_best(start, key, nodes).is_some_and(rivals) {
            return None;
        }
        // Where giving stalemate loses, a win can end with the defender's move.
        forced_win(start, key, moves).filter(|line| line.len() % 2 == 1)
    }
}

/// A digest of the game's name, the men and the side to move. Players' progress depends on it.
fn id(start: &Position) -> String {
    let fen = start.to_string();
    let words: Vec<&str> = [start.rules().name()]
        .into_iter()
        .chain(fen.split(' ').take(2))
        .collect();
    format!("{:08x}", crc32fast::hash(words.join(" ").as_bytes()))
}

/// Whether a side has come into a win between its score at one move and at its next.
fn is_turning_point(earlier: i32, now: i32) -> bool {
    let [from, to] = [earlier, now].map(|score| Judgement::Centipawns(score).share(Color::White));
    now > MAX_EVALUATION && earlier <= MAX_EVALUATION
        || to >= WINNING && from <= NOT_WINNING && to - from >= SWING
}
