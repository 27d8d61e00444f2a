//! `edit`, the old way to set up a position: a line for each piece.

use crate::board::{Color, Piece, Role, Square};
use crate::rules::{FenError, Position, Rules, Setup};
use crate::text::words::quote;

pub(super) struct Editor<'r> {
    rules: &'r Rules,
    setup: Setup,
    color: Color,
    /// The first line that could not be read. The position is then not the one that was meant.
    fault: Option<String>,
}

impl<'r> Editor<'r> {
    /// The line that ends the editing.
    pub(super) const END: &'static str = ".";

    pub(super) fn new(position: &Position<'r>) -> Self {
        let setup = Setup {
            mailbox: position.setup().mailbox,
            turn: position.turn(),
            ..Setup::default()
        };
        Self {
            rules: position.rules(),
            setup,
            color: Color::White,
            fault: None,
        }
    }

    pub(super) fn apply(&mut self, line: &str) {
        match line {
            "" => {}
            "#" => self.setup.mailbox = Setup::default().mailbox,
            "c" => self.color = !self.color,
            _ => match self.placement(line) {
                Some((square, piece)) => self.setup.mailbox[square] = piece,
                None => _ = self.fault.get_or_insert_with(|| quote(line)),
            },
        }
    }

    /// Reads `Ra1`, or `xa1` for an empty square.
    fn placement(&self, line: &str) -> Option<(Square, Option<Piece>)> {
        let (letter, square) = line.split_at_checked(1)?;
        let square = Square::parse(square).filter(|&s| self.rules.board().contains(s))?;
        if letter == "x" {
            return Some((square, None));
        }
        let role = self.rules.role_of(letter.chars().next()?)?;
        Some((square, Some(Piece::new(self.color, role))))
    }

    /// The position, in which the pieces on their home squares count as unmoved.
    pub(super) fn finish(mut self) -> Result<Position<'r>, FenError> {
        if let Some(line) = self.fault {
            return Err(FenError::new(format!("{line} is no piece and square")));
        }
        let (start, men) = (self.rules.start(), self.setup.mailbox);
        let at_home = |&square: &Square| men[square] == start.piece_at(square);
        self.setup.may_leap = start.may_leap().into_iter().filter(at_home).collect();
        for castle in self.rules.castles() {
            let own = |role: Role| Piece::new(castle.color, role);
            if men[castle.squares.king_from] == Some(own(Role::KING))
                && men[castle.squares.rook_from] == self.rules.role_of('R').map(own)
            {
                self.setup.castling |= castle.right;
            }
        }
        self.setup.position(self.rules)
    }
}
