//! Chooses, loads and keeps what the search knows of the game being played.

use std::path::Path;
use std::sync::Arc;

use super::Options;
use crate::eval::Model;
use crate::eval::network::Network;
use crate::rules::{Catalog, Rules};
use crate::tables::Tables;

/// A message about the files that the options name.
pub(crate) struct Notice {
    pub(crate) text: String,
    /// Whether something is wrong, and is not being used.
    pub(crate) is_fault: bool,
}

/// What is known of one game.
#[derive(Clone)]
pub(super) struct Lore {
    pub(super) model: Arc<Model>,
    pub(super) tables: Arc<Tables>,
}

#[derive(Default)]
pub(super) struct Knowledge {
    /// The network from `EvalFile`.
    loaded: Option<Arc<Network>>,
    /// The last game asked for, and what is known of it.
    current: Option<(&'static Rules, Lore)>,
    pub(super) notices: Vec<Notice>,
}

/// Reads the network at `path`, which must be of one of the catalog's games.
pub(super) fn load_network(catalog: &Catalog, path: &str) -> Result<Option<Arc<Network>>, String> {
    if path.is_empty() {
        return Ok(None);
    }
    let network = Network::load(Path::new(path)).map_err(|error| error.to_string())?;
    if !catalog.games().any(|rules| network.fits(rules)) {
        return Err(format!(
            "the network {path} was trained under the rules of no game that is defined"
        ));
    }
    Ok(Some(Arc::new(network)))
}

impl Knowledge {
    pub(super) fn complain(&mut self, text: String) {
        self.notices.push(Notice {
            text,
            is_fault: true,
        });
    }

    pub(super) fn set_network(&mut self, network: Option<Arc<Network>>) {
        self.loaded = network;
        self.forget();
    }

    pub(super) fn forget(&mut self) {
        self.current = None;
    }

    pub(super) fn is_ready_for(&self, rules: &Rules) -> bool {
        (self.current.as_ref()).is_some_and(|&(current, _)| std::ptr::eq(current, rules))
    }

    pub(super) fn of(&mut self, rules: &'static Rules, options: &Options) -> Lore {
        if let Some((_, lore)) = self.current.as_ref().filter(|_| self.is_ready_for(rules)) {
            return lore.clone();
        }
        let network = options.use_network.then(|| self.network(rules, options));
        let (tables, skipped) = Tables::open(&options.table_path, rules);
        for cause in skipped {
            self.complain(format!("TablePath: {cause}"));
        }
        if !options.table_path.is_empty() {
            let text = format!("TablePath: {} tables for {}", tables.len(), rules.name());
            self.notices.push(Notice {
                text,
                is_fault: false,
            });
        }
        let lore = Lore {
            model: Model::new(rules, network.flatten()),
            tables: Arc::new(tables),
        };
        self.current = Some((rules, lore.clone()));
        lore
    }

    fn network(&mut self, rules: &Rules, options: &Options) -> Option<Arc<Network>> {
        match &self.loaded {
            Some(network) if network.fits(rules) => return Some(Arc::clone(network)),
            Some(_) => self.complain(format!(
                "EvalFile: {} is refused for {}, as it was trained under other rules",
                options.eval_file,
                rules.name()
            )),
            None => {}
        }
        Network::embedded(rules)
    }
}
