//! Reading text as editors save it, and writing files whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, and failing those Latin-1,
/// which is the encoding of the PGN standard. Every line ending becomes `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| -> String {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        },
    };
    // Joined files carry a mark in the middle, and DOS tools end a file with Ctrl-Z.
    text.replace(['\u{FEFF}', '\u{1A}'], "")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Adds the action and the path to an error from the operating system.
pub(crate) fn explain(action: &str, path: &Path, error: &io::Error) -> io::Error {
    let message = format!("cannot {action} {}: {error}", path.display());
    io::Error::new(error.kind(), message)
}

/// Reads and decodes a text file. An error names the file.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    let bytes = fs::read(path).map_err(|error| explain("read", path, &error))?;
    Ok(decode(&bytes))
}

/// Replaces `path` in one step, so that a crash leaves the old file or the new one.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|p| !p.as_os_str().is_empty());
        // Created as any other file is, so that it gets the usual permissions.
        let mut file = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |at| {
                fs::File::create_new(at)
            })?;
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| explain("write", path, &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_the_same() {
        let marked = "\u{FEFF}Läufer\r\nb\r";
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let latin = b"L\xE4ufer\nb\n";
        for bytes in [marked.as_bytes(), &little, &little[2..], &big, latin] {
            assert_eq!(decode(bytes), "Läufer\nb\n");
        }
    }
}
