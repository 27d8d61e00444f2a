//! Standard algebraic notation, in each game's own letters: `Ncd3`, `lxk5`, `l1=F+`.

use super::MoveError;
use crate::board::{Role, Square};
use crate::rules::{Move, MoveKind, MoveList, Position, Rules};

/// Writes a move of `position`. One that is not legal there is written as its two squares.
pub fn write(position: &Position, mv: Move) -> String {
    let Some(after) = position.try_play(mv) else {
        return format!("{}{}", mv.from(), mv.to());
    };
    let mut text = orthodox_castling(position.rules(), mv)
        .map_or_else(|| write_squares(position, mv), str::to_owned);
    if after.in_check() {
        text.push(if after.has_legal_move() { '+' } else { '#' });
    }
    text
}

/// `O-O` is kept for the castling of chess, which no program reads in two ways.
fn orthodox_castling(rules: &Rules, mv: Move) -> Option<&'static str> {
    match (mv.kind(), rules.files(), mv.from().file(), mv.to().file()) {
        (MoveKind::Castling, 8, 4, 6) => Some("O-O"),
        (MoveKind::Castling, 8, 4, 2) => Some("O-O-O"),
        _ => None,
    }
}

fn write_squares(position: &Position, mv: Move) -> String {
    let (rules, from) = (position.rules(), mv.from());
    let role = position.role_on(from);
    let captures = position.captured(mv).is_some();
    let mut rivals = position.move_list();
    rivals.retain(|m| m.to() == mv.to() && m.from() != from && position.role_on(m.from()) == role);
    let shares_file = rivals.iter().any(|m| m.from().file() == from.file());
    let shares_rank = rivals.iter().any(|m| m.from().rank() == from.rank());
    let (file, rank) = match role {
        // A pawn that may leap the one before it has the same target as that one.
        Role::PAWN => (captures || shares_file, shares_file),
        _ if rivals.is_empty() => (false, false),
        _ => (!shares_file || shares_rank, shares_file),
    };

    let mut text = String::new();
    text.extend((role != Role::PAWN).then(|| rules.letter(role)));
    text.extend(file.then(|| from.file_letter()));
    text.extend(rank.then(|| char::from(b'1' + from.rank())));
    text.extend(captures.then_some('x'));
    text += &mv.to().to_string();
    if let Some(role) = mv.promotion() {
        text.extend(['=', rules.letter(role)]);
    }
    text
}

/// The number of the move to be made: `7.` for White, `7...` for Black.
pub(crate) fn move_number(position: &Position) -> String {
    let dots = position.turn().pick(".", "...");
    format!("{}{dots}", position.fullmove_number())
}

/// Reads a move. Marks of capture and check are optional, a needless origin does no harm, and
/// `e2e3` and `Nb1-c3` are understood.
///
/// # Errors
/// If the text names no legal move of `position`, or several.
pub fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    only(position, text, candidates(position, text)?.as_slice())
}

/// Reads what a person typed: SAN or coordinates, in any letter case that leaves one move.
/// Correct SAN always means what it says, so `bxc3` is the pawn's capture.
pub(crate) fn read_typed(position: &Position, text: &str) -> Result<Move, MoveError> {
    let text: String = text.split_whitespace().collect();
    let lower = text.to_ascii_lowercase();
    let square = |at: usize| lower.get(at..at + 2).and_then(Square::parse).is_some();
    // An `e2e4` that the pawn cannot play must not turn into the alfil's `E2e4`.
    let coordinates = square(0) && (square(2) || square(3));
    let mixed_case = text != lower && text != text.to_ascii_uppercase();
    if let Ok(mv) = read(position, &text) {
        return Ok(mv);
    }
    let mut capital = lower.clone();
    if let Some(first) = capital.get_mut(..1).filter(|_| !coordinates || mixed_case) {
        first.make_ascii_uppercase();
    }
    let readings = [&lower, &capital].map(|reading| candidates(position, reading));
    let mut moves: Vec<Move> = readings.iter().flatten().flatten().copied().collect();
    moves.dedup();
    if moves.is_empty() {
        let as_piece = mixed_case || Pattern::parse(position.rules(), &lower).is_err();
        let [as_pawn, as_named] = readings;
        let reading = if as_piece { as_named } else { as_pawn };
        reading.map_err(|error| MoveError::new(&text, error.reason()))?;
    }
    only(position, &text, &moves)
}

