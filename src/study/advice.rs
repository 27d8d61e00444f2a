//! The engine's opinion of a position, always at full strength.

use std::iter::once;

use super::{Fault, Judgement};
use crate::board::Color;
use crate::eval::WdlModel;
use crate::rules::{Game, Move, Outcome};
use crate::search::{FULL_STRENGTH, Limits, Searcher};

/// The most plies of a line that is carried back from later positions.
const LONGEST_CARRIED: usize = 32;

/// A line of play and its worth.
#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub(crate) judgement: Judgement,
    pub(crate) line: Vec<Move>,
    /// What scores mean in the position.
    wdl: WdlModel,
}

impl Advice {
    pub(crate) fn over(outcome: Outcome) -> Self {
        Self {
            judgement: Judgement::Over(outcome),
            line: Vec::new(),
            wdl: WdlModel::USUAL,
        }
    }

    pub(crate) fn search(searcher: &mut Searcher, game: &Game, limits: &Limits) -> Self {
        let usual = searcher.settings;
        searcher.settings = usual.at_level(FULL_STRENGTH);
        (searcher.settings.variety, searcher.settings.lines) = (0, 1);
        let found = searcher.search(game, limits);
        searcher.settings = usual;
        Self {
            judgement: Judgement::new(found.score, game.position().turn()),
            line: found.line,
            wdl: (searcher.model(game.rules()).wdl(game.position())).normalised(),
        }
    }

    /// The best line that does not start with `mv`, if there is any other move.
    pub(super) fn without(
        searcher: &mut Searcher,
        game: &Game,
        limits: &Limits,
        mv: Move,
    ) -> Option<Self> {
        let mut limits = limits.clone();
        limits.search_moves = game.position().legal_moves();
        limits.search_moves.retain(|&other| other != mv);
        (!limits.search_moves.is_empty()).then(|| Self::search(searcher, game, &limits))
    }

    /// The best line, given that `mv` is known to lead to `played`.
    ///
    /// The later search has seen further. Where it overturns this one, its score is carried
    /// back, so that a collapse is laid at the last move that had a better alternative.
    pub(super) fn with_hindsight(
        searcher: &mut Searcher,
        game: &Game,
        limits: &Limits,
        mv: Move,
        played: &Self,
    ) -> Self {
        let (us, best) = (game.position().turn(), Self::search(searcher, game, limits));
        let known = Self {
            judgement: played.judgement.before_move_of(us),
            line: (once(mv)
                .chain(played.line.iter().copied())
                .take(LONGEST_CARRIED))
            .collect(),
            wdl: best.wdl,
        };
        let is_worse =
            |one: &Self, other: &Self| Fault::of(best.wdl, us, other.judgement, one.judgement);
        if is_worse(&best, &known).is_some() {
            return known;
        }
        if best.line.first() != Some(&mv) || is_worse(&known, &best).is_none() {
            return best;
        }
        let other = Self::without(searcher, game, limits, mv);
        (other.filter(|other| other.judgement.share(us) > known.judgement.share(us)))
            .unwrap_or(known)
    }

    /// The fault, if any, of `mover` in playing `mv` and getting `played` instead of this.
    pub(super) fn fault_of(&self, mover: Color, mv: Move, played: &Self) -> Option<Fault> {
        let differs = self.line.first().is_some_and(|&best| best != mv);
        Fault::of(self.wdl, mover, self.judgement, played.judgement).filter(|_| differs)
    }
}
