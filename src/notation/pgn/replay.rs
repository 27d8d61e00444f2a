//! Turning a game's tokens into lines of legal moves.

use super::lexer::Token;
use super::{Line, Node};
use crate::board::Role;
use crate::notation::MoveError;
use crate::notation::san::{self, Wing};
use crate::rules::{Game, Move, PlayError, Position};

const MAX_DEPTH: usize = 64;
/// How many further doubtful moves are tried both ways in settling one.
const MAX_FORKS: usize = 5;

/// A line of the text, and what is wrong there.
pub(super) type Mistake = (usize, String);

#[derive(Clone)]
pub(super) struct Replay<'a, 't> {
    tokens: std::slice::Iter<'a, (usize, Token<'t>)>,
    /// Whether XBoard saved this as a game that an engine had defined for it.
    saved_by_xboard: bool,
    text_line: usize,
}

impl<'a, 't> Replay<'a, 't> {
    pub(super) fn new(tokens: &'a [(usize, Token<'t>)], saved_by_xboard: bool) -> Self {
        Self {
            tokens: tokens.iter(),
            saved_by_xboard,
            text_line: 1,
        }
    }

    /// Reads the main line, at depth 0, or a variation with its closing bracket.
    pub(super) fn line(&mut self, start: &Position, depth: usize) -> Result<Line, Mistake> {
        let mut line = Line::default();
        let (mut before, mut position) = (start.clone(), start.clone());
        let opened_at = self.text_line;
        while let Some(&(at, ref token)) = self.tokens.next() {
            self.text_line = at;
            let refuse = |cause: &str| Err((at, cause.to_owned()));
            let full = line.moves.len() == Game::MAX_PLIES;
            match (token, line.moves.last_mut()) {
                (Token::Move(_), _) if full => return refuse(&PlayError::TooLong.to_string()),
                (Token::Move(text), _) => {
                    let explain = |e| (at, format!("at {} {e}", san::move_number(&position)));
                    let mv = self.choose(&position, text).map_err(explain)?;
                    line.moves.push(Node::from(mv));
                    let after = position.after(mv);
                    before = std::mem::replace(&mut position, after);
                }
                (Token::Comment(text), None) if is_diagram(text) => {}
                (Token::Comment(text), None) => append(&mut line.comment, text),
                (Token::Comment(text), Some(node)) => append(&mut node.comment, text),
                (Token::Nag(nag), Some(node)) => node.nags.push(*nag),
                (Token::Open, _) if depth == MAX_DEPTH => {
                    return refuse(&format!("variations nest past the limit of {MAX_DEPTH}"));
                }
                (Token::Open, Some(node)) => node.variations.push(self.line(&before, depth + 1)?),
                (Token::Open, None) => return refuse("a variation comes before any move"),
                (Token::Close, _) if depth > 0 => return Ok(line),
                (Token::Close, _) => return refuse("a variation is closed that was never opened"),
                (Token::Mistake(cause), _) => return refuse(cause),
                _ => {}
            }
        }
        match depth {
            0 => Ok(line),
            _ => Err((opened_at, "a variation is never closed".to_owned())),
        }
    }

    fn choose(&self, position: &Position, text: &str) -> Result<Move, MoveError> {
        let moves = self.candidates(position, text)?;
        let Some([step, leap]) = self.doubtful_push(position, &moves) else {
            return san::only(position, text, &moves);
        };
        let reach = |mv: Move| self.clone().reach(position.after(mv), MAX_FORKS);
        Ok(if reach(leap) > reach(step) {
            leap
        } else {
            step
        })
    }

    fn candidates(&self, position: &Position, text: &str) -> Result<Vec<Move>, MoveError> {
        // XBoard counts the wings from the other side if the king starts left of the centre.
        let (king, files) = (position.king(position.turn()), position.rules().files());
        let reversed = self.saved_by_xboard && king.file() < files / 2;
        let found = match Wing::parse(text).filter(|_| reversed) {
            Some(Wing::FirstFile) => san::candidates(position, "O-O"),
            Some(Wing::LastFile) => san::candidates(position, "O-O-O")
                .ok()
                .filter(|moves| moves[0].to().file() == 1)
                .map_or_else(|| san::candidates(position, text), Ok),
            None => san::candidates(position, text),
        };
        let explain = |error: MoveError| MoveError::new(text, error.reason());
        Ok(found.map_err(explain)?.to_vec())
    }

    /// XBoard writes `e4` both for a step from e3 and for a leap from e2 over that pawn.
    fn doubtful_push(&self, position: &Position, moves: &[Move]) -> Option<[Move; 2]> {
        let mut both: [Move; 2] = moves.try_into().ok().filter(|_| self.saved_by_xboard)?;
        both.sort_by_key(|mv| mv.from().distance(mv.to()));
        let [near, far] = both.map(Move::from);
        (near != far && position.role_on(near) == Role::PAWN).then_some(both)
    }

    /// How many of the remaining moves of this line can be played from `position`.
    fn reach(mut self, mut position: Position, forks: usize) -> usize {
        let (mut played, mut depth) = (0, 0_usize);
        while let Some((_, token)) = self.tokens.next() {
            match token {
                Token::Open => depth += 1,
                Token::Close if depth == 0 => break,
                Token::Close => depth -= 1,
                Token::Move(text) if depth == 0 => {
                    let moves = self.candidates(&position, text).unwrap_or_default();
                    if let Some(both) = self.doubtful_push(&position, &moves).filter(|_| forks > 0)
                    {
                        let [a, b] =
                            both.map(|mv| self.clone().reach(position.after(mv), forks - 1));
                        return played + 1 + a.max(b);
                    }
                    let [mv] = moves[..] else { break };
                    position = position.after(mv);
                    played += 1;
                }
                _ => {}
            }
        }
        played
    }
}

/// XBoard draws the start position between two rules, in a comment before the first move.
fn is_diagram(comment: &str) -> bool {
    const RULE: &str = "--------------";
    comment.starts_with(RULE) && comment.trim_end().ends_with(RULE) && comment.contains(" to play")
}

/// Line breaks in a comment are only layout, so its words are kept with one space between.
fn append(comment: &mut String, text: &str) {
    for word in text.split_whitespace() {
        comment.extend((!comment.is_empty()).then_some(' '));
        comment.push_str(word);
    }
}
