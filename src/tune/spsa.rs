//! SPSA (simultaneous perturbation stochastic approximation), and the file that records a run.
//!
//! Each pair of games pushes every parameter up for one player and down for the other, by the toss
//! of a coin, and then moves them all a little towards the winner's. The file is a line of JSON for
//! the [`Plan`] and one for each [`Step`]; the values follow from those.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context as _, anyhow, ensure};
use serde::{Deserialize, Serialize};

use crate::playout;
use crate::rules::Rules;
use crate::search::{Params, TUNABLES};
use crate::text::words::unknown;

const FORMAT: u32 = 1;
/// A push, as a share of the parameter's range.
const PERTURBATION: f64 = 1.0 / 6.0;
/// The rate falls in a line to zero, and is set so that chance alone moves a value by about this
/// share of a push in the whole run.
const DRIFT: f64 = 0.5;

/// Parameters' values by name. Any that are left out keep their built-in values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Values(pub(crate) BTreeMap<String, f64>);

impl Values {
    pub(crate) fn params(&self, rules: &Rules) -> anyhow::Result<Params> {
        let mut params = Params::built_in(rules);
        for (name, value) in &self.0 {
            let (least, most) = range(name)?;
            ensure!(
                (least..=most).contains(value),
                "{name} goes from {least} to {most}"
            );
            let tunable = TUNABLES.iter().find(|tunable| tunable.name == name);
            *(tunable.expect("it has a range").field)(&mut params) = value.round() as i32;
        }
        Ok(params)
    }
}

fn range(name: &str) -> anyhow::Result<(f64, f64)> {
    let tunable = TUNABLES.iter().find(|tunable| tunable.name == name);
    let names = TUNABLES.iter().map(|tunable| tunable.name);
    let tunable = tunable.ok_or_else(|| anyhow!(unknown("parameter", name, names)))?;
    Ok((tunable.least.into(), tunable.most.into()))
}

/// A line of OpenBench's SPSA form for each parameter: its name, type, value, range, and the last
/// push and learning rate. Those two are the usual twentieth of the range, and 0.002.
pub(crate) fn openbench_inputs(mut params: Params) -> impl Iterator<Item = String> {
    TUNABLES.iter().map(move |tunable| {
        let (name, least, most) = (tunable.name, tunable.least, tunable.most);
        let (value, push) = ((tunable.field)(&mut params), f64::from(most - least) / 20.0);
        format!(
            "{name}, int, {value}, {least}, {most}, {}, 0.002",
            push.max(0.5)
        )
    })
}

/// All that makes two runs the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    format: u32,
    pub(crate) game: String,
    /// The time control, and the nodes that count as a second.
    pub(crate) pace: String,
    pub(crate) seed: u64,
    /// Those of this shard.
    pub(crate) pairs: u32,
    pub(crate) start: Values,
    /// The least and greatest values of those that are tuned.
    ranges: BTreeMap<String, (f64, f64)>,
}

impl Plan {
    /// Tunes the parameters whose names start with any of `only`, from the built-in values or `set`.
    pub(crate) fn new(
        rules: &Rules,
        pace: String,
        seed: u64,
        pairs: u32,
        only: &[String],
        set: &Values,
    ) -> anyhow::Result<Self> {
        let mut params = set.params(rules)?;
        let mut plan = Self {
            format: FORMAT,
            game: rules.name().to_owned(),
            pace,
            seed,
            pairs,
            start: Values::default(),
            ranges: BTreeMap::new(),
        };
        for tunable in TUNABLES {
            let name = tunable.name.to_owned();
            if only.is_empty() || only.iter().any(|start| name.starts_with(start)) {
                plan.ranges.insert(name.clone(), range(&name)?);
            }
            plan.start
                .0
                .insert(name, (*(tunable.field)(&mut params)).into());
        }
        for start in only {
            if !plan.ranges.keys().any(|name| name.starts_with(start)) {
                range(start)?;
            }
        }
        Ok(plan)
    }

    /// What differs in `other`, for a message. Its pairs may be `slack` more or fewer.
    pub(crate) fn difference(&self, other: &Self, slack: u32) -> Option<&'static str> {
        let parts = [
            (self.game != other.game, "--variant"),
            (self.pace != other.pace, "--tc or --speed"),
            (self.seed != other.seed, "--seed"),
            (
                self.pairs.abs_diff(other.pairs) > slack,
                "--games or --shard",
            ),
            (
                self.start != other.start || self.ranges != other.ranges,
                "--set, --only or build of Laufer",
            ),
        ];
        parts
            .into_iter()
            .find_map(|(differs, what)| differs.then_some(what))
    }

    /// As the build that made the `earlier` plan would have made it, with its parameters, their
    /// ranges and, but for those that are `set`, its values.
    pub(super) fn in_terms_of(mut self, earlier: &Self, set: &Values) -> Self {
        let is_known = |name: &String| earlier.start.0.contains_key(name);
        self.start = earlier.start.clone();
        self.start.0.extend(set.0.clone());
        self.ranges.retain(|name, _| is_known(name));
        for (name, range) in &mut self.ranges {
            *range = *earlier.ranges.get(name).unwrap_or(range);
        }
        self
    }
}

