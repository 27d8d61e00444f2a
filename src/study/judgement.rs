//! What a position is worth, always from White's side, and what a move gave away.

use std::fmt;

use crate::board::Color;
use crate::eval::WdlModel;
use crate::rules::Outcome;
use crate::search::Score;

/// What a position is worth. It displays from White's side: `+0.35`, `#-3`, `1-0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judgement {
    /// White's lead, on the scale of [`Score::centipawns`].
    Centipawns(i32),
    /// This side wins by force in so many of its moves.
    WinIn(Color, u32),
    /// The game has ended.
    Over(Outcome),
}

impl Judgement {
    /// What a search's `score` means in a position where `turn` is to move.
    pub fn new(score: Score, turn: Color) -> Self {
        match score.mate() {
            Some(moves @ 1..) => Self::WinIn(turn, moves.unsigned_abs()),
            Some(moves) => Self::WinIn(!turn, moves.unsigned_abs()),
            None => Self::Centipawns(score.centipawns() * turn.pick(1, -1)),
        }
    }

    /// The same, as seen before the move of `mover` that led here.
    pub(super) fn before_move_of(self, mover: Color) -> Self {
        match self {
            Self::WinIn(winner, moves) => Self::WinIn(winner, moves + u32::from(winner == mover)),
            Self::Over(outcome) => {
                (outcome.winner).map_or(Self::Centipawns(0), |winner| Self::WinIn(winner, 1))
            }
            Self::Centipawns(_) => self,
        }
    }

    /// How much of the point `side` can expect, from 0 to 1, on one scale for all games.
    pub fn share(self, side: Color) -> f64 {
        self.share_by(WdlModel::USUAL, side)
    }

    fn share_by(self, wdl: WdlModel, side: Color) -> f64 {
        let white = match self {
            Self::Centipawns(lead) => wdl.expectation(lead),
            Self::WinIn(winner, _) => winner.pick(1.0, 0.0),
            Self::Over(outcome) => outcome.winner.map_or(0.5, |winner| winner.pick(1.0, 0.0)),
        };
        side.pick(white, 1.0 - white)
    }

    /// The command that other programs read in a PGN comment: `[%eval -0.35]`, `[%eval #3]`.
    pub(super) fn pgn_command(self) -> String {
        let value = match self {
            Self::Over(Outcome { winner: None, .. }) => Self::Centipawns(0),
            Self::Over(Outcome {
                winner: Some(winner),
                ..
            }) => Self::WinIn(winner, 0),
            _ => self,
        };
        format!("[%eval {}]", value.to_string().trim_start_matches('+'))
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(0) => "0.00".to_owned(),
            Self::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            Self::WinIn(winner, moves) => format!("#{}{moves}", winner.pick("", "-")),
            Self::Over(outcome) => outcome.result().to_owned(),
        })
    }
}

/// How bad a move was. The milder fault is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    /// The least that such a move gives away, in hundredths of the point.
    loss: u8,
    pub(crate) name: &'static str,
    plural: &'static str,
    pub(crate) sign: &'static str,
    /// The numeric annotation glyph for the sign.
    pub(super) nag: u8,
}

impl Fault {
    /// It gives away 0.07 of the point or more.
    pub const INACCURACY: Self = Self::new(7, ["inaccuracy", "inaccuracies", "?!"], 6);
    /// It gives away 0.14 of the point or more.
    pub const MISTAKE: Self = Self::new(14, ["mistake", "mistakes", "?"], 2);
    /// It gives away 0.25 of the point or more.
    pub const BLUNDER: Self = Self::new(25, ["blunder", "blunders", "??"], 4);
    /// The mildest first.
    pub(crate) const ALL: [Self; 3] = [Self::INACCURACY, Self::MISTAKE, Self::BLUNDER];

    const fn new(loss: u8, [name, plural, sign]: [&'static str; 3], nag: u8) -> Self {
        Self {
            loss,
            name,
            plural,
            sign,
            nag,
        }
    }

    /// `inaccuracy`, `mistake` or `blunder`.
    pub fn name(self) -> &'static str {
        self.name
    }

    #[cfg(feature = "host")]
    pub(crate) fn plural(self) -> &'static str {
        self.plural
    }

    /// `?!`, `?` or `??`.
    pub fn sign(self) -> &'static str {
        self.sign
    }

    /// The fault, if any, of a move by which `mover` got `played` when `best` was to be had.
    pub(super) fn of(
        wdl: WdlModel,
        mover: Color,
        best: Judgement,
        played: Judgement,
    ) -> Option<Self> {
        let loss = 100.0 * (best.share_by(wdl, mover) - played.share_by(wdl, mover));
        (Self::ALL.into_iter()).rfind(|fault| loss >= f64::from(fault.loss))
    }
}

#[cfg(test)]
mod tests {
    use super::Judgement::{Centipawns, WinIn};
    use super::*;

    #[test]
    fn a_loss_counts_by_what_it_does_to_the_result() {
        let sign = |mover, best, played| {
            Fault::of(WdlModel::USUAL, mover, best, played).map(|fault| fault.sign)
        };
        let level = Centipawns(0);
        assert_eq!(sign(Color::White, level, Centipawns(-50)), None);
        assert_eq!(sign(Color::White, level, Centipawns(-100)), Some("?!"));
        assert_eq!(sign(Color::Black, level, Centipawns(200)), Some("?"));
        assert_eq!(sign(Color::Black, level, Centipawns(-200)), None);
        assert_eq!(
            sign(Color::White, WinIn(Color::White, 2), level),
            Some("??")
        );
        assert_eq!(sign(Color::White, Centipawns(1200), Centipawns(900)), None);
    }

    #[test]
    fn a_lead_that_is_still_a_draw_is_no_loss_in_a_drawish_game() {
        let (margin, spread) = (400, 60);
        let fault = |wdl, lead| Fault::of(wdl, Color::White, Centipawns(lead), Centipawns(0));
        assert_eq!(fault(WdlModel::USUAL, 200), Some(Fault::MISTAKE));
        assert_eq!(fault(WdlModel { margin, spread }, 200), None);
        assert_eq!(
            fault(WdlModel { margin, spread }, 450),
            Some(Fault::BLUNDER)
        );
    }

    #[test]
    fn scores_are_written_from_whites_side() {
        assert_eq!(Centipawns(35).to_string(), "+0.35");
        assert_eq!(Centipawns(35).pgn_command(), "[%eval 0.35]");
        assert_eq!(Centipawns(-5).pgn_command(), "[%eval -0.05]");
        assert_eq!(WinIn(Color::Black, 3).pgn_command(), "[%eval #-3]");
    }
}
