//! Correction history: how far searches have differed from the evaluation in like positions.

use bytemuck::Zeroable;

use super::history::{HistoryEntry, MOST, PIECE_TOS, PieceTo};
use super::memory::prefetch;
use crate::board::{Bitboard, BoardPair, Color, Role, SQUARES};
use crate::rules::Position;

const SLOTS: usize = 1 << 13;
/// The ways in which positions are alike, each with a table of its own.
const KINDS: usize = 7;

/// A hash of how many men of each role each side has. Only a noisy move changes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct MaterialKey(u16);

impl MaterialKey {
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Self {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let key = position.rules().roles().fold(0, |key: u64, role| {
            let count = |color: Color| position.pieces(color, role).count();
            let counts = count(Color::White) << 8 | count(Color::Black);
            (key ^ u64::from(counts)).wrapping_mul(ODD)
        });
        Self((key >> 48) as u16)
    }
}

/// A position's slot in each table.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    turn: Color,
    slots: [usize; KINDS],
}

impl Likeness {
    #[inline(always)]
    pub(super) fn of(position: &Position, material: MaterialKey, earlier: [PieceTo; 2]) -> Self {
        let pawns = position.by_role(Role::PAWN);
        let pieces = |color: Color| BoardPair::new(Bitboard::EMPTY, position.side(color) & !pawns);
        let king = |color: Color| position.king(color).index();
        let (last, before) = (earlier[0].index(), earlier[1].index());
        Self {
            turn: position.turn(),
            slots: [
                position.split(pawns).digest() as usize,
                pieces(Color::White).digest() as usize,
                pieces(Color::Black).digest() as usize,
                material.0.into(),
                king(Color::White) * (SQUARES + 1) + king(Color::Black),
                last,
                last * (PIECE_TOS + 1) + before,
            ],
        }
    }
}

/// By side to move, and by each kind of `Likeness`.
#[derive(Zeroable)]
pub(super) struct CorrectionHistory([[[HistoryEntry; SLOTS]; KINDS]; 2]);

/// One position's entries in the `CorrectionHistory`.
pub(super) struct Correction<'a>([&'a HistoryEntry; KINDS]);

impl Correction<'_> {
    /// How much positions like this one have been underrated, in units that a weight scales.
    #[inline(always)]
    pub(super) fn get(&self) -> i32 {
        // The pawns count twice.
        self.0[0].get() + self.0.iter().map(|entry| entry.get()).sum::<i32>()
    }
}

impl CorrectionHistory {
    #[inline(always)]
    pub(super) fn find(&self, like: Likeness) -> Correction<'_> {
        let tables = &self.0[like.turn as usize];
        let mut entries = [&tables[0][0]; KINDS];
        for (kind, entry) in entries.iter_mut().enumerate() {
            *entry = &tables[kind][like.slots[kind] % SLOTS];
            prefetch(*entry);
        }
        Correction(entries)
    }

    /// Learns that a search of `depth` found `error` centipawns more than the evaluation.
    #[inline(always)]
    pub(super) fn update(&mut self, like: Likeness, error: i32, depth: i32) {
        let bonus = (2 * error * depth).clamp(-MOST / 4, MOST / 4);
        for (table, slot) in self.0[like.turn as usize].iter_mut().zip(like.slots) {
            table[slot % SLOTS].update(bonus);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Catalog;

    #[test]
    fn a_lesson_reaches_the_same_men_on_other_squares_and_no_other_army() {
        let catalog = Catalog::default();
        let like = |fen, last| {
            let position = catalog.get("shatranj").unwrap().position(fen).unwrap();
            let moves = position.legal_moves();
            let earlier = [PieceTo::of(&position, moves[last]); 2];
            Likeness::of(&position, MaterialKey::of(&position), earlier)
        };
        let mut history: Box<CorrectionHistory> = bytemuck::zeroed_box();
        history.update(like("r3k3/p7/8/8/8/8/1P6/1N2K3 w", 0), 50, 4);
        let correction = |fen| history.find(like(fen, 1)).get();
        assert_eq!(correction("6kr/7p/8/8/8/6P1/8/K5N1 w"), 400);
        assert_eq!(correction("6kn/7p/8/8/8/6P1/8/K5R1 w"), 0);
    }
}
