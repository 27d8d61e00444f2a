//! The file of self-play games: a header, then one frame for each game, at five bytes a move.
//!
//! Frames are only ever appended, and each has a checksum, so a crash costs the game being
//! written and nothing else. `docs/training.md` gives the layout.

use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::path::Path;

use anyhow::{Context as _, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::board::{Color, Role};
use crate::rules::{Catalog, Move, MoveKind, Position, Rules};
use crate::text::files::{explain, write_atomically};

const MAGIC: &[u8; 8] = b"LAUFERSP";
const VERSION: u32 = 1;

/// How the games of a file were played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) game: String,
    pub(crate) fingerprint: u32,
    pub(crate) seed: u64,
    pub(crate) nodes: u64,
}

impl Header {
    pub(crate) fn rules<'c>(&self, catalog: &'c Catalog) -> anyhow::Result<&'c Rules> {
        let rules = catalog.get(&self.game)?;
        ensure!(
            rules.fingerprint() == self.fingerprint,
            "the rules of {} have changed since these games",
            self.game
        );
        Ok(rules)
    }
}

/// One game, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    /// With the header's seed, it decides the opening.
    pub(crate) number: u32,
    pub(crate) winner: Option<Color>,
    pub(crate) start: String,
    plies: Vec<[u8; 5]>,
}

fn move_bytes(mv: Move) -> [u8; 3] {
    let promotion = mv.promotion().map_or(0, Role::index);
    [
        mv.from().index() as u8,
        mv.to().index() as u8,
        promotion as u8,
    ]
}

/// The legal move that is stored as these bytes.
fn stored_move(position: &Position, bytes: [u8; 3]) -> Option<Move> {
    let squares = Move::from_bits(u32::from(bytes[0]) << 7 | u32::from(bytes[1]));
    let plain = Move::new(squares.from(), squares.to(), MoveKind::Plain);
    let fits = |mv: &Move| move_bytes(*mv) == bytes;
    let common = Some(plain).filter(|mv| fits(mv) && position.is_legal(*mv));
    common.or_else(|| position.move_list().into_iter().find(fits))
}

impl Record {
    pub(crate) fn new(number: u32, start: &Position) -> Self {
        Self {
            number,
            winner: None,
            start: start.to_string(),
            plies: Vec::new(),
        }
    }

    /// Adds a move, and the score that its search gave the mover.
    pub(crate) fn push(&mut self, mv: Move, score: i16) {
        let ([from, to, promotion], [low, high]) = (move_bytes(mv), score.to_le_bytes());
        self.plies.push([from, to, promotion, low, high]);
    }

    pub(crate) fn plies(&self) -> usize {
        self.plies.len()
    }

    pub(crate) fn scores(&self) -> impl Iterator<Item = i16> {
        self.plies
            .iter()
            .map(|&[.., low, high]| i16::from_le_bytes([low, high]))
    }

    /// Shows `visit` each position, with the move played and the mover's score.
    pub(crate) fn replay(
        &self,
        rules: &Rules,
        mut visit: impl FnMut(&Position, Move, i16),
    ) -> anyhow::Result<()> {
        let mut position = rules.position(&self.start)?;
        for &[from, to, promotion, low, high] in &self.plies {
            let mv = stored_move(&position, [from, to, promotion]);
            let mv = mv.with_context(|| format!("game {} has an illegal move", self.number))?;
            visit(&position, mv, i16::from_le_bytes([low, high]));
            position.play(mv);
        }
        Ok(())
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.push(self.winner.map_or(1, |winner| winner.pick(2, 0)));
        bytes.extend(self.start.bytes().chain([0]));
        bytes.extend(self.plies.as_flattened());
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&number, [result, rest @ ..]) = bytes.split_first_chunk()? else {
            return None;
        };
        let (start, plies) = rest.split_at(rest.iter().position(|&byte| byte == 0)?);
        let (plies, []) = plies[1..].as_chunks() else {
            return None;
        };
        Some(Self {
            number: u32::from_le_bytes(number),
            winner: *[Some(Color::Black), None, Some(Color::White)].get(usize::from(*result))?,
            start: str::from_utf8(start).ok()?.to_owned(),
            plies: plies.to_vec(),
        })
    }
}

