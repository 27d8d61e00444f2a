//! A [`Searcher`] under the user's options: `engine.ini`, files, threads and pondering.
//!
//! The front end keeps the `Game`. A command borrows the `searcher` and calls it; a protocol has
//! `start` lend it to a [`SearchThread`]. A running search keeps the options that it began with.

mod assets;
mod background;
mod config;
pub(crate) mod logging;
mod options;

use std::sync::mpsc::{self, Receiver};
use std::thread::Thread;
use std::time::{Duration, Instant};

use crate::book::Book;
use crate::rules::{Catalog, Game, Move, Rules, UnknownGame};
use crate::search::{
    Limits, ResourceError, Score, Searcher, Settings, StopHandle, Threads, TranspositionTable,
};
pub(crate) use assets::load_network;
use assets::{AssetLoader, Notice};
use background::{Job, Task};
pub(crate) use background::{News, SearchId, SearchThread};
pub(crate) use config::Config;
pub(crate) use options::{Options, Value};

/// What options have asked of the searcher since it was last at hand.
#[derive(Default)]
struct Changes {
    table: Option<TranspositionTable>,
    threads: Option<Threads>,
    clear: bool,
}

/// The searcher's absence on a job.
struct Loan {
    stop: StopHandle,
    thread: Thread,
    searcher: Receiver<Searcher>,
}

pub(crate) struct Engine<'c> {
    catalog: &'c Catalog,
    /// The catalog before the GUI set `VariantPath`.
    own_catalog: &'c Catalog,
    options: Options,
    assets: AssetLoader<'c>,
    /// `None` during a loan.
    searcher: Option<Searcher>,
    loan: Option<Loan>,
    changes: Changes,
    game_seed: u64,
    last_id: SearchId,
}

impl<'c> Engine<'c> {
    /// An engine with these options. If `EvalFile` or `BookFile` cannot be used, a notice says so.
    pub(crate) fn new(catalog: &'c Catalog, mut options: Options) -> Result<Self, ResourceError> {
        let mut assets = AssetLoader::default();
        if let Err(cause) = assets.set_network(catalog, &options.eval_file) {
            assets.notify(cause, true);
            options.eval_file.clear();
        }
        if let Err(cause) = assets.set_book(catalog, &options.book_file) {
            assets.notify(cause, true);
            options.book_file.clear();
        }
        let mut searcher = Searcher::new(options.hash_megabytes as usize)?;
        searcher.set_threads(options.threads as usize)?;
        Ok(Self {
            catalog,
            own_catalog: catalog,
            options,
            assets,
            searcher: Some(searcher),
            loan: None,
            changes: Changes::default(),
            game_seed: fastrand::u64(..),
            last_id: SearchId::default(),
        })
    }

