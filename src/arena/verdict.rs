//! How a game of a match ended, and how its PGN says so.

use super::schedule::Round;
use crate::board::{ByColor, Color};
use crate::notation::pgn::Record;
use crate::rules::Ending;

/// The tag that holds the cause of a game's end.
pub(super) const ENDING_TAG: &str = "Ending";
/// The tag that ties a game to the settings of its match.
pub(super) const MATCH_TAG: &str = "MatchId";

/// A way for an engine to lose other than on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Forfeit {
    Time,
    Crash,
    NoAnswer,
    IllegalMove,
    /// It would not take a legal move or position.
    Refusal,
    /// It said that the game was over, and would not play on.
    FalseClaim,
}

impl Forfeit {
    const ALL: [Self; 6] = [
        Self::Time,
        Self::Crash,
        Self::NoAnswer,
        Self::IllegalMove,
        Self::Refusal,
        Self::FalseClaim,
    ];

    /// Its name, and the PGN standard's word for its kind.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Time => ("time", "time forfeit"),
            Self::Crash => ("crash", "abandoned"),
            Self::NoAnswer => ("no answer", "abandoned"),
            Self::IllegalMove => ("illegal move", "rules infraction"),
            Self::Refusal => ("refused move", "rules infraction"),
            Self::FalseClaim => ("false claim", "rules infraction"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Rules(Ending),
    Resignation,
    Adjudication,
    MoveLimit,
    Forfeit(Forfeit),
}

pub(super) struct Verdict {
    pub(super) winner: Option<Color>,
    pub(super) cause: Cause,
    /// What the engine said or did, if there is more to tell.
    pub(super) detail: String,
}

impl Verdict {
    pub(super) fn new(winner: Option<Color>, cause: Cause) -> Self {
        let detail = String::new();
        Self {
            winner,
            cause,
            detail,
        }
    }

    pub(super) fn result(&self) -> &'static str {
        (self.winner).map_or("1/2-1/2", |side| side.pick("1-0", "0-1"))
    }

    /// Sets the tags for the result, and adds a closing comment.
    pub(super) fn write(&self, record: &mut Record) {
        const LONGEST_DETAIL: usize = 400;
        let (ending, termination) = match self.cause {
            Cause::Rules(ending) => (&*ending.to_string(), "normal"),
            Cause::Resignation => ("resignation", "normal"),
            Cause::Adjudication => ("adjudication", "adjudication"),
            Cause::MoveLimit => ("move limit", "adjudication"),
            Cause::Forfeit(forfeit) => forfeit.names(),
        };
        record.set_tag("Result", self.result());
        record.set_tag("Termination", termination);
        record.set_tag(ENDING_TAG, ending);

        let mut words = match (self.winner, self.cause) {
            (Some(winner), Cause::Forfeit(_)) => format!("{} forfeits: {ending}", !winner),
            (Some(winner), _) => format!("{winner} wins: {ending}"),
            (None, _) => format!("Draw: {ending}"),
        };
        if !self.detail.is_empty() {
            let detail: String = self.detail.chars().take(LONGEST_DETAIL).collect();
            words.extend([" (", &detail, ")"]);
            record.set_tag("EndingDetail", detail);
        }
        let comment = match record.line.moves.last_mut() {
            Some(node) => &mut node.comment,
            None => &mut record.line.comment,
        };
        comment.extend([if comment.is_empty() { "" } else { ", " }, &words]);
    }
}

/// What the statistics need of a finished game, ours or another program's.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub(super) variant: String,
    pub(super) names: ByColor<String>,
    pub(super) winner: Option<Color>,
    pub(super) ending: String,
    /// The identity of its match and its place there, if our runner played it.
    pub(super) place: Option<(String, Round)>,
}

impl Played {
    /// `None` for a game without a result.
    pub(crate) fn from_record(record: &Record) -> Option<Self> {
        let winner = match record.result() {
            "*" => return None,
            "1-0" => Some(Color::White),
            "0-1" => Some(Color::Black),
            _ => None,
        };
        let name = |side: Color| record.tag(side.pick("White", "Black")).unwrap_or("?");
        let printable = |text: &str| text.trim().replace(char::is_control, " ");
        let round = record.tag("Round").and_then(Round::parse);
        Some(Self {
            variant: record.start().rules().name().to_owned(),
            names: ByColor::from_fn(|side| printable(name(side))),
            winner,
            ending: (record.tag(ENDING_TAG))
                .map_or_else(|| guess_ending(record, winner), printable),
            place: record.tag(MATCH_TAG).map(str::to_owned).zip(round),
        })
    }

    /// Whether our runner played it.
    pub(crate) fn has_place(&self) -> bool {
        self.place.is_some()
    }

    pub(crate) fn is_forfeit(&self) -> bool {
        Forfeit::ALL
            .iter()
            .any(|forfeit| forfeit.names().0 == self.ending)
    }
}

/// Other programs give the cause in the `Termination` tag, or in words after the last move.
fn guess_ending(record: &Record, winner: Option<Color>) -> String {
    const SIGNS: [(&str, &str); 13] = [
        ("on time", "time"),
        ("time forfeit", "time"),
        ("false", "false claim"),
        ("invalid move", "illegal move"),
        ("illegal move", "illegal move"),
        ("exit", "crash"),
        ("disconnect", "crash"),
        ("stall", "no answer"),
        ("resign", "resignation"),
        ("adjudicat", "adjudication"),
        ("agree", "agreement"),
        ("repetition", "repetition"),
        ("material", "insufficient material"),
    ];
    if let Some(outcome) = record.game().outcome().filter(|o| o.winner == winner) {
        return outcome.ending.to_string();
    }
    let comment = record
        .line
        .moves
        .last()
        .map_or(&record.line.comment, |node| &node.comment);
    let words = format!("{comment} {}", record.tag("Termination").unwrap_or("")).to_lowercase();
    let found = SIGNS.into_iter().find(|(sign, _)| words.contains(sign));
    found.map_or("not given", |(_, ending)| ending).to_owned()
}
