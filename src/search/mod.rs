//! Finding the best move.
//!
//! ```
//! use laufer::search::{Limits, Searcher};
//! use laufer::{Catalog, Game, notation::coordinate};
//!
//! let catalog = Catalog::default();
//! let courier = catalog.get("courier")?;
//! let game = Game::new(courier.position("11k/R11/1R10/12/12/2p9/12/K11 w")?);
//!
//! let result = Searcher::default().search(&game, &Limits::depth(6));
//! assert_eq!(coordinate::write(courier, result.best_move().unwrap()), "b6b8");
//! assert_eq!(result.score.mate(), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abdada;
mod contempt;
mod correction;
mod draws;
mod elo;
mod endings;
mod error;
mod extensions;
mod frames;
mod history;
mod history_updates;
mod limits;
mod mate;
mod memory;
mod move_stack;
mod node;
mod params;
mod picker;
mod pruning;
mod pvs;
mod quiescence;
mod relay;
mod report;
mod root;
mod root_move;
mod root_moves;
mod score;
mod searcher;
mod see;
mod settings;
mod shared;
mod skill;
#[cfg(feature = "host")]
mod snapshot;
mod stop;
mod threads;
mod time;
mod transposition;
#[cfg(feature = "host")]
mod voting;
mod worker;

pub use crate::eval::nnue::file::NetworkError;
pub use crate::eval::nnue::network::Network;
pub use crate::tablebase::{TableError, Tablebase, Wdl};
#[cfg(feature = "host")]
pub(crate) use draws::faded;
pub(crate) use elo::elo_of;
#[cfg(feature = "host")]
pub(crate) use elo::{ELO_RANGE, level_at};
pub use error::ResourceError;
pub(crate) use limits::MAX_DEPTH;
pub use limits::{Clock, Limits};
#[cfg(feature = "host")]
pub(crate) use params::TUNABLES;
pub(crate) use params::{ParamSets, Params};
#[cfg(feature = "host")]
pub(crate) use report::Finding;
pub use report::{Report, SearchResult};
pub use score::{Bound, Score};
pub use searcher::Searcher;
pub use settings::Settings;
pub(crate) use skill::FULL_STRENGTH;
pub use stop::StopHandle;
pub(crate) use threads::Threads;
pub(crate) use transposition::TranspositionTable;