    pub(crate) fn catalog(&self) -> &'c Catalog {
        self.catalog
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The game that a GUI means by `name`.
    pub(crate) fn rules(&self, name: &str) -> Result<&'c Rules, UnknownGame> {
        self.options.rules(self.catalog, name)
    }

    /// The game that the options select.
    pub(crate) fn default_rules(&self) -> &'c Rules {
        self.rules(&self.options.variant)
            .expect("the option holds a game's name")
    }

    /// Sets an option from text, and returns its proper name. A refused value changes nothing.
    pub(crate) fn set_option(&mut self, name: &str, text: &str) -> Result<&'static str, String> {
        let (old, mut new) = (&self.options, self.options.clone());
        let name = new.set(self.catalog, name, text)?;
        let refused = |error: ResourceError| format!("{name}: {error}");
        if new.hash_megabytes != old.hash_megabytes {
            let table = TranspositionTable::new(new.hash_megabytes as usize);
            self.changes.table = Some(table.map_err(refused)?);
        } else if new.threads != old.threads {
            self.changes.threads = Some(Threads::new(new.threads as usize).map_err(refused)?);
        } else if new.log_file != old.log_file {
            logging::direct(&new.log_file).map_err(|error| error.to_string())?;
        } else if new.variant_path != old.variant_path {
            self.load_variants(&new.variant_path)
                .map_err(|cause| format!("{name}: {cause}"))?;
        } else if name == "EvalFile" {
            self.assets.set_network(self.catalog, &new.eval_file)?;
        } else if name == "BookFile" {
            self.assets.set_book(self.catalog, &new.book_file)?;
        } else if name == "TablePath" {
            self.assets.invalidate();
        } else if name == options::CLEAR_HASH {
            self.changes.clear = true;
        }
        self.options = new;
        Ok(name)
    }

    /// Puts the games of a `variants.ini` in place of those of the last one.
    fn load_variants(&mut self, path: &str) -> Result<(), String> {
        let mut catalog = self.own_catalog.clone();
        if !path.is_empty() {
            catalog = config::add_variants(catalog, path.as_ref())?;
        }
        let game = &self.options.variant;
        if catalog.get(game).is_err() {
            return Err(format!(
                "the present game, {game}, would be lost; choose another first"
            ));
        }
        for refusal in catalog.refusals().skip(self.own_catalog.refusals().count()) {
            self.assets.notify(format!("{path}: {refusal}"), false);
        }
        // Games and searches may go on using any earlier catalog, so none is ever freed.
        self.catalog = Box::leak(Box::new(catalog));
        Ok(())
    }

    /// Takes the messages about networks and tables. Ask after `prepare`, `searcher` or `start`.
    pub(crate) fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.assets.notices)
    }

    /// Stops any search and forgets all that earlier ones found.
    pub(crate) fn new_game(&mut self) {
        let mut searcher = self.take_searcher();
        searcher.clear();
        self.searcher = Some(searcher);
        self.game_seed = fastrand::u64(..);
    }

    /// Loads what `rules` need, so that the first search does not pay for it. Not while searching.
    pub(crate) fn prepare(&mut self, rules: &'c Rules) {
        let searcher = self.equip(rules);
        self.searcher.insert(searcher).prepare(rules);
    }

    /// Stops any search, and gives the searcher as the options would have it for `rules`.
    pub(crate) fn searcher(&mut self, rules: &'c Rules) -> &mut Searcher {
        let searcher = self.equip(rules);
        self.assets.check_network(rules, &self.options);
        self.searcher.insert(searcher)
    }

    /// Stops any search, and starts one of `game` on `thread`. Its clock starts now.
    pub(crate) fn start(
        &mut self,
        thread: &SearchThread<'c>,
        game: &Game<'c>,
        mut limits: Limits,
    ) -> SearchId {
        let asked = Instant::now();
        let searcher = self.equip(game.rules());
        self.assets.check_network(game.rules(), &self.options);
        // Analysis wants a search, as does a choice among given moves.
        let is_play = !limits.infinite && limits.mate.is_none() && limits.search_moves.is_empty();
        let known = (is_play && self.options.lines == 1).then(|| self.book_move(game));
        limits.spent = asked.elapsed();
        self.lend(
            searcher,
            thread,
            game,
            Task::Search(limits, known.flatten()),
        )
    }

    /// The book of `BookFile` or else the built-in one, whether or not it is played from.
    pub(crate) fn book(&self, rules: &Rules) -> Option<&Book> {
        self.assets.book(rules)
    }

    /// The move to play without a search, and its score, if `OwnBook` is on.
    pub(crate) fn book_move(&self, game: &Game) -> Option<(Move, Score)> {
        let book = (self.options.own_book).then(|| self.book(game.rules()))??;
        let entry = book.choose(game, self.seed())?;
        Some((entry.mv, entry.score?))
    }

    fn seed(&self) -> u64 {
        match self.options.seed {
            0 => self.game_seed,
            seed => seed.into(),
        }
    }

    /// Stops any search, and starts counting leaves on `thread`. `depth` is 1 or more.
    pub(crate) fn start_perft(
        &mut self,
        thread: &SearchThread<'c>,
        game: &Game<'c>,
        depth: u32,
    ) -> SearchId {
        let (searcher, threads) = (self.take_searcher(), self.options.threads as usize);
        self.lend(searcher, thread, game, Task::Perft { depth, threads })
    }

    /// Asks the search to end. Its result follows within milliseconds.
    pub(crate) fn stop(&self) {
        if let Some(loan) = &self.loan {
            loan.stop.stop();
            loan.thread.unpark();
        }
    }

    /// Puts a pondering search on the clock. The time that it has pondered counts as thought.
    pub(crate) fn ponder_hit(&self) {
        if let Some(loan) = &self.loan {
            loan.stop.set_pondering(false);
            loan.thread.unpark();
        }
    }

    /// Stops the search, and returns once its result has gone to the listener.
    pub(crate) fn stop_and_wait(&mut self) {
        self.stop();
        if let Some(loan) = self.loan.take() {
            self.searcher = loan.searcher.recv().ok();
        }
    }

    fn take_searcher(&mut self) -> Searcher {
        self.stop_and_wait();
        self.searcher.take().expect("a job returns the searcher")
    }

    /// Takes the searcher, brought up to date with the options.
    fn equip(&mut self, rules: &'c Rules) -> Searcher {
        let mut searcher = self.take_searcher();
        let (changes, options) = (std::mem::take(&mut self.changes), &self.options);
        if let Some(table) = changes.table {
            searcher.replace_table(table);
        }
        if let Some(threads) = changes.threads {
            searcher.replace_threads(threads);
        }
        if changes.clear {
            searcher.clear();
        }
        searcher.settings = Settings {
            lines: options.lines as usize,
            level: options.skill_level as u8,
            elo: options.limit_strength.then_some(options.elo),
            variety: options.opening_variety,
            contempt: options.contempt,
            seed: self.seed(),
            overhead: Duration::from_millis(options.overhead_milliseconds.into()),
            use_network: options.use_network,
            raw_scores: false,
        };
        self.assets.equip(&mut searcher, rules, options);
        searcher
    }

    fn lend(
        &mut self,
        searcher: Searcher,
        thread: &SearchThread<'c>,
        game: &Game<'c>,
        task: Task,
    ) -> SearchId {
        let (stop, (owner, returned)) = (StopHandle::default(), mpsc::channel());
        stop.set_pondering(matches!(&task, Task::Search(limits, _) if limits.ponder));
        self.last_id.0 += 1;
        let job = Job {
            id: self.last_id,
            task,
            game: game.clone(),
            stop: stop.clone(),
            searcher,
            owner,
        };
        self.loan = Some(Loan {
            stop,
            thread: thread.submit(job),
            searcher: returned,
        });
        self.last_id
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        self.stop_and_wait();
    }
}
