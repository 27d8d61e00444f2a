//! Threat and mobility features, the network's inputs besides the men: what is attacked, how free the sliders are, and the like.
//! A network could work these out from the men alone, but only from far more games.

use arrayvec::ArrayVec;

use crate::board::{Bitboard, Color, MAX_ROLES, Role, SQUARES};
use crate::board::{diagonal_attacks, straight_attacks};
use crate::eval::Threats;
use crate::rules::Position;

/// Counts from here up are one feature.
const COUNTS: usize = 16;

// Where each kind starts among the features of one side. Stored networks depend on these.
/// By role, by the least attacker (pawn, jumper, slider), and by whether the man is guarded.
const ATTACKED: usize = 0;
/// By the squares reached that no pawn attacks.
const STRAIGHT_SLIDER: usize = ATTACKED + MAX_ROLES * 3 * 2;
const DIAGONAL_SLIDER: usize = STRAIGHT_SLIDER + COUNTS;
/// By the attacked squares next to the king, and by those that he could go to.
const KING_DANGER: usize = DIAGONAL_SLIDER + COUNTS;
const KING_FLIGHTS: usize = KING_DANGER + COUNTS;
/// By the number of men that nothing guards.
const LOOSE: usize = KING_FLIGHTS + COUNTS;
/// An enemy man within three steps of the king, by role and by whether he is within two.
const INTRUDER: usize = LOOSE + COUNTS;
/// By the number of pieces within two steps of their king, himself among them.
const BODYGUARD: usize = INTRUDER + MAX_ROLES * 2;
/// By half the number of squares that only this side attacks.
const SPACE: usize = BODYGUARD + COUNTS;
/// By rank, and by whether the square ahead is taken or attacked.
const PASSED_PAWN: usize = SPACE + SQUARES / 2 + 1;
/// By role.
const MAY_LEAP: usize = PASSED_PAWN + 8 * 2;
const EACH_SIDE: usize = MAY_LEAP + MAX_ROLES;

/// The features of the side to move, and then of the other.
pub(crate) const FEATURES: usize = 2 * EACH_SIDE;

/// A man gives five at most, and each side five more.
pub(crate) type Features = ArrayVec<u16, { 6 * SQUARES }>;

/// Receives features.
pub(crate) trait FeatureSink {
    fn add(&mut self, feature: usize);
}

impl FeatureSink for Features {
    #[inline(always)]
    fn add(&mut self, feature: usize) {
        self.push(feature as u16);
    }
}

/// The squares that one side attacks.
#[derive(Clone, Copy)]
struct Attacks {
    by_pawns: Bitboard,
    by_jumpers: Bitboard,
    all: Bitboard,
}

/// Notes the features of one side.
struct Side<'a, S> {
    position: &'a Position<'a>,
    color: Color,
    features: &'a mut S,
}

/// Adds the features of `position` to `features`, and returns what the sides attack.
#[inline(always)]
pub(crate) fn find(position: &Position, features: &mut impl FeatureSink) -> Threats {
    // Going by colour rather than by turn makes every direction a constant.
    let white = Side::new(position, Color::White, features).attack();
    let black = Side::new(position, Color::Black, features).attack();
    Side::new(position, Color::White, features).defend(white, black);
    Side::new(position, Color::Black, features).defend(black, white);
    let (own, other) = position.turn().pick((white, black), (black, white));
    Threats {
        squares: other.all,
        victims: own.all,
    }
}

/// The same feature, but of `recast(role)` if it is of a role.
pub(crate) fn recast(feature: usize, recast: impl Fn(Role) -> Role) -> usize {
    for (first, each) in [(ATTACKED, 6), (INTRUDER, 2), (MAY_LEAP, 1)] {
        let role = (feature % EACH_SIDE).checked_sub(first).map(|at| at / each);
        if let Some(role) = role.filter(|&role| role < MAX_ROLES) {
            return feature - each * role + each * recast(Role::from_index(role)).index();
        }
    }
    feature
}

#[inline(always)]
fn count(squares: Bitboard) -> usize {
    (squares.count() as usize).min(COUNTS - 1)
}

impl<'a, S: FeatureSink> Side<'a, S> {
    #[inline(always)]
    fn new(position: &'a Position<'a>, color: Color, features: &'a mut S) -> Self {
        Self {
            position,
            color,
            features,
        }
    }

    #[inline(always)]
    fn note(&mut self, feature: usize) {
        let first = EACH_SIDE * usize::from(self.color != self.position.turn());
        self.features.add(first + feature);
    }

    #[inline(always)]
    fn attack(mut self) -> Attacks {
        let (position, us) = (self.position, self.color);
        let (own, occupied) = (position.side(us), position.occupied());
        let pawn_attacks = |color: Color| position.pieces(color, Role::PAWN).pawn_attacks(color);
        let by_pawns = pawn_attacks(us);
        let by_jumpers = by_pawns | position.jump_attacks(own);
        let (mut all, safe) = (
            by_jumpers,
            position.rules().board() & !own & !pawn_attacks(!us),
        );
        for from in own & position.straight_sliders() {
            let attacks = straight_attacks(from, occupied);
            all |= attacks;
            self.note(STRAIGHT_SLIDER + count(attacks & safe));
        }
        for from in own & position.diagonal_sliders() {
            let attacks = diagonal_attacks(from, occupied);
            all |= attacks;
            self.note(DIAGONAL_SLIDER + count(attacks & safe));
        }
        Attacks {
            by_pawns,
            by_jumpers,
            all,
        }
    }

