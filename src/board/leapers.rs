//! The nine elementary jumps of up to three squares, and their precomputed targets.

use std::fmt;

use super::{Bitboard, BySquare, Color, SQUARES, Square};

/// A jump in all four or eight directions, named by its Betza letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Jump {
    W,
    F,
    D,
    N,
    A,
    H,
    C,
    Z,
    G,
}

impl Jump {
    pub(crate) const ALL: [Self; 9] = {
        use Jump::{A, C, D, F, G, H, N, W, Z};
        [W, F, D, N, A, H, C, Z, G]
    };

    pub(crate) const fn letter(self) -> char {
        b"WFDNAHCZG"[self as usize] as char
    }

    /// The longer and the shorter side of the jump.
    pub(crate) const fn shape(self) -> (i8, i8) {
        match self {
            Self::W => (1, 0),
            Self::F => (1, 1),
            Self::D => (2, 0),
            Self::N => (2, 1),
            Self::A => (2, 2),
            Self::H => (3, 0),
            Self::C => (3, 1),
            Self::Z => (3, 2),
            Self::G => (3, 3),
        }
    }

    /// The targets on the largest board.
    pub(crate) const fn targets(self, from: Square) -> Bitboard {
        let (long, short) = self.shape();
        let mut targets = 0;
        let mut direction = 0;
        while direction < 8 {
            let a = if direction & 1 == 0 { long } else { -long };
            let b = if direction & 2 == 0 { short } else { -short };
            let (files, ranks) = if direction & 4 == 0 { (a, b) } else { (b, a) };
            if let Some(to) = from.offset(files, ranks) {
                targets |= Bitboard::of(to).0;
            }
            direction += 1;
        }
        Bitboard(targets)
    }
}

/// A set of jumps. It displays as Betza letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Jumps(u16);

impl Jumps {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const KING: Self = Self::NONE.with(Jump::W).with(Jump::F);

    pub(crate) const fn with(self, jump: Jump) -> Self {
        Self(self.0 | 1 << jump as u16)
    }

    pub(crate) const fn without(self, jump: Jump) -> Self {
        Self(self.0 & !(1 << jump as u16))
    }

    pub(crate) const fn contains(self, jump: Jump) -> bool {
        self.0 & 1 << jump as u16 != 0
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Jump> {
        Jump::ALL.into_iter().filter(move |&j| self.contains(j))
    }

    /// The targets on the largest board.
    #[inline]
    pub(crate) fn targets(self, from: Square) -> Bitboard {
        let add = |targets: Bitboard, jump: Jump| targets | TARGETS[jump as usize][from];
        self.iter().fold(Bitboard::EMPTY, add)
    }

    /// The targets from every square of `board`.
    pub(crate) fn table(self, board: Bitboard) -> BySquare<Bitboard> {
        let mut table = BySquare::filled(Bitboard::EMPTY);
        for from in board {
            table[from] = self.targets(from) & board;
        }
        table
    }
}

impl fmt::Display for Jumps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|j| write!(f, "{}", j.letter()))
    }
}

static TARGETS: [BySquare<Bitboard>; 9] = {
    let mut tables = [BySquare::filled(Bitboard::EMPTY); 9];
    let mut entry = 0;
    while entry < tables.len() * SQUARES {
        let (jump, from) = (entry / SQUARES, entry % SQUARES);
        tables[jump].0[from] = Jump::ALL[jump].targets(Square::from_index(from));
        entry += 1;
    }
    tables
};

/// The squares that touch `square` on the largest board.
#[inline(always)]
pub(crate) fn king_steps(square: Square) -> Bitboard {
    TARGETS[Jump::W as usize][square] | TARGETS[Jump::F as usize][square]
}

static PAWN_CAPTURES: [BySquare<Bitboard>; 2] = {
    let mut tables = [BySquare::filled(Bitboard::EMPTY); 2];
    let mut index = 0;
    while index < SQUARES {
        let from = Square::from_index(index);
        let diagonal = Jump::F.targets(from).0;
        let ahead = diagonal & Bitboard::rank((from.rank() + 1) % 8).0;
        tables[Color::White as usize].0[index] = Bitboard(ahead);
        tables[Color::Black as usize].0[index] = Bitboard(diagonal ^ ahead);
        index += 1;
    }
    tables
};

/// The squares that a pawn on `square` attacks on the largest board.
#[inline(always)]
pub(crate) fn pawn_captures(color: Color, square: Square) -> Bitboard {
    PAWN_CAPTURES[color as usize][square]
}
