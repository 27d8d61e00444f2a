//! Who attacks what: checks, pins and safe squares. A waiting piece attacks nothing.

use super::{Move, Position};
use crate::board::{
    Bitboard, Color, Piece, Role, Square, between, diagonal_attacks, diagonal_rays, pawn_captures,
    straight_attacks, straight_rays,
};

impl Position<'_> {
    /// The jumping pieces among `men` that attack `target`.
    #[inline(always)]
    fn jumping_attackers(&self, target: Square, men: Bitboard) -> Bitboard {
        let mut attackers = Bitboard::EMPTY;
        for from in self.rules.jump_sources[target] & self.jumpers & men {
            // The same piece in the other colour jumps the other way.
            let opposite = Piece::index_or_zero(self.mailbox[from]) ^ 1;
            attackers |= self.rules.capturing_jumps.targets(opposite, target) & Bitboard::of(from);
        }
        attackers
    }

    /// The pawns of `color` that attack `target`, and its jumping pieces among `men` that do.
    #[inline(always)]
    fn contact_attackers(&self, color: Color, target: Square, men: Bitboard) -> Bitboard {
        pawn_captures(!color, target) & self.pieces(color, Role::PAWN)
            | self.jumping_attackers(target, self.side(color) & men)
    }

    /// The sliders of either side that attack `target` if the men stand on `occupied`.
    #[inline(always)]
    pub(crate) fn sliding_attackers(&self, target: Square, occupied: Bitboard) -> Bitboard {
        straight_attacks(target, occupied) & self.straight
            | diagonal_attacks(target, occupied) & self.diagonal
    }

    /// The men of `color` that attack `target` if only those on `occupied` are left.
    #[inline(always)]
    pub(crate) fn attackers(&self, color: Color, target: Square, occupied: Bitboard) -> Bitboard {
        let sliders = self.sliding_attackers(target, occupied) & self.side(color);
        (self.contact_attackers(color, target, occupied) | sliders) & occupied
    }

    /// The men of both sides that attack `target` if only those on `occupied` are left.
    #[inline(always)]
    pub(crate) fn all_attackers(&self, target: Square, occupied: Bitboard) -> Bitboard {
        let pawns = pawn_captures(Color::Black, target) & self.side(Color::White)
            | pawn_captures(Color::White, target) & self.side(Color::Black);
        let jumpers = self.jumping_attackers(target, occupied);
        (pawns & self.by_role(Role::PAWN) | jumpers | self.sliding_attackers(target, occupied))
            & occupied
    }

    #[inline(always)]
    pub(crate) fn is_attacked_by(&self, color: Color, target: Square) -> bool {
        self.attackers(color, target, self.occupied()).any()
    }

    /// Every square that `color` attacks, perhaps with some that are off the board.
    #[inline(always)]
    pub(crate) fn attacked_by(&self, color: Color) -> Bitboard {
        let (own, occupied) = (self.side(color), self.occupied());
        let mut attacked = self.pieces(color, Role::PAWN).pawn_attacks(color);
        attacked |= self.jump_attacks(own);
        for from in own & self.straight {
            attacked |= straight_attacks(from, occupied);
        }
        for from in own & self.diagonal {
            attacked |= diagonal_attacks(from, occupied);
        }
        attacked
    }

    /// The squares that the jumpers among `men` attack.
    #[inline(always)]
    pub(crate) fn jump_attacks(&self, men: Bitboard) -> Bitboard {
        let mut attacked = Bitboard::EMPTY;
        for from in men & self.jumpers {
            attacked |= self.jumps_from(from);
        }
        attacked
    }

    /// The squares from which the mover's `role` would attack the other king.
    #[inline(always)]
    pub(crate) fn checking_squares(&self, role: Role) -> Bitboard {
        let them = !self.turn;
        self.rules
            .attacks(Piece::new(them, role), self.king(them), self.occupied())
    }

    /// Whether the man that makes `mv` would attack the other king, as the rest stand now.
    #[inline(always)]
    pub(crate) fn gives_direct_check(&self, mv: Move) -> bool {
        self.checking_squares(self.role_on(mv.from()))
            .contains(mv.to())
    }

    /// The squares from which some piece of the game would attack the other king, and a few more.
    #[inline(always)]
    pub(crate) fn check_sources(&self) -> Bitboard {
        let (king, occupied) = (self.king(!self.turn), self.occupied());
        self.rules.jump_sources[king]
            | straight_attacks(king, occupied)
            | diagonal_attacks(king, occupied)
    }

    /// Whether the side that has just moved is in check, which no legal position allows.
    pub(crate) fn can_take_king(&self) -> bool {
        self.is_attacked_by(self.turn, self.king(!self.turn))
    }

    /// The enemy sliders that would attack the king of the side to move on an empty board.
    #[inline(always)]
    fn snipers(&self) -> Bitboard {
        let king = self.king(self.turn);
        (straight_rays(king) & self.straight | diagonal_rays(king) & self.diagonal)
            & self.side(!self.turn)
    }

    /// `arrivals` holds every man that may have come to give check by a jump.
    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self, arrivals: Bitboard) {
        let (king, occupied) = (self.king(self.turn), self.occupied());
        let mut checkers = self.contact_attackers(!self.turn, king, arrivals);
        let mut shields = Bitboard::EMPTY;
        for sniper in self.snipers() {
            let blockers = between(king, sniper) & occupied;
            if blockers.is_empty() {
                checkers |= Bitboard::of(sniper);
            } else if !blockers.several() {
                shields |= blockers;
            }
        }
        self.checkers = checkers;
        self.pinned = shields & self.side(self.turn);
    }

    /// Where a pinned man may go. The line ends at the pinner and the king: an alfil could
    /// jump either.
    #[inline(always)]
    pub(super) fn pin_line(&self, pinned: Square) -> Bitboard {
        let (king, occupied) = (self.king(self.turn), self.occupied());
        let mut line = Bitboard::EMPTY;
        for sniper in self.snipers() {
            if between(king, sniper) & occupied == Bitboard::of(pinned) {
                line = between(king, sniper) | Bitboard::of(sniper);
            }
        }
        line
    }

    /// Where a man other than the king must go to leave his king out of check.
    #[inline(always)]
    pub(super) fn check_answers(&self) -> Bitboard {
        let Some(checker) = self.checkers.first() else {
            return self.rules.board();
        };
        let king = self.king(self.turn);
        if self.checkers.several() {
            Bitboard::EMPTY
        } else if self.jumps_from(checker).contains(king) {
            // A jump cannot be blocked, even along a line.
            self.checkers
        } else {
            self.checkers | between(king, checker)
        }
    }

    /// Those of `steps` that the king of `us` can take without being attacked there.
    #[inline(always)]
    pub(super) fn safe_king_steps(&self, us: Color, steps: Bitboard) -> Bitboard {
        let (king, enemy) = (self.king(us), self.side(!us));
        let mut safe = steps & !self.pieces(!us, Role::PAWN).pawn_attacks(!us);
        if safe.is_empty() {
            return safe;
        }
        for from in enemy & self.jumpers & self.rules.jump_sources_nearby[king] {
            safe &= !self.jumps_from(from);
        }
        // The king does not shield the squares behind him.
        let occupied = self.occupied() ^ Bitboard::of(king);
        for from in enemy & self.straight {
            if straight_rays(from).meets(safe) {
                safe &= !straight_attacks(from, occupied);
            }
        }
        for from in enemy & self.diagonal {
            if diagonal_rays(from).meets(safe) {
                safe &= !diagonal_attacks(from, occupied);
            }
        }
        safe
    }
}
