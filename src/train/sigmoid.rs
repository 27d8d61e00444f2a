//! From centipawns to the expected result, and back.

use crate::eval::nnue::network::SCALE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sigmoid {
    /// The centipawns of a 73% expectation.
    pub(super) scale: f32,
}

impl Sigmoid {
    pub(super) const USUAL: Self = Self {
        scale: SCALE as f32,
    };

    /// From 0 to 1.
    #[inline(always)]
    pub(super) fn expectation(self, centipawns: f32) -> f32 {
        1.0 / (1.0 + (-centipawns / self.scale).exp())
    }

    pub(super) fn centipawns(self, expectation: f32) -> f32 {
        let expectation = expectation.clamp(0.001, 0.999);
        self.scale * (expectation / (1.0 - expectation)).ln()
    }
}
