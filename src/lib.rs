//! An engine for Courier chess, its descendants and English long assize chess.
//!
//! The library offers the rules: games, positions, legal moves, endings and notation.
//!
//! ```
//! use laufer::{Catalog, Game, notation::coordinate, perft};
//!
//! let catalog = Catalog::default();
//! let courier = catalog.get("courier")?;
//! assert_eq!(perft(&courier.start(), 3), 8500);
//!
//! let mut game = Game::new(courier.position("11k/R11/1R10/12/12/2p9/12/K11 w")?);
//! game.play(coordinate::read(game.position(), "b6b8")?)?;
//! assert_eq!(game.outcome().unwrap().to_string(), "1-0 checkmate");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod board;
#[doc(hidden)]
pub mod cli;
mod engine;
mod eval;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
pub mod notation;
mod protocol;
mod rules;
mod search;
mod study;
mod tables;
mod text;
mod train;

pub use board::{Color, Piece, Role, Square};
pub use rules::{
    Catalog, Ending, FenError, Game, Move, Outcome, PlayError, Position, Rules, UnknownGame, perft,
};
pub use text::ini::IniError;
