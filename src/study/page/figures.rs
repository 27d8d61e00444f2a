//! Which drawing stands for a piece. It follows from the moves, so that any game has one.

use serde::Serialize;

use crate::board::{Jump, Role};
use crate::rules::{Movement, Rules};

/// The drawings of `pieces.svg`, by the Betza letters of the piece that each one shows.
const DRAWINGS: [(&str, &str); 12] = [
    ("Q", "queen"),
    ("R", "tower"),
    ("B", "mitre"),
    ("N", "horse"),
    ("A", "elephant"),
    ("F", "gem"),
    ("W", "cap"),
    ("K", "elder"),
    ("FA", "bow"),
    ("DA", "war-elephant"),
    ("KN", "winged-horse"),
    ("KD", "crossed-shield"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Figure {
    drawing: &'static str,
    /// The piece's letter, worn where the drawing alone would mislead.
    badge: Option<char>,
}

fn exact_drawing(movement: Movement) -> Option<&'static str> {
    let letters = movement.to_string();
    let entry = DRAWINGS.iter().find(|&&(betza, _)| betza == letters);
    entry.map(|&(_, drawing)| drawing)
}

/// The drawing for the farthest-reaching part of a move.
fn nearest_drawing(movement: Movement) -> &'static str {
    match (movement.straight, movement.diagonal) {
        (true, true) => "queen",
        (true, false) => "tower",
        (false, true) => "mitre",
        _ if movement.jumps.contains(Jump::N) => "horse",
        _ if movement.jumps.contains(Jump::A) => "elephant",
        _ => "shield",
    }
}

pub(super) fn figure(rules: &Rules, role: Role) -> Figure {
    let movement = rules.movement(role);
    let twin = |other: Role| other != Role::KING && rules.movement(other) == movement;
    let has_earlier_twin = rules.roles().take(role.index()).any(twin);
    let badge = Some(rules.letter(role));
    let (drawing, badge) = match (role, exact_drawing(movement)) {
        (Role::PAWN, _) => ("pawn", None),
        (Role::KING, _) => ("king", None),
        (_, Some(drawing)) => (drawing, badge.filter(|_| has_earlier_twin)),
        (_, None) => (nearest_drawing(movement), badge),
    };
    Figure { drawing, badge }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::Catalog;

    fn figures(rules: &Rules) -> HashSet<Figure> {
        rules.roles().map(|role| figure(rules, role)).collect()
    }

    #[test]
    fn each_built_in_piece_has_a_drawing_of_its_own() {
        for rules in Catalog::default().games() {
            let figures = figures(rules);
            assert_eq!(figures.len(), rules.roles().len(), "{rules:?}");
            for Figure { drawing, badge } in figures {
                assert_eq!(badge, None, "{rules:?} {drawing}");
                assert!(super::super::PIECES.contains(&format!("<g id=\"{drawing}\">")));
            }
        }
    }

    #[test]
    fn twins_and_strangers_wear_their_letters() {
        let ini = "[game odd]\ninherit = chess\npiece.C = chancellor: RN\n\
                   piece.T = turret: R\npiece.Z = zebra: Z";
        let catalog = Catalog::from_ini(ini).unwrap();
        let rules = catalog.get("odd").unwrap();
        let of = |letter: char| {
            let Figure { drawing, badge } = figure(rules, rules.role_of(letter).unwrap());
            (drawing, badge)
        };
        assert_eq!(of('R'), ("tower", None));
        assert_eq!(of('T'), ("tower", Some('T')));
        assert_eq!(of('C'), ("tower", Some('C')));
        assert_eq!(of('Z'), ("shield", Some('Z')));
    }
}
