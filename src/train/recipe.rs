//! All the settings that decide a network, for `train` and `learn` alike.

use super::job::Job;

/// What a position should be judged to be worth: a blend of its own score and what came of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    /// The share of the position's own score.
    pub(crate) score_weight: f32,
    /// What came of it is the mean of the later scores and then the result, with weights that
    /// fade over this many plies, as in TD(λ). The result alone is far noisier.
    pub(crate) horizon: f32,
    /// What a ply with no capture or pawn move counts for in that. The less, the further back the
    /// end of a long manoeuvre is seen.
    pub(crate) idle: f32,
    /// The most that one ply changes what came of it, in points. More is a blunder, and so luck.
    pub(crate) clip: f32,
}

/// How lessons are drawn from inside the trees of searches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trees {
    /// For each search. With none there are no such lessons.
    pub(crate) nodes: u64,
    /// One position in so many is searched.
    pub(crate) every: u32,
    /// The least depth of a node that is learnt from.
    pub(crate) depth: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) width: usize,
    pub(crate) epochs: u32,
    /// The highest learning rate.
    pub(crate) rate: f32,
    /// The features and the outputs learn so many times as fast as the men.
    pub(crate) feature_rate: f32,
    /// How hard each input's own row is pulled towards those that it shares.
    pub(crate) decay: f32,
    /// How hard every weight is pulled back to where the run began.
    pub(crate) anchor: f32,
    /// A position counts for 1 / (1 + this x its attacked men), as a tense one's target is noisier.
    pub(crate) calm: f32,
    pub(crate) target: Target,
    /// Made-up positions for each real one.
    pub(crate) neighbours: u32,
    pub(crate) trees: Trees,
    pub(crate) seed: u64,
}

impl Recipe {
    pub(crate) const USUAL: Self = Self {
        // The width whose hidden layer stays in the registers.
        width: 192,
        epochs: 2,
        rate: 0.002,
        feature_rate: 1.0,
        decay: 5.0,
        anchor: 0.0,
        calm: 0.0,
        target: Target {
            score_weight: 0.4,
            horizon: 30.0,
            idle: 1.0,
            clip: 1.0,
        },
        neighbours: 0,
        trees: Trees {
            nodes: 0,
            every: 16,
            depth: 3,
        },
        seed: 1,
    };

    /// The settings, by their flags.
    pub(super) fn job(&self) -> Job {
        (Job::default().with("--width", &self.width))
            .with("--epochs", &self.epochs)
            .with("--rate", &self.rate)
            .with("--feature-rate", &self.feature_rate)
            .with("--decay", &self.decay)
            .with("--anchor", &self.anchor)
            .with("--calm", &self.calm)
            .with("--score-weight", &self.target.score_weight)
            .with("--horizon", &self.target.horizon)
            .with("--idle", &self.target.idle)
            .with("--clip", &self.target.clip)
            .with("--neighbours", &self.neighbours)
            .with("--tree-nodes", &self.trees.nodes)
            .with("--tree-every", &self.trees.every)
            .with("--tree-depth", &self.trees.depth)
            .with("--seed", &self.seed)
    }
}
