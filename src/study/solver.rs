//! Exact answers to mate problems: every defence is tried, and nothing is pruned on a guess.
//!
//! Repetition is not looked for. A quickest win never returns to a position, so after any
//! first move it reaches none for the third time.

use std::cmp::Reverse;

use crate::board::{Bitboard, BySquare, Color};
use crate::rules::{Ending, Move, Outcome, Position, Stalemate};

/// The endings that solve a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    AnyWin,
    Checkmate,
}

/// A first move that reaches the goal against every defence.
pub(crate) struct Key {
    /// The key, and then the longest defence against the quickest attack.
    pub(crate) line: Vec<Move>,
    /// How that line ends.
    pub(crate) ending: Ending,
}

/// A position, told from others by more than its hash.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Identity {
    occupied: Bitboard,
    key: u64,
    /// The plies left until the move rule draws, as far as they can matter.
    plies_left: u8,
}

/// What is proved of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Proof {
    identity: Identity,
    /// This many moves are enough.
    enough: Option<u8>,
    /// This many are not.
    too_few: u8,
}

pub(crate) struct Solver<'r> {
    root: Position<'r>,
    attacker: Color,
    goal: Goal,
    proofs: Vec<Proof>,
    /// The length of the longest line that will be tried.
    horizon: u8,
    /// How well each defence has done so far, by its two squares. It only orders moves.
    refutations: Vec<BySquare<u32>>,
}

impl<'r> Solver<'r> {
    /// The longest problem that is taken on.
    pub(crate) const MAX_MOVES: u8 = 100;

    /// A solver for problems of up to `most_moves` moves from `root`, where the game is not over.
    pub(crate) fn new(root: &Position<'r>, most_moves: u8, goal: Goal) -> Self {
        let slots = 1 << (4 * u32::from(most_moves)).min(21);
        Self {
            root: root.clone(),
            attacker: root.turn(),
            goal,
            proofs: vec![Proof::default(); slots],
            horizon: 2 * most_moves + 1,
            refutations: vec![BySquare::filled(0); crate::board::SQUARES],
        }
    }

    /// The solution that starts with `key`, if it takes at most `moves` moves.
    pub(crate) fn try_key(&mut self, key: Move, moves: u8) -> Option<Key> {
        let position = self.root.after(key);
        (self.defence_fails(&position, moves - 1)).then(|| self.play_out(key, position, moves - 1))
    }

    fn reaches_goal(&self, outcome: Outcome) -> bool {
        outcome.winner == Some(self.attacker)
            && (self.goal == Goal::AnyWin || outcome.ending == Ending::Checkmate)
    }

    /// Whether the attacker, who is to move, reaches the goal in `moves` moves or fewer.
    fn attack_wins(&mut self, position: &Position, moves: u8) -> bool {
        if let Some(outcome) = position.outcome() {
            return self.reaches_goal(outcome);
        }
        let identity = self.identify(position);
        let slot = identity.key as usize % self.proofs.len();
        let mut proof = Some(self.proofs[slot])
            .filter(|proof| proof.identity == identity)
            .unwrap_or_default();
        if moves <= proof.too_few {
            return false;
        }
        if proof.enough.is_some_and(|enough| enough <= moves) {
            return true;
        }

        let mut tries = position.legal_moves();
        if moves > 1 {
            // The fewer the replies, the sooner a try is proved.
            tries.sort_by_cached_key(|&mv| position.after(mv).move_list().len());
        }
        let wins = (tries.iter()).any(|&mv| self.defence_fails(&position.after(mv), moves - 1));
        proof.identity = identity;
        if wins {
            proof.enough = Some(moves);
        } else {
            proof.too_few = moves;
        }
        self.proofs[slot] = proof;
        wins
    }

    /// Whether every move of the defender loses to at most `moves` more of the attacker's.
    fn defence_fails(&mut self, position: &Position, moves: u8) -> bool {
        if let Some(outcome) = position.outcome() {
            return self.reaches_goal(outcome);
        }
        // Only by giving stalemate can a player lose with his own move.
        if moves == 0 && position.rules().stalemate() != Stalemate::Loses {
            return false;
        }
        let mut defences = position.legal_moves();
        defences.sort_by_key(|mv| Reverse(self.refutations[mv.from().index()][mv.to()]));
        let holds = |&mv: &Move| !self.attack_wins(&position.after(mv), moves);
        let Some(refutation) = defences.into_iter().find(holds) else {
            return true;
        };
        let record = &mut self.refutations[refutation.from().index()][refutation.to()];
        *record = record.saturating_add(1);
        false
    }

    fn identify(&self, position: &Position) -> Identity {
        let limit = position.rules().move_rule_plies();
        let left = |position: &Position| limit.map(|plies| plies - position.halfmove_clock());
        let horizon = u32::from(self.horizon);
        // If the rule is out of reach from the root, the clock tells no two positions apart.
        let in_reach = left(&self.root).is_some_and(|plies| plies <= horizon);
        let plies_left = left(position).filter(|_| in_reach).unwrap_or(horizon);
        Identity {
            occupied: position.occupied(),
            key: position.key(),
            plies_left: plies_left.min(horizon) as u8,
        }
    }

    /// Follows best play from a `position` that is lost to `moves` more of the attacker's moves.
    fn play_out(&mut self, key: Move, mut position: Position, moves: u8) -> Key {
        let mut line = vec![key];
        let mut left = moves;
        loop {
            if let Some(Outcome { ending, .. }) = position.outcome() {
                return Key { line, ending };
            }
            let options = position.legal_moves().into_iter();
            let best = if position.turn() == self.attacker {
                left -= 1;
                (options.into_iter()).find(|&mv| self.defence_fails(&position.after(mv), left))
            } else {
                let needed = |mv: Move| {
                    let next = position.after(mv);
                    ((0..left).find(|&n| self.attack_wins(&next, n)), mv)
                };
                let longest = options.map(needed).max_by_key(|(n, _)| n.unwrap_or(left));
                longest.map(|(n, mv)| {
                    left = n.unwrap_or(left);
                    mv
                })
            };
            let best = best.expect("a proved win goes on until the game ends");
            line.push(best);
            position = position.after(best);
        }
    }
}
