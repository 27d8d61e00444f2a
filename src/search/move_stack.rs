//! The scored moves of every node on the present line, in one list on the heap, so that a deep
//! search needs little stack. Most nodes end after a few moves, so picking beats sorting.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::params::Params;
use super::see;
use crate::board::{Bitboard, Role, SQUARES, Square};
use crate::eval::Model;
use crate::rules::{MAX_MOVES, Move, MoveKind, MoveSink, Position};

/// Puts the size of the victim well ahead of a capture's history.
const VICTIM_WEIGHT: i32 = 30;
const INDEX_BITS: u32 = MAX_MOVES.ilog2();
const TAKEN: i32 = i32::MIN;

/// One node's room on the stack.
pub(super) struct MoveList<'a> {
    moves: &'a mut [Move; MAX_MOVES],
    /// Each move's score above its index, so that the greatest key names the best move.
    keys: &'a mut [i32; MAX_MOVES],
    length: usize,
}

impl MoveList<'_> {
    /// `score` is within 2^20 either way.
    #[inline(always)]
    fn push(&mut self, mv: Move, score: i32) {
        let index = self.length % MAX_MOVES;
        self.keys[index] = score << INDEX_BITS | index as i32;
        self.moves[index] = mv;
        self.length += 1;
    }
}

#[derive(Default)]
pub(super) struct MoveStack {
    moves: Vec<Move>,
    keys: Vec<i32>,
    /// Where the next node's moves may begin.
    pub(super) top: usize,
}

impl MoveStack {
    /// Has `generate` write a node's moves from `start`, and returns where they lie.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        start: usize,
        generate: impl FnOnce(&mut MoveList),
    ) -> Range<usize> {
        if self.moves.len() < start + MAX_MOVES {
            self.grow(start + 2 * MAX_MOVES);
        }
        let mut list = MoveList {
            moves: self.moves[start..]
                .first_chunk_mut()
                .expect("there is room"),
            keys: self.keys[start..].first_chunk_mut().expect("there is room"),
            length: 0,
        };
        generate(&mut list);
        start..start + list.length
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.moves.resize(length, Move::NONE);
        self.keys.resize(length, TAKEN);
    }

    #[inline(always)]
    pub(super) fn take_best(&mut self, among: Range<usize>) -> Option<Move> {
        let key = self.keys[among.clone()]
            .iter()
            .copied()
            .fold(TAKEN, i32::max);
        if key == TAKEN {
            return None;
        }
        let index = among.start + key as usize % MAX_MOVES;
        self.keys[index] = TAKEN;
        Some(self.moves[index])
    }
}

/// Scores captures and promotions by what they win, and then by their history.
pub(super) struct NoisyScorer<'a, 'list> {
    pub(super) list: &'a mut MoveList<'list>,
    pub(super) position: &'a Position<'a>,
    pub(super) history: &'a History,
    pub(super) model: &'a Model,
}

impl MoveSink for NoisyScorer<'_, '_> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        let gain = see::gain(self.model, self.position, mv);
        let history = self.history.of_capture(self.position, mv);
        self.list.push(mv, VICTIM_WEIGHT * gain + history);
    }
}

/// Scores quiet moves by their history, looking up what they share only once for each piece.
pub(super) struct QuietScorer<'a, 'list> {
    pub(super) list: &'a mut MoveList<'list>,
    pub(super) position: &'a Position<'a>,
    pub(super) history: &'a History,
    pub(super) context: Context,
    /// Each piece and its targets, until `finish`: one loop for all is kinder to the code cache.
    pub(super) pieces: &'a mut ArrayVec<(Square, Bitboard), { 2 * SQUARES }>,
}

impl QuietScorer<'_, '_> {
    /// Lists the pieces' moves, with a bonus for safe checks, and for leaving a lesser man's attack
    /// rather than entering one.
    #[inline(always)]
    pub(super) fn finish(self, model: &Model, params: &Params) {
        let (position, threats) = (self.position, self.context.threats.squares);
        let them = !position.turn();
        let by_pawns = position.pieces(them, Role::PAWN).pawn_attacks(them);
        let attackers = position.side(them) & !position.by_role(Role::KING);
        let by_jumpers = by_pawns | position.jump_attacks(attackers);
        let sliders = position.straight_sliders() | position.diagonal_sliders();
        let check_sources = position.check_sources() & !threats;
        // A list of its own keeps the length in a register.
        let mut list = MoveList {
            moves: self.list.moves,
            keys: self.list.keys,
            length: self.list.length,
        };
        for &(from, targets) in self.pieces.iter() {
            let (role, first) = (position.role_on(from), list.length);
            let rows = self
                .history
                .rows(position.turn(), role, from, &self.context);
            let by_lesser = if sliders.contains(from) {
                by_jumpers
            } else {
                by_pawns
            };
            let at_stake = params.lesser_attack * model.value(role);
            let risk = |square: Square| at_stake * i32::from(by_lesser.contains(square));
            for to in targets {
                let score = rows.score(to, threats.contains(to)) + risk(from) - risk(to);
                list.push(Move::new(from, to, MoveKind::Plain), score);
            }
            if targets.meets(check_sources) {
                for to in position.checking_squares(role) & check_sources & targets {
                    let before = targets.into_iter().take_while(|&at| at != to).count();
                    list.keys[(first + before) % MAX_MOVES] += params.check_bonus << INDEX_BITS;
                }
            }
        }
        self.list.length = list.length;
    }
}

impl MoveSink for QuietScorer<'_, '_> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.list
            .push(mv, self.history.of(self.position, &self.context, mv));
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        self.pieces.push((from, targets));
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        for to in targets {
            let from = to.shifted(-step);
            let rows = (self.history).rows(self.position.turn(), Role::PAWN, from, &self.context);
            let score = rows.score(to, self.context.threats.squares.contains(to));
            self.list.push(Move::new(from, to, kind), score);
        }
    }
}
