//! Squares, 128-bit bitboards and the attack tables that do not depend on a game.

mod bitboard;
mod leapers;
mod pair;
mod piece;
mod sliders;
mod square;
mod vector;

pub(crate) use bitboard::Bitboard;
pub(crate) use leapers::{Jump, Jumps, Offset, king_steps, pawn_captures};
pub(crate) use pair::BoardPair;
pub(crate) use piece::{ByColor, MAX_ROLES};
pub use piece::{Color, Piece, Role};
pub(crate) use sliders::{
    between, diagonal_attacks, diagonal_rays, straight_attacks, straight_rays,
};
pub use square::Square;
pub(crate) use square::{BySquare, MAX_FILES, MAX_RANKS, SQUARES};
