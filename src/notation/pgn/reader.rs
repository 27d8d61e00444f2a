//! Parting a file into games, and reading their tags.

use std::iter::Peekable;

use super::lexer::{self, Lexer, Token};
use super::replay::{Mistake, Replay};
use super::{Line, ORTHODOX, Record};
use crate::rules::{Catalog, Position, Rules};
use crate::text::words::{fold, quote};

const MAX_TAGS: usize = 1000;

/// Why a game was not read. It displays the game's number, the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {cause}")]
pub struct Error {
    game: usize,
    line: usize,
    cause: String,
}

/// The games of a text, in order. A bad game is an error, and the next one follows it.
#[derive(Debug)]
pub struct Reader<'r, 't> {
    catalog: &'r Catalog,
    untagged: Option<&'r Rules>,
    tokens: Peekable<Lexer<'t>>,
    games: usize,
}

/// Reads each game of `text` by the rules that its `Variant` tag names. No such tag means chess.
pub fn read<'r, 't>(catalog: &'r Catalog, text: &'t str) -> Reader<'r, 't> {
    Reader {
        catalog,
        untagged: None,
        tokens: Lexer::new(text).peekable(),
        games: 0,
    }
}

/// One game's tokens, each with its line.
#[derive(Default)]
struct Section<'t> {
    tags: Vec<(usize, &'t str, String)>,
    bad_tag: Option<usize>,
    moves: Vec<(usize, Token<'t>)>,
    result: Option<(usize, &'static str)>,
}

impl Section<'_> {
    fn tag(&self, name: &str) -> Option<(usize, &str)> {
        let mut tags = self.tags.iter().rev();
        let found = tags.find(|(_, other, _)| other.eq_ignore_ascii_case(name));
        found.map(|(line, _, value)| (*line, value.trim()))
    }

    /// XBoard adds this tag to the games that an engine defined for it.
    fn is_saved_by_xboard(&self) -> bool {
        self.tag("VariantMen").is_some()
    }

    /// The result after the moves and that of the tag must agree, if both say anything.
    fn result(&self) -> Result<&'static str, Mistake> {
        let tagged = self.tag("Result").and_then(|(_, text)| lexer::result(text));
        match (tagged.unwrap_or("*"), self.result) {
            (tagged, None | Some((_, "*"))) => Ok(tagged),
            (tagged, Some((_, result))) if tagged == "*" || tagged == result => Ok(result),
            (tagged, Some((line, result))) => {
                let cause = format!("the moves end in {result}, but the Result tag says {tagged}");
                Err((line, cause))
            }
        }
    }
}

impl<'r, 't> Reader<'r, 't> {
    /// Takes games without a `Variant` tag for games of `rules`.
    #[must_use]
    pub fn assuming(mut self, rules: &'r Rules) -> Self {
        self.untagged = Some(rules);
        self
    }

    /// A game ends at its result or, lacking one, where the next game's tags begin.
    fn section(&mut self) -> Option<Section<'t>> {
        let mut section = Section::default();
        let (mut has_moves, mut depth) = (false, 0_usize);
        loop {
            let belongs = |(_, token): &(usize, Token)| match token {
                Token::Tag("Event", _) => !has_moves && section.tag("Event").is_none(),
                Token::Tag(..) => !has_moves,
                _ => true,
            };
            let Some((line, token)) = self.tokens.next_if(belongs) else {
                let is_game = has_moves || !section.tags.is_empty() || section.bad_tag.is_some();
                return is_game.then_some(section);
            };
            match token {
                Token::Tag(name, value) => {
                    // Comments above the tags are about the file, or about the game before.
                    section.moves.clear();
                    section.tags.push((line, name, value));
                }
                Token::BadTag => _ = section.bad_tag.get_or_insert(line),
                Token::Result(result) if depth == 0 => {
                    section.result = Some((line, result));
                    return Some(section);
                }
                token => {
                    has_moves |= !matches!(token, Token::Comment(_));
                    depth += usize::from(token == Token::Open);
                    depth = depth.saturating_sub(usize::from(token == Token::Close));
                    section.moves.push((line, token));
                }
            }
        }
    }

    fn rules(&self, section: &Section) -> Result<&'r Rules, Mistake> {
        let (line, name) = section.tag("Variant").unwrap_or((1, ""));
        let orthodox = match (fold(name).as_str(), self.untagged) {
            ("" | "?", Some(rules)) => return Ok(rules),
            (name, _) => ["", "?", "normal", "standard", "fromposition"].contains(&name),
        };
        match self.catalog.get(name) {
            Err(_) if orthodox => self.catalog.get(ORTHODOX),
            found => found,
        }
        .map_err(|error| (line, error.to_string()))
    }

    fn start(&self, section: &Section) -> Result<Position<'r>, Mistake> {
        let rules = self.rules(section)?;
        let Some((line, fen)) = section.tag("FEN") else {
            return Ok(rules.start());
        };
        // XBoard does not save the rights that only a seventh field holds.
        let start = rules.start().to_string();
        let same_men = (fen.split_whitespace().take(2)).eq(start.split_whitespace().take(2));
        if same_men && fen.split_whitespace().count() < 7 && section.is_saved_by_xboard() {
            return Ok(rules.start());
        }
        let position = self.catalog.position(rules, fen);
        position.map_err(|error| (line, format!("bad FEN: {error}")))
    }

    fn record(&self, section: &Section) -> Result<Record<'r>, Mistake> {
        if let Some(line) = section.bad_tag {
            let cause = format!("expected a tag such as {}", quote("[White \"Name\"]"));
            return Err((line, cause));
        }
        if let Some(&(line, ..)) = section.tags.get(MAX_TAGS) {
            return Err((line, format!("past the limit of {MAX_TAGS} tags")));
        }
        let mut record = Record {
            tags: Vec::new(),
            start: self.start(section)?,
            line: Line::default(),
        };
        for (_, name, value) in &section.tags {
            record.set_tag(name, value);
        }
        let replayed =
            Replay::new(&section.moves, section.is_saved_by_xboard()).line(&record.start, 0);
        record.line = replayed.map_err(|(line, mut cause)| {
            if section.tag("Variant").is_none() {
                cause.extend([
                    " (read as ",
                    record.start.rules().name(),
                    ": no Variant tag)",
                ]);
            }
            (line, cause)
        })?;
        record.set_tag("Result", section.result()?);
        Ok(record)
    }
}

impl<'r> Iterator for Reader<'r, '_> {
    type Item = Result<Record<'r>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let section = self.section()?;
        self.games += 1;
        let game = self.games;
        let record = self.record(&section);
        Some(record.map_err(|(line, cause)| Error { game, line, cause }))
    }
}
