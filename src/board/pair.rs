//! White's and Black's bitboards as one 256-bit word, so that one operation serves both.

use ethnum::U256;

use super::{Bitboard, Color, MAX_RANKS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BoardPair(U256);

impl BoardPair {
    #[inline(always)]
    pub(crate) fn new(white: Bitboard, black: Bitboard) -> Self {
        Self(U256::from_words(black.0, white.0))
    }

    #[inline(always)]
    pub(crate) fn get(self, color: Color) -> Bitboard {
        let (black, white) = self.0.into_words();
        Bitboard(color.pick(white, black))
    }

    /// The same men as the other side sees them: colours swapped and ranks reversed.
    pub(crate) fn flipped(self, ranks: u8) -> Self {
        // Reversing all 256 bits swaps the boards and reverses ranks and files; swapping
        // the bytes of each board puts its files back.
        let (black, white) = self.0.reverse_bits().into_words();
        let both = U256::from_words(black.swap_bytes(), white.swap_bytes());
        Self(both >> u32::from(MAX_RANKS - ranks))
    }

    /// A well-mixed digest, to choose a cache slot.
    #[inline(always)]
    pub(crate) fn digest(self) -> u64 {
        let fold = |board: u128, odd: u64| {
            (board as u64 ^ (board >> 47) as u64)
                .wrapping_mul(odd)
                .rotate_left(32)
        };
        let (black, white) = self.0.into_words();
        (fold(white, 0x9E37_79B9_7F4A_7C15) ^ fold(black, 0xF39C_C060_5CED_C835))
            .wrapping_mul(0xBF58_476D_1CE4_E5B9)
            >> 32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;

    fn only(name: &str) -> Bitboard {
        Bitboard::of(Square::parse(name).unwrap())
    }

    #[test]
    fn flipping_swaps_colours_and_reverses_ranks() {
        let pair = BoardPair::new(only("a2"), only("l5"));
        assert_eq!(pair.flipped(8), BoardPair::new(only("l4"), only("a7")));
        assert_eq!(pair.flipped(6), BoardPair::new(only("l2"), only("a5")));
    }
}
