//! The refresh cache ("Finny tables"): each view's hidden layer as it last stood. When a king
//! crosses the middle, the few men that have moved since then cost far less than all of them.

use std::mem::replace;

use super::network::{Block, Network, View};
use super::simd::{minus, plus};
use crate::board::{Bitboard, BySquare, Color, MAX_ROLES, Piece, Role};
use crate::rules::Position;

struct Entry {
    men: BySquare<Option<Piece>>,
    /// The same men as sets, which show at a glance where another position differs.
    white: Bitboard,
    by_role: [Bitboard; MAX_ROLES],
    hidden: Vec<Block>,
}

pub(super) struct RefreshCache([Entry; View::COUNT]);

impl RefreshCache {
    pub(super) fn new(network: &Network) -> Self {
        Self(std::array::from_fn(|_| Entry {
            men: BySquare::filled(None),
            white: Bitboard::EMPTY,
            by_role: [Bitboard::EMPTY; MAX_ROLES],
            hidden: network.hidden_biases.clone(),
        }))
    }

    /// The hidden layer of `position` in this `view`.
    #[inline(always)]
    pub(super) fn hidden(
        &mut self,
        network: &Network,
        position: &Position,
        view: View,
    ) -> &[Block] {
        let Entry {
            men,
            white,
            by_role,
            hidden,
        } = &mut self.0[view.index()];
        let update = |set: &mut Bitboard, now: Bitboard| replace(set, now) ^ now;
        let mut changed = update(white, position.side(Color::White));
        for (role, set) in (0..MAX_ROLES).map(Role::from_index).zip(by_role) {
            changed |= update(set, position.by_role(role));
        }
        for square in changed {
            let new = position.piece_at(square);
            let old = replace(&mut men[square], new);
            let row = |piece: Piece| network.row(view.input(position.rules(), piece, square));
            for (sum, weights) in hidden.iter_mut().zip(old.map_or(&[][..], row)) {
                *sum = minus(*sum, weights);
            }
            for (sum, weights) in hidden.iter_mut().zip(new.map_or(&[][..], row)) {
                *sum = plus(*sum, weights);
            }
        }
        hidden
    }
}
