//! The random keys whose exclusive-or identifies a position.

use super::waits::Waits;
use crate::board::{Bitboard, BySquare, Piece, Square};

/// The finaliser of the `SplitMix64` generator.
const fn mix(seed: u64) -> u64 {
    let mut x = seed.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    x = (x ^ x >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ x >> 31
}

// The rows after the pieces' hold the rest of the state.
const EN_PASSANT: usize = Piece::COUNT;
const LEAP: usize = EN_PASSANT + 1;
const CASTLING: usize = LEAP + 1;
const WAIT: usize = CASTLING + 1;

static KEYS: [BySquare<u64>; 32] = {
    let mut keys = [BySquare::filled(0); 32];
    let mut entry = 0;
    while entry < 32 * 128 {
        keys[entry / 128].0[entry % 128] = mix(entry as u64);
        entry += 1;
    }
    keys
};

pub(super) const BLACK_TO_MOVE: u64 = mix(32 * 128);

#[inline(always)]
pub(super) fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square]
}

#[inline(always)]
pub(super) fn en_passant(square: Square) -> u64 {
    KEYS[EN_PASSANT][square]
}

/// The key of castling rights, leap rights and waiting pieces together.
#[inline]
pub(super) fn rights(castling: u8, may_leap: Bitboard, waits: Waits) -> u64 {
    let mut key = KEYS[CASTLING].0[usize::from(castling & 15)];
    for square in may_leap {
        key ^= KEYS[LEAP][square];
    }
    for square in waits.squares() {
        key ^= KEYS[WAIT + usize::from(waits.moves_left(square))][square];
    }
    key
}
