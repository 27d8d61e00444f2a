//! Static exchange evaluation (SEE): what a series of captures on one square comes to.

use crate::board::{Bitboard, Role, pawn_captures};
use crate::eval::Model;
use crate::rules::{Move, Position};

/// The material that `mv` wins before any reply.
#[inline(always)]
pub(super) fn gain(model: &Model, position: &Position, mv: Move) -> i32 {
    let promoted = mv
        .promotion()
        .map_or(0, |role| model.value(role) - model.value(Role::PAWN));
    position.captured(mv).map_or(0, |role| model.value(role)) + promoted
}

/// Whether `mv` wins `threshold` or more if both sides then capture on its square for as long
/// as it pays. Pins are ignored. `threats` holds every square that the other side attacks.
#[inline(always)]
pub(super) fn wins_at_least(
    model: &Model,
    position: &Position,
    threats: Bitboard,
    mv: Move,
    threshold: i32,
) -> bool {
    let surplus = gain(model, position, mv) - threshold;
    let at_stake = model.value(mv.promotion().unwrap_or(position.role_on(mv.from())));
    // A slider that the move would uncover attacks the square that it leaves.
    let is_safe = || !threats.contains(mv.to()) && !threats.contains(mv.from());
    surplus >= 0
        && (surplus >= at_stake
            || is_safe()
            || !falls_to_pawn(model, position, mv, surplus - at_stake)
                && survives(model, position, mv, surplus - at_stake))
}

/// Most exchanges that lose, lose a piece for a pawn. `balance` is as in `survives`.
#[inline(always)]
fn falls_to_pawn(model: &Model, position: &Position, mv: Move, balance: i32) -> bool {
    let pawns = position.pieces(!position.turn(), Role::PAWN);
    balance + model.value(Role::PAWN) < 0 && pawn_captures(position.turn(), mv.to()).meets(pawns)
}

/// `balance` is the mover's surplus, less than nothing, should his piece be taken for free.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn survives(model: &Model, position: &Position, mv: Move, mut balance: i32) -> bool {
    let target = mv.to();
    let mut occupied = position.occupied() ^ Bitboard::of(mv.from());
    let mut attackers = position.all_attackers(target, occupied);
    // The side that loses the argument unless it captures.
    let mut side = !position.turn();
    loop {
        let own = attackers & position.side(side);
        if own.is_empty() {
            break;
        }
        let mut roles = model.roles_by_value().iter().copied();
        let role = roles
            .find(|&role| position.by_role(role).meets(own))
            .unwrap_or(Role::KING);
        if role == Role::KING && attackers.meets(position.side(!side)) {
            break;
        }
        side = !side;
        balance = -balance - 1 - model.value(role);
        if balance >= 0 {
            break;
        }
        let candidates = (own & position.by_role(role)).0;
        occupied ^= Bitboard(candidates & candidates.wrapping_neg());
        attackers = (attackers | position.sliding_attackers(target, occupied)) & occupied;
    }
    side != position.turn()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::coordinate;
    use crate::rules::Catalog;

    #[test]
    fn exchanges_count_jumpers_and_sliders_behind_one_another() {
        let catalog = Catalog::default();
        let rules = catalog.get("courier").unwrap();
        let model = Model::new(rules, None);
        let value = |letter| model.value(rules.role_of(letter).unwrap());
        for (fen, expected) in [
            ("11k/12/12/3n8/12/12/3R8/K11 w", value('N')),
            ("11k/5e6/12/3n8/12/12/3R8/K11 w", value('N') - value('R')),
            (
                "11k/5e6/12/3n8/12/12/3R8/K2R8 w",
                value('N') - value('R') + value('E'),
            ),
            ("12/12/3k8/3n8/12/12/3R8/K2R8 w", value('N')),
        ] {
            let position = rules.position(fen).unwrap();
            let threats = position.attacked_by(!position.turn());
            let mv = coordinate::read(&position, "d2d5").unwrap();
            assert!(
                wins_at_least(&model, &position, threats, mv, expected),
                "{fen}"
            );
            assert!(
                !wins_at_least(&model, &position, threats, mv, expected + 1),
                "{fen}"
            );
        }
    }
}
