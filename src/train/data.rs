//! The file of self-play games: a header, then one frame for each game, at five bytes a move.
//!
//! Frames are only ever appended, and each has a checksum, so a crash costs the game being
//! written and nothing else. `docs/training.md` gives the layout.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context as _, ensure};
use serde::{Deserialize, Serialize};

use super::job::{Job, identify};
use crate::board::{Color, Role};
use crate::files::Journal;
use crate::rules::{Catalog, Move, MoveKind, Position, Rules};
use crate::search::Network;
use crate::text::envelope::{Format, HEAD_BYTES};

/// It is never sealed, as it grows.
const FORMAT: Format = Format {
    magic: b"LAUFERSP",
    version: 2,
};

/// How the games of a file were played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) game: String,
    pub(crate) fingerprint: u32,
    pub(crate) seed: u64,
    pub(crate) nodes: u64,
    /// Which network played. The first files do not say.
    #[serde(default)]
    pub(crate) network: Option<String>,
    /// If the games are middlegames alone, the number of men at which each is broken off.
    #[serde(default)]
    pub(crate) down_to: Option<u32>,
    /// If they are endings alone, the most men that one starts with.
    #[serde(default)]
    pub(crate) up_to: Option<u32>,
}

impl Header {
    pub(crate) fn new(rules: &Rules, seed: u64, nodes: u64, network: Option<&Network>) -> Self {
        Self {
            game: rules.name().to_owned(),
            fingerprint: rules.fingerprint(),
            seed,
            nodes,
            network: Some(identify(network)),
            down_to: None,
            up_to: None,
        }
    }

    fn job(&self) -> Job {
        let job = (Job::default().with("--variant", &self.game))
            .with("rules of fingerprint", &self.fingerprint)
            .with("--seed", &self.seed)
            .with("--nodes", &self.nodes)
            .with("--down-to", &self.down_to.unwrap_or(0))
            .with("--up-to", &self.up_to.unwrap_or(0));
        (self.network.iter()).fold(job, |job, network| job.with("--network", network))
    }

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

/// What came of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Won(Color),
    Drawn,
    /// Its last score stands for the rest.
    BrokenOff,
}

impl Fate {
    fn from_byte(byte: u8) -> Option<Self> {
        let [white, black] = Color::BOTH.map(Self::Won);
        let mut all = [white, black, Self::Drawn, Self::BrokenOff].into_iter();
        all.find(|fate| fate.byte() == byte)
    }

    fn byte(self) -> u8 {
        match self {
            Self::Won(winner) => winner.pick(2, 0),
            Self::Drawn => 1,
            Self::BrokenOff => 3,
        }
    }

    /// The half points that `side` got, if the game had a result.
    pub(crate) fn half_points(self, side: Color) -> Option<u8> {
        let of_black = 2_u8.checked_sub(self.byte())?;
        Some(side.pick(self.byte(), of_black))
    }
}

