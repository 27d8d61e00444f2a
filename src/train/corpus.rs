//! The games of several files, each counted once. They stay on the disk.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::Context as _;

use super::data::{Reader, Record};
use crate::files::{explain, note};
use crate::rules::{Catalog, Rules};

/// The games that are handed over at once.
const BATCH: usize = 1024;

/// Where a game lies.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(super) file: usize,
    offset: u64,
}

pub(crate) struct Corpus<'c> {
    files: Vec<(&'c Rules, File)>,
    pub(crate) games: usize,
    /// It depends on the order too, as training does.
    pub(crate) checksum: u32,
}

/// The file, or a copy of what cannot be read twice.
fn open(path: &Path) -> io::Result<File> {
    let mut file = File::open(path)?;
    if file.metadata()?.is_file() {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut file, &mut copy)?;
    copy.rewind()?;
    Ok(copy)
}

impl<'c> Corpus<'c> {
    /// Hands `add` the games of each file that no earlier one had, and their places.
    pub(crate) fn read(
        paths: &[PathBuf],
        catalog: &'c Catalog,
        mut add: impl FnMut(&'c Rules, &[Record], &[Place]) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let (mut seen, hasher) = (HashSet::new(), RandomState::new());
        let (mut files, mut checksum) = (Vec::new(), crc32fast::Hasher::new());
        for path in paths {
            let file = open(path).map_err(|error| explain("read", path, &error))?;
            let name = path.display();
            let mut read = || -> anyhow::Result<&'c Rules> {
                let (header, mut reader) = Reader::new(BufReader::new(&file))?;
                let rules = header.rules(catalog)?;
                let (mut records, mut places, mut held) = (Vec::new(), Vec::new(), 0);
                let known = seen.len();
                while let (offset, Some(record)) = (reader.offset, reader.next().transpose()?) {
                    let bytes = record.to_bytes();
                    held += 1;
                    if seen.insert(hasher.hash_one((header.fingerprint, &bytes))) {
                        checksum.update(&bytes);
                        records.push(record);
                        places.push(Place {
                            file: files.len(),
                            offset,
                        });
                    }
                    if records.len() == BATCH {
                        add(
                            rules,
                            &std::mem::take(&mut records),
                            &std::mem::take(&mut places),
                        )?;
                    }
                }
                if reader.is_torn {
                    note!("{name} ends in an unfinished game, which is left out");
                }
                let repeated = held - (seen.len() - known);
                if repeated > 0 {
                    note!(
                        "{name}: {repeated} of its {held} games were read before, and count once"
                    );
                }
                add(rules, &records, &places).map(|()| rules)
            };
            let rules = read().with_context(|| name.to_string())?;
            files.push((rules, file));
        }
        Ok(Self {
            files,
            games: seen.len(),
            checksum: checksum.finalize(),
        })
    }

    /// Reads a game again.
    pub(super) fn game(&self, place: Place) -> anyhow::Result<(&'c Rules, Record)> {
        let (rules, file) = &self.files[place.file];
        let mut reader = BufReader::new(file);
        reader.seek(SeekFrom::Start(place.offset))?;
        let record = Reader::at(reader, place.offset).next().and_then(Result::ok);
        let record = record.context("a file of games has changed during the training")?;
        Ok((rules, record))
    }
}
