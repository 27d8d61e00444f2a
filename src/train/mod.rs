//! Learning from Laufer's own games: self-play, its data, and fitting evaluations to it.

mod adam;
mod aligned;
pub(crate) mod checkpoint;
pub(crate) mod corpus;
pub(crate) mod curriculum;
mod curve;
pub(crate) mod data;
pub(crate) mod dataset;
pub(crate) mod fit;
mod gradient;
mod inputs;
pub(crate) mod job;
pub(crate) mod learn;
mod neighbours;
mod outcomes;
mod parameters;
pub(crate) mod recipe;
pub(crate) mod run;
mod samples;
pub(crate) mod selfplay;
mod sigmoid;
pub(crate) mod start;
mod thinning;
pub(crate) mod trainer;
mod tree_lessons;
