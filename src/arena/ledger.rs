//! The PGN file of a match, which is also all that `--resume` needs.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail, ensure};

use super::Played;
use crate::notation::pgn::{self, Record};
use crate::rules::Catalog;
use crate::text::files::explain;

pub(super) const EVENT: &str = "Laufer match";

/// What to do with a file that has something in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Refuse,
    Resume,
    Overwrite,
}

pub(crate) struct Ledger {
    file: File,
    path: PathBuf,
    /// The length to cut the file to before the first game is added, and the gap to add then.
    /// Until then nothing is touched, so that a match that cannot start costs no old one.
    repair: Option<(u64, &'static str)>,
}

impl Ledger {
    /// Opens and locks the file, and returns the games that it has of the match `identity`.
    pub(crate) fn open(
        path: &Path,
        existing: Existing,
        catalog: &Catalog,
        identity: &str,
    ) -> anyhow::Result<(Self, Vec<Played>)> {
        let name = path.display();
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).open(path);
        let mut file = file.map_err(|error| explain("open", path, &error))?;
        ensure!(file.metadata()?.is_file(), "{name} is not an ordinary file");
        // Some network file systems have no locks, and a match must run there too.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another match is writing to {name}");
        }
        let mut bytes = Vec::new();
        match existing {
            Existing::Refuse if file.metadata()?.len() > 0 => {
                bail!("{name} exists; add --resume to go on with it, or --overwrite")
            }
            Existing::Resume => {
                let read = file.read_to_end(&mut bytes);
                read.map_err(|error| explain("read", path, &error))?;
            }
            _ => {}
        }
        let cannot = || format!("cannot resume {name}");
        let text = whole_games(&bytes).with_context(cannot)?;
        let games = read_games(text, catalog, identity).with_context(cannot)?;
        let ledger = Self {
            file,
            path: path.to_owned(),
            repair: Some((text.len() as u64, if text.is_empty() { "" } else { "\n\n" })),
        };
        Ok((ledger, games))
    }

    /// Adds a game, and waits until it is on the disk.
    pub(crate) fn append(&mut self, record: &Record) -> io::Result<()> {
        let mut write = || {
            let mut text = record.to_string();
            if let Some((length, gap)) = self.repair.take() {
                self.file.set_len(length)?;
                self.file.seek(SeekFrom::End(0))?;
                text.insert_str(0, gap);
            }
            self.file.write_all(text.as_bytes())?;
            self.file.sync_data()
        };
        write().map_err(|error| explain("write", &self.path, &error))
    }
}

/// The text up to the last result. A kill may have left the start of one more game after it.
fn whole_games(bytes: &[u8]) -> anyhow::Result<&str> {
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    ensure!(
        bytes.len() - text.len() < 4,
        "it is not in UTF-8, as a match writes it"
    );
    let (mut end, mut at, mut in_comment) = (0, 0, false);
    for line in text.split_inclusive('\n') {
        if !line.trim_start_matches('\u{FEFF}').starts_with('[') {
            in_comment = line
                .rfind(['{', '}'])
                .map_or(in_comment, |at| line[at..].starts_with('{'));
            let last = line.split_whitespace().next_back();
            if !in_comment && matches!(last, Some("1-0" | "0-1" | "1/2-1/2" | "*")) {
                end = at + line.trim_end().len();
            }
        }
        at += line.len();
    }
    let rest = text[end..].trim_matches(|c: char| c.is_whitespace() || c == '\0');
    let first_tag = format!("[Event \"{EVENT}\"]");
    let is_torn = first_tag.starts_with(rest) || rest.rfind(&first_tag) == Some(0);
    ensure!(is_torn, "it ends in text that no match wrote");
    Ok(&text[..end])
}

fn read_games(text: &str, catalog: &Catalog, identity: &str) -> anyhow::Result<Vec<Played>> {
    let read = |(number, record): (usize, Result<Record, pgn::Error>)| {
        let game = Played::from_record(&record?);
        let is_ours = |game: &Played| game.place.as_ref().is_some_and(|(id, _)| id == identity);
        game.filter(is_ours).with_context(|| {
            format!(
                "game {number} was not played with these engines, limits, openings and adjudication"
            )
        })
    };
    (1..).zip(pgn::read(catalog, text)).map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_cut_off_anywhere_is_left_out_and_no_other() {
        let game =
            "[Event \"Laufer match\"]\n[White \"{é 1-0\"]\n\n1. a3 {so 0-1\nit says} 1/2-1/2";
        let text = format!("{game}\n\n{game}");
        for length in 0..text.len() {
            let expected = if length < game.len() { "" } else { game };
            assert_eq!(whole_games(&text.as_bytes()[..length]).unwrap(), expected);
        }
        assert_eq!(whole_games(text.as_bytes()).unwrap(), text);
        assert!(whole_games(b"My notes").is_err());
    }
}
