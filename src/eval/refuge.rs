//! Opposite colours, in games that baring decides. A ferz or an alfil beside its king is safe from
//! all the ferzes of the other colour, so a lead in those wins nothing. A pawn counts as the ferz
//! that it will be.
//!
//! Short horizons do not teach a network this, as such a game takes hundreds of plies to draw.

use super::endgame::WHOLE;
use super::profile::Profile;
use crate::board::{Bitboard, ByColor, Color, Role};
use crate::rules::{Baring, Position, Rules};

/// What is left of a lead, by the leader's men that could attack the refuge (none or one), and by
/// his pieces that go on both colours. It follows the results of self-play in such positions.
const SCALES: [[i32; 4]; 2] = [[2, 9, 11, 13], [9, 12, 14, 15]];

pub(super) struct Refuges {
    /// The roles that stay on one colour, and whether each reaches all of it.
    bound: Vec<(Role, bool)>,
    /// The files on which a side's pawns promote on a dark square.
    dark_files: ByColor<Bitboard>,
}

impl Refuges {
    /// `None` unless baring wins, and a pawn's file decides the colour that it will be bound to.
    pub(super) fn new(rules: &Rules, profile: impl Fn(Role) -> Profile) -> Option<Self> {
        let is_bound = |role: &Role| profile(*role).colour_bound;
        let applies = matches!(rules.baring(), Baring::Wins | Baring::WinsUnlessAnswered)
            && rules.promotions().iter().all(is_bound)
            && rules.promotion_zone(Color::White) == rules.last_rank(Color::White);
        let dark_files = |color: Color| {
            let ends = rules.last_rank(color) & Bitboard::DARK;
            ends.ahead(!color)
        };
        applies.then(|| Self {
            bound: (rules.roles().filter(is_bound))
                .map(|role| (role, profile(role).roams))
                .collect(),
            dark_files: ByColor::from_fn(dark_files),
        })
    }

    /// How much of `WHOLE` a lead for `strong` is worth.
    #[inline(always)]
    pub(super) fn scale(&self, position: &Position, strong: Color) -> i32 {
        let (mut bound, mut roamers) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for &(role, roams) in &self.bound {
            bound |= position.by_role(role);
            if roams {
                roamers |= position.pieces(strong, role);
            }
        }
        let pawns = position.pieces(strong, Role::PAWN);
        let dark = roamers & Bitboard::DARK | pawns & self.dark_files[strong];
        let light = (roamers | pawns) ^ dark;
        let refuges = bound & position.side(!strong);
        let hunters = |colour: Bitboard, men: Bitboard| {
            if refuges.meets(colour) {
                men.count()
            } else {
                u32::MAX
            }
        };
        let fewest = hunters(Bitboard::DARK, dark).min(hunters(!Bitboard::DARK, light));
        let Some(scales) = SCALES.get(fewest as usize) else {
            return WHOLE;
        };
        let others = bound | position.by_role(Role::PAWN) | position.by_role(Role::KING);
        let free = |color: Color| (position.side(color) & !others).count() as usize;
        if free(strong) > free(!strong) {
            WHOLE
        } else {
            scales[free(strong).min(scales.len() - 1)]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Profiles;
    use crate::rules::Catalog;

    fn scale(game: &str, fen: &str, strong: Color) -> Option<i32> {
        let catalog = Catalog::default();
        let rules = catalog.get(game).unwrap();
        let refuges = Profiles::new(rules).refuges?;
        Some(refuges.scale(&rules.position(fen).unwrap(), strong))
    }

    #[test]
    fn a_lead_shrinks_by_how_little_could_ever_attack_the_defenders_last_piece() {
        for (white, expected) in [
            ("2Q1Q1K1/8", 2),
            ("3QQ1K1/8", 9),
            ("1Q1Q2K1/8", WHOLE),
            // The pawn on d2 will be dark, and that on e2 light.
            ("2Q1Q1K1/3P4", 2),
            ("2Q1Q1K1/4P3", 9),
            ("2Q1Q1K1/3B4", 2),
            ("2Q1Q1K1/7R", WHOLE),
        ] {
            let fen = format!("8/3q4/3k4/8/8/{white}/8 w");
            assert_eq!(
                scale("shatranj", &fen, Color::White),
                Some(expected),
                "{fen}"
            );
        }
        for (fen, expected) in [
            ("r7/3p4/2q1q1k1/8/8/3K4/3Q4/7R w", 9),
            ("r7/4p3/2q1q1k1/8/8/3K4/3Q4/7R w", 12),
            ("r7/4p3/2q1q1k1/8/8/3K4/3P4/7R w", WHOLE),
        ] {
            assert_eq!(
                scale("long-assize", fen, Color::Black),
                Some(expected),
                "{fen}"
            );
        }
    }

    #[test]
    fn there_is_no_refuge_where_only_mate_wins() {
        assert_eq!(
            scale("chess", "8/3b4/3k4/8/8/8/3B4/4K3 w", Color::White),
            None
        );
    }
}
