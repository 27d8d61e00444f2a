//! Endings that a general evaluation misjudges: material that cannot mate, and driving a lone
//! king to his end. Where baring or stalemate wins, any material may do, and none of this holds.

use super::Profiles;
use super::classical::from_edge;
use crate::board::{Bitboard, Color, Role, Square};
use crate::rules::{Baring, Position, Stalemate};

/// Puts a mating ending above any position that merely leads to it.
const WON: i32 = 4000;
/// Two pieces that cannot each mate must be worth this together to force it, as chess's bishop
/// and knight do.
const MATING_PAIR: i32 = 620;
/// The least lead that usually wins without pawns.
const WINNING_LEAD: i32 = 380;

/// What a side's pieces can do against a lone king, without help from pawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Force {
    CannotMate,
    /// Mate is possible, but it cannot be forced as a rule.
    Doubtful,
    Mates,
}

fn only_mate_wins(position: &Position) -> bool {
    position.rules().baring() == Baring::Off && position.rules().stalemate() != Stalemate::Wins
}

fn pieces(position: &Position, color: Color) -> Bitboard {
    position.side(color) & !position.by_role(Role::PAWN) & !position.by_role(Role::KING)
}

fn material(profiles: &Profiles, position: &Position, men: Bitboard) -> i32 {
    let value = |square: Square| profiles[position.role_on(square)].value;
    men.into_iter().map(value).sum()
}

fn force(profiles: &Profiles, position: &Position, color: Color) -> Force {
    let pieces = pieces(position, color);
    let mut each = pieces
        .into_iter()
        .map(|square| &profiles[position.role_on(square)]);
    if each.clone().any(|profile| profile.mates_alone) {
        return Force::Mates;
    }
    let one_colour = !pieces.meets(Bitboard::DARK) || !pieces.meets(!Bitboard::DARK);
    if !pieces.several() || one_colour && each.all(|profile| profile.colour_bound) {
        return Force::CannotMate;
    }
    let slides = |square: Square| position.rules().movement(position.role_on(square)).slides();
    let enough = material(profiles, position, pieces) >= MATING_PAIR;
    if enough && (pieces.count() > 2 || pieces.into_iter().any(slides)) {
        Force::Mates
    } else {
        Force::Doubtful
    }
}

/// The worth of an ending against a lone king, if it is a sure win or a sure draw.
#[inline(always)]
pub(super) fn lone_king(profiles: &Profiles, position: &Position) -> Option<i32> {
    let weak = Color::BOTH
        .into_iter()
        .find(|&color| position.is_bare(color))?;
    let worth = against_lone_king(profiles, position, !weak)?;
    Some(if weak == position.turn() {
        -worth
    } else {
        worth
    })
}

fn against_lone_king(profiles: &Profiles, position: &Position, strong: Color) -> Option<i32> {
    if !only_mate_wins(position) {
        return None;
    }
    match force(profiles, position, strong) {
        Force::Mates => {
            let material = material(profiles, position, position.side(strong));
            Some(WON + material.min(WON) + drive(profiles, position, strong))
        }
        Force::CannotMate if position.by_role(Role::PAWN).is_empty() => Some(0),
        _ => None,
    }
}

/// Rewards confining the lone king, pushing him to a corner, and bringing the slow men up.
fn drive(profiles: &Profiles, position: &Position, strong: Color) -> i32 {
    let (rules, lone) = (position.rules(), position.king(!strong));
    let pieces = pieces(position, strong);
    let steps =
        |a: Square, b: Square| i32::from(a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank()));
    let mut worth = -12 * steps(position.king(strong), lone);
    let mut bound = Bitboard::EMPTY;
    for square in pieces {
        let role = position.role_on(square);
        if !rules.movement(role).slides() {
            worth -= 8 * steps(square, lone);
        }
        if profiles[role].colour_bound {
            bound |= Bitboard::of(square);
        }
    }

    // Without a piece that mates alone, only the corners that can be checked will do.
    let any_corner = pieces
        .into_iter()
        .any(|square| profiles[position.role_on(square)].mates_alone);
    let deadly = |corner: &Square| -> bool {
        let shade = if Bitboard::DARK.contains(*corner) {
            Bitboard::DARK
        } else {
            !Bitboard::DARK
        };
        any_corner || bound.is_empty() || bound.meets(shade)
    };
    let (right, top) = (rules.files() - 1, rules.ranks() - 1);
    let corners = [(0, 0), (0, top), (right, 0), (right, top)].map(|(f, r)| Square::new(f, r));
    let to_corner = corners
        .into_iter()
        .filter(deadly)
        .map(|corner| steps(corner, lone));
    worth -= 25 * to_corner.min().unwrap_or(0);
    worth -= 10 * from_edge(lone.file(), rules.files()).min(from_edge(lone.rank(), rules.ranks()));
    worth - 4 * room(position, strong).count() as i32
}

/// The squares that the lone king could walk to if the other side stood still.
fn room(position: &Position, strong: Color) -> Bitboard {
    let open = position.rules().board() & !position.attacked_by(strong);
    let (bottom, top) = (Bitboard::rank(0), Bitboard::rank(7));
    let mut room = Bitboard::of(position.king(!strong));
    loop {
        let column = room | (room & !top).shifted(1) | (room & !bottom).shifted(-1);
        let wider = room | (column | column.beside()) & open;
        if wider == room {
            return room;
        }
        room = wider;
    }
}

/// Shrinks `estimate` where the side that it favours has no pawns and too little to win with.
#[inline(always)]
pub(super) fn temper(profiles: &Profiles, position: &Position, estimate: i32) -> i32 {
    let strong = if estimate > 0 {
        position.turn()
    } else {
        !position.turn()
    };
    if position.pieces(strong, Role::PAWN).any() || !only_mate_wins(position) {
        return estimate;
    }
    let lead = material(profiles, position, pieces(position, strong))
        - material(profiles, position, pieces(position, !strong));
    match force(profiles, position, strong) {
        Force::CannotMate => 0,
        Force::Doubtful => estimate / 8,
        Force::Mates if lead < WINNING_LEAD && position.occupied().count() <= 5 => estimate / 3,
        Force::Mates => estimate,
    }
}
