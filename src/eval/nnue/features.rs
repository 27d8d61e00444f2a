//! Threat and mobility features, the network's inputs besides the men: what is attacked, how free the sliders are, and the like.
//! A network could work these out from the men alone, but only from far more games.

use crate::board::{Bitboard, Color, MAX_ROLES, Role, SQUARES, Square};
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

/// A man gives five at most, and each side five more. A power of two needs no bounds check.
const MOST: usize = (5 * SQUARES + 10).next_power_of_two();

/// Room for the features of one position.
pub(crate) struct Features([u16; MOST]);

impl Default for Features {
    fn default() -> Self {
        Self([0; MOST])
    }
}

/// The squares that one side attacks.
#[derive(Clone, Copy)]
struct Attacks {
    by_pawns: Bitboard,
    by_jumpers: Bitboard,
    all: Bitboard,
}

/// Men of either side that give a feature each, and what tells those features apart.
struct Marks {
    attacked: Bitboard,
    attacked_by_jumpers: Bitboard,
    attacked_by_pawns: Bitboard,
    guarded: Bitboard,
    intruders: Bitboard,
    near_intruders: Bitboard,
    passed_pawns: Bitboard,
    stopped: Bitboard,
}

impl Marks {
    #[inline(always)]
    fn with(&self, other: &Self) -> Self {
        Self {
            attacked: self.attacked | other.attacked,
            attacked_by_jumpers: self.attacked_by_jumpers | other.attacked_by_jumpers,
            attacked_by_pawns: self.attacked_by_pawns | other.attacked_by_pawns,
            guarded: self.guarded | other.guarded,
            intruders: self.intruders | other.intruders,
            near_intruders: self.near_intruders | other.near_intruders,
            passed_pawns: self.passed_pawns | other.passed_pawns,
            stopped: self.stopped | other.stopped,
        }
    }
}

struct Finder<'a> {
    position: &'a Position<'a>,
    list: &'a mut [u16; MOST],
    length: usize,
}

impl Features {
    /// The features of `position`, and what the sides attack.
    #[inline(always)]
    pub(crate) fn find(&mut self, position: &Position) -> (&[u16], Threats) {
        let mut finder = Finder {
            position,
            list: &mut self.0,
            length: 0,
        };
        // Going by colour rather than by turn makes every direction a constant.
        let (white, black) = (finder.attack(Color::White), finder.attack(Color::Black));
        let marks = finder.defend(Color::White, white, black);
        let marks = marks.with(&finder.defend(Color::Black, black, white));
        finder.note_men(&marks);
        let (own, other) = position.turn().pick((white, black), (black, white));
        let threats = Threats {
            squares: other.all,
            victims: own.all,
        };
        let length = finder.length % MOST;
        (&self.0[..length], threats)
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

impl Finder<'_> {
    #[inline(always)]
    fn note(&mut self, side: Color, feature: usize) {
        let first = EACH_SIDE * usize::from(side != self.position.turn());
        self.list[self.length % MOST] = (first + feature) as u16;
        self.length += 1;
    }

    #[inline(always)]
    fn attack(&mut self, us: Color) -> Attacks {
        let position = self.position;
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
            self.note(us, STRAIGHT_SLIDER + count(attacks & safe));
        }
        for from in own & position.diagonal_sliders() {
            let attacks = diagonal_attacks(from, occupied);
            all |= attacks;
            self.note(us, DIAGONAL_SLIDER + count(attacks & safe));
        }
        Attacks {
            by_pawns,
            by_jumpers,
            all,
        }
    }

    #[inline(always)]
    fn defend(&mut self, us: Color, guards: Attacks, threats: Attacks) -> Marks {
        let position = self.position;
        let (rules, own, enemy) = (position.rules(), position.side(us), position.side(!us));
        let ring = rules.king_steps(position.king(us));
        let (near, loose) = (ring.widened(), own & !guards.all);
        let space = guards.all & !threats.all & !own & rules.board();
        self.note(us, KING_DANGER + count(ring & threats.all));
        self.note(us, KING_FLIGHTS + count(ring & !threats.all & !own));
        self.note(us, LOOSE + count(loose & !position.by_role(Role::KING)));
        self.note(
            us,
            BODYGUARD + count(near & own & !position.by_role(Role::PAWN)),
        );
        self.note(us, SPACE + space.count() as usize / 2);

        let barred = position.pieces(!us, Role::PAWN).ahead(!us);
        Marks {
            attacked: own & threats.all,
            attacked_by_jumpers: own & threats.by_jumpers,
            attacked_by_pawns: own & threats.by_pawns,
            guarded: own & guards.all,
            intruders: enemy & near.widened(),
            near_intruders: enemy & near,
            passed_pawns: position.pieces(us, Role::PAWN) & !(barred | barred.beside()),
            stopped: own & (position.occupied() | threats.all).shifted(-us.forward()),
        }
    }

    /// One loop serves both sides, since the end of each is a branch that is hard to predict.
    #[inline(always)]
    fn note_men(&mut self, marks: &Marks) {
        let position = self.position;
        let man = |square: Square| (position.color_on(square), position.role_on(square).index());
        for square in marks.intruders {
            let ((side, role), near) = (man(square), marks.near_intruders.contains(square));
            self.note(!side, INTRUDER + 2 * role + usize::from(near));
        }
        for square in marks.passed_pawns {
            let (side, stopped) = (position.color_on(square), marks.stopped.contains(square));
            let rank = usize::from(position.rules().relative(side, square).rank());
            self.note(side, PASSED_PAWN + 2 * rank + usize::from(stopped));
        }
        for square in position.may_leap() {
            let (side, role) = man(square);
            self.note(side, MAY_LEAP + role);
        }
        for square in marks.attacked {
            let ((side, role), guarded) = (man(square), marks.guarded.contains(square));
            let attacker = 2
                - usize::from(marks.attacked_by_jumpers.contains(square))
                - usize::from(marks.attacked_by_pawns.contains(square));
            self.note(
                side,
                ATTACKED + 2 * (3 * role + attacker) + usize::from(guarded),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Catalog;

    fn sorted_features(position: &Position) -> Vec<usize> {
        let mut features = Features::default().find(position).0.to_vec();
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
