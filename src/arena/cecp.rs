//! Driving an engine by CECP, the protocol of XBoard.

use std::time::Duration;

use super::features::Features;
use super::player::{Fault, Player, Reply, Score, Turn};
use super::process::Process;
use super::verdict::Forfeit;
use super::{Control, EngineSpec};
use crate::board::Color;
use crate::notation::{coordinate, san};
use crate::rules::{Game, Position, Rules};
use crate::text::words::fold;

/// Mate in N moves is scored this plus N.
const MATE: i32 = 100_000;

pub(super) struct CecpPlayer<'m> {
    process: Process<'m>,
    features: Features,
    variant: Option<String>,
    control: Control,
    patience: Duration,
    /// How many of the game's moves the engine knows.
    moves_known: usize,
    pings: u64,
}

impl<'m> CecpPlayer<'m> {
    pub(super) fn greet(
        mut process: Process<'m>,
        spec: &EngineSpec,
        rules: &Rules,
        patience: Duration,
    ) -> Result<Self, Fault> {
        let features = Features::ask(&mut process, patience)?;
        for (name, value) in &spec.options {
            let command = features.command(name, value)?;
            if !command.is_empty() {
                process.send(command);
            }
        }
        if spec.control.nodes.is_some() {
            let timed = spec.control.clock.is_some() || spec.control.movetime.is_some();
            if timed || !features.has("nps") {
                let cause = "a CECP node limit needs the feature nps, and no time limit";
                return Err(Fault::Unfit(cause.to_owned()));
            }
        }
        Ok(Self {
            variant: features.variant(spec.variant.as_deref().unwrap_or(rules.name()))?,
            process,
            features,
            control: spec.control,
            patience,
            moves_known: 0,
            pings: 0,
        })
    }

    /// The time for each move of an engine without a clock.
    fn move_time(&self) -> Duration {
        match (self.control.movetime, self.control.nodes) {
            (Some(time), _) => time,
            // At a rate of N nodes a second, one second is N nodes.
            (None, Some(_)) => Duration::from_secs(1),
            (None, None) => self.patience / 2,
        }
    }

    fn limits(&self) -> impl Iterator<Item = String> {
        let time = match self.control.clock {
            Some(clock) => {
                let (moves, base) = (
                    clock.moves.unwrap_or(0),
                    clock.base.as_millis().div_ceil(1000),
                );
                let increment = clock.increment.as_millis() as f64 / 1000.0;
                format!("level {moves} {}:{:02} {increment}", base / 60, base % 60)
            }
            None => format!("st {}", self.move_time().as_millis() as f64 / 1000.0),
        };
        let depth = self.control.depth.map(|depth| format!("sd {depth}"));
        let nodes = self.control.nodes.map(|nodes| format!("nps {nodes}"));
        [Some(time), depth, nodes].into_iter().flatten()
    }

    fn spell(&self, text: &str) -> String {
        let prefix = if self.features.has("usermove") {
            "usermove "
        } else {
            ""
        };
        format!("{prefix}{text}")
    }

    fn set_up(&self, position: &Position) -> Vec<String> {
        if self.features.has("setboard") {
            return vec![format!("setboard {position}")];
        }
        let mut lines = Vec::new();
        // `edit` keeps the side to move. This pawn can step from either start of Courier.
        lines.extend((position.turn() == Color::Black).then(|| self.spell("b2b3")));
        lines.extend(["edit", "#"].map(String::from));
        for side in Color::BOTH {
            let men = position.men().filter(|(_, piece)| piece.color() == side);
            let letter = |role| position.rules().letter(role);
            lines.extend(men.map(|(square, piece)| format!("{}{square}", letter(piece.role()))));
            lines.push(side.pick("c", ".").to_owned());
        }
        lines
    }

    /// Waits until the engine has read all that was sent, and returns any refusal on the way.
    fn synchronise(&mut self) -> Result<Option<String>, Fault> {
        let mut refusal = None;
        if self.features.has("ping") {
            self.pings += 1;
            self.process.send(format!("ping {}", self.pings));
            let pong = format!("pong {}", self.pings);
            self.process.await_line(&pong, self.patience, |line| {
                if refusal.is_none() && is_refusal(line) {
                    refusal = Some(line.to_owned());
                }
            })?;
        }
        Ok(refusal)
    }

