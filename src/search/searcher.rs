//! The search's one door: what is kept between searches, and the calls that start one.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::contempt::Contempt;
use super::report::Observer;
use super::shared::{Progress, Shared};
use super::time::{TimeManager, Timer};
use super::{
    Limits, Network, ParamSets, Report, ResourceError, SearchResult, Settings, StopHandle,
    Tablebase, Threads, TranspositionTable,
};
use crate::eval::Model;
use crate::rules::{Game, Position, Rules};

const DEFAULT_HASH_MEGABYTES: usize = 16;

type TableProgress<'a> = &'a mut dyn FnMut(&Report, &TranspositionTable);

/// What the search knows of one game.
struct GameAssets {
    /// The rules' fingerprint and move rule, and whether a network was wanted.
    chosen_for: (u32, Option<u32>, bool),
    model: Arc<Model>,
    tablebase: Option<Arc<Tablebase>>,
}

/// Searches positions of any game, on the caller's thread.
///
/// It keeps its transposition table and move history from one search to the next, and clears
/// them when the rules change. The default has 16 MB of hash and the built-in networks.
pub struct Searcher {
    /// How it plays. Change them freely between searches.
    pub settings: Settings,
    pub(crate) params: ParamSets,
    tt: TranspositionTable,
    threads: Threads,
    timer: Timer,
    /// Ends the searches that are given no handle of their own.
    stop: StopHandle,
    /// The last that fits a game serves it.
    networks: Vec<Arc<Network>>,
    tablebases: Vec<Arc<Tablebase>>,
    assets: Option<GameAssets>,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new(DEFAULT_HASH_MEGABYTES).expect("there is memory for a small table")
    }
}

impl Searcher {
    /// A searcher with so many megabytes for its transposition table.
    ///
    /// # Errors
    /// If the system will not give the memory.
    pub fn new(hash_megabytes: usize) -> Result<Self, ResourceError> {
        Ok(Self {
            settings: Settings::default(),
            params: ParamSets::default(),
            tt: TranspositionTable::new(hash_megabytes)?,
            threads: Threads::default(),
            timer: Timer::default(),
            stop: StopHandle::default(),
            networks: Vec::new(),
            tablebases: Vec::new(),
            assets: None,
        })
    }

    /// Searches on so many threads from now on, the caller's among them.
    ///
    /// # Errors
    /// If the system will not start them. Nothing changes then.
    #[cfg(feature = "host")]
    pub fn set_threads(&mut self, count: usize) -> Result<(), ResourceError> {
        self.threads = Threads::new(count)?;
        Ok(())
    }

    /// Measures time limits by `now`, the time since any fixed moment.
    ///
    /// With the `host` feature the default is the system's clock. Without it, a million nodes
    /// count as a second until this is called.
    pub fn set_timer(&mut self, now: impl Fn() -> Duration + Send + Sync + 'static) {
        self.timer = Timer::Clock(Box::new(now));
    }

    /// Lets `stop` end each later [`search`](Self::search), such as those that a review makes.
    pub fn set_stop(&mut self, stop: StopHandle) {
        self.stop = stop;
    }

    /// Lets nodes stand in for time, so that timed searches repeat exactly.
    #[cfg(feature = "host")]
    pub(crate) fn count_nodes_as_time(&mut self, per_second: u64) {
        self.timer = Timer::Nodes(per_second);
    }

    /// Uses `network` for the games that it [fits](Network::fits), in place of any other.
    pub fn add_network(&mut self, network: impl Into<Arc<Network>>) {
        let network = network.into();
        (self.networks).retain(|other| other.fingerprint != network.fingerprint);
        self.networks.push(network);
        self.assets = None;
    }

    /// Uses `network`, or with `None` the hand-written evaluation.
    #[cfg(feature = "host")]
    pub(crate) fn evaluate_by(&mut self, network: Option<Arc<Network>>) {
        self.settings.use_network = network.is_some();
        if let Some(network) = network {
            self.add_network(network);
        }
    }

    /// Plays perfectly in the endings that `tablebase` holds.
    pub fn add_tablebase(&mut self, tablebase: impl Into<Arc<Tablebase>>) {
        self.tablebases.push(tablebase.into());
        self.assets = None;
    }

    /// Drops every added network and tablebase.
    #[cfg(feature = "host")]
    pub(crate) fn remove_assets(&mut self) {
        self.networks.clear();
        self.tablebases.clear();
        self.assets = None;
    }

    #[cfg(feature = "host")]
    pub(crate) fn replace_table(&mut self, tt: TranspositionTable) {
        self.tt = tt;
    }

    #[cfg(feature = "host")]
    pub(crate) fn replace_threads(&mut self, threads: Threads) {
        self.threads = threads;
    }

    /// Forgets all that earlier searches found, as for a new game.
    pub fn clear(&mut self) {
        self.tt.clear();
        self.threads.clear();
    }

    /// Does now what the first search of `rules` would otherwise pay for.
    #[cfg(feature = "host")]
    pub(crate) fn prepare(&mut self, rules: &Rules) {
        self.turn_to(rules);
        self.tt.touch_pages();
    }

