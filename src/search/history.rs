//! The history heuristic: how well each move has done in a thread's search so far.

use bytemuck::Zeroable;

use super::correction::CorrectionHistory;
use crate::board::{Bitboard, Color, MAX_ROLES, Piece, Role, SQUARES, Square};
use crate::eval::Threats;
use crate::rules::{Move, Position};

pub(super) const MOST: i32 = 16_384;
pub(super) const PIECE_TOS: usize = Piece::COUNT * SQUARES;

/// A piece and the square that it moves to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    /// Stands for a pass, or a move before the root: no pawn arrives on its own first rank.
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn of(position: &Position, mv: Move) -> Self {
        let piece = Piece::new(position.turn(), position.role_on(mv.from()));
        Self((piece.index() * SQUARES + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub(super) fn color(self) -> Color {
        Color::BOTH[self.index() / SQUARES % 2]
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// What the worth of a quiet move depends on, besides the move.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) threats: Threats,
    /// The last move, and the one before it.
    pub(super) earlier: [PieceTo; 2],
}

/// The scores of one piece's quiet moves, by target.
pub(super) struct Rows<'a> {
    butterfly: &'a [[HistoryEntry; 2]; SQUARES],
    continuations: [&'a [HistoryEntry; SQUARES]; 2],
}

impl Rows<'_> {
    #[inline(always)]
    pub(super) fn score(&self, to: Square, threatened: bool) -> i32 {
        self.butterfly[to.index()][usize::from(threatened)].get()
            + self.continuations[0][to.index()].get()
            + self.continuations[1][to.index()].get()
    }
}

/// A running score with gravity: it moves ever more slowly as it nears `MOST` either way.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct HistoryEntry(i16);

impl HistoryEntry {
    #[inline(always)]
    pub(super) fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn update(&mut self, bonus: i32) {
        self.0 += (bonus - self.get() * bonus.abs() / MOST) as i16;
    }
}

#[derive(Zeroable)]
pub(super) struct History {
    /// By side, origin and whether it is attacked, target and whether that is.
    butterfly: [[[[[HistoryEntry; 2]; SQUARES]; 2]; SQUARES]; 2],
    /// By an earlier move, and this one's piece and target.
    continuation: [[[HistoryEntry; SQUARES]; Piece::COUNT]; PIECE_TOS],
    /// By move and victim.
    capture: [[HistoryEntry; MAX_ROLES]; PIECE_TOS],
    pub(super) correction: CorrectionHistory,
}

impl History {
    /// Between searches: the game has moved on, so what held then holds less.
    pub(super) fn age(&mut self) {
        for row in self.butterfly.as_flattened_mut().as_flattened_mut() {
            for entry in row.as_flattened_mut() {
                entry.0 -= entry.0 / 8;
            }
        }
    }

    #[inline(always)]
    pub(super) fn rows(&self, us: Color, role: Role, from: Square, context: &Context) -> Rows<'_> {
        let (piece, threatened) = (
            Piece::new(us, role).index(),
            context.threats.squares.contains(from),
        );
        let continuation = |back: usize| &self.continuation[context.earlier[back].index()][piece];
        Rows {
            butterfly: &self.butterfly[us as usize][from.index()][usize::from(threatened)],
            continuations: [continuation(0), continuation(1)],
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, position: &Position, context: &Context, mv: Move) -> i32 {
        if position.is_noisy(mv) {
            return self.of_capture(position, mv);
        }
        let rows = self.rows(
            position.turn(),
            position.role_on(mv.from()),
            mv.from(),
            context,
        );
        rows.score(mv.to(), context.threats.squares.contains(mv.to()))
    }

    #[inline(always)]
    pub(super) fn of_capture(&self, position: &Position, mv: Move) -> i32 {
        self.capture[PieceTo::of(position, mv).index()][position.role_on(mv.to()).index()].get()
    }

    #[inline(always)]
    pub(super) fn update(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        let piece_to = PieceTo::of(position, mv);
        if position.is_noisy(mv) {
            self.capture[piece_to.index()][position.role_on(mv.to()).index()].update(bonus);
        } else {
            self.update_butterfly(position.turn(), context.threats.squares, mv, bonus);
            self.update_continuation(context.earlier, piece_to, bonus);
        }
    }

    #[inline(always)]
    pub(super) fn update_butterfly(&mut self, us: Color, threats: Bitboard, mv: Move, bonus: i32) {
        let attacked = |square: Square| usize::from(threats.contains(square));
        let row = &mut self.butterfly[us as usize][mv.from().index()][attacked(mv.from())];
        row[mv.to().index()][attacked(mv.to())].update(bonus);
    }

    #[inline(always)]
    pub(super) fn update_continuation(&mut self, earlier: [PieceTo; 2], mv: PieceTo, bonus: i32) {
        for earlier in earlier {
            if earlier != PieceTo::NONE {
                self.continuation[earlier.index()].as_flattened_mut()[mv.index()].update(bonus);
            }
        }
    }
}
