//! Turning a game's tokens into lines of legal moves.

use std::mem;

use super::lexer::Token;
use super::{Line, Mistake, Node, game_courier};
use crate::board::{Color, Role};
use crate::notation::MoveError;
use crate::notation::san;
use crate::notation::san::spelling::{Fits, Spelling, Wing};
use crate::rules::{Game, Move, PlayError, Position};

const MAX_DEPTH: usize = 64;
/// The glyph that is written `N`.
const NOVELTY: u8 = 146;
/// How many further doubtful moves are tried both ways in settling one.
const MAX_FORKS: usize = 5;
/// How many tokens are looked at after each of them.
const MAX_FORESIGHT: usize = 1000;

/// A line while it is being read.
struct LineBuilder<'r> {
    line: Line,
    position: Position<'r>,
    /// The position before the last move.
    before: Position<'r>,
    /// Whose move the number since the last move is for, if there has been one.
    numbered: Option<Color>,
    /// Glyphs and variations that were written before the move that they belong to.
    early: Node,
    /// The most plies by which the author's numbers have run ahead of the moves.
    lead: Option<i64>,
}

impl LineBuilder<'_> {
    fn push(&mut self, mv: Move) {
        let early = mem::replace(&mut self.early, Node::null());
        self.line.moves.push(Node { mv, ..early });
        self.numbered = None;
        self.before.clone_from(&self.position);
    }

    fn comment(&mut self, text: &str) {
        let place = match (self.early.variations.last_mut(), self.line.moves.last_mut()) {
            (Some(variation), _) => &mut variation.afterword,
            (None, Some(node)) => match node.variations.last_mut() {
                Some(variation) => &mut variation.afterword,
                None => &mut node.comment,
            },
            (None, None) if is_diagram(text) => return,
            (None, None) => &mut self.line.comment,
        };
        append(place, text);
    }

    /// Numbers may be wrong, but one that jumps after a comment shows moves that were lost in it.
    fn number(&mut self, number: u32, dots: u8, after_comment: bool) -> Result<(), &'static str> {
        self.numbered = Some(side_of(dots));
        if dots == 0 {
            return Ok(());
        }
        let ply = |number: u32, side: Color| 2 * i64::from(number) + side.pick(0, 1);
        let position = &self.position;
        let lead = ply(number, side_of(dots)) - ply(position.fullmove_number(), position.turn());
        if after_comment && self.lead.is_some_and(|earlier| lead > earlier + 1) {
            return Err("moves are missing before this number; a comment may have taken them in");
        }
        self.lead = self.lead.max(Some(lead));
        Ok(())
    }

    fn glyph(&mut self, nag: u8) {
        let last = (self.line.moves.last_mut()).filter(|_| self.numbered.is_none());
        last.unwrap_or(&mut self.early).nags.push(nag);
    }

    /// What waited for a move that never came goes with the last one.
    fn finish(mut self) -> Result<Line, &'static str> {
        let Node {
            nags, variations, ..
        } = self.early;
        let Some(last) = self.line.moves.last_mut() else {
            for nag in nags {
                append(&mut self.line.comment, &format!("${nag}"));
            }
            let line = variations.is_empty().then_some(self.line);
            return line.ok_or("a variation comes before any move");
        };
        last.nags.extend(nags);
        for mut sequel in variations {
            let mut first = Node::from(last.mv);
            first.comment = mem::take(&mut sequel.comment);
            sequel.moves.insert(0, first);
            last.variations.push(sequel);
        }
        Ok(self.line)
    }
}

fn side_of(dots: u8) -> Color {
    if dots > 1 { Color::Black } else { Color::White }
}

#[derive(Clone)]
pub(super) struct Replay<'a, 't> {
    tokens: std::slice::Iter<'a, (usize, Token<'t>)>,
    /// Whether XBoard saved this as a game that an engine had defined for it.
    saved_by_xboard: bool,
}

