//! A trainer's state between epochs, so that an interrupted run goes on exactly as it would have.

use std::fs;
use std::path::Path;

use anyhow::{Context as _, ensure};

use super::network::Trainer;
use crate::text::files::{explain, write_atomically};

const MAGIC: &[u8; 8] = b"LAUFERCK";
const VERSION: u32 = 1;

/// `run` is a digest of the data and the settings.
pub(crate) fn save(path: &Path, trainer: &Trainer, run: u32) -> std::io::Result<()> {
    let state = &trainer.state;
    let numbers = [&state.values, &state.means, &state.squares]
        .into_iter()
        .flatten();
    let words = [VERSION, run, trainer.epochs_done]
        .into_iter()
        .chain(numbers.map(|x| x.to_bits()));
    let mut bytes = MAGIC.to_vec();
    bytes.extend(words.flat_map(u32::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    write_atomically(path, &bytes)
}

pub(crate) fn load(path: &Path, trainer: &mut Trainer, run: u32) -> anyhow::Result<()> {
    let bytes = fs::read(path).map_err(|error| explain("read", path, &error))?;
    restore(&bytes, trainer, run).with_context(|| format!("cannot resume from {}", path.display()))
}

fn restore(bytes: &[u8], trainer: &mut Trainer, run: u32) -> anyhow::Result<()> {
    let words = bytes
        .strip_prefix(MAGIC)
        .context("it is no checkpoint")?
        .as_chunks()
        .0;
    let words: Vec<u32> = words.iter().copied().map(u32::from_le_bytes).collect();
    let [version, own_run, epochs_done, numbers @ .., checksum] = words.as_slice() else {
        anyhow::bail!("it is cut short");
    };
    ensure!(
        *version == VERSION,
        "it has format version {version}, and this Laufer reads version {VERSION}"
    );
    ensure!(
        *checksum == crc32fast::hash(&bytes[..bytes.len() - 4]),
        "its checksum is wrong"
    );
    let state = &mut trainer.state;
    ensure!(
        *own_run == run && numbers.len() == 3 * state.values.len(),
        "it was made with other data or settings"
    );
    let slots = [&mut state.values, &mut state.means, &mut state.squares]
        .into_iter()
        .flatten();
    for (slot, &bits) in slots.zip(numbers) {
        *slot = f32::from_bits(bits);
    }
    trainer.epochs_done = *epochs_done;
    Ok(())
}
