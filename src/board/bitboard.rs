//! Sets of squares. Each file is one byte, so a pawn step is a shift by one.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, Square, vector};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Zeroable)]
pub(crate) struct Bitboard(pub(crate) u128);

impl Bitboard {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self(u128::MAX);
    /// The squares of a1's colour.
    pub(crate) const DARK: Self = Self(0xAA55_AA55_AA55_AA55_AA55_AA55);

    #[inline(always)]
    pub(crate) const fn of(square: Square) -> Self {
        // A load beats a 128-bit shift by a variable amount.
        const SINGLES: &[u128; 128] = &{
            let (mut singles, mut index) = ([1; 128], 0);
            while index < 128 {
                singles[index] <<= index;
                index += 1;
            }
            singles
        };
        Self(SINGLES[square.index() & 127])
    }

    #[inline(always)]
    pub(crate) const fn file(file: u8) -> Self {
        Self(0xFF << (8 * file))
    }

    #[inline(always)]
    pub(crate) const fn rank(rank: u8) -> Self {
        Self(0x0101_0101_0101_0101_0101_0101 << rank)
    }

    /// A whole board of this size.
    pub(crate) fn rectangle(files: u8, ranks: u8) -> Self {
        let squares = |file: u8| (0..ranks).map(move |rank| Square::new(file, rank));
        (0..files).flat_map(squares).collect()
    }

    #[inline(always)]
    pub(crate) const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub(crate) const fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(crate) fn contains(self, square: Square) -> bool {
        self.meets(Self::of(square))
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        (self & other).any()
    }

    /// Whether the squares are all light or all dark.
    pub(crate) fn is_one_colour(self) -> bool {
        !self.meets(Self::DARK) || !self.meets(!Self::DARK)
    }

    #[inline(always)]
    pub(crate) const fn first(self) -> Option<Square> {
        if self.is_empty() {
            None
        } else {
            Some(Square::from_index(self.0.trailing_zeros() as usize))
        }
    }

    /// Every square moved by `delta` places of index. Nothing stops a rank from wrapping.
    #[inline(always)]
    pub(crate) const fn shifted(self, delta: i8) -> Self {
        if delta >= 0 {
            Self(self.0 << delta)
        } else {
            Self(self.0 >> -delta)
        }
    }

    /// The squares in front of these pawns. No pawn is on a last rank, so none wraps.
    #[inline(always)]
    pub(crate) fn pushed(self, color: Color) -> Self {
        Self(color.pick(vector::up::<1>(self.0), vector::down::<1>(self.0)))
    }

    /// Every square moved `RANKS` forward for `color`. Those that leave their file are dropped.
    #[inline(always)]
    fn advanced<const RANKS: i32>(self, color: Color) -> Self {
        let files = |ranks: u8| Self(u128::from_ne_bytes([ranks; 16]));
        color.pick(
            Self(vector::up::<RANKS>(self.0)) & files(!0 << RANKS),
            Self(vector::down::<RANKS>(self.0)) & files(!0 >> RANKS),
        )
    }

    /// Every square in front of these on their files, as `color` sees it.
    #[inline(always)]
    pub(crate) fn ahead(self, color: Color) -> Self {
        let mut ahead = self.advanced::<1>(color);
        ahead |= ahead.advanced::<1>(color);
        ahead |= ahead.advanced::<2>(color);
        ahead | ahead.advanced::<4>(color)
    }

    /// The squares to the left and right of these, perhaps one file past the board.
    #[inline(always)]
    pub(crate) fn beside(self) -> Self {
        Self(vector::beside(self.0))
    }

    /// These squares and all that touch them, perhaps past the last file.
    #[inline(always)]
    pub(crate) fn widened(self) -> Self {
        let column = self | self.advanced::<1>(Color::White) | self.advanced::<1>(Color::Black);
        column | column.beside()
    }

    /// The squares that these pawns attack, perhaps one file past the board.
    #[inline(always)]
    pub(crate) fn pawn_attacks(self, color: Color) -> Self {
        self.pushed(color).beside()
    }
}

macro_rules! bit_operator {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident, $step:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(vector::$step(self.0, other.0))
            }
        }

        impl $assign for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

bit_operator!(BitAnd bitand, BitAndAssign bitand_assign, and);
bit_operator!(BitOr bitor, BitOrAssign bitor_assign, or);
bit_operator!(BitXor bitxor, BitXorAssign bitxor_assign, xor);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let add = |set: Self, square: Square| set | Self::of(square);
        squares.into_iter().fold(Self::EMPTY, add)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a bitboard, in index order.
#[derive(Clone)]
pub(crate) struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