impl<'a, 't> Replay<'a, 't> {
    pub(super) fn new(tokens: &'a [(usize, Token<'t>)], saved_by_xboard: bool) -> Self {
        Self {
            tokens: tokens.iter(),
            saved_by_xboard,
        }
    }

    pub(super) fn main_line(mut self, start: &Position) -> Result<Line, Mistake> {
        self.line(start, 0, 0)
    }

    /// Reads the main line, at depth 0, or a variation with its closing bracket.
    fn line(&mut self, start: &Position, depth: usize, opened: usize) -> Result<Line, Mistake> {
        let mut builder = LineBuilder {
            line: Line::default(),
            position: start.clone(),
            before: start.clone(),
            numbered: None,
            early: Node::null(),
            lead: None,
        };
        let (mut end, mut after_comment) = (opened, false);
        while let Some(&(at, token)) = self.tokens.next() {
            let refuse = |cause: &str| (at, cause.to_owned());
            end = at;
            match token {
                Token::Move(_) | Token::Null if builder.line.moves.len() == Game::MAX_PLIES => {
                    return Err(refuse(&PlayError::TooLong.to_string()));
                }
                Token::Move(text) => {
                    let position = &builder.position;
                    let explain = |e| (at, format!("at {} {e}", san::move_number(position)));
                    let mv = self.choose(position, text).map_err(explain)?;
                    builder.push(mv);
                    builder.position.play(mv);
                }
                Token::Null | Token::Dash => {
                    self.pass(&mut builder, token, depth).map_err(refuse)?;
                }
                Token::Number(n, dots) => builder.number(n, dots, after_comment).map_err(refuse)?,
                Token::Comment(text) => builder.comment(text),
                Token::Nag(NOVELTY) if builder.numbered.is_some() => {
                    return Err(refuse("the letter N stands apart from its square"));
                }
                Token::Nag(nag) => builder.glyph(nag),
                Token::Open if depth == MAX_DEPTH => {
                    return Err((at, format!("variations nest past the limit of {MAX_DEPTH}")));
                }
                Token::Open => self.variation(&mut builder, depth + 1, at)?,
                Token::Close if depth > 0 => return builder.finish().map_err(refuse),
                Token::Close => return Err(refuse("a variation is closed that was never opened")),
                Token::Mistake(cause) => return Err(refuse(cause)),
                Token::Result(result) if depth > 0 => builder.comment(result),
                Token::Result(_) => {}
            }
            after_comment = matches!(token, Token::Comment(_));
        }
        match depth {
            0 => builder.finish().map_err(|cause| (end, cause.to_owned())),
            _ => Err((opened, "a variation is never closed".to_owned())),
        }
    }

    /// The next token that is no comment or glyph.
    fn peek(&self) -> Option<Token<'t>> {
        let mut tokens = self.tokens.clone().take(MAX_FORESIGHT).map(|&(_, t)| t);
        tokens.find(|token| !matches!(token, Token::Comment(_) | Token::Nag(_)))
    }

    /// A variation replaces the move before it, unless its number shows that it follows that move.
    fn variation(
        &mut self,
        builder: &mut LineBuilder,
        depth: usize,
        at: usize,
    ) -> Result<(), Mistake> {
        let next = (builder.position.fullmove_number(), builder.position.turn());
        let follows = matches!(self.peek(), Some(Token::Number(n, d)) if (n, side_of(d)) == next);
        let (start, node) = match builder.line.moves.last_mut() {
            Some(last) if !follows => (&builder.before, last),
            _ => (&builder.position, &mut builder.early),
        };
        let variation = self.line(start, depth, at)?;
        if variation != Line::default() {
            node.variations.push(variation);
        }
        Ok(())
    }

    /// A null move, or a dash, which is one only where a move is missing.
    fn pass(
        &self,
        builder: &mut LineBuilder,
        token: Token,
        depth: usize,
    ) -> Result<(), &'static str> {
        let turn = builder.position.turn();
        let before_number = matches!(self.peek(), Some(Token::Number(_, 0 | 1)));
        let is_null = match builder.numbered {
            // In `12. -- Nf6` it holds the place of a move that was already played.
            Some(Color::White) if turn == Color::Black => false,
            _ if token == Token::Null => true,
            numbered => depth > 0 && (numbered.is_some() || turn == Color::Black && before_number),
        };
        if !is_null {
            return Ok(());
        }
        if depth == 0 {
            // Some programs close a game with one, to hang a last comment on.
            let is_last = matches!(self.peek(), None | Some(Token::Null));
            return (is_last.then_some(())).ok_or("a null move can stand only in a variation");
        }
        let after = Node::null().play(&builder.position);
        builder.push(Move::NONE);
        builder.position = after.ok_or("a null move is played in check")?;
        Ok(())
    }

    fn choose(&self, position: &Position, text: &str) -> Result<Move, MoveError> {
        let text = &*game_courier::plain(position.rules(), text);
        let moves = match self.candidates(position, text) {
            Ok(moves) => moves,
            Err(error) if is_in_one_case(text) => {
                return san::read_typed(position, text).or(Err(error));
            }
            Err(error) => return Err(error),
        };
        let Some([step, leap]) = self.step_or_leap(position, &moves) else {
            return san::only(position, text, &moves);
        };
        let reach = |mv: Move| self.clone().reach(position.after(mv), MAX_FORKS);
        Ok(if reach(leap) > reach(step) {
            leap
        } else {
            step
        })
    }

    fn candidates(&self, position: &Position, text: &str) -> Result<Fits, MoveError> {
        let Some(wing) = Wing::parse(text).filter(|_| self.saved_by_xboard) else {
            return san::candidates(position, text);
        };
        // XBoard names a king's move by the file where it ends, and counts the files from the
        // other side if he starts left of the centre.
        let (king, files) = (position.king(position.turn()), position.rules().files());
        let (side, file, otherwise) = match (wing, king.file() < files / 2) {
            (Wing::FirstFile, false) => ("O-O-O", 2, "O-O-O"),
            (Wing::LastFile, false) => ("O-O", files - 2, "O-O"),
            (Wing::FirstFile, true) => ("O-O", files - 3, "O-O"),
            (Wing::LastFile, true) => ("O-O-O", 1, "O-O"),
        };
        let mut moves = san::candidates(position, side).unwrap_or_default();
        moves.retain(|mv| mv.to().file() == file);
        if moves.is_empty() {
            let found = san::candidates(position, otherwise);
            return found.map_err(|error| MoveError::new(text, error.reason()));
        }
        Ok(moves)
    }

    /// XBoard writes `e4` both for a step from e3 and for a leap from e2 over that pawn.
    /// pychess does the like with a neang's step and another's leap.
    fn step_or_leap(&self, position: &Position, moves: &[Move]) -> Option<[Move; 2]> {
        let mut both: [Move; 2] = moves.try_into().ok()?;
        both.sort_by_key(|mv| mv.from().distance(mv.to()));
        let [near, far] = both.map(Move::from);
        let is_push = self.saved_by_xboard && near != far && position.role_on(near) == Role::PAWN;
        let is_leap = both.map(|mv| san::gives_way(position, mv)) == [false, true];
        (is_push || is_leap).then_some(both)
    }

    /// How many of the remaining moves of this line can be played from `position`.
    fn reach(mut self, mut position: Position, forks: usize) -> usize {
        let (mut played, mut depth) = (0, 0_usize);
        for _ in 0..MAX_FORESIGHT {
            let Some((_, token)) = self.tokens.next() else {
                break;
            };
            match token {
                Token::Open => depth += 1,
                Token::Close if depth == 0 => break,
                Token::Close => depth -= 1,
                Token::Move(text) if depth == 0 => {
                    let moves = self.candidates(&position, text).unwrap_or_default();
                    if let Some(both) = self.step_or_leap(&position, &moves).filter(|_| forks > 0) {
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

/// Whether `text` is like `nf3` or `NF3`, and could not be correct SAN for some other move.
fn is_in_one_case(text: &str) -> bool {
    let is_mixed = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
    !is_mixed && Spelling::parse(text).is_none_or(|spelling| spelling.is_no_pawn_s())
}

/// XBoard draws the start position between two rules, in a comment before the first move.
fn is_diagram(comment: &str) -> bool {
    const RULE: &str = "--------------";
    comment.starts_with(RULE) && comment.trim_end().ends_with(RULE) && comment.contains(" to play")
}

/// Line breaks in a comment are only layout, so its words are kept with one space between.
pub(super) fn append(comment: &mut String, text: &str) {
    comment.reserve(text.len());
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    for word in words.filter(|word| !word.is_empty()) {
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(word);
    }
}
