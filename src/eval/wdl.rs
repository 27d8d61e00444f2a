//! The chances of a win, a draw and a loss (WDL) that a score stands for.

use super::endgame::WON;

/// A lead that is shown as so many centipawns wins four games in five, or more.
const LIKELY_WIN: i32 = 200;

/// A side wins if its lead, blurred by chance, ends up past a margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WdlModel {
    /// The lead, in centipawns, that wins half of the games.
    pub(crate) margin: i32,
    /// The further lead by which the odds of a win grow by a factor of e.
    pub(crate) spread: i32,
}

impl WdlModel {
    /// For the hand-written evaluation, and networks that bring none. It is fitted to no game: it
    /// gives the expectation that training aims at, and a third of level games as draws.
    pub(crate) const USUAL: Self = Self {
        margin: 150,
        spread: 200,
    };
    pub(crate) const MOST: i32 = 4000;

    pub(crate) fn is_sound(self) -> bool {
        (0..=Self::MOST).contains(&self.margin) && (1..=Self::MOST).contains(&self.spread)
    }

    /// The chances of a win, a draw and a loss for the side that leads by `centipawns`.
    pub(crate) fn chances(self, centipawns: i32) -> [f64; 3] {
        let shortfall = |lead: i32| f64::from(self.margin - lead) / f64::from(self.spread);
        let [win, loss] = [centipawns, -centipawns].map(|lead| 1.0 / (1.0 + shortfall(lead).exp()));
        [win, (1.0 - win - loss).max(0.0), loss]
    }

    /// How much of the point that side can expect.
    pub(crate) fn expectation(self, centipawns: i32) -> f64 {
        let [win, draw, _] = self.chances(centipawns);
        win + draw / 2.0
    }

    /// The model that lies `part` of `whole` of the way to `other`.
    pub(super) fn towards(self, other: Self, part: i32, whole: i32) -> Self {
        let between = |from: i32, to: i32| from + (to - from) * part / whole;
        Self {
            margin: between(self.margin, other.margin),
            spread: between(self.spread, other.spread),
        }
    }

    /// `score` as users see it. A network's own scores stand for a share of the point, so that
    /// where draws abound a large one may seldom win: those shrink.
    pub(crate) fn normalise(self, score: i32) -> i32 {
        if self == Self::USUAL || score.abs() >= WON {
            return score;
        }
        // The odds are four to one at ln 4 spreads past the margin.
        let likely_win = self.margin + self.spread * 7 / 5;
        score * LIKELY_WIN / likely_win.max(LIKELY_WIN)
    }

    /// The same chances, but of normalised scores.
    pub(crate) fn normalised(self) -> Self {
        Self {
            margin: self.normalise(self.margin),
            spread: self.normalise(self.spread).max(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_normalised_lead_of_two_pawns_is_a_likely_win_and_keeps_its_chances() {
        for (margin, spread, shown) in [(330, 50, 150), (160, 100, 200), (40, 60, 300)] {
            let model = WdlModel { margin, spread };
            assert_eq!(model.normalise(300), shown);
            assert_eq!(model.normalise(-300), -shown);
            assert_eq!(model.normalise(WON), WON);
            let normalised = model.normalised();
            assert!(normalised.chances(LIKELY_WIN)[0] >= 0.8, "{model:?}");
            assert!((normalised.expectation(shown) - model.expectation(300)).abs() < 0.01);
        }
        assert_eq!(WdlModel::USUAL.normalise(300), 300);
    }
}
