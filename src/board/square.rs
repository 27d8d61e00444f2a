//! Squares, numbered file by file so that an 8x8 board is the low 64 bits of a 12x8 one.

use std::fmt;
use std::ops::{Index, IndexMut};

pub(crate) const MAX_FILES: u8 = 12;
pub(crate) const MAX_RANKS: u8 = 8;
pub(crate) const SQUARES: usize = (MAX_FILES * MAX_RANKS) as usize;

/// A square from a1 to l8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    #[inline(always)]
    pub(crate) const fn new(file: u8, rank: u8) -> Self {
        debug_assert!(file < MAX_FILES && rank < MAX_RANKS);
        Self(file * MAX_RANKS + rank)
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < SQUARES);
        Self(index as u8)
    }

    /// Reads a name such as `l8`, in either letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let &[file, rank] = text.as_bytes() else {
            return None;
        };
        let file = file.to_ascii_lowercase().wrapping_sub(b'a');
        let rank = rank.wrapping_sub(b'1');
        (file < MAX_FILES && rank < MAX_RANKS).then(|| Self::new(file, rank))
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The file, counting from 0 for the a-file.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 / MAX_RANKS
    }

    /// The rank, counting from 0 for White's first.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 % MAX_RANKS
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    /// The square `delta` places on in index order, which must exist.
    #[inline(always)]
    pub(crate) const fn shifted(self, delta: i8) -> Self {
        Self(self.0.wrapping_add_signed(delta))
    }

    /// The square so many files and ranks away, if the largest board has it.
    pub(crate) const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        let file = self.file().wrapping_add_signed(files);
        let rank = self.rank().wrapping_add_signed(ranks);
        if file < MAX_FILES && rank < MAX_RANKS {
            Some(Self::new(file, rank))
        } else {
            None
        }
    }

    /// The number of king steps to `other`.
    #[inline]
    pub(crate) fn distance(self, other: Self) -> u8 {
        let files = self.file().abs_diff(other.file());
        files.max(self.rank().abs_diff(other.rank()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One value for each square. Padding to a power of two lets a mask stand in for the bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
pub(crate) struct BySquare<T>(pub(crate) [T; 128]);

impl<T: Copy> BySquare<T> {
    pub(crate) const fn filled(value: T) -> Self {
        Self([value; 128])
    }
}

impl<T> Index<Square> for BySquare<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, square: Square) -> &T {
        &self.0[square.index() & 127]
    }
}

impl<T> IndexMut<Square> for BySquare<T> {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.index() & 127]
    }
}
