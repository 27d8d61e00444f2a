//! The one facade that every front end drives.
//!
//! The front end keeps the `Game`. `think` searches it and waits; `start` searches it in the
//! background. A running search keeps the options, table and threads that it began with.

mod config;
mod knowledge;
pub(crate) mod logging;
mod options;

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::eval::Model;
use crate::rules::{Catalog, Game, Move, Position, Rules, UnknownGame, divide};
pub(crate) use crate::search::{Bound, Clock, Limits, MAX_DEPTH, Report, Score, Verdict};
use crate::search::{HashTable, Memory, STACK_SIZE, Signals, Style, Task};
pub(crate) use config::Config;
use knowledge::{Knowledge, Notice, load_network};
pub(crate) use options::{Options, Value};

/// Tells one background job's news from another's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchId(u64);

/// What a background job has to say. A search ends with one `Verdict`, and a perft with one
/// `Counted`, even if it was stopped.
#[derive(Clone, Debug)]
pub(crate) enum News {
    Report(Report),
    Verdict(Verdict),
    /// The leaves below each move, or `None` if the count was stopped.
    Counted(Option<Vec<(Move, u64)>>),
}

pub(crate) struct Engine {
    catalog: &'static Catalog,
    options: Options,
    knowledge: Knowledge,
    table: Arc<HashTable>,
    pool: Arc<ThreadPool>,
    /// One for each thread, made when first needed.
    memories: Arc<Mutex<Vec<Memory>>>,
    /// Whether the table and memories hold anything.
    used: bool,
    /// Whether the system has yet to hand over the table's pages.
    table_is_cold: bool,
    game_seed: u64,
    last_id: SearchId,
    signals: Arc<Signals>,
    /// Its sender is dropped when the background job ends.
    job: Option<Receiver<()>>,
}

fn hash_table(megabytes: u32) -> Result<Arc<HashTable>, String> {
    let table = HashTable::new(megabytes as usize).map(Arc::new);
    table.ok_or_else(|| format!("Hash: the system has no {megabytes} MB to give"))
}

/// A pool of `threads` workers with stacks deep enough for a search.
pub(crate) fn thread_pool(threads: usize) -> Result<ThreadPool, String> {
    let builder = ThreadPoolBuilder::new()
        .stack_size(STACK_SIZE)
        .num_threads(threads);
    builder
        .build()
        .map_err(|error| format!("cannot start {threads} threads: {error}"))
}

impl Engine {
    /// An engine with these options. If `EvalFile` cannot be used, a notice says so.
    pub(crate) fn new(catalog: &'static Catalog, mut options: Options) -> Result<Self, String> {
        let mut knowledge = Knowledge::default();
        match load_network(catalog, &options.eval_file) {
            Ok(network) => knowledge.set_network(network),
            Err(cause) => {
                knowledge.complain(format!("EvalFile: {cause}"));
                options.eval_file.clear();
            }
        }
        Ok(Self {
            catalog,
            knowledge,
            table: hash_table(options.hash_megabytes)?,
            pool: Arc::new(thread_pool(options.threads as usize)?),
            options,
            memories: Arc::default(),
            used: false,
            table_is_cold: true,
            game_seed: fastrand::u64(..),
            last_id: SearchId::default(),
            signals: Arc::default(),
            job: None,
        })
    }

