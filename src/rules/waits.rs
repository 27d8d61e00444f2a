//! Promoted pieces that may not act yet.

use crate::board::{Bitboard, Square};

pub(crate) const MAX_WAIT: u8 = 3;

/// A two-bit counter for each square: the moves that its owner must still make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Waits {
    ones: Bitboard,
    twos: Bitboard,
}

impl Waits {
    #[inline(always)]
    pub(crate) fn squares(self) -> Bitboard {
        self.ones | self.twos
    }

    pub(crate) fn moves_left(self, square: Square) -> u8 {
        u8::from(self.ones.contains(square)) + 2 * u8::from(self.twos.contains(square))
    }

    pub(crate) fn set(&mut self, square: Square, moves: u8) {
        debug_assert!(moves <= MAX_WAIT);
        let bit = Bitboard::of(square);
        self.ones = self.ones & !bit | Bitboard(bit.0 * u128::from(moves & 1));
        self.twos = self.twos & !bit | Bitboard(bit.0 * u128::from(moves >> 1));
    }

    /// Counts one move off for the pieces among `owned`, and returns those that wake.
    pub(super) fn count_down(&mut self, owned: Bitboard) -> Bitboard {
        let counting = self.squares() & owned;
        self.twos ^= counting & !self.ones;
        self.ones ^= counting;
        counting & !self.squares()
    }
}
