//! The nodes whose score needs no search: the game is over, or the tablebase has it.

use std::sync::atomic::Ordering::Relaxed;

use super::score::{self, DRAW, TABLEBASE_WIN, win_in};
use super::worker::Worker;
use crate::board::Bitboard;
use crate::rules::{Move, MoveKind, Position};
use crate::tablebase::Wdl;

/// The score at `ply` of a position that the tablebase has judged.
pub(super) fn tablebase_score(wdl: Wdl, ply: usize) -> i32 {
    let win = |plies: Option<u32>| {
        plies.map_or(TABLEBASE_WIN - ply as i32, |plies| {
            win_in(ply + plies as usize)
        })
    };
    match wdl {
        Wdl::Win(plies) => win(plies),
        Wdl::Draw => DRAW,
        Wdl::Loss(plies) => -win(plies),
    }
}

/// The move that brings back the position with this occupancy and key, if one does.
#[inline(always)]
fn move_back(position: &Position, then: Bitboard, key: u64) -> Option<Move> {
    // Only one man may stand elsewhere, which the occupancy shows at a glance.
    let (left, reached) = (position.occupied() & !then, then & !position.occupied());
    if left.several() {
        return None;
    }
    let mv = Move::new(left.first()?, reached.first()?, MoveKind::Plain);
    (position.likely_key_after(mv) == key && position.is_legal(mv)).then_some(mv)
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn known_score(&self, position: &Position, ply: usize) -> Option<i32> {
        if self.repeats(position, ply) {
            return Some(self.contempt.repetition(ply));
        }
        if let Some(outcome) = position.outcome_on_the_board() {
            return Some(score::of_outcome(outcome, position.turn(), ply));
        }
        if self.plies_left(position) == 0 {
            return Some(DRAW);
        }
        // Past the move rule the tablebase would call everything a draw.
        let wdl = self
            .tablebase?
            .wdl(position)
            .filter(|_| position.plies_left() > 0)?;
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        Some(tablebase_score(wdl, ply))
    }

    /// How many plies back a position could be the same as this one.
    #[inline(always)]
    fn reversible_plies(&self, position: &Position) -> usize {
        (position.halfmove_clock() as usize).min(self.keys.len() - self.barrier)
    }

    /// One return to a position after the root counts as a draw, since whoever wanted it could
    /// bring it about again. One from the game itself must have occurred twice.
    #[inline(always)]
    fn repeats(&self, position: &Position, ply: usize) -> bool {
        let span = self.reversible_plies(position);
        let (mut back, mut seen) = (4, false);
        while back <= span {
            if self.keys[self.keys.len() - back] == position.key() {
                if back < ply || seen {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }

    /// A move that draws at once by `repeats`. The search might well prune it, as it looks idle.
    #[inline(always)]
    pub(super) fn upcoming_repetition(&self, position: &Position, ply: usize) -> Option<Move> {
        let span = self.reversible_plies(position);
        let mut back = 3;
        while back <= span.min(ply - 1) {
            let key = self.keys[self.keys.len() - back];
            if let Some(mv) = move_back(position, self.frames[ply - back].occupied, key) {
                return Some(mv);
            }
            back += 2;
        }
        if span < ply || self.seen_twice.is_empty() {
            return None;
        }
        (self.seen_twice.iter()).find_map(|&(then, key)| move_back(position, then, key))
    }
}