    #[inline(always)]
    fn defend(mut self, guards: Attacks, threats: Attacks) {
        let (position, us) = (self.position, self.color);
        let (rules, own) = (position.rules(), position.side(us));
        for square in own & threats.all {
            let attacker = 2
                - usize::from(threats.by_jumpers.contains(square))
                - usize::from(threats.by_pawns.contains(square));
            let kind = 3 * position.role_on(square).index() + attacker;
            self.note(ATTACKED + 2 * kind + usize::from(guards.all.contains(square)));
        }
        let ring = rules.king_steps(position.king(us));
        self.note(KING_DANGER + count(ring & threats.all));
        self.note(KING_FLIGHTS + count(ring & !threats.all & !own));
        self.note(LOOSE + count(own & !guards.all & !position.by_role(Role::KING)));

        let (near, enemy) = (ring.widened(), position.side(!us));
        for square in enemy & near.widened() {
            let role = position.role_on(square).index();
            self.note(INTRUDER + 2 * role + usize::from(near.contains(square)));
        }
        self.note(BODYGUARD + count(near & own & !position.by_role(Role::PAWN)));
        self.note(SPACE + (guards.all & !threats.all & !own & rules.board()).count() as usize / 2);

        let stopped = (position.occupied() | threats.all).shifted(-us.forward());
        let barred = position.pieces(!us, Role::PAWN).ahead(!us);
        for pawn in position.pieces(us, Role::PAWN) & !(barred | barred.beside()) {
            let rank = usize::from(rules.relative(us, pawn).rank());
            self.note(PASSED_PAWN + 2 * rank + usize::from(stopped.contains(pawn)));
        }
        for square in own & position.may_leap() {
            self.note(MAY_LEAP + position.role_on(square).index());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Catalog;

    fn sorted_features(position: &Position) -> Vec<usize> {
        let mut features = Features::new();
        find(position, &mut features);
        features.sort_unstable();
        features.into_iter().map(usize::from).collect()
    }

    #[test]
    fn a_small_position_has_just_these_features() {
        let catalog = Catalog::default();
        let rules = catalog.get("shatranj").unwrap();
        let position = rules.position("7k/8/8/8/8/r7/P1n5/7K w").unwrap();
        let knight = rules.role_of('N').unwrap().index();
        let white = [
            ATTACKED + 2 * (3 * Role::PAWN.index() + 2),
            KING_DANGER,
            KING_FLIGHTS + 3,
            LOOSE + 1,
            BODYGUARD + 1,
            SPACE + 1,
            PASSED_PAWN + 2 + 1,
        ];
        // The rook has a2, five squares up its file, and c3 to h3: the pawn attacks b3.
        let black = [
            STRAIGHT_SLIDER + 12,
            KING_DANGER,
            KING_FLIGHTS + 3,
            LOOSE + 1,
            BODYGUARD + 1,
            SPACE + 9,
        ];
        let expected = [&white[..], &black.map(|feature| EACH_SIDE + feature)].concat();
        assert_eq!(sorted_features(&position), expected);

        let closer = rules.position("7k/8/8/8/8/r7/P4n2/6K1 w").unwrap();
        let features = sorted_features(&closer);
        assert!(features.contains(&(INTRUDER + 2 * knight + 1)));
        assert!(features.contains(&(EACH_SIDE + ATTACKED + 2 * (3 * knight + 1))));
    }

    #[test]
    fn turning_the_board_round_changes_no_feature() {
        let mut random = fastrand::Rng::with_seed(5);
        let catalog = Catalog::default();
        for rules in ["courier", "shatranj"].map(|name| catalog.get(name).unwrap()) {
            let mut position = rules.start();
            for _ in 0..3000 {
                let mv = random.choice(position.legal_moves());
                position = mv
                    .filter(|_| position.outcome().is_none())
                    .map_or(rules.start(), |mv| position.after(mv));
                let fen = position.to_string();
                let turned = rules.position(&turned(&fen)).unwrap();
                assert_eq!(
                    sorted_features(&turned),
                    sorted_features(&position),
                    "{fen}"
                );
            }
        }
    }

    /// The FEN with the board rotated and the colours changed.
    fn turned(fen: &str) -> String {
        let (board, rest) = fen.split_once(' ').unwrap();
        let runs = board
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        let swap = |&byte: &u8| char::from(byte ^ if byte.is_ascii_alphabetic() { 32 } else { 0 });
        let board: String = runs.rev().flatten().map(swap).collect();
        format!("{board} {}", if rest.starts_with('w') { 'b' } else { 'w' })
    }
}
