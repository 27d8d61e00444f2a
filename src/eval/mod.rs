//! What a position is worth, in centipawns for the side to move.

pub(crate) mod classical;
pub(crate) mod endgame;
pub(crate) mod nnue;
mod pawns;
mod profile;
mod refuge;
pub(crate) mod terms;
mod threats;
mod wdl;
mod weights;

use std::sync::Arc;

use crate::board::Role;
use crate::rules::{Move, Position, Rules};
use nnue::accumulator::Accumulators;
use nnue::network::Network;
use pawns::PawnCache;
pub(crate) use profile::Profiles;
pub(crate) use threats::Threats;
pub(crate) use wdl::WdlModel;

/// No evaluation goes beyond this, so that none is taken for a proven result.
pub(crate) const MAX_EVALUATION: i32 = 15_000;

/// What the evaluator makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evaluation {
    Estimate(i32),
    /// Of an ending that is sure to be won, or that the side ahead cannot win.
    Known(i32),
}

/// All that is known of how to judge one game's positions. Threads share it.
pub(crate) struct Model {
    profiles: Profiles,
    network: Option<Arc<Network>>,
}

impl Model {
    /// Without a network, the hand-written evaluation judges.
    pub(crate) fn new(rules: &Rules, network: Option<Arc<Network>>) -> Arc<Self> {
        let profiles = Profiles::new(rules);
        Arc::new(Self { profiles, network })
    }

    #[cfg(feature = "host")]
    pub(crate) fn network(&self) -> Option<&Arc<Network>> {
        self.network.as_ref()
    }

    /// What the evaluation's own scores mean in positions like this one.
    pub(crate) fn wdl(&self, position: &Position) -> WdlModel {
        (self.network.as_ref()).map_or(WdlModel::USUAL, |network| network.wdl_of(position))
    }

    /// A piece's worth in exchanges. The king's is nothing, as he is never taken.
    #[inline(always)]
    pub(crate) fn value(&self, role: Role) -> i32 {
        self.profiles[role].value
    }

    /// The roles from the least valuable up, the king last.
    #[inline(always)]
    pub(crate) fn roles_by_value(&self) -> &[Role] {
        &self.profiles.by_value
    }
}

/// One thread's evaluation. It is told of the moves from the root, by ply.
pub(crate) struct Evaluator {
    model: Arc<Model>,
    state: State,
}

#[expect(
    clippy::large_enum_variant,
    reason = "a thread has just one, and reads it at every node"
)]
enum State {
    Classical(PawnCache),
    Network(Accumulators),
}

impl Evaluator {
    pub(crate) fn new(model: Arc<Model>, plies: usize) -> Self {
        let state = match &model.network {
            Some(network) => State::Network(Accumulators::new(network, plies)),
            None => State::Classical(PawnCache::default()),
        };
        Self { model, state }
    }

    pub(crate) fn uses(&self, model: &Arc<Model>) -> bool {
        Arc::ptr_eq(&self.model, model)
    }

    /// Starts again from `root`, at ply 0.
    pub(crate) fn set_root(&mut self, root: &Position) {
        if let State::Network(accumulators) = &mut self.state {
            accumulators.set_root(root);
        }
    }

    /// Notes that `mv` leads from `before`, at `ply`, to `after`.
    #[inline(always)]
    pub(crate) fn play(&mut self, ply: usize, before: &Position, mv: Move, after: &Position) {
        if let State::Network(accumulators) = &mut self.state {
            accumulators.play(ply, before, mv, after);
        }
    }

    /// Notes a pass at `ply`.
    #[inline(always)]
    pub(crate) fn pass(&mut self, ply: usize) {
        if let State::Network(accumulators) = &mut self.state {
            accumulators.pass(ply);
        }
    }

    /// The worth of `position`, which the noted moves lead to at `ply`.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, ply: usize, position: &Position) -> i32 {
        let (Evaluation::Estimate(worth) | Evaluation::Known(worth)) =
            self.assess(ply, position, &mut None);
        worth
    }

    /// As `evaluate`. If it comes upon the `threats`, it sets them.
    #[inline(always)]
    pub(crate) fn assess(
        &mut self,
        ply: usize,
        position: &Position,
        threats: &mut Option<Threats>,
    ) -> Evaluation {
        let profiles = &self.model.profiles;
        if let Some(known) = endgame::lone_king(profiles, position) {
            return Evaluation::Known(known);
        }
        let estimate = match &mut self.state {
            State::Classical(cache) => classical::evaluate(profiles, cache, position),
            State::Network(accumulators) => accumulators.evaluate(ply, position, threats),
        };
        let (us, estimate) = (
            position.turn(),
            estimate.clamp(-MAX_EVALUATION, MAX_EVALUATION),
        );
        match endgame::scale(profiles, position, if estimate > 0 { us } else { !us }) {
            0 => Evaluation::Known(0),
            scale => Evaluation::Estimate(estimate * scale / endgame::WHOLE),
        }
    }
}
