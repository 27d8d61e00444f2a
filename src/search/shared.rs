//! What the threads of one search have in common.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::abdada::BusyTable;
use super::contempt::Contempt;
use super::params::Params;
use super::relay::Relay;
use super::report::Observer;
use super::skill::Style;
use super::time::TimeManager;
use super::{Limits, Report, StopHandle, Tablebase, TranspositionTable};
use crate::eval::Model;
use crate::rules::Game;

pub(super) type Progress<'a> = &'a mut dyn FnMut(&Report);

/// One search, as all its threads see it.
#[repr(align(128))]
pub(super) struct Shared<'a> {
    pub(super) game: &'a Game<'a>,
    pub(super) limits: &'a Limits,
    pub(super) style: Style,
    pub(super) contempt: Contempt,
    pub(super) params: Params,
    pub(super) lines: usize,
    pub(super) raw_scores: bool,
    pub(super) model: &'a Arc<Model>,
    pub(super) tablebase: Option<&'a Tablebase>,
    pub(super) tt: &'a TranspositionTable,
    /// These two are `None` on one thread.
    pub(super) busy: Option<&'a BusyTable>,
    pub(super) relay: Option<&'a Relay>,
    pub(super) time: TimeManager<'a>,
    pub(super) stop: &'a StopHandle,
    pub(super) observer: Option<Observer<'a>>,
    /// Set when the main thread has finished, to end the helpers.
    pub(super) finished: AtomicBool,
    pub(super) nodes: AtomicU64,
    pub(super) tablebase_hits: AtomicU64,
}
