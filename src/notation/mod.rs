//! Moves, games and boards as text.

pub mod coordinate;
pub(crate) mod diagram;
mod error;

pub use error::MoveError;
