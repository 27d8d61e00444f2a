//! What every subcommand starts from: the user's settings and games.

use std::path::Path;

use anyhow::{Context as _, anyhow};

use crate::engine::{self, Config, Engine, Options, logging};
use crate::rules::{Catalog, Position, Rules};

pub(super) struct Context {
    /// It lasts as long as the process, and search threads borrow from it.
    pub(super) catalog: &'static Catalog,
    /// Those of `engine.ini`, and over them those of the flags.
    pub(super) options: Options,
}

impl Context {
    /// `overrides` are options' names and values.
    pub(super) fn load(config: Option<&Path>, overrides: &[(&str, &str)]) -> anyhow::Result<Self> {
        let Config {
            catalog,
            mut options,
        } = Config::load(config)?;
        for (name, value) in overrides {
            options
                .set(&catalog, name, value)
                .map_err(|cause| anyhow!(cause))?;
        }
        logging::direct(&options.log_file)?;
        let catalog = Box::leak(Box::new(catalog));
        Ok(Self { catalog, options })
    }

    /// The game that `--variant` names, or else the configured one.
    pub(super) fn rules(&self, variant: Option<&str>) -> anyhow::Result<&'static Rules> {
        Ok(self
            .options
            .rules(self.catalog, variant.unwrap_or(&self.options.variant))?)
    }

    /// The position that `--fen` gives, or else the start.
    pub(super) fn position(
        &self,
        rules: &'static Rules,
        fen: Option<&str>,
    ) -> anyhow::Result<Position<'static>> {
        match fen {
            Some(fen) => self.catalog.position(rules, fen).context("bad FEN"),
            None => Ok(rules.start()),
        }
    }

    /// An engine with `options`, which may start from `self.options`, ready to play `rules`.
    /// Files that it cannot use are reported on standard error.
    pub(super) fn engine(&self, options: Options, rules: &'static Rules) -> anyhow::Result<Engine> {
        let mut engine = Engine::new(self.catalog, options).map_err(|cause| anyhow!(cause))?;
        engine.prepare(rules);
        for notice in engine.take_notices() {
            eprintln!("laufer: {}", notice.text);
        }
        Ok(engine)
    }
}

/// A pool of `threads` workers with stacks deep enough for a search.
pub(super) fn thread_pool(threads: usize) -> anyhow::Result<rayon::ThreadPool> {
    engine::thread_pool(threads).map_err(|cause| anyhow!(cause))
}
