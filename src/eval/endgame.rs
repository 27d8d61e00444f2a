//! Endings that a general evaluation misjudges: material that cannot mate, and driving a lone
//! king to his end. Where baring or stalemate wins, any material may do, unless the defender has
//! a refuge.

use super::Profiles;
use super::profile::from_edge;
use crate::board::{Bitboard, Color, Jump, Role, Square};
use crate::rules::{Baring, Position, Stalemate};

/// The scale that leaves a lead whole.
pub(crate) const WHOLE: i32 = 16;
/// Puts a mating ending above any position that merely leads to it.
pub(super) const WON: i32 = 4000;
/// The worth from which a piece is no mere stepper: a knight has it, and a ferz does not.
const MINOR_PIECE: i32 = 230;
/// The least lead that usually wins against a minor piece, without pawns.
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
    if !pieces.several() || pieces.is_one_colour() && each.all(|profile| profile.colour_bound) {
        return Force::CannotMate;
    }
    // The tables show that two pieces force mate if one slides, or if they are a knight's like
    // and a schleich's. An alfil is no help.
    let helpers: Bitboard = pieces
        .into_iter()
        .filter(|&at| profiles[position.role_on(at)].roams)
        .collect();
    let any = |is: &dyn Fn(Role) -> bool| helpers.into_iter().any(|at| is(position.role_on(at)));
    let movement = |role: Role| position.rules().movement(role);
    let good_pair = any(&|role| movement(role).slides())
        || any(&|role| movement(role).jumps.meets(Jump::W))
            && any(&|role| profiles[role].value >= MINOR_PIECE);
    let bound_alike = helpers.is_one_colour() && !any(&|role| !profiles[role].colour_bound);
    if !bound_alike && (helpers.count() > 2 || helpers.several() && good_pair) {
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
    let mut worth = -8 * steps(position.king(strong), lone);
    let (mut bound, mut walkers) = (Bitboard::EMPTY, Bitboard::of(position.king(strong)));
    for square in pieces {
        let role = position.role_on(square);
        if !rules.movement(role).slides() {
            worth -= 6 * steps(square, lone);
            walkers |= Bitboard::of(square);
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
    worth -= 20 * to_corner.min().unwrap_or(0);
    worth -= 5 * from_edge(lone.file(), rules.files()).min(from_edge(lone.rank(), rules.ranks()));
    worth - 4 * room(position, strong, walkers).count() as i32
}

/// The squares that the lone king can reach before the `walkers` could guard them.
fn room(position: &Position, strong: Color, walkers: Bitboard) -> Bitboard {
    let mut open = position.rules().board() & !position.attacked_by(strong);
    let (mut room, mut guarded) = (Bitboard::of(position.king(!strong)), walkers.widened());
    if position.turn() == strong {
        guarded = guarded.widened();
        open &= !guarded;
    }
    loop {
        let wider = room | room.widened() & open;
        if wider == room {
            return room;
        }
        (room, guarded) = (wider, guarded.widened());
        open &= !guarded;
    }
}

/// How much of `WHOLE` a lead for `strong` is worth. He may have too little to win with: against a
/// refuge, or without pawns where only mate wins.
#[inline(always)]
pub(crate) fn scale(profiles: &Profiles, position: &Position, strong: Color) -> i32 {
    if let Some(refuges) = &profiles.refuges {
        return refuges.scale(position, strong);
    }
    if position.pieces(strong, Role::PAWN).any() || !only_mate_wins(position) {
        return WHOLE;
    }
    let [attack, defence] =
        [strong, !strong].map(|color| material(profiles, position, pieces(position, color)));
    let holds = defence >= MINOR_PIECE && attack - defence < WINNING_LEAD;
    match force(profiles, position, strong) {
        Force::CannotMate => 0,
        Force::Doubtful => WHOLE / 8,
        Force::Mates if holds && position.occupied().count() <= 5 => WHOLE / 3,
        Force::Mates => WHOLE,
    }
}
