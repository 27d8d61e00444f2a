//! Ending games early, when both engines agree on how they stand.

use super::player::Score;
use crate::board::Color;

/// A side loses once both engines have put it `score` behind for `moves` moves each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ResignRule {
    pub(crate) score: u32,
    pub(crate) moves: u32,
}

/// From move `after` on, a game is drawn once both have stayed within `score` for `moves` each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawRule {
    pub(crate) score: u32,
    pub(crate) moves: u32,
    pub(crate) after: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Adjudication {
    pub(crate) resign: Option<ResignRule>,
    pub(crate) draw: Option<DrawRule>,
    /// A game is drawn when each side has made this many moves.
    pub(crate) max_moves: Option<u32>,
}

impl Adjudication {
    /// The settings, as text that later releases must spell the same.
    pub(super) fn identity(&self) -> String {
        let resign = self.resign.map_or([0; 2], |r| [r.score, r.moves]);
        let draw = self.draw.map_or([0; 3], |d| [d.score, d.moves, d.after]);
        let numbers = resign.into_iter().chain(draw).chain(self.max_moves);
        numbers.map(|n| n.to_string()).collect::<Vec<_>>().join(" ")
    }
}

/// For how many plies in a row the engines have agreed.
#[derive(Default)]
pub(super) struct Agreement {
    leader: Option<Color>,
    decisive: u64,
    level: u64,
}

/// What the engines agree on.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Agreed {
    Win(Color),
    Draw,
}

impl Agreement {
    /// Takes in the score that `mover` gave with the game's move number `plies`, counting from 1.
    pub(super) fn hear(
        &mut self,
        rules: &Adjudication,
        mover: Color,
        score: Option<Score>,
        plies: usize,
    ) -> Option<Agreed> {
        let Some(score) = score.map(Score::centipawns) else {
            *self = Self::default();
            return None;
        };
        let size = score.unsigned_abs();
        let decisive = score != 0 && rules.resign.is_some_and(|rule| size >= rule.score);
        let leader = decisive.then_some(if score > 0 { mover } else { !mover });
        self.decisive = if leader == self.leader {
            self.decisive + 1
        } else {
            1
        };
        self.leader = leader;
        let level = rules.draw.is_some_and(|rule| size <= rule.score);
        self.level = if level { self.level + 1 } else { 0 };

        let lasted = |streak: u64, moves: u32| streak >= 2 * u64::from(moves.max(1));
        let won = rules
            .resign
            .is_some_and(|rule| lasted(self.decisive, rule.moves));
        let drawn = (rules.draw)
            .is_some_and(|rule| lasted(self.level, rule.moves) && plies / 2 >= rule.after as usize);
        (leader.filter(|_| won).map(Agreed::Win)).or(drawn.then_some(Agreed::Draw))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first verdict on these scores, White's first, and the ply that brought it.
    fn judge(scores: &[i32]) -> Option<(usize, Agreed)> {
        let rules = Adjudication {
            resign: Some(ResignRule {
                score: 500,
                moves: 2,
            }),
            draw: Some(DrawRule {
                score: 10,
                moves: 1,
                after: 3,
            }),
            max_moves: None,
        };
        let mut agreement = Agreement::default();
        let movers = Color::BOTH.into_iter().cycle();
        (1..)
            .zip(movers.zip(scores))
            .find_map(|(ply, (mover, &score))| {
                let agreed = agreement.hear(&rules, mover, Some(Score::Centipawns(score)), ply);
                Some((ply, agreed?))
            })
    }

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        let black_wins = Some((6, Agreed::Win(Color::Black)));
        assert_eq!(judge(&[-600, 499, -600, 500, -700, 800]), black_wins);
        assert_eq!(judge(&[600; 10]), None);
        assert_eq!(judge(&[0; 10]), Some((6, Agreed::Draw)));
        assert_eq!(judge(&[0, 0, 0, 0, 11, 0, -10]), Some((7, Agreed::Draw)));
    }
}