/// One game, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    /// With the header's seed, it decides the opening.
    pub(crate) number: u32,
    pub(crate) fate: Fate,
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
            fate: Fate::BrokenOff,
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
    pub(crate) fn replay<'r>(
        &self,
        rules: &'r Rules,
        mut visit: impl FnMut(&Position<'r>, Move, i16),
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

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.push(self.fate.byte());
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
            fate: Fate::from_byte(*result)?,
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

/// Reads a file's games one by one.
pub(crate) struct Reader<R> {
    input: R,
    games: usize,
    /// The bytes up to the end of the last whole frame.
    pub(super) offset: u64,
    /// Whether the start of a game that was being written, or zeros, came after those.
    pub(crate) is_torn: bool,
}

impl<R: BufRead> Reader<R> {
    pub(crate) fn new(mut input: R) -> anyhow::Result<(Header, Self)> {
        let mut start = Vec::new();
        input
            .by_ref()
            .take(HEAD_BYTES as u64)
            .read_to_end(&mut start)?;
        FORMAT
            .peek(&start)
            .context("cannot read it as self-play games")?;
        let mut reader = Self::at(input, start.len() as u64);
        let header = reader.frame().context("its header is damaged")?;
        let header = serde_json::from_slice(&header.context("its header is cut short")?)?;
        Ok((header, reader))
    }

    /// A reader of the frames from `offset`, where `input` stands.
    pub(super) fn at(input: R, offset: u64) -> Self {
        Self {
            input,
            games: 0,
            offset,
            is_torn: false,
        }
    }

    /// The next frame's payload. `None` if the file ends before it does.
    fn frame(&mut self) -> anyhow::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        self.input.by_ref().take(12).read_to_end(&mut bytes)?;
        self.is_torn = !bytes.is_empty();
        let Some(words) = bytes.as_chunks().0.first_chunk() else {
            return Ok(None);
        };
        let [length, inverse, checksum] = words.map(u32::from_le_bytes);
        if length != !inverse {
            return self.end_in_zeros(&bytes, "a length is wrong");
        }
        if self
            .input
            .by_ref()
            .take(length.into())
            .read_to_end(&mut bytes)?
            < length as usize
        {
            return Ok(None);
        }
        if crc32fast::hash(&bytes[12..]) != checksum {
            return self.end_in_zeros(&bytes, "a checksum is wrong");
        }
        (self.offset, self.is_torn) = (self.offset + bytes.len() as u64, false);
        Ok(Some(bytes.split_off(12)))
    }

    /// A bad `frame` is no damage if it runs into the zeros that a power cut leaves, where the
    /// file had grown but its data had not reached the disk.
    fn end_in_zeros(
        &mut self,
        frame: &[u8],
        fault: &'static str,
    ) -> anyhow::Result<Option<Vec<u8>>> {
        let mut zeros = frame.iter().rev().take_while(|&&byte| byte == 0).count();
        ensure!(zeros > 0, fault);
        for byte in self.input.by_ref().bytes() {
            ensure!(byte? == 0, fault);
            zeros += 1;
        }
        // A whole game may end in zeros, but not in a move's worth of them.
        ensure!(zeros >= 5, fault);
        Ok(None)
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = anyhow::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let payload = self.frame().transpose()?;
        let record =
            payload.and_then(|bytes| Record::from_bytes(&bytes).context("a game is malformed"));
        let whole = self.games;
        self.games += 1;
        Some(record.with_context(|| format!("it is damaged after {whole} games")))
    }
}

/// A file that games are being added to. It is locked against a second writer.
pub(crate) struct Writer(Journal);

impl Writer {
    /// Opens the file, or makes it, and shows `visit` the games that it holds already.
    pub(crate) fn open(
        path: &Path,
        header: &Header,
        resume: bool,
        mut visit: impl FnMut(&Record),
    ) -> anyhow::Result<Self> {
        let (mut journal, name) = (Journal::open(path)?, path.display());
        if journal.len() == 0 {
            let header = frame(&serde_json::to_vec(header)?);
            journal.append(&[FORMAT.begin(), header].concat())?;
            journal.sync()?;
            return Ok(Self(journal));
        }
        ensure!(resume, "{name} exists; give --resume to add to it");
        let mut whole_games = || -> anyhow::Result<u64> {
            // A game may end in zeros, so the journal's own length would cut it short.
            let (begun, mut games) = Reader::new(BufReader::new(journal.whole_file()?))?;
            begun.job().ensure_same(&header.job())?;
            games.try_for_each(|record| record.map(|record| visit(&record)))?;
            Ok(games.offset)
        };
        let length = whole_games().with_context(|| format!("cannot resume {name}"))?;
        journal.keep(length);
        // Even if no game is left to play, the torn end goes.
        journal.append(&[])?;
        Ok(Self(journal))
    }

    pub(crate) fn append(&mut self, record: &Record) -> std::io::Result<()> {
        self.0.append(&frame(&record.to_bytes()))
    }

    /// Waits until the games are on the disk.
    pub(crate) fn finish(self) -> std::io::Result<()> {
        self.0.sync()
    }
}
