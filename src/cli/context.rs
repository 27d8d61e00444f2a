//! What every subcommand starts from: the user's settings and games.

use std::path::Path;

use anyhow::Context as _;

use crate::rules::{Catalog, Position, Rules};
use crate::text::files::read_text;

pub(super) struct Context {
    /// It lasts as long as the process, and search threads borrow from it.
    pub(super) catalog: &'static Catalog,
}

impl Context {
    pub(super) fn load(config: Option<&Path>) -> anyhow::Result<Self> {
        let text = config.map(read_text).transpose()?.unwrap_or_default();
        let catalog = Box::leak(Box::new(Catalog::from_ini(&text)?));
        Ok(Self { catalog })
    }

    /// The game that `--variant` names, or else the configured one.
    pub(super) fn rules(&self, variant: Option<&str>) -> anyhow::Result<&'static Rules> {
        Ok(self.catalog.get(variant.unwrap_or("courier"))?)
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
}

/// A pool of `threads` workers with stacks deep enough for a search.
pub(super) fn thread_pool(threads: usize) -> anyhow::Result<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().stack_size(super::STACK_SIZE);
    let pool = builder.num_threads(threads).build();
    pool.with_context(|| format!("cannot start {threads} threads"))
}
