//! Checks that the settings of a definition fit one another.

use super::definition::{Castling, Definition, DoubleStep};
use crate::board::{Bitboard, Jump, MAX_ROLES, between};

/// A setting that cannot stand, and why.
#[derive(Debug)]
pub(super) struct Conflict {
    pub(super) key: String,
    pub(super) cause: String,
}

impl Conflict {
    pub(super) fn new(key: impl Into<String>, cause: impl Into<String>) -> Self {
        let (key, cause) = (key.into(), cause.into());
        Self { key, cause }
    }
}

pub(super) fn validate(definition: &Definition) -> Result<(), Conflict> {
    if definition.start.is_empty() {
        let cause = "a game needs a start position, its own or inherited";
        return Err(Conflict::new("start", cause));
    }
    letters(definition)?;
    if definition.double_step != DoubleStep::Never && definition.ranks < 5 {
        let cause = "a double step needs five ranks or more";
        return Err(Conflict::new("double step", cause));
    }
    castling(definition).map_err(|cause| Conflict::new("castling", cause))
}

fn letters(definition: &Definition) -> Result<(), Conflict> {
    let pieces = &definition.pieces;
    let count = pieces.len() + 2;
    if count > MAX_ROLES {
        let cause = format!(
            "{count} kinds of piece, pawn and king included, are past the limit of {MAX_ROLES}"
        );
        return Err(Conflict::new("piece", cause));
    }
    let undefined = |key: String, letter: char| -> Result<(), Conflict> {
        let known: Vec<String> = pieces.keys().map(char::to_string).collect();
        let cause = format!("{letter} is not one of the pieces {}", known.join(" "));
        Err(Conflict::new(key, cause))
    };
    if definition.promotion.is_empty() {
        let cause = "a pawn needs a piece to become";
        return Err(Conflict::new("promotion", cause));
    }
    if let Some(&letter) = definition
        .promotion
        .iter()
        .find(|l| !pieces.contains_key(l))
    {
        return undefined("promotion".to_owned(), letter);
    }
    for (&letter, leap) in &definition.leaps {
        if letter != 'K' && !pieces.contains_key(&letter) {
            let key = if leap.jumps.is_empty() {
                "leap path"
            } else {
                "leap"
            };
            return undefined(format!("{key}.{letter}"), letter);
        }
    }
    for (&alias, &letter) in &definition.aliases {
        let key = format!("alias.{alias}");
        if matches!(alias, 'P' | 'K') || pieces.contains_key(&alias) {
            return Err(Conflict::new(key, format!("{alias} is a piece already")));
        }
        if !pieces.contains_key(&letter) {
            return undefined(key, letter);
        }
    }
    Ok(())
}

fn castling(definition: &Definition) -> Result<(), &'static str> {
    let first_rank = Bitboard::rectangle(definition.files, 1);
    let king_leap = definition.leaps.get(&'K');
    for castling in &definition.castling {
        let Castling {
            king_from,
            king_to,
            rook_from,
            rook_to,
        } = *castling;
        let inside = between(king_from, rook_from);
        if !definition.pieces.contains_key(&'R') {
            return Err("castling needs a piece R");
        }
        if !first_rank.contains(king_from) || !first_rank.contains(rook_from) {
            return Err("king and rook must start on White's first rank, within the board");
        }
        if !inside.contains(king_to) || !between(king_from, king_to).contains(rook_to) {
            return Err(
                "the king must stop short of the rook, and the rook on a square he crossed",
            );
        }
        let leaps_two = king_leap.is_some_and(|leap| leap.jumps.contains(Jump::D));
        if leaps_two && king_from.distance(king_to) == 2 {
            return Err("the king could reach the same square by his leap");
        }
    }
    let towards_last_file = |castling: &Castling| castling.king_to > castling.king_from;
    match definition.castling.as_slice() {
        [] | [_] => Ok(()),
        [a, b] if a.king_from == b.king_from && towards_last_file(a) != towards_last_file(b) => {
            Ok(())
        }
        _ => Err("give at most one move to each side, both from the king's own square"),
    }
}