    /// Searches until one of `limits` is met. With none, that is the greatest depth.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> SearchResult {
        self.run(game, limits, &self.stop.clone(), None, None)
    }

    /// As [`search`](Self::search), but `stop` can end it, and `progress` hears of each line as
    /// it is found.
    ///
    /// ```
    /// use laufer::search::{Limits, Searcher, StopHandle};
    ///
    /// let catalog = laufer::Catalog::default();
    /// let game = laufer::Game::new(catalog.get("shatranj")?.start());
    /// let (mut searcher, stop) = (Searcher::default(), StopHandle::default());
    /// searcher.settings.lines = 3;
    ///
    /// let result = searcher.search_with(&game, &Limits::default(), &stop, |report| {
    ///     println!("{}. {} at depth {}", report.rank, report.score, report.depth);
    ///     if report.depth == 4 {
    ///         stop.stop();
    ///     }
    /// });
    /// assert_eq!(result.depth, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &StopHandle,
        mut progress: impl FnMut(&Report),
    ) -> SearchResult {
        self.search_with_table(game, limits, stop, |report, _| progress(report))
    }

    /// As `search_with`, for a caller that saves the table as the search goes on.
    pub(crate) fn search_with_table(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &StopHandle,
        mut progress: impl FnMut(&Report, &TranspositionTable),
    ) -> SearchResult {
        self.run(game, limits, stop, Some(&mut progress), None)
    }

    #[cfg(feature = "host")]
    pub(crate) fn table(&self) -> &TranspositionTable {
        &self.tt
    }

    /// As `search`, but `observer` hears what is found at each node inside the tree.
    #[cfg(feature = "host")]
    pub(crate) fn search_observed(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: Observer,
    ) -> SearchResult {
        self.run(game, limits, &StopHandle::default(), None, Some(observer))
    }

    /// Tells of a move that is known without a search, as if one ply had found it.
    #[cfg(feature = "host")]
    pub(crate) fn recite(
        &mut self,
        position: &Position,
        (mv, score): (crate::rules::Move, super::Score),
        progress: impl FnOnce(&Report),
    ) -> SearchResult {
        progress(&Report {
            depth: 1,
            selective_depth: 1,
            rank: 1,
            score,
            bound: super::Bound::Exact,
            line: vec![mv],
            nodes: 0,
            tablebase_hits: 0,
            hash_fill: 0,
            elapsed: Duration::ZERO,
            wdl: self.model(position.rules()).wdl(position).normalised(),
        });
        SearchResult {
            line: vec![mv],
            score,
            depth: 1,
            nodes: 0,
        }
    }

    /// The static evaluation, in centipawns for the side to move. It sees no tactics, and unlike a
    /// search's score it does not shrink where leads are hard to win.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let model = self.model(position.rules());
        let evaluator = self.threads.main.evaluator(&model);
        evaluator.set_root(position);
        evaluator.evaluate(0, position)
    }

    /// How `rules` are evaluated under the present settings.
    pub(crate) fn model(&mut self, rules: &Rules) -> Arc<Model> {
        Arc::clone(&self.turn_to(rules).model)
    }

    fn turn_to(&mut self, rules: &Rules) -> &GameAssets {
        let use_network = self.settings.use_network;
        let chosen_for = (rules.fingerprint(), rules.move_rule_plies(), use_network);
        self.assets
            .take_if(|assets| assets.chosen_for != chosen_for);
        if self.assets.is_none() {
            // Keys and scores mean something else in another game, or by another evaluation.
            self.clear();
        }
        self.assets.get_or_insert_with(|| {
            let added = self.networks.iter().rfind(|network| network.fits(rules));
            let network = use_network.then(|| {
                added
                    .cloned()
                    .or_else(|| Network::built_in(rules, &self.networks))
            });
            GameAssets {
                chosen_for,
                model: Model::new(rules, network.flatten()),
                tablebase: (self.tablebases.iter())
                    .rfind(|tables| tables.fits(rules))
                    .cloned(),
            }
        })
    }

    fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &StopHandle,
        progress: Option<TableProgress>,
        observer: Option<Observer>,
    ) -> SearchResult {
        let started = self.timer.now();
        let assets = self.turn_to(game.rules());
        let (model, tablebase) = (Arc::clone(&assets.model), assets.tablebase.clone());
        self.tt.start_search();
        let style = self.settings.style().for_position(&model, game.position());
        let params = self.params.of(game.rules());
        let shared = Shared {
            game,
            limits,
            style,
            contempt: Contempt::new(game.position(), &self.settings, limits),
            params,
            busy: None,
            relay: None,
            lines: self.settings.lines,
            raw_scores: self.settings.raw_scores,
            model: &model,
            tablebase: tablebase.as_deref(),
            tt: &self.tt,
            time: TimeManager::new(
                &self.timer,
                started,
                game,
                limits,
                (style, self.settings.overhead),
                &params,
            ),
            stop,
            observer,
            finished: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(0),
        };
        let mut progress = progress.map(|tell| |report: &Report| tell(report, &self.tt));
        (self.threads).search(shared, progress.as_mut().map(|tell| tell as Progress))
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Searcher").field("settings", &self.settings)).finish_non_exhaustive()
    }
}
