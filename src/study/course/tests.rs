//! Every exercise, held against the rules, the search and the tables.

use std::collections::HashSet;

use super::*;
use crate::notation::coordinate;
use crate::rules::{Game, Move, Position};
use crate::search::{Limits, Searcher};
use crate::tablebase::Tablebase;

const NODES: u64 = 30_000;
/// The centipawns by which a `best` move beats all others, and that a `sound` one may give away.
const MARGIN: i32 = 45;

fn with_each_exercise(rules: &Rules, mut check: impl FnMut(&Exercise, Position)) {
    for exercise in stages(rules).iter().flat_map(|stage| &stage.exercises) {
        let other = (exercise.rules).map(|(name, text)| (name, Catalog::from_ini(text).unwrap()));
        let rules = (other.as_ref()).map_or(rules, |(name, catalog)| catalog.get(name).unwrap());
        let start = (exercise.fen.as_ref()).map_or(Ok(rules.start()), |fen| rules.position(fen));
        check(exercise, start.expect(&exercise.id));
    }
}

#[test]
fn the_hints_finish_every_exercise_of_every_game() {
    let mut faults = Vec::new();
    for rules in Catalog::default().games() {
        let (mut tables, mut ids) = (Tablebase::default(), HashSet::new());
        with_each_exercise(rules, |exercise, start| {
            assert!(ids.insert(exercise.id.clone()), "{}", exercise.id);
            let mut moves = Vec::new();
            let end = loop {
                let attempt = exercise.attempt(start.clone(), &moves, &mut tables);
                match attempt.as_ref().map(|attempt| attempt.hint) {
                    Ok(Some(mv)) if moves.len() < 15 => moves.push(coordinate::write(rules, mv)),
                    _ => break attempt.map(|end| (end.verdict, end.words)),
                }
            };
            if moves.is_empty() || !matches!(end, Ok((Verdict::Done, _))) {
                faults.push(format!(
                    "{} {}: {moves:?} {end:?}",
                    rules.name(),
                    exercise.id
                ));
            }
        });
        let guide = Guide::new(rules);
        let mut tried = guide.lessons().filter(|lesson| lesson.trial.is_some());
        assert!(
            tried.all(|lesson| ids.contains(&lesson.id)),
            "{}",
            rules.name()
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// What is wrong with a written line, by what it claims.
fn fault_in(exercise: &Exercise, start: Position, claim: &str) -> Option<String> {
    let Goal::Line(line) = &exercise.goal else {
        return (!claim.is_empty()).then(|| "it has a claim, and no line".to_owned());
    };
    let (mut game, mut searcher) = (Game::new(start), Searcher::new(2).unwrap());
    searcher.settings.raw_scores = true;
    let mut score = |game: &Game, search_moves: Vec<Move>| {
        let limits = Limits {
            search_moves,
            ..Limits::nodes(NODES)
        };
        searcher.search(game, &limits).score.centipawns()
    };
    for text in &exercise.after {
        game.play(coordinate::read(game.position(), text).unwrap())
            .unwrap();
    }
    for (ply, choices) in line.iter().enumerate() {
        let read = |text: &String| coordinate::read(game.position(), text).unwrap();
        let (goals, mut others) = (
            choices.iter().map(read).collect::<Vec<_>>(),
            game.position().legal_moves(),
        );
        others.retain(|mv| !goals.contains(mv));
        let least_lead = match claim {
            "best" => Some(MARGIN),
            "sound" => Some(-MARGIN),
            _ => None,
        };
        if let Some(least) = least_lead.filter(|_| ply % 2 == 0) {
            let worst = goals.iter().map(|&mv| score(&game, vec![mv])).min()?;
            let lead = worst - score(&game, others.clone());
            if lead < least {
                return Some(format!("{choices:?} leads by {lead}"));
            }
        }
        let ends_so = |mv: &Move| {
            game.position()
                .after(*mv)
                .outcome()
                .is_some_and(|end| end.ending.to_string() == claim)
        };
        if others.iter().any(ends_so) {
            return Some(format!("another move than {choices:?} does it"));
        }
        game.play(goals[0]).unwrap();
    }
    let holds = match claim {
        "best" | "sound" | "legal" => true,
        "opened" => game.position().men().eq(game.rules().opened_start().men()),
        ending => game
            .outcome()
            .is_some_and(|end| end.ending.to_string() == ending),
    };
    (!holds).then(|| format!("it does not end in '{claim}'"))
}

#[test]
fn each_written_line_is_what_it_claims() {
    let (catalog, mut faults) = (Catalog::default(), Vec::new());
    for (name, _) in WRITTEN {
        let rules = catalog.get(name).unwrap();
        let sections = written(rules).unwrap();
        assert!(
            stages(rules)
                .iter()
                .all(|stage| stage.exercises.len() >= 3 && !stage.title.is_empty())
        );
        with_each_exercise(rules, |exercise, start| {
            let header = format!("exercise {}", exercise.id);
            if let Some(section) = sections.iter().find(|section| section.header == header) {
                let claim = section.get("claim").map_or("", |entry| &entry.value);
                faults.extend(
                    fault_in(exercise, start, claim)
                        .map(|fault| format!("{name} {header}: {fault}")),
                );
            }
        });
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_slip_fails_with_its_reason_and_a_longer_way_is_said_to_be() {
    let catalog = Catalog::default();
    let rules = catalog.get("courier").unwrap();
    let cases = [
        ("knight-fork", "e1d1", Verdict::Failed, "not the task"),
        ("rook-stars", "a1b1", Verdict::Failed, "Only the ringed"),
        ("rook-stars", "c2c8", Verdict::Failed, "ends the game"),
        (
            "rook-stars",
            "c2c3 c3c6 c6j6 j6j3",
            Verdict::Done,
            "done in 3 moves",
        ),
        ("rook-mate", "a1a6 a6i6", Verdict::Failed, "slip"),
    ];
    let mut checked = 0;
    with_each_exercise(rules, |exercise, start| {
        for (_, moves, verdict, words) in cases.iter().filter(|case| case.0 == exercise.id) {
            let moves: Vec<_> = moves.split(' ').map(str::to_owned).collect();
            let end = exercise
                .attempt(start.clone(), &moves, &mut Tablebase::default())
                .unwrap();
            assert!(
                end.verdict == *verdict && end.words.contains(words),
                "{moves:?}: {}",
                end.words
            );
            checked += 1;
        }
    });
    assert_eq!(checked, cases.len());
}

#[test]
fn a_users_own_makruk_gets_the_lessons_of_its_own_rules() {
    let catalog = Catalog::from_ini("[game makruk]\ninherit = shatranj").unwrap();
    assert_eq!(stages(catalog.get("makruk").unwrap())[0].id, "pieces");
}
