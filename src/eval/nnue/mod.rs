//! NNUE: an efficiently updatable neural network.

pub(super) mod accumulator;
pub(crate) mod embedded;
mod feature_rows;
pub(crate) mod features;
pub(crate) mod file;
pub(crate) mod network;
mod refresh;
mod simd;
pub(crate) mod transfer;
