//! The search stack: what is known at each ply of the line being searched.

use std::ops::{Index, IndexMut};

use super::correction::MaterialKey;
use super::history::PieceTo;
use super::score::MAX_PLY;
use crate::board::Bitboard;
use crate::eval::Threats;
use crate::rules::{Move, Position};

/// A power of two lets a mask stand in for the bounds check, of which a node would have dozens.
const FRAMES: usize = (MAX_PLY + 2).next_power_of_two();

#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Frame {
    pub(super) occupied: Bitboard,
    pub(super) tt_key: u64,
    /// As `DrawClock::plies_felt`.
    pub(super) plies_felt: u32,
    pub(super) material: MaterialKey,
    /// `None` until they have been worked out.
    pub(super) threats: Option<Threats>,
    /// The evaluator's own estimate, for the transposition table.
    pub(super) estimate: Option<i16>,
    /// The static evaluation, faded and corrected. `None` in check.
    pub(super) evaluation: Option<i32>,
    pub(super) correction: i32,
    /// The move being searched from here, whether it is quiet, and by how much it is reduced.
    pub(super) mv: Move,
    pub(super) piece_to: PieceTo,
    pub(super) quiet: bool,
    pub(super) reduction: i32,
    /// The last quiet move to cause a cutoff at this ply.
    pub(super) killer: Move,
    /// The cutoffs at this ply since the node two plies up began.
    pub(super) cutoffs: u32,
}

pub(super) struct Frames(Box<[Frame; FRAMES]>);

impl Frames {
    pub(super) fn new(root: &Position) -> Self {
        let blank = Frame {
            occupied: Bitboard::EMPTY,
            tt_key: 0,
            plies_felt: 0,
            material: MaterialKey::of(root),
            threats: None,
            estimate: None,
            evaluation: None,
            correction: 0,
            mv: Move::NONE,
            piece_to: PieceTo::NONE,
            quiet: false,
            reduction: 0,
            killer: Move::NONE,
            cutoffs: 0,
        };
        let frames = vec![blank; FRAMES].try_into();
        Self(frames.expect("the length is right"))
    }
}

impl Index<usize> for Frames {
    type Output = Frame;

    #[inline(always)]
    fn index(&self, ply: usize) -> &Frame {
        debug_assert!(ply < FRAMES);
        &self.0[ply % FRAMES]
    }
}

impl IndexMut<usize> for Frames {
    #[inline(always)]
    fn index_mut(&mut self, ply: usize) -> &mut Frame {
        debug_assert!(ply < FRAMES);
        &mut self.0[ply % FRAMES]
    }
}
