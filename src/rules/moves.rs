//! Moves, packed into 18 bits.

use std::fmt;

use arrayvec::ArrayVec;

use crate::board::{MAX_ROLES, Role, SQUARES, Square};

/// No position has more moves: one that could come to have more is refused when it is set up.
pub(crate) const MAX_MOVES: usize = 1024;

pub(crate) type MoveList = ArrayVec<Move, MAX_MOVES>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    /// Any other move, leaps and double steps among them.
    Plain,
    Promotion(Role),
    EnPassant,
    Castling,
}

/// A move. Castling is the king's move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u32);

impl Move {
    pub(crate) const BITS: u32 = 18;
    /// Stands for no move where an `Option` would be too wide. It is never legal.
    pub(crate) const NONE: Self = Self(0);

    // The tags between these are promotions: no pawn becomes role 0 or 1.
    const PLAIN: u32 = 0;
    const EN_PASSANT: u32 = 1;
    const CASTLING: u32 = MAX_ROLES as u32;

    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        let tag = match kind {
            MoveKind::Plain => Self::PLAIN,
            MoveKind::Promotion(role) => role.index() as u32,
            MoveKind::EnPassant => Self::EN_PASSANT,
            MoveKind::Castling => Self::CASTLING,
        };
        Self(tag << 14 | (from.index() as u32) << 7 | to.index() as u32)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// The move with these bits, or `NONE` if no move has them.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        let on_board = bits & 127 < SQUARES as u32 && bits >> 7 & 127 < SQUARES as u32;
        if on_board && bits >> 14 <= Self::CASTLING {
            Self(bits)
        } else {
            Self::NONE
        }
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index((self.0 >> 7 & 127) as usize)
    }

    /// The square that the piece reaches.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index((self.0 & 127) as usize)
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> MoveKind {
        match self.0 >> 14 {
            Self::PLAIN => MoveKind::Plain,
            Self::EN_PASSANT => MoveKind::EnPassant,
            Self::CASTLING => MoveKind::Castling,
            role => MoveKind::Promotion(Role::from_index(role as usize)),
        }
    }

    #[inline(always)]
    pub(crate) const fn is_plain(self) -> bool {
        self.0 >> 14 == Self::PLAIN
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        match self.kind() {
            MoveKind::Promotion(role) => Some(role),
            _ => None,
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        match self.kind() {
            MoveKind::Plain => Ok(()),
            kind => write!(f, " {kind:?}"),
        }
    }
}
