//! Reviewed games as one web page that needs no other file. `page.js` draws it from JSON.

mod figures;

use serde_json::{Value, json};

use super::review::{Ply, Review};
use super::verdict::Verdict;
use super::wording;
use crate::board::{Color, Square};
use crate::notation::san;
use crate::rules::{Move, Position, Rules};

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
const PIECES: &str = include_str!("pieces.svg");

pub(crate) struct Page {
    /// A sentence on how the scores were found.
    method: String,
    /// The JSON of each game.
    games: Vec<String>,
}

impl Page {
    pub(crate) fn new(method: String) -> Self {
        let games = Vec::new();
        Self { method, games }
    }

    pub(crate) fn add(&mut self, review: &Review) {
        self.games.push(game(review).to_string());
    }

    pub(crate) fn html(&self) -> String {
        let (method, games) = (json!(self.method), self.games.join(","));
        // Without a `<`, no name or comment can end the element that holds it.
        let data = format!(r#"{{"method":{method},"games":[{games}]}}"#).replace('<', "\\u003c");
        // The data goes in last, so that nothing in it is taken for a placeholder.
        PAGE.replace("@STYLE@", STYLE)
            .replace("@PIECES@", PIECES)
            .replace("@SCRIPT@", SCRIPT)
            .replace("@DATA@", &data)
    }
}

fn game(review: &Review) -> Value {
    let record = &review.record;
    let rules = record.start().rules();
    let known = |name: &str| {
        record
            .tag(name)
            .filter(|value| !value.trim_matches(['?', '.']).is_empty())
    };
    let ending = (record.game().outcome())
        .filter(|outcome| outcome.result() == record.result())
        .map(wording::result);
    let result = Some(record.result()).filter(|&result| result != "*");
    let details = [Some(wording::title(rules))]
        .into_iter()
        .chain(["Event", "Site", "Date"].map(known))
        .chain([ending.as_deref().or(result)]);
    let kind = |role| {
        json!({
            "letter": rules.letter(role),
            "name": rules.role_name(role),
            "moves": wording::movement(rules, role),
            "figure": figures::figure(rules, role),
        })
    };
    json!({
        "white": known("White").unwrap_or("White"),
        "black": known("Black").unwrap_or("Black"),
        "result": record.result(),
        "details": details.flatten().collect::<Vec<&str>>(),
        "files": rules.files(),
        "ranks": rules.ranks(),
        "kinds": rules.roles().map(kind).collect::<Value>(),
        "start": frame(record.start()),
        "startScore": score(review.start_verdict()),
        "plies": review.plies().map(|p| ply(&p)).collect::<Value>(),
    })
}

fn ply(ply: &Ply) -> Value {
    let mut position = ply.before.clone();
    let better = ply.better.iter().map(|&mv| {
        let step = step(&position, mv);
        position = position.after(mv);
        step
    });
    json!({
        "step": step(ply.before, ply.node.mv),
        "score": score(ply.verdict),
        "fault": ply.fault.map(|fault| json!({ "name": fault.name, "sign": fault.sign })),
        "comment": ply.node.comment,
        "better": better.collect::<Value>(),
        "betterScore": score(ply.best_verdict),
    })
}

fn score(verdict: Verdict) -> Value {
    let share = (verdict.share(Color::White) * 1000.0).round() / 1000.0;
    json!({ "text": verdict.to_string(), "share": share })
}

fn step(before: &Position, mv: Move) -> Value {
    json!({
        "number": before.fullmove_number(),
        "white": before.turn() == Color::White,
        "san": san::write(before, mv),
        "from": place(before.rules(), mv.from()),
        "to": place(before.rules(), mv.to()),
        "frame": frame(&before.after(mv)),
    })
}

/// The page counts squares from a1, rank by rank.
fn place(rules: &Rules, square: Square) -> u8 {
    square.rank() * rules.files() + square.file()
}

fn frame(position: &Position) -> Value {
    let (rules, waits) = (position.rules(), position.waits());
    let place = |square: Square| place(rules, square);
    let mut men = vec!['.'; rules.board().count() as usize];
    for (square, piece) in position.men() {
        men[usize::from(place(square))] = rules.piece_letter(piece);
    }
    let wait = |square: Square| json!([place(square), waits.moves_left(square)]);
    json!({
        "men": String::from_iter(men),
        "check": position.in_check().then(|| place(position.king(position.turn()))),
        "leaps": position.may_leap().into_iter().map(place).collect::<Value>(),
        "waits": waits.squares().into_iter().map(wait).collect::<Value>(),
    })
}
