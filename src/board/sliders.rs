//! Attacks of sliding pieces on the largest board.
//!
//! A file or a diagonal meets each rank at most once, so its men gather into a byte, and a 4 KiB
//! table gives the ranks reached. A rank's men gather into a bit for each file, and the nearest on
//! either side bound the files reached.

use super::vector::EVERY_BYTE;
use super::{Bitboard, BySquare, SQUARES, Square, vector};

/// The four lines through a square, without the square itself.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lines {
    file: Bitboard,
    rank: Bitboard,
    rising: Bitboard,
    falling: Bitboard,
}

/// The squares from `from` in one direction, up to but without `stop` or the edge.
const fn ray(from: Square, files: i8, ranks: i8, stop: usize) -> u128 {
    let mut squares = 0;
    let mut at = from;
    while let Some(next) = at.offset(files, ranks) {
        if next.index() == stop {
            break;
        }
        squares |= Bitboard::of(next).0;
        at = next;
    }
    squares
}

const fn line(through: Square, files: i8, ranks: i8) -> Bitboard {
    Bitboard(ray(through, files, ranks, SQUARES) | ray(through, -files, -ranks, SQUARES))
}

const fn lines(through: Square) -> Lines {
    Lines {
        file: line(through, 0, 1),
        rank: line(through, 1, 0),
        rising: line(through, 1, 1),
        falling: line(through, 1, -1),
    }
}

static LINES: BySquare<Lines> = {
    let mut table = BySquare::filled(Lines {
        file: Bitboard::EMPTY,
        rank: Bitboard::EMPTY,
        rising: Bitboard::EMPTY,
        falling: Bitboard::EMPTY,
    });
    let mut index = 0;
    while index < SQUARES {
        table.0[index] = lines(Square::from_index(index));
        index += 1;
    }
    table
};

/// By a slider's rank and the occupancy of ranks 2 to 7: the ranks it reaches, in every byte.
static RANKS_REACHED: [[u64; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut entry = 0;
    while entry < 8 * 64 {
        let (rank, inner) = (entry / 64, entry % 64);
        let mut reached = 0;
        let mut to = 0;
        while to < 8 {
            let (low, high) = if to < rank { (to, rank) } else { (rank, to) };
            if to != rank && (inner << 1) & ((1 << high) - (2 << low)) == 0 {
                reached |= 1 << to;
            }
            to += 1;
        }
        table[rank][inner] = reached * EVERY_BYTE;
        entry += 1;
    }
    table
};

static BETWEEN: [BySquare<Bitboard>; SQUARES] = {
    let mut table = [BySquare::filled(Bitboard::EMPTY); SQUARES];
    let mut entry = 0;
    while entry < SQUARES * SQUARES {
        let (from, to) = (entry / SQUARES, entry % SQUARES);
        let (a, b) = (Square::from_index(from), Square::from_index(to));
        let files = b.file() as i8 - a.file() as i8;
        let ranks = b.rank() as i8 - a.rank() as i8;
        if from != to && (files == 0 || ranks == 0 || files.abs() == ranks.abs()) {
            table[from].0[to] = Bitboard(ray(a, files.signum(), ranks.signum(), to));
        }
        entry += 1;
    }
    table
};

/// By the zeros below a file's bit: the files up to it. By those above: the files from it on.
static FILES_REACHED: [[Bitboard; 33]; 2] = {
    let (mut table, mut file) = ([[Bitboard::ALL; 33]; 2], 0);
    while file < 16 {
        table[0][file] = Bitboard(u128::MAX >> (8 * (15 - file)));
        table[1][31 - file] = Bitboard(u128::MAX << (8 * file));
        file += 1;
    }
    table
};

#[inline(always)]
fn across_ranks(from: Square, line: Bitboard, occupied: Bitboard) -> Bitboard {
    let inner = usize::from(vector::ranks_of((line & occupied).0)) >> 1 & 63;
    line & Bitboard(vector::twice(RANKS_REACHED[from.rank() as usize][inner]))
}

#[inline(always)]
fn along_rank(from: Square, line: Bitboard, occupied: Bitboard) -> Bitboard {
    let (men, right) = (vector::files_of((line & occupied).0), !0 << from.file());
    let [up_to, on_from] = &FILES_REACHED;
    line & up_to[(men & right).trailing_zeros() as usize]
        & on_from[(men & !right).leading_zeros() as usize]
}

/// What a rook on `from` attacks.
#[inline(always)]
pub(crate) fn straight_attacks(from: Square, occupied: Bitboard) -> Bitboard {
    let lines = &LINES[from];
    across_ranks(from, lines.file, occupied) | along_rank(from, lines.rank, occupied)
}

/// What a bishop on `from` attacks.
#[inline(always)]
pub(crate) fn diagonal_attacks(from: Square, occupied: Bitboard) -> Bitboard {
    let lines = &LINES[from];
    across_ranks(from, lines.rising, occupied) | across_ranks(from, lines.falling, occupied)
}

/// What a rook on `from` attacks on an empty board.
#[inline(always)]
pub(crate) fn straight_rays(from: Square) -> Bitboard {
    LINES[from].file | LINES[from].rank
}

/// What a bishop on `from` attacks on an empty board.
#[inline(always)]
pub(crate) fn diagonal_rays(from: Square) -> Bitboard {
    LINES[from].rising | LINES[from].falling
}

/// The squares strictly between two on a line; none if they share no line.
#[inline(always)]
pub(crate) fn between(a: Square, b: Square) -> Bitboard {
    BETWEEN[a.index()][b]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_reaches_just_the_squares_with_nothing_between() {
        let mut random = fastrand::Rng::with_seed(1);
        for from in (0..SQUARES).map(Square::from_index) {
            for _ in 0..200 {
                let occupied = Bitboard(random.u128(..1 << 96) & random.u128(..));
                let open = |rays: Bitboard| -> Bitboard {
                    let clear = |&to: &Square| !between(from, to).meets(occupied);
                    rays.into_iter().filter(clear).collect()
                };
                assert_eq!(straight_attacks(from, occupied), open(straight_rays(from)));
                assert_eq!(diagonal_attacks(from, occupied), open(diagonal_rays(from)));
            }
        }
    }
}
