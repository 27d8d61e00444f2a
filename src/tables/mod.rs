//! Endgame tables: perfect play with up to four men, in any game.

mod build;
mod file;
mod grid;
mod layout;
mod material;
mod mirror;
mod retro;
mod root;
mod source;
mod summary;
mod tree;
mod value;
mod verify;

use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use file::{EXTENSION, Refusal, Table};
pub(crate) use material::{MAX_MEN, Material};
use source::Source;
use summary::Summary;
use value::Entry;
pub(crate) use value::{Value, Verdict};

use crate::board::{Color, Piece, Role};
use crate::rules::{Position, Rules};
use crate::text::files::explain;
use crate::text::words::unquote;

/// A folder may hold many tables of other games; past so many they are only counted.
const FOREIGN_FILES_NAMED: usize = 3;

/// The tables of one game. Probing takes no lock and allocates nothing.
#[derive(Default)]
pub(crate) struct Tables {
    list: Vec<Table>,
    /// The place in `list` of each `key`, for the men in any order and either colour.
    by_key: Vec<Option<u16>>,
    max_men: u32,
    unusable_files: usize,
}

#[inline]
fn key(men: impl Iterator<Item = Piece>) -> usize {
    men.fold(0, |key, man| key * (Piece::COUNT + 1) + man.index() + 1)
}

/// The folders in a list that is joined as in `PATH`.
pub(crate) fn split_folders(list: &str) -> Vec<PathBuf> {
    let is_folder = |path: &PathBuf| !matches!(path.to_str(), Some("" | "<empty>"));
    env::split_paths(unquote(list)).filter(is_folder).collect()
}

fn table_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<PathBuf>>>()?;
    paths.retain(|path| (path.extension()).is_some_and(|e| e.eq_ignore_ascii_case(EXTENSION)));
    paths.sort();
    Ok(paths)
}

impl Tables {
    /// Opens the tables in a list of folders, joined as in `PATH`. It reads every file of this
    /// game once, for its checksum. The messages name what was skipped.
    pub(crate) fn open(folders: &str, rules: &Rules) -> (Self, Vec<String>) {
        Self::open_some(&split_folders(folders), rules, |_| true)
    }

    /// Opens tables, but spares the reading of files that are named after an unwanted ending.
    pub(crate) fn open_some(
        folders: &[PathBuf],
        rules: &Rules,
        is_wanted: impl Fn(&Material) -> bool,
    ) -> (Self, Vec<String>) {
        let may_be_wanted = |path: &PathBuf| -> bool {
            let name = path.file_prefix().unwrap_or_default().to_string_lossy();
            Material::parse(rules, &name).map_or(true, |ending| is_wanted(&ending))
        };
        let (mut tables, mut messages, mut foreign) = (Self::default(), Vec::new(), Vec::new());
        for folder in folders {
            let paths = table_files(folder).unwrap_or_else(|error| {
                messages.push(explain("read tables in", folder, &error).to_string());
                Vec::new()
            });
            for path in paths.into_iter().filter(may_be_wanted) {
                let skipped = |why: Refusal| format!("skipped {}: {why}", path.display());
                match Table::open(&path, rules) {
                    Ok(table) => tables.insert(table),
                    Err(why @ Refusal::Foreign) => foreign.push(skipped(why)),
                    Err(why) => messages.push(skipped(why)),
                }
            }
        }
        if foreign.len() > FOREIGN_FILES_NAMED + 1 {
            let more = foreign.drain(FOREIGN_FILES_NAMED..).len();
            foreign.push(format!("skipped {more} more tables for other rules"));
        }
        tables.unusable_files = messages.len();
        messages.extend(foreign);
        (tables, messages)
    }

    fn insert(&mut self, table: Table) {
        if self.table(&table.material).is_some() {
            return;
        }
        let men = table.material.men();
        let keys = (Piece::COUNT + 1).pow(material::MAX_OTHERS as u32);
        self.by_key.resize(keys, None);
        for white in Color::BOTH {
            let recolour = |man: &Piece| Piece::new(man.color().pick(white, !white), man.role());
            let men = men.iter().map(recolour);
            for key in [key(men.clone()), key(men.rev())] {
                self.by_key[key] = Some(self.list.len() as u16);
            }
        }
        self.max_men = self.max_men.max(men.len() as u32 + 2);
        self.list.push(table);
    }

    #[inline]
    fn table_of(&self, men: impl Iterator<Item = Piece>) -> Option<&Table> {
        let place = (*self.by_key.get(key(men))?)?;
        Some(&self.list[usize::from(place)])
    }

    fn table(&self, material: &Material) -> Option<&Table> {
        self.table_of(material.men().iter().copied())
    }

    /// The endings that have a table.
    pub(crate) fn endings(&self) -> impl ExactSizeIterator<Item = &Material> {
        self.list.iter().map(|table| &table.material)
    }

    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    /// How many files were skipped for a fault, rather than for being of another game.
    pub(crate) fn unusable_files(&self) -> usize {
        self.unusable_files
    }

    /// The men in the largest table, kings included; 0 if there is none.
    #[inline(always)]
    pub(crate) fn max_men(&self) -> u32 {
        self.max_men
    }

    pub(crate) fn summary(&self, material: &Material) -> Option<&Summary> {
        Some(&self.table(material)?.contents.summary)
    }

    /// Both values of a position of at most [`MAX_MEN`] men.
    pub(crate) fn entry(&self, position: &Position) -> Option<Entry> {
        self.look_up(position)
    }

    /// The result of `position` under the move rule, if the tables have it.
    #[inline]
    pub(crate) fn probe(&self, position: &Position) -> Option<Verdict> {
        if position.occupied().count() > self.max_men() {
            return None;
        }
        Some(self.entry(position)?.verdict(position))
    }
}

impl Source for Tables {
    #[inline]
    fn stored(&self, position: &Position) -> Option<Entry> {
        let squares = position.occupied() ^ position.by_role(Role::KING);
        let men = squares.into_iter().filter_map(|at| position.piece_at(at));
        self.table_of(men.take(MAX_MEN))?.entry(position)
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.endings()).finish()
    }
}