/// The one move among `moves`, or an error that lists them.
pub(super) fn only(position: &Position, text: &str, moves: &[Move]) -> Result<Move, MoveError> {
    match moves {
        &[mv] => Ok(mv),
        [] => Err(MoveError::new(text, "the position has no such move")),
        _ => {
            let spelled: Vec<String> = moves.iter().map(|&mv| write(position, mv)).collect();
            let reason = format!("it could be {}", spelled.join(" or "));
            Err(MoveError::new(text, reason))
        }
    }
}

/// The legal moves that `text` fits: one at least.
pub(super) fn candidates(position: &Position, text: &str) -> Result<MoveList, MoveError> {
    let refuse = |reason: String| MoveError::new(text, reason);
    let mut moves = position.move_list();
    if let Some(wing) = Wing::parse(text) {
        moves.retain(|&mut mv| wing.fits(position, mv));
        if moves.is_empty() {
            return Err(refuse("the king cannot castle on that side".to_owned()));
        }
        return Ok(moves);
    }
    let rules = position.rules();
    let pattern = Pattern::parse(rules, text).map_err(refuse)?;
    moves.retain(|&mut mv| pattern.fits(position, mv));
    let Some(&first) = moves.first() else {
        let name = pattern.role.map_or("piece", |role| rules.role_name(role));
        let origin = pattern.file.or(pattern.rank).map_or("", |_| " from there");
        return Err(refuse(format!(
            "no {name} can go to {}{origin}",
            pattern.to
        )));
    };
    if pattern.promotion.is_some() {
        moves.retain(|mv| mv.promotion() == pattern.promotion);
    }
    match first.promotion() {
        _ if !moves.is_empty() => Ok(moves),
        None => Err(refuse("it is no promotion".to_owned())),
        Some(_) => Err(refuse(super::coordinate::promotion_choices(rules))),
    }
}

fn without_marks(text: &str) -> &str {
    let marks = ['+', '#', '!', '?', ' '];
    let text = text.trim().trim_end_matches(marks);
    let text = text.strip_suffix("e.p.").unwrap_or(text);
    text.trim_end_matches(marks)
}

/// The side that `O-O` or `O-O-O` names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wing {
    LastFile,
    FirstFile,
}

impl Wing {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut noughts = without_marks(text).chars().filter(|c| !"-–".contains(*c));
        match noughts.try_fold(0, |count, c| "Oo0".contains(c).then_some(count + 1)) {
            Some(2) => Some(Self::LastFile),
            Some(3) => Some(Self::FirstFile),
            _ => None,
        }
    }

    /// A king's leap along his first rank counts, since XBoard writes it as castling.
    fn fits(self, position: &Position, mv: Move) -> bool {
        let (from, to) = (mv.from(), mv.to());
        let sideways = position.role_on(from) == Role::KING && from.rank() == to.rank();
        let leaps = sideways && from.distance(to) > 1 && position.rules().castles().is_empty();
        (leaps || mv.kind() == MoveKind::Castling) && (to > from) == (self == Self::LastFile)
    }
}

/// What a written move says about itself.
struct Pattern {
    /// `None` where two squares are all that is given.
    role: Option<Role>,
    file: Option<u8>,
    rank: Option<u8>,
    to: Square,
    promotion: Option<Role>,
}

