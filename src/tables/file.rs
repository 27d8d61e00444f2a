//! One table, and its file: a header, the tree, the contents as JSON, and a trailer.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;

use memmap2::Mmap;
use serde::{Deserialize, Serialize};

use super::layout::{Address, Layout};
use super::material::Material;
use super::summary::Summary;
use super::tree;
use super::value::Entry;
use crate::rules::{Position, Rules};
use crate::text::files::write_atomically;

pub(super) const EXTENSION: &str = "ltb";
const MAGIC: &[u8; 8] = b"LauferTB";
const VERSION: u32 = 1;
/// The magic, then the version, the rules' fingerprint and the move rule's plies.
const HEADER_BYTES: usize = 20;
/// The length of the contents, then the CRC-32 of all that comes before the CRC.
const TRAILER_BYTES: usize = 8;

/// Why a file is not used.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a table")]
    NoTable,
    #[error("it has another version of the format; build it again")]
    Version,
    #[error("it was built for other rules")]
    Foreign,
    #[error("it is damaged; build it again")]
    Damaged,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Contents {
    ending: String,
    pub(super) summary: Summary,
    /// The root of each slice, by its number; 0 for one that is not stored.
    pub(super) roots: Vec<u32>,
}

/// A table in a mapped file or, while it is built, in memory.
pub(super) struct Table<Bytes = Mmap> {
    pub(super) material: Material,
    pub(super) layout: Layout,
    pub(super) contents: Contents,
    pub(super) bytes: Bytes,
}

fn header(rules: &Rules) -> Vec<u8> {
    let move_rule = rules.move_rule_plies().unwrap_or(0);
    let fields = [VERSION, rules.fingerprint(), move_rule].map(u32::to_le_bytes);
    [MAGIC, fields.as_flattened()].concat()
}

impl<Bytes: Deref<Target = [u8]>> Table<Bytes> {
    #[inline]
    pub(super) fn entry_at(&self, address: &Address) -> Option<Entry> {
        let root = *self.contents.roots.get(address.slice)?;
        Some(Entry {
            to_end: tree::read(&self.bytes, root, 0, address)?,
            to_reset: tree::read(&self.bytes, root, 1, address)?,
        })
    }

    #[inline]
    pub(super) fn entry(&self, position: &Position) -> Option<Entry> {
        self.entry_at(&self.layout.address(position)?)
    }
}

impl Table<Vec<u8>> {
    pub(super) fn empty(rules: &Rules, material: &Material) -> Self {
        let layout = Layout::new(rules, material);
        Self {
            material: material.clone(),
            contents: Contents {
                ending: material.name(rules),
                summary: Summary::default(),
                roots: vec![0; layout.slice_numbers()],
            },
            layout,
            bytes: header(rules),
        }
    }

    pub(super) fn save(self, path: &Path) -> io::Result<()> {
        let (mut bytes, contents) = (self.bytes, serde_json::to_vec(&self.contents)?);
        bytes.extend(&contents);
        bytes.extend((contents.len() as u32).to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write_atomically(path, &bytes)
    }
}

impl Table {
    pub(super) fn open(path: &Path, rules: &Rules) -> Result<Self, Refusal> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(Refusal::NoTable);
        }
        let file = File::open(path)?;
        #[expect(unsafe_code, reason = "no safe call maps a file")]
        // SAFETY: the file must not change while it is mapped. Laufer never writes into a table:
        // it renames a new file over the old one, which leaves this mapping as it is.
        let bytes = unsafe { Mmap::map(&file)? };
        check_header(&bytes, rules)?;
        let contents = checked_contents(&file, &bytes)?;
        let contents: Contents = serde_json::from_slice(contents).or(Err(Refusal::Damaged))?;
        let material = Material::parse(rules, &contents.ending).or(Err(Refusal::Damaged))?;
        Ok(Self {
            layout: Layout::new(rules, &material),
            material,
            contents,
            bytes,
        })
    }
}

fn check_header(bytes: &[u8], rules: &Rules) -> Result<(), Refusal> {
    let expected = header(rules);
    let agrees = |length: usize| bytes.starts_with(&expected[..length]);
    if !agrees(MAGIC.len()) {
        Err(Refusal::NoTable)
    } else if bytes.len() < HEADER_BYTES + TRAILER_BYTES {
        Err(Refusal::Damaged)
    } else if !agrees(MAGIC.len() + size_of_val(&VERSION)) {
        Err(Refusal::Version)
    } else if !agrees(HEADER_BYTES) {
        Err(Refusal::Foreign)
    } else {
        Ok(())
    }
}

/// The JSON part of a file whose checksum is right.
fn checked_contents<'a>(file: &File, bytes: &'a [u8]) -> Result<&'a [u8], Refusal> {
    let last_word = |bytes: &'a [u8]| {
        let (rest, word) = bytes.split_last_chunk().ok_or(Refusal::Damaged)?;
        Ok::<_, Refusal>((rest, u32::from_le_bytes(*word)))
    };
    let (summed, checksum) = last_word(bytes)?;
    if crc(file.take(summed.len() as u64))? != checksum {
        return Err(Refusal::Damaged);
    }
    let (rest, length) = last_word(summed)?;
    let start = rest.len().checked_sub(length as usize);
    Ok(&rest[start.ok_or(Refusal::Damaged)?..])
}

/// Reads rather than walk the mapping, which would make every table resident.
fn crc(mut file: impl Read) -> io::Result<u32> {
    let (mut hasher, mut buffer) = (crc32fast::Hasher::new(), vec![0; 1 << 17]);
    loop {
        match file.read(&mut buffer) {
            Ok(0) => return Ok(hasher.finalize()),
            Ok(length) => hasher.update(&buffer[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