    pub(crate) fn catalog(&self) -> &'static Catalog {
        self.catalog
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The game that a GUI means by `name`.
    pub(crate) fn rules(&self, name: &str) -> Result<&'static Rules, UnknownGame> {
        self.options.rules(self.catalog, name)
    }

    /// The game that the options select.
    pub(crate) fn default_rules(&self) -> &'static Rules {
        self.rules(&self.options.variant)
            .expect("the option holds a game's name")
    }

    /// Sets an option from text, and returns its proper name. A refused value changes nothing.
    pub(crate) fn set_option(&mut self, name: &str, text: &str) -> Result<&'static str, String> {
        let (old, mut new) = (&self.options, self.options.clone());
        let name = new.set(self.catalog, name, text)?;
        if new.hash_megabytes != old.hash_megabytes {
            self.table = hash_table(new.hash_megabytes)?;
            self.table_is_cold = true;
        } else if new.threads != old.threads {
            self.pool = Arc::new(thread_pool(new.threads as usize)?);
        } else if new.log_file != old.log_file {
            logging::direct(&new.log_file).map_err(|error| error.to_string())?;
        } else if name == "EvalFile" {
            let network = load_network(self.catalog, &new.eval_file);
            self.knowledge
                .set_network(network.map_err(|cause| format!("{name}: {cause}"))?);
        } else if new.use_network != old.use_network || name == "TablePath" {
            self.knowledge.forget();
        } else if name == options::CLEAR_HASH {
            self.table.clear();
            self.memories = Arc::default();
        }
        self.options = new;
        Ok(name)
    }

    /// Takes the messages about networks and tables. Ask after `prepare` or `start`.
    pub(crate) fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.knowledge.notices)
    }

    /// Stops any search and forgets all that earlier ones found.
    pub(crate) fn new_game(&mut self) {
        self.stop_and_wait();
        self.forget_searches();
        self.game_seed = fastrand::u64(..);
    }

    fn forget_searches(&mut self) {
        if std::mem::take(&mut self.used) {
            self.table.clear();
            let mut memories = self.memories.lock().unwrap_or_else(PoisonError::into_inner);
            memories.iter_mut().for_each(Memory::clear);
        }
    }

    /// Loads what `rules` needs, so that the first search does not pay for it. Not while searching.
    pub(crate) fn prepare(&mut self, rules: &'static Rules) {
        self.turn_to(rules);
        if std::mem::take(&mut self.table_is_cold) && !self.used {
            self.table.clear();
        }
    }

    fn turn_to(&mut self, rules: &'static Rules) {
        if !self.knowledge.is_ready_for(rules) {
            // Keys and scores mean something else in another game, or by another evaluation.
            self.forget_searches();
            self.knowledge.of(rules, &self.options);
        }
    }

    /// How the present options have `rules` evaluated.
    pub(crate) fn model(&mut self, rules: &'static Rules) -> Arc<Model> {
        self.turn_to(rules);
        self.knowledge.of(rules, &self.options).model
    }

    /// Searches `game` and waits for the verdict. `limits` must be bounded.
    pub(crate) fn think(&mut self, game: &Game<'static>, limits: Limits) -> Verdict {
        self.think_aloud(game, limits, drop)
    }

    /// As `think`, telling `listener` of each line as it is found.
    pub(crate) fn think_aloud(
        &mut self,
        game: &Game<'static>,
        limits: Limits,
        mut listener: impl FnMut(Report) + Send,
    ) -> Verdict {
        let search = self.search(game.rules(), limits);
        self.pool.install(|| search(game, &mut listener))
    }

    /// Stops any search, and starts one of `game` in the background.
    pub(crate) fn start(
        &mut self,
        game: &Game<'static>,
        limits: Limits,
        listener: impl Fn(SearchId, News) + Send + 'static,
    ) -> SearchId {
        let (search, game) = (self.search(game.rules(), limits), game.clone());
        self.spawn(move |id| {
            let verdict = search(&game, &mut |report| listener(id, News::Report(report)));
            listener(id, News::Verdict(verdict));
        })
    }

    /// Stops any search, and starts counting leaves in the background. `depth` is 1 or more.
    pub(crate) fn start_perft(
        &mut self,
        position: Position<'static>,
        depth: u32,
        listener: impl Fn(SearchId, News) + Send + 'static,
    ) -> SearchId {
        let signals = self.renew_signals(false);
        self.spawn(move |id| {
            let counts = divide(&position, depth, None, signals.stop_flag());
            listener(id, News::Counted((!signals.is_stopped()).then_some(counts)));
        })
    }

    /// Asks the search to end. Its verdict follows within milliseconds.
    pub(crate) fn stop(&self) {
        self.signals.stop();
    }

    /// Puts a pondering search on the clock. The time that it has pondered counts as thought.
    pub(crate) fn ponder_hit(&self) {
        self.signals.ponder_hit();
    }

    /// Stops the search, and returns once its verdict has gone to its listener.
    pub(crate) fn stop_and_wait(&mut self) {
        self.stop();
        if let Some(job) = self.job.take() {
            let _ = job.recv();
        }
    }

    fn renew_signals(&mut self, pondering: bool) -> Arc<Signals> {
        self.stop_and_wait();
        self.signals = Arc::new(Signals::new(pondering));
        Arc::clone(&self.signals)
    }

    fn spawn(&mut self, work: impl FnOnce(SearchId) + Send + 'static) -> SearchId {
        let (running, job) = mpsc::channel();
        self.job = Some(job);
        self.last_id.0 += 1;
        let id = self.last_id;
        self.pool.spawn(move || {
            work(id);
            drop(running);
        });
        id
    }

    /// A search with the present options, to be run on the pool. Its clock starts now.
    fn search(
        &mut self,
        rules: &'static Rules,
        limits: Limits,
    ) -> impl FnOnce(&Game, &mut dyn FnMut(Report)) -> Verdict + Send + use<> {
        let started = Instant::now();
        let signals = self.renew_signals(limits.ponder);
        self.turn_to(rules);
        self.used = true;
        let lore = self.knowledge.of(rules, &self.options);
        let (table, memories) = (Arc::clone(&self.table), Arc::clone(&self.memories));
        let options = self.options.clone();
        let style = Style {
            level: options.skill_level as u8,
            variety: options.opening_variety as i32,
            seed: if options.seed == 0 {
                self.game_seed
            } else {
                options.seed.into()
            },
        };
        move |game, listener| {
            let mut memories = memories.lock().unwrap_or_else(PoisonError::into_inner);
            memories.resize_with(options.threads as usize, Memory::default);
            let task = Task {
                game,
                limits: &limits,
                style,
                lines: options.lines as usize,
                overhead: Duration::from_millis(options.overhead_milliseconds.into()),
                started,
                model: &lore.model,
                tables: &lore.tables,
                table: &table,
                signals: &signals,
            };
            task.run(&mut memories, Some(listener))
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop_and_wait();
    }
}
