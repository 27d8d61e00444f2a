//! Matches between engines: running them, judging their games and summing up.

mod adjudication;
mod cecp;
mod control;
mod features;
mod ledger;
mod openings;
mod player;
mod process;
mod referee;
mod runner;
mod schedule;
mod spec;
mod statistics;
mod summary;
mod tally;
mod uci;
mod verdict;

pub(crate) use adjudication::{Adjudication, DrawRule, ResignRule};
pub(crate) use control::{Control, TimeControl};
pub(crate) use ledger::{Existing, Ledger};
pub(crate) use openings::Openings;
pub(crate) use runner::Match;
pub(crate) use schedule::{Schedule, Shard};
pub(crate) use spec::{EngineSpec, lineup};
pub(crate) use statistics::Sprt;
pub(crate) use summary::Summary;
pub(crate) use tally::Tally;
pub(crate) use verdict::Played;