/// The result of one pair of games.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    pub(crate) pair: u32,
    /// The first player's wins less its losses.
    pub(crate) lead: i8,
}

pub(crate) struct Run {
    pub(crate) plan: Plan,
    pub(crate) values: Values,
    pub(crate) played: HashSet<u32>,
}

impl Run {
    pub(crate) fn new(plan: Plan) -> Self {
        Self {
            values: plan.start.clone(),
            plan,
            played: HashSet::new(),
        }
    }

    /// Reads a run's file, and gives the length of its whole lines: a crash may have torn the last.
    pub(crate) fn read(bytes: &[u8]) -> anyhow::Result<(Self, usize)> {
        let whole = bytes
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1);
        let mut lines = bytes[..whole].trim_ascii().split(|&byte| byte == b'\n');
        let head = serde_json::from_slice(lines.next().unwrap_or_default());
        let head: serde_json::Value = head.ok().context("it is no file from `laufer tune`")?;
        let format = head["format"]
            .as_u64()
            .context("it is no file from `laufer tune`")?;
        ensure!(
            format == u64::from(FORMAT),
            "it has format version {format}, and this Laufer reads version {FORMAT}"
        );
        let plan: Plan = serde_json::from_value(head).context("line 1 is damaged")?;
        let is_sound = |(name, (least, most)): (&String, &(f64, f64))| {
            least <= most && plan.start.0.contains_key(name)
        };
        ensure!(
            plan.pairs > 0 && plan.ranges.iter().all(is_sound),
            "line 1 is damaged"
        );
        let mut run = Self::new(plan);
        for (number, line) in (2..).zip(lines) {
            run.learn(
                serde_json::from_slice(line)
                    .with_context(|| format!("line {number} is damaged"))?,
            );
        }
        Ok((run, whole))
    }

    /// The values, with those that are tuned moved by so many of the pushes of `pair`.
    fn pushed(&self, pair: u32, pushes: f64) -> Values {
        let (mut values, mut coin) = (
            self.values.clone(),
            playout::random(!self.plan.seed, pair.into()),
        );
        for (name, &(least, most)) in &self.plan.ranges {
            let push = PERTURBATION * (most - least) * if coin.bool() { 1.0 } else { -1.0 };
            let value = values.0.get_mut(name).expect("what is tuned has a value");
            *value = (*value + pushes * push).clamp(least, most);
        }
        values
    }

    /// The two players of `pair`.
    pub(crate) fn rivals(&self, rules: &Rules, pair: u32) -> anyhow::Result<[Params; 2]> {
        Ok([
            self.pushed(pair, 1.0).params(rules)?,
            self.pushed(pair, -1.0).params(rules)?,
        ])
    }

    pub(crate) fn learn(&mut self, step: Step) {
        let pairs = f64::from(self.plan.pairs);
        let left = (1.0 - self.played.len() as f64 / pairs).max(0.0);
        if self.played.insert(step.pair) {
            let rate = DRIFT * (3.0 / pairs).sqrt() * left;
            self.values = self.pushed(step.pair, rate * f64::from(step.lead));
        }
    }

    /// The mean of the values of several shards, each weighed by its games.
    pub(crate) fn mean(runs: &[Self]) -> Values {
        let mut sums = BTreeMap::<&String, (f64, f64)>::new();
        for run in runs {
            let weight = run.played.len().max(1) as f64;
            for (name, value) in &run.values.0 {
                let (sum, weights) = sums.entry(name).or_default();
                (*sum, *weights) = (*sum + weight * value, *weights + weight);
            }
        }
        let mean =
            |(name, (sum, weights)): (&String, (f64, f64))| (name.clone(), (sum / weights).round());
        Values(sums.into_iter().map(mean).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Catalog;

    #[test]
    fn noisy_games_lead_to_a_hidden_optimum_and_leave_the_rest_alone() {
        let only = ["rfp_margin".to_owned(), "lmr_base".to_owned()];
        let catalog = Catalog::default();
        let rules = catalog.get("courier").unwrap();
        let plan = Plan::new(rules, String::new(), 1, 4000, &only, &Values::default()).unwrap();
        let (mut run, mut random) = (Run::new(plan), fastrand::Rng::with_seed(2));
        let start = run.values.0["rfp_margin"];
        let optimum = if start < 70.0 { 105.0 } else { 35.0 };
        for pair in 0..4000 {
            let strength =
                |pushes| -((run.pushed(pair, pushes).0["rfp_margin"] - optimum) / 150.0).powi(2);
            let chance = 0.5 + strength(1.0) - strength(-1.0);
            let lead = if random.f64() < chance { 1 } else { -1 };
            run.learn(Step { pair, lead });
        }
        assert!(
            (run.values.0["rfp_margin"] - optimum).abs() < 8.0,
            "{:?}",
            run.values
        );
        let moved = (run.values.0.iter())
            .filter(|&value| !run.plan.start.0.iter().any(|start| start == value));
        assert!(moved.map(|(name, _)| name).all(|name| only.contains(name)));
    }
}
