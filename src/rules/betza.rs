//! How a piece moves, in Ralph Betza's letters.

use std::fmt;

use crate::board::{Jump, Jumps};
use crate::text::words::quote;

const LETTERS: &str = "the jumps W F D N A H C Z G K and the slides R B Q";

/// Moves that capture as they move and are the same in every direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Movement {
    pub(crate) jumps: Jumps,
    /// Slides as a rook.
    pub(crate) straight: bool,
    /// Slides as a bishop.
    pub(crate) diagonal: bool,
}

impl Movement {
    pub(crate) const fn jumping(jumps: Jumps) -> Self {
        Self {
            jumps,
            straight: false,
            diagonal: false,
        }
    }

    pub(crate) const fn slides(self) -> bool {
        self.straight || self.diagonal
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let significant = |c: &char| !c.is_whitespace() && !matches!(c, '+' | ',');
        let letters: String = text.chars().filter(significant).collect();
        // Betza's modifiers are small letters: `fW` must not be taken for F and W.
        if letters.contains(char::is_lowercase) && letters.contains(char::is_uppercase) {
            let text = quote(text);
            return Err(format!(
                "{text} has a modifier; pieces move and capture alike in all directions, by {LETTERS}"
            ));
        }
        let mut movement = Self::default();
        let mut previous = None;
        for letter in letters.to_ascii_uppercase().chars() {
            let jump = Jump::ALL.into_iter().find(|jump| jump.letter() == letter);
            let doubled = previous.replace(letter) == Some(letter);
            match (letter, jump) {
                ('W', _) if doubled => movement.straight = true,
                ('F', _) if doubled => movement.diagonal = true,
                _ if doubled => return Err(format!("{letter}{letter} rides; only W and F may")),
                ('R', _) => movement.straight = true,
                ('B', _) => movement.diagonal = true,
                ('Q', _) => (movement.straight, movement.diagonal) = (true, true),
                ('K', _) => movement.jumps = movement.jumps.with(Jump::W).with(Jump::F),
                (_, Some(jump)) => movement.jumps = movement.jumps.with(jump),
                (_, None) => {
                    let letter = quote(&letter.to_string());
                    return Err(format!("{letter} is no move; use {LETTERS}"));
                }
            }
        }
        if movement == Self::default() {
            return Err(format!("no move is given; use {LETTERS}"));
        }
        if movement.straight {
            movement.jumps = movement.jumps.without(Jump::W);
        }
        if movement.diagonal {
            movement.jumps = movement.jumps.without(Jump::F);
        }
        Ok(movement)
    }
}

impl fmt::Display for Movement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.straight, self.diagonal) {
            (true, true) => "Q",
            (true, false) => "R",
            (false, true) => "B",
            (false, false) => "",
        })?;
        f.write_str(&self.jumps.to_string().replace("WF", "K"))
    }
}
