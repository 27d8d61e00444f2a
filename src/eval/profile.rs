//! What a piece is like, worked out from its moves alone.

use std::ops::Index;

use super::refuge::Refuges;
use super::terms::{FULL_PHASE, Tally, Tapered};
use super::weights::{MATERIAL, PAWN};
use crate::board::{Bitboard, Color, Jumps, MAX_ROLES, Piece, Role, Square, between};
use crate::board::{diagonal_rays, king_steps, straight_rays};
use crate::rules::{Movement, Rules};

/// The share of squares taken to be empty when a slider's reach is estimated.
const OPENNESS: f64 = 0.75;

/// The steps from the nearer end of a row of `length` squares.
#[inline(always)]
pub(super) fn from_edge(at: u8, length: u8) -> i32 {
    at.min(length - 1 - at).into()
}

/// The kinds of piece that share positional weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum PieceClass {
    #[default]
    Stepper,
    Jumper,
    Bishop,
    Rook,
    Compound,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Profile {
    pub(super) class: PieceClass,
    /// Ten times its mean number of jumps, of single steps among those, of straight slides and
    /// of diagonal slides; the square of their sum; that sum times the share of the board that
    /// it can never reach; and a constant.
    pub(super) traits: [i32; 7],
    pub(super) usual_mobility: i32,
    pub(super) value: i32,
    /// Whether it stays on squares of one colour.
    pub(super) colour_bound: bool,
    /// Whether it reaches about half of the board or more, as an alfil does not.
    pub(super) roams: bool,
    /// Whether it can check a cornered king and bar the square beside him at once.
    pub(super) mates_alone: bool,
}

impl Profile {
    fn new(rules: &Rules, role: Role) -> Self {
        let (board, movement) = (rules.board(), rules.movement(role));
        let mean = |of: &dyn Fn(Square) -> f64| -> f64 {
            board.into_iter().map(of).sum::<f64>() / f64::from(board.count())
        };
        let slides = |can: bool, rays: fn(Square) -> Bitboard| -> f64 {
            let chance = |from: Square, to: Square| OPENNESS.powi(between(from, to).count() as i32);
            let reach = |from: Square| {
                (rays(from) & board)
                    .into_iter()
                    .map(|to| chance(from, to))
                    .sum()
            };
            if can { mean(&reach) } else { 0.0 }
        };
        let piece = Piece::new(Color::White, role);
        // A jump that only moves, or only captures, counts for half.
        let jumps_within = |from: Square, within: Bitboard| -> f64 {
            let both = [rules.jumps(piece, from), rules.quiet_jumps(piece, from)];
            f64::from(both.map(|to| (to & within).count()).iter().sum::<u32>()) / 2.0
        };
        let jumps = mean(&|from| jumps_within(from, board));
        let steps = mean(&|from| jumps_within(from, king_steps(from)));
        let straight = slides(movement.straight, straight_rays);
        let diagonal = slides(movement.diagonal, diagonal_rays);
        let total = jumps + straight + diagonal;

        let moves = |from: Square| rules.quiet_moves(piece, from, Bitboard::EMPTY);
        let range = range(moves, Square::new(2, 2));
        let unreachable = 1.0 - f64::from(range.count()) / f64::from(board.count());
        let traits = [
            jumps,
            steps,
            straight,
            diagonal,
            total * total / 10.0,
            total * unreachable,
            1.0,
        ];
        let traits = traits.map(|figure| (10.0 * figure).round() as i32);

        let mut worth = Tapered::default();
        count_material(&traits, 1, &mut worth);
        Self {
            class: class(movement),
            traits,
            usual_mobility: (total * OPENNESS).round() as i32,
            value: worth.at(FULL_PHASE / 2).max(50),
            colour_bound: !range.meets(!Bitboard::DARK),
            roams: 3 * range.count() > board.count(),
            mates_alone: mates_alone(rules, role),
        }
    }
}

/// A piece that goes by direction must do so along both edges: a gold general can, a khon cannot.
fn mates_alone(rules: &Rules, role: Role) -> bool {
    let covers = |color: Color, beside: Square| -> bool {
        let corner = Bitboard::of(Square::new(0, 0)) | Bitboard::of(beside);
        let attacks = |from| rules.attacks(Piece::new(color, role), from, Bitboard::EMPTY);
        (rules.board().into_iter()).any(|from| attacks(from) & corner == corner)
    };
    let is_directed = rules.movement(role).is_directed();
    (Color::BOTH.into_iter()).any(|color| {
        covers(color, Square::new(1, 0)) && (!is_directed || covers(color, Square::new(0, 1)))
    })
}

/// Every square that a piece can come to from `start`.
fn range(moves: impl Fn(Square) -> Bitboard, start: Square) -> Bitboard {
    let (mut reached, mut frontier) = (Bitboard::EMPTY, Bitboard::of(start));
    while frontier.any() {
        reached |= frontier;
        let next = frontier.into_iter().map(&moves);
        frontier = next.fold(Bitboard::EMPTY, |all, targets| all | targets) & !reached;
    }
    reached
}

fn class(movement: Movement) -> PieceClass {
    let only_steps = movement.all_jumps().minus(Jumps::KING).is_empty();
    match (movement.straight, movement.diagonal) {
        (false, false) if only_steps => PieceClass::Stepper,
        (false, false) => PieceClass::Jumper,
        (false, true) if only_steps => PieceClass::Bishop,
        (true, false) if only_steps => PieceClass::Rook,
        _ => PieceClass::Compound,
    }
}

#[inline(always)]
pub(super) fn count_material(traits: &[i32], pieces: i32, tally: &mut impl Tally) {
    for (index, &figure) in traits.iter().enumerate() {
        tally.add(MATERIAL + index, figure * pieces);
    }
}

/// The profile of each role in a game.
pub(crate) struct Profiles {
    roles: [Profile; MAX_ROLES],
    pub(super) by_value: Vec<Role>,
    /// The value of the best promotion, in hundreds.
    pub(super) prospect: i32,
    pub(super) refuges: Option<Refuges>,
}

impl Profiles {
    pub(crate) fn new(rules: &Rules) -> Self {
        let mut roles = [Profile::default(); MAX_ROLES];
        for role in rules.roles().filter(|&role| role > Role::KING) {
            roles[role.index()] = Profile::new(rules, role);
        }
        let mut pawn = Tapered::default();
        pawn.add(PAWN, 1);
        roles[Role::PAWN.index()].value = pawn.at(FULL_PHASE / 2);

        let value = |role: &Role| roles[role.index()].value;
        let mut by_value: Vec<Role> = rules.roles().collect();
        by_value.sort_by_key(|role| (*role == Role::KING, value(role)));
        let best_promotion = rules.promotions().iter().map(value).max().unwrap_or(0);
        Self {
            roles,
            by_value,
            refuges: Refuges::new(rules, |role| roles[role.index()]),
            prospect: (best_promotion + 50) / 100,
        }
    }
}

impl Index<Role> for Profiles {
    type Output = Profile;

    #[inline(always)]
    fn index(&self, role: Role) -> &Profile {
        &self.roles[role.index()]
    }
}