    /// `force`, and the moves that the engine has not yet heard.
    fn catch_up(&mut self, game: &Game) -> Vec<String> {
        let mut lines = vec!["force".to_owned()];
        for (position, &mv) in game
            .positions()
            .iter()
            .zip(game.moves())
            .skip(self.moves_known)
        {
            lines.push(self.spell(&if self.features.has("san") {
                san::write(position, mv)
            } else {
                coordinate::write(game.rules(), mv)
            }));
        }
        self.moves_known = game.moves().len();
        lines
    }
}

/// The score and depth in a line of thinking: depth, score, time, nodes and moves.
fn opinion(line: &str) -> Option<(Score, u32)> {
    let mut words = line.split_whitespace();
    let depth = words
        .next()?
        .trim_end_matches(['.', '&', '+', '-'])
        .parse()
        .ok()?;
    let score: i32 = words.next()?.parse().ok()?;
    words.nth(1)?.parse::<u64>().ok()?;
    let score = match score.unsigned_abs().saturating_sub(MATE as u32) {
        0 => Score::Centipawns(score),
        _ => Score::Mate(score - MATE * score.signum()),
    };
    Some((score, depth))
}

/// Whether the line says that the engine will not take a move or position.
fn is_refusal(line: &str) -> bool {
    let text = line.strip_prefix("tellusererror ").unwrap_or(line);
    let text = fold(text.get(..16).unwrap_or(text));
    text.starts_with("illegalmove") || text.starts_with("illegalposition")
}

impl Player for CecpPlayer<'_> {
    fn begin(&mut self, opening: &Game) -> Result<(), Fault> {
        self.moves_known = 0;
        let mut lines = vec!["new".to_owned()];
        lines.extend(self.variant.clone());
        lines.push("force".to_owned());
        lines.extend(self.limits());
        lines.extend(["post", "easy", "computer"].map(String::from));
        self.process.send(lines.join("\n"));
        // What comes before the first pong is left over from the last game.
        self.synchronise()?;
        let mut lines = self.set_up(&opening.positions()[0]);
        lines.extend(self.catch_up(opening));
        self.process.send(lines.join("\n"));
        let refusal = self.synchronise()?;
        refusal.map_or(Ok(()), |line| Err(Fault::Forfeit(Forfeit::Refusal, line)))
    }

    fn think(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        let side = turn.game.position().turn();
        let mut lines = self.catch_up(turn.game);
        if self.features.get("time") != Some("0") {
            let own = turn.clocks[side].map_or(self.move_time(), |clock| clock.left);
            let other = turn.clocks[!side].map_or(own, |clock| clock.left);
            let [own, other] = [own, other].map(|time| (time.as_millis() / 10).max(1));
            lines.push(format!("time {own}\notim {other}"));
        }
        self.process.send(lines.join("\n") + "\ngo");
        self.moves_known += 1;

        let (mut reply, loss) = (Reply::default(), side.pick("0-1", "1-0"));
        while let Some((at, line)) = self.process.hear(turn.deadline)? {
            let mut words = line.split_whitespace();
            match (words.next().unwrap_or(""), words.next(), words.next()) {
                ("move", Some(text), _) | (_, Some("..."), Some(text))
                    if !line.starts_with('#') =>
                {
                    reply.answer = Some((at, text.to_owned()));
                    break;
                }
                (first, ..) if first == "resign" || first == loss => {
                    return Err(Fault::Resignation(line));
                }
                // Our rules may play on where the engine's do not, so it may still move.
                ("1-0" | "0-1" | "1/2-1/2", ..) => reply.claim = Some(line),
                _ if is_refusal(&line) => return Err(Fault::Forfeit(Forfeit::Refusal, line)),
                _ => reply.opinion = opinion(&line).or(reply.opinion),
            }
        }
        Ok(reply)
    }

    /// Without `ping`, one game's late output could not be told from the next one's.
    fn finish(&mut self, result: &str) -> bool {
        self.process
            .send(format!("force\nresult {result} {{Game over}}"));
        self.features.has("ping") && self.features.get("reuse") != Some("0")
    }
}