/// The length is there twice, so that a damaged one is not taken for the file's torn end.
fn frame(payload: &[u8]) -> Vec<u8> {
    let length = payload.len() as u32;
    let words = [length, !length, crc32fast::hash(payload)];
    [words.map(u32::to_le_bytes).as_flattened(), payload].concat()
}

/// Takes the next frame's payload off `bytes`. `None` if they end before it does.
fn take_frame<'a>(bytes: &mut &'a [u8]) -> anyhow::Result<Option<&'a [u8]>> {
    let Some(words) = bytes.as_chunks().0.first_chunk() else {
        return Ok(None);
    };
    let [length, inverse, checksum] = words.map(u32::from_le_bytes);
    ensure!(length == !inverse, "a length is wrong");
    let Some((payload, rest)) = bytes[12..].split_at_checked(length as usize) else {
        return Ok(None);
    };
    ensure!(crc32fast::hash(payload) == checksum, "a checksum is wrong");
    *bytes = rest;
    Ok(Some(payload))
}

/// The whole games of a file.
pub(crate) struct Contents {
    pub(crate) header: Header,
    pub(crate) records: Vec<Record>,
    /// The bytes after them: the start of a game that was being written.
    pub(crate) torn_bytes: usize,
}

impl Contents {
    pub(crate) fn read(path: &Path) -> anyhow::Result<Self> {
        let bytes = fs::read(path).map_err(|error| explain("read", path, &error))?;
        Self::from_bytes(&bytes).with_context(|| path.display().to_string())
    }

    fn from_bytes(bytes: &[u8]) -> anyhow::Result<Self> {
        let Some((&version, mut rest)) = bytes
            .strip_prefix(MAGIC)
            .and_then(<[u8]>::split_first_chunk)
        else {
            bail!("it is not a file of self-play games");
        };
        let version = u32::from_le_bytes(version);
        ensure!(
            version == VERSION,
            "it has format version {version}, and this Laufer reads version {VERSION}"
        );
        let header = take_frame(&mut rest).context("its header is damaged")?;
        let header = serde_json::from_slice(header.context("its header is cut short")?)?;
        let mut records = Vec::new();
        let damaged = |whole: usize| format!("it is damaged after {whole} games");
        while let Some(payload) = take_frame(&mut rest).with_context(|| damaged(records.len()))? {
            records.push(Record::from_bytes(payload).with_context(|| damaged(records.len()))?);
        }
        Ok(Self {
            header,
            records,
            torn_bytes: rest.len(),
        })
    }
}

/// A file that games are being added to. It is locked against a second writer.
pub(crate) struct Writer(File);

impl Writer {
    /// Opens the file, or makes it, and returns the games that it holds already.
    pub(crate) fn open(path: &Path, header: &Header) -> anyhow::Result<(Self, Vec<Record>)> {
        if !path.exists() {
            let parts = [
                MAGIC.as_slice(),
                &VERSION.to_le_bytes(),
                &frame(&serde_json::to_vec(header)?),
            ];
            write_atomically(path, &parts.concat())?;
        }
        // Windows bars other handles from reading a locked file, so read it first.
        let contents = Contents::read(path)?;
        let Header {
            game, seed, nodes, ..
        } = &contents.header;
        let name = path.display();
        ensure!(
            contents.header == *header,
            "{name} was begun with other rules or settings: --variant {game} --seed {seed} --nodes {nodes}"
        );
        let file = OpenOptions::new().read(true).write(true).open(path);
        let mut file = file.map_err(|error| explain("write", path, &error))?;
        ensure!(
            file.try_lock().is_ok(),
            "{name} is being written by another process"
        );
        file.set_len(file.metadata()?.len() - contents.torn_bytes as u64)?;
        std::io::Seek::seek(&mut file, std::io::SeekFrom::End(0))?;
        Ok((Self(file), contents.records))
    }

    pub(crate) fn append(&mut self, record: &Record) -> std::io::Result<()> {
        self.0.write_all(&frame(&record.to_bytes()))
    }
}