impl Pattern {
    fn parse(rules: &Rules, text: &str) -> Result<Self, String> {
        let malformed = || "expected a move such as e3, Nc3 or b1c3".to_owned();
        let role_of = |letter: u8| {
            let (letter, game) = (letter.to_ascii_uppercase().into(), rules.name());
            (rules.role_of(letter)).ok_or_else(|| format!("{letter} is no piece of {game}"))
        };
        let text = without_marks(text).replace(['-', '–', '×', ':', '=', '/'], "");
        let mut rest = text.as_bytes();

        let promotion = take_last(&mut rest, u8::is_ascii_alphabetic);
        let rank = |c: &u8| (b'1'..=b'8').contains(c);
        let file = |c: &u8| (b'a'..=b'l').contains(c);
        let to_rank = take_last(&mut rest, rank).ok_or_else(malformed)?;
        let to_file = take_last(&mut rest, file).ok_or_else(malformed)?;
        take_last(&mut rest, |&c| c == b'x');
        let rank = take_last(&mut rest, rank).map(|c| c - b'1');
        let file = take_last(&mut rest, file).map(|c| c - b'a');
        let role = match *rest {
            [] if file.and(rank).is_some() => None,
            [] => Some(Role::PAWN),
            [letter @ b'A'..=b'Z'] => Some(role_of(letter)?),
            _ => return Err(malformed()),
        };
        Ok(Self {
            role,
            file,
            rank,
            to: Square::new(to_file - b'a', to_rank - b'1'),
            promotion: promotion.map(role_of).transpose()?,
        })
    }

    /// Whether all but the promotion agrees with `mv`.
    fn fits(&self, position: &Position, mv: Move) -> bool {
        let from = mv.from();
        // A pawn's file is given if, and only if, it captures.
        let pawn_agrees = (from.file() != self.to.file()) == self.file.is_some();
        mv.to() == self.to
            && self.file.is_none_or(|file| file == from.file())
            && self.rank.is_none_or(|rank| rank == from.rank())
            && self.role.is_none_or(|role| role == position.role_on(from))
            && (self.role != Some(Role::PAWN) || self.rank.is_some() || pawn_agrees)
    }
}

fn take_last(bytes: &mut &[u8], wanted: impl Fn(&u8) -> bool) -> Option<u8> {
    let (&last, rest) = bytes.split_last().filter(|(last, _)| wanted(last))?;
    *bytes = rest;
    Some(last)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::coordinate;
    use crate::rules::Catalog;

    /// The b-pawn and the courier can both take on c3; an alfil stands on c2, a pawn on e2.
    const CROWDED: &str = "11k/12/12/12/12/2p9/1PEBP7/KN10 w";

    fn typed(text: &str) -> Result<String, String> {
        let catalog = Catalog::default();
        let rules = catalog.get("courier").unwrap();
        read_typed(&rules.position(CROWDED).unwrap(), text)
            .map(|mv| coordinate::write(rules, mv))
            .map_err(|error| error.reason().to_owned())
    }

    #[test]
    fn any_letter_case_serves_where_one_move_fits() {
        for (texts, expected) in [
            (&["e3", "E3", "E2E3", "e2-e3", " e2 e3 "][..], "e2e3"),
            (&["Ee4", "ee4", "EE4", "C2E4"], "c2e4"),
            (&["nxc3", "NXC3", "nc3"], "b1c3"),
            (&["bxc3"], "b2c3"),
            (&["Bxc3", "Bc3"], "d2c3"),
            (&["be3", "BE3"], "d2e3"),
        ] {
            for text in texts {
                assert_eq!(typed(text).as_deref(), Ok(expected), "{text}");
            }
        }
    }

    #[test]
    fn a_doubtful_move_is_refused() {
        assert_eq!(typed("BXC3").unwrap_err(), "it could be bxc3 or Bxc3");
        assert_eq!(
            typed("e2e4").unwrap_err(),
            "no piece can go to e4 from there"
        );
        assert_eq!(typed("ne4").unwrap_err(), "no knight can go to e4");
        assert_eq!(typed("e5").unwrap_err(), "no pawn can go to e5");
        assert!(typed("").is_err() && typed("é4").is_err());
    }
}
