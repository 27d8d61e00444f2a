//! Elo, its interval and the sequential probability ratio test.
//!
//! The two games of a pair share an opening, so a pair is one sample, and a game without its
//! partner is another. With pairs alone this is the pentanomial model; without, the trinomial.

use serde::Serialize;

/// The two-sided 95% point of the normal distribution.
const Z_95: f64 = 1.959_964;
/// The test's chance of a wrong answer, either way.
const ERROR_RATE: f64 = 0.05;

/// One engine's results against another, counted by half points.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    /// All games: losses, draws and wins.
    pub(super) games: [u64; 3],
    /// Those of them that are in no complete pair.
    pub(super) singles: [u64; 3],
    pub(super) pairs: [u64; 5],
}

/// Logistic Elo. It is infinite for a score of none or all.
fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

impl Counts {
    pub(super) fn total(&self) -> u64 {
        self.games.iter().sum()
    }

    pub(super) fn score(&self) -> f64 {
        let [_, draws, wins] = self.games;
        (wins as f64 + draws as f64 / 2.0) / self.total() as f64
    }

    pub(super) fn elo(&self) -> f64 {
        elo(self.score())
    }

    /// The variance of the score.
    fn variance(&self) -> f64 {
        let squares = |counts: &[u64], games: f64| -> f64 {
            let square = |halves: u8| (f64::from(halves) / 2.0 - games * self.score()).powi(2);
            (0..)
                .zip(counts)
                .map(|(halves, &n)| n as f64 * square(halves))
                .sum()
        };
        // Results that are all alike show no spread; allow that one might have been a point off.
        let sum = squares(&self.singles, 1.0) + squares(&self.pairs, 2.0);
        sum.max(1.0) / (self.total() as f64).powi(2)
    }

    /// The 95% interval of the Elo.
    pub(super) fn interval(&self) -> [f64; 2] {
        // The rule of three: what n games never showed may still happen 3 times in n.
        let reach = (Z_95 * self.variance().sqrt()).max(3.0 / self.total() as f64);
        [self.score() - reach, self.score() + reach].map(elo)
    }
}

/// A test of whether the first engine is `elo0` stronger (H0), or `elo1` (H1).
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Sprt {
    pub(super) elo0: f64,
    pub(super) elo1: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct SprtState {
    #[serde(flatten)]
    pub(super) test: Sprt,
    pub(super) llr: f64,
    pub(super) bounds: [f64; 2],
    pub(super) accepted: Option<&'static str>,
}

impl Sprt {
    pub(crate) fn new(elo0: f64, elo1: f64) -> anyhow::Result<Self> {
        let in_order = -2000.0 <= elo0 && elo0 < elo1 && elo1 <= 2000.0;
        anyhow::ensure!(
            in_order,
            "--sprt needs ELO0 below ELO1, both from -2000 to 2000"
        );
        Ok(Self { elo0, elo1 })
    }

    /// The log-likelihood ratio, in the normal approximation, and what follows from it.
    pub(super) fn state(self, counts: &Counts) -> SprtState {
        let [s0, s1] = [self.elo0, self.elo1].map(expected_score);
        let llr = (s1 - s0) * (2.0 * counts.score() - s0 - s1) / (2.0 * counts.variance());
        let bound = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        SprtState {
            test: self,
            llr,
            bounds: [-bound, bound],
            accepted: (llr.abs() >= bound).then_some(if llr > 0.0 { "H1" } else { "H0" }),
        }
    }
}
